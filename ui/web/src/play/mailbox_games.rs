//! People's games on a server.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::response::IntoResponse;
use battleship_engine::{BySide, Fleet};
use battleship_lang::{Explain, Text};
use battleship_observer::on_board;
use battleship_protocol::name_key;
use battleship_store::Found;

use super::answers::{Answer, answer_on_a_thread, hint};
use super::mailbox_player::{Mailbox, Situation};
use super::playing::Playing;
use super::refusal::PlayRefusal;
use super::session::Session;
use super::sessions::Sessions;
use crate::api::{Action, Battle, MoveRequest, NewGameRequest, Phase, Rules, Ship, Shot};
use crate::watched_store::WatchedStore;

/// A page that is out of sight may ask only once a minute.
const STILL_WAITING_FOR: Duration = Duration::from_secs(90);

pub(super) struct MailboxGames {
    mailbox: Mailbox,
    sessions: Sessions,
    watched: Arc<WatchedStore>,
    /// The name of the stand-in that everybody meets, if there is one.
    program: Option<String>,
    /// By match and name, when each person who waits was last seen to.
    waiting: Mutex<HashMap<(String, String), Instant>>,
}

impl MailboxGames {
    pub(super) fn open(watched: Arc<WatchedStore>, playing: &Playing) -> Self {
        let folders = &watched.folders;
        Self {
            mailbox: Mailbox {
                dir: folders.dir.clone(),
                rules: playing.rules.clone(),
            },
            sessions: Sessions::open(folders.state.join("pages")),
            program: playing.program.clone(),
            watched,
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
                self.program.clone(),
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

    /// Nothing, unless its game was against the player's own program, and is over.
    fn findings_of_the_program(&self, session: &Session, situation: &Situation) -> Vec<Text> {
        let game = situation
            .verdict
            .and(situation.game)
            .filter(|_| session.is_against_a_program());
        match game.map(|id| self.watched.read(|reader| reader.find(id))) {
            Some(Ok(Some(Some(Found::Finished(stored))))) => stored
                .remarks
                .second
                .findings
                .iter()
                .map(Explain::to_text)
                .collect(),
            _ => Vec::new(),
        }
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
            notes: self.findings_of_the_program(session, &situation),
        };
        Ok(Json(battle).into_response())
    }
}
