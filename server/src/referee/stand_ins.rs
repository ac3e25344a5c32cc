//! Games against a program that the server's host runs. The program plays a game of its own against a copy of the player, and its
//! shots are played here as their turns come. So it can be run again after a restart, and the game goes on.

use std::collections::VecDeque;

use battleship_engine::{BySide, Dice, Ending, Fleet, Game, Move, Reason, Rules, Side};
use battleship_protocol::Token;
use battleship_store::{Remarks, StoredGame};

use super::pairing::ReadySide;
use super::{Battle, Occupant, PlayerLocation, Referee, StandIn};
use crate::clock::Now;
use crate::log::LogLine;

const NO_WINNER: Ending = Ending {
    winner: None,
    reason: Reason::Withdrawn,
};

/// A stand-in must be run. It plays the second side.
#[derive(Debug)]
pub struct Summons {
    pub stand_in: StandIn,
    pub opponent: String,
    pub opponents_fleet: Fleet,
    pub seed: u64,
    /// Its game began in an earlier run of the server, so only its shots are wanted.
    pub is_resumed: bool,
}

/// What a stand-in has done in its own game.
#[derive(Debug)]
pub enum StandInNews {
    Placed(Fleet),
    Fired(Move),
    /// The stand-in's own game is over. No news follows this.
    Ended(Box<StoredGame>),
}

impl StandInNews {
    /// For a stand-in that could not be run, through no fault of its own.
    pub fn never_ran(rules: &Rules) -> Self {
        Self::ended_unplayed(rules, NO_WINNER, Remarks::default())
    }

    pub fn ended_unplayed(rules: &Rules, ending: Ending, remarks: Remarks) -> Self {
        Self::Ended(Box::new(StoredGame {
            id: 0,
            started: 0,
            ended: 0,
            game: Game::unplayed(BySide::default(), rules, ending),
            remarks: BySide::new(Remarks::default(), remarks),
        }))
    }
}

#[derive(Debug, Default)]
pub(crate) struct StandInRun {
    /// Those that have not been played here yet.
    moves: VecDeque<Move>,
    is_resumed: bool,
    /// Its own game, once that is over.
    report: Option<Box<StoredGame>>,
}

impl StandInRun {
    /// A forfeit in its own game counts only if this one ended that way too.
    pub(super) fn into_remarks(self, ending: Ending) -> Remarks {
        let mut remarks = self
            .report
            .map(|own| own.remarks.second)
            .unwrap_or_default();
        remarks
            .forfeit
            .take_if(|_| ending.reason != Reason::Forfeit);
        remarks
    }
}

impl Referee {
    pub(crate) fn set_stand_ins(&mut self, stand_ins: Vec<StandIn>) {
        self.settings.stand_ins = stand_ins;
    }

    /// It does nothing unless this player, whose fleet is complete, waits for a stand-in.
    pub(super) fn summon_for_the_lobby(&mut self, number: u64) {
        let waiting = &self.lobby[&number];
        if let Some(stand_in) = waiting.stand_in.clone() {
            let summons = Summons {
                stand_in,
                opponent: waiting.player.team.clone(),
                opponents_fleet: self.fleet_of(waiting),
                seed: seed_of_the_stand_in(waiting.seed),
                is_resumed: false,
            };
            self.effects
                .summonses
                .push((waiting.player.token.clone(), summons));
        }
    }

    /// It does nothing unless this battle's stand-in was running when the server stopped.
    pub(super) fn summon_again(&mut self, id: u64) {
        if let Some(Battle {
            game, occupants, ..
        }) = self.battles.get_mut(&id)
            && let Occupant::Team(player) = &occupants.first
            && let Occupant::StandIn {
                stand_in,
                seed,
                run: run @ None,
            } = &mut occupants.second
            && game.ending().is_none()
        {
            *run = Some(Box::new(StandInRun {
                is_resumed: true,
                ..StandInRun::default()
            }));
            let summons = Summons {
                stand_in: stand_in.clone(),
                opponent: player.team.clone(),
                opponents_fleet: game.board(Side::First).fleet().clone(),
                seed: *seed,
                is_resumed: true,
            };
            self.effects.summonses.push((player.token.clone(), summons));
        }
    }

