//! What a long run says meanwhile, on standard error.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use battleship_lang::{Lang, Text, tr};
use indicatif::{ProgressBar, ProgressStyle};

use crate::exit::complain;

const REDRAW_EVERY: Duration = Duration::from_millis(100);
const LINE_EVERY: Duration = Duration::from_secs(3);

pub(crate) fn warn(lang: Lang, warnings: &[Text]) {
    for warning in warnings {
        complain(warning.get(lang));
    }
}

/// Does `work`, and shows meanwhile on a terminal how much of `total` is `done`.
pub(crate) fn during<T>(total: u64, done: impl Fn() -> u64 + Send, work: impl FnOnce() -> T) -> T {
    show_during(None, total, done, work)
}

/// The same for a step whose items have been `verb`, with a line every few seconds where standard error is no terminal.
pub(crate) fn of_step<T>(
    lang: Lang,
    verb: &str,
    total: u64,
    done: impl Fn() -> u64 + Send,
    work: impl FnOnce() -> T,
) -> T {
    if total == 0 { work() } else { show_during(Some((lang, verb)), total, done, work) }
}

fn show_during<T>(
    step: Option<(Lang, &str)>,
    total: u64,
    done: impl Fn() -> u64 + Send,
    work: impl FnOnce() -> T,
) -> T {
    let lines = step.filter(|_| !stderr().is_terminal());
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar =
        ProgressBar::new(total).with_style(style).with_message(step.map_or("", |(_, verb)| verb).to_owned());
    let (working, is_working) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut last_line = Instant::now();
            while is_working.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                let done = done();
                bar.set_position(done);
                if let Some((lang, verb)) = lines.filter(|_| last_line.elapsed() >= LINE_EVERY) {
                    complain(&tr!(lang, "progress-step", verb, done, total));
                    last_line = Instant::now();
                }
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}

/// One line on a terminal, which goes when this is dropped.
pub(crate) struct Spinner(ProgressBar);

impl Spinner {
    pub(crate) fn new() -> Self {
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(REDRAW_EVERY);
        Self(spinner)
    }

    pub(crate) fn show(&self, line: String) {
        self.0.set_message(line);
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
