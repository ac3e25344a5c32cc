//! What both players know.

use crate::{BySide, Ending, Game, PlayedMove, Rules, Side};

/// A game as someone watching may see it. It has no field for either fleet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpectatorView {
    pub rules: Rules,
    pub names: BySide<String>,
    /// Every move, with what the rules revealed.
    pub history: Vec<PlayedMove>,
    /// Who moves next.
    pub turn: Option<Side>,
    /// How it ended, once it has.
    pub ending: Option<Ending>,
}

impl Game {
    /// What someone watching may know.
    pub fn spectator_view(&self) -> SpectatorView {
        SpectatorView {
            rules: self.rules().clone(),
            names: self.names().clone(),
            history: self.history().to_vec(),
            turn: self.turn(),
            ending: self.ending(),
        }
    }
}
