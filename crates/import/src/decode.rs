//! Decodes a file of a text format.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use spritz_core::limits;

/// A text whose lines all end in a line feed alone, though some may have ended in a carriage return.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a file in a format that is parsed whole.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let limit = limits::IMPORTED_TEXT_BYTES;
    ensure!(bytes.len() <= limit, "is larger than {} MiB, the limit for its format", limit >> 20);
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}
