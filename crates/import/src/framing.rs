//! Chooses the stage for an imported effect, since the source file does not define one.
//!
//! An effect that fits a screen is shown whole. Many do not, since their particles go on falling
//! long after they have left their author's screen. In such an effect, what matters is where the
//! particles are born and the arcs that they fly, so the stage covers those.

use glam::{DVec2, Vec2};
use spritz_core::effect::{Burst, Emitter, PictureMeasures};
use spritz_core::{Effect, Player, Quad, limits};

use super::keys::short;
use super::warnings::Warnings;

/// A sample of this many particles is enough to find the bounds of any effect.
const MOST_PARTICLES: u64 = 4000;
const MOMENTS: u32 = 48;
/// An effect that is at most this large is shown whole.
const WHOLE_PX: f32 = 1024.0;
/// How much of a larger effect is shown, unless its birth areas and its arcs need more room.
const PART_PX: f32 = 600.0;
/// Birth areas and arcs may enlarge the area shown by at most this factor.
const MOST_GROWTH: f32 = 4.0;

/// A rectangle that an effect's particles cover.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub min: Vec2,
    pub max: Vec2,
    /// The longest side of any one particle.
    pub largest_px: f32,
}

impl Coverage {
    const NOWHERE: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY, largest_px: 0.0 };

    /// The area covered over the whole duration. If no particle is visible, it warns and returns
    /// `None`.
    pub fn of(effect: &Effect, warnings: &mut Warnings) -> Option<Self> {
        let mut player =
            Player::with_measures(&effect.thinned(MOST_PARTICLES).0, &PictureMeasures::default())
                .ok()?;
        let even =
            (0..MOMENTS).map(|it| effect.duration * (f64::from(it) + 0.5) / f64::from(MOMENTS));
        // A brief flash could fall between the evenly spaced samples, so each emitter's first
        // particles are sampled too.
        let flashes = effect.emitters.iter().flat_map(|emitter| {
            let born_secs = emitter.bursts.first().map_or(emitter.start, |it| it.time);
            [0.1, 0.5, 0.9].map(|share| born_secs + share * emitter.lifetime.min)
        });
        let times = even.chain(flashes.take(MOMENTS as usize));
        let reach = times.fold(Self::NOWHERE, |reach, secs| reach.with_frame(&mut player, secs));
        if reach.largest_px > 0.0 {
            return Some(reach);
        }
        for emitter in &effect.emitters {
            warnings.enter([emitter.name.as_str()]);
            warnings.warn("", "no particle can be seen: each is clear, or has no size");
        }
        None
    }

    /// The area that particles cover early in their lives: where they are born, the arcs that they
    /// fly, and then as much of the later flight as fits in `side_px`.
    pub fn of_start(effect: &Effect, side_px: f32) -> Option<Self> {
        let count = (MOST_PARTICLES / effect.emitters.len().max(8) as u64) as u32;
        let emitters = effect.emitters.iter().map(|it| Emitter {
            rate: 0.0,
            bursts: vec![Burst::new(0.0, count)],
            max_particles: count,
            // Each child of each of those particles would be far too many.
            enabled: it.parent.is_none(),
            parent: None,
            ..it.clone()
        });
        // Here every particle is born at 0, so the clock is their age.
        let cohort = Effect { emitters: emitters.collect(), ..effect.clone() };
        let mut player = Player::with_measures(&cohort, &PictureMeasures::default()).ok()?;
        let life_secs =
            effect.emitters.iter().map(Emitter::longest_lifetime_secs).fold(0.0, f64::max);

        let births = effect.emitters.iter().filter(|it| it.parent.is_none()).map(birth_area);
        let mut reach = births.fold(Self::NOWHERE, |reach, it| reach.with(it, 0.0));
        let born_px = 1.25 * reach.size();
        let sides_px = born_px.max(Vec2::splat(side_px.max(0.6 * born_px.max_element())));
        let sides_px = sides_px.min(Vec2::splat(MOST_GROWTH * side_px));
        // Each emitter is followed until its own particles outgrow the room.
        let mut followed = Vec::from_iter(effect.emitters.iter().map(arc_secs).enumerate());
        for step in 0..4 * MOMENTS {
            // The steps are shortest at young ages, where the area is most likely to outgrow its
            // room.
            let age_secs = life_secs * (f64::from(step) / f64::from(4 * MOMENTS)).powi(2);
            player.seek(age_secs);
            let frame = player.frame();
            followed.retain(|&(index, arc_secs)| {
                let own = frame.partition_point(|it| it.emitter() < index)
                    ..frame.partition_point(|it| it.emitter() <= index);
                let grown = reach.with_quads(&frame[own]);
                let growth = if age_secs <= arc_secs { MOST_GROWTH } else { 1.0 };
                let room =
                    (growth * sides_px).max(Vec2::splat(2.0 * grown.largest_px)).max(reach.size());
                let fits = grown.size().cmple(room).all() || reach.largest_px == 0.0;
                reach = if fits { grown } else { reach };
                fits
            });
        }
        Some(reach)
    }

    /// For an effect that has no scale of its own: all of it, unless its particles go on falling far beyond their
    /// arcs, or fly so far that they would be specks.
    pub fn of_interest(effect: &Effect) -> Option<Self> {
        /// At most this many of the largest particle fit across the area.
        const MOST_WIDTHS: f32 = 100.0;
        let whole = Self::of(effect, &mut Warnings::default())?;
        let is_sparse = whole.size().max_element() > MOST_WIDTHS * whole.largest_px;
        is_sparse
            .then(|| Self::of_start(effect, MOST_WIDTHS * whole.largest_px / 2.0))
            .flatten()
            .or(Some(whole))
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn middle(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    fn with(self, [min, max]: [Vec2; 2], side_px: f32) -> Self {
        let largest_px = self.largest_px.max(side_px);
        Self { min: self.min.min(min), max: self.max.max(max), largest_px }
    }

    fn with_frame(self, player: &mut Player, secs: f64) -> Self {
        player.seek(secs);
        self.with_quads(&player.frame())
    }

    fn with_quads(self, quads: &[Quad]) -> Self {
        quads.iter().filter(|it| it.color()[3] > 0.02).fold(self, |reach, quad| {
            let (center, side) = (Vec2::from(quad.center()), Vec2::from(quad.size()).max_element());
            reach.with([center - side / 2.0, center + side / 2.0], side)
        })
    }
}

fn birth_area(emitter: &Emitter) -> [Vec2; 2] {
    let size = emitter.shape.as_ref().map_or([0.0; 2], |it| [it.size[0] * it.stretch, it.size[1]]);
    [-0.5, 0.5].map(|side| (DVec2::from(emitter.position) + DVec2::from(size) * side).as_vec2())
}

/// How long a particle that is thrown against its acceleration takes to fall back to where it
/// started. It is 0 if none lives to turn round.
fn arc_secs(emitter: &Emitter) -> f64 {
    let pull = DVec2::from(emitter.acceleration);
    let heading = DVec2::from_angle(emitter.direction.to_radians());
    let rising = |heading: DVec2, speed: f64| {
        speed * (heading.angle_to(-pull).abs() - emitter.spread.to_radians()).max(0.0).cos()
    };
    let fastest = rising(heading, emitter.speed.max).max(rising(-heading, -emitter.speed.min));
    let top_secs = fastest / pull.length();
    if (0.0..emitter.longest_lifetime_secs()).contains(&top_secs) { 2.0 * top_secs } else { 0.0 }
}

/// The area that the stage should show, for an effect whose lengths are already in pixels.
pub fn stage_bounds(effect: &Effect, warnings: &mut Warnings) -> Option<Coverage> {
    let whole = Coverage::of(effect, warnings)?;
    let far_px = whole.size().max_element();
    let start = (far_px > WHOLE_PX).then(|| Coverage::of_start(effect, PART_PX)).flatten();
    // Show the whole effect if cropping would make the stage only a little smaller.
    let Some(start) = start.filter(|it| 1.5 * it.size().max_element() < far_px) else {
        return Some(whole);
    };
    warnings.enter([]);
    warnings.warn(
        "",
        format_args!("its particles cover {far_px:.0} px, so the stage shows where they start"),
    );
    // The margin keeps the emitter off the very edge, and the minimum gives a thin jet a stage of
    // some width.
    let side = start.size().max_element();
    let extent = (start.size() / 2.0 + 0.05 * side).max(Vec2::splat(side / 4.0));
    Some(Coverage { min: start.middle() - extent, max: start.middle() + extent, ..start })
}

/// Sizes the stage and centres the effect on it. Lengths are not scaled, since the file gives them
/// in pixels.
pub fn set_stage(effect: &mut Effect, warnings: &mut Warnings) {
    /// An offset from the centre below this share of the effect's size is random noise, and is
    /// ignored.
    const CHANCE: f32 = 0.06;
    let Some(reach) = stage_bounds(effect, warnings) else { return };
    let middle = reach.middle();
    let middle = Vec2::select(middle.abs().cmplt(reach.size() * CHANCE), Vec2::ZERO, middle);
    effect.stage = stage_px((reach.max - middle).max(middle - reach.min));
    center_on(effect, middle);
}

/// Moves every emitter by a whole number of pixels, so that `point` comes to the stage's centre.
pub fn center_on(effect: &mut Effect, point: Vec2) {
    let by = point.round().to_array().map(|px| f64::from(px).clamp(-1e6, 1e6));
    for emitter in &mut effect.emitters {
        emitter.floor.iter_mut().for_each(|floor| floor.y = short(floor.y - by[1]));
        if emitter.parent.is_none() {
            emitter.position = [0, 1].map(|axis| short(emitter.position[axis] - by[axis]));
        }
    }
}

/// A stage that reaches `extent` from its centre, with a little to spare.
pub fn stage_px(extent: Vec2) -> [u32; 2] {
    const STEP_PX: f32 = 16.0;
    let sides = ((extent * 2.1 / STEP_PX).ceil() * STEP_PX).to_array();
    sides.map(|side| (side as u32).clamp(128, limits::SIDE_PX))
}
