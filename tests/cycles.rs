//! Checks that no files of a crate use each other in a cycle, and nor do its top folders. Between
//! crates, Cargo sees to that.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, UseTree, Visibility};

/// A path, from the crate's root unless it is said to be as written.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// The paths that a file names outside its tests, as they are written.
#[derive(Default)]
struct Paths {
    used: Vec<Module>,
    /// What each of its imports stands for. A file that only passes a name on does not use it.
    imports: BTreeMap<String, Module>,
}

impl Paths {
    fn add_tree(&mut self, mut path: Module, tree: &UseTree, is_used: bool) {
        match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.add_tree(path, &it.tree, is_used);
            }
            UseTree::Group(it) => {
                return it.items.iter().for_each(|it| self.add_tree(path.clone(), it, is_used));
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.imports.insert(ident.to_string(), path.clone());
            }
            UseTree::Glob(_) => {}
        }
        self.used.extend(is_used.then_some(path));
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: Module = path.segments.iter().map(|it| it.ident.to_string()).collect();
        // A lone name in lower case is a variable or a function, even if a module has that name too.
        let is_item = steps.len() > 1 || steps[0].starts_with(char::is_uppercase);
        self.used.extend(is_item.then_some(steps));
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    // Paths in `pub(in crate::sim)` and in attributes are not dependencies.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_attribute(&mut self, _: &Attribute) {}
}

/// Reads every file in `folder`, except tests and `sim/reference/`, whose files may use each other freely.
fn read(folder: &Path, module: &[String], files: &mut BTreeMap<Module, Paths>) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let module = match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "reference" => continue,
            "mod" | "lib" => module.to_vec(),
            name => [module, &[name.to_owned()]].concat(),
        };
        if path.is_dir() {
            read(&path, &module, files);
        } else if path.extension() == Some("rs".as_ref()) {
            let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
            files.entry(module).or_default().visit_file(&file);
        }
    }
}

/// The file that defines what `path` names, as it is written in the file `from`.
fn definer(files: &BTreeMap<Module, Paths>, from: &Module, path: &[String]) -> Module {
    let mut module = from.clone();
    for (index, step) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(step)].concat();
        match (step.as_str(), files.get(&module).and_then(|it| it.imports.get(step))) {
            ("crate", _) => module.clear(),
            ("super", _) => _ = module.pop(),
            ("self", _) => {}
            _ if files.contains_key(&child) => module = child,
            // An import such as `use png::png` starts with another crate's name.
            (_, Some(import)) if import[0] != *step => {
                return definer(files, &module, &[import, &path[index + 1..]].concat());
            }
            _ => break,
        }
    }
    module
}

/// The files that each file of a crate uses.
fn graph(folder: &Path) -> Graph {
    let mut files = BTreeMap::new();
    read(folder, &[], &mut files);
    let used_by = |(module, paths): (&Module, &Paths)| {
        let used = paths.used.iter().map(|it| definer(&files, module, it));
        (module.clone(), used.filter(|it| it != module).collect())
    };
    files.iter().map(used_by).collect()
}

/// The same graph, with all the files of each top folder as one.
fn of_top_folders(graph: &Graph) -> Graph {
    let (top, mut folders) = (|it: &Module| it[..it.len().min(1)].to_vec(), Graph::new());
    for (module, used) in graph {
        let others = used.iter().map(top).filter(|it| *it != top(module));
        folders.entry(top(module)).or_default().extend(others);
    }
    folders
}

/// What is left once every file that cannot be on a cycle has been taken out.
fn cycles(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.values_mut().for_each(|used| used.retain(|it| before.contains_key(it)));
        graph.retain(|module, used| {
            !used.is_empty() && before.values().any(|it| it.contains(module))
        });
        if graph == before {
            return graph;
        }
    }
}

#[test]
fn no_crate_has_a_cycle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|it| it.unwrap().path());
    let mut faults = String::new();
    for folder in crates.chain(["runtimes/c", "runtimes/godot", ""].map(|it| root.join(it))) {
        let folder: PathBuf = folder.join("src");
        let mut graph = graph(&folder);
        for (module, used) in
            cycles(graph.clone()).into_iter().chain(cycles(of_top_folders(&graph)))
        {
            let used = Vec::from_iter(used.iter().map(|it| it.join("::")));
            faults += &format!("{}: {} uses {used:?}\n", folder.display(), module.join("::"));
        }

        // Check the test itself: adding the reverse of one dependency has to give a cycle.
        let (user, used) = graph
            .iter()
            .find_map(|(module, used)| Some((module.clone(), used.first()?.clone())))
            .unwrap();
        graph.entry(used).or_default().insert(user);
        assert!(!cycles(graph).is_empty());
    }
    assert!(faults.is_empty(), "{faults}");
}
