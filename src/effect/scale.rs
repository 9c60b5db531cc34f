//! The same effect, with more or less of something.

use super::Effect;

impl Effect {
    /// A copy with about `most` particles alive at most, and the share of them that it kept.
    pub(crate) fn thinned(&self, most: u64) -> (Self, f64) {
        let share = (most as f64 / self.most_live_particles().max(1) as f64).min(1.0);
        let thin = |count: u32| (f64::from(count) * share).ceil() as u32;
        let mut effect = self.clone();
        for emitter in &mut effect.emitters {
            emitter.rate *= share;
            emitter.max_particles = thin(emitter.max_particles);
            emitter.bursts.iter_mut().for_each(|burst| burst.count = thin(burst.count));
        }
        (effect, share)
    }
}
