//! Ctrl-Z and SIGTSTP, which must give the terminal back before they stop the program. Windows has neither.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Suspending {
    is_asked_for: Arc<AtomicBool>,
}

impl Suspending {
    pub(super) fn new() -> io::Result<Self> {
        let is_asked_for = Arc::<AtomicBool>::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, is_asked_for.clone())?;
        Ok(Self { is_asked_for })
    }

    pub(super) fn ask(&self) {
        self.is_asked_for.store(cfg!(unix), Ordering::SeqCst);
    }

    pub(super) fn take_request(&self) -> bool {
        self.is_asked_for.swap(false, Ordering::SeqCst)
    }

    pub(super) fn wait_to_be_continued(&self) -> io::Result<()> {
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        Ok(())
    }
}
