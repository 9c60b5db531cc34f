//! The limits on how many particles there are, and the warnings about `max_particles`.

use crate::effect::parts::steering::{STEPS_PER_SEC, VEER_PIECES};
use crate::effect::{Effect, Emitter, Track};
use crate::problem::KeyPath;
use crate::schedule::{BirthCounter, Schedule};
use crate::{Problems, limits};

/// A sum over the emitters, and where the largest part of it comes from.
#[derive(Default)]
struct Tally {
    total: u64,
    largest: (u64, KeyPath),
}

impl Tally {
    fn add(&mut self, count: u64, cause: &KeyPath) {
        self.total = self.total.saturating_add(count);
        if count > self.largest.0 {
            self.largest = (count, cause.clone());
        }
    }
}

/// What one emitter counts for, against the limits.
pub struct Cost {
    pub live: u64,
    /// In a cold seek.
    pub steps: u64,
    /// The most within its longest lifetime.
    births: u64,
}

impl Cost {
    /// It is `None` for an emitter that does nothing.
    pub fn of(effect: &Effect, index: usize) -> Option<Self> {
        let emitter = &effect.emitters[index];
        // A disabled parent still has children.
        if !emitter.enabled && effect.children_of(index).next().is_none() {
            return None;
        }
        let life_secs = effect.longest_lifetime_secs(emitter);
        let counter = BirthCounter::new(effect, index);
        let births = counter.most_births_within(life_secs);
        let drawn = births.min(emitter.max_particles.into());
        // Sub-emitters need the birth of every particle that may have a living descendant.
        let remembered = match effect.has_parent_or_child(index) {
            true => counter.most_births_within(effect.reach_secs(index)),
            false => 0,
        };

        // With a fixed lifetime, a seek visits no dead particles and stops at `max_particles`.
        let is_fixed = emitter.lifetime.is_fixed() && !effect.has_track(emitter, Track::Lifetime);
        let mut steps = if is_fixed { drawn } else { births };
        let mut add = |count: u64, each| steps = steps.saturating_add(count.saturating_mul(each));
        add(drawn, steps_in_a_life(effect, emitter));
        if emitter.may_end_early() || effect.has_children_on_touch(index) {
            // Each particle's whole flight is searched as it is born.
            let searched =
                ((life_secs * STEPS_PER_SEC) as u64).max(steps_in_a_life(effect, emitter));
            add(births.max(remembered), searched);
        }
        if let Some(parent) = effect.parent_of(index) {
            // Each child's birth evaluates its parent again, and may need a shuffle of its own.
            let dealt = emitter.deck_size().unwrap_or(0)
                + (emitter.palette.len() + emitter.sprite.pictures().len()) as u64;
            add(remembered, steps_in_a_life(effect, &effect.emitters[parent]) + dealt / 16);
        }
        let live = remembered.max(drawn * u64::from(emitter.quads_per_particle()));
        Some(Self { live, steps, births })
    }
}

pub fn check(effect: &Effect, problems: &mut Problems) {
    let (mut live, mut steps) = (Tally::default(), Tally::default());
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let Some(cost @ Cost { births, .. }) = Cost::of(effect, index) else { continue };
        let (path, life_secs) = (KeyPath::emitter(index), effect.longest_lifetime_secs(emitter));
        let is_stream = BirthCounter::new(effect, index).is_mostly_stream(life_secs);
        let cause = &path.key(if is_stream { "rate" } else { "bursts" });
        live.add(cost.live, cause);
        steps.add(cost.steps, cause);
        let cap = emitter.max_particles;
        if let Some(loss) = thinning(effect, emitter, births) {
            let has_hidden_parents =
                births > cap.into() && effect.children_of(index).next().is_some();
            let children = match has_hidden_parents {
                true => "; the particles that are hidden still have children",
                false => "",
            };
            let message = format!("{cap} thins this emitter: {loss}{children}");
            problems.warn(path.key("max_particles"), message);
        }
        if let Some([earlier, later]) = repeated_bursts(effect, index) {
            let message = format!(
                "{cap} is so large that the particles' keys wrap round, and firing {later} of the \
                 bursts repeats particles of firing {earlier}; lower it"
            );
            problems.warn(path.key("max_particles"), message);
        }
    }
    let advice = "lower a rate, a burst's count, a lifetime or max_particles";
    if live.total > limits::LIVE_PARTICLES {
        let (count, limit) = (live.total, limits::LIVE_PARTICLES);
        let message = format!("{count} particles could be alive at once, and the limit is {limit}");
        problems.error(live.largest.1, format!("{message}; {advice}"));
    } else if steps.total > limits::COLD_SEEK_STEPS {
        let (count, limit) = (steps.total, limits::COLD_SEEK_STEPS);
        let message = format!("a seek could take {count} steps, and the limit is {limit}");
        problems.error(steps.largest.1, format!("{message}; {advice}"));
    }
}

fn steps_in_a_life(effect: &Effect, emitter: &Emitter) -> u64 {
    let secs = effect.longest_lifetime_secs(emitter) * emitter.speed_over_life.highest();
    let steps = if emitter.is_stepped() { (secs * STEPS_PER_SEC) as u64 } else { 0 };
    steps + if emitter.veers() { VEER_PIECES.into() } else { 0 }
}

/// Two firings of an emitter's bursts, counted from 1, whose particles get the same random values.
///
/// Particle j of firing b has the key 2(bM + j) + 1, where M is `max_particles`. Only 32 bits of it
/// are hashed, so each firing covers a range of numbers modulo 2³¹, and two ranges that overlap
/// repeat each other.
fn repeated_bursts(effect: &Effect, index: usize) -> Option<[u64; 2]> {
    const CIRCLE: u64 = 1 << 31;
    let emitter = Some(&effect.emitters[index]).filter(|it| it.parent.is_none())?;
    let mut spans: Vec<_> = (Schedule::new(effect, index).firings.iter())
        .map(|it| (it.number * u64::from(emitter.max_particles) % CIRCLE, it.number, it.count))
        .collect();
    spans.sort_unstable();
    spans.extend(spans.first().map(|&(start, number, count)| (start + CIRCLE, number, count)));
    spans.array_windows().find_map(|&[(start, one, count), (next, other, _)]| {
        (start + u64::from(count) > next && one != other)
            .then(|| [one.min(other) + 1, one.max(other) + 1])
    })
}

/// What `max_particles` takes away from an emitter, if anything.
fn thinning(effect: &Effect, emitter: &Emitter, births: u64) -> Option<String> {
    let cap = emitter.max_particles;
    let fastest = effect.most_per_sec(emitter);
    let by_distance = match emitter.spacing {
        0.0 => 0.0,
        spacing_px => emitter.path.top_speed(effect.duration) / spacing_px,
    };
    if emitter.rate * emitter.rate_over_time.highest() + by_distance > fastest {
        Some(format!("its stream slows to {fastest:.1} a second"))
    } else if let Some(burst) =
        emitter.bursts.iter().find(|it| it.count > cap && !emitter.has_pieces())
    {
        Some(format!("a burst of {} is cut short", burst.count))
    } else {
        (births > u64::from(cap)).then(|| format!("up to {births} particles could be alive"))
    }
}
