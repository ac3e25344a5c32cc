//! A text file, in whatever encoding and with whatever line ends it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use battleship_lang::{Text, text};

/// The limit for a file that a person writes.
pub const MOST_TEXT_BYTES: usize = 1 << 20;

pub fn read_text(file: &Path) -> Result<String, Text> {
    read_text_up_to(MOST_TEXT_BYTES, file)
}

pub fn read_text_up_to(most_bytes: usize, file: &Path) -> Result<String, Text> {
    let mut bytes = Vec::new();
    match File::open(file)
        .and_then(|opened| opened.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
    {
        Err(cause) => Err(text!("file-unreadable", file, cause)),
        Ok(count) if count > most_bytes => Err(text!("file-too-large", file)),
        Ok(_) => Ok(battleship_protocol::decode(&bytes)),
    }
}
