//! One person's games, one after another. The server referees them, and plays any built-in opponent.

use battleship_bots::{Care, Chances, Level};
use battleship_engine::{Aim, Fleet};
use battleship_protocol::Pairing;
use serde::{Deserialize, Serialize};

use super::mailbox_player::{Mailbox, MailboxPlayer, Situation};
use super::refusal::Refusal;
use crate::api::Phase;

/// Whom a person wants to play.
pub(super) enum Opponent {
    Bot(Level),
    /// Whoever gives this `MATCH`.
    Match(Option<String>),
}

/// Its file holds this as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    name: String,
    person: MailboxPlayer,
    bot: Option<BuiltInOpponent>,
    /// As the last look found it. `None` after a restart, and after a move until the next look.
    #[serde(skip)]
    phase: Option<Phase>,
}

#[derive(Serialize, Deserialize)]
struct BuiltInOpponent {
    level: Level,
}

impl Session {
    pub(super) fn begin(
        mailbox: &Mailbox,
        name: String,
        opponent: Opponent,
        fleet: &Fleet,
    ) -> Result<Self, Refusal> {
        let (pairing, bot) = match opponent {
            Opponent::Bot(level) => (
                Pairing::Bot(level.name().into()),
                Some(BuiltInOpponent { level }),
            ),
            Opponent::Match(name) => (name.map_or(Pairing::Anybody, Pairing::Match), None),
        };
        Ok(Self {
            person: mailbox.join(&name, pairing, fleet)?,
            name,
            bot,
            phase: None,
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn bot(&self) -> Option<Level> {
        self.bot.as_ref().map(|bot| bot.level)
    }

    /// How the game stands, once a bot has fired all that it may.
    pub(super) fn look(&mut self, mailbox: &Mailbox) -> Result<Situation, Refusal> {
        let situation = if self.bot.is_some() {
            mailbox.situation_at_own_turn(&self.person)
        } else {
            mailbox.situation(&self.person)
        }?;
        self.phase = Some(situation.phase);
        Ok(situation)
    }

    /// A shot out of turn is refused, since one that the server held would be played long after the click.
    pub(super) fn fire(&mut self, mailbox: &Mailbox, aim: Aim) -> Result<Situation, Refusal> {
        // Nothing but its own shot takes a player's turn away.
        if self.phase != Some(Phase::OwnTurn) {
            let situation = self.look(mailbox)?;
            match situation.phase {
                Phase::OwnTurn => {}
                Phase::Waiting | Phase::OthersTurn => return Err(Refusal::NotYourTurn),
                Phase::Over => return Ok(situation),
            }
        }
        self.phase = None;
        mailbox.fire(&self.person, aim)?;
        self.look(mailbox)
    }

    /// It changes nothing if the game is over.
    pub(super) fn surrender(&mut self, mailbox: &Mailbox) -> Result<(), Refusal> {
        match self.phase.take() {
            Some(Phase::Over) => Ok(()),
            _ => mailbox.surrender(&self.person),
        }
    }

    pub(super) fn hint(&self, mailbox: &Mailbox) -> Result<Chances, Refusal> {
        self.bot.as_ref().ok_or(Refusal::NoHint)?;
        let situation = mailbox.situation(&self.person)?;
        let view = situation.view(&mailbox.rules)?;
        if situation.phase != Phase::OwnTurn || view.fresh_cells().is_empty() {
            return Err(Refusal::NotYourTurn);
        }
        Ok(Chances::of(&view, Care::Thorough))
    }
}
