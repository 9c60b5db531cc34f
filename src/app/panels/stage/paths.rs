//! The whole flights of an emitter's first few particles, drawn before they have flown.

use egui::{Painter, Shape};

use crate::app::scene::Placement;
use crate::app::theme;
use crate::effect::census::Stream;
use crate::effect::{Burst, Emitter};
use crate::{Effect, Player};

const PARTICLES: u32 = 8;
const SAMPLES: u32 = 48;

#[derive(Default)]
pub struct Paths {
    /// What they were traced from.
    probe: Effect,
    flights: Vec<Vec<[f32; 2]>>,
}

impl Paths {
    pub fn paint(
        &mut self,
        painter: &Painter,
        placement: Placement,
        effect: &Effect,
        index: usize,
    ) {
        let Some(emitter) = effect.emitters.get(index) else { return };
        let (probe, births) = probe(effect, emitter);
        if probe != self.probe {
            *self = Self { flights: trace(&probe, &births), probe };
        }
        for flight in &self.flights {
            let points: Vec<_> =
                flight.iter().map(|it| placement.to_screen(it.map(f64::from))).collect();
            points
                .last()
                .into_iter()
                .for_each(|&end| _ = painter.circle_filled(end, 2.0, theme::UI));
            painter.add(Shape::line(points, (1.0, theme::UI.gamma_multiply(0.6))));
        }
    }
}

/// The emitter alone, cut down to its first particles, and the key and birth time of each. Keys are
/// kept, so these are the very particles that will fly.
fn probe(effect: &Effect, emitter: &Emitter) -> (Effect, Vec<(u64, f64)>) {
    let mut only = Emitter { enabled: true, bursts: Vec::new(), ..emitter.clone() };
    let births = match Stream::new(emitter, None) {
        Some(stream) => {
            let end = stream.indices.end.min(PARTICLES.into());
            only.stop = Some(stream.birth_secs(end));
            (0..end).map(|index| (2 * index, stream.birth_secs(index))).collect()
        }
        None => {
            let first = emitter.bursts.iter().find(|burst| burst.count > 0);
            let (time, count) =
                first.map_or((0.0, PARTICLES), |it| (it.time, it.count.min(PARTICLES)));
            only.bursts.push(Burst::new(time, count));
            (0..u64::from(count)).map(|index| (2 * index + 1, time)).collect()
        }
    };
    (Effect { seed: effect.seed, emitters: vec![only], ..Effect::default() }, births)
}

fn trace(probe: &Effect, births: &[(u64, f64)]) -> Vec<Vec<[f32; 2]>> {
    let Ok(mut player) = Player::new(probe) else { return Vec::new() };
    let life_secs = probe.emitters[0].longest_lifetime_secs();
    let flight = |&(key, birth_secs): &(u64, f64)| {
        let place = |sample: u32| {
            player.seek(birth_secs + life_secs * 0.999 * f64::from(sample) / f64::from(SAMPLES));
            let index = player.keys().iter().position(|&it| it == key)?;
            Some(player.frame()[index].center())
        };
        (0..=SAMPLES).map_while(place).collect()
    };
    births.iter().map(flight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Preset;

    #[test]
    fn real_particles_fly_along_the_paths() {
        for births in
            ["rate = 3\nstart = 0.5", "bursts = [{ count = 0 }, { time = 0.5, count = 50 }]"]
        {
            let text = format!(
                "seed = 9\n[[emitter]]\n{births}\nspeed = [50, 90]\nspread = 180\ndrag = 1"
            );
            let effect = Preset::parse(&text, "test").unwrap().effect;
            let (probe, births) = probe(&effect, &effect.emitters[0]);
            let flights = trace(&probe, &births);
            assert_eq!(flights.len(), 8);

            let mut player = Player::new(&effect).unwrap();
            for (flight, (_, birth_secs)) in flights.iter().zip(births) {
                player.seek(birth_secs + 0.999 / 2.0);
                assert_eq!(flight.len(), 49);
                assert!(player.frame().iter().any(|quad| quad.center() == flight[24]));
            }
        }
    }
}
