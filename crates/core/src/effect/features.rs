//! Which features an emitter uses, as its keys decide between them.

use super::{Align, Aspect, Blend, Curve, Flipbook, Floor, Kind, OnTouch, Range, Sprite, Strip};
use crate::effect::{Emitter, Trigger};
use crate::limits;

#[doc(hidden)]
impl Emitter {
    /// The longest that its `lifetime` says. A track may make that longer.
    pub fn longest_lifetime_secs(&self) -> f64 {
        self.lifetime.max.max(limits::SHORTEST_LIFETIME_SECS)
    }

    /// The share of its life at which a particle waits for the release, if it does.
    pub fn waiting_share(&self) -> Option<f64> {
        self.sustain.map(|share| share.min(limits::LATEST_SUSTAIN))
    }

    /// Whether it has a radial or a tangential acceleration, which have no closed form.
    pub fn has_forces(&self) -> bool {
        [self.radial_acceleration, self.tangential_acceleration] != [Range::fixed(0.0); 2]
    }

    /// Whether its particles' motion has to be integrated in fixed steps from their birth.
    pub(crate) fn is_stepped(&self) -> bool {
        self.has_forces() || self.bounces() || self.speed_limit().is_some()
    }

    /// Its `max_speed`, if it has one.
    pub fn speed_limit(&self) -> Option<f64> {
        (self.max_speed > 0.0).then_some(self.max_speed)
    }

    /// Whether its particles' heading turns over their life.
    pub fn veers(&self) -> bool {
        !self.direction_over_life.is_always(0.0)
    }

    /// Whether the kernel has a formula for its particles' velocity. If not, the velocity is
    /// measured from two positions a moment apart.
    pub(crate) fn has_velocity_formula(&self) -> bool {
        let is_blown = self.wind.is_some() || self.turbulence.is_some();
        let is_led = self.orbit.is_some() || self.target.is_some() || self.assemble;
        !is_blown && !is_led && !self.veers() && self.sway.is_always(0.0)
    }

    /// Whether its particles are turned to where they are going.
    pub fn faces_velocity(&self) -> bool {
        self.align == Align::Velocity || self.speed_stretch > 0.0
    }

    /// Whether its particles stay turned to where they were launched.
    pub fn faces_launch(&self) -> bool {
        self.align == Align::Launch && !self.faces_velocity()
    }

