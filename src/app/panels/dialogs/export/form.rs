//! The settings of an export, as fields.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use egui::{Id, Rect, RichText, Ui};
use spritz_core::{Alpha, Effect, limits};
use spritz_export::settings::{FPS, MARGIN_PX};
use spritz_export::{Format, Setting, Settings};

use super::choices::{ExportChoices, Release, Variants};
use crate::app::document::Document;
use crate::app::panels::dialogs::frame::labeled;
use crate::app::theme;
use crate::app::variant::ShownVariant;
use crate::app::widgets::buttons::{capitalized, choice, switch};
use crate::app::widgets::color::color_field;
use crate::app::widgets::field::Field;
use crate::app::widgets::row::{columns, cut_left, strip};

pub fn formats(ui: &mut Ui, choices: &mut ExportChoices, effect: &Effect) {
    let Settings { format, look, .. } = &mut choices.settings;
    let (rect, had_soft_alpha) = (strip(ui, theme::ROW + 6.0), format.has_soft_alpha());
    let formats: Vec<_> = Format::value_variants().iter().map(|&it| (it.label(), it)).collect();
    pick(ui, rect, "Format", &formats, format);
    // A format without partial transparency needs a background behind soft edges.
    if format.has_soft_alpha() != had_soft_alpha {
        look.background = had_soft_alpha.then_some(effect.background);
    }
    let help = format.to_possible_value().and_then(|it| Some(it.get_help()?.to_string()));
    ui.label(RichText::new(sentence(&help.unwrap_or_default())).color(theme::MUTED));
}

/// `end_secs` is when the effect is over, if that has been measured.
pub fn settings(
    ui: &mut Ui,
    choices: &mut ExportChoices,
    document: &Document,
    end_secs: Option<f64>,
) {
    let effect = &document.effect;
    ui.spacing_mut().item_spacing.y = theme::GAP;
    if choices.settings.has(Setting::AllVariants) && !effect.variants.is_empty() {
        variants(ui, choices, document);
    }
    if choices.settings.has(Setting::Picture) && effect.waits_for_release() {
        release(ui, choices, effect);
    }
    let end_secs = end_secs.unwrap_or(effect.end_secs_after(choices.release_secs(effect)));
    let ExportChoices { settings, seed, .. } = choices;
    if settings.format == Format::Roblox {
        model(ui, settings);
    }
    if settings.has(Setting::Picture) {
        time(ui, settings, end_secs);
    }
    let rect =
        labeled(ui, "Seed", "Exports another take, and leaves the effect's own seed as it is.");
    with_default(seed, effect.seed, |seed| {
        whole(ui, rect, "Export seed", "", 9999, 0..=u32::MAX, seed)
    });
    if settings.has(Setting::Picture) {
        picture(ui, settings, effect);
    }
    if settings.has(Setting::Padding) {
        sheet(ui, settings);
    }
}

fn variants(ui: &mut Ui, choices: &mut ExportChoices, Document { effect, variant, .. }: &Document) {
    let own = effect.variants.iter().map(|it| &*it.name);
    let names: Vec<_> =
        ["default"].into_iter().chain(own).chain(["each, in a file of its own"]).collect();
    let current = match choices.variants.as_ref().unwrap_or(&Variants::One(variant.clone())) {
        Variants::One(variant) => variant.index(effect).map_or(0, |index| index + 1),
        Variants::All => names.len() - 1,
    };
    let rect = labeled(ui, "Variant", "");
    if let Some(picked) = choice(ui, rect, id("variant"), "Export variant", &names, current) {
        let name = (picked > 0).then(|| names[picked].to_owned());
        let is_all = picked == names.len() - 1;
        choices.variants =
            Some(if is_all { Variants::All } else { Variants::One(ShownVariant(name)) });
    }
}

