//! The game's own content: parameters that are texts or pictures, and the values that it gives them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use image::RgbaImage;

use super::sprite::Sprite;
use super::track_value::TrackValue;

/// A parameter whose value is a text or a picture. A [`Sprite::Label`] or a [`Sprite::Parameter`] shows it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ContentParameter {
    /// What the game calls it.
    pub name: String,
    /// Its value until the game sets it. Every other value must be of the same kind.
    pub default: Content,
}

impl ContentParameter {
    /// A parameter of the kind that `default` has.
    pub fn new(name: impl Into<String>, default: Content) -> Self {
        Self { name: name.into(), default }
    }
}

/// A text or a picture, as a preset gives it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Content {
    /// It is shown as it is. No markup in it is obeyed.
    Text(String),
    /// One picture, which is neither a list, a label nor another parameter.
    Picture(Sprite),
}

#[doc(hidden)]
impl Content {
    /// The `kind` of a parameter that takes it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::Picture(_) => "picture",
        }
    }

    /// Reads another of its kind.
    pub fn parse(&self, text: &str) -> Result<Self, String> {
        match self {
            Self::Text(_) => Ok(Self::Text(text.to_owned())),
            Self::Picture(_) => Sprite::parse(text).map(Self::Picture),
        }
    }

    /// What [`Self::parse`] reads.
    pub fn spelled_out(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Picture(sprite) => sprite.spelled_out(),
        }
    }

    /// It is empty for a picture.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn picture(&self) -> Option<&Sprite> {
        if let Self::Picture(sprite) = self { Some(sprite) } else { None }
    }

    pub fn picture_mut(&mut self) -> Option<&mut Sprite> {
        if let Self::Picture(sprite) = self { Some(sprite) } else { None }
    }
}

/// Whatever a game can set a parameter to. Numbers, colours, pairs, texts and pictures convert into it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Value {
    /// A number, a colour or a pair.
    Track(TrackValue),
    /// For a parameter of the kind `text`.
    Text(String),
    /// For a parameter of the kind `picture`.
    Picture(GamePicture),
}

impl Value {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Track(value) => value.kind(),
            Self::Text(_) => "text",
            Self::Picture(_) => "picture",
        }
    }
}

impl<T: Into<TrackValue>> From<T> for Value {
    fn from(value: T) -> Self {
        Self::Track(value.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&GamePicture> for Value {
    fn from(picture: &GamePicture) -> Self {
        Self::Picture(picture.clone())
    }
}

/// One of the game's own pictures, for a parameter of the kind `picture`.
///
/// A clone shares its pixels. Runs that are given the same one share its room in a batch's atlas, so make
/// it once and keep it.
#[derive(Clone)]
pub struct GamePicture {
    id: u64,
    /// Premultiplied. It is empty while they are on their way, and holds `None` if they never came.
    pixels: Arc<OnceLock<Option<RgbaImage>>>,
    is_missed: Arc<AtomicBool>,
}

impl GamePicture {
    /// One whose pixels are still on their way. Nothing is drawn for it until then.
    #[doc(hidden)]
    pub fn awaited() -> Self {
        static PICTURES: AtomicU64 = AtomicU64::new(0);
        Self {
            id: PICTURES.fetch_add(1, Ordering::Relaxed),
            pixels: Arc::default(),
            is_missed: Arc::default(),
        }
    }

    /// Ends the wait, with the pixels of another picture or with none. Without any, the parameter's default
    /// is drawn.
    #[doc(hidden)]
    pub fn arrive(&self, other: Option<Self>) {
        let pixels = other.and_then(|it| Arc::into_inner(it.pixels)?.into_inner()?);
        _ = self.pixels.set(pixels);
    }

    /// Whether a frame has had to do without it while it was on its way.
    #[doc(hidden)]
    pub fn is_missed(&self) -> bool {
        self.is_missed.load(Ordering::Relaxed)
    }

    pub(crate) fn note_miss(&self) {
        self.is_missed.store(true, Ordering::Relaxed);
    }

    pub(crate) fn of_premultiplied(pixels: RgbaImage) -> Self {
        Self { pixels: Arc::new(Some(pixels).into()), ..Self::awaited() }
    }

    /// It differs between any two pictures but clones.
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn is_awaited(&self) -> bool {
        self.pixels.get().is_none()
    }

    pub(crate) fn pixels(&self) -> Option<&RgbaImage> {
        self.pixels.get()?.as_ref()
    }
}

impl PartialEq for GamePicture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for GamePicture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("GamePicture").field(&self.pixels().map(RgbaImage::dimensions)).finish()
    }
}
