//! Playing held shots as their turns come, and the built-in bot's.

use battleship_bots::Level;
use battleship_engine::{Aim, Dice, Move, Outcome, Side, Turns};
use battleship_protocol::{Action, Body, Reply};

use super::{Battle, BotMove, BotTurn, Held, HeldAction, Occupant, PlayerLocation, Referee, RowId};
use crate::clock::{Millis, Now};

impl Referee {
    /// Plays and answers all that can be, then ends the game or asks the built-in bot for its shot.
    pub(super) fn advance(&mut self, id: u64) {
        while Side::BOTH
            .into_iter()
            .any(|side| self.release_one(id, side))
            || self.play_for_the_stand_in(id)
        {}
        self.summon_again(id);
        let Some(battle) = self.battles.get_mut(&id) else {
            return;
        };
        if battle.game.ending().is_some() && !battle.awaits_a_report() {
            return self.finish(id);
        }
        if let Some((side, level, dice)) = battle.ask_bot() {
            let view = battle.game.view(side);
            let team = battle.game.names()[side.other()].clone();
            let bot = self.built_in_bot(level, &team);
            self.effects.bot_turns.push(BotTurn {
                battle: id,
                bot,
                view,
                dice,
            });
        }
        self.touch(RowId::Battle(id));
    }

    /// The game may have ended while the bot was thinking.
    pub(crate) fn play_bot_move(&mut self, now: Now, BotMove { battle: id, choice }: BotMove) {
        self.now = now;
        let Some(battle) = self.battles.get_mut(&id) else {
            return;
        };
        for side in Side::BOTH {
            if let Occupant::Bot {
                thinking: thinking @ true,
                ..
            } = &mut battle.occupants[side]
            {
                *thinking = false;
                battle.play(side, choice, now.game_time);
            }
        }
        self.advance(id);
    }

    /// Plays or answers one of `side`'s held requests. Returns whether one was due.
    fn release_one(&mut self, id: u64, side: Side) -> bool {
        let Some(battle) = self.battles.get_mut(&id) else {
            return false;
        };
        let Some(Held { sender, what }) = battle.take_due_request(side) else {
            return false;
        };
        let (what, reply) = match what {
            HeldAction::Shot(aim) => {
                let Some(outcome) = battle.fire(side, aim, self.now.game_time) else {
                    return false;
                };
                if (battle.game.ending().is_some() || battle.game.awaits_last_shot())
                    && let Some(player) = battle.player_mut(side)
                {
                    player.held.push_front(Held {
                        sender,
                        what: HeldAction::Verdict,
                    });
                    return true;
                }
                (
                    format!("ATTACK {aim}"),
                    Reply::to(Action::Attack, Body::Fired(outcome)),
                )
            }
            HeldAction::Wait | HeldAction::Verdict => (
                "WAIT".into(),
                Reply::to(Action::Wait, self.state(PlayerLocation::Battle(id, side))),
            ),
        };
        self.holders.remove(&sender.address);
        self.answer(sender, &what, reply, Some(id));
        true
    }
}

impl Battle {
    fn take_due_request(&mut self, side: Side) -> Option<Held> {
        let may_fire = self.may_fire(side);
        let is_free = self.is_free() && self.game.ending().is_none();
        let held = &mut self.player_mut(side)?.held;
        let due = held
            .iter()
            .position(|held| may_fire || (is_free && held.what == HeldAction::Wait))?;
        held.remove(due)
    }

    fn is_free(&self) -> bool {
        self.game.rules().turns() == Turns::Free
    }

    /// Under free turns, a built-in bot or a stand-in fires once after each of the player's shots.
    pub(super) fn may_fire(&self, side: Side) -> bool {
        let own = self.game.shots_used(side);
        let other = self.game.shots_used(side.other());
        let keeps_pace = match (self.player(side), self.player(side.other())) {
            (None, _) => own < other,
            (_, None) => own <= other,
            _ => true,
        };
        self.game.may_move(side) && (keeps_pace || !self.is_free())
    }

    /// A bad shot gets this far only in a dialect that wastes it.
    fn fire(&mut self, side: Side, aim: Aim, now: Millis) -> Option<Outcome> {
        let target = self.game.board(side.other());
        let cell = self
            .game
            .rules()
            .grid()
            .locate(aim)
            .filter(|&cell| target.check(cell).is_ok());
        self.play(side, cell.map_or(Move::Wasted(aim), Move::Shot), now)
    }

    pub(super) fn play(&mut self, side: Side, choice: Move, now: Millis) -> Option<Outcome> {
        let outcome = self.game.play(side, choice).ok()?;
        for clock in Side::BOTH {
            let restarts = clock == side || !self.is_free();
            if restarts && let Some(player) = self.player_mut(clock) {
                player.since = now;
            }
        }
        Some(outcome)
    }

    /// The built-in bot, if it has to fire and has not been asked yet.
    fn ask_bot(&mut self) -> Option<(Side, Level, Dice)> {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| self.player(side).is_none() && self.may_fire(side))?;
        let Occupant::Bot {
            level,
            seed,
            thinking: thinking @ false,
        } = &mut self.occupants[side]
        else {
            return None;
        };
        *thinking = true;
        Some((
            side,
            *level,
            Dice::numbered(*seed, self.game.shots_used(side).into()),
        ))
    }
}
