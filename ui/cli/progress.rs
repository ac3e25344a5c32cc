//! What a long run says meanwhile, on standard error.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use battleship_competition::Progress;
use battleship_engine::printable;
use battleship_lang::{Explain, Lang, Text};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exit::complain;

const REDRAW_EVERY: Duration = Duration::from_millis(100);
const LINE_EVERY: Duration = Duration::from_secs(3);

pub(crate) fn warn(lang: Lang, warnings: &[Text]) {
    for warning in warnings {
        complain(warning.get(lang));
    }
}

/// Does `work`, and shows meanwhile on a terminal how much is done, and of how much.
pub(crate) fn during<T>(progress: impl Fn() -> (u64, u64) + Send, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::new(progress().1).with_style(style("{wide_bar} {pos}/{len} {eta}"));
    let (working, is_working) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while is_working.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = progress();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// A tournament's progress: a bar on a terminal, and elsewhere a line for a change, a few seconds apart.
pub(crate) struct RunProgress {
    lang: Lang,
    bar: Steps,
    last_line: Instant,
    /// The last line, without its guess at the time left.
    last_news: String,
}

impl RunProgress {
    pub(crate) fn new(lang: Lang) -> Self {
        Self {
            lang,
            bar: Steps::new(),
            last_line: Instant::now(),
            last_news: String::new(),
        }
    }

    pub(crate) fn warn(&self, line: &Text) {
        self.bar.0.suspend(|| complain(line.get(self.lang)));
    }

    pub(crate) fn show(&mut self, progress: &Progress) {
        let line = progress.explain(self.lang);
        if self.bar.0.is_hidden() && self.last_line.elapsed() >= LINE_EVERY {
            let news = Progress {
                time_left: None,
                ..progress.clone()
            }
            .explain(self.lang);
            if news != self.last_news {
                complain(&line);
                (self.last_line, self.last_news) = (Instant::now(), news);
            }
        }
        self.bar.show(progress.done, progress.total, &line);
    }
}

/// A bar with a line beside it, on a terminal, which goes when this is dropped.
pub(crate) struct Steps(ProgressBar);

impl Steps {
    pub(crate) fn new() -> Self {
        Self(
            ProgressBar::new(1)
                .with_style(style("{bar:12} {wide_msg}"))
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub(crate) fn show(&self, done: u64, total: u64, line: &str) {
        self.0.set_length(total);
        self.0.set_position(done);
        self.0.set_message(printable(line));
    }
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

#[cfg(test)]
mod tests {
    use battleship_competition::Stage;

    use super::*;

    #[test]
    fn a_line_says_how_long_is_left_and_who_holds_it_up() {
        let time_left = Some(Duration::from_secs(170));
        let progress = Progress {
            stage: Stage::League,
            done: 3,
            total: 40,
            waiting_for: vec!["Ana".into()],
            time_left,
        };
        assert_eq!(
            progress.explain(Lang::ENGLISH),
            "Played 3 of 40 games. About 3 min left. Waiting for Ana."
        );
    }
}
