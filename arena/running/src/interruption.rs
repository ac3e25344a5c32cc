//! Asking another thread to give up the build or the game that it is waiting for.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

thread_local! {
    static OF_THIS_THREAD: RefCell<Interruption> = RefCell::default();
}

/// Its clones share one request. Every loop that waits for a program looks at [`is_interrupted`].
#[derive(Debug, Clone, Default)]
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// Does the `work` on this thread, so that a [request](Self::request) ends it early.
    pub fn allow_during<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = OF_THIS_THREAD.replace(self);
        let result = work();
        OF_THIS_THREAD.set(outer);
        result
    }

    pub fn request(&self) {
        self.0.store(true, SeqCst);
    }
}

pub fn is_interrupted() -> bool {
    OF_THIS_THREAD.with_borrow(|own| own.0.load(SeqCst))
}
