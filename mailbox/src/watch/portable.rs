//! A watcher for every system, built on `notify`.
//!
//! A user gets few inotify instances and closing one is slow, so a process has one `notify` watcher for good.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{
    Config, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, WatchPathConfig,
    Watcher as _,
};

use super::{Change, Event, Waker, Watch, Watcher};

static NOTIFY: Mutex<Option<RecommendedWatcher>> = Mutex::new(None);
/// Apart from `NOTIFY`, whose calls wait for the thread that reads this.
static SUBSCRIBERS: Mutex<Vec<Subscriber>> = Mutex::new(Vec::new());
static NEXT_ID: AtomicI32 = AtomicI32::new(0);

type NameFilter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

struct Subscriber {
    id: i32,
    folder: PathBuf,
    wants: NameFilter,
    events: Sender<Option<Event>>,
}

pub(crate) struct PortableWatcher {
    wants: NameFilter,
    /// `None` only wakes the receiver.
    sender: Sender<Option<Event>>,
    events: Receiver<Option<Event>>,
}

impl PortableWatcher {
    /// One that is woken only by files whose name it `wants`.
    pub(crate) fn new(wants: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        let (sender, events) = channel();
        Self {
            wants: Arc::new(wants),
            sender,
            events,
        }
    }
}

impl Watcher for PortableWatcher {
    fn watch(&mut self, folder: &Path) -> io::Result<Watch> {
        let mut slot = lock(&NOTIFY);
        let notify = match &mut *slot {
            Some(notify) => notify,
            None => {
                let config = Config::default().with_event_kinds(wanted_kinds());
                slot.insert(RecommendedWatcher::new(dispatch, config).map_err(io::Error::other)?)
            }
        };
        let config =
            WatchPathConfig::new(RecursiveMode::NonRecursive).with_dereference_symlinks(false);
        notify
            .watch_with(folder, config)
            .map_err(io::Error::other)?;
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let wants = self.wants.clone();
        let events = self.sender.clone();
        lock(&SUBSCRIBERS).push(Subscriber {
            id,
            folder: folder.into(),
            wants,
            events,
        });
        Ok(Watch {
            id,
            _registration: Box::new(Registration {
                id,
                folder: folder.into(),
            }),
        })
    }

    fn wait(&mut self, longest: Duration) -> Vec<Event> {
        let first = self.events.recv_timeout(longest);
        first
            .into_iter()
            .chain(self.events.try_iter())
            .flatten()
            .collect()
    }

    fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || {
            // Once the watcher is gone, nobody is left to wake.
            let _ = sender.send(None);
        })
    }
}

struct Registration {
    id: i32,
    folder: PathBuf,
}

impl Drop for Registration {
    fn drop(&mut self) {
        let mut notify = lock(&NOTIFY);
        let is_still_wanted = {
            let mut subscribers = lock(&SUBSCRIBERS);
            subscribers.retain(|subscriber| subscriber.id != self.id);
            subscribers
                .iter()
                .any(|subscriber| subscriber.folder == self.folder)
        };
        if !is_still_wanted && let Some(notify) = &mut *notify {
            // A deleted folder has no watch left to remove.
            let _ = notify.unwatch(&self.folder);
        }
    }
}

/// Opens are left out, or our own reads would wake us. Writes matter only where closes are not reported.
fn wanted_kinds() -> EventKindMask {
    let writes = if cfg!(target_os = "linux") {
        EventKindMask::empty()
    } else {
        EventKindMask::MODIFY_DATA
    };
    EventKindMask::CREATE | EventKindMask::MODIFY_NAME | EventKindMask::ACCESS_CLOSE | writes
}

/// Runs on `notify`'s thread.
fn dispatch(event: notify::Result<notify::Event>) {
    let subscribers = lock(&SUBSCRIBERS);
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        for subscriber in subscribers.iter() {
            subscriber.send(Event::Overflow);
        }
        return;
    };
    let change = match event.kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Change::Closed,
        EventKind::Modify(ModifyKind::Name(RenameMode::From | RenameMode::Both))
        | EventKind::Remove(_) => {
            return;
        }
        _ => Change::Appeared,
    };
    for (folder, name) in event
        .paths
        .iter()
        .filter_map(|path| path.parent().zip(path.file_name()?.to_str()))
    {
        for subscriber in subscribers
            .iter()
            .filter(|subscriber| subscriber.folder == folder && (subscriber.wants)(name))
        {
            subscriber.send(Event::File {
                watch: subscriber.id,
                name: name.into(),
                change,
            });
        }
    }
}

impl Subscriber {
    fn send(&self, event: Event) {
        // Its watcher may be dropped a moment before its watch.
        let _ = self.events.send(Some(event));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex
        .lock()
        .expect("a thread panicked while it handled a watch")
}
