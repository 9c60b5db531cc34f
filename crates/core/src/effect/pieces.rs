//! `tiles` and `letters`, which make each particle one piece of a picture or of a label.

use super::values::spline::around;
use super::{Effect, Emitter};

#[doc(hidden)]
impl Emitter {
    /// How many tiles its picture is cut into. It is 1 without `tiles`.
    pub fn tile_count(&self) -> u32 {
        self.tile_grid()[0].saturating_mul(self.tile_grid()[1])
    }

    /// Its `tiles`, where they count.
    pub fn tile_grid(&self) -> [u32; 2] {
        let counts = self.kind == super::Kind::Particles && self.sprite.label().is_none();
        if counts { self.tiles } else { [1, 1] }
    }

    /// The time from one letter's birth to the next, if each is a particle.
    pub fn letter_gap_secs(&self) -> Option<f64> {
        self.letters
            .filter(|_| self.kind == super::Kind::Particles && self.sprite.label().is_some())
    }

    /// Whether each particle is a tile or a letter.
    pub fn has_pieces(&self) -> bool {
        self.tile_count() > 1 || self.letter_gap_secs().is_some()
    }

    /// Whether each particle's proportions, its cell or its place depend on what it shows.
    pub fn is_laid_out(&self) -> bool {
        self.has_pieces() || self.sprite.is_content()
    }

    /// Whether a particle that flutters has to lie flat where its flight begins.
    pub fn starts_flat(&self) -> bool {
        self.has_pieces() || self.assemble
    }

    /// The one `size` that its tiles' or its letters' places are worked out for, and that `max_width` and an
    /// outline are measured at.
    pub fn layout_size_px(&self) -> f64 {
        const SAMPLES: usize = 33;
        let knots = self.size.straightened();
        let at = |share: f64| around(&knots, share)[1][0].max(0.0);
        if self.sprite.label().is_some() || !self.has_pieces() {
            // The median leaves out a pop at the start and a shrinking at the end.
            let mut sizes: [_; SAMPLES] = std::array::from_fn(|nth| at(nth as f64 / 32.0));
            crate::sort::stable(&mut sizes, f64::total_cmp);
            return sizes[SAMPLES / 2];
        }
        let arrival = self.assemble_time.map_or(1.0, |secs| secs / self.longest_lifetime_secs());
        at(if self.assemble { arrival.min(1.0) } else { 0.0 })
    }

    /// Its `max_width`, in heights of a line or of its picture. It is infinite if there is no limit.
    pub fn most_width(&self) -> f64 {
        // The limit is for the width before `aspect`, which a picture's own proportions include.
        let has_aspect = self.sprite.label().is_none() && self.varied_aspect.is_none();
        let width_px = self.max_width * if has_aspect { self.aspect } else { 1.0 };
        if width_px > 0.0 { width_px / self.layout_size_px() } else { f64::INFINITY }
    }

    /// The width of its label's outline, in heights of a line.
    pub fn outline_share(&self) -> f64 {
        /// A wider one would be a blot.
        const WIDEST: f64 = 0.25;
        let width_px = self.outline.as_ref().map_or(0.0, |it| it.width);
        (width_px / self.layout_size_px().max(1e-9)).min(WIDEST)
    }
}

#[doc(hidden)]
impl Effect {
    /// What takes the place of the count of each of an emitter's bursts: its tiles, or the most letters that
    /// its label can have.
    pub fn burst_size(&self, emitter: &Emitter) -> Option<u32> {
        let size = match emitter.letter_gap_secs() {
            Some(_) => Some(self.most_letters(emitter)),
            None => Some(emitter.tile_count()).filter(|&count| count > 1),
        };
        size.map(|count| count.min(emitter.max_particles).max(1))
    }

    /// The longest that a letter can be born after its burst.
    pub fn stagger_secs(&self, emitter: &Emitter) -> f64 {
        emitter.letter_gap_secs().map_or(0.0, |gap| gap * f64::from(self.most_letters(emitter) - 1))
    }
}
