//! Schedules, ratings, levels and the playoff. It does no I/O.
//!
//! Internal to `battleship`.

mod comparison;
mod cross_table;
mod league;
mod levels;
mod playoff;
mod ratings;
mod schedule;
mod scoreboard;
mod shard;
mod standings;

pub use comparison::{Comparison, Conclusion, Difference};
pub use league::League;
pub use levels::{CommonFleets, HOPELESS_AFTER, Shooting, USUAL_FLEETS, is_hopeless};
pub use playoff::{Bracket, Match, MatchGame, PlayoffRules, Seed};
pub use schedule::{Fixture, Meetings, Pair, Schedule};
pub use scoreboard::Scoreboard;
pub use shard::Shard;
pub use standings::{EarlierRow, Row, Standings, Tally};
