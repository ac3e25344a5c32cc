//! One person's games against a program of their own. A new game ends the one before.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::response::IntoResponse;
use battleship_engine::{self as engine, Aim, BySide, Fleet, Game, Side};
use battleship_games::{GameWithAProgram, ProgramOpponent};
use battleship_protocol::Rejection;

use super::answers::{Answer, hint};
use super::refusal::PlayRefusal;
use crate::api::{
    Action, Battle, BattleResult, MoveRequest, NewGameRequest, Phase, Rules, Secret, Ship, Shot,
};

/// A quick program's answer comes with the person's own shot.
const WAIT_FOR_AN_ANSWER: Duration = Duration::from_millis(500);

pub(super) struct ProgramGames {
    program: Arc<ProgramOpponent>,
    current: Mutex<Option<Current>>,
}

struct Current {
    secret: Secret,
    names: BySide<String>,
    fleet: Fleet,
    refereed: GameWithAProgram,
}

impl ProgramGames {
    pub(super) fn new(program: Arc<ProgramOpponent>) -> Self {
        Self {
            program,
            current: Mutex::default(),
        }
    }

    pub(super) fn opponent(&self) -> &str {
        self.program.name()
    }

    pub(super) fn begin(&self, wish: NewGameRequest, fleet: Fleet) -> Answer {
        let mut current = self.current.lock().expect("a panic ends the process");
        current.take_if(|current| current.secret != wish.secret);
        let new = || Current {
            refereed: self.program.begin(&wish.name, fleet.clone()),
            names: BySide::new(wish.name, self.opponent().into()),
            secret: wish.secret,
            fleet,
        };
        current.get_or_insert_with(new).battle()
    }

    pub(super) fn make_move(&self, request: MoveRequest) -> Answer {
        let mut current = self.current.lock().expect("a panic ends the process");
        let current = current
            .as_mut()
            .filter(|current| current.secret == request.secret)
            .ok_or(PlayRefusal::UnknownSecret)?;
        match request.action {
            Action::Look => {}
            Action::Fire { cell } => {
                current.fire(cell.parse().map_err(|_| PlayRefusal::NotACell)?)?
            }
            Action::Surrender | Action::Withdraw => current.refereed.finish(),
            Action::Hint => return hint(&current.at_own_turn()?.view(Side::First)),
        }
        current.battle()
    }
}

impl Current {
    fn at_own_turn(&self) -> Result<Game, PlayRefusal> {
        self.refereed
            .game()
            .filter(|game| game.may_move(Side::First))
            .ok_or(PlayRefusal::NotYourTurn)
    }

    fn fire(&self, aim: Aim) -> Result<(), PlayRefusal> {
        let before = self.at_own_turn()?;
        let grid = before.rules().grid();
        let cell = grid
            .locate(aim)
            .ok_or(PlayRefusal::Rejected(Rejection::ShotOutside {
                aim,
                last: grid.last().into(),
            }))?;
        before
            .board(Side::Second)
            .check(cell)
            .map_err(|_| PlayRefusal::Rejected(Rejection::RepeatedShot(aim)))?;
        self.refereed.fire(cell);
        let began = Instant::now();
        let is_worth_showing = |game: Game| {
            let is_played = game.history().len() > before.history().len();
            game.ending().is_some()
                || (is_played
                    && (game.may_move(Side::First) || began.elapsed() > WAIT_FOR_AN_ANSWER))
        };
        while !self.refereed.game().is_some_and(is_worth_showing) {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }

    fn battle(&self) -> Answer {
        let game = self.refereed.game();
        let ending = game.as_ref().and_then(Game::ending);
        let shots_at = |side| {
            let shots = game.iter().flat_map(|game| game.board(side).shots());
            shots
                .map(|&engine::Shot { cell, outcome }| Shot::new(cell, outcome))
                .collect()
        };
        let battle = Battle {
            rules: Rules::of(self.fleet.rules()),
            names: self.names.clone(),
            match_name: None,
            phase: match &game {
                None => Phase::Waiting,
                Some(_) if ending.is_some() => Phase::Over,
                Some(game) if game.may_move(Side::First) => Phase::OwnTurn,
                Some(_) => Phase::OthersTurn,
            },
            verdict: ending.map(|ending| BattleResult {
                fate: ending.fate(Side::First),
                reason: Some(ending.reason),
            }),
            game: ending.and(self.refereed.id()),
            fleet: Ship::all_of(&self.fleet),
            shots: shots_at(Side::Second),
            incoming: shots_at(Side::First),
            seconds_left: None,
            is_rematch_wanted: false,
            notes: self.refereed.news(),
        };
        Ok(Json(battle).into_response())
    }
}
