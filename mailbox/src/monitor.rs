//! How a folder is kept in sight: by events while they come, and by polling where they do not.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use battleship_lang::{Text, text};

use crate::Notice;
use crate::completeness::CloseEvent;
use crate::watch::{Change, Event, Watch, Watcher};

/// A file that no event has announced for this long shows that the watch is silent.
pub(crate) const EVENT_GRACE: Duration = Duration::from_millis(300);

/// Without them, an event only tells that a writer has begun. So the folder is polled too, and events wake the polling.
pub(crate) const HAS_CLOSE_EVENTS: bool = cfg!(target_os = "linux");

const SCAN_WHILE_WATCHING: Duration = Duration::from_millis(500);
const FASTEST_POLL: Duration = Duration::from_millis(1);
const SLOWEST_POLL: Duration = Duration::from_millis(100);
/// Listing takes a few tenths of a microsecond an entry, so this keeps an idle scan under 1% of a core.
const IDLE_TIME_PER_ENTRY: Duration = Duration::from_micros(100);

/// What an event means for one folder.
pub(crate) enum Hint<'a> {
    File(&'a str, CloseEvent),
    /// Events were lost, or the folder itself changed.
    Lost,
}

pub(crate) struct FolderMonitor {
    folder: PathBuf,
    may_watch: bool,
    own_watch: Option<Watch>,
    parent_watch: Option<Watch>,
    is_polling: bool,
    last_activity: Instant,
}

impl FolderMonitor {
    pub(crate) fn new(folder: &Path, poll: bool, now: Instant) -> Self {
        Self {
            folder: folder.into(),
            may_watch: !poll,
            own_watch: None,
            parent_watch: None,
            is_polling: poll || !HAS_CLOSE_EVENTS,
            last_activity: now,
        }
    }

    /// Watches whatever is at the folder's path now, and its parent for `in` or `out` being made again.
    pub(crate) fn watch(&mut self, watcher: &mut dyn Watcher) -> Option<Notice> {
        self.own_watch = None;
        self.parent_watch = None;
        if !self.may_watch {
            return None;
        }
        match watcher.watch(&self.folder) {
            Ok(watch) => self.own_watch = Some(watch),
            Err(error) => {
                return self.fall_back(text!("polling-cannot-watch", error = error.to_string()));
            }
        }
        // If this fails, the periodic check does the same job, only later.
        self.parent_watch = self
            .folder
            .parent()
            .and_then(|parent| watcher.watch(parent).ok());
        None
    }

    /// `None` for an event about some other folder.
    pub(crate) fn hint<'a>(&self, event: &'a Event) -> Option<Hint<'a>> {
        let Event::File {
            watch,
            name,
            change,
        } = event
        else {
            return Some(Hint::Lost);
        };
        let is_from = |own: &Option<Watch>| own.as_ref().is_some_and(|own| own.id == *watch);
        if is_from(&self.own_watch) {
            let close = match change {
                Change::Closed => CloseEvent::Seen,
                Change::Appeared if HAS_CLOSE_EVENTS => CloseEvent::Expected,
                Change::Appeared => CloseEvent::Unavailable,
            };
            return Some(Hint::File(name, close));
        }
        (is_from(&self.parent_watch) && is_mailbox_folder(name)).then_some(Hint::Lost)
    }

    pub(crate) fn is_polling(&self) -> bool {
        self.is_polling
    }

    /// A file came, and no event told of it.
    pub(crate) fn found_silent(&mut self) -> Option<Notice> {
        self.fall_back(text!("polling-no-events"))
    }

    fn fall_back(&mut self, why: Text) -> Option<Notice> {
        let was_polling = std::mem::replace(&mut self.is_polling, true);
        (!was_polling).then(|| Notice::Polling(self.folder.clone(), why))
    }

    pub(crate) fn note_activity(&mut self, now: Instant) {
        self.last_activity = now;
    }

    /// How long until the next scan of a folder with so many `entries`. Polling is quick during a game, and slows
    /// down when nothing happens.
    pub(crate) fn interval(&self, now: Instant, entries: usize) -> Duration {
        let for_clutter =
            IDLE_TIME_PER_ENTRY.saturating_mul(entries.try_into().unwrap_or(u32::MAX));
        if self.is_polling {
            ((now - self.last_activity) / 4).clamp(FASTEST_POLL, SLOWEST_POLL.max(for_clutter))
        } else {
            SCAN_WHILE_WATCHING.max(for_clutter)
        }
    }
}

pub(crate) fn is_mailbox_folder(name: &str) -> bool {
    name == "in" || name == "out"
}
