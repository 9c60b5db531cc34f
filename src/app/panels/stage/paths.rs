//! Draws the complete trajectories of an emitter's first few particles, ahead of playback.

use egui::{Painter, Shape};
use spritz_core::effect::{Burst, Emitter, Kind, PictureMeasures, Track};
use spritz_core::schedule::stream::Stream;
use spritz_core::{Effect, Player};

use crate::app::editing::excerpt;
use crate::app::scene::{Placement, Scene};
use crate::app::theme;

const PARTICLES: u32 = 8;
const SAMPLES: u32 = 48;
/// The most particles that are simulated in order to trace those few.
const MOST_TRACED: u32 = 500;

#[derive(Default)]
pub struct Paths {
    /// The reduced effect that `flights` was traced from.
    probe: Effect,
    flights: Vec<Vec<[f32; 2]>>,
}

impl Paths {
    pub fn paint(&mut self, painter: &Painter, placement: Placement, scene: &Scene, index: usize) {
        let effect = scene.effect();
        let is_traced = |index: &usize| effect.emitters[*index].kind == Kind::Particles;
        let Some(index) = scene.played_as(index).find(is_traced) else { return };
        // For a sub-emitter, trace its root emitter, whose particles it starts from.
        let (probe, births) = probe(effect, effect.root_of(index));
        if probe != self.probe {
            *self = Self { flights: trace(&probe, scene.atlas.measures(), &births), probe };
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

/// An effect with only this emitter, cut down to its first particles, and the key and birth time of
/// each. The keys are unchanged, so these are the same particles as in the full effect, unless a
/// track changes how many are born.
fn probe(effect: &Effect, index: usize) -> (Effect, Vec<(u64, f64)>) {
    let emitter = &effect.emitters[index];
    let mut only = Emitter {
        enabled: true,
        sustain: None,
        bursts: Vec::new(),
        trail: None,
        pivot: [0.5; 2],
        ..emitter.clone()
    };
    let mut probe = Effect { hold: None, release: None, ..excerpt::excerpt(effect, &[index]) };
    // The probe's births have to come at the times that are worked out here.
    for track in [Track::Rate, Track::Count] {
        probe.animate.remove(&track);
        probe.bind.remove(&track);
        only.animate.remove(&track);
        only.bind.remove(&track);
        for group in probe.groups.values_mut() {
            group.animate.remove(&track);
            group.bind.remove(&track);
        }
    }
    probe.emitters = vec![only.clone()];
    let births = match Stream::new(&probe, 0) {
        Some(stream) => {
            let firsts = stream.indices.clone().take(PARTICLES as usize);
            let births: Vec<_> = firsts.map(|it| (2 * it, stream.birth_secs(it))).collect();
            // A looping stream's rate is rounded only if it has no `stop`, so a small one is left
            // without.
            if !effect.looping || stream.indices.end > u64::from(MOST_TRACED) {
                only.stop = Some(stream.birth_secs(stream.indices.start + births.len() as u64));
            }
            births
        }
        None => {
            let first = emitter.bursts.iter().find(|burst| burst.count > 0);
            let (time, count) = first.map_or((0.0, PARTICLES), |it| (it.time, it.count));
            // With `even`, positions depend on the burst's whole count, so more particles are kept.
            let count = count.min(if emitter.even { MOST_TRACED } else { PARTICLES });
            only.bursts.push(Burst::new(time, count));
            let spread_out = (0..u64::from(count)).step_by(count.div_ceil(PARTICLES) as usize);
            spread_out.map(|index| (2 * index + 1, time)).collect()
        }
    };
    probe.emitters = vec![only];
    (probe, births)
}

fn trace(probe: &Effect, measures: &PictureMeasures, births: &[(u64, f64)]) -> Vec<Vec<[f32; 2]>> {
    let Ok(mut player) = Player::with_measures(probe, measures) else { return Vec::new() };
    let life_secs = probe.longest_lifetime_secs(&probe.emitters[0]);
    let flight = |&(key, birth_secs): &(u64, f64)| {
        let place = |sample: u32| {
            player.seek(birth_secs + life_secs * 0.999 * f64::from(sample) / f64::from(SAMPLES));
            // In a loop, a key can appear once for each cycle, oldest first.
            let keys = player.keys();
            let copies = (0..keys.len()).rev().filter(|&it| keys[it] == key);
            let laps = probe.period_secs().map_or(0.0, |it| (player.time_secs() - birth_secs) / it);
            let index = { copies }.nth(laps as usize)?;
            Some(player.particles()[index].center())
        };
        (0..=SAMPLES).map_while(place).collect()
    };
    births.iter().map(flight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use spritz_core::Preset;

    #[test]
    fn real_particles_fly_along_the_paths() {
        for births in
            ["rate = 3\nstart = 0.5", "bursts = [{ count = 0 }, { time = 0.5, count = 50 }]"]
        {
            let text = format!(
                "seed = 9\n[[emitter]]\n{births}\nspeed = [50, 90]\nspread = 180\ndrag = 1"
            );
            let effect = Preset::parse(&text, "test").unwrap().effect;
            let (probe, births) = probe(&effect, 0);
            let flights = trace(&probe, &PictureMeasures::default(), &births);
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
