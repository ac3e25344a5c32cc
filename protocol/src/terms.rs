//! The part of the rules that a handshake's reply tells.

use battleship_engine::{Draft, Grid, PRESETS, Reveal, Rules, RulesError, ShipKind, Turns};

/// The `FLEET`, `TOUCH`, `TURNS` and `REVEAL` lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    /// Letter, length and count of each kind.
    pub fleet: Vec<(char, u8, u8)>,
    /// Whether ships may touch.
    pub touch: bool,
    /// Who fires next.
    pub turns: Turns,
    /// What a sinking tells.
    pub reveal: Reveal,
}

impl Terms {
    /// What a server with these rules says.
    pub fn of(rules: &Rules) -> Self {
        let fleet = rules
            .ships()
            .iter()
            .map(|kind| (kind.letter, kind.length, kind.count))
            .collect();
        Self {
            fleet,
            touch: rules.ships_may_touch(),
            turns: rules.turns(),
            reveal: rules.reveal(),
        }
    }

    /// The rules as far as a client can know them. Names are not on the wire, so they come from the preset
    /// that these terms spell, if there is one.
    pub fn rules(&self, grid: Grid) -> Result<Rules, RulesError> {
        let Self {
            touch,
            turns,
            reveal,
            ..
        } = *self;
        let mut presets = PRESETS.into_iter().filter_map(Rules::preset);
        let (name, ships) =
            match presets.find(|preset| Self::of(&preset.with_turns(turns)) == *self) {
                Some(preset) => (preset.name().into(), preset.ships().to_vec()),
                None => {
                    let kinds = self
                        .fleet
                        .iter()
                        .map(|&(letter, length, count)| ShipKind::new(letter, "", length, count));
                    (String::new(), kinds.collect())
                }
            };
        let columns = grid.columns();
        let rows = grid.rows();
        Draft {
            name,
            columns,
            rows,
            touch,
            turns,
            reveal,
            last_shot: false,
            shot_limit: 0,
            smaller_fleet: false,
            ships,
        }
        .check()
    }
}

/// A reply without these lines comes from the course's server.
impl Default for Terms {
    fn default() -> Self {
        Self::of(&Rules::default())
    }
}
