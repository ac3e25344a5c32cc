//! Going through games as a coach would, knowing only what the player knew.

mod certainty;
mod chances;
mod game;
mod habits;
mod hiding;
mod lesson;
mod luck;
mod remarks;
mod search_style;
mod search_worth;
mod shot;
mod team;
mod wording;

pub use self::chances::{Care, Chances};
pub use self::game::PlayerReview;
pub use self::habits::{Habit, Mistake};
pub use self::hiding::{Hideout, Hiding};
pub use self::lesson::Lesson;
pub use self::luck::Luck;
pub use self::remarks::Remark;
pub use self::shot::ReviewedShot;
pub use self::team::{Pattern, TeamReview};
pub use self::wording::{Percent, explain_luck_of_a_game};
