//! Going through games as a coach would, knowing only what the player knew.

mod chances;
mod game;
mod habits;
mod team;
mod wording;

pub use self::chances::{Care, Chances};
pub use self::game::{Luck, PlayerReview, ReviewedShot};
pub use self::habits::{Habit, Remark};
pub use self::team::{Pattern, TeamReview};
