//! Why a hand-in cannot even be looked at.

use std::io;

use battleship_lang::{Explain, Text};

/// Each `String` but that of `BadZip` is the name of an entry.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HandInFault {
    /// It holds no file.
    Empty,
    /// It is an archive of this kind, and not a zip.
    OtherArchive(&'static str),
    /// This entry would land outside its folder.
    Escapes(String),
    /// This entry is a link.
    Link(String),
    /// It has more entries than this.
    TooManyFiles(usize),
    /// Its folders are nested deeper than this.
    TooDeep(usize),
    /// It is a zip in a zip, more times over than this.
    TooDeeplyZipped(usize),
    /// It holds more bytes than this.
    TooLarge(u64),
    /// The zip is damaged, encrypted or packed in a rare way, in the reader's words.
    BadZip(String),
    /// The system's words.
    Unreadable(Text),
    /// The machine failed while it was being opened, in these words. That says nothing of the hand-in.
    MachineFault(Text),
}

impl From<io::Error> for HandInFault {
    fn from(error: io::Error) -> Self {
        let words = error.to_text();
        if can_be_the_hand_ins_doing(&error) { Self::Unreadable(words) } else { Self::MachineFault(words) }
    }
}

/// Its names and modes can cause these. Any other error, such as a full disk, is the machine's.
pub(crate) fn can_be_the_hand_ins_doing(error: &io::Error) -> bool {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound, PermissionDenied,
    };
    matches!(
        error.kind(),
        AlreadyExists
            | InvalidFilename
            | InvalidInput
            | IsADirectory
            | NotADirectory
            | NotFound
            | PermissionDenied
    )
}