    /// The `token` is its opponent's, who may have left meanwhile.
    pub(crate) fn hear_from_a_stand_in(&mut self, now: Now, token: &Token, news: StandInNews) {
        self.now = now;
        match self.locations.get(token) {
            Some(&PlayerLocation::Lobby(number)) => self.begin_with_a_stand_in(number, news),
            Some(&PlayerLocation::Battle(id, _)) => {
                if let Some(run) = self.battles.get_mut(&id).and_then(Battle::stand_in_run) {
                    match news {
                        StandInNews::Placed(_) => {}
                        StandInNews::Fired(choice) => run.moves.push_back(choice),
                        StandInNews::Ended(own) => run.report = Some(own),
                    }
                }
                self.advance(id);
            }
            None => {}
        }
    }

    fn begin_with_a_stand_in(&mut self, number: u64, news: StandInNews) {
        let waiting = &self.lobby[&number];
        let (Some(stand_in), seed) = (waiting.stand_in.clone(), seed_of_the_stand_in(waiting.seed))
        else {
            return;
        };
        let name = stand_in.name.clone();
        let occupant = |report| Occupant::StandIn {
            stand_in,
            seed,
            run: Some(Box::new(StandInRun {
                report,
                ..StandInRun::default()
            })),
        };
        match news {
            StandInNews::Placed(fleet) if let Some(player) = self.take_from_the_lobby(number) => {
                let occupant = occupant(None);
                self.begin(BySide::new(
                    player,
                    ReadySide {
                        name,
                        fleet,
                        occupant,
                    },
                ));
            }
            // It has failed before it had a fleet.
            StandInNews::Ended(own) if let Some(player) = self.take_from_the_lobby(number) => {
                let names = BySide::new(player.name, name);
                let game = Game::unplayed(names, &self.settings.rules, ending_without_it(&own));
                self.open_battle(game, BySide::new(player.occupant, occupant(Some(own))));
            }
            _ => {}
        }
    }

    /// Makes the stand-in's move if that is due, or ends the game if it has none left. Returns whether anything changed.
    pub(super) fn play_for_the_stand_in(&mut self, id: u64) -> bool {
        let Some(battle) = self
            .battles
            .get_mut(&id)
            .filter(|battle| battle.may_fire(Side::Second))
        else {
            return false;
        };
        let Some(run) = battle.stand_in_run() else {
            return false;
        };
        match (
            run.moves.pop_front(),
            run.report.as_deref().map(ending_without_it),
        ) {
            // The turns that it wasted before the restart have been paid for.
            (Some(Move::Wasted(_) | Move::Pass), _) if run.is_resumed => {}
            // The engine refuses the shots that it had fired by then.
            (Some(choice), _) => _ = battle.play(Side::Second, choice, self.now.game_time),
            (None, Some(ending)) => battle.game.stop(ending),
            (None, None) => return false,
        }
        true
    }

    /// The moves that this player has made so far, and whether it may make more.
    pub(crate) fn moves_of(&self, token: &Token) -> (Vec<Move>, bool) {
        match self.locations.get(token) {
            Some(&PlayerLocation::Battle(id, side)) => {
                let game = &self.battles[&id].game;
                let own = game.history().iter().filter(|played| played.by == side);
                (
                    own.map(|played| played.action).collect(),
                    game.ending().is_none(),
                )
            }
            location => (Vec::new(), location.is_some()),
        }
    }

    /// A round's game between two stand-ins, which their host has refereed.
    pub(crate) fn record_a_duel(&mut self, stored: StoredGame) {
        let id = self.next_game_id();
        let names = stored.game.names();
        self.effects
            .log
            .extend(stored.game.ending().map(|ending| LogLine::Over {
                id,
                winner: ending.winner.map(|side| names[side].clone()),
                reason: ending.reason,
            }));
        self.effects.finished.push(StoredGame { id, ..stored });
    }
}

impl Battle {
    fn stand_in_run(&mut self) -> Option<&mut StandInRun> {
        match &mut self.occupants.second {
            Occupant::StandIn { run, .. } => run.as_deref_mut(),
            _ => None,
        }
    }

    /// A game that is over is stored with its stand-in's findings, which come a moment later.
    pub(super) fn awaits_a_report(&self) -> bool {
        matches!(&self.occupants.second, Occupant::StandIn { run: Some(run), .. } if run.report.is_none())
    }
}

fn seed_of_the_stand_in(players_seed: u64) -> u64 {
    Dice::numbered(players_seed, 0).seed()
}

/// How a game ends that needs more moves than the stand-in has made. Unless that is its own doing, nobody wins.
fn ending_without_it(own: &StoredGame) -> Ending {
    let is_its_doing = |ending: &Ending| {
        ending.winner == Some(Side::First)
            && matches!(ending.reason, Reason::Forfeit | Reason::Surrender)
    };
    own.game.ending().filter(is_its_doing).unwrap_or(NO_WINNER)
}
