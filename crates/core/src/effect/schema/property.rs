//! The metadata in a property's declaration: its key, label, unit, bounds and so on.

use crate::effect::Track;
use crate::limits;

/// What is known about a property besides its value.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    /// Its name in a preset.
    pub key: &'static str,
    /// Its name in the editor.
    pub label: &'static str,
    /// The field's doc comment, which doubles as the tooltip.
    pub help: &'static str,
    /// The inspector section that this property opens, if it is the first of one.
    pub section: Option<&'static str>,
    /// What its numbers are measured in.
    pub unit: &'static str,
    /// What the two numbers of a pair are called.
    pub tags: [&'static str; 2],
    /// The values that a slider covers. Typing may go past them.
    pub slider: [f64; 2],
    /// The values that are valid.
    pub bounds: [f64; 2],
    /// Whether a preset has to give it. Such a key is written even at its default.
    pub required: bool,
    /// The options that it applies to, such as the kinds of a shape, or empty for all. They are
    /// options of the first choice field in its record.
    pub options: &'static [&'static str],
    /// Whether to warn when it is set for an option that it does not apply to.
    pub warns_when_unused: bool,
    /// Whether Spray supports it, at least in part. A Roblox export leaves out the properties that
    /// Spray lacks, and lists them.
    pub is_in_spray: bool,
    /// Whether it is a number of an emitter that needs no preparing. The export for Roblox then passes it
    /// on by its key, and the random effects of the tests give it a value.
    pub is_plain_number: bool,
    /// What the editor should know of it besides its type.
    pub role: Role,
    /// The track that scales or shifts it, if there is one.
    pub track: Option<Track>,
}

/// What a property is for, where its type does not tell the editor enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Its type says it all.
    Plain,
    /// A curve over the effect's duration, not over a particle's life.
    OverDuration,
    /// A gradient over a texel's brightness, not over a particle's life.
    OverBrightness,
    /// A particle's age, which defaults to its whole lifetime.
    Age,
    /// A share of a particle's life.
    Share,
    /// A time that the game decides unless it is given.
    Release,
    /// The effect's emitters, which the timeline lists.
    Emitters,
    /// The effect's cues, which have a section of their own.
    Cues,
    /// A sub-emitter's `parent` table, which needs another emitter to refer to.
    Parent,
    /// The name of a sub-emitter's parent.
    ParentName,
    /// A picture in which particles are born.
    ShapeImage,
    /// A picture that hides parts of a sprite.
    Mask,
    /// The path of a font file.
    Font,
    /// The path of a sound file.
    Sound,
    /// A burst's count, which an emitter of tiles or of letters has no use for.
    BurstCount,
    /// A time between letters, without which a label is one particle.
    LetterGap,
    /// The name of one of Roblox's fonts.
    RobloxFont,
    /// The path of another preset.
    EffectFile,
    /// The name of a group.
    GroupName,
    /// A point of the host, as shares of its size.
    Anchor,
    /// A size that is the host's unless it is given.
    HostSize,
    /// A `clip`, which at its defaults is written as `"host"`.
    Clip,
    /// The id of an asset in Roblox.
    TextureId,
}

impl Property {
    /// A property with this label in the editor, and any value within ±10⁹.
    pub const fn new(label: &'static str) -> Self {
        Self {
            key: "",
            label,
            help: "",
            section: None,
            unit: "",
            tags: ["x", "y"],
            slider: [0.0, 1.0],
            bounds: [-limits::MAGNITUDE, limits::MAGNITUDE],
            required: false,
            options: &[],
            warns_when_unused: false,
            is_in_spray: false,
            is_plain_number: false,
            role: Role::Plain,
            track: None,
        }
    }

    /// Sets the key, for the few that differ from the field's name.
    pub const fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    /// Has it open a section of the inspector.
    pub const fn section(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self }
    }

    /// Sets what its slider covers, and its unit.
    pub const fn slider(self, min: f64, max: f64, unit: &'static str) -> Self {
        Self { slider: [min, max], unit, ..self }
    }

    /// Names the two numbers of a pair.
    pub const fn tags(self, first: &'static str, second: &'static str) -> Self {
        Self { tags: [first, second], ..self }
    }

    /// Sets the values that are valid.
    pub const fn within(self, min: f64, max: f64) -> Self {
        Self { bounds: [min, max], ..self }
    }

    pub(crate) const fn at_least(self, min: f64) -> Self {
        self.within(min, self.bounds[1])
    }

    pub(crate) const fn any_u32(self) -> Self {
        self.within(0.0, u32::MAX as f64)
    }

    /// Has a preset give it.
    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(crate) const fn in_spray(self) -> Self {
        Self { is_in_spray: true, ..self }
    }

    pub(crate) const fn plain_number(self) -> Self {
        Self { is_plain_number: true, ..self }
    }

    /// Says what it is for.
    pub const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Names the track that scales or shifts it.
    pub const fn track(self, track: Track) -> Self {
        Self { track: Some(track), ..self }
    }

    /// Shows it only for these options, but does not warn if it is set for another. This suits keys
    /// that Spray's presets set whatever the option.
    pub const fn shown_for(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
    }

    /// Shows it only for these options, and warns if it is set for another.
    pub const fn only_for(self, options: &'static [&'static str]) -> Self {
        Self { options, warns_when_unused: true, ..self }
    }

    /// Whether it has any effect when its record's first choice field is set to `option`.
    pub fn applies_to(&self, option: &str) -> bool {
        self.options.is_empty() || self.options.contains(&option)
    }

    /// Fills in what `record!` knows from the field itself.
    pub const fn of_field(self, name: &'static str, help: &'static str) -> Self {
        let key = if self.key.is_empty() { name } else { self.key };
        Self { key, help: help.trim_ascii(), ..self }
    }
}
