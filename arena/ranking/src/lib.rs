//! Schedules, the ladder, ratings, levels, the playoff and marks. It does no I/O.
//!
//! Internal to `battleship`.

mod comparison;
mod cross_table;
mod goal;
mod ladder;
mod league;
mod marks;
mod playoff;
mod ratings;
mod scale;
mod schedule;
mod scoreboard;
mod shard;
mod standings;
mod trend;

pub use comparison::{Comparison, Conclusion, Difference};
pub use goal::{Goal, Reach, Shortfall};
pub use ladder::{ENOUGH_GAMES, Ladder, Round, USUAL_LADDER_GAMES};
pub use league::League;
pub use marks::{Mark, MarkScheme, Performance};
pub use playoff::{Bracket, Match, MatchGame, PlayoffRules, Seed};
pub use scale::{LevelBounds, Scale};
pub use schedule::{Fixture, Meetings, Pair, Schedule};
pub use scoreboard::Scoreboard;
pub use shard::Shard;
pub use standings::{EarlierRow, Row, Standings, Tally};
pub use trend::{Rating, Trend};
