//! People's games on a server.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::response::IntoResponse;
use battleship_engine::{self as engine, BySide, Fleet};
use battleship_observer::on_board;
use battleship_protocol::name_key;

use super::answers::{Answer, answer_on_a_thread, hint};
use super::mailbox_player::{Mailbox, Situation};
use super::refusal::PlayRefusal;
use super::session::Session;
use super::sessions::Sessions;
use crate::api::{Action, Battle, MoveRequest, NewGameRequest, Phase, Rules, Ship, Shot};
use crate::watched_store::Folders;

/// A page that is out of sight may ask only once a minute.
const STILL_WAITING_FOR: Duration = Duration::from_secs(90);

pub(super) struct MailboxGames {
    mailbox: Mailbox,
    sessions: Sessions,
    /// By match and name, when each person who waits was last seen to.
    waiting: Mutex<HashMap<(String, String), Instant>>,
}

impl MailboxGames {
    pub(super) fn open(folders: &Folders, rules: engine::Rules) -> Self {
        Self {
            mailbox: Mailbox {
                dir: folders.dir.clone(),
                rules,
            },
            sessions: Sessions::open(folders.state.join("pages")),
            waiting: Mutex::default(),
        }
    }

    /// If this secret has its game already, nothing changes.
    pub(super) async fn begin(
        self: Arc<Self>,
        wish: NewGameRequest,
        fleet: Fleet,
        address: IpAddr,
    ) -> Answer {
        let shared = self
            .sessions
            .find(&wish.secret, address)
            .or_else(|_| self.sessions.admit(&wish.secret, address, None))?;
        let mut place = shared.lock_owned().await;
        answer_on_a_thread(move || {
            if let Some(session) = place.as_mut() {
                match session.look(&self.mailbox) {
                    // A kill of the server may have left it half placed.
                    Err(PlayRefusal::UnknownSecret) => drop(session.surrender(&self.mailbox)),
                    looked => return self.battle(session, looked?),
                }
            }
            let session = place.insert(Session::shake_hands(
                &self.mailbox,
                wish.name,
                wish.bot,
                wish.match_name,
            )?);
            // Before it can wait for anybody, so that no player waits whom no page can reach.
            self.sessions
                .save(&wish.secret, session)
                .map_err(|_| PlayRefusal::Unavailable)?;
            let situation = session.place(&self.mailbox, &fleet)?;
            self.battle(session, situation)
        })
        .await
    }

    pub(super) async fn make_move(
        self: Arc<Self>,
        request: MoveRequest,
        address: IpAddr,
    ) -> Answer {
        let mut place = self
            .sessions
            .find(&request.secret, address)?
            .lock_owned()
            .await;
        answer_on_a_thread(move || {
            let session = place.as_mut().ok_or(PlayRefusal::UnknownSecret)?;
            let mailbox = &self.mailbox;
            let situation = match request.action {
                Action::Look => session.look(mailbox),
                Action::Fire { cell } => {
                    session.fire(mailbox, cell.parse().map_err(|_| PlayRefusal::NotACell)?)
                }
                Action::Surrender => session
                    .surrender(mailbox)
                    .and_then(|()| session.look(mailbox)),
                Action::Withdraw => session.withdraw(mailbox),
                Action::Hint => return hint(&session.view_for_a_hint(mailbox)?),
            }?;
            if situation.phase == Phase::Over {
                self.sessions.note_finished(&request.secret);
            }
            self.battle(session, situation)
        })
        .await
    }

    /// Notes whether this person waits, and returns whether their opponent does.
    fn is_rematch_wanted(&self, session: &Session, situation: &Situation) -> bool {
        let Some(match_name) = session.match_name() else {
            return false;
        };
        let key = |name: &str| (name_key(match_name), name.to_owned());
        let mut waiting = self.waiting.lock().expect("a panic ends the process");
        waiting.retain(|_, seen| seen.elapsed() < STILL_WAITING_FOR);
        match situation.phase {
            Phase::Waiting => drop(waiting.insert(key(session.name()), Instant::now())),
            Phase::Over if !situation.sheet.opponent.is_empty() => {
                return waiting.contains_key(&key(&situation.sheet.opponent));
            }
            _ => drop(waiting.remove(&key(session.name()))),
        }
        false
    }

    fn battle(&self, session: &Session, situation: Situation) -> Answer {
        let rules = &self.mailbox.rules;
        let shots = |shots| {
            on_board(rules, shots)
                .into_iter()
                .map(|shot| Shot::new(shot.cell, shot.outcome))
                .collect()
        };
        let battle = Battle {
            rules: Rules::of(rules),
            names: BySide::new(session.name().into(), situation.sheet.opponent.clone()),
            match_name: session.match_name().map(String::from),
            phase: situation.phase,
            verdict: situation.verdict,
            game: situation.verdict.and(situation.game),
            fleet: Ship::all_of(situation.view(rules)?.fleet()),
            shots: shots(&situation.sheet.shots),
            incoming: shots(&situation.sheet.incoming),
            seconds_left: situation.sheet.seconds_left,
            is_rematch_wanted: self.is_rematch_wanted(session, &situation),
            notes: Vec::new(),
        };
        Ok(Json(battle).into_response())
    }
}
