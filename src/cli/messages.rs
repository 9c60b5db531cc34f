//! What a command tells the user on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use spritz_core::Problems;
use spritz_core::problem::Severity;

pub fn report(problems: &Problems) {
    for problem in problems.iter() {
        say(if problem.severity() == Severity::Error { "error" } else { "warning" }, problem);
    }
}

/// A preset's problems get a line each.
pub fn say_error(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(problems) => report(problems),
        None => say("error", format_args!("{error:#}")),
    }
}

/// Prints to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(kind: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

/// A progress bar, which is drawn only on a terminal.
pub fn progress_bar(steps: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?;
    Ok(ProgressBar::new(steps as u64).with_style(style))
}
