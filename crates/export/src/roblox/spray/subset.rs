//! The one definition of what Spray can play. The export, the Spray view and the estimate all
//! start from it.

use spritz_core::effect::schema::Record;
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::values::rounding::{rounded, tidy};
use spritz_core::effect::{
    Align, Burst, Curve, Emitter, Flipbook, FlipbookMode, Gradient, Kind, Range, Shape, ShapeKind,
    Sprite,
};
use spritz_core::problem::KeyPath;
use spritz_core::schedule::Schedule;
use spritz_core::{Effect, Problems, limits};
use spritz_import::fit;
use spritz_import::roblox::vocabulary::DIRECTIONS;
use spritz_import::warnings::Warnings;

use super::keys::{MOST_KEYS, reduced};
use super::light_emission;
use super::settling::{settled, tint};

const MOST_BURSTS: usize = 64;

/// An effect as Spray would play it.
pub struct Subset {
    /// It has the same emitters at the same indices. One that Spray cannot play at all is disabled.
    pub effect: Effect,
    /// A warning for each setting that is off or changed.
    pub losses: Problems,
}

impl Subset {
    /// `effect` must have no errors.
    pub fn of(effect: &Effect) -> Self {
        let mut losses = Problems::default();
        let has_bindings = effect.bindings().any(|it| !it.is_empty());
        let effect = &settled(effect);
        if effect.looping {
            let message = "Spray has no loops, so streams start empty and bursts fire once";
            losses.warn(KeyPath::default().key("loop"), message);
        }
        for (key, is_set, message) in [
            (
                "hold",
                effect.hold.is_some(),
                "Spray cannot hold, so the effect plays straight through",
            ),
            (
                "cue",
                !effect.cues.is_empty(),
                "Spray has no cues, so none is reported, and only those with times fire bursts",
            ),
            ("animate", !effect.animate.is_empty(), "Spray has no keyframes, so they are off"),
            ("parameters", has_bindings, "Spray has none, so each keeps the value that it has now"),
            ("bind", !effect.bind.is_empty(), "Spray has no such tracks, so they are off"),
            (
                "group",
                !effect.groups.is_empty(),
                "Spray has no groups, so their tracks, anchors and clips are off",
            ),
        ] {
            if is_set {
                losses.warn(KeyPath::default().key(key), message);
            }
        }
        let (authored, effect) = (effect, &undirected(effect));
        let emitter = |index: usize| {
            let mut cut = Cut { emitter: authored.emitters[index].clone(), losses: Vec::new() };
            cut.content(authored);
            cut.emission(effect, index);
            cut.shape();
            cut.heading();
            cut.rolls();
            cut.looks();
            cut.sprite();
            cut.flipbook();
            cut.the_rest();
            // A disabled emitter gets no warnings. One that Spray cannot play gets only the warning
            // that says so.
            let counted = match (effect.emitters[index].enabled, cut.emitter.enabled) {
                (false, _) => 0,
                (true, false) => 1,
                (true, true) => usize::MAX,
            };
            for (key, message) in cut.losses.into_iter().take(counted) {
                losses.warn(
                    key.split('.').fold(KeyPath::emitter(index), |path, key| path.key(key)),
                    message,
                );
            }
            cut.emitter
        };
        let emitters = (0..effect.emitters.len()).map(emitter).collect();
        let (mut effect, mut warnings) = (
            Effect { looping: false, emitters, cues: Vec::new(), ..effect.clone() },
            Warnings::default(),
        );
        // Expanding a burst's repeats, or folding `aspect` into the size, may have exceeded a
        // limit.
        fit::within_limits(&mut effect, &mut warnings);
        losses.0.extend(warnings.into_problems().0);
        Self { effect, losses }
    }
}

/// `effect` with nothing that a game could direct, and no keyframes.
fn undirected(effect: &Effect) -> Effect {
    let Effect { hold, release, animate, bind, groups, parameters, variants, .. } =
        Effect::default();
    let content_parameters = Vec::new();
    let mut plain = Effect {
        hold,
        release,
        animate,
        bind,
        groups,
        parameters,
        content_parameters,
        variants,
        ..effect.clone()
    };
    for emitter in &mut plain.emitters {
        (emitter.tiles, emitter.letters) = ([1, 1], None);
        (emitter.animate, emitter.bind) = Default::default();
    }
    plain
}

/// The size of a parent frame, in whole pixels, whose width over its height is nearest to
/// `stretch`.
pub fn host_px(stretch: f64) -> [i32; 2] {
    let size = |height: i32| [((stretch * f64::from(height)).round() as i32).max(1), height];
    let error = |[width, height]: [i32; 2]| (f64::from(width) / f64::from(height) - stretch).abs();
    let sizes = (100..=4096).map(size);
    let exact = sizes.clone().find(|&it| error(it) < 1e-6);
    exact.or_else(|| sizes.min_by(|&a, &b| error(a).total_cmp(&error(b)))).unwrap_or([100; 2])
}

