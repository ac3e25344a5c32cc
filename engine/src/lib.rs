//! The rules of Battleship, with no I/O and no clock.
//!
//! Internal to `battleship`: teams use `battleship-client`, which re-exports the part that is stable.
//!
//! ```
//! use battleship_engine::{BySide, Dice, Fleet, Game, Move, Outcome, Rules, Side};
//!
//! // Rules are data: a preset or a TOML file.
//! let rules = Rules::default();
//!
//! // Text becomes a `Placement`, which only a `Fleet` can turn into a legal `Ship`.
//! let mut ana = Fleet::empty(&rules);
//! ana.place("A-B1-H".parse()?)?;
//! assert!(ana.place("S-B1-V".parse()?).is_err());
//!
//! // Randomness is an argument, so a seed repeats a game.
//! let mut dice = Dice::seeded(7);
//! let fleets = BySide::new(Fleet::random(&rules, &mut dice), ana.filled(&mut dice));
//! let mut game = Game::new(BySide::new("Beto".into(), "Ana".into()), fleets)?;
//! assert_eq!(game.play(Side::First, Move::Shot("B1".parse()?))?, Outcome::Hit);
//!
//! // A player sees a view, which has no field for the enemy's fleet.
//! assert_eq!(game.view(Side::First).shots().len(), 1);
//!
//! // A game is its record.
//! assert_eq!(game.record().replay()?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell_set;
mod coord;
mod dice;
mod ending;
mod fleet;
mod fleet_file;
mod game;
mod grid;
mod moves;
mod packing;
mod place_error;
mod presets;
mod random_fleet;
mod record;
mod report;
mod rules;
mod rules_error;
mod rules_file;
mod ship;
mod ship_kind;
mod side;
mod spectator;
mod text;
mod toml_text;
mod view;

pub use board::{Board, Mark, Outcome, Revealed, Shot, ShotError};
pub use coord::{Aim, Coord};
pub use dice::Dice;
pub use ending::{Ending, Fate, Reason};
pub use fleet::Fleet;
pub use fleet_file::{FleetFileError, read_fleet};
pub use game::{Game, MoveError, SetupError};
pub use grid::Grid;
pub use moves::{Move, PlayedMove};
pub use place_error::PlaceError;
pub use presets::PRESETS;
pub use random_fleet::uniform_fleet;
pub use record::{Record, RecordError};
pub use report::BattleReport;
pub use rules::{Draft, Reveal, Rules, Turns};
pub use rules_error::RulesError;
pub use rules_file::rules_file;
pub use ship::{Orientation, Placement, Ship};
pub use ship_kind::ShipKind;
pub use side::{BySide, Side};
pub use spectator::SpectatorView;
pub use text::{SyntaxError, printable};
pub use toml_text::{LineError, TomlMistake, TomlText, any_spelling};
pub use view::PlayerView;

battleship_lang::argument_as_displayed!(Aim, Coord, Grid, Placement, Ship);