    /// Whether its particles may reach their target before they die, and stay there.
    pub(crate) fn rests_at_target(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.flight.is_some())
    }

    /// Whether its particles start with some of their emitter's or their parent's velocity.
    pub fn inherits_velocity(&self) -> bool {
        self.inherit_velocity != 0.0
    }

    /// Its `additive`, which counts only in the normal blend.
    pub fn added_share(&self) -> f64 {
        if self.blend == Blend::Normal { self.additive } else { 0.0 }
    }

    /// Its `aspect` as a curve, if it is one.
    pub fn aspect_curve(&self) -> Option<&Curve> {
        if let Some(Aspect::Curve(curve)) = &self.varied_aspect { Some(curve) } else { None }
    }

    /// Every picture that it uses: its sprites, its mask and its shape.
    pub fn pictures(&self) -> impl Iterator<Item = &Sprite> {
        let mask = self.scroll.as_ref().map(|it| &it.mask);
        self.sprite.pictures().iter().chain(mask).chain(self.shape_image())
    }

    /// Every picture that it names, and the path of its font.
    pub(crate) fn pictures_and_font(&mut self) -> (impl Iterator<Item = &mut Sprite>, &mut String) {
        let mask = self.scroll.as_mut().map(|it| &mut it.mask);
        let shape = self.shape.as_mut().map(|it| &mut it.image);
        (self.sprite.pictures_mut().iter_mut().chain(mask).chain(shape), &mut self.font)
    }

    /// The path of every image, font and other preset that it names.
    pub(crate) fn paths_mut(&mut self) -> Vec<&mut String> {
        if self.kind == Kind::Effect {
            return Vec::from_iter(self.nested_builtin().is_none().then_some(&mut self.file));
        }
        let (pictures, font) = self.pictures_and_font();
        let images = pictures.filter_map(Sprite::path_mut);
        images.chain(Some(font).filter(|it| !it.trim().is_empty())).collect()
    }

    /// The name of the built-in preset that its `file` stands for, unless that is a path.
    pub fn nested_builtin(&self) -> Option<&str> {
        let file = self.file.trim();
        file.strip_prefix("builtin:").or((!file.contains(['.', '/', '\\'])).then_some(file))
    }

    /// The width and height of its box, if it is one picture that takes that size.
    pub fn box_size(&self) -> Option<[f64; 2]> {
        let shape = self.shape.as_ref().filter(|it| it.kind == super::ShapeKind::Box);
        shape.filter(|_| self.kind.is_single()).map(|it| it.size)
    }

    /// The area in which its particles are born. A sprite's box is its size, and no such area.
    pub fn birth_shape(&self) -> Option<&super::Shape> {
        self.shape.as_ref().filter(|_| self.kind == Kind::Particles)
    }

    /// How many cells it deals, if its flipbook is a deck.
    pub(crate) fn deck_size(&self) -> Option<u64> {
        let deck = self.flipbook.as_ref().filter(|it| it.mode == super::FlipbookMode::Deck);
        deck.map(Flipbook::cell_count)
    }

    /// Whether each particle is tinted by the pixel of its shape that it is born on.
    pub fn takes_pixel_color(&self) -> bool {
        self.shape_image().is_some() && self.shape.as_ref().is_some_and(|shape| shape.colors)
    }

    /// The picture in which its particles are born, if its shape is one.
    pub fn shape_image(&self) -> Option<&Sprite> {
        self.shape.as_ref().filter(|it| it.kind == super::ShapeKind::Image).map(|it| &it.image)
    }

    /// Its floor, if particles bounce on it.
    pub fn bouncy_floor(&self) -> Option<&Floor> {
        self.floor.as_ref().filter(|it| it.on_touch == OnTouch::Bounce)
    }

    pub(crate) fn bounces(&self) -> bool {
        self.bouncy_floor().is_some()
    }

    /// Its floor, if particles end on it.
    pub fn deadly_floor(&self) -> Option<&Floor> {
        self.floor.as_ref().filter(|it| it.on_touch == OnTouch::Die)
    }

    /// Whether a collision can end a particle before its lifetime is over.
    pub fn may_end_early(&self) -> bool {
        self.bounds.is_some() || self.deadly_floor().is_some()
    }

    /// The one strip that it draws, if it has any.
    pub fn strip(&self) -> Option<Strip<'_>> {
        (self.beam.as_ref().map(Strip::Beam))
            .or(self.ribbon.as_ref().map(Strip::Ribbon))
            .or(self.trail.as_ref().map(Strip::Trail))
    }

    /// Whether a particle has a quad of its own. A ribbon or a beam takes the place of that.
    pub fn draws_own_quad(&self) -> bool {
        self.beam.is_none() && self.ribbon.is_none()
    }

    /// Its own quad and the pieces of its strip.
    pub fn quads_per_particle(&self) -> u32 {
        match self.strip() {
            None | Some(Strip::Ribbon(_)) => 1,
            Some(Strip::Trail(trail)) => 1 + trail.segments,
            Some(Strip::Beam(beam)) => beam.segments + beam.branches * beam.branch_segments(),
        }
    }

    /// Whether its particles are drawn in the reverse of the usual order.
    pub fn is_drawn_newest_first(&self) -> bool {
        self.draw_order == crate::effect::DrawOrder::NewestBehind
            && !matches!(self.strip(), Some(Strip::Ribbon(_)))
    }

    /// Whether it is a sub-emitter with this trigger.
    pub fn is_on(&self, trigger: Trigger) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.on == trigger)
    }

    /// Whether it is a sub-emitter that takes its parent's colour.
    pub fn inherits_color(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.inherit_color)
    }
}
