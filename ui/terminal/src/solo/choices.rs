//! What a solo player chooses, and the screen to choose it on.

use std::ops::RangeInclusive;

use battleship_engine::{Draft, Rules};
use battleship_lang::{Lang, tr};

use crate::screen::{Key, Page};
use crate::wording::ship_name;

/// How many rows, and how many columns, a solo board may have.
pub const SOLO_SIDES: RangeInclusive<u8> = 8..=10;

/// A solo game's board and ships. Values out of range, and no ships, are taken as the nearest that works.
#[derive(Debug, Clone)]
pub struct Choices {
    /// Cells down.
    pub rows: u8,
    /// Cells across.
    pub columns: u8,
    /// The letters of the ships to hide.
    pub ships: Vec<char>,
}

fn preset() -> Rules {
    Rules::preset("solo").unwrap_or_default()
}

impl Default for Choices {
    fn default() -> Self {
        let rules = preset();
        Self {
            rows: rules.grid().rows(),
            columns: rules.grid().columns(),
            ships: rules.ships().iter().map(|kind| kind.letter).collect(),
        }
    }
}

impl Choices {
    pub(super) fn rules(&self) -> Rules {
        let mut draft = Draft {
            rows: clamp(self.rows),
            columns: clamp(self.columns),
            ..Draft::of(&preset()).clone()
        };
        draft.ships.retain(|kind| self.ships.contains(&kind.letter));
        draft.check().unwrap_or_else(|_| preset())
    }
}

fn clamp(side: u8) -> u8 {
    side.clamp(*SOLO_SIDES.start(), *SOLO_SIDES.end())
}

/// The letter of a solo ship, from its Spanish or English name however it is typed.
pub fn solo_ship(text: &str) -> Result<char, battleship_lang::Text> {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphabetic(), "")
    };
    let rules = preset();
    let is_named = |&letter: &char| {
        ship_name(Lang::ENGLISH, &rules, letter)
            .split(' ')
            .any(|name| letters(name) == letters(text))
    };
    rules
        .ships()
        .iter()
        .map(|kind| kind.letter)
        .find(is_named)
        .ok_or_else(|| {
            battleship_lang::text!("usage-choose", choices = "porta-aviones, acorazado, lancha")
        })
}

#[derive(Default)]
pub(super) struct SetUp {
    choices: Choices,
    /// Rows, columns, then each ship.
    line: usize,
}

impl SetUp {
    /// Gives the choices once they are confirmed.
    pub(super) fn key(&mut self, key: Key) -> Option<&Choices> {
        let rules = preset();
        let Choices {
            rows,
            columns,
            ships,
        } = &mut self.choices;
        match (key, self.line) {
            (Key::Enter, _) if !ships.is_empty() => return Some(&self.choices),
            (Key::Arrow(0, down), line) => {
                self.line = line
                    .saturating_add_signed(down.into())
                    .min(rules.ships().len() + 1)
            }
            (Key::Arrow(right, _), 0) => *rows = clamp(rows.saturating_add_signed(right)),
            (Key::Arrow(right, _), 1) => *columns = clamp(columns.saturating_add_signed(right)),
            (Key::Arrow(..) | Key::Char(' '), line @ 2..) => {
                let letter = rules.ships()[line - 2].letter;
                if ships.contains(&letter) {
                    ships.retain(|&other| other != letter)
                } else {
                    ships.push(letter)
                }
            }
            _ => {}
        }
        None
    }

    pub(super) fn page(&self, lang: Lang) -> Page {
        let rules = preset();
        let Choices {
            rows,
            columns,
            ships,
        } = &self.choices;
        let sides = [
            tr!(lang, "solo-rows", rows = format!("{rows:>2}")),
            tr!(lang, "solo-columns", columns = format!("{columns:>2}")),
        ];
        let kinds = rules.ships().iter().map(|kind| {
            let tick = if ships.contains(&kind.letter) {
                'x'
            } else {
                ' '
            };
            let name = ship_name(lang, &rules, kind.letter);
            let length = kind.length;
            tr!(lang, "solo-ship-choice", tick, name, length)
        });
        let lines = sides.into_iter().chain(kinds).enumerate();
        Page {
            title: tr!(lang, "solo-set-up"),
            notes: lines
                .map(|(line, text)| format!("{} {text}", if line == self.line { '>' } else { ' ' }))
                .collect(),
            prompt: if ships.is_empty() {
                tr!(lang, "solo-choose-a-ship")
            } else {
                String::new()
            },
            keys: tr!(lang, "solo-set-up-keys"),
            ..Page::default()
        }
    }
}
