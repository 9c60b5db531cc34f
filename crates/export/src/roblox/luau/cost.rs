//! What an effect costs in Spritz's own Roblox runtime.
//!
//! The runtime writes a property only once it is visibly wrong, so its writes depend on what each label
//! already shows. This plays the effect at 60 frames a second, and keeps labels as the runtime does. Its
//! twins are the runtime's `Painter.luau` and `Labels.luau`.

use std::collections::HashMap;

use spritz_core::effect::Emitter;
use spritz_core::problem::counted;
use spritz_core::{Atlas, Effect, Player, Problems, Quad};

use super::atlas::AtlasBuilder;
use super::bake::Bake;
use super::light::{Light, as_label, fit_lights, light_share};
use super::plays::{FRAMES_A_SEC, Play};
use crate::roblox::{MS_A_PARTICLE, MS_A_WRITE};

/// The runtime's own default.
const LABEL_BUDGET: usize = 5000;
/// A larger effect is costed on a sample of its particles.
const MOST_COUNTED: u64 = 12_000;

const POSITION_ERROR_PX: f32 = 0.35;
const SIZE_ERROR_PX: f32 = 0.49;
const ANGLE_ERROR_DEGREES: f32 = 0.95;
const COLOR_ERROR: f32 = 1.45 / 255.0;
const THINNEST_PX: f32 = 0.05;
const SPAN_STEPS: f32 = 64.0;
/// A run keeps this many spare labels to itself.
const KEPT_LABELS: usize = 64;

/// One frame's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The time of the frame.
    pub time_secs: f64,
    /// How many quads are worked out.
    pub quads: usize,
    /// How many labels are shown.
    pub labels: usize,
    /// How many properties are written.
    pub writes: usize,
}

impl Cost {
    /// The most that a bake costs: its label's image, rectangle, place and size.
    pub const OF_BAKE: Self = Self { time_secs: 0.0, quads: 1, labels: 1, writes: 5 };

    /// This, with `count` bakes playing too.
    fn with_bakes(self, count: usize) -> Self {
        let Self { quads, labels, writes, .. } = Self::OF_BAKE;
        Self {
            quads: self.quads + count * quads,
            labels: self.labels + count * labels,
            writes: self.writes + count * writes,
            ..self
        }
    }

    /// The estimated time of the frame.
    pub fn millis(&self) -> f64 {
        self.quads as f64 * MS_A_PARTICLE + self.writes as f64 * MS_A_WRITE
    }

    /// For the peak.
    pub fn summary(&self) -> String {
        format!(
            "at its peak {} and {} writes, an estimated {:.1} ms a frame",
            counted(self.labels, "label"),
            self.writes,
            self.millis()
        )
    }

    /// A warning, if it has more labels than the runtime's default budget.
    pub fn budget_warning(&self) -> Option<String> {
        (self.labels > LABEL_BUDGET).then(|| {
            format!("its {} labels are past the runtime's budget of {LABEL_BUDGET}, so it will be thinned", self.labels)
        })
    }
}

/// The cost of the frames of one or more runs of an effect.
pub struct Estimator(Vec<Cost>);

impl Estimator {
    /// For the run that the window shows.
    pub fn new(effect: &Effect, atlas: &Atlas) -> Result<Self, Problems> {
        Self::of_plays(&[Play::previewed(effect)], |_| true, atlas)
    }

    /// For each of `plays` in turn, with only the emitters whose index `is_live`.
    pub fn of_plays(
        plays: &[Play],
        is_live: impl Fn(usize) -> bool,
        atlas: &Atlas,
    ) -> Result<Self, Problems> {
        let mut costs = Vec::new();
        for Play { effect, frames } in plays {
            let effect = &effect.played().showing(&is_live);
            let (sample, share) = effect.thinned(MOST_COUNTED);
            let (mut player, mut run) =
                (Player::with_measures(&sample, atlas.measures())?, Run::new(effect, atlas));
            let mut next = 0;
            for &frame in frames {
                let time_secs = frame as f64 / FRAMES_A_SEC;
                player.seek(time_secs);
                let keys = player.keys();
                let [quads, labels, writes] = run
                    .draw(player.particles(), &keys)
                    .map(|it| (it as f64 / share).round() as usize);
                costs.extend((frame == next).then_some(Cost { time_secs, quads, labels, writes }));
                next = frame + 1;
            }
        }
        Ok(Self(costs))
    }

