//! Registering a team.

use battleship_engine::printable;
use battleship_protocol::{Body, Rejection, Terms, Token, name_key, redact};

use super::{Address, Credentials, Identity, LobbyPlayer, Player, Referee};

impl Referee {
    /// `cancelled` is the player whose held request had this handshake's NAME.
    pub(super) fn handshake(
        &mut self,
        address: &Address,
        team: String,
        room: Option<String>,
        cancelled: Option<Token>,
        credentials: &dyn Credentials,
    ) -> Result<Body, Rejection> {
        let (identity, team, room) = match address.mailbox.seat() {
            // The two seats always play each other.
            Some(seat) => {
                (Identity::Seat(seat), self.settings.seats[seat].team.clone().unwrap_or(team), None)
            }
            None => (Identity::Named { file: address.name.clone(), team: team.clone() }, team, room),
        };
        self.check_file_is_free(&identity)?;
        for earlier in [self.identities.get(&identity).cloned(), cancelled].iter().flatten() {
            self.withdraw_restarted(earlier);
        }
        if self.player_count() >= self.settings.max_players && !self.make_room_for(&team) {
            return Err(Rejection::TooManyPlayers { limit: self.settings.max_players });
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
        let room = name_key(&room.unwrap_or_default());
        self.admit(LobbyPlayer { number, player, room, seed, ships: Vec::new(), ready: false });

        let rules = &self.settings.rules;
        Ok(Body::Welcome { token, grid: rules.grid(), terms: Some(Terms::of(rules)) })
    }

    /// Two teams with one file would get each other's replies.
    fn check_file_is_free(&mut self, identity: &Identity) -> Result<(), Rejection> {
        let (true, Identity::Named { file, .. }) = (self.settings.ignores_letter_case, identity) else {
            return Ok(());
        };
        let folded = file.to_lowercase();
        for known in self.identities.keys() {
            if let Identity::Named { file: other, .. } = known
                && other != file
                && other.to_lowercase() == folded
            {
                self.effects
                    .warnings
                    .push(format!("{file}.in and {other}.in are one file here, so {file} is turned away"));
                return Err(Rejection::SameFile { other: printable(&redact(other)) });
            }
        }
        Ok(())
    }
}
