//! Parses the numbers that flags take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;
use spritz_core::limits;

pub fn parse_secs(text: &str) -> Result<f64, String> {
    let secs = text.trim().parse().ok().filter(|secs: &f64| secs.abs() <= limits::MAGNITUDE);
    secs.ok_or(format!("give seconds, such as 1.5, up to {:e} either way", limits::MAGNITUDE))
}

/// A parser of the numbers in `range`.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Clone + Display + FromStr + PartialOrd,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|it| range.contains(it));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
