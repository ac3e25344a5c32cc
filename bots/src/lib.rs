//! Where to place and where to fire.
//!
//! Internal to `battleship`: teams use `battleship-client`, which re-exports the part that is stable.

mod admiral;
mod best;
mod bot;
mod built_in;
mod density;
mod duel;
mod evaluation;
mod expert;
mod guess;
mod hit_counts;
mod hunter;
mod learner;
mod level;
mod measuring;
mod review;
mod series_bot;
mod starter;
mod weighing;

pub use bot::{Bot, PastGame, past_game};
pub use built_in::{BuiltInBot, Strategy};
pub use duel::{Foul, play_game, play_unremembered, sink};
pub use evaluation::{
    DuelTally, Duels, Evaluation, Mean, Moments, MoveTimes, Shooting, ShotsNeeded, Stopwatch,
    shooting_figures,
};
pub use level::{Level, UnknownLevel};
pub use measuring::{
    Attempt, Estimate, HOPELESS_AFTER, MeasureLimits, Measured, Measurement, Shots, Target,
};
pub use review::{
    Care, Chances, Habit, Hideout, Hiding, Lesson, Luck, Mistake, Pattern, Percent, PlayerReview,
    Remark, ReviewedShot, TeamReview, explain_luck_of_a_game,
};
pub use series_bot::SeriesBot;

/// How many standard errors a 95% interval reaches each way.
pub const Z_95: f64 = 1.96;
