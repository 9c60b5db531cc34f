//! The area in which particles are born.

use crate::effect::schema::{Property, Role, record};
use crate::effect::values::choice::choice;
use crate::effect::{Builtin, Sprite, Track};
use crate::limits;

record! {
    /// The area in which particles are born.
    pub struct Shape {
        /// The outline.
        kind: ShapeKind = ShapeKind::Box => Property::new("Kind").required(),
        /// The whole width and height.
        size: [f64; 2] = [0.0; 2] => Property::new("Size").tags("width", "height")
            .track(Track::ShapeSize).slider(0.0, 800.0, "px").at_least(0.0),
        /// Puts particles on the outline only.
        edge: bool = false => Property::new("Edge only").only_for(&["box", "ellipse"]),
        /// Rounds the box's corners.
        corner_radius: f64 = 0.0 => Property::new("Corner radius").slider(0.0, 100.0, "px")
            .at_least(0.0).only_for(&["box"]),
        /// Laps a second: the point of birth runs clockwise round the outline, from the top.
        sweep: f64 = 0.0 => Property::new("Sweep").slider(-3.0, 3.0, "/s")
            .within(-limits::GAIN, limits::GAIN).only_for(&["box", "ellipse", "ring"]),
        /// The share of a lap that the sweep has done at time 0.
        sweep_offset: f64 = 0.0 => Property::new("Sweep offset").slider(0.0, 1.0, "")
            .within(0.0, 1.0).only_for(&["box", "ellipse", "ring"]),
        /// How far the band reaches in from the outline.
        thickness: f64 = 0.0 => Property::new("Thickness").slider(0.0, 200.0, "px").at_least(0.0)
            .only_for(&["ring", "arc"]),
        /// Where the arc begins and ends: 0 is right, -90 is up.
        angles: [f64; 2] = [-180.0, 0.0] => Property::new("Angles").tags("from", "to")
            .slider(-360.0, 360.0, "°").only_for(&["arc"]),
        /// The picture in whose opaque pixels particles are born.
        image: Sprite = Sprite::Builtin(Builtin::Star) => Property::new("Image").role(Role::ShapeImage)
            .only_for(&["image"]),
        /// Tints each particle by the pixel that it is born on.
        colors: bool = false => Property::new("Colours").only_for(&["image"]),
        /// Heads particles away from the centre. On by default for an ellipse, a ring and an arc.
        radial: Option<bool> = None => Property::new("Radial"),
        /// Whether particles keep their heading, reverse it, or pick one of the two at random.
        flow: Flow = Flow::Out => Property::new("Flow"),
        /// Widens the area, and leaves the headings as they are.
        stretch: f64 = 1.0 => Property::new("Stretch").slider(0.0, 4.0, "×"),
    }
}

#[doc(hidden)]
impl Shape {
    /// Whether particles head away from the centre.
    pub fn is_radial(&self) -> bool {
        let is_round = matches!(self.kind, ShapeKind::Ellipse | ShapeKind::Ring | ShapeKind::Arc);
        self.radial.unwrap_or(is_round)
    }

    /// Whether its point of birth runs round its outline.
    pub fn is_swept(&self) -> bool {
        self.sweep != 0.0
            && self.size != [0.0; 2]
            && matches!(self.kind, ShapeKind::Box | ShapeKind::Ellipse | ShapeKind::Ring)
    }

    /// Whether particles are born on its outline only.
    pub fn is_edge(&self) -> bool {
        self.edge || self.is_swept()
    }

    /// Whether it is a box whose points are found by their distance along its outline.
    pub fn is_measured_outline(&self) -> bool {
        self.kind == ShapeKind::Box && (self.is_swept() || self.edge && self.corner_radius > 0.0)
    }
}

choice! {
    /// The outline of a [`Shape`].
    pub enum ShapeKind {
        /// A rectangle.
        Box = "box",
        /// An ellipse.
        Ellipse = "ellipse",
        /// From the top left corner of the size to the bottom right one.
        Line = "line",
        /// A band inside the outline of an ellipse.
        Ring = "ring",
        /// A part of a ring.
        Arc = "arc",
        /// The opaque pixels of a picture. At size zero, it is as large as the picture.
        Image = "image",
    }
}

choice! {
    /// Which way particles leave a [`Shape`].
    pub enum Flow {
        /// Along the heading.
        Out = "out",
        /// Against it.
        In = "in",
        /// Either way, with even odds.
        Both = "both",
    }
}
