//! A prefab's objects, with those of the prefabs that are nested in it or that it is a variant of.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use spritz_core::limits;

use super::assets::Assets;
use super::yaml::{Node, Object};

pub const GAME_OBJECT: u32 = 1;
pub const TRANSFORMS: [u32; 2] = [4, 224];
pub const SCRIPT: u32 = 114;
pub const SYSTEM: u32 = 198;
pub const RENDERER: u32 = 199;
const INSTANCE: u32 = 1001;

/// The script of the package ParticleEffectForUGUI, which draws the systems under it on a canvas.
pub const UI_PARTICLE: &str = "16f0b0b6d0b7542bfbd20a3e05b04ff1";
/// The components that animate or draw beside particles, and that are left out.
pub const OTHERS: [(u32, &str); 4] =
    [(95, "Animator"), (96, "TrailRenderer"), (111, "Animation"), (120, "LineRenderer")];

/// Whether an effect has any use for an object of this class and text.
pub fn is_wanted(class: u32, text: &str) -> bool {
    [GAME_OBJECT, TRANSFORMS[0], TRANSFORMS[1], SYSTEM, RENDERER, INSTANCE].contains(&class)
        || OTHERS.iter().any(|it| it.0 == class)
        || class == SCRIPT && text.contains(UI_PARTICLE)
}

/// How deep prefabs may be nested. One that nests itself ends here too.
const MOST_DEPTH: usize = 16;
/// How many values the nested prefabs may have together.
const MOST_VALUES: usize = 4_000_000;
/// How long an override may make a list.
const MOST_ITEMS: usize = 256;

pub struct Prefab {
    pub objects: BTreeMap<i64, Object>,
    /// The components of each GameObject.
    components: HashMap<i64, Vec<i64>>,
    /// Why each nested prefab that is left out could not be read.
    pub unread: Vec<String>,
}

impl Prefab {
    pub fn of(own: BTreeMap<i64, Object>, assets: &mut Assets) -> Result<Self> {
        let mut nesting = Nesting { assets, unread: Vec::new(), values: 0 };
        let objects = nesting.expand(own, 0)?;
        let mut components = HashMap::<_, Vec<_>>::new();
        for (&id, object) in &objects {
            object
                .fields
                .local("m_GameObject")
                .into_iter()
                .for_each(|it| components.entry(it).or_default().push(id));
        }
        nesting.unread.dedup();
        Ok(Self { objects, components, unread: nesting.unread })
    }

    /// The components of these classes on the same GameObject as another.
    pub fn beside(&self, component: &Node, classes: &[u32]) -> impl Iterator<Item = &Node> {
        let ids = component.local("m_GameObject").and_then(|it| self.components.get(&it));
        let objects = ids.into_iter().flatten().map(|it| &self.objects[it]);
        Vec::from_iter(objects.filter(|it| classes.contains(&it.class)).map(|it| &it.fields))
            .into_iter()
    }

    /// The object that a field names.
    pub fn follow(&self, node: &Node, path: &str) -> Option<&Node> {
        self.objects.get(&node.local(path)?).map(|it| &it.fields)
    }
}

struct Nesting<'a> {
    assets: &'a mut Assets,
    unread: Vec<String>,
    values: usize,
}

impl Nesting<'_> {
    /// Puts the objects of each nested prefab in the place of its instance.
    fn expand(
        &mut self,
        mut objects: BTreeMap<i64, Object>,
        depth: usize,
    ) -> Result<BTreeMap<i64, Object>> {
        ensure!(
            depth <= MOST_DEPTH,
            "has prefabs that are nested in each other more than {MOST_DEPTH} deep, the limit"
        );
        // What a file refers to in a nested prefab has a stub, whose id it then goes by.
        let stub = |(id, Object { fields, .. }): (i64, Object)| {
            let instance = fields.local("m_PrefabInstance").or(fields.local("m_PrefabInternal"))?;
            let source = fields
                .reference("m_CorrespondingSourceObject")
                .or(fields.reference("m_PrefabParentObject"))?;
            Some(((instance, source.id), id))
        };
        let stubs: HashMap<_, _> =
            objects.extract_if(.., |_, it| it.is_stripped).filter_map(stub).collect();
        for (instance_id, instance) in
            Vec::from_iter(objects.extract_if(.., |_, it| it.class == INSTANCE))
        {
            let source = instance
                .fields
                .reference("m_SourcePrefab")
                .or(instance.fields.reference("m_ParentPrefab"));
            let Some(guid) = source.and_then(|it| it.guid) else { continue };
            let source = match self.assets.objects(guid, is_wanted) {
                Ok(source) => source,
                Err(cause) => {
                    self.unread.push(cause.to_string());
                    continue;
                }
            };
            self.values += 1 + source.values().map(|it| count(&it.fields)).sum::<usize>();
            ensure!(
                self.values <= MOST_VALUES,
                "has nested prefabs of more than {MOST_VALUES} values, the limit"
            );
            let new_id = |id: i64| {
                stubs.get(&(instance_id, id)).copied().unwrap_or((instance_id ^ id) & i64::MAX)
            };
            let mut inner = BTreeMap::new();
            for (id, mut object) in self.expand((*source).clone(), depth + 1)? {
                renumber(&mut object.fields, &new_id);
                inner.insert(new_id(id), object);
            }
            if let Some(changes) = instance.fields.get("m_Modification") {
                modify(&mut inner, changes, &new_id);
            }
            objects.extend(inner);
        }
        let (count, limit) =
            (objects.values().filter(|it| it.class == SYSTEM).count(), limits::EMITTERS);
        ensure!(count <= limit, "has {count} particle systems, and the limit is {limit}");
        Ok(objects)
    }
}

