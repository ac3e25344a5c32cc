//! Write a Battleship bot in Rust: implement [`Bot`], and call [`Team::play`].
//!
//! ```no_run
//! use battleship_client::{Bot, Coord, Dice, PlayerView, Team};
//!
//! struct Sweeper;
//!
//! impl Bot for Sweeper {
//!     fn fire(&mut self, view: &PlayerView, _: &mut Dice) -> Coord {
//!         view.fresh_cells()[0]
//!     }
//! }
//!
//! let summary = Team::new("Royal Navy").play(&mut Sweeper)?;
//! println!("{:?} after {} shots", summary.fate, summary.view.shots().len());
//! # Ok::<(), battleship_client::Error>(())
//! ```
//!
//! [`Evaluation`] measures the same bot, with no server.
//!
//! What this crate documents keeps working in every later release.

pub use battleship_bots::{
    Bot, Duels, Evaluation, Foul, Level, Mean, MoveTimes, PastGame, SeriesBot, Shooting,
    ShotsNeeded,
};
pub use battleship_engine::{
    Aim, Coord, Dice, Fate, Fleet, Grid, Mark, Orientation, Outcome, PlaceError, Placement,
    PlayerView, Reason, Reveal, Revealed, Rules, Ship, ShipKind, Shot, Side, Turns,
};
pub use battleship_observer::{Error, Summary, Team};
