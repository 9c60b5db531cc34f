//! Which picture an emitter draws.

use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::effect::values::choice::{Choice, choice};
use crate::effect::values::illustration::Illustration;
use crate::problem::suggest;

const BUILTIN_PREFIX: &str = "builtin:";
const TEXT_PREFIX: &str = "text:";
const LABEL_PREFIX: &str = "label:";
const PARAMETER_PREFIX: &str = "parameter:";
const EMBEDDED_PREFIX: &str = "data:image/png;base64,";
const DRAWN_TEXT_PREFIX: &str = "data:image/png;kind=text;base64,";

/// The picture on an emitter's particles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Sprite {
    /// One that Spritz draws itself.
    Builtin(Builtin),
    /// One of the pictures that come with Spritz.
    Illustration(Illustration),
    /// An image file, by its path from the preset's folder, with either kind of slash.
    Image(String),
    /// The bytes of a PNG file, which the preset itself holds.
    Embedded(Arc<[u8]>),
    /// A text as a picture, in the emitter's font.
    Text(String),
    /// The bytes of a PNG file of a text. Like a text, it keeps its own shape and is never cut into
    /// cells, but it needs no font.
    DrawnText(Arc<[u8]>),
    /// A text that is set as the effect plays, with parameters in braces: `+{coins:,} gold`.
    Label(String),
    /// The picture that the parameter of this name has.
    Parameter(String),
    /// The same in a played effect, with the parameter's default and then its variants' pictures.
    #[doc(hidden)]
    PlayedParameter(String, Vec<Sprite>),
    /// Several pictures, which are dealt among the particles. None of them may be a list, a label or a
    /// parameter.
    List(Vec<Sprite>),
}

/// What an effect's own atlas has for a sprite that is known only as it plays.
static UNKNOWN: [Sprite; 1] = [Sprite::Builtin(Builtin::Square)];

choice! {
    /// A sprite that needs no file. All but the coin and the cards are white, to be tinted.
    pub enum Builtin {
        /// A soft light with a bright core.
        Glow = "glow",
        /// A solid circle.
        Disc = "disc",
        /// A thin circle.
        Ring = "ring",
        /// Solid white from edge to edge.
        Square = "square",
        /// A five-pointed star.
        Star = "star",
        /// A four-pointed glint.
        Sparkle = "sparkle",
        /// A comet that points along +x.
        Streak = "streak",
        /// A billowing puff.
        Smoke = "smoke",
        /// A tongue of flame that points up.
        Flame = "flame",
        /// A heart.
        Heart = "heart",
        /// A six-armed snow crystal.
        Snowflake = "snowflake",
        /// A spinning gold coin: a flipbook of 4 by 4 cells.
        Coin = "coin",
        /// A soft ring of light, for shock waves.
        Halo = "halo",
        /// A beam that widens and fades along +x, from the middle of the left edge.
        Ray = "ray",
        /// A cut gem.
        Gem = "gem",
        /// A rounded plus sign.
        Plus = "plus",
        /// A leaf that points along +x.
        Leaf = "leaf",
        /// A soap bubble.
        Bubble = "bubble",
        /// 52 playing cards: a flipbook of 13 by 4 cells, from ace to king, in the suits spades,
        /// hearts, clubs and diamonds.
        Cards = "cards",
        /// A cloud that swells and breaks up: a flipbook of 4 by 4 cells, or of any other grid.
        Puff = "puff",
        /// The crescent of a blade's swing, which bulges along +x.
        Slash = "slash",
        /// A zigzag of lightning.
        Bolt = "bolt",
        /// A comic book's burst, with spikes of uneven length.
        Impact = "impact",
        /// A cartoon puff of smoke, shaded in two tones.
        Cloud = "cloud",
        /// A splinter with two facets, which points along +x.
        Shard = "shard",
        /// A drop whose round end leads along +x.
        Droplet = "droplet",
        /// A hard ring of three tapered arcs, for shock waves.
        Shock = "shock",
        /// A wide and a narrow slanted bar, for the gleam on glass or foil.
        Shine = "shine",
    }
}

impl Builtin {
    /// The height that a `slice` counts in, however many texels a built-in sprite is drawn with.
    pub const HEIGHT_PX: u32 = 128;

    /// The columns and rows of the sprite's own flipbook, if it is one.
    pub fn grid(self) -> Option<[u32; 2]> {
        match self {
            Self::Coin | Self::Puff => Some([4, 4]),
            Self::Cards => Some([13, 4]),
            _ => None,
        }
    }

    /// The width over the height at which the sprite, or one of its cells, looks right.
    #[doc(hidden)]
    pub fn aspect(self) -> f64 {
        if self == Self::Cards { 0.72 } else { 1.0 }
    }
}

