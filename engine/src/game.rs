//! A battle: whose turn it is, and when it ends.

use battleship_lang::{Explain, Lang, tr};

use crate::{
    Board, BySide, Draft, Ending, Fleet, Move, Outcome, PlayedMove, Reason, Rules, ShotError, Side,
    Turns,
};

/// Why two fleets cannot meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum SetupError {
    Incomplete(Side),
    DifferentRules,
}

impl Explain for SetupError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Incomplete(side) => tr!(lang, "setup-incomplete", side = side.name()),
            Self::DifferentRules => tr!(lang, "setup-different-rules"),
        }
    }
}

/// Why a move cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum MoveError {
    Over,
    OutOfTurn,
    Shot(#[from] ShotError),
}

impl Explain for MoveError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Over => tr!(lang, "move-game-over"),
            Self::OutOfTurn => tr!(lang, "move-out-of-turn"),
            Self::Shot(error) => error.explain(lang),
        }
    }
}

/// A game from its first shot to its ending.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    names: BySide<String>,
    /// Each side's own waters.
    boards: BySide<Board>,
    history: Vec<PlayedMove>,
    shots_used: BySide<u32>,
    phase: Phase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Turn(Side),
    Free,
    /// The second fleet is sunk, and its owner may still draw.
    LastShot,
    Over(Ending),
}

const FIRST_WINS: Phase = Phase::Over(Ending {
    winner: Some(Side::First),
    reason: Reason::Sunk,
});

impl Game {
    /// Begins a battle. Fails if a fleet is smaller than the rules allow.
    pub fn new(names: BySide<String>, fleets: BySide<Fleet>) -> Result<Self, SetupError> {
        let rules = fleets.first.rules();
        if rules != fleets.second.rules() {
            return Err(SetupError::DifferentRules);
        }
        let may_sail = |fleet: &Fleet| {
            fleet.is_complete() || (Draft::of(rules).smaller_fleet && !fleet.ships().is_empty())
        };
        if let Some(side) = Side::BOTH
            .into_iter()
            .find(|&side| !may_sail(&fleets[side]))
        {
            return Err(SetupError::Incomplete(side));
        }
        let phase = if rules.turns() == Turns::Free {
            Phase::Free
        } else {
            Phase::Turn(Side::First)
        };
        Ok(Self {
            names,
            boards: fleets.map(Board::new),
            history: Vec::new(),
            shots_used: BySide::default(),
            phase,
        })
    }

    /// A game that ended before there were two fleets. Its boards are empty.
    pub fn unplayed(names: BySide<String>, rules: &Rules, ending: Ending) -> Self {
        let boards = BySide::from_fn(|_| Board::new(Fleet::empty(rules)));
        Self {
            names,
            boards,
            history: Vec::new(),
            shots_used: BySide::default(),
            phase: Phase::Over(ending),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.boards.first.fleet().rules()
    }

    /// For teams that have been renamed since.
    pub fn rename(&mut self, names: BySide<String>) {
        self.names = names;
    }

    pub fn names(&self) -> &BySide<String> {
        &self.names
    }

    /// The waters that hold `side`'s fleet, with nothing hidden.
    pub fn board(&self, side: Side) -> &Board {
        &self.boards[side]
    }

    /// Every move so far.
    pub fn history(&self) -> &[PlayedMove] {
        &self.history
    }

    /// How many shots `side` has fired, wasted ones included.
    pub fn shots_used(&self, side: Side) -> u32 {
        self.shots_used[side]
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }

    /// Whether only the second player's last shot remains.
    pub fn awaits_last_shot(&self) -> bool {
        self.phase == Phase::LastShot
    }

    /// Whether `side` may move now.
    pub fn may_move(&self, side: Side) -> bool {
        match self.phase {
            Phase::Turn(turn) => side == turn,
            Phase::Free => self.has_shots_left(side),
            Phase::LastShot => side == Side::Second,
            Phase::Over(_) => false,
        }
    }

    /// Who moves next, until the game is over. Under free turns, whoever is behind.
    pub fn turn(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.may_move(side))
            .min_by_key(|&side| self.shots_used[side])
    }

    /// Makes a move. On an error the game is unchanged.
    pub fn play(&mut self, by: Side, action: Move) -> Result<Outcome, MoveError> {
        if self.ending().is_some() {
            return Err(MoveError::Over);
        } else if !self.may_move(by) {
            return Err(MoveError::OutOfTurn);
        }
        let outcome = match action {
            Move::Shot(cell) => self.boards[by.other()].fire(cell)?,
            Move::Pass | Move::Wasted(_) => Outcome::Miss,
        };
        self.shots_used[by] += u32::from(action != Move::Pass);
        self.history.push(PlayedMove {
            by,
            action,
            outcome,
        });
        self.phase = self.phase_after(by, outcome);
        Ok(outcome)
    }

    /// Ends the game from outside: a surrender, a clock, a withdrawal. An earlier ending stands, and so does
    /// the win of a first player who has sunk everything.
    pub fn stop(&mut self, ending: Ending) {
        self.phase = match self.phase {
            Phase::Turn(_) | Phase::Free => Phase::Over(ending),
            Phase::LastShot => FIRST_WINS,
            over @ Phase::Over(_) => over,
        };
    }

    /// Ends the game against `loser`, as [`stop`](Self::stop) does.
    pub fn forfeit(&mut self, loser: Side, reason: Reason) {
        self.stop(Ending {
            winner: Some(loser.other()),
            reason,
        });
    }

    /// Ends the game against the sides that are `out`, unless shots have decided it.
    pub fn disqualify(&mut self, out: BySide<bool>) {
        let ending = Ending {
            winner: Side::BOTH.into_iter().find(|&side| !out[side]),
            reason: Reason::Forfeit,
        };
        match self.ending().map(|ending| ending.reason) {
            _ if !out.first && !out.second => {}
            Some(Reason::Surrender | Reason::Timeout | Reason::Withdrawn) => {
                self.phase = Phase::Over(ending)
            }
            _ => self.stop(ending),
        }
    }

    fn phase_after(&self, mover: Side, outcome: Outcome) -> Phase {
        let draw = |reason| {
            Phase::Over(Ending {
                winner: None,
                reason,
            })
        };
        let sank_all = self.boards[mover.other()].is_sunk();
        let keeps_turn = outcome.is_hit() && self.rules().turns() == Turns::HitAgain;
        let next = if keeps_turn { mover } else { mover.other() };
        match self.phase {
            Phase::LastShot if sank_all => draw(Reason::LastShot),
            Phase::LastShot => FIRST_WINS,
            Phase::Turn(Side::First) if sank_all && self.last_shot_could_draw() => Phase::LastShot,
            _ if sank_all => Phase::Over(Ending {
                winner: Some(mover),
                reason: Reason::Sunk,
            }),
            _ if !self.has_shots_left(next) && !self.has_shots_left(next.other()) => {
                draw(Reason::ShotLimit)
            }
            Phase::Free => Phase::Free,
            _ => Phase::Turn(if self.has_shots_left(next) {
                next
            } else {
                next.other()
            }),
        }
    }

    fn last_shot_could_draw(&self) -> bool {
        Draft::of(self.rules()).last_shot
            && self.has_shots_left(Side::Second)
            && self.boards.first.intact_cells() == 1
    }

    fn has_shots_left(&self, side: Side) -> bool {
        let limit = Draft::of(self.rules()).shot_limit;
        limit == 0 || self.shots_used[side] < limit
    }
}
