//! One board's games, one after another: against a fleet that never fires, or against a built-in bot.

use battleship_bots::{Bot, Level, SeriesBot, Target, past_game};
use battleship_engine::{
    Board, BySide, Coord, Dice, Fate, Fleet, Game, Move, PlayerView, Rules, Shot, Side,
};

/// What one action has led to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    /// `None` if it was wasted, or the opponent had won already.
    pub(crate) shot: Option<Shot>,
    pub(crate) reward: f32,
    pub(crate) is_terminated: bool,
    pub(crate) is_truncated: bool,
}

#[derive(Clone)]
pub(crate) struct Episodes {
    rules: Rules,
    opponent: Option<SeriesBot>,
    seed: u64,
    /// How many games have begun.
    games: u64,
    /// The shots of this game, wasted ones included.
    shots: usize,
    /// `None` before the first game.
    battle: Option<Battle>,
    is_under_way: bool,
}

#[derive(Clone)]
enum Battle {
    Alone(Box<Board>),
    Against(Box<Contest>),
}

#[derive(Clone)]
struct Contest {
    game: Game,
    /// The side that the learner plays.
    side: Side,
    opponents_view: PlayerView,
    dice: Dice,
}

impl Episodes {
    pub(crate) fn new(rules: &Rules, opponent: Option<Level>, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            opponent: opponent.map(SeriesBot::new),
            seed,
            games: 0,
            shots: 0,
            battle: None,
            is_under_way: false,
        }
    }

    /// With no opponent, the fleets are those that `battleship eval` has with this seed.
    pub(crate) fn begin(&mut self) {
        let Target { fleet, dice, .. } = Target::numbered(&self.rules, self.seed, self.games);
        self.battle = Some(match &mut self.opponent {
            None => Battle::Alone(Board::new(fleet).into()),
            Some(opponent) => Battle::Against(Contest::new(fleet, opponent, dice).into()),
        });
        (self.games, self.shots, self.is_under_way) = (self.games + 1, 0, true);
    }

    /// `None` unless a game is under way.
    pub(crate) fn fire(&mut self, cell: Coord) -> Option<Step> {
        let mut step = match (
            self.battle.as_mut().filter(|_| self.is_under_way)?,
            &mut self.opponent,
        ) {
            (Battle::Alone(board), _) => fire_unopposed(board, cell),
            (Battle::Against(contest), opponent) => contest.fire(cell, opponent.as_mut()?),
        };
        self.shots += 1;
        // Only a player that wastes shots comes so far.
        step.is_truncated = !step.is_terminated && self.shots == self.rules.grid().area();
        self.is_under_way = !step.is_terminated && !step.is_truncated;
        Some(step)
    }

    /// `None` with no opponent.
    pub(crate) fn own_waters(&self) -> Option<&Board> {
        match self.battle.as_ref()? {
            Battle::Alone(_) => None,
            Battle::Against(contest) => Some(contest.game.board(contest.side)),
        }
    }
}

fn fire_unopposed(board: &mut Board, cell: Coord) -> Step {
    let shot = board.fire(cell).ok().map(|outcome| Shot { cell, outcome });
    Step {
        shot,
        reward: if shot.is_some_and(|shot| shot.outcome.is_hit()) {
            0.0
        } else {
            -1.0
        },
        is_terminated: board.is_sunk(),
        is_truncated: false,
    }
}

impl Contest {
    fn new(own_fleet: Fleet, opponent: &mut SeriesBot, mut dice: Dice) -> Self {
        let (side, opponents_fleet) = (
            Side::BOTH[dice.below(2)],
            opponent.place(own_fleet.rules(), &mut dice),
        );
        let game = new_game(BySide::facing(side, own_fleet, opponents_fleet));
        Self {
            opponents_view: game.view(side.other()),
            game,
            side,
            dice,
        }
    }

    /// An opponent that begins does so here too, so that no game is over before its first step.
    fn fire(&mut self, cell: Coord, opponent: &mut SeriesBot) -> Step {
        self.let_fire(opponent);
        let shot = fire_or_waste(&mut self.game, self.side, cell);
        self.let_fire(opponent);
        let ending = self.game.ending();
        if ending.is_some() {
            opponent.remember(&past_game(&self.game, self.side.other()));
        }
        Step {
            shot,
            reward: reward_in(&self.game, self.side),
            is_terminated: ending.is_some(),
            is_truncated: false,
        }
    }

    fn let_fire(&mut self, opponent: &mut SeriesBot) {
        let side = self.side.other();
        while self.game.turn() == Some(side) {
            let cell = opponent.fire(&self.opponents_view, &mut self.dice);
            if let Some(Shot { cell, outcome }) = fire_or_waste(&mut self.game, side, cell) {
                self.opponents_view.record(cell, outcome);
            }
        }
    }
}

pub(crate) fn new_game(whole_fleets: BySide<Fleet>) -> Game {
    Game::new(BySide::default(), whole_fleets)
        .expect("both fleets are whole, and of the same rules")
}

/// A shot at an old cell costs the turn, and gives `None`.
pub(crate) fn fire_or_waste(game: &mut Game, side: Side, cell: Coord) -> Option<Shot> {
    let is_fresh = game.board(side.other()).check(cell).is_ok();
    let action = if is_fresh {
        Move::Shot(cell)
    } else {
        Move::Wasted(cell.into())
    };
    let outcome = game.play(side, action).ok()?;
    is_fresh.then_some(Shot { cell, outcome })
}

pub(crate) fn reward_in(game: &Game, side: Side) -> f32 {
    match game.ending().map(|ending| ending.fate(side)) {
        Some(Fate::Win) => 1.0,
        Some(Fate::Loss) => -1.0,
        Some(Fate::Draw) | None => 0.0,
    }
}
