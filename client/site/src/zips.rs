//! Files travel to and from the site as one zip.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Each file has its name in the zip, and its content.
pub fn write_zip<W: Write + Seek>(
    into: W,
    files: impl IntoIterator<Item = io::Result<(String, impl Read)>>,
) -> io::Result<W> {
    let mut zip = ZipWriter::new(into);
    for file in files {
        let (name, mut content) = file?;
        zip.start_file(name, SimpleFileOptions::default())?;
        io::copy(&mut content, &mut zip)?;
    }
    let mut written = zip.finish()?;
    written.rewind()?;
    Ok(written)
}

pub fn open_files(
    files: impl Iterator<Item = (String, PathBuf)>,
) -> impl Iterator<Item = io::Result<(String, File)>> {
    files.map(|(name, path)| Ok((name, File::open(path)?)))
}
