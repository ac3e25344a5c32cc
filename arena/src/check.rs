//! Trying one program as a tournament would.

use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{BySide, Side};
use battleship_lang::Text;
use battleship_server::{Remarks, StoredGame};

use crate::game::{TimeToStop, TournamentGame};
use crate::venue::{Contestant, Venue};
use crate::{Conditions, Entrant, Error};

/// The weakest opponent lets the most of a program's code run.
pub const CHECK_OPPONENT: Level = Level::Random;
/// Long enough to show a program that gives up waiting, and short enough not to try its author's patience.
const LONGEST_DELAY: Duration = Duration::from_secs(3);
const SHORT_DELAY: Duration = Duration::from_millis(250);

/// One program, ready to be tried.
pub struct Check {
    venue: Venue,
    program: Contestant,
    house: Contestant,
}

/// How a program behaved in one game.
pub struct Checkup {
    /// The game.
    pub stored: StoredGame,
    /// The side that it played.
    pub side: Side,
}

impl Checkup {
    /// Its findings, its output and any forfeit.
    pub fn remarks(&self) -> &Remarks {
        &self.stored.remarks[self.side]
    }
}

impl Check {
    /// Where there is no sandbox, it does without.
    pub fn new(entrant: &Entrant, conditions: Conditions) -> Result<Self, Error> {
        let mut venue = Venue::new(conditions);
        let house = Contestant::builtin(CHECK_OPPONENT.name(), CHECK_OPPONENT);
        Ok(Self { program: venue.admit(entrant)?, venue, house })
    }

    /// What its author should know first, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        self.venue.warnings()
    }

    /// Plays the `number`th game, of which the program starts the odd ones. `show` is told its shots now and then.
    pub fn play(
        &self,
        number: u64,
        seed: u64,
        is_house_slow: bool,
        show: &dyn Fn(u32),
    ) -> Result<Checkup, Error> {
        let side = if number % 2 == 1 { Side::First } else { Side::Second };
        let mut game =
            TournamentGame::new(&self.venue, number, BySide::facing(side, &self.program, &self.house), seed);
        game.time_to_stop = TimeToStop::Ample;
        // In a race, the program's own clock would run meanwhile.
        if is_house_slow && !self.venue.conditions.is_a_race() {
            let longest = self.venue.conditions.move_timeout.mul_f64(0.8).min(LONGEST_DELAY);
            game.house_delays = vec![longest.min(SHORT_DELAY), longest, longest.min(SHORT_DELAY)];
        }
        Ok(Checkup { stored: game.play(&|_, battle| show(battle.shots_used(side)))?.stored, side })
    }
}
