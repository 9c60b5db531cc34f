//! One particle system: its modules, and where it is.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use spritz_core::effect::Range;
use spritz_core::limits;

use super::module::Module;
use super::prefab::{Prefab, RENDERER, SCRIPT, TRANSFORMS, UI_PARTICLE};
use super::values;
use super::yaml::Node;
use crate::engines::varied::{Varied, bounded};
use crate::keys::between;
use crate::warnings::Warnings;

/// A hierarchy is followed this far up, which also ends one that goes round in a ring.
const MOST_ANCESTORS: usize = 256;

/// The modules that a conversion reads.
const MODULES: [&str; 15] = [
    "InitialModule",
    "ShapeModule",
    "EmissionModule",
    "SizeModule",
    "RotationModule",
    "ColorModule",
    "UVModule",
    "VelocityModule",
    "InheritVelocityModule",
    "ForceModule",
    "ClampVelocityModule",
    "NoiseModule",
    "CollisionModule",
    "SubModule",
    "TrailModule",
];

/// A renderer's other settings are about light, shadows and batching.
const RENDERER_LOOKS: [&str; 9] = [
    "m_MinParticleSize",
    "m_MaxParticleSize",
    "m_CameraVelocityScale",
    "m_RenderAlignment",
    "m_AllowRoll",
    "m_FreeformStretching",
    "m_RotateWithStretchDirection",
    "m_UseCustomVertexStreams",
    "m_MaskInteraction",
];

pub struct System<'a> {
    pub name: &'a str,
    pub own: Module<'a>,
    pub renderer: Module<'a>,
    modules: [Module<'a>; MODULES.len()],
    pub placement: Placement,
    pub is_active: bool,
}

/// Where a GameObject is in its prefab, in Unity's units and axes.
pub struct Placement {
    pub world: DAffine3,
    pub rotation: DQuat,
    own_scale: DVec3,
    /// A canvas's pixels for each unit, if a UIParticle draws it.
    pub canvas_scale: Option<f64>,
}

impl Placement {
    pub fn of(transform: Option<&Node>, prefab: &Prefab) -> Self {
        let scale_of =
            |it: &Node| it.get("m_LocalScale").and_then(values::vector).unwrap_or(DVec3::ONE);
        let own_scale = transform.map_or(DVec3::ONE, scale_of);
        let mut all = Self {
            world: DAffine3::IDENTITY,
            rotation: DQuat::IDENTITY,
            own_scale,
            canvas_scale: None,
        };
        for it in lineage(transform, prefab) {
            let is_ui = |it: &&Node| {
                it.reference("m_Script").is_some_and(|it| it.guid == Some(UI_PARTICLE))
            };
            // That script takes over its own transform's scale.
            if let Some(script) = prefab.beside(it, &[SCRIPT]).find(is_ui) {
                let scale =
                    script.number("m_Scale3D.x").or(script.number("m_Scale")).unwrap_or(10.0);
                all.canvas_scale = Some(bounded(scale).abs().max(0.01));
                all.own_scale = if transform == Some(it) { DVec3::ONE } else { own_scale };
                break;
            }
            let part = |axis, default| {
                bounded(it.number(&format!("m_LocalRotation.{axis}")).unwrap_or(default))
            };
            let rotation =
                glam::dvec4(part("x", 0.0), part("y", 0.0), part("z", 0.0), part("w", 1.0));
            let rotation = DQuat::from_vec4(rotation.normalize_or(glam::DVec4::W));
            let position = ["m_AnchoredPosition", "m_LocalPosition"]
                .into_iter()
                .find_map(|key| values::vector(it.get(key)?));
            let world = DAffine3::from_scale_rotation_translation(
                scale_of(it),
                rotation,
                position.unwrap_or_default(),
            ) * all.world;
            (all.world, all.rotation) = (
                DAffine3::from_cols_array(&world.to_cols_array().map(bounded)),
                rotation * all.rotation,
            );
        }
        all
    }
}

