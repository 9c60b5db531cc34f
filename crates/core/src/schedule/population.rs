//! How many particles an effect has at once, and how long its last ones live.

use super::BirthCounter;
use crate::effect::{Effect, Emitter, Trigger};
use crate::limits;
use crate::schedule::Schedule;

#[doc(hidden)]
impl Effect {
    /// The most quads that there can be at once, without a host's bursts.
    pub fn most_live_particles(&self) -> u64 {
        let most = |(index, emitter): (usize, &Emitter)| {
            let counter = BirthCounter::new(self, index);
            let births = counter.most_births_within(self.longest_lifetime_secs(emitter));
            births.min(emitter.max_particles.into()) * u64::from(emitter.quads_per_particle())
                + u64::from(emitter.kind.is_single())
        };
        self.emitters.iter().enumerate().filter(|(_, emitter)| emitter.enabled).map(most).sum()
    }

    /// How long after its birth a particle of this emitter, or a descendant of it, may be alive.
    /// For a letter, that counts from its burst. It leaves out the time that a particle waits. There must be no cycle.
    pub fn reach_secs(&self, index: usize) -> f64 {
        let life_secs = self.longest_lifetime_secs(&self.emitters[index]);
        let through = |child: usize| {
            let last_birth_secs = Schedule::new(self, child).last_birth_secs();
            let wait_secs =
                if self.emitters[child].is_on(Trigger::Flight) { 0.0 } else { life_secs };
            wait_secs + last_birth_secs + self.reach_secs(child)
        };
        self.children_of(index).map(through).fold(life_secs, f64::max)
            + self.stagger_secs(&self.emitters[index])
    }

    /// A copy with at most about `most` live particles, and the share of them that it keeps.
    pub fn thinned(&self, most: u64) -> (Self, f64) {
        let share = (most as f64 / self.most_live_particles().max(1) as f64).min(1.0);
        let thin = |count: u32| (f64::from(count) * share).ceil() as u32;
        let mut effect = self.clone();
        // Sub-emitters are left alone, since fewer parents already means fewer children.
        for emitter in effect.emitters.iter_mut().filter(|it| it.parent.is_none()) {
            emitter.rate *= share;
            emitter.spacing = (emitter.spacing / share).min(limits::MAGNITUDE);
            emitter.max_particles = thin(emitter.max_particles);
            emitter.bursts.iter_mut().for_each(|burst| burst.count = thin(burst.count));
        }
        (effect, share)
    }
}
