//! A progress bar on standard error, where that is a terminal.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Does `work`, and shows meanwhile how much of `total` is `done`.
pub(crate) fn during<T>(total: u64, done: impl Fn() -> u64 + Send, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_position(done());
    let (working, is_working) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while is_working.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(done());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
