//! All that one effect brings to a package. It is slow to work out, so a project keeps it between builds.

use std::sync::OnceLock;

use serde_json::Value;
use spritz_core::effect::{Kind, PictureMeasures};
use spritz_core::{Atlas, Effect, Player, Problems};

use super::atlas::{AtlasBuilder, Cuts, SpriteSheets};
use super::bake::{Bake, live_part};
use super::cost::{Cost, Estimator};
use super::light::{Light, fit_lights};
use super::names::module_name;
use super::pages::Places;
use super::sheet::Sheet;
use super::{data, text};

/// An effect that is ready to be put on any pages.
pub struct Part {
    /// That of its module.
    pub name: String,
    /// The effect.
    pub effect: Effect,
    /// Those of its emitters that play as pictures.
    pub bakes: Vec<Bake>,
    measures: PictureMeasures,
    pub(super) sheets: Vec<Sheet>,
    /// For each emitter that is live.
    pub(super) sprites: Vec<Option<SpriteSheets>>,
    /// For each frame of each bake, the index of its sheet.
    frames: Vec<Vec<Option<usize>>>,
    lights: Vec<Option<Light>>,
    cuts: Cuts,
    peak: OnceLock<Result<Cost, Problems>>,
}

impl Part {
    /// Its module is named after `stem`. It takes what it can from `earlier`, its part before an edit.
    pub fn new(
        stem: &str,
        effect: &Effect,
        atlas: &Atlas,
        bakes: Vec<Bake>,
        earlier: Option<&Self>,
    ) -> Self {
        let live = live_part(&effect.played(), &bakes);
        let mut builder =
            AtlasBuilder { earlier: earlier.map(|it| &it.cuts), ..AtlasBuilder::default() };
        let sprites = live.emitters.iter().enumerate();
        let sprites = sprites.map(|(index, it)| {
            (it.enabled && it.kind != Kind::Widget).then(|| builder.add(&live, atlas, index))
        });
        let sprites = sprites.collect();
        let add_frames = |bake: &Bake| {
            bake.frames.iter().map(|it| Some(builder.add_frame(&it.as_ref()?.picture))).collect()
        };
        let frames = bakes.iter().map(add_frames).collect();
        let lights = fit_lights(&live_part(effect, &bakes), atlas);
        let (name, effect, sheets) = (module_name(stem), effect.clone(), builder.sheets);
        let measures = atlas.measures().clone();
        Self {
            name,
            effect,
            bakes,
            measures,
            sheets,
            sprites,
            frames,
            lights,
            cuts: builder.cuts,
            peak: OnceLock::new(),
        }
    }

    /// Its costliest frame. The first call plays it through, with the atlas that it was made with.
    pub fn peak(&self, atlas: &Atlas) -> Result<Cost, Problems> {
        let Self { effect, bakes, .. } = self;
        self.peak.get_or_init(|| Estimator::peak_of(effect, atlas, bakes)).clone()
    }

    pub(super) fn player(&self) -> Result<Player, Problems> {
        Player::with_measures(&self.effect, &self.measures)
    }

    /// The source of its module.
    pub(super) fn source(&self, places: &Places, fingerprint: &str) -> String {
        let sprites = self.sprites.iter().map(|it| it.map_or(Value::Null, |it| places.sprite(it)));
        let mut data =
            data::effect(&self.effect, &self.measures, &Vec::from_iter(sprites), &self.lights);
        let bakes = self.bakes.iter().zip(&self.frames);
        data["bakes"] =
            bakes.map(|(bake, sheets)| data::bake(&self.effect, bake, sheets, places)).collect();
        data["spritzExport"] = fingerprint.into();
        let comment =
            "An effect for Spritz.play. To change it, edit its preset and export it again.";
        // Its tables differ in which fields they leave out, so the type checker must not compare them.
        format!("{} :: any\n", text::module(comment, &data).trim_end())
    }
}
