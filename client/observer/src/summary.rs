//! What a team knows when its game is over.

use battleship_engine::{Aim, Fate, Outcome, PlayerView, Reason, Rules, Shot};

/// The end of a game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// Whether the team won.
    pub fate: Fate,
    /// Why the game ended, if the server said.
    pub reason: Option<Reason>,
    /// The other team's name, if there was one and the server told.
    pub opponent: Option<String>,
    /// The team's fleet and shots.
    pub view: PlayerView,
    /// The opponent's shots, if the server told.
    pub incoming: Vec<Shot>,
}

/// The shots of a `STATE` reply that fell on the board.
pub fn on_board(rules: &Rules, shots: &[(Aim, Outcome)]) -> Vec<Shot> {
    shots
        .iter()
        .filter_map(|&(aim, outcome)| {
            Some(Shot {
                cell: rules.grid().locate(aim)?,
                outcome,
            })
        })
        .collect()
}
