//! Registering a team.

use battleship_bots::Level;
use battleship_engine::printable;
use battleship_protocol::{
    Body, Rejection, Terms, Token, WantedOpponent, name_key, quote, redact, search_key,
};
use battleship_store::Remarks;

use super::{
    Address, Battle, Credentials, Identity, LobbyPlayer, MAX_TEAMS_REMEMBERED, Player, Referee,
    StandIn,
};
use crate::log::LogLine;

/// A rejection names no more stand-ins than this.
const STAND_INS_LISTED: usize = 40;

pub(crate) enum NamedOpponent {
    Level(Level),
    StandIn(StandIn),
}

impl NamedOpponent {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.name(),
            Self::StandIn(stand_in) => &stand_in.name,
        }
    }
}

impl Referee {
    /// `cancelled` is the player whose held request had this handshake's NAME.
    pub(super) fn handshake(
        &mut self,
        address: &Address,
        team: String,
        pairing: WantedOpponent,
        cancelled: Option<Token>,
        credentials: &dyn Credentials,
    ) -> Result<Body, Rejection> {
        let laptop = address
            .mailbox
            .laptop()
            .and_then(|id| self.laptops.get(&id));
        let pairing = match (pairing, laptop.and_then(|laptop| laptop.against.clone())) {
            (WantedOpponent::Anybody, Some(against)) => WantedOpponent::Bot(against),
            (pairing, _) => pairing,
        };
        let (opponent, stand_in) = match &pairing {
            WantedOpponent::Bot(name) if self.settings.players_choose_opponents => {
                match self.opponent_called(name)? {
                    NamedOpponent::Level(level) => (Some(level), None),
                    NamedOpponent::StandIn(stand_in) => (None, Some(stand_in)),
                }
            }
            _ => (None, None),
        };
        let match_key = match (pairing, address.mailbox.seat()) {
            (WantedOpponent::Match(name), None) => name_key(&name),
            // The two seats always play each other.
            _ => String::new(),
        };
        let identity = Identity::of(address, &team);
        let given_name = match address.mailbox.seat() {
            Some(seat) => self.settings.seats[seat].team.clone(),
            None => laptop.and_then(|laptop| laptop.name.clone()),
        };
        let team = given_name.unwrap_or(team);
        let remarks = Remarks {
            team: laptop.and_then(|laptop| laptop.team),
            ..Remarks::default()
        };
        self.check_file_is_free(&identity)?;
        for earlier in [self.identities.get(&identity).cloned(), cancelled]
            .iter()
            .flatten()
        {
            self.withdraw_restarted(earlier);
        }
        if let Some(laptop) = address.mailbox.laptop() {
            self.make_room_on(laptop);
        }
        if self.player_count() >= self.settings.max_players && !self.make_room_for(&team) {
            return Err(Rejection::TooManyPlayers {
                limit: self.settings.max_players,
            });
        }

        if let Some(level) = opponent.filter(|level| level.learns()) {
            if self.learning_games() >= MAX_TEAMS_REMEMBERED {
                return Err(Rejection::TooManyLearningGames {
                    limit: MAX_TEAMS_REMEMBERED,
                });
            }
            // It can recall the team's earlier games while the team places its ships.
            self.built_in_bot(level, &team);
        }

        self.counters.players += 1;
        if let Some(seat) = address.mailbox.named_after() {
            self.seat_counters_mut(address.mailbox).has_shaken_hands[seat] = true;
        }
        self.effects.counters_changed = true;
        let number = self.counters.players;
        let (token, seed) = credentials.issue(self, address.mailbox, number);
        let player = Player {
            token: token.clone(),
            team,
            identity,
            held: [].into(),
            since: self.now.game_time,
            remarks,
        };
        self.admit(LobbyPlayer {
            number,
            player,
            match_key,
            opponent,
            stand_in,
            seed,
            ships: Vec::new(),
            ready: false,
        });

        let rules = &self.settings.rules;
        Ok(Body::Welcome {
            token,
            grid: rules.grid(),
            terms: Some(Terms::of(rules)),
        })
    }

    /// A level goes before a stand-in of its name. Accents may be left out, unless they tell two stand-ins apart.
    pub(crate) fn opponent_called(&self, name: &str) -> Result<NamedOpponent, Rejection> {
        if let Ok(level) = name.parse() {
            return Ok(NamedOpponent::Level(level));
        }
        let stand_ins = &self.settings.stand_ins;
        let the_only_one = |key: fn(&str) -> String| {
            let mut alike = stand_ins
                .iter()
                .filter(|other| key(&other.name) == key(name));
            alike.next().filter(|_| alike.next().is_none())
        };
        let found = the_only_one(name_key).or_else(|| the_only_one(search_key));
        found.cloned().map(NamedOpponent::StandIn).ok_or_else(|| {
            let levels = Level::ALL.iter().map(|level| level.name());
            let teams = stand_ins
                .iter()
                .take(STAND_INS_LISTED)
                .map(|stand_in| &*stand_in.name);
            Rejection::UnknownOpponent {
                value: quote(name),
                known: Vec::from_iter(levels.chain(teams)).join(", "),
            }
        })
    }

    /// With more than there are memories, each shot would have to make a bot anew.
    fn learning_games(&self) -> usize {
        let asked_for = self.lobby.values().filter_map(|waiting| waiting.opponent);
        let playing = self.battles.values().filter_map(Battle::bot_level);
        asked_for
            .chain(playing)
            .filter(|level| level.learns())
            .count()
    }

    /// Two teams with one file would get each other's replies.
    fn check_file_is_free(&mut self, identity: &Identity) -> Result<(), Rejection> {
        let (true, Identity::Named { file, .. }) = (self.settings.ignores_letter_case, identity)
        else {
            return Ok(());
        };
        let folded = file.to_lowercase();
        for known in self.identities.keys() {
            if let Identity::Named { file: other, .. } = known
                && other != file
                && other.to_lowercase() == folded
            {
                self.effects.warnings.push(LogLine::SameFile {
                    file: file.into(),
                    other: other.clone(),
                });
                return Err(Rejection::SameFile {
                    other: printable(&redact(other)),
                });
            }
        }
        Ok(())
    }
}
