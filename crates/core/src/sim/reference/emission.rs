//! Which particles are born, when, and where their emitter is just then.

use glam::DVec2;

use super::{Particle, Source};
use crate::effect::values::spline::{Knot, around, chord};
use crate::effect::{Parent, Track, Trigger};

/// Two times this close count as equal.
pub const TIE_SECS: f64 = 1e-10;

/// A birth in one cycle of a loop or, for a sub-emitter, on one parent.
#[derive(Clone, Copy)]
pub struct Birth {
    pub key: u64,
    pub turn: u64,
    pub share: f64,
    pub secs: f64,
}

impl<'a> Source<'a> {
    /// In draw order: all that are born between two times, and perhaps more.
    pub(super) fn particles(self, [from, to]: [f64; 2]) -> Vec<Particle<'a>> {
        if let Some(parent) = &self.emitter().parent {
            return self.children(parent, [from, to]);
        }
        let (period, looping) = (self.effect.duration, self.effect.looping);
        let span = if looping { [0.0, period] } else { [f64::NEG_INFINITY, to + 1e-6] };
        let stagger = self.effect.stagger_secs(self.emitter());
        let cycles = if looping { self.cycle(from - stagger)..=self.cycle(to) } else { 0..=0 };
        let mut particles = Vec::new();
        let rate_gain = self.defaults(Track::Rate).map(|it| it[0]).product::<f64>().max(0.0);
        let count_gain = |secs| self.track(Track::Count, secs)[0];
        for births in [self.stream(span, rate_gain), self.bursts(span, count_gain, 1.0)] {
            for (cycle, birth) in cycles.clone().flat_map(|n| births.iter().map(move |it| (n, it)))
            {
                let Birth { key, turn, share, secs } = *birth;
                let born_secs = secs + cycle as f64 * period;
                let (point, carrier_velocity) = self.on_path(born_secs);
                let center = DVec2::from(self.emitter().position)
                    + if self.emitter().follow { DVec2::ZERO } else { point };
                let inherited_tint = [1.0; 3];
                particles.push(Particle {
                    source: self,
                    key,
                    turn,
                    share,
                    born_secs,
                    tracks_secs: born_secs,
                    waited_secs: 0.0,
                    center,
                    carrier_velocity,
                    inherited_tint,
                });
            }
        }
        particles.retain(|it| (from - 1e-6..=to + 1e-6).contains(&it.born_secs));
        particles
    }

    /// The runs of the clock up to `end` after the start: the times that it reads in each, and how
    /// far it lags behind. A sub-emitter's own clock has just one.
    pub(super) fn passes(self, end: f64) -> Vec<([f64; 2], f64)> {
        let Some([from, to]) = self.effect.hold.filter(|_| self.emitter().parent.is_none()) else {
            return vec![([f64::NEG_INFINITY, end], 0.0)];
        };
        let (release, mut passes) = (self.release_secs(), Vec::new());
        let held = end.min(release);
        for lag in (0..)
            .map(|n| f64::from(n) * (to - from))
            .take_while(|&lag| lag == 0.0 || from + lag < held)
        {
            passes.push((
                [if lag == 0.0 { f64::NEG_INFINITY } else { from }, to.min(held - lag)],
                lag,
            ));
        }
        passes.extend((release < end).then_some(([to, to + end - release], release - to)));
        passes
    }

    /// `gain` gives what multiplies the count of a firing at a time. For a sub-emitter, `most_gain`
    /// leaves each firing room for that many turns.
    fn bursts(self, [from, to]: [f64; 2], gain: impl Fn(f64) -> f64, most_gain: f64) -> Vec<Birth> {
        let (emitter, mut births) = (self.emitter(), Vec::new());
        let (period, mut firings) =
            (self.effect.period_secs().unwrap_or(f64::INFINITY), Vec::new());
        for burst in emitter.bursts.iter().filter(|burst| burst.count > 0) {
            let times = (0..burst.times).map(|n| burst.time + f64::from(n) * burst.every);
            if burst.cue.is_empty() {
                firings.extend(times.clone().map(|time| (time, burst.count)));
            }
            let cues = self.effect.cues.iter().filter(|it| it.name == burst.cue);
            for start in cues.filter_map(|it| it.time).filter(|&it| it < period) {
                firings.extend(times.clone().map(|time| ((start + time) % period, burst.count)));
            }
        }
        let scaled = |count: u32, gain: f64| {
            let (count, gain) =
                self.effect.burst_size(emitter).map_or((count, gain), |it| (it, 1.0));
            let count = f64::from(count.min(emitter.max_particles)) * gain;
            ((count + 1e-9).round() as u32).min(emitter.max_particles)
        };
        // Without a loop, one that is listed earlier takes its turns even if it fires later.
        let last = if self.effect.looping || emitter.parent.is_some() { to } else { f64::INFINITY };
        for ([first, end], lag) in self.passes(to) {
            let is_repeat = self.effect.hold.is_some_and(|hold| first == hold[0]);
            let mut earlier = 0;
            for (b, (time, count)) in (0..).zip(firings.clone()) {
                if !(from..last).contains(&(time + TIE_SECS)) {
                    continue;
                }
                let fires = (first..end).contains(&(time + TIE_SECS))
                    && !(is_repeat && emitter.sustain.is_some());
                let (secs, most) = (time + lag, u64::from(emitter.max_particles));
                let fired = if fires { scaled(count, gain(secs)) } else { 0 };
                let fired = fired.min(self.piece_count(secs).unwrap_or(fired));
                births.extend((0..u64::from(fired)).map(|j| Birth {
                    key: 2 * (b * most + j) + 1,
                    turn: earlier + j,
                    share: (j as f64 + 0.5) / f64::from(fired),
                    secs: secs + j as f64 * emitter.letter_gap_secs().unwrap_or(0.0),
                }));
                earlier += u64::from(scaled(count, most_gain));
            }
        }
        births
    }

    /// A sub-emitter's particles, in order of birth.
    fn children(self, link: &Parent, [from, to]: [f64; 2]) -> Vec<Particle<'a>> {
        let parents = Source { index: self.effect.parent_of(self.index).unwrap(), ..self };
        let (is_in_flight, longest) =
            (link.on == Trigger::Flight, self.effect.longest_lifetime_secs(parents.emitter()));
        let stream_end = if is_in_flight { longest } else { self.emitter().stop.unwrap_or(0.0) };
        let bursts_end = if is_in_flight { longest } else { f64::INFINITY };
        let highest =
            [Track::Rate, Track::Count].map(|it| self.effect.highest_gain(self.emitter(), it));
        let births = |[rate, count]: [f64; 2]| {
            [
                self.stream([0.0, stream_end], rate),
                self.bursts([0.0, bursts_end], |_| count, highest[1]),
            ]
        };
        let most = births(highest);
        let (streamed, per_run) = (most[0].len() as u64, most.concat().len() as u64);
        let total = per_run * u64::from(self.effect.runs_on_parent(self.index));
        let last_secs = most[1].iter().map(|it| it.secs).fold(stream_end, f64::max);

        let mut children = Vec::new();
        for mut parent in parents.particles([parents.oldest_birth(from - last_secs), to]) {
            parent.waited_secs = parent.wait_by(f64::INFINITY);
            let end = parent.end();
            let starts = match link.on {
                Trigger::Flight => vec![0.0],
                Trigger::Death => vec![end + parent.waited_secs],
                Trigger::Touch => parent.touches(),
            };
            let starts = (0..).zip(starts).filter(|it| parent.born_secs + it.1 <= to + 1e-6);
            for (run, start) in starts {
                let gains = [Track::Rate, Track::Count]
                    .map(|it| self.track(it, parent.born_secs + start)[0]);
                let [stream, bursts] = births(gains);
                let bursts = bursts.into_iter().map(|it| Birth { turn: streamed + it.turn, ..it });
                for Birth { turn, share, secs, .. } in stream.into_iter().chain(bursts) {
                    let born_secs = parent.born_secs + (start + secs);
                    if (!is_in_flight || secs < end)
                        && (from - 1e-6..=to + 1e-6).contains(&born_secs)
                    {
                        let [key, turn] = [parent.key, parent.turn]
                            .map(|it| it.wrapping_mul(total).wrapping_add(run * per_run + turn));
                        let first =
                            self.start_on(parent, if is_in_flight { secs } else { start.min(end) });
                        children.push(Particle {
                            key,
                            turn,
                            share,
                            born_secs,
                            tracks_secs: born_secs,
                            ..first
                        });
                    }
                }
            }
        }
        children.sort_by(|a, b| a.born_secs.total_cmp(&b.born_secs).then(a.key.cmp(&b.key)));
        children
    }

    /// What a child takes from a parent of this age.
    fn start_on(self, mut parent: Particle<'a>, age: f64) -> Particle<'a> {
        let (emitter, parent_follows) = (self.emitter(), parent.source.emitter().follow);
        let (path_point, path_velocity) = self.on_path(parent.born_secs + parent.waited_secs + age);
        parent.center += if parent_follows { path_point } else { DVec2::ZERO };
        let own_offset =
            DVec2::from(emitter.position) - if emitter.follow { path_point } else { DVec2::ZERO };
        let carried = if parent_follows && !emitter.follow { path_velocity } else { DVec2::ZERO };
        let color = parent
            .color(age / parent.lifetime(), None)
            .map(|it| (it.clamp(0.0, 1.0) * 255.0).round() / 255.0);
        Particle {
            source: self,
            waited_secs: 0.0,
            center: parent.pose(age, DVec2::ZERO).point + own_offset,
            carrier_velocity: parent
                .measured_velocity((age - super::motion::GLIMPSE_SECS).max(0.0), DVec2::ZERO)
                + carried,
            inherited_tint: if emitter.inherits_color() { color } else { [1.0; 3] },
            ..parent
        }
    }

    /// The point and the velocity on the emitter's path at a time. The point includes the anchor.
    pub(super) fn on_path(self, secs: f64) -> (DVec2, DVec2) {
        let (path, secs) = (self.path(), self.clock(secs));
        let point = if path.is_empty() { [0.0; 2] } else { around(&path, secs + TIE_SECS)[1] };
        let anchor = self.anchored(self.effect.anchor_of(self.emitter()));
        (DVec2::from(point) + anchor, velocity(&path, secs))
    }

    /// The way from the centre of the stage to an anchor, which is given as shares of the host's size.
    pub(super) fn anchored(self, shares: [f64; 2]) -> DVec2 {
        DVec2::from(shares) * DVec2::from(self.effect.anchored_size_px())
    }

    /// A sub-emitter has its first ancestor's.
    pub(super) fn path(self) -> Vec<Knot<2>> {
        self.effect.emitters[self.effect.root_of(self.index)].path.knots(self.effect.duration)
    }

    pub(super) fn cycle(self, secs: f64) -> i64 {
        if self.effect.looping {
            ((secs + TIE_SECS) / self.effect.duration).floor() as i64
        } else {
            0
        }
    }
}

/// The velocity along a path just after `secs`.
pub fn velocity(path: &[Knot<2>], secs: f64) -> DVec2 {
    let line = path.array_windows().find(|[from, to]| (from.0..to.0).contains(&(secs + TIE_SECS)));
    line.map_or(DVec2::ZERO, |&[from, to]| chord(from, to).into())
}

impl Particle<'_> {
    pub(super) fn lifetime(&self) -> f64 {
        let secs =
            self.range(self.source.emitter().lifetime, 1) * self.at_birth(Track::Lifetime)[0];
        secs.clamp(0.001, 600.0)
    }
}
