//! The findings of programs that somebody else runs, as far as their requests and replies show them.

use std::collections::VecDeque;

use battleship_engine::Rules;
use battleship_findings::Finding;
use battleship_protocol::{Action, Body, Reply, Token, Tokens};
use battleship_server::Observation;

use super::{Conduct, Evidence, diagnose};
use crate::Conditions;

const PLAYERS_KEPT: usize = 64;

/// It watches one mailbox, in which several programs may play.
pub struct Onlooker {
    conditions: Conditions,
    /// The one that has asked last is the last.
    players: VecDeque<Watched>,
}

struct Watched {
    token: Option<Token>,
    /// The NAME of its latest request.
    name: String,
    conduct: Conduct,
    /// The codes of the findings that have been given.
    told: Vec<String>,
}

impl Onlooker {
    pub fn new(rules: Rules) -> Self {
        Self {
            conditions: Conditions::new(rules),
            players: VecDeque::new(),
        }
    }

    pub fn note_request(&mut self, observation: Observation) {
        let Observation::Request { name, parsed, .. } = &observation else {
            return self
                .players
                .back_mut()
                .map_or((), |player| player.conduct.observe(observation));
        };
        let by_token = self
            .players
            .iter()
            .rposition(|player| player.token.is_some() && player.token == parsed.token);
        let known = by_token
            .or(self.last_to_use(name))
            .filter(|_| parsed.action != Some(Action::Handshake));
        let mut player = known
            .and_then(|place| self.players.remove(place))
            .unwrap_or_else(|| Watched {
                token: None,
                name: String::new(),
                conduct: Conduct::new(self.conditions.rules.grid()),
                told: Vec::new(),
            });
        player.name.clone_from(name);
        player.conduct.observe(observation);
        self.players.push_back(player);
        self.players
            .drain(..self.players.len().saturating_sub(PLAYERS_KEPT));
    }

    /// Returns the findings that are new for its player.
    pub fn note_reply(&mut self, name: &str, reply: &Reply) -> Vec<Finding> {
        let Some(player) = self.last_to_use(name).map(|place| &mut self.players[place]) else {
            return Vec::new();
        };
        if let Body::Welcome { token, .. } = &reply.body {
            player.token = Some(token.clone());
        }
        player.conduct.note_reply(name, reply);
        let is_numeric = player
            .token
            .as_ref()
            .is_some_and(|token| token.expose().parse::<u32>().is_ok());
        let tokens = if is_numeric {
            Tokens::Numeric
        } else {
            Tokens::Uuid
        };
        let mut findings = diagnose(&Evidence::of_requests(
            &player.conduct,
            &self.conditions,
            tokens,
        ));
        findings.retain(|finding| player.told.iter().all(|code| code != finding.code()));
        player
            .told
            .extend(findings.iter().map(|finding| finding.code().into()));
        findings
    }

    /// For a reply that has lain unread for a while. After a handshake, its program may be waiting for another file. Later on,
    /// it is more likely at a breakpoint.
    pub fn note_unread(&self, name: &str) -> Option<Finding> {
        let conduct = &self.players[self.last_to_use(name)?].conduct;
        let last = conduct
            .last_request
            .as_ref()
            .filter(|_| conduct.has_only_shaken_hands())?;
        Some(Finding::UnreadReply(last.quoted()))
    }

    /// A NAME that nobody has used is taken for the latest player's, as a seat's replies and some programs' requests are numbered.
    fn last_to_use(&self, name: &str) -> Option<usize> {
        let by_name = self.players.iter().rposition(|player| player.name == name);
        by_name.or(self.players.len().checked_sub(1))
    }
}