#[doc(hidden)]
impl Sprite {
    /// Reads the value of a `sprite` key.
    pub fn parse(text: &str) -> Result<Self, String> {
        let decoded = |encoded: &str| {
            let bytes = BASE64_STANDARD.decode(encoded.split_whitespace().collect::<String>());
            bytes.map(Arc::from).map_err(|error| format!("the image is not valid base64: {error}"))
        };
        if let Some(encoded) = text.trim().strip_prefix(EMBEDDED_PREFIX) {
            return decoded(encoded).map(Self::Embedded);
        }
        if let Some(encoded) = text.trim().strip_prefix(DRAWN_TEXT_PREFIX) {
            return decoded(encoded).map(Self::DrawnText);
        }
        let after = |prefix: &str| {
            let (start, rest) = text.trim_start().split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then(|| rest.to_owned())
        };
        let parameter = after(PARAMETER_PREFIX).map(|name| Self::Parameter(name.trim().to_owned()));
        if let Some(sprite) = after(TEXT_PREFIX)
            .map(Self::Text)
            .or(after(LABEL_PREFIX).map(Self::Label))
            .or(parameter)
        {
            return Ok(sprite);
        }
        let lowercase = text.trim().to_lowercase();
        if lowercase.starts_with("data:") {
            return Err(format!("an embedded image starts with {EMBEDDED_PREFIX:?}"));
        }
        let Some(name) = lowercase.strip_prefix(BUILTIN_PREFIX).map(str::trim) else {
            return Ok(Self::Image(text.to_owned()));
        };
        let names = [Builtin::Glow.names(), Illustration::Egg.names()].concat();
        let found = Self::all_builtin().zip(&names).find(|it| *it.1 == name);
        found.map(|it| it.0).ok_or_else(|| {
            format!("there is no built-in sprite {name:?}; {}", suggest(name, &names))
        })
    }

    /// Every sprite that `builtin:` can name.
    pub fn all_builtin() -> impl Iterator<Item = Self> {
        let illustrations = Illustration::ALL.iter().copied().map(Self::Illustration);
        Builtin::ALL.iter().copied().map(Self::Builtin).chain(illustrations)
    }

    /// The columns and rows of its own flipbook, if it is a built-in one.
    pub fn own_grid(&self) -> Option<[u32; 2]> {
        match self {
            Self::Builtin(builtin) => builtin.grid(),
            Self::Illustration(illustration) => illustration.grid(),
            _ => None,
        }
    }

    /// Whether it is a built-in flipbook whose cells are different things, and not the frames of one.
    pub fn is_deck(&self) -> bool {
        match self {
            Self::Builtin(builtin) => *builtin == Builtin::Cards,
            Self::Illustration(it) => it.grid().is_some() && !it.is_animation(),
            _ => false,
        }
    }

    /// What follows `builtin:`, if it comes with Spritz.
    pub fn builtin_name(&self) -> Option<&'static str> {
        match self {
            Self::Builtin(builtin) => Some(builtin.name()),
            Self::Illustration(illustration) => Some(illustration.name()),
            _ => None,
        }
    }

    /// The value to write for a `sprite` key. Unlike `Display`, it has an embedded image's data.
    pub fn spelled_out(&self) -> String {
        match self {
            Self::Embedded(bytes) => format!("{EMBEDDED_PREFIX}{}", BASE64_STANDARD.encode(bytes)),
            Self::DrawnText(bytes) => {
                format!("{DRAWN_TEXT_PREFIX}{}", BASE64_STANDARD.encode(bytes))
            }
            _ => self.to_string(),
        }
    }

    /// A list, unless there is just one picture.
    pub fn of_pictures(mut pictures: Vec<Self>) -> Self {
        if pictures.len() == 1 { pictures.remove(0) } else { Self::List(pictures) }
    }

    /// The pictures that the effect's own atlas has for it: the items of a list, or else the sprite itself.
    pub fn pictures(&self) -> &[Self] {
        match self {
            Self::List(sprites) | Self::PlayedParameter(_, sprites) => sprites,
            Self::Label(_) | Self::Parameter(_) => &UNKNOWN,
            only => std::slice::from_ref(only),
        }
    }

    /// Its text with the braces, if it is a label.
    pub fn label(&self) -> Option<&str> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }

    /// The name of the parameter whose picture it is, if it is one.
    pub fn parameter(&self) -> Option<&str> {
        match self {
            Self::Parameter(name) | Self::PlayedParameter(name, _) => Some(name),
            _ => None,
        }
    }

    /// Whether the game decides what it shows.
    pub fn is_content(&self) -> bool {
        self.label().or(self.parameter()).is_some()
    }

    /// Its pictures: those of a list, or else itself.
    pub fn pictures_mut(&mut self) -> &mut [Self] {
        if let Self::List(sprites) = self { sprites } else { std::slice::from_mut(self) }
    }

    /// Whether it shows letters, which keep their shape and are never cut into cells.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_) | Self::DrawnText(_))
    }

    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::Image(path) = self { Some(path) } else { None }
    }

    pub(crate) fn path_mut(&mut self) -> Option<&mut String> {
        if let Self::Image(path) = self { Some(path) } else { None }
    }

    /// The built-in picture that it is, if it is one.
    pub fn builtin(&self) -> Option<Builtin> {
        if let Self::Builtin(builtin) = *self { Some(builtin) } else { None }
    }
}

impl fmt::Display for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => write!(f, "{BUILTIN_PREFIX}{}", builtin.name()),
            Self::Illustration(it) => write!(f, "{BUILTIN_PREFIX}{}", it.name()),
            Self::Image(path) => f.write_str(path),
            Self::Embedded(_) => f.write_str("embedded image"),
            Self::DrawnText(_) => f.write_str("drawn text"),
            Self::Text(text) => write!(f, "{TEXT_PREFIX}{text}"),
            Self::Label(label) => write!(f, "{LABEL_PREFIX}{label}"),
            Self::Parameter(name) | Self::PlayedParameter(name, _) => {
                write!(f, "{PARAMETER_PREFIX}{name}")
            }
            Self::List(sprites) => {
                f.write_str(&Vec::from_iter(sprites.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}