fn lineage<'a>(transform: Option<&'a Node>, prefab: &'a Prefab) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(transform, |it| prefab.follow(it, "m_Father")).take(MOST_ANCESTORS)
}

impl<'a> System<'a> {
    /// Whether a variant has removed its GameObject, or one above that.
    pub fn is_removed(node: &Node, prefab: &Prefab) -> bool {
        let has_lost_its_object = |it: &Node| {
            it.local("m_GameObject").is_some() && prefab.follow(it, "m_GameObject").is_none()
        };
        has_lost_its_object(node)
            || lineage(prefab.beside(node, &TRANSFORMS).next(), prefab).any(has_lost_its_object)
    }

    pub fn of(node: &'a Node, prefab: &'a Prefab) -> Self {
        let (own, transform) = (Module::of(Some(node)), prefab.beside(node, &TRANSFORMS).next());
        let name =
            prefab.follow(node, "m_GameObject").and_then(|it| it.text("m_Name")).map(str::trim);
        let is_active = |it: &Node| {
            prefab.follow(it, "m_GameObject").is_none_or(|it| it.number("m_IsActive") != Some(0.0))
        };
        Self {
            name: name.filter(|it| !it.is_empty()).unwrap_or("particles"),
            modules: MODULES.map(|name| Module::of(own.take(name, Some))),
            renderer: Module::of(prefab.beside(node, &[RENDERER]).next()),
            placement: Placement::of(transform, prefab),
            is_active: lineage(transform, prefab).all(is_active),
            own,
        }
    }

    /// One of [`MODULES`], by its name without the last word.
    pub fn module(&self, name: &str) -> &Module<'a> {
        let index = MODULES.iter().position(|it| it.strip_suffix("Module") == Some(name));
        &self.modules[index.expect("the module is listed")]
    }

    /// From the system's own axes to the world's: for the shape's points, and for all other lengths.
    pub fn bases(&self) -> [DMat3; 2] {
        let Placement { world, rotation, own_scale, .. } = self.placement;
        let turn = DMat3::from_quat(rotation);
        let bases = match self.own.number("scalingMode", 2.0) as u8 {
            0 => [world.matrix3; 2],
            1 => [turn * DMat3::from_diagonal(own_scale); 2],
            _ => [world.matrix3, turn],
        };
        // A prefab that is scaled to nothing is one that a script or an animation grows.
        bases.map(|it| if it == DMat3::ZERO { turn } else { it })
    }

    /// What multiplies the pace of its clock.
    pub fn speed(&self) -> f64 {
        self.own.number("simulationSpeed", self.own.number("speed", 1.0)).clamp(0.01, 100.0)
    }

    /// A value that each particle gets at its birth.
    pub fn initial(&self, key: &str, default: f64, warnings: &mut Warnings) -> Varied {
        let value = self.module("Initial").varied(key, default);
        if value.range().is_none() {
            warnings.warn(key, "changes over the system's duration, whereas here each particle picks from all of it");
        }
        value.flattened()
    }

    pub fn lifetime(&self, warnings: &mut Warnings) -> Range {
        let bounds = [0.0, limits::LIFETIME_SECS * self.speed().min(1.0)];
        let ends = self.initial("startLifetime", 5.0, warnings).ends(0.0);
        let [a, b] = ends.map(|it| warnings.correct("startLifetime", it, bounds, 0.0));
        between(a, b)
    }

    /// Each setting that differs from its default, and that nothing has used.
    pub fn unused(&self) -> Vec<String> {
        self.own.ignore(&[
            "m_",
            "randomSeed",
            "cullingMode",
            "ringBufferLoopRange",
            "useUnscaledTime",
        ]);
        let of_modules = MODULES
            .iter()
            .zip(&self.modules)
            .flat_map(|(name, it)| it.unused().map(move |key| format!("{name}.{key}")));
        let of_renderer = self.renderer.unused().filter(|it| RENDERER_LOOKS.contains(it));
        self.own.unused().chain(of_renderer).map(str::to_owned).chain(of_modules).collect()
    }
}
