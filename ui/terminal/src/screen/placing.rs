//! Placing a fleet with the cursor.

use battleship_engine::{Coord, Dice, Fleet, Orientation, Placement, Rules, ShipKind};
use battleship_lang::{Lang, tr};

use super::{Key, Page, Panel};
use crate::chart::{Chart, Tile};
use crate::wording::{self, ship_name};

pub(crate) struct Placing {
    lang: Lang,
    fleet: Fleet,
    cursor: Coord,
    orientation: Orientation,
}

impl Placing {
    pub(crate) fn new(lang: Lang, rules: &Rules) -> Self {
        Self {
            lang,
            fleet: Fleet::empty(rules),
            cursor: Coord::ORIGIN,
            orientation: Orientation::Horizontal,
        }
    }

    /// Gives the fleet once it is complete and confirmed.
    pub(crate) fn key(&mut self, key: Key, dice: &mut Dice) -> Option<Fleet> {
        let rules = self.fleet.rules().clone();
        let was_at = self.cursor;
        self.cursor = key.moves(self.cursor, rules.grid());
        match (key, self.held()) {
            (Key::Char('r' | 'R'), _) => self.orientation = self.orientation.turned(),
            (Key::Char('a' | 'A'), Some(_)) => self.fleet = self.fleet.filled(dice),
            (Key::Char('a' | 'A'), None) => self.fleet = Fleet::random(&rules, dice),
            (Key::Backspace, _) => {
                let mut kept = self.fleet.placements();
                kept.pop();
                self.fleet = Fleet::of(&rules, kept).ok()?;
            }
            // The first click shows where the ship would lie.
            (Key::Click(cell), _) if cell != was_at => {}
            // The page already says why an illegal one stays in hand.
            (Key::Enter | Key::Char(' ') | Key::Click(_), Some((_, placement))) => {
                self.fleet.place(placement).ok()?;
            }
            (Key::Enter, None) => return Some(self.fleet.clone()),
            _ => {}
        }
        None
    }

    fn held(&self) -> Option<(&ShipKind, Placement)> {
        self.fleet.missing().next().map(|kind| {
            (
                kind,
                Placement::new(kind.letter, self.cursor, self.orientation),
            )
        })
    }

    pub(crate) fn page(&self, player: &str) -> Page {
        let lang = self.lang;
        let rules = self.fleet.rules();
        let mut panel = Panel::new(tr!(lang, "your-fleet"), Chart::own(&self.fleet, &[]));
        let mut prompt = tr!(lang, "placing-ready");
        if let Some((kind, placement)) = self.held() {
            let (right, down) = if self.orientation == Orientation::Horizontal {
                (1, 0)
            } else {
                (0, 1)
            };
            let cells = std::iter::successors(Some(self.cursor), |cell| cell.offset(right, down));
            panel.cursor = cells.take(kind.length.into()).collect();
            let fault = self
                .fleet
                .check(placement)
                .err()
                .map(|error| wording::bad_place(lang, error));
            let tile = if fault.is_some() {
                Tile::Illegal
            } else {
                Tile::Ship(kind.letter)
            };
            for &cell in panel.cursor.iter() {
                panel.chart.set(cell, tile);
            }
            let name = ship_name(lang, rules, kind.letter);
            let cell = self.cursor;
            prompt = match fault {
                Some(fault) => tr!(lang, "placing-refused", name, cell, fault),
                None => tr!(lang, "placing-ask", name, cell),
            };
        }
        let to_place = rules.ships().iter().filter_map(|kind| {
            let left = self
                .fleet
                .missing()
                .filter(|missing| missing.letter == kind.letter)
                .count();
            let shape = kind.letter.to_string().repeat(kind.length.into());
            (left > 0).then(|| {
                format!(
                    "{left} x {shape:<5} {}",
                    ship_name(lang, rules, kind.letter)
                )
            })
        });
        let heading = if self.fleet.is_complete() {
            String::new()
        } else {
            tr!(lang, "placing-list")
        };
        Page {
            subtitle: String::new(),
            title: tr!(lang, "placing-title", player),
            panels: vec![panel],
            notes: [heading].into_iter().chain(to_place.take(11)).collect(),
            log: Vec::new(),
            prompt,
            keys: tr!(lang, "placing-keys"),
        }
    }
}
