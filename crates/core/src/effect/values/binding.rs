//! What ties a track to a parameter.

use super::keyframes::Keyframes;

/// The parameter that drives a track.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Binding {
    /// The parameter's name.
    pub parameter: String,
    /// The track takes the value of these keys, which are read at the parameter's value in place of a
    /// time, and at the smaller number of a pair. Without them, it takes the parameter's own value.
    pub keys: Option<Keyframes>,
}

impl Binding {
    /// A binding that reads `keys` at the value of a parameter, which has to be a number or a pair.
    pub fn through(parameter: impl Into<String>, keys: Keyframes) -> Self {
        Self { parameter: parameter.into(), keys: Some(keys) }
    }
}

impl From<String> for Binding {
    fn from(parameter: String) -> Self {
        Self { parameter, keys: None }
    }
}

impl From<&str> for Binding {
    fn from(parameter: &str) -> Self {
        parameter.to_owned().into()
    }
}
