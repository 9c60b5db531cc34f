//! Checks an emitter's pictures, their cells, and its strip.

use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{Blend, DrawOrder, Effect, Emitter, PictureMeasures, Sprite, Strip};
use crate::problem::KeyPath;
use crate::{Problems, limits};

pub fn check(effect: &Effect, problems: &mut Problems) {
    // Counting cells needs numbers that are in bounds.
    let is_in_bounds = !problems.has_errors();
    for (index, emitter) in effect.emitters.iter().enumerate().take(limits::EMITTERS) {
        let path = &KeyPath::emitter(index);
        if is_in_bounds {
            SheetLayout::new(emitter, &PictureMeasures::default()).check(path, problems);
        }
        order(emitter, path, problems);
        idle_keys(emitter, path, problems);
    }
}

/// The number of its deck's cells, of its palette's colours and of its pictures, if it deals them.
pub fn dealt_counts(emitter: &Emitter) -> [Option<u64>; 3] {
    [
        emitter.deck_size(),
        Some(emitter.palette.len() as u64).filter(|&count| count > 0),
        Some(emitter.sprite.pictures().len() as u64)
            .filter(|&count| count > 1 && !emitter.sprite.is_content()),
    ]
}

/// Checks `order` against everything that it deals.
fn order(emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let Some(&highest) = emitter.order.iter().max() else { return };
    let dealt = dealt_counts(emitter);
    for (count, things) in dealt.into_iter().zip(["deck's cells", "palette's colours", "pictures"])
    {
        if let Some(count) = count.filter(|&count| u64::from(highest) >= count) {
            let last = count.saturating_sub(1);
            let message = format!("has {highest}, but the {things} go from 0 to {last}");
            problems.error(path.key("order"), message);
        }
    }
    if dealt.iter().all(Option::is_none) {
        let message =
            "does nothing without a palette, a list of sprites, or a flipbook in the mode \"deck\"";
        problems.warn(path.key("order"), message);
    }
}

fn idle_keys(emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let is_ribbon = matches!(emitter.strip(), Some(Strip::Ribbon(_)));
    let has_text = emitter.pictures().any(|it| matches!(it, Sprite::Text(_)))
        || emitter.sprite.label().is_some();
    let one_strip = "does nothing, since an emitter has one strip: its beam, or else its ribbon";
    for (key, is_idle, message) in [
        ("trail", emitter.trail.is_some() && (is_ribbon || emitter.beam.is_some()), one_strip),
        ("ribbon", emitter.ribbon.is_some() && !is_ribbon, one_strip),
        (
            "draw_order",
            is_ribbon && emitter.draw_order != DrawOrder::OldestBehind,
            "does nothing for a ribbon, which is drawn from its oldest end",
        ),
        (
            "additive",
            emitter.additive > 0.0 && emitter.blend != Blend::Normal,
            "does nothing unless `blend` is \"normal\"",
        ),
        (
            "font",
            !emitter.font.is_empty() && !has_text,
            "does nothing without a sprite such as \"text:+100\"",
        ),
    ] {
        if is_idle {
            problems.warn(path.key(key), message);
        }
    }
}
