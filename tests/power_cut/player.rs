//! A player that remembers, across a power cut, all that it has been told, and holds the server to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::wait_until;

const FLEET: [&str; 10] = [
    "A-A1-H", "B-F1-H", "B-A3-H", "S-E3-H", "S-H3-H", "S-A5-V", "T-C5-H", "T-E5-H", "T-G5-H",
    "T-J7-H",
];

/// It plays the built-in bot, game after game, and uses one file name for all its requests.
pub(super) struct Player {
    mailbox: PathBuf,
    name: String,
    games: usize,
    /// Its `TOKEN` line, from a handshake to the end of that game.
    token: Option<String>,
    /// Its ships and shots that have been accepted in this game.
    moves: usize,
    last_reply: String,
    fault: Option<String>,
}

impl Player {
    pub(super) fn new(mailbox: &Path, number: usize) -> Self {
        let name = format!("player{number}");
        Self {
            mailbox: mailbox.into(),
            name,
            games: 0,
            token: None,
            moves: 0,
            last_reply: String::new(),
            fault: None,
        }
    }

    /// When it returns, its next request may or may not have been sent.
    pub(super) fn play(&mut self, answered: &AtomicUsize, is_cut: &AtomicBool) {
        while let Some(reply) = ask(&self.mailbox, &self.name, &self.next_request(), is_cut) {
            self.take_in(reply);
            answered.fetch_add(1, SeqCst);
        }
    }

    fn team(&self) -> String {
        format!("{} in game {}.", self.name, self.games)
    }

    fn next_request(&self) -> String {
        let Some(token) = &self.token else {
            return format!("HANDSHAKE={}\nOPPONENT=random\n", self.team());
        };
        match self.moves.checked_sub(FLEET.len()) {
            None => format!("{token}\nPLACEFLEET={}\n", FLEET[self.moves]),
            Some(shot) => {
                format!(
                    "{token}\nATTACK={}{}\n",
                    char::from(b'A' + (shot % 10) as u8),
                    shot / 10 + 1
                )
            }
        }
    }

    fn take_in(&mut self, reply: String) {
        let action = self
            .next_request()
            .split(['\n', '='])
            .nth(if self.token.is_some() { 2 } else { 0 })
            .map(String::from);
        if !reply.starts_with(&format!(
            "{}\nSTATUS=ACCEPTED\n",
            action.unwrap_or_default()
        )) {
            self.fault
                .get_or_insert(format!("{:?} got {reply:?}", self.next_request()));
        }
        if let Some(token) = reply.lines().find(|line| line.starts_with("TOKEN=")) {
            self.token = Some(token.into());
            self.moves = 0;
        } else if reply.contains("RESULT=") {
            self.token = None;
            self.games += 1;
        } else {
            self.moves += 1;
        }
        self.last_reply = reply;
    }

    /// Whether the mailbox holds a request or a reply of its own from before its latest.
    pub(super) fn finds_older_files(&self) -> bool {
        let (request, reply) = paths(&self.mailbox, &self.name);
        fs::read_to_string(request).is_ok_and(|text| text != self.next_request())
            || fs::read_to_string(reply).is_ok_and(|text| text != self.last_reply)
    }

    /// Every answered request has taken effect once. If the one in flight has too, its reply is there, and otherwise
    /// no reply is but the last.
    pub(super) fn check_after_a_cut(&mut self, log: &str) -> Result<(), String> {
        let look = |request: String| {
            ask(&self.mailbox, "look", &request, &AtomicBool::new(false)).unwrap_or_default()
        };
        // These come after any request that has outlived the cut, and a `WAIT` after its shot too.
        let state = match &self.token {
            Some(token) if self.moves >= FLEET.len() => look(format!("{token}\nWAIT\n")),
            Some(token) => look(format!("{token}\nSTATE\n")),
            None => look("nothing\n".into()),
        };
        let count = |key| {
            state
                .lines()
                .filter_map(|line| line.strip_prefix(key))
                .flat_map(|list| list.split_terminator(','))
                .count()
        };
        let moves_made = count("SHIPS=") + count("SHOTS=");
        let has_taken_effect = match &self.token {
            None => log.contains(&self.team()),
            Some(_) if (self.moves..=self.moves + 1).contains(&moves_made) => {
                moves_made > self.moves
            }
            Some(_) => {
                return Err(format!(
                    "{} made {} moves, and is told {state:?}",
                    self.name, self.moves
                ));
            }
        };
        match fs::read_to_string(paths(&self.mailbox, &self.name).1).ok() {
            Some(reply) if has_taken_effect => self.take_in(reply),
            None if has_taken_effect => {
                return Err(format!(
                    "{:?} was played, and has no reply",
                    self.next_request()
                ));
            }
            None => {}
            Some(reply) if reply == self.last_reply => {}
            // These change no count: a handshake that outlived the cut unanswered, and a shot after the bot has won.
            Some(reply)
                if reply.contains(if self.token.is_some() {
                    "REASON=SUNK"
                } else {
                    "TOKEN="
                }) =>
            {
                self.take_in(reply)
            }
            Some(reply) => {
                return Err(format!(
                    "{} finds {reply:?} after {:?}",
                    self.name, self.last_reply
                ));
            }
        }
        self.fault.take().map_or(Ok(()), Err)
    }
}

/// Returns where a reply lies that nobody deletes, and its text.
pub(super) fn leave_a_reply_unread(mailbox: &Path, number: usize) -> (PathBuf, String) {
    let name = format!("unread{number}");
    let reply = ask(
        mailbox,
        &name,
        &format!("ATTACK={number}\n"),
        &AtomicBool::new(false),
    );
    (paths(mailbox, &name).1, reply.unwrap_or_default())
}

fn paths(mailbox: &Path, name: &str) -> (PathBuf, PathBuf) {
    (
        mailbox.join(format!("in/{name}.in")),
        mailbox.join(format!("out/{name}.out")),
    )
}

/// The protocol's three steps. `None` once the power is cut.
fn ask(mailbox: &Path, name: &str, request: &str, is_cut: &AtomicBool) -> Option<String> {
    let (request_path, reply_path) = paths(mailbox, name);
    fs::remove_file(&reply_path)
        .or_else(|error| {
            if error.kind() == std::io::ErrorKind::NotFound {
                Ok(())
            } else {
                Err(error)
            }
        })
        .ok()?;
    fs::write(request_path, request).ok()?;
    let mut reply = None;
    wait_until("a reply", || {
        reply = fs::read_to_string(&reply_path).ok();
        reply.is_some() || is_cut.load(SeqCst)
    });
    reply
}