fn release(ui: &mut Ui, choices: &mut ExportChoices, effect: &Effect) {
    let help = "When the hold ends and the outro begins. Without a release, the hold goes on.";
    let (mut rect, secs) = (labeled(ui, "Release", help), choices.release_secs(effect));
    if switch(ui, cut_left(&mut rect, 32.0), id("releases"), "Export release", &mut secs.is_some())
        .changed()
    {
        choices.release = secs.map(|_| Release::Never);
    } else if let Some(before) = secs {
        let mut secs = before;
        number(
            ui,
            rect,
            "Export release time",
            "s",
            [0.0, 10.0],
            0.0..=limits::MAGNITUDE,
            &mut secs,
        );
        if secs != before {
            choices.release = Some(Release::At(secs));
        }
    }
}

fn model(ui: &mut Ui, settings: &mut Settings) {
    heading(ui, "Model");
    let help = "Emitters stay sharp and can be tuned in Studio. A baked flipbook plays any effect, \
                for the cost of one label.";
    let rect = labeled(ui, "Made of", help);
    pick(ui, rect, "Made of", &[("emitters", false), ("flipbook", true)], &mut settings.bakes);
}

/// `end_secs` is when the effect is over.
fn time(ui: &mut Ui, settings: &mut Settings, end_secs: f64) {
    heading(ui, "Time");
    let [from, to] = columns(labeled(ui, "Range", "The part of the timeline to export."));
    let mut secs = |rect, name, tag, secs: &mut f64| {
        Field::new(name, [0.0, end_secs], "s").tag(tag).number(ui, rect, id(name), secs);
        *secs = secs.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
    };
    secs(from, "Range start", "from", &mut settings.start_secs);
    // The usual end is measured a moment later than an edit, so only an edit may clear the user's own.
    let before = settings.end_secs.unwrap_or(end_secs);
    let mut end = before;
    secs(to, "Range end", "to", &mut end);
    if end != before {
        settings.end_secs = (end != end_secs).then_some(end);
    }
    if settings.has(Setting::Fps) {
        let rect = labeled(ui, "Frame rate", "");
        number(ui, rect, "Frame rate", "fps", [1.0, 60.0], FPS, &mut settings.fps);
    }
    if settings.has(Setting::Pixels) {
        let rect = labeled(ui, "Motion blur", "The share of each frame's time that it blurs over.");
        number(ui, rect, "Motion blur", "", [0.0, 1.0], 0.0..=1.0, &mut settings.motion_blur);
    }
}

fn picture(ui: &mut Ui, settings: &mut Settings, effect: &Effect) {
    let [has_scale, has_alpha, has_pixels] =
        [Setting::Scale, Setting::Alpha, Setting::Pixels].map(|setting| settings.has(setting));
    let Settings { look, fits, .. } = settings;
    heading(ui, "Picture");
    if has_scale {
        let (rect, mut scale) = (labeled(ui, "Scale", ""), f64::from(look.scale));
        number(ui, rect, "Export scale", "×", [0.1, 4.0], 0.001..=1000.0, &mut scale);
        look.scale = scale as f32;
    }
    if has_pixels {
        let rect =
            labeled(ui, "Supersampling", "Draws several samples a pixel, for smoother edges.");
        pick(
            ui,
            rect,
            "Supersampling",
            &[("Off", 1), ("2×", 2), ("3×", 3), ("4×", 4)],
            &mut look.supersampling,
        );
    }
    let rect = labeled(
        ui,
        "Fit to particles",
        "Shows just what the particles cover, in place of the stage.",
    );
    switch(ui, rect, id("fit"), "Fit to particles", fits);

    let (mut rect, mut is_on) = (labeled(ui, "Background", ""), look.background.is_some());
    if switch(ui, cut_left(&mut rect, 32.0), id("backed"), "Export background", &mut is_on)
        .changed()
    {
        look.background = is_on.then_some(effect.background);
    }
    if let Some(color) = &mut look.background {
        color_field(ui, rect, id("background"), "Export background colour", color);
    } else if has_alpha {
        let help = "Straight is what most programs expect. Premultiplied keeps glows exact on any \
                    background, in an engine that is set to read it.";
        let (rect, kinds) = (
            labeled(ui, "Alpha", help),
            [("straight", Alpha::Straight), ("premultiplied", Alpha::Premultiplied)],
        );
        pick(ui, rect, "Alpha", &kinds, &mut look.alpha);
    }
}

