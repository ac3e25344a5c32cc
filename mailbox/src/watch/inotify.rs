//! A watcher that reads Linux's inotify itself, with no thread in between.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

use super::{Change, Event, Waker, Watch, Watcher};

/// Holds the kernel's whole queue of ordinary names, so that no request's event waits behind a flood's.
const BUFFER_BYTES: usize = 1 << 20;

/// A user gets few inotify instances and closing one is slow, so a tournament's next game uses the last one's.
static SPARE_INSTANCES: Mutex<Vec<Arc<OwnedFd>>> = Mutex::new(Vec::new());

pub(super) struct InotifyWatcher {
    instance: Arc<OwnedFd>,
    wake_ups: Arc<OwnedFd>,
    buffer: Box<[MaybeUninit<u8>]>,
}

impl InotifyWatcher {
    pub(super) fn new() -> io::Result<Self> {
        let spare = SPARE_INSTANCES
            .lock()
            .expect("no holder of this lock can panic")
            .pop();
        let instance = match spare {
            Some(instance) => instance,
            None => inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?.into(),
        };
        let wake_ups = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into();
        Ok(Self {
            instance,
            wake_ups,
            buffer: Box::new_uninit_slice(BUFFER_BYTES),
        })
    }

    fn read_events(&mut self) -> Vec<Event> {
        let mut reader = inotify::Reader::new(&self.instance, &mut self.buffer);
        let mut events = Vec::new();
        while let Ok(event) = reader.next() {
            if event.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                events.push(Event::Overflow);
            } else if let Some(name) = event.file_name() {
                let is_new = event.events().contains(ReadFlags::CREATE);
                events.push(Event::File {
                    watch: event.wd(),
                    name: name.to_string_lossy().into_owned(),
                    change: if is_new {
                        Change::Appeared
                    } else {
                        Change::Closed
                    },
                });
            }
            if reader.is_buffer_empty() {
                break;
            }
        }
        events
    }
}

impl Watcher for InotifyWatcher {
    fn watch(&mut self, folder: &Path) -> io::Result<Watch> {
        let wanted = WatchFlags::CREATE | WatchFlags::CLOSE_WRITE | WatchFlags::MOVED_TO;
        let id = inotify::add_watch(&self.instance, folder, wanted | WatchFlags::DONT_FOLLOW)?;
        Ok(Watch {
            id,
            _registration: Box::new(Registration {
                instance: self.instance.clone(),
                id,
            }),
        })
    }

    fn wait(&mut self, longest: Duration) -> Vec<Event> {
        let mut sources =
            [&self.instance, &self.wake_ups].map(|source| PollFd::new(source, PollFlags::IN));
        // A signal that interrupts this only ends the wait early.
        let _ = poll(&mut sources, Timespec::try_from(longest).ok().as_ref());
        let [has_events, was_woken] = sources.map(|source| !source.revents().is_empty());
        if was_woken {
            // Reading resets the counter, and its value does not matter.
            let _ = rustix::io::read(&self.wake_ups, &mut [0; 8]);
        }
        if has_events {
            self.read_events()
        } else {
            Vec::new()
        }
    }

    fn waker(&self) -> Waker {
        let wake_ups = self.wake_ups.clone();
        Arc::new(move || {
            // This fails only if the counter is full, and then the wait ends anyway.
            let _ = rustix::io::write(&wake_ups, &1_u64.to_ne_bytes());
        })
    }
}

impl Drop for InotifyWatcher {
    fn drop(&mut self) {
        SPARE_INSTANCES
            .lock()
            .expect("no holder of this lock can panic")
            .push(self.instance.clone());
    }
}

struct Registration {
    instance: Arc<OwnedFd>,
    id: i32,
}

impl Drop for Registration {
    fn drop(&mut self) {
        // A deleted folder has no watch left to remove.
        let _ = inotify::remove_watch(&self.instance, self.id);
    }
}
