//! Reading the files that people write, the values in them, and the rules that they name.
//!
//! Internal to `battleship`.

mod game_settings;
mod text_file;
mod values;

pub use game_settings::{
    CLASS_FILE, GameSettings, fleet_count, load_rules, measure_limits, settings_file,
};
pub use text_file::{MOST_TEXT_BYTES, read_text, read_text_up_to};
pub use values::{Mistake, OneOrMore, optional, parse_time, time_limit, within};
