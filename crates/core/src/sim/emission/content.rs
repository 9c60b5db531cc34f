//! The texts and pictures that a host has set, and the values that it has given single bursts.

use std::collections::VecDeque;
use std::sync::Arc;

use super::steps::Steps;
use crate::effect::GamePicture;

/// What a content parameter has been set to.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    /// It has been made [one line](crate::effect::label::one_line).
    Text(Arc<str>),
    /// The index of one of the [effect's own pictures](crate::Effect::pictures_of) for it.
    OwnPicture(usize),
    Picture(GamePicture),
}

/// What some parameters are for just one burst, each by its index.
#[derive(Clone, Debug, Default)]
pub struct BurstValues {
    pub secs: f64,
    pub channels: Vec<(usize, [f64; 3])>,
    pub contents: Vec<(usize, Given)>,
}

#[derive(Clone, Debug, Default)]
pub struct ContentLog {
    /// One for each content parameter. It is empty until the host sets one.
    pub steps: Vec<Steps<Given>>,
    /// Each with the number that its burst knows it by. Those rise from 1, and 0 stands for none.
    bursts: VecDeque<(u32, BurstValues)>,
    last_number: u32,
}

impl ContentLog {
    pub fn clear(&mut self) {
        self.steps.iter_mut().for_each(Steps::clear);
        self.forget_bursts();
    }

    pub fn forget_bursts(&mut self) {
        self.bursts.clear();
    }

    /// Whether every particle has the same for the parameter at this index.
    pub fn is_still(&self, index: usize) -> bool {
        self.bursts.is_empty() && self.steps.get(index).is_none_or(Steps::is_still)
    }

    /// Returns the number that its burst is to have.
    pub fn add(&mut self, values: BurstValues) -> u32 {
        self.last_number = self.last_number.checked_add(1).unwrap_or_else(|| {
            self.forget_bursts();
            1
        });
        self.bursts.push_back((self.last_number, values));
        self.last_number
    }

    #[inline]
    pub fn of_burst(&self, number: u32) -> Option<&BurstValues> {
        if number == 0 {
            return None;
        }
        Some(&self.bursts[self.bursts.binary_search_by_key(&number, |it| it.0).ok()?].1)
    }

    /// Forgets what only the births before `to_secs` need, but for those up to `kept_secs`.
    pub fn forget(&mut self, kept_secs: Option<f64>, to_secs: f64) {
        match kept_secs {
            Some(secs) => {
                self.steps.iter_mut().for_each(|it| it.forget_between(secs, to_secs));
                self.bursts.retain(|it| !(secs..to_secs).contains(&it.1.secs));
            }
            None => {
                self.steps.iter_mut().for_each(|it| it.forget_before(to_secs));
                while self.bursts.pop_front_if(|it| it.1.secs < to_secs).is_some() {}
            }
        }
    }
}
