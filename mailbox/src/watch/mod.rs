//! Filesystem events. They are only hints: the folder is the truth.

mod event;
#[cfg(target_os = "linux")]
mod inotify;
mod portable;

pub use self::event::{Change, Event, Waker, Watch, Watcher};
pub(crate) use self::portable::PortableWatcher;

/// A watcher that works on every system, and that costs nothing until it watches a folder.
pub fn portable_watcher() -> Box<dyn Watcher> {
    Box::new(PortableWatcher::new(|_| true))
}

/// On Linux, one that hears events on the thread that waits for them, which saves a wake-up for each request.
pub fn fastest_watcher() -> Box<dyn Watcher> {
    #[cfg(target_os = "linux")]
    if let Ok(watcher) = inotify::InotifyWatcher::new() {
        return Box::new(watcher);
    }
    portable_watcher()
}
