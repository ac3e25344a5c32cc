//! Reading the files that users write.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use battleship_engine::{PRESETS, Rules};

const MAX_BYTES: u64 = 1 << 20;

/// A text file, in whatever encoding and with whatever line ends it was saved.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        anyhow!("cannot read {}: {error}; check its name and its permissions", path.display())
    })?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{} is over 1 MiB; check that it is the right file",
        path.display()
    );
    Ok(battleship_protocol::decode(&bytes))
}

/// Standard input, read as [`read_text`] reads a file, but line by line as it comes.
pub(crate) fn stdin_lines() -> impl Iterator<Item = io::Result<String>> {
    let mut input = io::stdin().lock();
    let chunks = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        // In UTF-16 a line does not end at the byte of its LF.
        let is_utf16 = input
            .fill_buf()
            .is_ok_and(|ahead| ahead.starts_with(b"\xff\xfe") || ahead.starts_with(b"\xfe\xff"));
        let mut limited = input.by_ref().take(MAX_BYTES);
        match if is_utf16 { limited.read_to_end(&mut bytes) } else { limited.read_until(b'\n', &mut bytes) } {
            Ok(0) => None,
            Ok(_) => Some(battleship_protocol::decode(&bytes).lines().map(|line| Ok(line.into())).collect()),
            Err(error) => Some(vec![Err(error)]),
        }
    });
    chunks.flatten()
}

/// A preset, or a file named from `folder`.
pub(crate) fn load_rules(name: &str, folder: &Path) -> anyhow::Result<Rules> {
    if let Some(preset) = Rules::preset(name) {
        return Ok(preset);
    }
    let path = folder.join(name);
    ensure!(
        path.exists(),
        "there is no preset or file called {name:?}; choose one of {}, or a TOML file",
        PRESETS.join(", ")
    );
    Rules::from_toml(&read_text(&path)?).with_context(|| path.display().to_string())
}