/// An emitter that is being reduced to what Spray can play.
struct Cut {
    emitter: Emitter,
    /// A message for each setting that was changed or dropped, with the setting's key.
    losses: Vec<(&'static str, String)>,
}

impl Cut {
    fn lose(&mut self, key: &'static str, message: impl Into<String>) {
        self.losses.push((key, message.into()));
    }

    /// It comes first, since the counts of bursts depend on it.
    fn content(&mut self, effect: &Effect) {
        if self.emitter.kind != Kind::Particles {
            return;
        }
        if self.emitter.has_pieces() {
            self.lose("bursts", "Spray has no tiles and no letters, so this emitter is left out");
            self.emitter.enabled = false;
        }
        let default = match self.emitter.sprite.parameter().and_then(|it| effect.content_index(it))
        {
            Some(index) => effect.pictures_of(index).swap_remove(0),
            None if self.emitter.sprite.is_content() => {
                let text = effect.default_text_of(&self.emitter);
                let text = String::from_iter(text.trim().chars().take(limits::TEXT_CHARACTERS));
                Sprite::Text(if text.is_empty() { "…".to_owned() } else { text })
            }
            None => return,
        };
        self.emitter.sprite = default;
        self.lose("sprite", "Spray has no parameters, so it always shows the default");
    }

    fn emission(&mut self, effect: &Effect, index: usize) {
        if self.emitter.kind != Kind::Particles {
            let name = self.emitter.kind.name();
            self.lose("kind", format!("Spray has only particles, so this {name} is left out"));
            self.emitter = Emitter { enabled: false, ..Emitter::new(&self.emitter.name) };
            return;
        }
        if self.emitter.parent.take().is_some() {
            self.lose("parent", "Spray has no sub-emitters, so this emitter is left out");
            (self.emitter.enabled, self.emitter.rate, self.emitter.bursts) =
                (false, 0.0, Vec::new());
            return;
        }
        let Schedule { stream, firings, .. } = Schedule::new(effect, index);
        let fired = firings.iter().filter(|it| it.time_secs >= 0.0).take(MOST_BURSTS);
        let mut bursts: Vec<_> = fired.map(|it| Burst::new(tidy(it.time_secs), it.count)).collect();
        if bursts.len() < firings.len() {
            let (kept, all) = (bursts.len(), firings.len());
            self.lose(
                "bursts",
                format!(
                    "Spray keeps {MOST_BURSTS} bursts, none before 0 s, so {kept} of {all} fire"
                ),
            );
        }

        let ends =
            |last: Option<u64>| self.emitter.stop.is_some() || (last.is_some() && !effect.looping);
        if stream.as_ref().is_none_or(|it| ends(it.last())) {
            // Spray cannot stop a stream, so one that ends becomes bursts with the same timing and
            // count.
            if let Some(stream) = stream {
                let (first, count) =
                    (stream.indices.start, stream.indices.end - stream.indices.start);
                let parts = count.min((MOST_BURSTS - bursts.len()) as u64);
                let start = |part: u64| {
                    first + (u128::from(count) * u128::from(part) / u128::from(parts)) as u64
                };
                bursts.extend((0..parts).map(|part| {
                    let (from, to) = (start(part), start(part + 1));
                    let secs = rounded(stream.birth_secs(from.midpoint(to - 1)).max(0.0), 4);
                    Burst::new(secs, (to - from).min(self.emitter.max_particles.into()) as u32)
                }));
                self.lose(
                    "stop",
                    format!("Spray's streams never stop, so this one becomes {parts} bursts"),
                );
            }
            let it = &mut self.emitter;
            (it.rate, it.start, it.stop, it.rate_over_time) =
                (0.0, 0.0, None, Curve::constant(1.0));
        }
        self.emitter.bursts = bursts;
    }

    fn shape(&mut self) {
        let Some(was) = self.emitter.shape.take() else { return };
        let is_band = matches!(was.kind, ShapeKind::Ring | ShapeKind::Arc);
        let (kind, name) = match was.kind {
            _ if is_band || was.kind == ShapeKind::Ellipse => (ShapeKind::Ellipse, "an ellipse"),
            _ => (ShapeKind::Box, "a box"),
        };
        let [width, height] = host_px(was.stretch.abs().min(1000.0)).map(f64::from);
        let (size, flow, stretch) = (was.size, was.flow, width / height);
        let shape =
            Shape { kind, size, flow, stretch, edge: was.is_edge() || is_band, ..Shape::default() };
        if kind != was.kind {
            self.lose("shape.kind", format!("Spray has only boxes and ellipses, so it is {name}"));
        }
        for (key, is_set) in [
            ("shape.corner_radius", was.kind == ShapeKind::Box && was.corner_radius > 0.0),
            ("shape.sweep", was.is_swept()),
            ("shape.colors", was.kind == ShapeKind::Image && was.colors),
        ] {
            if is_set {
                self.lose(key, "Spray does not have it, so it is off");
            }
        }
        if shape.is_radial() != was.is_radial() && size != [0.0; 2] {
            self.lose("shape.radial", "in Spray an ellipse is always radial, and a box never is");
        }
        if ((stretch - was.stretch) * size[0]).abs() > 1.0 {
            self.lose(
                "shape.stretch",
                format!("is a frame's width over its height, so it is {}", rounded(stretch, 4)),
            );
        }
        self.emitter.shape = Some(shape);
    }

