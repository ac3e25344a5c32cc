//! A built-in bot with its memory of one opponent.

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules};

use crate::admiral::Admiral;
use crate::learner::Learner;
use crate::{Bot, Level, PastGame, density, expert, hunter, starter};

/// A built-in bot that remembers one opponent, if its level learns. A change of rules makes it start afresh.
#[derive(Clone)]
pub struct SeriesBot {
    level: Level,
    memory: Option<(Rules, Memory)>,
}

#[derive(Clone)]
enum Memory {
    Learner(Learner),
    Admiral(Box<Admiral>),
}

impl SeriesBot {
    /// One that has played no game yet.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            memory: None,
        }
    }

    /// `None` for a level that does not learn.
    fn memory(&mut self, rules: &Rules) -> Option<&mut Memory> {
        if self.memory.as_ref().is_none_or(|(known, _)| known != rules) {
            let fresh = match self.level {
                Level::Learner => Memory::Learner(Learner::new(rules)),
                Level::Admiral => Memory::Admiral(Admiral::new(rules).into()),
                _ => return None,
            };
            self.memory = Some((rules.clone(), fresh));
        }
        self.memory.as_mut().map(|(_, memory)| memory)
    }
}

impl std::fmt::Debug for SeriesBot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("SeriesBot")
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}

impl Bot for SeriesBot {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        let level = self.level;
        match self.memory(rules) {
            Some(Memory::Learner(learner)) => learner.place(rules, dice),
            Some(Memory::Admiral(admiral)) => admiral.place(dice),
            None if level == Level::Expert => expert::place(rules, dice),
            None => Fleet::random(rules, dice),
        }
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let choice = match (self.level, self.memory(view.rules())) {
            (_, Some(Memory::Learner(learner))) => learner.fire(view, dice),
            (_, Some(Memory::Admiral(admiral))) => admiral
                .fire(view, dice)
                .or_else(|| density::fire(view, dice)),
            (Level::Starter, _) => starter::fire(view, dice),
            (Level::Hunter, _) => hunter::fire(view, dice),
            (Level::Density, _) => density::fire(view, dice),
            (Level::Expert, _) => expert::fire(view, dice).or_else(|| density::fire(view, dice)),
            _ => None,
        };
        // Replies that contradict each other leave no good cell, but any fresh one is legal.
        choice
            .or_else(|| dice.pick(&view.fresh_cells()))
            .unwrap_or(Coord::ORIGIN)
    }

    fn remember(&mut self, game: &PastGame) {
        match self.memory(game.view.rules()) {
            Some(Memory::Learner(learner)) => learner.remember(game),
            Some(Memory::Admiral(admiral)) => admiral.remember(game),
            None => {}
        }
    }
}

/// A level by itself has no memory, and plays each game as the first of a series.
impl Bot for Level {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        SeriesBot::new(*self).place(rules, dice)
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        // With nothing learned the admiral aims as the expert does, and its tables take long to make.
        SeriesBot::new(if *self == Self::Admiral {
            Self::Expert
        } else {
            *self
        })
        .fire(view, dice)
    }
}
