//! A person, their opponent, and the games that they play one after another.

use battleship_bots::{Bot, Care, Chances, Level, PastGame, SeriesBot};
use battleship_engine::{Aim, Dice, Fleet, Side, Turns};
use battleship_protocol::Sheet;
use battleship_server::{Found, Listing, StoredGame};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::mailbox_player::{Mailbox, MailboxPlayer, Phase, Situation};
use super::refusal::Refusal;
use crate::site::Site;

const MOST_GAMES_REMEMBERED: usize = 200;
/// Among the newest games of two teams with these names, since a whole class may call itself "Player".
const MOST_GAMES_SEARCHED: u32 = 500;

/// Whom a person wants to play.
pub(super) enum Rival {
    Bot(Level),
    /// Whoever gives this `MATCH`.
    Match(Option<String>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Table {
    name: String,
    person: MailboxPlayer,
    bot: Option<BotSide>,
    /// The current game's number, once it is over.
    game: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct BotSide {
    level: Level,
    player: MailboxPlayer,
    /// What it has learnt from. After a restart it learns them again.
    earlier_games: Vec<u64>,
    #[serde(skip)]
    mind: Option<SeriesBot>,
}

/// The person shakes hands first.
const BOTS_SIDE: Side = Side::Second;

impl Table {
    /// Begins a game. A bot that sat at the `earlier` table keeps its memory.
    pub(super) fn begin(
        mailbox: &Mailbox,
        site: &Site,
        name: String,
        rival: Rival,
        fleet: &Fleet,
        earlier: Option<&Self>,
    ) -> Result<Self, Refusal> {
        let level = match rival {
            Rival::Bot(level) => level,
            Rival::Match(room) => {
                return Ok(Self { person: mailbox.join(&name, room, fleet)?, name, bot: None, game: None });
            }
        };
        let earlier_games = earlier.map_or(Vec::new(), |table| table.games_against(level));
        let at_hand = earlier.and_then(|table| table.mind_after_its_game(site, level));
        let mut mind = at_hand.unwrap_or_else(|| learn(site, SeriesBot::new(level), &earlier_games));
        let room = Some(Uuid::new_v4().to_string());
        let person = mailbox.join(&name, room.clone(), fleet)?;
        let bots_fleet = mind.place(&mailbox.rules, &mut Dice::unseeded());
        let player = mailbox.join(&format!("Bot ({level})"), room, &bots_fleet)?;
        Ok(Self {
            name,
            person,
            bot: Some(BotSide { level, player, earlier_games, mind: Some(mind) }),
            game: None,
        })
    }

    fn games_against(&self, level: Level) -> Vec<u64> {
        let Some(bot) = self.bot.as_ref().filter(|bot| bot.level == level && level.learns()) else {
            return Vec::new();
        };
        let games: Vec<u64> = bot.earlier_games.iter().copied().chain(self.game).collect();
        games[games.len().saturating_sub(MOST_GAMES_REMEMBERED)..].into()
    }

    /// `None` after a restart, or for another bot than this table's.
    fn mind_after_its_game(&self, site: &Site, level: Level) -> Option<SeriesBot> {
        let mind = self.bot.as_ref().filter(|bot| bot.level == level)?.mind.clone()?;
        Some(learn(site, mind, self.game.as_slice()))
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn bot(&self) -> Option<Level> {
        self.bot.as_ref().map(|bot| bot.level)
    }

    pub(super) fn game(&self) -> Option<u64> {
        self.game
    }

    /// How the game stands, once a bot has fired all that it may.
    pub(super) fn look(&mut self, mailbox: &Mailbox, site: &Site) -> Result<Situation, Refusal> {
        if let Some(bot) = &mut self.bot {
            bot.take_its_turn(mailbox, site)?;
        }
        let situation = mailbox.situation(&self.person)?;
        if self.game.is_none() && matches!(situation.phase, Phase::Over(_)) {
            self.game = stored_game_of(site, &self.name, &situation.sheet);
        }
        Ok(situation)
    }

    /// A shot out of turn is refused, since one that the server held would be played long after the click.
    pub(super) fn fire(&mut self, mailbox: &Mailbox, site: &Site, aim: Aim) -> Result<Situation, Refusal> {
        match mailbox.situation(&self.person)?.phase {
            Phase::OwnTurn => mailbox.fire(&self.person, aim)?,
            Phase::Waiting | Phase::OthersTurn => return Err(Refusal::NotYourTurn),
            Phase::Over(_) => {}
        }
        self.look(mailbox, site)
    }

    pub(super) fn surrender(&mut self, mailbox: &Mailbox, site: &Site) -> Result<Situation, Refusal> {
        mailbox.surrender(&self.person)?;
        self.look(mailbox, site)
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

impl BotSide {
    fn take_its_turn(&mut self, mailbox: &Mailbox, site: &Site) -> Result<(), Refusal> {
        for _ in 0..mailbox.rules.grid().area() {
            let situation = mailbox.situation(&self.player)?;
            let Sheet { shots, incoming, .. } = &situation.sheet;
            // Under free turns it answers each shot with one, or no person could keep up.
            let has_answered = mailbox.rules.turns() == Turns::Free && shots.len() >= incoming.len();
            if situation.phase != Phase::OwnTurn || has_answered {
                break;
            }
            let mind =
                self.mind.get_or_insert_with(|| learn(site, SeriesBot::new(self.level), &self.earlier_games));
            let cell = mind.fire(&situation.view(&mailbox.rules)?, &mut Dice::unseeded());
            mailbox.fire(&self.player, cell.into())?;
        }
        Ok(())
    }
}

fn learn(site: &Site, mut mind: SeriesBot, games: &[u64]) -> SeriesBot {
    for stored in games.iter().filter_map(|&id| finished_game(site, id)) {
        mind.remember(&PastGame::of(&stored.game, BOTS_SIDE));
    }
    mind
}

fn finished_game(site: &Site, id: u64) -> Option<Box<StoredGame>> {
    match site.read(|reader| reader.find(id)).ok()??? {
        Found::Finished(stored) => Some(stored),
        Found::Running(_) => None,
    }
}

/// The protocol does not tell a game's number, so it is found by what happened in it.
fn stored_game_of(site: &Site, name: &str, sheet: &Sheet) -> Option<u64> {
    let listing = Listing {
        pair: Some((name.trim(), &sheet.opponent)),
        limit: MOST_GAMES_SEARCHED,
        ..Listing::FINISHED
    };
    let mut games = site
        .read(|reader| reader.list(listing))
        .ok()??
        .into_iter()
        .filter_map(|game| finished_game(site, game.id));
    games
        .find(|stored| Side::BOTH.into_iter().any(|side| Sheet::of(&stored.game, side) == *sheet))
        .map(|stored| stored.id)
}