    fn heading(&mut self) {
        let it = &mut self.emitter;
        let away = |to: f64| ((it.direction - to + 180.0).rem_euclid(360.0) - 180.0).abs();
        let nearest =
            DIRECTIONS.into_iter().min_by(|&a, &b| away(a).total_cmp(&away(b))).unwrap_or_default();
        let is_radial = it.shape.as_ref().is_some_and(|it| it.is_radial() && it.size != [0.0; 2]);
        let shows = away(nearest) > 1e-6 && !is_radial && it.speed != Range::fixed(0.0);
        it.direction = nearest;
        if shows {
            self.lose(
                "direction",
                format!("Spray aims only up, down, left or right, so it is {nearest}°"),
            );
        }
    }

    /// Removes the kinds of per-particle variation that Spray lacks.
    fn rolls(&mut self) {
        let Emitter { size, squash, opacity, .. } = &mut self.emitter;
        for (key, curve) in [("size", size), ("squash", squash), ("opacity", opacity)] {
            if std::mem::take(&mut curve.independent) && curve.has_envelope() {
                self.losses
                    .push((key, "Spray rolls an envelope once, and not for each key".to_owned()));
            }
        }
        if self.emitter.color.has_envelope() {
            self.lose("color", "Spray's colours have no envelope, so all particles get the same");
        }
        if self.emitter.align == Align::Launch {
            self.emitter.align = Align::Velocity;
            self.lose("align", "Spray cannot keep the launch's angle, so it follows the velocity");
        }
    }

    fn looks(&mut self) {
        let it = &mut self.emitter;
        // A GUI cannot blend additively, so `additive` becomes halos. Spray draws every glow that
        // way, so there is no warning.
        (it.halo_strength, it.additive) = (light_emission(it), 0.0);
        if it.speed_stretch > 0.0 {
            it.align = Align::Velocity;
        }
        // `squash` preserves the area, so together with a scaled size it reproduces `aspect`
        // exactly.
        if it.aspect != 1.0 && it.aspect > 1e-6 && it.squash.is_always(0.0) {
            let root = std::mem::replace(&mut it.aspect, 1.0).sqrt();
            it.squash = Curve::constant(if root > 1.0 { 1.0 - root } else { root.recip() - 1.0 });
            it.size.multiply(root);
        }
        if let Some(first) = std::mem::take(&mut it.palette).first() {
            tint(&mut it.color, first.to_unit());
            self.lose("palette", "Spray has no palettes, so every particle gets the first colour");
        }

        let it = &mut self.emitter;
        let mut errors = Vec::new();
        for (key, curve) in
            [("size", &mut it.size), ("squash", &mut it.squash), ("opacity", &mut it.opacity)]
        {
            let (knots, error) =
                reduced(curve.straightened(), |time| curve.keys.iter().any(|it| it.time == time));
            *curve = Curve::through(knots);
            errors.push((key, error));
        }
        let (knots, error) =
            reduced(it.color.straightened(), |time| it.color.keys.iter().any(|it| it.time == time));
        it.color = Gradient::through(knots);
        for (key, error) in errors.into_iter().chain([("color", error)]).filter(|it| it.1 > 1e-9) {
            let error = rounded(error, 2);
            self.lose(key, format!("Roblox joins at most {MOST_KEYS} keys by straight lines, so it is off by up to {error}"));
        }
    }

    fn sprite(&mut self) {
        if let [first, _, ..] = self.emitter.sprite.pictures() {
            self.emitter.sprite = first.clone();
            self.lose("sprite", "Spray has one picture for each emitter, so it is the first");
        }
    }

    fn flipbook(&mut self) {
        let Some(mut book) = self.emitter.flipbook.take() else { return };
        let still = Flipbook { grid: book.grid, fps: Range::fixed(0.0), ..Flipbook::default() };
        if book.grid[0] != book.grid[1] && book != still {
            self.lose(
                "flipbook.grid",
                "Spray's flipbooks are square, so only the first cell shows",
            );
            book = still;
        } else if book.mode == FlipbookMode::Deck {
            self.lose(
                "flipbook.mode",
                "Spray cannot deal, so each particle picks its own cell, and some repeat",
            );
            book = Flipbook { random_start: true, ..still };
        } else if std::mem::take(&mut book.crossfade) {
            self.lose("flipbook.crossfade", "Spray cuts from one cell to the next");
        }
        if book.cell_count() < book.grid_cells() {
            self.lose("flipbook.cells", "Spray plays every cell of the grid");
        }
        self.emitter.flipbook = Some(Flipbook { cells: 0, ..book });
    }

    fn the_rest(&mut self) {
        let properties = self.emitter.properties().iter().zip(self.emitter.changed()).enumerate();
        for (index, (property, _)) in
            properties.filter(|(_, (it, is_set))| *is_set && !it.is_in_spray)
        {
            self.emitter.reset(index);
            self.lose(property.key, "Spray does not have it, so it is off");
        }
    }
}
