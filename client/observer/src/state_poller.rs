//! A second file name, for asking how the game stands while a shot is held.

use std::time::Duration;

use battleship_engine::{Rules, Shot, Turns};
use battleship_protocol::{Body, Order, Request, Standing, Token};

use crate::address::{Address, PlayerIdentity};
use crate::connection::Connection;
use crate::summary::on_board;

const PATIENCE: Duration = Duration::from_secs(2);

/// Asks for `STATE`, from any thread.
pub struct StatePoller {
    address: Address,
    token: Token,
    rules: Rules,
    connection: Option<Box<Connection>>,
}

/// How the game stands.
#[derive(Debug, Clone)]
pub struct GameStatus {
    /// Empty until there is one.
    pub opponent: String,
    /// The player's own shots.
    pub shots: Vec<Shot>,
    /// The opponent's shots.
    pub incoming: Vec<Shot>,
    /// More of them can land at any moment.
    pub opponent_may_fire: bool,
    /// A shot would be played at once.
    pub your_turn: bool,
    /// The game has ended.
    pub over: bool,
}

impl StatePoller {
    /// A poller for the game that `player` is playing under `rules`.
    pub fn new(player: PlayerIdentity, rules: &Rules) -> Self {
        Self {
            address: player.address.second(),
            token: player.token,
            rules: rules.clone(),
            connection: None,
        }
    }

    /// `None` if the server does not tell.
    pub fn poll(&mut self) -> Option<GameStatus> {
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => self
                .connection
                .insert(Connection::open(self.address.clone(), true).ok()?.into()),
        };
        connection.rules = self.rules.clone();
        let request = Request::Play {
            token: self.token.clone(),
            order: Order::State,
        };
        let (standing, sheet) = match connection.try_ask(&request, PATIENCE, &mut |_| ())? {
            Body::State(standing, sheet) => (Some(standing), sheet),
            Body::Over { sheet, .. } => (None, sheet?),
            _ => return None,
        };
        Some(GameStatus {
            shots: on_board(&self.rules, &sheet.shots),
            incoming: on_board(&self.rules, &sheet.incoming),
            opponent: sheet.opponent,
            opponent_may_fire: standing != Some(Standing::YourTurn)
                || self.rules.turns() == Turns::Free,
            your_turn: standing == Some(Standing::YourTurn),
            over: standing.is_none(),
        })
    }
}
