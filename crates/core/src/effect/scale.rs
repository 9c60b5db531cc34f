//! Copies of an effect that are scaled in size or in time.

use super::schema::{Record, Slot};
use super::values::rounding::tidy;
use super::{Effect, PictureMeasures};

#[doc(hidden)]
impl Effect {
    /// A copy that is `size` times as large and takes `time` times as long.
    pub fn scaled(&self, size: f64, time: f64) -> Self {
        let mut effect = self.clone();
        scale(&mut effect, size, time);
        effect
    }

    /// Gives each image shape without a `size` its picture's size, so that it can be scaled.
    pub fn spell_out_shape_sizes(&mut self, measures: &PictureMeasures) {
        for emitter in &mut self.emitters {
            if let (Some(opaque), Some(shape)) = (measures.of_shape(emitter), &mut emitter.shape)
                && shape.size == [0.0; 2]
            {
                shape.size = opaque.size_px.map(f64::from);
            }
        }
    }
}

/// Scales every property of `record` according to its unit, so a new property needs no code here.
pub fn scale(record: &mut dyn Record, size: f64, time: f64) {
    for (property, slot) in record.fields() {
        let factor = match property.unit {
            "px" => size,
            "px/s" => size / time,
            "px/s²" => size / time / time,
            "s" => time,
            "/s" | "°/s" => 1.0 / time,
            _ => 1.0,
        };
        let numbers = match slot {
            Slot::Table(table) => {
                table.record().into_iter().for_each(|it| scale(it, size, time));
                continue;
            }
            Slot::List(list) => {
                list.records().into_iter().for_each(|it| scale(it, size, time));
                continue;
            }
            Slot::Path(path) => {
                for key in &mut path.keys {
                    (key.time, key.offset) =
                        (tidy(key.time * time), key.offset.map(|it| tidy(it * size)));
                }
                continue;
            }
            Slot::Keyframes(tracks) => {
                for (track, keyframes) in tracks {
                    for key in &mut keyframes.keys {
                        key.time = tidy(key.time * time);
                        if track.is_length() {
                            key.value = key.value.map(|px| tidy(px * size));
                        }
                    }
                }
                continue;
            }
            Slot::Bindings(tracks) => {
                let lengths = tracks.iter_mut().filter(|it| it.0.is_length());
                for key in lengths.flat_map(|it| &mut it.1.keys).flat_map(|it| &mut it.keys) {
                    key.value = key.value.map(|px| tidy(px * size));
                }
                continue;
            }
            Slot::Parameters(all, _) => {
                all.iter_mut().for_each(|it| it.glide = tidy(it.glide * time));
                continue;
            }
            Slot::Groups(groups) => {
                groups.values_mut().for_each(|group| scale(group, size, time));
                continue;
            }
            _ if factor == 1.0 => continue,
            Slot::WholePair(pair) => {
                *pair = pair.map(|side| (f64::from(side) * factor).round().max(1.0) as u32);
                continue;
            }
            slot => slot.into_numbers(),
        };
        numbers.into_iter().for_each(|number| *number = tidy(*number * factor));
    }
}

#[cfg(test)]
mod tests {
    use crate::Preset;
    use crate::limits::MAGNITUDE;

    #[test]
    fn thinning_keeps_the_widest_spacing_within_the_limit() {
        let text = "[[emitter]]\nrate = 1000\nspacing = 1e9";
        let (thin, share) = Preset::parse(text, "test").unwrap().effect.thinned(10);
        assert!(share < 0.1);
        assert_eq!(thin.emitters[0].spacing, MAGNITUDE);
    }
}
