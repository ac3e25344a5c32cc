//! A solo game in progress, however it is shown.

use battleship_engine::{Board, Coord, Dice, Fleet, PlayerView, Ship};
use battleship_lang::{Lang, tr};

use super::{Choices, SoloScore, score};
use crate::Style;
use crate::chart::Chart;
use crate::wording::{self, ship_name};

pub(super) struct Solo {
    lang: Lang,
    board: Board,
    view: PlayerView,
}

impl Solo {
    pub(super) fn new(lang: Lang, choices: &Choices, dice: &mut Dice) -> Self {
        let rules = choices.rules();
        Self {
            lang,
            board: Board::new(Fleet::random(&rules, dice)),
            view: PlayerView::new(Fleet::empty(&rules)),
        }
    }

    pub(super) fn view(&self) -> &PlayerView {
        &self.view
    }

    pub(super) fn is_won(&self) -> bool {
        self.board.is_sunk()
    }

    /// Fires, and says what happened.
    pub(super) fn fire(&mut self, cell: Coord) -> String {
        match self.board.fire(cell) {
            Ok(outcome) => {
                self.view.record(cell, outcome);
                wording::shot(self.lang, self.view.rules(), None, cell, outcome)
            }
            Err(error) => {
                wording::bad_shot(self.lang, cell, self.view.rules().grid().last(), error)
            }
        }
    }

    pub(super) fn chart(&self, is_over: bool) -> Chart {
        if is_over {
            Chart::open(&self.board)
        } else {
            Chart::enemy(&self.view)
        }
    }

    fn name(&self, ship: &Ship) -> String {
        ship_name(self.lang, self.view.rules(), ship.letter())
    }

    /// The ships still to find, with their lengths.
    pub(super) fn afloat(&self) -> Vec<String> {
        let afloat = self
            .board
            .fleet()
            .ships()
            .iter()
            .filter(|ship| !self.board.sunk().contains(ship));
        afloat
            .map(|ship| format!("{} [{}]", self.name(ship), ship.length()))
            .collect()
    }

    pub(super) fn figures(&self) -> [String; 2] {
        let shots = self.board.shots().len();
        let points = score::points(&self.board);
        [
            tr!(self.lang, "solo-shots", shots),
            tr!(self.lang, "solo-points", points),
        ]
    }

    pub(super) fn score(&self) -> SoloScore {
        let rules = self.view.rules();
        let ships: String = rules.ships().iter().map(|kind| kind.letter).collect();
        SoloScore {
            set_up: format!("{}x{} {ships}", rules.grid().columns(), rules.grid().rows()),
            points: score::points(&self.board),
        }
    }

    pub(super) fn result(&self) -> String {
        if self.is_won() {
            tr!(self.lang, "solo-victory")
        } else {
            tr!(self.lang, "solo-surrendered")
        }
    }

    pub(super) fn closing_text(&self, style: Style) -> String {
        let names: Vec<String> = self
            .board
            .sunk()
            .iter()
            .map(|ship| self.name(ship))
            .collect();
        let names = if names.is_empty() {
            tr!(self.lang, "solo-no-ships")
        } else {
            names.join(", ")
        };
        let sunk = tr!(self.lang, "solo-ships-sunk", names);
        let [shots, points] = self.figures();
        format!(
            "{}\n{shots}\n{sunk}\n{points}\n",
            style.boards(&[(&self.result(), &self.chart(true))])
        )
    }
}
