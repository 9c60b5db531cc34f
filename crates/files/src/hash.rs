//! Tells whether two files say the same. A hash leaves out carriage returns, which Git adds to text on Windows.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

/// That of a file's bytes.
pub fn of_file(path: &Path) -> io::Result<String> {
    of_bytes(BufReader::new(File::open(path)?))
}

pub fn of_bytes(mut reader: impl BufRead) -> io::Result<String> {
    let mut hash = Sha256::new();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hex::encode(&hash.finalize()[..12]));
        }
        bytes.split(|&it| it == b'\r').for_each(|part| hash.update(part));
        let count = bytes.len();
        reader.consume(count);
    }
}
