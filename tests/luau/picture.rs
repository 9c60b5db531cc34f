//! Draws the stand-in's labels with Spritz's canvas.

use std::collections::HashMap;
use std::path::Path;

use image::{DynamicImage, RgbaImage};
use mlua::{Lua, Table};
use spritz::effect::{Emitter, Sprite};
use spritz::{Alpha, Atlas, Canvas, Effect, Quad, View};

use crate::studio::{Export, spritz};

impl Export {
    /// How far the labels are from `spritz render` with `flags`, after `frames` of 60 a second. It is
    /// a share of what the effect adds to its background. Both take `samples` by `samples` for a pixel.
    pub fn distance_from_render(
        &self,
        name: &str,
        effect: &Effect,
        frames: f64,
        (flags, samples): (&str, u8),
    ) -> f64 {
        let (folder, background) = (self.folder.path(), effect.background);
        let render = format!(
            "render {name} {flags} --supersample {samples} --time {} --background {background} -o view.png",
            frames / 60.0
        );
        assert!(spritz(folder).args(render.split_whitespace()).status().unwrap().success());
        let expected = image::open(folder.join("view.png")).unwrap().into_rgba8();

        let script = format!(
            "local roblox, Effects = ...
            local host = roblox.new('Frame', {{ Parent = roblox.new('ScreenGui') }})
            local parameters = {{}}
            for _, it in require(Effects['{name}']).parameters do
                parameters[it.name] = if it.name == 'host' then Vector2.new(it.default[1], it.default[2]) else nil
            end
            require(Effects.Spritz).play(require(Effects['{name}']), host, {{ fit = 'pixels', parameters = parameters }}):Seek({frames} / 60 - 0.1)
            roblox.frames(6)
            return roblox.labels(host)"
        );
        let (lua, mut view) = (Lua::new(), View::of_stage(effect, samples.into()));
        view.background = Some(background);
        let large = draw(&self.run(&lua, name, &script).unwrap(), folder, &view);
        let picture = large.thumbnail_exact(expected.width(), expected.height());
        let [red, green, blue] = background.0;
        let empty = [red, green, blue, u8::MAX].repeat(expected.len() / 4);
        let distance = |bytes: &[u8]| {
            bytes.iter().zip(expected.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        };
        distance(picture.as_bytes()) / distance(&empty)
    }
}

/// Each rectangle that a label shows is cut out of the exported atlas, and becomes a sprite.
///
/// The methods of a `DynamicImage` are compiled with its crate, which is optimised, whereas this test is not.
fn draw(labels: &Table, folder: &Path, view: &View) -> DynamicImage {
    let (mut effect, mut quads, mut pages) = (Effect::default(), Vec::new(), HashMap::new());
    for label in labels.sequence_values::<Table>().map(Result::unwrap) {
        let (page, rect): (u32, [u32; 4]) =
            (label.get("page").unwrap(), label.get("rect").unwrap());
        let name = format!("{page}-{rect:?}.png");
        let sprite = effect.emitter_index(&name).unwrap_or_else(|_| {
            let [left, top, width, height] = rect;
            let page = pages.entry(page).or_insert_with(|| read_page(folder, page));
            page.crop_imm(left, top, width, height).save(folder.join(&name)).unwrap();
            effect.emitters.push_mut(Emitter::new(&name)).sprite = Sprite::Image(name.clone());
            effect.emitters.len() - 1
        });
        quads.push(quad(label.get("quad").unwrap(), label.get("color").unwrap(), sprite));
    }
    let atlas = Atlas::new(&effect, folder).unwrap();
    let bytes = Canvas::new().draw(&quads, &atlas, view, Alpha::Straight).to_vec();
    RgbaImage::from_raw(view.size_px[0], view.size_px[1], bytes).unwrap().into()
}

fn read_page(folder: &Path, page: u32) -> DynamicImage {
    let suffix = if page == 1 { String::new() } else { format!("-{page}") };
    image::open(folder.join(format!("Effects-atlas{suffix}.png"))).unwrap()
}

/// A quad has no public constructor, so this follows its layout in `crates/core/src/sim/quad.rs`.
fn quad(center_size_and_angle: [f32; 5], color: [f32; 4], sprite: usize) -> Quad {
    let [x, y, width, height, degrees] = center_size_and_angle.map(f32::to_bits);
    let [red, green, blue, opacity] = color.map(|it| (it * f32::from(u16::MAX)).round() as u32);
    let tag = u32::from(u8::try_from(sprite).unwrap()) << 24;
    bytemuck::cast([x, y, width, height, degrees, red | green << 16, blue | opacity << 16, tag])
}
