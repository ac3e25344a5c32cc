//! One side of a game, played through the mailbox. It remembers nothing but its token, and asks for the rest.

use std::path::PathBuf;
use std::time::Duration;

use battleship_engine::{Aim, Fleet, PlayerView, Rules};
use battleship_observer::exchange;
use battleship_protocol::{
    Action, Body, Code, Order, Pairing, Reply, Request, Sheet, Standing, Token,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::refusal::Refusal;
use crate::api::{Phase, Verdict};

/// A built-in bot fires all its shots in far less, unless the server is very busy.
const WAIT_FOR_A_BOT: Duration = Duration::from_secs(2);
/// Only a winning shot is held, until the other side has fired its last.
const WAIT_FOR_A_SHOT: Duration = Duration::from_millis(300);

/// Where games are played, and under which rules.
pub(super) struct Mailbox {
    pub(super) dir: PathBuf,
    pub(super) rules: Rules,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MailboxPlayer {
    file_name: String,
    token: Token,
}

/// All that a player may know.
pub(super) struct Situation {
    pub(super) phase: Phase,
    pub(super) verdict: Option<Verdict>,
    pub(super) sheet: Sheet,
    pub(super) game: Option<u64>,
}

impl Situation {
    fn of(reply: Reply) -> Option<Self> {
        let mut ending = None;
        let (phase, sheet) = match reply.body {
            Body::State(Standing::YourTurn, sheet) => (Phase::OwnTurn, sheet),
            Body::State(Standing::TheirTurn, sheet) => (Phase::OthersTurn, sheet),
            Body::State(Standing::Placing | Standing::Waiting, sheet) => (Phase::Waiting, sheet),
            Body::Over { verdict, sheet, .. } => {
                ending = Some(Verdict {
                    fate: verdict.fate,
                    reason: verdict.reason,
                });
                (Phase::Over, sheet?)
            }
            _ => return None,
        };
        Some(Self {
            phase,
            verdict: ending,
            sheet,
            game: reply.game,
        })
    }

    pub(super) fn view(&self, rules: &Rules) -> Result<PlayerView, Refusal> {
        // A finished game may be from a run of the server with other rules.
        let fleet = Fleet::of(rules, self.sheet.ships.iter().copied())
            .map_err(|_| Refusal::UnknownSecret)?;
        let mut view = PlayerView::new(fleet);
        for &(aim, outcome) in &self.sheet.shots {
            view.record(
                rules.grid().locate(aim).ok_or(Refusal::UnknownSecret)?,
                outcome,
            );
        }
        Ok(view)
    }
}

impl Mailbox {
    /// Shakes hands, and places the whole fleet.
    pub(super) fn join(
        &self,
        team: &str,
        pairing: Pairing,
        fleet: &Fleet,
    ) -> Result<MailboxPlayer, Refusal> {
        let file_name = format!("page-{:.16}", Uuid::new_v4().simple().to_string());
        let handshake = Request::Handshake {
            team: team.into(),
            pairing,
        };
        let Some(Reply {
            body: Body::Welcome { token, .. },
            ..
        }) = self.send(&file_name, &handshake)?
        else {
            return Err(Refusal::Unavailable);
        };
        let player = MailboxPlayer { file_name, token };
        for ship in fleet.placements() {
            self.order(&player, Order::Place(ship))?;
        }
        Ok(player)
    }

    pub(super) fn situation(&self, player: &MailboxPlayer) -> Result<Situation, Refusal> {
        self.order(player, Order::State)?
            .and_then(Situation::of)
            .ok_or(Refusal::Unavailable)
    }

    /// Gives a built-in opponent a moment to fire first.
    pub(super) fn situation_at_own_turn(
        &self,
        player: &MailboxPlayer,
    ) -> Result<Situation, Refusal> {
        self.order(player, Order::Wait)?
            .and_then(Situation::of)
            .map_or_else(|| self.situation(player), Ok)
    }

    pub(super) fn fire(&self, player: &MailboxPlayer, aim: Aim) -> Result<(), Refusal> {
        self.order(player, Order::Attack(aim)).map(drop)
    }

    pub(super) fn surrender(&self, player: &MailboxPlayer) -> Result<(), Refusal> {
        self.order(player, Order::Surrender).map(drop)
    }

    fn order(&self, player: &MailboxPlayer, order: Order) -> Result<Option<Reply>, Refusal> {
        // Under the same name, a look would cancel a held shot, or take its late reply for its own.
        let ending = if matches!(order, Order::State | Order::Wait) {
            "-look"
        } else {
            ""
        };
        self.send(
            &format!("{}{ending}", player.file_name),
            &Request::Play {
                token: player.token.clone(),
                order,
            },
        )
    }

    /// `None` if the server holds the request.
    fn send(&self, file_name: &str, request: &Request) -> Result<Option<Reply>, Refusal> {
        let held_for = if request.action() == Action::Wait {
            WAIT_FOR_A_BOT
        } else {
            WAIT_FOR_A_SHOT
        };
        match exchange(&self.dir, file_name, &self.rules, request, held_for)
            .map_err(|_| Refusal::Unavailable)?
        {
            Some(Reply {
                body: Body::Rejected(rejection),
                ..
            }) if rejection.code() == Code::BadToken => Err(Refusal::UnknownSecret),
            Some(Reply {
                body: Body::Rejected(rejection),
                ..
            }) => Err(Refusal::Rejected(rejection)),
            reply => Ok(reply),
        }
    }
}
