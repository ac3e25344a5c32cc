//! `battleship replay`: a stored game, forward and back.

use std::io;
use std::time::{Duration, Instant};

use battleship_bots::{Care, Chances};
use battleship_engine::{Game, Side};
use battleship_lang::{Lang, tr};

use super::battle::{open_panels, show_chances, versus};
use crate::screen::{Key, Page, Scene};
use crate::{Left, Screen, Style, game_report, wording};

const PAUSES_MS: [u64; 5] = [1500, 800, 400, 150, 40];

/// Shows a finished game move by move, beginning after so many moves.
pub fn replay(screen: &Screen, game: &Game, shown: usize, shows_chances: bool) -> io::Result<Left> {
    let lang = screen.style.lang;
    screen.run(&mut Replay {
        lang,
        game,
        lines: lines(lang, game),
        shown,
        speed: 2,
        running_since: None,
        shows_chances,
        finished: false,
    })
}

/// The moves and the report, for where there is no terminal. They may end after so many `moves`.
pub fn replay_text(style: Style, game: &Game, moves: Option<usize>) -> String {
    let earlier = moves.and_then(|moves| game.record().replay_to(moves).ok());
    let game = earlier.as_ref().unwrap_or(game);
    format!(
        "{}\n\n{}",
        lines(style.lang, game).join("\n"),
        game_report(style, game)
    )
}

fn lines(lang: Lang, game: &Game) -> Vec<String> {
    game.history()
        .iter()
        .map(|&played| wording::played(lang, game.rules(), Some(&game.names()[played.by]), played))
        .collect()
}

struct Replay<'a> {
    lang: Lang,
    game: &'a Game,
    /// One for each move.
    lines: Vec<String>,
    shown: usize,
    speed: usize,
    running_since: Option<Instant>,
    shows_chances: bool,
    finished: bool,
}

impl Replay<'_> {
    fn go_to(&mut self, moves: usize) {
        self.shown = moves.min(self.lines.len());
        self.running_since = None;
    }
}

impl Scene for Replay<'_> {
    fn page(&self) -> Page {
        let lang = self.lang;
        let shown = self.shown;
        let all = self.lines.len();
        let names = self.game.names();
        let game = self
            .game
            .record()
            .replay_to(shown)
            .unwrap_or_else(|_| self.game.clone());
        let speed = self.speed + 1;
        let state = match game.ending() {
            Some(ending) => wording::ending(lang, names, ending),
            None if self.running_since.is_some() => {
                tr!(lang, "replay-running", speed)
            }
            None => tr!(lang, "replay-paused"),
        };
        let mut panels = open_panels(lang, &game);
        if let Some(next) = self
            .game
            .history()
            .get(shown)
            .filter(|_| self.shows_chances)
        {
            let panel = &mut panels[usize::from(next.by == Side::First)];
            let view = game.view(next.by);
            let chances = Chances::of(&view, Care::Thorough);
            show_chances(lang, panel, &view, chances.as_ref());
            panel.cursor = chances.iter().map(Chances::best).collect();
        }
        Page {
            title: format!(
                "{:<46.46}  {}",
                versus(lang, &names.first, &names.second),
                wording::legend(lang)
            ),
            subtitle: String::new(),
            panels,
            notes: Vec::new(),
            log: self.lines[..shown].to_vec(),
            prompt: tr!(lang, "replay-move", shown, all, state),
            keys: tr!(lang, "replay-keys"),
        }
    }

    fn key(&mut self, key: Key) {
        match key {
            Key::Arrow(right, down) => {
                self.go_to(self.shown.saturating_add_signed((right + 10 * down).into()))
            }
            Key::Home => self.go_to(0),
            Key::End => self.go_to(usize::MAX),
            Key::Char(' ') if self.running_since.is_some() => self.running_since = None,
            Key::Char(' ') => {
                self.shown %= self.lines.len().max(1);
                self.running_since = Some(Instant::now());
            }
            Key::Char('+' | '=') => self.speed = (self.speed + 1).min(PAUSES_MS.len() - 1),
            Key::Char('c' | 'C') => self.shows_chances = !self.shows_chances,
            Key::Char('-') => self.speed = self.speed.saturating_sub(1),
            _ => self.finished = key.closes(),
        }
    }

    fn tick(&mut self) {
        if self
            .running_since
            .is_some_and(|since| since.elapsed() >= Duration::from_millis(PAUSES_MS[self.speed]))
        {
            self.go_to(self.shown + 1);
            self.running_since = (self.shown < self.lines.len()).then(Instant::now);
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
