//! What the built-in bot remembers of each team.

use std::collections::HashMap;

use battleship_bots::BuiltInBot;
use battleship_bots::Level;
use battleship_protocol::name_key;

/// Beyond this many, the team that has not played for longest is forgotten.
pub(crate) const MAX_TEAMS_REMEMBERED: usize = 200;

/// A bot that learns has met a team of which it has no memory. The store may hold their earlier games.
#[derive(Debug)]
pub(crate) struct Recall {
    pub(crate) bot: BuiltInBot,
    pub(crate) level: Level,
    pub(crate) team: String,
    /// The number of the last game that had begun by then.
    pub(crate) last_game: u64,
}

/// What the built-in bot is called in its games.
/// It is stored, so it reads alike in every language.
pub fn bot_name(level: Level) -> String {
    format!("Bot ({level})")
}

/// Whether a side of a stored game has the name of a built-in bot.
pub fn is_a_bots_name(name: &str) -> bool {
    Level::ALL.iter().any(|&level| bot_name(level) == name)
}

#[derive(Default)]
pub(super) struct BotMemories {
    /// Each with the number of the last time that it was asked for.
    by_team: HashMap<String, (u64, BuiltInBot)>,
    times_asked: u64,
}

impl BotMemories {
    pub(super) fn has_met(&self, level: Level, team: &str) -> bool {
        self.by_team.contains_key(&key(level, team))
    }

    pub(super) fn bot_for(&mut self, level: Level, team: &str) -> BuiltInBot {
        if !level.learns() {
            return BuiltInBot::new(level);
        }
        self.times_asked += 1;
        let (last_asked, bot) = self
            .by_team
            .entry(key(level, team))
            .or_insert_with(|| (0, BuiltInBot::new(level)));
        *last_asked = self.times_asked;
        let bot = bot.clone();
        if self.by_team.len() > MAX_TEAMS_REMEMBERED {
            let oldest = self
                .by_team
                .values()
                .map(|&(last_asked, _)| last_asked)
                .min();
            self.by_team
                .retain(|_, &mut (last_asked, _)| Some(last_asked) != oldest);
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
        let mut memory = BotMemories::default();
        memory.bot_for(Level::Admiral, "Ana");
        memory.bot_for(Level::Admiral, "Beto");
        for other in 2..=MAX_TEAMS_REMEMBERED {
            assert!(memory.has_met(Level::Admiral, "ANA"));
            memory.bot_for(Level::Admiral, "ANA");
            memory.bot_for(Level::Admiral, &other.to_string());
        }
        assert!(!memory.has_met(Level::Admiral, "Beto"));
        assert_eq!(memory.by_team.len(), MAX_TEAMS_REMEMBERED);
    }
}
