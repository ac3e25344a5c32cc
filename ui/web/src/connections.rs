//! Room for connections. When it is full, the one that has been silent longest makes way, so stalled ones hold up nobody.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use tokio::sync::Notify;

/// Each `connect` keeps two connections.
pub(crate) const MOST_CONNECTIONS: usize = 1024;

/// Each request has its own among its extensions.
pub(crate) struct Connection {
    pub(crate) address: IpAddr,
    last_request: Mutex<Instant>,
    is_protected: AtomicBool,
    pub(crate) must_close: Notify,
}

pub(crate) struct Connections {
    most: usize,
    open: Vec<Weak<Connection>>,
}

/// While it lasts, its connection makes way for no other.
pub(crate) struct Protection(Arc<Connection>);

impl Connection {
    pub(crate) fn note_request(&self) {
        *self.last_request() = Instant::now();
    }

    pub(crate) fn protect(self: &Arc<Self>) -> Protection {
        self.is_protected.store(true, SeqCst);
        Protection(self.clone())
    }

    fn last_request(&self) -> MutexGuard<'_, Instant> {
        self.last_request
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Protection {
    fn drop(&mut self) {
        self.0.is_protected.store(false, SeqCst);
    }
}

impl Connections {
    pub(crate) fn new(most: usize) -> Self {
        Self {
            most,
            open: Vec::new(),
        }
    }

    /// A whole class may share an address, so one may have all the room. But it is the first to give some up.
    pub(crate) fn admit(&mut self, address: IpAddr) -> Option<Arc<Connection>> {
        self.open.retain(|connection| connection.strong_count() > 0);
        if self.open.len() >= self.most {
            let open: Vec<Arc<Connection>> = self.open.iter().filter_map(Weak::upgrade).collect();
            let mut counts: HashMap<IpAddr, usize> = HashMap::new();
            open.iter()
                .for_each(|connection| *counts.entry(connection.address).or_default() += 1);
            let unprotected = open
                .iter()
                .filter(|connection| !connection.is_protected.load(SeqCst));
            let quietest = unprotected.min_by_key(|connection| {
                (
                    usize::MAX - counts[&connection.address],
                    *connection.last_request(),
                )
            })?;
            quietest.must_close.notify_one();
            self.open
                .retain(|connection| connection.as_ptr() != Arc::as_ptr(quietest));
        }
        let connection = Arc::new(Connection {
            address,
            last_request: Instant::now().into(),
            is_protected: false.into(),
            must_close: Notify::new(),
        });
        self.open.push(Arc::downgrade(&connection));
        Some(connection)
    }
}

/// They get a quarter of the file descriptors at most, so that a game never lacks one.
#[cfg(unix)]
pub(crate) fn room_for_connections() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let wanted = 4 * MOST_CONNECTIONS as u64;
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < wanted) {
        // macOS starts a process with 256, but lets it ask for more. If this fails, fewer can connect.
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: Some(limit.maximum.unwrap_or(wanted).min(wanted)),
                ..limit
            },
        );
    }
    (getrlimit(Resource::Nofile)
        .current
        .unwrap_or(wanted)
        .min(wanted)
        / 4) as usize
}

#[cfg(not(unix))]
pub(crate) fn room_for_connections() -> usize {
    MOST_CONNECTIONS
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn the_address_with_the_most_makes_way_but_never_with_an_upload() {
        let mut room = Connections::new(3);
        let [alone, uploading, stalled] =
            [1, 2, 2].map(|host| room.admit([10, 0, 0, host].into()).unwrap());
        let _upload = uploading.protect();
        let newest = room.admit([10, 0, 0, 2].into()).unwrap();
        let must_close = [&alone, &uploading, &stalled]
            .map(|connection| connection.must_close.notified().now_or_never().is_some());
        assert_eq!(must_close, [false, false, true]);

        let _more_uploads = [alone.protect(), newest.protect()];
        assert!(room.admit([10, 0, 0, 3].into()).is_none());
    }
}
