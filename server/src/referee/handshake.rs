//! Registering a team.

use battleship_protocol::{Body, Code, Rejection, Terms, Token};

use super::{Address, Credentials, Entrant, Identity, Player, Referee};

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
        let (identity, team, room) = match address.desk.seat() {
            // The two seats always play each other.
            Some(seat) => {
                (Identity::Seat(seat), self.settings.seats[seat].team.clone().unwrap_or(team), None)
            }
            None => (Identity::Named { file: address.name.clone(), team: team.clone() }, team, room),
        };
        for earlier in [self.identities.get(&identity).cloned(), cancelled].iter().flatten() {
            self.withdraw_restarted(earlier);
        }
        if self.player_count() >= self.settings.max_players {
            let detail = format!(
                "the server is at its limit of {} unfinished players; try again later",
                self.settings.max_players
            );
            return Err(Rejection::new(Code::TooMany, detail));
        }

        self.counters.players += 1;
        address.desk.seat().into_iter().for_each(|seat| self.counters.has_shaken_hands[seat] = true);
        self.effects.counters_changed = true;
        let number = self.counters.players;
        let (token, seed) = credentials.issue(self, address.desk, number);
        let player = Player {
            token: token.clone(),
            team,
            identity,
            held: [].into(),
            since: self.now.served,
            remarks: Default::default(),
        };
        let room = room.unwrap_or_default().to_lowercase();
        self.admit(Entrant { number, player, room, seed, ships: Vec::new(), ready: false });

        let rules = &self.settings.rules;
        Ok(Body::Welcome { token, grid: rules.grid(), terms: Some(Terms::of(rules)) })
    }
}
