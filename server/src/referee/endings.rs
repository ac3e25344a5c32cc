//! How players and games leave the referee's memory.

use battleship_engine::{BySide, Ending, Fate, Outcome, Reason, Revealed, Side};
use battleship_protocol::{Action, Body, Reply, Sheet, Spelling, Token, Verdict};

use super::{Departed, Held, Holding, Occupant, Place, Player, Referee, Trace, Unit};
use crate::StoredGame;
use crate::clock::Now;

impl Referee {
    pub(super) fn forfeit(&mut self, place: Place, reason: Reason) {
        match place {
            Place::Lobby(number) => {
                let Some(entrant) = self.leave_lobby(number) else { return };
                self.effects.log.push(format!(
                    "{} leaves without a game: {}",
                    entrant.player.team,
                    reason.word()
                ));
                let (verdict, sheet) = (Verdict { fate: Fate::Loss, reason: Some(reason) }, entrant.sheet());
                self.depart(&entrant.player, verdict, Trace::Ships(entrant.ships), &sheet);
            }
            Place::Table(id, side) => {
                self.tables.entry(id).and_modify(|table| table.game.forfeit(side, reason));
                self.finish(id);
            }
        }
    }

    /// Its held requests go unanswered, as the program that sent them is gone.
    pub(super) fn withdraw_restarted(&mut self, token: &Token) {
        let Some(&place) = self.places.get(token) else { return };
        let Some(player) = self.player_mut(place) else { return };
        let (held, team, desk) =
            (std::mem::take(&mut player.held), player.team.clone(), player.identity.desk());
        held.iter().for_each(|held| drop(self.holders.remove(&held.sender.address)));
        self.effects.log.push(format!(
            "{team} is withdrawn, because a new handshake shows that its program was started again"
        ));
        self.effects.restarted.push(desk);
        self.forfeit(place, Reason::Withdrawn);
    }

    /// Withdraws everybody, with no winner.
    pub(crate) fn start_afresh(&mut self, now: Now) {
        self.now = now;
        for id in self.tables.keys().copied().collect::<Vec<_>>() {
            self.tables
                .entry(id)
                .and_modify(|table| table.game.stop(Ending { winner: None, reason: Reason::Withdrawn }));
            self.finish(id);
        }
        for number in self.lobby.keys().copied().collect::<Vec<_>>() {
            self.forfeit(Place::Lobby(number), Reason::Withdrawn);
        }
    }

    /// Clears a table whose game has ended.
    pub(super) fn finish(&mut self, id: u64) {
        let Some(ending) = self.tables.get(&id).and_then(|table| table.game.ending()) else { return };
        let Some(table) = self.tables.remove(&id) else { return };
        self.touch(Unit::Table(id));
        for side in Side::BOTH {
            if let Some(player) = table.player(side) {
                self.depart(
                    player,
                    Verdict::of(ending, side),
                    Trace::Game(id, side),
                    &Sheet::of(&table.game, side),
                );
            }
        }
        let result =
            ending.winner.map_or("a draw".into(), |winner| format!("{} wins", table.game.names()[winner]));
        self.effects.log.push(format!("game {id} is over: {result}, {}", ending.reason.word()));
        let remarks: BySide<_> = table.occupants.map(|occupant| match occupant {
            Occupant::Team(player) => player.remarks,
            Occupant::House { .. } => Default::default(),
        });
        self.effects.finished.push(StoredGame {
            id,
            started: table.started,
            ended: self.now.unix,
            game: table.game,
            remarks,
        });
    }

    /// Answers all that a player has held with its result, and forgets it.
    fn depart(&mut self, player: &Player, verdict: Verdict, trace: Trace, sheet: &Sheet) {
        for Held { sender, what } in &player.held {
            let over = |sunk, sheet| Body::Over { verdict, sunk, sheet };
            let (what, reply) = match (what, sheet.shots.last()) {
                (Holding::Wait, _) => {
                    ("WAIT".into(), Reply::to(Action::Wait, over(Revealed::Nothing, Some(sheet.clone()))))
                }
                (Holding::Verdict, Some(&(aim, Outcome::Sunk(sunk)))) => {
                    (format!("ATTACK {aim}"), Reply::to(Action::Attack, over(sunk, None)))
                }
                _ => ("ATTACK".into(), Reply::to(Action::Attack, over(Revealed::Nothing, None))),
            };
            self.holders.remove(&sender.address);
            self.effects.answer(sender.clone(), &what, reply);
        }
        self.places.remove(&player.token);
        self.identities.remove(&player.identity);
        self.effects.departed.push(Departed {
            token: player.token.clone(),
            desk: player.identity.desk(),
            verdict,
            trace,
        });
    }
}
