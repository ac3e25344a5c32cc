//! Filesystem events, as hints. The folder is the truth.
//!
//! A user gets few inotify instances and closing one is slow, so a process has one watcher for good.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, WatchPathConfig, Watcher,
};

/// A reason to look at a watched folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// A file was closed by its writer, or renamed in.
    Whole(String),
    /// A file is there, and may not be whole.
    Appeared(String),
    /// A file was renamed away.
    Left(String),
    /// Events were lost, or the folder itself changed.
    Lost,
}

pub(crate) type Listener = Arc<dyn Fn(Hint) + Send + Sync>;

static WATCHER: Mutex<Option<RecommendedWatcher>> = Mutex::new(None);
/// Apart from `WATCHER`, whose calls wait for the thread that reads this.
static LISTENERS: Mutex<Option<HashMap<PathBuf, Vec<Listener>>>> = Mutex::new(None);

/// Sends one folder's hints to a listener until it is dropped. Neither starting nor dropping one may happen
/// inside a listener.
pub(crate) struct Watch {
    folder: PathBuf,
    listener: Listener,
}

impl Watch {
    pub(crate) fn start(folder: &Path, listener: Listener) -> notify::Result<Self> {
        let mut slot = lock(&WATCHER);
        let watcher = match &mut *slot {
            Some(watcher) => watcher,
            None => {
                slot.insert(RecommendedWatcher::new(dispatch, Config::default().with_event_kinds(wanted()))?)
            }
        };
        watcher.watch_with(
            folder,
            WatchPathConfig::new(RecursiveMode::NonRecursive).with_dereference_symlinks(false),
        )?;
        lock(&LISTENERS).get_or_insert_default().entry(folder.into()).or_default().push(listener.clone());
        Ok(Self { folder: folder.into(), listener })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut watcher = lock(&WATCHER);
        let mut all = lock(&LISTENERS);
        let Some(listeners) = all.as_mut().and_then(|all| all.get_mut(&self.folder)) else { return };
        listeners.retain(|other| !Arc::ptr_eq(other, &self.listener));
        if listeners.is_empty() {
            all.as_mut().map(|all| all.remove(&self.folder));
            drop(all);
            // A deleted folder has no watch left to remove.
            let _ = watcher.as_mut().map(|watcher| watcher.unwatch(&self.folder));
        }
    }
}

/// Opens are left out, or our own reads would wake us. Writes matter only where closes are not reported.
fn wanted() -> EventKindMask {
    let writes = if cfg!(target_os = "linux") { EventKindMask::empty() } else { EventKindMask::MODIFY_DATA };
    EventKindMask::CREATE | EventKindMask::MODIFY_NAME | EventKindMask::ACCESS_CLOSE | writes
}

fn dispatch(event: notify::Result<Event>) {
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        let everyone: Vec<Listener> =
            lock(&LISTENERS).iter().flat_map(HashMap::values).flatten().cloned().collect();
        return everyone.iter().for_each(|listener| listener(Hint::Lost));
    };
    let hint = match event.kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Hint::Whole,
        EventKind::Modify(ModifyKind::Name(RenameMode::From)) => Hint::Left,
        EventKind::Modify(ModifyKind::Name(RenameMode::Both)) | EventKind::Remove(_) => return,
        _ => Hint::Appeared,
    };
    for (folder, name) in event.paths.iter().filter_map(|path| path.parent().zip(path.file_name()?.to_str()))
    {
        let listeners = lock(&LISTENERS).as_ref().and_then(|all| all.get(folder).cloned());
        listeners.iter().flatten().for_each(|listener| listener(hint(name.into())));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
