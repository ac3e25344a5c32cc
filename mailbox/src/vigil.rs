//! How a folder is kept in sight: by events while they come, and by polling where they do not.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::watch::{Listener, Watch};
use crate::{Hint, Notice};

/// A file that no event has announced for this long shows that the watch is silent.
pub(crate) const EVENT_GRACE: Duration = Duration::from_millis(300);

const CHECK_WHILE_WATCHING: Duration = Duration::from_millis(500);
const FASTEST_POLL: Duration = Duration::from_millis(1);
const SLOWEST_POLL: Duration = Duration::from_millis(100);

pub(crate) struct Vigil {
    folder: PathBuf,
    /// `None` where polling was asked for.
    listener: Option<Listener>,
    watches: Vec<Watch>,
    polling: bool,
    last_activity: Instant,
}

impl Vigil {
    pub(crate) fn new(folder: &Path, listener: Option<Listener>) -> Self {
        Self {
            folder: folder.into(),
            polling: listener.is_none(),
            listener,
            watches: Vec::new(),
            last_activity: Instant::now(),
        }
    }

    /// Watches whatever is at the folder's path now, and its parent for `in` or `out` being made again.
    pub(crate) fn watch(&mut self) -> Option<Notice> {
        self.watches.clear();
        let listener = self.listener.clone()?;
        match Watch::start(&self.folder, listener.clone()) {
            Ok(watch) => self.watches.push(watch),
            Err(error) => return self.fall_back(&format!("it cannot be watched ({error})")),
        }
        let remade = move |hint| {
            if matches!(hint, Hint::Whole(name) | Hint::Appeared(name) if name == "in" || name == "out") {
                listener(Hint::Lost);
            }
        };
        // The periodic check does the same job, only later.
        self.watches.extend(Watch::start(self.folder.parent()?, Arc::new(remade)).ok());
        None
    }

    pub(crate) fn is_polling(&self) -> bool {
        self.polling
    }

    pub(crate) fn reports_renames(&self) -> bool {
        cfg!(target_os = "linux") && !self.polling
    }

    /// A file came, and no event told of it.
    pub(crate) fn found_silent(&mut self) -> Option<Notice> {
        self.fall_back("files arrive there without events, as they do on shares and mounts")
    }

    fn fall_back(&mut self, why: &str) -> Option<Notice> {
        (!std::mem::replace(&mut self.polling, true))
            .then(|| Notice::Polling(self.folder.clone(), why.into()))
    }

    pub(crate) fn note_activity(&mut self, now: Instant) {
        self.last_activity = now;
    }

    /// How long until the next look. Polling is quick during a game and slows down when nothing happens.
    pub(crate) fn interval(&self, now: Instant) -> Duration {
        if self.polling {
            ((now - self.last_activity) / 4).clamp(FASTEST_POLL, SLOWEST_POLL)
        } else {
            CHECK_WHILE_WATCHING
        }
    }
}
