//! What a person should hear about a mailbox, once.

use std::fmt;
use std::path::PathBuf;

use crate::Completeness;

/// Something for the log. File names in it are a player's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// An entry stays in `in/`.
    Untaken(String, Untaken),
    /// A request waited because nothing said that its writer was done. A doubtful one waited long.
    NeverClosed(String, Completeness),
    /// The folder is polled from now on, for the reason given.
    Polling(PathBuf, String),
    /// A deleted folder is back.
    Remade(PathBuf),
    /// Something in `out/` stands in the way of one reply.
    Obstructed(String),
    /// A committed reply was found empty, cut short or deleted, and was not published.
    ReplyLost(String),
}

/// Why an entry stays in `in/`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Untaken {
    /// It is not called `NAME.in`.
    Misnamed,
    /// It is a folder, a link, a pipe or a device.
    Special,
    /// It is empty, or holds only a token.
    Unstarted,
    /// Another program has it open, which on Windows keeps it where it is.
    HeldOpen,
    /// Reading it fails with this error.
    Unreadable(String),
    /// Renaming it fails with this error.
    Unremovable(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Untaken(name, why) => write!(f, "in/{name} is not taken: {why}"),
            Self::NeverClosed(name, _) => write!(
                f,
                "in/{name} had to wait because it was never seen closed; close it, and end it with a line end"
            ),
            Self::Polling(folder, why) => write!(f, "polling {} from now on: {why}", folder.display()),
            Self::Remade(folder) => {
                write!(f, "{} was deleted or replaced, and is in use again", folder.display())
            }
            Self::Obstructed(name) => {
                write!(f, "out/{name} cannot be replaced; remove it, and the reply will follow")
            }
            Self::ReplyLost(name) => write!(
                f,
                "the reply out/{name} was lost, through a power cut under --sync=off or a deleted .staging; its request took \
                 effect, and its player can send STATE to see how the game stands"
            ),
        }
    }
}

impl fmt::Display for Untaken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Misnamed => {
                f.write_str("a request is called NAME.in, with a NAME of at most 200 bytes of UTF-8")
            }
            Self::Special => f.write_str("it is a folder, a link, a pipe or a device; write a plain file"),
            Self::Unstarted => f.write_str("it is empty or holds only a token; add an action"),
            Self::HeldOpen => {
                f.write_str("another program has it open, or this user may not move it; close it")
            }
            Self::Unreadable(error) => write!(f, "{error}; let the server's user read it"),
            Self::Unremovable(error) => write!(f, "{error}; let the server's user remove it"),
        }
    }
}
