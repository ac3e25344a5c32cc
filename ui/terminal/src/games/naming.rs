//! Asking two people for their names.

use battleship_engine::{BySide, Side};
use battleship_lang::{Lang, tr};

use crate::screen::{Key, Page};

const LONGEST_NAME: usize = 20;

pub(super) struct Naming {
    lang: Lang,
    /// At first those that are offered.
    names: BySide<String>,
    asked: Side,
    typed: String,
}

impl Naming {
    pub(super) fn new(lang: Lang, names: BySide<String>) -> Self {
        Self {
            lang,
            names,
            asked: Side::First,
            typed: String::new(),
        }
    }

    /// Returns both names once it has them.
    pub(super) fn key(&mut self, key: Key) -> Option<BySide<String>> {
        match key {
            Key::Char(letter) | Key::Pasted(letter)
                if self.typed.chars().count() < LONGEST_NAME && !letter.is_control() =>
            {
                self.typed.push(letter)
            }
            Key::Backspace => drop(self.typed.pop()),
            Key::Enter => {
                if !self.typed.trim().is_empty() {
                    self.names[self.asked] = self.typed.trim().into();
                }
                self.typed.clear();
                let is_done = self.asked == Side::Second;
                self.asked = Side::Second;
                return is_done.then(|| self.names.clone());
            }
            _ => {}
        }
        None
    }

    pub(super) fn page(&self) -> Page {
        let offered = &self.names[self.asked];
        Page {
            title: tr!(self.lang, "play-who-plays"),
            prompt: format!(
                "{} > {}_",
                tr!(self.lang, "play-ask-name", offered),
                self.typed
            ),
            keys: tr!(self.lang, "play-naming-keys"),
            ..Page::default()
        }
    }
}
