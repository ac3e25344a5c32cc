//! One side of a game, played through the mailbox. It remembers nothing but its token, and asks for the rest.

use std::path::PathBuf;
use std::time::Duration;

use battleship_engine::{Fleet, PlayerView, Rules};
use battleship_observer::exchange;
use battleship_protocol::{
    Action, Body, Code, Order, Reply, Request, Sheet, Standing, Token, WantedOpponent,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::refusal::PlayRefusal;
use crate::api::{BattleResult, Phase};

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
#[derive(Clone)]
pub(super) struct Situation {
    pub(super) phase: Phase,
    pub(super) verdict: Option<BattleResult>,
    pub(super) sheet: Sheet,
    pub(super) game: Option<u64>,
}

impl Situation {
    /// `None` too if its fleet is not whole, so that it has no game.
    fn of(reply: Reply) -> Option<Self> {
        let mut ending = None;
        let (phase, sheet) = match reply.body {
            Body::State(Standing::YourTurn, sheet) => (Phase::OwnTurn, sheet),
            Body::State(Standing::TheirTurn, sheet) => (Phase::OthersTurn, sheet),
            Body::State(Standing::Waiting, sheet) => (Phase::Waiting, sheet),
            Body::Over { verdict, sheet, .. } => {
                ending = Some(BattleResult {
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

    pub(super) fn view(&self, rules: &Rules) -> Result<PlayerView, PlayRefusal> {
        // A finished game may be from a run of the server with other rules.
        let fleet = Fleet::of(rules, self.sheet.ships.iter().copied())
            .map_err(|_| PlayRefusal::UnknownSecret)?;
        let mut view = PlayerView::new(fleet);
        for &(aim, outcome) in &self.sheet.shots {
            view.record(
                rules.grid().locate(aim).ok_or(PlayRefusal::UnknownSecret)?,
                outcome,
            );
        }
        Ok(view)
    }
}

impl Mailbox {
    pub(super) fn shake_hands(
        &self,
        team: &str,
        pairing: WantedOpponent,
    ) -> Result<MailboxPlayer, PlayRefusal> {
        let file_name = format!("page-{:.16}", Uuid::new_v4().simple().to_string());
        match self.send(
            &file_name,
            &Request::Handshake {
                team: team.into(),
                pairing,
            },
        )? {
            Some(Reply {
                body: Body::Welcome { token, .. },
                ..
            }) => Ok(MailboxPlayer { file_name, token }),
            _ => Err(PlayRefusal::Unavailable),
        }
    }

    pub(super) fn situation(&self, player: &MailboxPlayer) -> Result<Situation, PlayRefusal> {
        let reply = self
            .order(player, Order::Clock)?
            .ok_or(PlayRefusal::Unavailable)?;
        Situation::of(reply).ok_or(PlayRefusal::UnknownSecret)
    }

    /// `None` if the server holds it.
    pub(super) fn order(
        &self,
        player: &MailboxPlayer,
        order: Order,
    ) -> Result<Option<Reply>, PlayRefusal> {
        // Under the same name, a look would cancel a held shot, or take its late reply for its own.
        let ending = if matches!(order, Order::Clock | Order::Wait) {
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

    /// The reply's own words are in the server's language, and the page may be in another.
    fn refusal(&self, request: &Request, code: &Code) -> PlayRefusal {
        let aim = if let Request::Play {
            order: Order::Attack(aim),
            ..
        } = request
        {
            Some(*aim)
        } else {
            None
        };
        match (code, aim) {
            (Code::BadToken, _) => PlayRefusal::UnknownSecret,
            (Code::TooMany, _) => PlayRefusal::TooManyPlayers,
            (Code::Repeated, Some(aim)) => PlayRefusal::RepeatedShot(aim),
            (Code::Outside, Some(aim)) => PlayRefusal::ShotOutside {
                cell: aim,
                last: self.rules.grid().last(),
            },
            _ => PlayRefusal::Unavailable,
        }
    }

    /// `None` if the server holds the request.
    fn send(&self, file_name: &str, request: &Request) -> Result<Option<Reply>, PlayRefusal> {
        let held_for = if request.action() == Action::Wait {
            WAIT_FOR_A_BOT
        } else {
            WAIT_FOR_A_SHOT
        };
        match exchange(&self.dir, file_name, &self.rules, request, held_for)
            .map_err(|_| PlayRefusal::Unavailable)?
        {
            Some(Reply {
                body: Body::Rejected(rejection),
                ..
            }) => Err(self.refusal(request, &rejection.code())),
            reply => Ok(reply),
        }
    }
}
