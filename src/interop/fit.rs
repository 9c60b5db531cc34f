//! Fitting an imported effect to a duration, a stage and our limits.

use glam::Vec2;

use super::notes::Notes;
use crate::effect::census::Schedule;
use crate::effect::limits;
use crate::effect::schema::{Record, Slot};
use crate::{Effect, Player};

/// Enough to find the outline, however many there are.
const MOST_PARTICLES: u64 = 4000;
/// If they are stepped through long lives, a tenth of that, and so on.
const MOST_IF_TOO_MANY: u32 = 100_000;
const MOMENTS: u32 = 48;
const LONGEST_SECS: f64 = 60.0;

/// Long enough for the last particle to die, and for an endless stream to fill up and be seen full.
pub fn duration_secs(effect: &Effect) -> f64 {
    let end_secs = |index: usize| {
        let (emitter, schedule) = (&effect.emitters[index], Schedule::new(effect, index));
        let life_secs = emitter.longest_lifetime_secs();
        match schedule.last_birth_secs() {
            f64::INFINITY => {
                let bursts = schedule.volleys.iter().map(|it| it.time_secs + life_secs);
                bursts.fold(emitter.start + (2.0 * life_secs).clamp(2.0, life_secs + 5.0), f64::max)
            }
            secs => secs + life_secs,
        }
    };
    let secs = (0..effect.emitters.len()).map(end_secs).fold(0.1, f64::max).min(LONGEST_SECS);
    (secs * 10.0 - 1e-6).ceil() / 10.0
}

/// Where an effect's particles go during its duration.
pub struct Reach {
    pub min: Vec2,
    pub max: Vec2,
    /// The longest side of any of them.
    pub largest_px: f32,
}

impl Reach {
    /// `None` if none can be seen.
    pub fn of(effect: &Effect) -> Option<Self> {
        let mut player = Player::new(&effect.thinned(MOST_PARTICLES).0).ok()?;
        let even =
            (0..MOMENTS).map(|it| effect.duration * (f64::from(it) + 0.5) / f64::from(MOMENTS));
        // A flash may come and go between those.
        let flashes = effect.emitters.iter().flat_map(|emitter| {
            let born_secs = emitter.bursts.first().map_or(emitter.start, |it| it.time);
            [0.1, 0.5, 0.9].map(|share| born_secs + share * emitter.lifetime.min)
        });
        let mut reach = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY, largest_px: 0.0 };
        for secs in even.chain(flashes.take(MOMENTS as usize)) {
            player.seek(secs);
            for quad in player.frame().iter().filter(|it| it.color()[3] > 0.02) {
                let (center, side) =
                    (Vec2::from(quad.center()), Vec2::from(quad.size()).max_element());
                reach.min = reach.min.min(center - side / 2.0);
                reach.max = reach.max.max(center + side / 2.0);
                reach.largest_px = reach.largest_px.max(side);
            }
        }
        (reach.largest_px > 0.0).then_some(reach)
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }
}

/// Moves every emitter by a whole number of pixels, so that `point` comes to the stage's centre.
pub fn center_on(effect: &mut Effect, point: Vec2) {
    let by = point.round().to_array().map(|px| f64::from(px).clamp(-1e6, 1e6));
    for emitter in &mut effect.emitters {
        emitter.position = [0, 1].map(|axis| emitter.position[axis] - by[axis]);
    }
}

/// A stage that reaches `extent` from its centre, with a little to spare.
pub fn stage_px(extent: Vec2) -> [u32; 2] {
    const STEP_PX: f32 = 16.0;
    let sides = ((extent * 2.1 / STEP_PX).ceil() * STEP_PX).to_array();
    sides.map(|side| (side as u32).clamp(128, limits::SIDE_PX))
}

/// Brings what conversions have multiplied past a limit back within it.
pub fn within_limits(effect: &mut Effect, notes: &mut Notes) {
    fn clamp(record: &mut dyn Record, notes: &mut Notes) {
        for (property, slot) in record.fields() {
            match slot {
                Slot::Table(table) => table.record().into_iter().for_each(|it| clamp(it, notes)),
                Slot::List(list) => list.records().into_iter().for_each(|it| clamp(it, notes)),
                slot => slot
                    .into_numbers()
                    .into_iter()
                    .for_each(|it| *it = notes.mend(property.key, *it, property.bounds, 0.0)),
            }
        }
    }
    for emitter in &mut effect.emitters {
        notes.enter([emitter.name.as_str()]);
        clamp(emitter, notes);
    }
    notes.enter([]);
    let has_errors = |effect: &Effect| effect.problems().has_errors();
    if has_errors(effect) {
        let mut most = MOST_IF_TOO_MANY / effect.emitters.len().max(1) as u32 * 10;
        while most >= 10 && has_errors(effect) {
            most /= 10;
            effect.emitters.iter_mut().for_each(|it| it.max_particles = it.max_particles.min(most));
        }
        notes.warn("", format_args!("has too many particles, so each emitter is held to {most}"));
    }
}