    /// Each frame that was costed.
    pub fn frames(&self) -> &[Cost] {
        &self.0
    }

    /// The costed frame at a time of a single run, or else the next one.
    pub fn at(&self, time_secs: f64) -> Cost {
        let earlier = self.0.partition_point(|it| it.time_secs < time_secs - 0.5 / FRAMES_A_SEC);
        self.0[earlier.min(self.0.len() - 1)]
    }

    /// The peak of an exported effect, whichever variant the game picks.
    pub fn peak_of(effect: &Effect, atlas: &Atlas, bakes: &[Bake]) -> Result<Cost, Problems> {
        let is_live = |index| bakes.iter().all(|it| !it.emitters.contains(&index));
        Ok(Self::of_plays(&Play::all(effect), is_live, atlas)?.peak().with_bakes(bakes.len()))
    }

    /// The frame that takes longest, with the most labels that any frame has.
    pub fn peak(&self) -> Cost {
        let dearest = self
            .0
            .iter()
            .max_by(|a, b| a.millis().total_cmp(&b.millis()))
            .copied()
            .unwrap_or_default();
        Cost { labels: self.0.iter().map(|it| it.labels).max().unwrap_or(0), ..dearest }
    }
}

/// Which of an emitter's sheets a label shows.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Mirrored,
    MiddleColumn,
    /// In [`SPAN_STEPS`].
    Span([u8; 2]),
}

/// What a label shows.
#[derive(Clone, Copy)]
struct Label {
    center: [f32; 2],
    size: [f32; 2],
    angle_degrees: f32,
    color: [f32; 4],
    /// The emitter, and which of its sheets it is. Each pair is taken for a sheet of its own.
    sheet: Option<(usize, Part)>,
    cell: usize,
}

/// A particle's emitter and key, and how many newer copies of it a loop has left alive.
type ParticleId = (usize, u64, usize);

struct Run<'a> {
    effect: &'a Effect,
    lights: Vec<Option<Light>>,
    is_round: Vec<bool>,
    /// Each particle's labels, by the piece that they show.
    particles: HashMap<ParticleId, Vec<Option<Label>>>,
    spare: Vec<Label>,
    shared: Vec<Label>,
    writes: usize,
}

impl<'a> Run<'a> {
    fn new(effect: &'a Effect, atlas: &Atlas) -> Self {
        let is_round = |(index, emitter): (usize, &Emitter)| {
            emitter.enabled && AtlasBuilder::default().add(effect, atlas, index).is_round
        };
        let (lights, is_round) =
            (fit_lights(effect, atlas), effect.emitters.iter().enumerate().map(is_round).collect());
        Self {
            effect,
            lights,
            is_round,
            particles: HashMap::new(),
            spare: Vec::new(),
            shared: Vec::new(),
            writes: 0,
        }
    }

    /// Returns how many quads, labels and writes the frame has.
    fn draw(&mut self, quads: &[Quad], keys: &[u64]) -> [usize; 3] {
        let quads = Vec::from_iter((0..quads.len()).map(|index| as_label(quads, index)));
        let (mut copies, mut before) =
            (HashMap::<_, usize>::new(), std::mem::take(&mut self.particles));
        let mut particles = Vec::new();
        // From the last, since it is a loop's oldest copy that dies.
        let mut end = quads.len();
        while let Some(last) = end.checked_sub(1) {
            let (emitter, key) = (quads[last].emitter(), keys[last]);
            let start = end - self.effect.emitters[emitter].quads_per_particle() as usize;
            let count = copies.entry((emitter, key)).or_default();
            let id = (emitter, key, std::mem::replace(count, *count + 1));
            particles.push((id, &quads[start..end], before.remove(&id)));
            end = start;
        }
        let mut dead: Vec<_> = before.into_iter().collect();
        dead.sort_by_key(|it| it.0);
        self.spare.extend(dead.into_iter().flat_map(|it| it.1).flatten());

        self.writes = 0;
        for (id, quads, labels) in particles.into_iter().rev() {
            let mut labels = labels.unwrap_or_else(|| vec![None; quads.len() + 1]);
            let (fading, labels_of_quads) =
                labels.split_last_mut().expect("it has one more than quads");
            for (quad, label) in quads.iter().zip(labels_of_quads) {
                let fade = if quad.is_trail() { 0.0 } else { quad.cell_fade() };
                let cover = 1.0 - light_share(&self.effect.emitters[id.0]) as f32;
                if !quad.is_trail() {
                    self.paint(&quad.scaled(1.0, fade), quad.cell() + 1, fading);
                }
                self.paint(
                    &quad.scaled(1.0, (1.0 - fade) / (1.0 - quad.color()[3] * fade * cover)),
                    quad.cell(),
                    label,
                );
            }
            self.particles.insert(id, labels);
        }
        for label in self.spare.iter_mut().filter(|it| it.color[3] > 0.0) {
            (label.color[3], self.writes) = (0.0, self.writes + 1);
        }
        let moved = self.spare.split_off(self.spare.len().min(KEPT_LABELS));
        self.writes += moved.len();
        self.shared.extend(moved.into_iter().rev());
        [quads.len(), self.particles.values().flatten().flatten().count(), self.writes]
    }

