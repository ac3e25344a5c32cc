//! Choosing a shot: by typing it, by arrows and Space, or by a click.

use battleship_engine::{Aim, Coord, PlayerView, ShotError, printable};
use battleship_lang::{Lang, tr};

use super::Key;
use crate::wording;

const LONGEST_LINE: usize = 20;

/// What the player asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum AimingInput {
    /// The cell has not been fired at.
    Fire(Coord),
    Surrender,
    Help,
    /// It cannot be done, for the reason given. It costs nothing.
    Mistake(String),
}

/// Reads a cell or a word.
pub(crate) fn read_wish(lang: Lang, line: &str, view: &PlayerView) -> AimingInput {
    match (line.trim().to_lowercase().as_str(), line.parse()) {
        (_, Ok(aim)) => check(lang, aim, view),
        ("surrender" | "quit" | "rendirse" | "salir", _) => AimingInput::Surrender,
        ("?" | "help" | "rules" | "score" | "ayuda" | "reglas" | "puntos", _) => AimingInput::Help,
        _ => {
            let line = printable(line.trim());
            AimingInput::Mistake(tr!(lang, "aim-not-a-cell", line = format!("{line:.20}")))
        }
    }
}

fn check(lang: Lang, aim: Aim, view: &PlayerView) -> AimingInput {
    let grid = view.rules().grid();
    let error = match grid.locate(aim) {
        Some(cell) if view.is_fresh(cell) => return AimingInput::Fire(cell),
        Some(_) => ShotError::Repeated,
        None => ShotError::Outside,
    };
    AimingInput::Mistake(wording::bad_shot(lang, aim, grid.last(), error))
}

#[derive(Debug, Clone)]
pub(crate) struct Aiming {
    lang: Lang,
    pub(crate) cursor: Coord,
    typed: String,
    asks_to_surrender: bool,
}

impl Aiming {
    pub(crate) fn new(lang: Lang) -> Self {
        Self {
            lang,
            cursor: Coord::ORIGIN,
            typed: String::new(),
            asks_to_surrender: false,
        }
    }

    pub(crate) fn key(&mut self, key: Key, view: &PlayerView) -> Option<AimingInput> {
        if std::mem::take(&mut self.asks_to_surrender) {
            return matches!(key, Key::Char('y' | 'Y' | 's' | 'S'))
                .then_some(AimingInput::Surrender);
        }
        let grid = view.rules().grid();
        self.cursor = key.moves(self.cursor, grid);
        let is_typing = !self.typed.is_empty();
        match key {
            Key::Char('?') => return Some(AimingInput::Help),
            Key::Enter if is_typing => {
                let wish = read_wish(self.lang, &std::mem::take(&mut self.typed), view);
                if let AimingInput::Fire(cell) = wish {
                    self.cursor = cell;
                }
                return Some(wish);
            }
            Key::Char(letter) | Key::Pasted(letter) if is_typing || letter != ' ' => {
                self.typed
                    .extend((self.typed.len() < LONGEST_LINE).then_some(letter));
            }
            Key::Enter | Key::Char(_) | Key::Click(_) => {
                self.typed.clear();
                return Some(check(self.lang, self.cursor.into(), view));
            }
            Key::Backspace => self.typed.truncate(
                self.typed
                    .floor_char_boundary(self.typed.len().saturating_sub(1)),
            ),
            Key::Escape if !is_typing => self.asks_to_surrender = true,
            _ => self.typed.clear(),
        }
        None
    }

    pub(crate) fn prompt(&self, status: &str) -> String {
        let typed = &self.typed;
        if self.asks_to_surrender {
            tr!(self.lang, "aim-surrender")
        } else {
            format!("{status} > {typed}_")
        }
    }

    /// `help` names what `?` shows.
    pub(crate) fn keys(&self, help: &str) -> String {
        tr!(self.lang, "aim-keys", help)
    }
}
