//! Going through games as a coach would, knowing only what the player knew.

mod certainty;
mod chances;
mod game;
mod habits;
mod luck;
mod search_worth;
mod team;
mod wording;

pub use self::chances::{Care, Chances};
pub use self::game::{PlayerReview, ReviewedShot};
pub use self::habits::{Habit, Mistake, Remark};
pub use self::luck::Luck;
pub use self::team::{Pattern, TeamReview};
pub use self::wording::{Percent, explain_luck_of_a_game};
