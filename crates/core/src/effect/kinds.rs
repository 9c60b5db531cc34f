//! An effect as it is played: without the keys that do nothing, and with a sprite or a widget as an emitter
//! that has one particle.

use std::borrow::Cow;

use super::values::parameter::HOST;
use super::{Curve, Effect, Emitter, Kind, Range, Sprite};
use crate::limits;

#[doc(hidden)]
impl Effect {
    /// A copy without the keys that its emitters do not [take](Emitter::takes). A sprite's lifetime is its
    /// time on the stage, a parameter has its pictures, and another effect that has not been read yet is off.
    pub fn played(&self) -> Cow<'_, Self> {
        if self.emitters.iter().all(|it| it.kind == Kind::Particles && !it.is_laid_out()) {
            return Cow::Borrowed(self);
        }
        let mut played = self.clone();
        played.emitters.iter_mut().for_each(|it| self.drop_idle_keys(it));
        Cow::Owned(played)
    }

    /// When a sprite appears on the effect's clock, and when it goes. A widget has the whole duration.
    pub fn stay_secs(&self, emitter: &Emitter) -> [f64; 2] {
        let end_secs = self.held().map_or(self.duration, |it| it.to_secs.max(self.duration));
        match emitter.kind {
            Kind::Widget => [0.0, end_secs],
            _ => [emitter.start, emitter.stop.unwrap_or(end_secs)],
        }
    }

    /// The index of the widget that the effect plays on, if it has an emitter for that.
    pub fn host_widget(&self) -> Option<usize> {
        self.emitters.iter().position(|it| it.kind == Kind::Widget && it.name == HOST)
    }

    /// A copy in which each widget is a sprite of its stand-in, for where there is no game.
    pub fn with_stand_ins(&self) -> Self {
        let mut effect = self.played().into_owned();
        // The host's box goes on following the widget, so that is kept beside its stand-in.
        let host = self.host_widget().map(|index| {
            let widget = Emitter { enabled: false, ..effect.emitters[index].clone() };
            effect.emitters[index].name += " (stand-in)";
            widget
        });
        for widget in effect.emitters.iter_mut().filter(|it| it.kind == Kind::Widget) {
            (widget.kind, widget.lifetime) = (Kind::Sprite, Emitter::default().lifetime);
        }
        effect.emitters.extend(host);
        effect
    }

    fn drop_idle_keys(&self, it: &mut Emitter) {
        use std::mem::swap;
        macro_rules! reset {
            ($($key:ident)*) => {{
                let mut defaults = Emitter::default();
                $(swap(&mut it.$key, &mut defaults.$key);)*
            }};
        }
        if it.sprite.is_content() {
            reset!(alpha_from_brightness scroll color_map dissolve glow);
        }
        if it.why_idle("max_width").is_some() {
            reset!(max_width);
        }
        if it.is_laid_out() {
            reset!(flipbook slice);
        }
        if it.sprite.label().is_some() {
            reset!(mirror trail ribbon beam);
        }
        if it.has_pieces() {
            reset!(pivot);
        }
        if it.has_pieces() || it.sprite.label().is_some() && it.kind.is_single() {
            reset!(shape);
        }
        if let Some(name) = it.sprite.parameter() {
            let pictures = self.content_index(name).map(|index| self.pictures_of(index));
            if let Some(pictures) = pictures.filter(|it| !it.is_empty()) {
                it.sprite = Sprite::PlayedParameter(name.to_owned(), pictures);
            }
            it.font.clear();
        }
        if it.kind == Kind::Particles {
            return;
        }
        reset!(assemble follow parent rate spacing bursts max_particles sustain even inherit_velocity max_speed
            radial_acceleration tangential_acceleration orbit direction_over_life sway wind turbulence
            target floor bounds draw_order trail ribbon beam);
        if it.kind == Kind::Widget {
            reset!(start stop clip path speed acceleration rotation spin rotation_over_life align flutter
                speed_stretch squash other_color palette brightness additive blend pivot mirror order
                scroll color_map dissolve glow);
        }
        match it.box_size() {
            Some(_) => (it.size, it.varied_aspect) = (Curve::constant(1.0), None),
            None => it.shape = None,
        }
        let [from_secs, to_secs] = self.stay_secs(it);
        let life_secs = to_secs - from_secs;
        it.lifetime =
            Range::fixed(life_secs.clamp(limits::SHORTEST_LIFETIME_SECS, limits::LIFETIME_SECS));
        it.enabled &= it.kind != Kind::Effect;
    }
}

#[doc(hidden)]
impl Emitter {
    /// Whether it makes any use of a key.
    pub fn takes(&self, key: &str) -> bool {
        self.kind.takes(key) && self.why_idle(key).is_none()
    }

    /// If its sprite or its pieces leave a key with nothing to do, the end of a sentence that says so.
    pub(crate) fn why_idle(&self, key: &str) -> Option<&'static str> {
        let is_label = self.sprite.label().is_some();
        Some(match key {
            "max_width" if !self.sprite.is_content() => {
                "without a label or a parameter's picture, such as \"label:+{coins}\""
            }
            "max_width" if !is_label && self.box_size().is_some() => {
                "for a picture that fills a box"
            }
            "outline" | "letters" | "roblox_font" if !is_label => {
                "without a label, such as \"label:+{coins}\""
            }
            "assemble_time" if !self.assemble => "without `assemble`",
            "tiles" | "mirror" | "trail" | "ribbon" | "beam" | "fill" if is_label => "for a label",
            "pivot" if self.has_pieces() => {
                "for tiles or letters, which turn about their own centres"
            }
            "shape" if is_label && self.kind.is_single() => "for a label",
            "alpha_from_brightness"
            | "scroll"
            | "color_map"
            | "dissolve"
            | "glow"
            | "flipbook"
            | "slice"
                if self.sprite.is_content() =>
            {
                "for the game's own text or picture, which is shown as it is"
            }
            "flipbook" | "slice" | "shape" if self.has_pieces() => "for tiles or letters",
            "direction" if self.tile_count() > 1 => "for tiles, which head away from the centre",
            _ => return None,
        })
    }
}
