//! Tiles, labels and parameters' pictures as the tables of the runtime's `Data.luau`.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use spritz_core::effect::direction::Direction;
use spritz_core::effect::label::{LabelPart, one_line};
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::{Blend, Effect, Emitter, Fill, Mirror, Track};
use spritz_core::problem::{listed, suggest};

use super::directing::content_number;

const USUAL_FONT: &str = "BuilderSansExtraBold";

/// `None` for an emitter whose particles all show their whole picture.
pub fn layout(effect: &Effect, emitter: &Emitter, sheet: &SheetLayout) -> Option<Value> {
    let parameter = emitter.sprite.parameter().and_then(|it| effect.content_index(it));
    let stretch = if emitter.varied_aspect.is_some() { 1.0 } else { emitter.aspect };
    emitter.is_laid_out().then(|| {
        json!({
            "burstSize": effect.burst_size(emitter),
            "columns": emitter.tile_grid()[0],
            "rows": emitter.tile_grid()[1],
            "aspects": sheet.proportions.iter().map(|it| it.aspect).collect::<Value>(),
            "stretch": emitter.box_size().is_none().then_some(stretch),
            "size": emitter.layout_size_px(),
            "mostWidth": Some(emitter.most_width()).filter(|it| it.is_finite()),
            "parameter": parameter.map(|it| content_number(effect, it)),
            "label": emitter.sprite.label().map(|_| label(effect, emitter)),
        })
    })
}

fn label(effect: &Effect, emitter: &Emitter) -> Value {
    let (mut lines, mut direction) = (vec![Vec::new()], None);
    for part in effect.label_of(emitter) {
        let last = lines.len() - 1;
        match part {
            LabelPart::Words(words) => {
                direction = direction.or(Direction::of_text(&words));
                let mut own = words.split('\n').map(|it| json!({ "words": one_line(it.trim_end_matches('\r')) }));
                lines[last].extend(own.next());
                lines.extend(own.map(|it| vec![it]));
            }
            LabelPart::Text(index) => lines[last].push(json!({ "parameter": content_number(effect, index) })),
            LabelPart::Number(index, it) => lines[last].push(json!({
                "parameter": index + 1,
                "format": { "isGrouped": it.is_grouped, "decimals": it.decimals, "isShort": it.is_short },
            })),
        }
    }
    json!({
        "lines": lines,
        "isRightToLeft": (direction == Some(Direction::RightToLeft)).then_some(true),
        "font": font(emitter).unwrap_or(USUAL_FONT),
        "gap": emitter.letter_gap_secs(),
        "stagger": effect.stagger_secs(emitter),
        "outline": emitter.outline.as_ref().filter(|it| it.width > 0.0).map(|it| {
            json!({ "width": emitter.outline_share(), "color": it.color.to_unit() })
        }),
    })
}

/// The names in Roblox's `Enum.Font`.
pub fn font_names() -> Vec<&'static str> {
    let items = rbx_reflection_database::get_bundled().enums["Font"].items.keys();
    let mut names = Vec::from_iter(items.map(|it| &**it).filter(|it| *it != "Unknown"));
    names.sort_unstable();
    names
}

fn font(emitter: &Emitter) -> Option<&'static str> {
    font_names().into_iter().find(|it| it.eq_ignore_ascii_case(emitter.roblox_font.trim()))
}

/// Fails if a label names a font that Roblox does not have.
pub fn check_fonts(effect: &Effect) -> Result<()> {
    for emitter in effect.emitters.iter().filter(|it| it.sprite.label().is_some()) {
        let name = emitter.roblox_font.trim();
        if !name.is_empty() && font(emitter).is_none() {
            bail!(
                "{:?}: its `roblox_font`, {name:.40?}, is not in Enum.Font; {}",
                emitter.name,
                suggest(name, &font_names())
            );
        }
    }
    Ok(())
}

/// One for each emitter with keys that a TextLabel, or an ImageLabel with the game's picture, cannot obey.
pub fn warnings(stem: &str, effect: &Effect) -> Vec<String> {
    let warning = |emitter: &Emitter| {
        let is_label = emitter.sprite.label().is_some();
        let keys = [
            ("`mirror`", emitter.mirror != Mirror::None),
            (
                "a clockwise `fill`",
                emitter.fill == Fill::Clockwise && effect.has_track(emitter, Track::Fill),
            ),
            ("`blend`", is_label && emitter.blend != Blend::Normal),
            ("`additive`", is_label && emitter.additive > 0.0),
            ("`aspect`", is_label && emitter.aspect != 1.0),
            ("`squash`", is_label && emitter.squash != Emitter::default().squash),
            ("`flutter`", is_label && emitter.flutter.is_some()),
        ];
        let lost = Vec::from_iter(keys.iter().filter(|it| it.1).map(|it| it.0));
        let what = if is_label { "a text" } else { "the game's picture" };
        let cause = format!("Roblox shows {what} without {}", listed(&lost));
        (!lost.is_empty()).then(|| format!("{stem}: {:?}: {cause}", emitter.name))
    };
    effect
        .emitters
        .iter()
        .filter(|it| it.enabled && it.sprite.is_content())
        .filter_map(warning)
        .collect()
}
