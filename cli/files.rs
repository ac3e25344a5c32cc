//! Reading the files that users write.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use battleship_engine::{PRESETS, Rules};
use battleship_lang::{Text, text, tr};
use battleship_terminal::Line;

const MAX_BYTES: u64 = 1 << 20;

/// A text file, in whatever encoding and with whatever line ends it was saved.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let file = path.display();
    read.map_err(|error| {
        Text::around(&error, |lang, cause| {
            tr!(
                lang,
                "cannot read {file}: {cause}; check its name and its permissions",
                "no se puede leer {file}: {cause}; revisa su nombre y sus permisos"
            )
        })
    })?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        text!(
            "{file} is over 1 MiB; check that it is the right file",
            "{file} supera 1 MiB; comprueba que es el archivo correcto"
        )
    );
    Ok(battleship_protocol::decode(&bytes))
}

/// Standard input, read as [`read_text`] reads a file, but line by line as it comes.
pub(crate) fn stdin_lines() -> impl Iterator<Item = io::Result<Line>> {
    let mut input = io::stdin().lock();
    let chunks = std::iter::from_fn(move || match next_lines(&mut input) {
        Ok(lines) if lines.is_empty() => None,
        Ok(lines) => Some(lines.into_iter().map(Ok).collect()),
        Err(error) => Some(vec![Err(error)]),
    });
    chunks.flatten()
}

/// One line, or all of them in UTF-16, where a line does not end at the byte of its LF.
fn next_lines(input: &mut impl BufRead) -> io::Result<Vec<Line>> {
    let is_utf16 = matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let (mut bytes, mut limited) = (Vec::new(), input.by_ref().take(MAX_BYTES + 1));
    let count =
        if is_utf16 { limited.read_to_end(&mut bytes) } else { limited.read_until(b'\n', &mut bytes) }?;
    if count as u64 <= MAX_BYTES {
        return Ok(battleship_protocol::decode(&bytes).lines().map(|line| Line::Text(line.into())).collect());
    } else if is_utf16 {
        return Err(io::Error::other(text!(
            "input in UTF-16 may have at most 1 MiB; send it in UTF-8",
            "la entrada en UTF-16 puede tener como mucho 1 MiB; envíala en UTF-8"
        )));
    } else if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(vec![Line::TooLong])
}

/// Where this user's own games and scores are kept.
pub(crate) fn data_folder() -> Result<PathBuf, Text> {
    let folders =
        directories::BaseDirs::new().ok_or(text!("you have no home folder", "no tienes carpeta personal"))?;
    Ok(folders.data_local_dir().join("battleship"))
}

/// A preset, or a file named from `folder`.
pub(crate) fn load_rules(name: &str, folder: &Path) -> anyhow::Result<Rules> {
    if let Some(preset) = Rules::preset(name) {
        return Ok(preset);
    }
    let (path, presets) = (folder.join(name), PRESETS.join(", "));
    ensure!(
        path.exists(),
        text!(
            "there is no preset or file called {name:?}; choose one of {presets}, or a TOML file",
            "no hay reglas ni archivo con el nombre {name:?}; elige entre {presets}, o un archivo TOML"
        )
    );
    Rules::from_toml(&read_text(&path)?).with_context(|| path.display().to_string())
}
