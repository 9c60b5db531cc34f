//! A value that the host changes at once, such as the target or a parameter, from each time on.

use std::collections::VecDeque;

use crate::effect::time::TIE_SECS;

/// Wherever the value is `None`, the host has not set it, and the effect's own counts.
#[derive(Clone, Debug)]
pub struct Steps<T> {
    /// What it was before the first of the changes.
    first: Option<T>,
    /// Each change's time, in order, and the value from then on.
    changes: VecDeque<(f64, T)>,
}

impl<T> Default for Steps<T> {
    fn default() -> Self {
        Self { first: None, changes: VecDeque::new() }
    }
}

impl<T: Clone + PartialEq> Steps<T> {
    pub fn clear(&mut self) {
        self.first = None;
        self.changes.clear();
    }

    /// Whether it has one value for all time.
    pub fn is_still(&self) -> bool {
        self.changes.is_empty()
    }

    #[inline]
    pub fn at(&self, secs: f64) -> Option<T> {
        self.after(self.count_by(secs))
    }

    /// The value of the last change that `has_begun`, which must hold for all changes before it too.
    #[inline]
    pub fn last_where(&self, has_begun: impl Fn(&T) -> bool) -> Option<T> {
        self.after(self.changes.partition_point(|it| has_begun(&it.1)))
    }

    /// The changes after one time, up to another: when each was, and from what to what.
    pub fn changes(
        &self,
        after_secs: f64,
        until_secs: f64,
    ) -> impl Iterator<Item = (f64, Option<T>, T)> {
        let indices = self.count_by(after_secs)..self.count_by(until_secs);
        indices
            .map(|index| (self.changes[index].0, self.after(index), self.changes[index].1.clone()))
    }

    /// Gives it `value` for all time.
    pub fn place(&mut self, value: T) {
        self.clear();
        self.first = Some(value);
    }

    /// Gives it `value` from `secs` on, in place of any later changes. Returns whether that is a change.
    pub fn change(&mut self, secs: f64, value: T) -> bool {
        if self.count_by(secs) == self.changes.len() && self.at(secs).as_ref() == Some(&value) {
            return false;
        }
        self.changes.truncate(self.changes.partition_point(|it| it.0 < secs));
        self.changes.push_back((secs, value));
        true
    }

    pub fn forget_before(&mut self, secs: f64) {
        while let Some((_, value)) = self.changes.pop_front_if(|it| it.0 < secs) {
            self.first = Some(value);
        }
    }

    /// Drops the changes between two times. The values up to the first and from the second stay the same.
    pub fn forget_between(&mut self, from_secs: f64, to_secs: f64) {
        let (start, end) = (self.count_by(from_secs), self.count_by(to_secs).saturating_sub(1));
        self.changes.drain(start..end.max(start));
    }

    /// Returns whether there were any changes to forget.
    pub fn forget_after(&mut self, secs: f64) -> bool {
        let count = self.changes.len();
        self.changes.truncate(self.count_by(secs));
        self.changes.len() < count
    }

    #[inline]
    fn count_by(&self, secs: f64) -> usize {
        self.changes.partition_point(|it| it.0 <= secs + TIE_SECS)
    }

    /// What it is after its first `count` changes.
    #[inline]
    fn after(&self, count: usize) -> Option<T> {
        count
            .checked_sub(1)
            .map_or(self.first.as_ref(), |last| Some(&self.changes[last].1))
            .cloned()
    }
}
