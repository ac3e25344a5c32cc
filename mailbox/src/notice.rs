//! What a person should hear about a mailbox, once.

use std::fmt;
use std::path::PathBuf;

/// Something for the log. File names in it are a player's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// An entry stays in `in/`, for the reason given.
    Untaken(String, String),
    /// A request waited because nothing said that its writer was done.
    NeverClosed(String),
    /// The folder is polled from now on, for the reason given.
    Polling(PathBuf, String),
    /// A deleted folder is back.
    Remade(PathBuf),
    /// Something in `out/` stands in the way of one reply.
    Obstructed(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Untaken(name, why) => write!(f, "in/{name} is not taken: {why}"),
            Self::NeverClosed(name) => write!(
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
        }
    }
}