fn count(node: &Node) -> usize {
    match node {
        Node::Scalar(_) => 1,
        Node::List(items) => 1 + items.iter().map(count).sum::<usize>(),
        Node::Map(entries) => 1 + entries.iter().map(|it| count(&it.1)).sum::<usize>(),
    }
}

fn renumber(node: &mut Node, new_id: &impl Fn(i64) -> i64) {
    match (node.as_reference().filter(|it| it.guid.is_none()).map(|it| it.id), node) {
        (Some(id), node) => {
            *node = Node::Map(vec![("fileID".into(), Node::Scalar(new_id(id).to_string()))])
        }
        (_, Node::List(items)) => items.iter_mut().for_each(|it| renumber(it, new_id)),
        (_, Node::Map(entries)) => entries.iter_mut().for_each(|it| renumber(&mut it.1, new_id)),
        _ => {}
    }
}

/// Applies what an instance overrides and removes, and gives its root a parent.
fn modify(objects: &mut BTreeMap<i64, Object>, changes: &Node, new_id: &impl Fn(i64) -> i64) {
    let roots = objects
        .values_mut()
        .filter(|it| TRANSFORMS.contains(&it.class) && it.fields.local("m_Father").is_none());
    for (root, parent) in roots.zip(changes.get("m_TransformParent")) {
        set(&mut root.fields, "m_Father", parent);
    }
    for change in changes.items("m_Modifications") {
        let target = change.reference("target").and_then(|it| objects.get_mut(&new_id(it.id)));
        let is_reference = change.reference("objectReference").is_some()
            || matches!(change.text("value"), Some("" | "~"));
        let value = change.get(if is_reference { "objectReference" } else { "value" });
        if let Some(((target, path), value)) = target.zip(change.text("propertyPath")).zip(value) {
            set(&mut target.fields, path, value);
        }
    }
    let removed = ["m_RemovedComponents", "m_RemovedGameObjects"]
        .into_iter()
        .flat_map(|it| changes.items(it));
    removed.filter_map(Node::as_reference).for_each(|it| _ = objects.remove(&new_id(it.id)));
}

/// Sets the value at a path such as `m_Bursts.Array.data[0].time`.
fn set(root: &mut Node, path: &str, value: &Node) {
    /// No setting lies deeper.
    const MOST_STEPS: usize = 12;
    let mut node = root;
    for step in path.split('.').filter(|it| *it != "Array").take(MOST_STEPS) {
        let index =
            step.strip_prefix("data[").and_then(|it| it.strip_suffix(']')?.parse::<usize>().ok());
        node = match (node, index) {
            (Node::List(items), None) => {
                // As in Unity's inspector, a new item is a copy of the last.
                let last = items.last().cloned().unwrap_or(Node::Map(Vec::new()));
                let size = value.as_number().filter(|_| step == "size" && count(&last) < 1000);
                return size
                    .into_iter()
                    .for_each(|it| items.resize((it as usize).min(MOST_ITEMS), last.clone()));
            }
            (Node::List(items), Some(index)) if index < items.len() => &mut items[index],
            (Node::Map(entries), _) => match entries.iter().position(|it| it.0 == step) {
                Some(at) => &mut entries[at].1,
                None => &mut entries.push_mut((step.to_owned(), Node::Map(Vec::new()))).1,
            },
            _ => return,
        };
    }
    node.clone_from(value);
}