fn sheet(ui: &mut Ui, settings: &mut Settings) {
    heading(ui, if settings.is_flipbook() { "Flipbook" } else { "Sheet" });
    if settings.has(Setting::Grid) {
        let rect = labeled(ui, "Cells", "More cells are smoother in time, and each is smaller.");
        pick(ui, rect, "Cells", &[("2×2", 2), ("4×4", 4), ("8×8", 8)], &mut settings.grid);
    } else {
        let rect =
            labeled(ui, "Layout", "Packed frames are trimmed, and need the JSON to be read.");
        pick(
            ui,
            rect,
            "Layout",
            &[("grid", false), ("packed", true)],
            &mut settings.packing.is_trimmed,
        );
    }
    let rect =
        labeled(ui, "Padding", "Clear pixels that keep a frame from bleeding into the next.");
    let usual_px = Settings { padding_px: None, ..settings.clone() }.padding_px();
    with_default(&mut settings.padding_px, usual_px, |px| {
        whole(ui, rect, "Padding", "px", 16, MARGIN_PX, px)
    });
    if !settings.has(Setting::Packing) {
        return;
    }
    let packing = &mut settings.packing;
    let rect = labeled(ui, "Extrude", "Repeats each frame's edge around it.");
    whole(ui, rect, "Extrude", "px", 16, MARGIN_PX, &mut packing.extrusion_px);
    if !packing.is_trimmed {
        let rect = labeled(ui, "Columns", "With 0, the sheet is as square as can be.");
        let bounds = 0..=limits::EXPORTED_FRAMES;
        with_default(&mut packing.columns, 0, |it| whole(ui, rect, "Columns", "", 32, bounds, it));
    }
    let rect = labeled(ui, "Power of two", "");
    switch(ui, rect, id("power of two"), "Power of two", &mut packing.is_power_of_two);
    let rect = labeled(ui, "Longest side", "A larger sheet is refused. Many phones stop at 4096.");
    let sides = [("2048", 2048), ("4096", 4096), ("8192", 8192), ("16384", limits::SHEET_SIDE_PX)];
    pick(ui, rect, "Longest side", &sides, &mut packing.most_side_px);
}

pub fn heading(ui: &mut Ui, text: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(theme::GAP);
    }
    ui.label(RichText::new(text).font(theme::strong()));
}

pub fn pick<T: Copy + PartialEq>(
    ui: &Ui,
    rect: Rect,
    name: &str,
    options: &[(&str, T)],
    value: &mut T,
) {
    let labels: Vec<_> = options.iter().map(|it| it.0).collect();
    let current = options.iter().position(|it| it.1 == *value).unwrap_or(0);
    if let Some(index) = choice(ui, rect, id(name), name, &labels, current) {
        *value = options[index].1;
    }
}

pub fn number(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    unit: &str,
    slider: [f64; 2],
    bounds: RangeInclusive<f64>,
    value: &mut f64,
) {
    Field::new(name, slider, unit).number(ui, rect, id(name), value);
    *value = value.clamp(*bounds.start(), *bounds.end());
}

pub fn whole(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    unit: &str,
    slider_end: u32,
    bounds: RangeInclusive<u32>,
    value: &mut u32,
) {
    Field::new(name, [0.0, slider_end.into()], unit).whole(ui, rect, id(name), value);
    *value = (*value).clamp(*bounds.start(), *bounds.end());
}

/// Edits an optional override. It is `None` whenever it equals `default`, so it follows later
/// changes to the default.
fn with_default<T: Copy + PartialEq>(value: &mut Option<T>, default: T, edit: impl FnOnce(&mut T)) {
    let mut shown = value.unwrap_or(default);
    edit(&mut shown);
    *value = (shown != default).then_some(shown);
}

fn id(name: &str) -> Id {
    Id::unique(("export", name))
}

/// Turns one of the command line's messages into a sentence, with a capital and a full stop.
pub fn sentence(message: &str) -> String {
    capitalized(message) + "."
}
