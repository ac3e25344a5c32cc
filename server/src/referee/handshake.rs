//! Registering a team.

use battleship_bots::Level;
use battleship_engine::printable;
use battleship_protocol::{Body, Rejection, Terms, Token, WantedOpponent, name_key, quote, redact};

use super::{
    Address, Battle, Credentials, Identity, LobbyPlayer, MAX_TEAMS_REMEMBERED, Player, Referee,
};
use crate::log::LogLine;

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
        let opponent = match &pairing {
            WantedOpponent::Bot(name) if self.settings.players_choose_opponents => {
                Some(level_called(name)?)
            }
            _ => None,
        };
        let match_key = match (pairing, address.mailbox.seat()) {
            (WantedOpponent::Match(name), None) => name_key(&name),
            // The two seats always play each other.
            _ => String::new(),
        };
        let (identity, team) = match address.mailbox.seat() {
            Some(seat) => (
                Identity::Seat(seat),
                self.settings.seats[seat].team.clone().unwrap_or(team),
            ),
            None => (
                Identity::Named {
                    file: address.name.clone(),
                    team: team.clone(),
                },
                team,
            ),
        };
        self.check_file_is_free(&identity)?;
        for earlier in [self.identities.get(&identity).cloned(), cancelled]
            .iter()
            .flatten()
        {
            self.withdraw_restarted(earlier);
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
        if let Some(seat) = address.mailbox.seat() {
            self.counters.has_shaken_hands[seat] = true;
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
            remarks: Default::default(),
        };
        self.admit(LobbyPlayer {
            number,
            player,
            match_key,
            opponent,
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

fn level_called(name: &str) -> Result<Level, Rejection> {
    let known = || {
        Level::ALL
            .iter()
            .map(|level| level.name())
            .collect::<Vec<_>>()
            .join(", ")
    };
    name.parse().map_err(|_| Rejection::UnknownOpponent {
        value: quote(name),
        known: known(),
    })
}