    fn paint(&mut self, quad: &Quad, cell: usize, label: &mut Option<Label>) {
        let emitter = quad.emitter();
        let color = self.lights[emitter]
            .map_or(*quad, |it| it.applied(quad, self.effect.background))
            .color();
        let (center, size, [flips_x, flips_y]) = (quad.center(), quad.size(), quad.mirrored());
        if color[3] < COLOR_ERROR || size[0].min(size[1]) < THINNEST_PX {
            for label in label.iter_mut().filter(|it| it.color[3] > 0.0) {
                (label.color[3], self.writes) = (0.0, self.writes + 1);
            }
            return;
        }
        let label = label.get_or_insert_with(|| self.take_label());
        let part = match quad.span() {
            Some(span) => Part::Span(span.map(|it| (it * SPAN_STEPS).round() as u8)),
            None if quad.is_trail() => Part::MiddleColumn,
            None if flips_x != flips_y => Part::Mirrored,
            None => Part::Whole,
        };
        let sheet = Some((emitter, part));
        // The image, then its rectangle's size, then its corner.
        self.writes += usize::from(label.sheet.is_none()) + usize::from(label.sheet != sheet);
        self.writes += usize::from((label.sheet, label.cell) != (sheet, cell));
        (label.sheet, label.cell) = (sheet, cell);

        let mut write = |shown: &mut [f32], wanted: &[f32], error: f32| {
            if shown.iter().zip(wanted).any(|(a, b)| (a - b).abs() > error) {
                shown.copy_from_slice(wanted);
                self.writes += 1;
            }
        };
        write(&mut label.center, &center, POSITION_ERROR_PX);
        write(&mut label.size, &size, SIZE_ERROR_PX);
        write(&mut label.color[..3], &color[..3], COLOR_ERROR);
        write(&mut label.color[3..], &color[3..], COLOR_ERROR);
        if !self.is_round[emitter] || size[0] != size[1] || quad.is_trail() {
            let turn =
                quad.angle_degrees() + if flips_y { 180.0 } else { 0.0 } - label.angle_degrees;
            let wanted = label.angle_degrees + (turn + 180.0).rem_euclid(360.0) - 180.0;
            write(
                std::slice::from_mut(&mut label.angle_degrees),
                &[wanted],
                ANGLE_ERROR_DEGREES.min(57.0 / size[0].max(size[1])),
            );
        }
    }

    fn take_label(&mut self) -> Label {
        /// What is set on an ImageLabel as it is made.
        const SETUP_WRITES: usize = 4;
        const FAR: f32 = f32::INFINITY;
        // Its ZIndex, and its Parent unless it is the run's own.
        self.writes += 1 + usize::from(self.spare.is_empty());
        self.spare.pop().or_else(|| self.shared.pop()).unwrap_or_else(|| {
            self.writes += SETUP_WRITES;
            Label {
                center: [FAR; 2],
                size: [FAR; 2],
                angle_degrees: 0.0,
                color: [FAR, FAR, FAR, 0.0],
                sheet: None,
                cell: 0,
            }
        })
    }
}
