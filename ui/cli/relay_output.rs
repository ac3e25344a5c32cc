//! What `connect` prints: each request and reply on a line, where to watch, and what seems wrong with the program.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::SystemTime;

use battleship_engine::{Side, printable};
use battleship_findings::Finding;
use battleship_games::{Onlooker, stray_requests};
use battleship_lang::{Lang, tr};
use battleship_protocol::relay::Greeting;
use battleship_protocol::{Body, Rejection, Reply, decode, redact};
use battleship_relay::{Event, Options};
use battleship_server::Observation;

use crate::findings_output::findings_text;

/// Of a request or a reply. A `STATE` on a full board is longer.
const MOST_CHARACTERS: usize = 400;

pub(crate) struct Commentary {
    lang: Lang,
    url: String,
    greeting: Greeting,
    dir: PathBuf,
    mailboxes: Vec<PathBuf>,
    began: SystemTime,
    /// One onlooker for each seat.
    onlookers: HashMap<Option<Side>, Onlooker>,
    /// Each game that has been announced, and whether as over.
    announced: HashSet<(u64, bool)>,
    strays_told: Vec<Finding>,
}

impl Commentary {
    pub(crate) fn new(lang: Lang, url: String, greeting: Greeting, options: &Options) -> Self {
        Self {
            lang,
            url,
            greeting,
            dir: options.dir.clone(),
            mailboxes: options.mailboxes(),
            began: SystemTime::now(),
            onlookers: HashMap::new(),
            announced: HashSet::new(),
            strays_told: Vec::new(),
        }
    }

    pub(crate) fn opening(&self) -> String {
        let (
            lang,
            Greeting {
                rules,
                team,
                opponent,
                ..
            },
        ) = (self.lang, &self.greeting);
        let (url, rules) = (&self.url, rules.name());
        let mut lines = vec![match team {
            Some(team) => tr!(lang, "connect-connected-as", url, team, rules),
            None => tr!(lang, "connect-connected", url, rules),
        }];
        lines.extend(self.mailboxes.iter().map(|mailbox| {
            tr!(
                lang,
                "connect-run-it-in",
                folder = dunce::canonicalize(mailbox).unwrap_or(mailbox.clone())
            )
        }));
        lines.push(match opponent {
            Some(opponent) => tr!(lang, "connect-meets", opponent),
            None => tr!(lang, "connect-meets-anybody"),
        });
        lines.push(tr!(lang, "connect-watch-all", url = self.page("/lab")));
        lines.into_iter().map(line).collect()
    }

    pub(crate) fn on(&mut self, event: Event) -> String {
        let lang = self.lang;
        match event {
            Event::Request { seat, observation } => {
                let text = match &observation {
                    Observation::Request { name, written, .. } => {
                        file_line(seat, &format!("in/{name}.in"), '>', &decode(written))
                    }
                    Observation::LongWait(_) => String::new(),
                };
                self.onlooker(seat).note_request(observation);
                text
            }
            Event::Reply {
                seat,
                name,
                text,
                rejection,
            } => {
                file_line(seat, &format!("out/{name}.out"), '<', &text)
                    + &self.on_a_reply(seat, &name, &text, rejection)
            }
            Event::Unread { seat, name } => {
                findings_text(lang, self.onlooker(seat).note_unread(&name).as_slice())
            }
            Event::Notice(notice) => line(redact(notice.get(lang))),
            Event::LineDown(cause) => line(tr!(lang, "connect-line-down", cause)),
            Event::LineUp => line(tr!(lang, "connect-line-up")),
            Event::Forgotten => line(tr!(lang, "connect-forgotten")),
            Event::Rounds { are_on: true } => line(tr!(lang, "connect-rounds-on")),
            Event::Rounds { are_on: false } => line(tr!(lang, "connect-rounds-off")),
        }
    }

    fn on_a_reply(
        &mut self,
        seat: Option<Side>,
        name: &str,
        text: &str,
        rejection: Option<Rejection>,
    ) -> String {
        let lang = self.lang;
        let Ok(mut reply) = Reply::parse(text.as_bytes(), &self.greeting.rules) else {
            return String::new();
        };
        reply.body = rejection.map_or(reply.body, Body::Rejected);
        let is_over = matches!(reply.body, Body::Over { .. });
        let announcement = reply
            .game
            .filter(|&id| self.announced.insert((id, is_over)))
            .map(|id| {
                if is_over {
                    line(tr!(
                        lang,
                        "connect-game-over",
                        id,
                        url = self.page(&format!("/games/{id}/replay"))
                    ))
                } else {
                    line(tr!(
                        lang,
                        "connect-game-begins",
                        id,
                        url = self.page(&format!("/games/{id}"))
                    ))
                }
            });
        findings_text(lang, &self.onlooker(seat).note_reply(name, &reply))
            + &announcement.unwrap_or_default()
    }

    /// Each is told once for as long as it lies there.
    pub(crate) fn on_stray_requests(&mut self) -> String {
        let mailboxes = Vec::from_iter(self.mailboxes.iter().map(PathBuf::as_path));
        let mut found = stray_requests(&self.dir, &mailboxes, self.began);
        let told = std::mem::replace(&mut self.strays_told, found.clone());
        found.retain(|finding| !told.contains(finding));
        findings_text(self.lang, &found)
    }

    fn onlooker(&mut self, seat: Option<Side>) -> &mut Onlooker {
        self.onlookers
            .entry(seat)
            .or_insert_with(|| Onlooker::new(self.greeting.rules.clone()))
    }

    fn page(&self, path: &str) -> String {
        format!("{}{}{path}", self.url, self.greeting.pages)
    }
}

fn line(text: String) -> String {
    printable(&text) + "\n"
}

/// A token is hidden, as the screen may be on a projector.
fn file_line(seat: Option<Side>, path: &str, sign: char, text: &str) -> String {
    let folder = seat
        .map(|seat| format!("{}/", seat.name()))
        .unwrap_or_default();
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
    line(format!(
        "{folder}{} {sign} {:.MOST_CHARACTERS$}",
        redact(path),
        redact(&lines.join("  "))
    ))
}
