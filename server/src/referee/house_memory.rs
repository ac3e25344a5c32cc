//! What the built-in bot remembers of each team.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use battleship_bots::{Level, SeriesBot};
use battleship_protocol::name_key;

/// Beyond this many, the team that has not played for longest is forgotten.
pub(crate) const MAX_TEAMS_REMEMBERED: usize = 200;

/// A built-in bot with its memory of one opponent. The loop places its fleets, and another thread fires its shots.
#[derive(Debug, Clone)]
pub struct SharedBot(Arc<Mutex<SeriesBot>>);

impl SharedBot {
    /// One that has played no game yet.
    pub fn new(level: Level) -> Self {
        Self(Arc::new(Mutex::new(SeriesBot::new(level))))
    }

    /// Waits until no other thread is using it.
    pub fn lock(&self) -> MutexGuard<'_, SeriesBot> {
        self.0.lock().expect("a panic ends the process")
    }
}

/// A bot that learns has met a team of which it has no memory. The store may hold their earlier games.
#[derive(Debug)]
pub(crate) struct Recall {
    pub(crate) bot: SharedBot,
    pub(crate) level: Level,
    pub(crate) team: String,
    /// The number of the last game that had begun by then.
    pub(crate) last_game: u64,
}

/// What the built-in bot is called in its games.
pub(crate) fn house_name(level: Level) -> String {
    format!("House ({level})")
}

#[derive(Default)]
pub(super) struct HouseMemory {
    /// Each with the number of the last time that it was asked for.
    by_team: HashMap<String, (u64, SharedBot)>,
    times_asked: u64,
}

impl HouseMemory {
    pub(super) fn has_met(&self, level: Level, team: &str) -> bool {
        self.by_team.contains_key(&key(level, team))
    }

    pub(super) fn bot_for(&mut self, level: Level, team: &str) -> SharedBot {
        if !level.learns() {
            return SharedBot::new(level);
        }
        self.times_asked += 1;
        let (last_asked, bot) =
            self.by_team.entry(key(level, team)).or_insert_with(|| (0, SharedBot::new(level)));
        *last_asked = self.times_asked;
        let bot = bot.clone();
        if self.by_team.len() > MAX_TEAMS_REMEMBERED {
            let oldest = self.by_team.values().map(|&(last_asked, _)| last_asked).min();
            self.by_team.retain(|_, &mut (last_asked, _)| Some(last_asked) != oldest);
        }
        bot
    }
}

fn key(level: Level, team: &str) -> String {
    format!("{level} {}", name_key(team))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_is_known_by_its_name_until_too_many_others_have_played() {
        let mut memory = HouseMemory::default();
        let mut bot_for = |team: &str| memory.bot_for(Level::Admiral, team).0;
        let (ana, beto) = (bot_for("Ana"), bot_for("Beto"));
        for other in 2..=MAX_TEAMS_REMEMBERED {
            assert!(Arc::ptr_eq(&ana, &bot_for("ANA")));
            bot_for(&other.to_string());
        }
        assert!(!Arc::ptr_eq(&beto, &bot_for("Beto")));
        assert_eq!(memory.by_team.len(), MAX_TEAMS_REMEMBERED);
    }
}
