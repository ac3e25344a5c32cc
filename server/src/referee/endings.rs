//! How players and games leave the referee's memory.

use battleship_engine::{BySide, Ending, Fate, Outcome, Reason, Revealed, Side};
use battleship_protocol::{Action, Body, PlayerResult, Reply, Sheet, Token};
use battleship_store::{Remarks, StoredGame};

use super::{Departed, Held, HeldAction, Occupant, Player, PlayerLocation, Referee, RowId, Trace};
use crate::clock::Now;
use crate::log::LogLine;

impl Referee {
    pub(super) fn forfeit(&mut self, location: PlayerLocation, reason: Reason) {
        match location {
            PlayerLocation::Lobby(number) => {
                let Some(lobby_player) = self.leave_lobby(number) else {
                    return;
                };
                self.effects.log.push(LogLine::Left {
                    team: lobby_player.player.team.clone(),
                    reason,
                });
                let verdict = PlayerResult {
                    fate: Fate::Loss,
                    reason: Some(reason),
                };
                let sheet = lobby_player.sheet();
                self.depart(
                    &lobby_player.player,
                    verdict,
                    Trace::Ships(lobby_player.ships),
                    &sheet,
                );
            }
            PlayerLocation::Battle(id, side) => {
                self.battles
                    .entry(id)
                    .and_modify(|battle| battle.game.forfeit(side, reason));
                self.finish(id);
            }
        }
    }

    /// Its held requests go unanswered, as the program that sent them is gone.
    pub(super) fn withdraw_restarted(&mut self, token: &Token) {
        let Some(&location) = self.locations.get(token) else {
            return;
        };
        let Some(player) = self.player_mut(location) else {
            return;
        };
        let held = std::mem::take(&mut player.held);
        let team = player.team.clone();
        let mailbox = player.identity.mailbox();
        for held in held {
            self.holders.remove(&held.sender.address);
        }
        self.effects.log.push(LogLine::Restarted { team });
        self.effects.restarted.push(mailbox);
        self.forfeit(location, Reason::Withdrawn);
    }

    /// Withdraws everybody, with no winner.
    pub(crate) fn start_afresh(&mut self, now: Now) {
        self.now = now;
        for id in self.battles.keys().copied().collect::<Vec<_>>() {
            self.battles.entry(id).and_modify(|battle| {
                battle.game.stop(Ending {
                    winner: None,
                    reason: Reason::Withdrawn,
                })
            });
            self.finish(id);
        }
        for number in self.lobby.keys().copied().collect::<Vec<_>>() {
            self.forfeit(PlayerLocation::Lobby(number), Reason::Withdrawn);
        }
    }

    /// Clears a battle whose game has ended.
    pub(super) fn finish(&mut self, id: u64) {
        let Some(ending) = self
            .battles
            .get(&id)
            .and_then(|battle| battle.game.ending())
        else {
            return;
        };
        let Some(battle) = self.battles.remove(&id) else {
            return;
        };
        self.touch(RowId::Battle(id));
        for side in Side::BOTH {
            if let Some(player) = battle.player(side) {
                self.depart(
                    player,
                    PlayerResult::of(ending, side),
                    Trace::Game(id, side),
                    &Sheet::of(&battle.game, side),
                );
            }
        }
        for side in Side::BOTH {
            // Whoever has lent the referee a memory keeps it up to date, as only they know which games count.
            if let (&Occupant::Bot { level, .. }, None) =
                (&battle.occupants[side], &self.settings.opponent_memory)
                && level.learns()
            {
                self.built_in_bot(level, &battle.game.names()[side.other()])
                    .remember(&battle.game, side);
            }
        }
        let winner = ending.winner.map(|side| battle.game.names()[side].clone());
        self.effects.log.push(LogLine::Over {
            id,
            winner,
            reason: ending.reason,
        });
        let remarks: BySide<_> = battle.occupants.map(|occupant| match occupant {
            Occupant::Team(player) => player.remarks,
            Occupant::Bot { .. } => Default::default(),
            Occupant::StandIn { stand_in, run, .. } => Remarks {
                team: stand_in.team,
                ..run.map(|run| run.into_remarks(ending)).unwrap_or_default()
            },
        });
        self.effects.finished.push(StoredGame {
            id,
            started: battle.started,
            ended: self.now.unix,
            game: battle.game,
            remarks,
        });
    }

    /// Answers all that a player has held with its result, and forgets it.
    fn depart(&mut self, player: &Player, verdict: PlayerResult, trace: Trace, sheet: &Sheet) {
        let departed = Departed {
            token: player.token.clone(),
            mailbox: player.identity.mailbox(),
            verdict,
            trace,
        };
        for Held { sender, what } in &player.held {
            let over = |sunk, sheet| Body::Over {
                verdict,
                sunk,
                sheet,
            };
            let (what, reply) = match (what, sheet.shots.last()) {
                (HeldAction::Wait, _) => (
                    "WAIT".into(),
                    Reply::to(Action::Wait, over(Revealed::Nothing, Some(sheet.clone()))),
                ),
                (HeldAction::Verdict, Some(&(aim, Outcome::Sunk(sunk)))) => (
                    format!("ATTACK {aim}"),
                    Reply::to(Action::Attack, over(sunk, None)),
                ),
                _ => (
                    "ATTACK".into(),
                    Reply::to(Action::Attack, over(Revealed::Nothing, None)),
                ),
            };
            self.holders.remove(&sender.address);
            self.answer(sender.clone(), &what, reply, departed.game_id());
        }
        self.locations.remove(&player.token);
        self.identities.remove(&player.identity);
        match self.team_sizes.get_mut(&player.team) {
            Some(size @ 2..) => *size -= 1,
            _ => _ = self.team_sizes.remove(&player.team),
        }
        self.effects.departed.push(departed);
    }
}
