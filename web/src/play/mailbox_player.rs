//! One side of a game, played through the mailbox. It remembers nothing but its token, and asks for the rest.

use std::path::PathBuf;

use battleship_client::internal::exchange;
use battleship_engine::{Aim, Fleet, PlayerView, Rules};
use battleship_protocol::{Body, Code, Order, Request, Sheet, Standing, Token, Verdict};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::refusal::Refusal;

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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Waiting,
    OwnTurn,
    OthersTurn,
    Over(Verdict),
}

/// All that a player may know.
pub(super) struct Situation {
    pub(super) phase: Phase,
    pub(super) sheet: Sheet,
}

impl Situation {
    pub(super) fn view(&self, rules: &Rules) -> Result<PlayerView, Refusal> {
        // A finished game may be from a run of the server with other rules.
        let fleet = Fleet::of(rules, self.sheet.ships.iter().copied()).map_err(|_| Refusal::UnknownSecret)?;
        let mut view = PlayerView::new(fleet);
        for &(aim, outcome) in &self.sheet.shots {
            view.record(rules.grid().locate(aim).ok_or(Refusal::UnknownSecret)?, outcome);
        }
        Ok(view)
    }
}

impl Mailbox {
    /// Shakes hands, and places the whole fleet.
    pub(super) fn join(
        &self,
        team: &str,
        room: Option<String>,
        fleet: &Fleet,
    ) -> Result<MailboxPlayer, Refusal> {
        let file_name = format!("page-{:.16}", Uuid::new_v4().simple().to_string());
        let Some(Body::Welcome { token, .. }) =
            self.send(&file_name, &Request::Handshake { team: team.into(), room })?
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
        let (phase, sheet) = match self.order(player, Order::State)? {
            Some(Body::State(Standing::YourTurn, sheet)) => (Phase::OwnTurn, sheet),
            Some(Body::State(Standing::TheirTurn, sheet)) => (Phase::OthersTurn, sheet),
            Some(Body::State(Standing::Placing | Standing::Waiting, sheet)) => (Phase::Waiting, sheet),
            Some(Body::Over { verdict, sheet, .. }) => (Phase::Over(verdict), sheet.unwrap_or_default()),
            _ => return Err(Refusal::Unavailable),
        };
        Ok(Situation { phase, sheet })
    }

    pub(super) fn fire(&self, player: &MailboxPlayer, aim: Aim) -> Result<(), Refusal> {
        self.order(player, Order::Attack(aim)).map(drop)
    }

    pub(super) fn surrender(&self, player: &MailboxPlayer) -> Result<(), Refusal> {
        self.order(player, Order::Surrender).map(drop)
    }

    fn order(&self, player: &MailboxPlayer, order: Order) -> Result<Option<Body>, Refusal> {
        self.send(&player.file_name, &Request::Play { token: player.token.clone(), order })
    }

    fn send(&self, file_name: &str, request: &Request) -> Result<Option<Body>, Refusal> {
        match exchange(&self.dir, file_name, &self.rules, request).map_err(|_| Refusal::Unavailable)? {
            Some(Body::Rejected(rejection)) if rejection.code() == Code::BadToken => {
                Err(Refusal::UnknownSecret)
            }
            Some(Body::Rejected(rejection)) => Err(Refusal::Rejected(rejection)),
            body => Ok(body),
        }
    }
}
