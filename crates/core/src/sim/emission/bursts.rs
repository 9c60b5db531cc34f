//! The firings of bursts, and finding those within a span of time.

use std::collections::VecDeque;

use crate::effect::time::TIE_SECS;

/// One firing of a burst that a preset lists, or of one that a host emits.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    /// Its place among its [`Firings`], counting those that have been forgotten.
    pub number: u64,
    /// The particles in the firings before it.
    pub earlier: u64,
    pub time_secs: f64,
    pub count: u32,
    /// Added to the place of its particles' birth.
    pub offset: [f32; 2],
    /// The number of the values that the host has given it, or 0.
    pub values: u32,
}

/// Bursts in the order in which they are drawn, which need not be that of time.
#[derive(Clone, Debug, Default)]
pub struct Firings {
    firings: VecDeque<Firing>,
    /// Whether any fires earlier than the one before it.
    is_out_of_order: bool,
}

impl Firings {
    pub fn push(&mut self, firing: Firing) {
        self.is_out_of_order |=
            self.firings.back().is_some_and(|last| last.time_secs > firing.time_secs);
        self.firings.push_back(firing);
    }

    pub fn forget_before(&mut self, secs: f64) {
        while self.firings.pop_front_if(|firing| firing.time_secs < secs).is_some() {}
        self.is_out_of_order &= !self.firings.is_empty();
    }

    pub fn is_empty(&self) -> bool {
        self.firings.is_empty()
    }

    pub fn is_out_of_order(&self) -> bool {
        self.is_out_of_order
    }

    /// The last in the order of drawing.
    pub fn last(&self) -> Option<&Firing> {
        self.firings.back()
    }

    pub fn clear(&mut self) {
        self.firings.clear();
        self.is_out_of_order = false;
    }

    /// Those from `number` on that fire after the first time, up to the second.
    pub fn within(&self, number: u64, times: [f64; 2]) -> impl Iterator<Item = &Firing> {
        let [after, until] = times.map(|secs| secs + TIE_SECS);
        let mut range =
            self.firings.partition_point(|firing| firing.number < number)..self.firings.len();
        if !self.is_out_of_order {
            range.start = range.start.max(self.firings.partition_point(|it| it.time_secs <= after));
            range.end = range.start.max(self.firings.partition_point(|it| it.time_secs <= until));
        }
        self.firings.range(range).filter(move |it| after < it.time_secs && it.time_secs <= until)
    }
}

impl FromIterator<Firing> for Firings {
    fn from_iter<I: IntoIterator<Item = Firing>>(firings: I) -> Self {
        let mut all = Self::default();
        firings.into_iter().for_each(|firing| all.push(firing));
        all
    }
}
