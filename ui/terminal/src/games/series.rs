//! What lasts from one game of `play` to the next: the score, and a bot's memory.

use std::sync::Arc;

use battleship_bots::{BuiltInBot, Level};
use battleship_engine::{BySide, Game, Side};
use battleship_games::{GameWithAProgram, ProgramOpponent};
use battleship_lang::{Lang, tr};

/// Who plays second.
#[derive(Clone)]
pub enum Opponent {
    Bot(Level),
    Program(Arc<ProgramOpponent>),
    /// A second person at the same keyboard.
    Person,
}

pub(super) struct Series<'a> {
    bot: Option<(Level, BuiltInBot)>,
    wins: BySide<u32>,
    keep: &'a mut dyn FnMut(&Game) -> String,
    news: Vec<String>,
}

impl<'a> Series<'a> {
    pub(super) fn new(opponent: &Opponent, keep: &'a mut dyn FnMut(&Game) -> String) -> Self {
        let bot = if let &Opponent::Bot(level) = opponent {
            Some((level, BuiltInBot::new(level)))
        } else {
            None
        };
        Self {
            bot,
            wins: BySide::default(),
            keep,
            news: Vec::new(),
        }
    }

    pub(super) fn bot(&self) -> Option<&BuiltInBot> {
        self.bot.as_ref().map(|(_, bot)| bot)
    }

    /// What there is to say about the last game that ended.
    pub(super) fn news(&self) -> &[String] {
        &self.news
    }

    /// A program's referee keeps the game itself.
    pub(super) fn count(
        &mut self,
        lang: Lang,
        game: &Game,
        with_a_program: Option<GameWithAProgram>,
    ) {
        let winner = game.ending().and_then(|ending| ending.winner);
        if let Some(side) = winner {
            self.wins[side] += 1;
        }
        let [first, second] =
            Side::BOTH.map(|side| format!("{} {}", game.names()[side], self.wins[side]));
        self.news = vec![tr!(lang, "play-score", first, second)];
        if let Some((level, bot)) = &self.bot {
            bot.remember(game, Side::Second);
            self.news.extend(
                (*level == Level::Expert && winner == Some(Side::First))
                    .then(|| tr!(lang, "play-try-admiral")),
            );
        }
        match with_a_program {
            Some(mut refereed) => {
                refereed.finish();
                self.news
                    .extend(refereed.news().iter().map(|line| line.get(lang).to_owned()));
            }
            None => self.news.push((self.keep)(game)),
        }
    }
}
