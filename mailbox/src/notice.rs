//! What a person should hear about a mailbox, once.

use std::path::PathBuf;

use battleship_lang::{Explain, Lang, Text, tr};

use crate::Completeness;

/// Something for the log. File names in it are a player's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// An entry stays in `in/`.
    Untaken(String, Untaken),
    /// A request waited because nothing said that its writer was done. A doubtful one waited long.
    NeverClosed(String, Completeness),
    /// The folder is polled from now on, for the reason given.
    Polling(PathBuf, Text),
    /// A deleted folder is back.
    Remade(PathBuf),
    /// Something in `out/` stands in the way of one reply.
    Obstructed(String),
    /// A committed reply was found empty, cut short or deleted, and was not published.
    ReplyLost(String),
    /// `out/` has more replies than this, and the oldest are removed from now on.
    TooManyUnread(usize),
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
    Unreadable(Text),
    /// Renaming it fails with this error.
    Unremovable(Text),
}

impl Explain for Notice {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Untaken(name, why) => tr!(lang, "notice-untaken", name, why),
            Self::NeverClosed(name, _) => tr!(lang, "notice-never-closed", name),
            Self::Polling(folder, why) => tr!(lang, "notice-polling", folder, why),
            Self::Remade(folder) => tr!(lang, "notice-remade", folder),
            Self::Obstructed(name) => tr!(lang, "notice-obstructed", name),
            Self::TooManyUnread(most) => tr!(lang, "notice-too-many-unread", most),
            Self::ReplyLost(name) => tr!(lang, "notice-reply-lost", name),
        }
    }
}

impl Explain for Untaken {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Misnamed => tr!(lang, "untaken-misnamed"),
            Self::Special => tr!(lang, "untaken-special"),
            Self::Unstarted => tr!(lang, "untaken-unstarted"),
            Self::HeldOpen => tr!(lang, "untaken-held-open"),
            Self::Unreadable(cause) => tr!(lang, "untaken-unreadable", cause),
            Self::Unremovable(cause) => tr!(lang, "untaken-unremovable", cause),
        }
    }
}
