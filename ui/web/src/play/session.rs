//! One game of one person. The server referees it, and plays any opponent that is no person.

use battleship_bots::Level;
use battleship_engine::{Aim, Fleet, PlayerView};
use battleship_protocol::{Order, WantedOpponent};
use serde::{Deserialize, Serialize};

use super::mailbox_player::{Mailbox, MailboxPlayer, Situation};
use super::refusal::PlayRefusal;
use crate::api::Phase;

/// One person's game. Its file holds this as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    name: String,
    person: MailboxPlayer,
    bot: Option<BuiltInOpponent>,
    /// The name of the stand-in that it meets.
    #[serde(default)]
    program: Option<String>,
    #[serde(default)]
    match_name: String,
    /// As the last look found it. `None` after a restart, and after a move until the next look.
    #[serde(skip)]
    last_look: Option<Situation>,
}

#[derive(Serialize, Deserialize)]
struct BuiltInOpponent {
    level: Level,
}

impl Session {
    /// With no `bot` and no `program`, it meets whoever gives the same `match_name`, which may be empty.
    pub(super) fn shake_hands(
        mailbox: &Mailbox,
        name: String,
        bot: Option<Level>,
        program: Option<String>,
        match_name: String,
    ) -> Result<Self, PlayRefusal> {
        let pairing = match program.as_deref().or(bot.map(Level::name)) {
            Some(name) => WantedOpponent::Bot(name.into()),
            None if match_name.is_empty() => WantedOpponent::Anybody,
            None => WantedOpponent::Match(match_name.clone()),
        };
        Ok(Self {
            person: mailbox.shake_hands(&name, pairing)?,
            name,
            bot: bot.map(|level| BuiltInOpponent { level }),
            program,
            match_name,
            last_look: None,
        })
    }

    pub(super) fn place(
        &mut self,
        mailbox: &Mailbox,
        fleet: &Fleet,
    ) -> Result<Situation, PlayRefusal> {
        for ship in fleet.placements() {
            mailbox.order(&self.person, Order::Place(ship))?;
        }
        self.look(mailbox)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// `None` against a bot.
    pub(super) fn match_name(&self) -> Option<&str> {
        (!self.is_against_a_bot()).then_some(&self.match_name)
    }

    pub(super) fn is_against_a_program(&self) -> bool {
        self.program.is_some()
    }

    fn is_against_a_bot(&self) -> bool {
        self.bot.is_some() || self.is_against_a_program()
    }

    fn phase(&self) -> Option<Phase> {
        self.last_look.as_ref().map(|situation| situation.phase)
    }

    /// How the game stands, once a bot has fired all that it may.
    pub(super) fn look(&mut self, mailbox: &Mailbox) -> Result<Situation, PlayRefusal> {
        if let Some(end) = self
            .last_look
            .as_ref()
            .filter(|situation| situation.phase == Phase::Over)
        {
            return Ok(end.clone());
        }
        let mut situation = mailbox.situation(&self.person)?;
        if self.is_against_a_bot() && matches!(situation.phase, Phase::Waiting | Phase::OthersTurn)
        {
            mailbox.order(&self.person, Order::Wait)?;
            situation = mailbox.situation(&self.person)?;
        }
        Ok(self.last_look.insert(situation).clone())
    }

    /// A shot out of turn is refused, since one that the server held would be played long after the click.
    pub(super) fn fire(&mut self, mailbox: &Mailbox, aim: Aim) -> Result<Situation, PlayRefusal> {
        // Nothing but its own shot takes a player's turn away.
        if self.phase() != Some(Phase::OwnTurn) {
            let situation = self.look(mailbox)?;
            match situation.phase {
                Phase::OwnTurn => {}
                Phase::Waiting | Phase::OthersTurn => return Err(PlayRefusal::NotYourTurn),
                Phase::Over => return Ok(situation),
            }
        }
        self.last_look = None;
        mailbox.order(&self.person, Order::Attack(aim))?;
        self.look(mailbox)
    }

    /// It changes nothing if the game is over.
    pub(super) fn surrender(&mut self, mailbox: &Mailbox) -> Result<(), PlayRefusal> {
        if self.phase() != Some(Phase::Over) {
            self.last_look = None;
            mailbox.order(&self.person, Order::Surrender)?;
        }
        Ok(())
    }

    pub(super) fn withdraw(&mut self, mailbox: &Mailbox) -> Result<Situation, PlayRefusal> {
        mailbox.order(&self.person, Order::Withdraw)?;
        self.look(mailbox)
    }

    pub(super) fn view_for_a_hint(&mut self, mailbox: &Mailbox) -> Result<PlayerView, PlayRefusal> {
        if !self.is_against_a_bot() {
            return Err(PlayRefusal::NoHint);
        }
        let situation = self.look(mailbox)?;
        if situation.phase != Phase::OwnTurn {
            return Err(PlayRefusal::NotYourTurn);
        }
        situation.view(&mailbox.rules)
    }
}
