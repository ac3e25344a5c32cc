//! One game between programs or built-in bots, and its findings. The server's own loop referees it, through real
//! mailboxes. Start reading at `refereed.rs`.
//!
//! Internal to `battleship`.

mod capacity;
mod check;
mod conditions;
mod contestant;
mod cores;
mod diagnosis;
mod hand_in;
mod machine_fault;
mod measure;
mod memory;
mod move_clock;
mod outside_player;
mod playing;
mod pool;
mod program_opponent;
mod program_run;
mod refereed;
mod repetition;
mod setup;
mod stand_ins;
mod transcriber;
mod typed_values;
mod usable_languages;

pub use capacity::Capacity;
pub use check::{CHECK_OPPONENT, CheckOutcome, check_game, run_check};
pub use conditions::Conditions;
pub use contestant::{BotProgram, Contestant, Installer};
pub use cores::cores;
pub use diagnosis::{Onlooker, look_into_a_forfeit, stray_requests};
pub use hand_in::{BotSettings, build_hand_in};
pub use machine_fault::MachineFault;
pub use measure::{MeasuredGame, measure_fleet};
pub use memory::{Memory, flush_snapshot};
pub use pool::Pool;
pub use program_opponent::{GameWithAProgram, ProgramOpponent};
pub use repetition::{Divergence, Repetition, ServingEvent};
pub use setup::{GameOutcome, GameSetup, TimeToStop, unix_time};
pub use stand_ins::{FoundProgram, Programs, stand_in_host};
pub use transcriber::TranscriptLimits;
pub use typed_values::{CommandWords, Keyword};
pub use usable_languages::can_be_built_here;
