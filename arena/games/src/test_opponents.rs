//! The opponents that check a program and measure it.

use std::time::Duration;

use battleship_bots::{BuiltInBot, Level, Strategy};
use battleship_engine::{BySide, Dice, Fleet, Game, Move, PlayerView, Rules, Side, uniform_fleet};

use crate::{Conditions, Contestant, GameOutcome, GameSetup, MachineFault, Memory, TimeToStop};

/// The weakest opponent lets the most of a program's code run.
pub const CHECK_OPPONENT: Level = Level::Random;
/// Long enough to show a program that gives up waiting, and short enough not to try its author's patience.
const LONGEST_DELAY: Duration = Duration::from_secs(3);
const SHORT_DELAY: Duration = Duration::from_millis(250);

/// Waits so long before each of its first shots.
struct Hesitant(Vec<Duration>);

impl Strategy for Hesitant {
    fn fleet(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        { CHECK_OPPONENT }.fleet(rules, dice)
    }

    fn choose(&mut self, view: &PlayerView, dice: &mut Dice) -> Move {
        std::thread::sleep(self.0.get(view.shots().len()).copied().unwrap_or_default());
        { CHECK_OPPONENT }.choose(view, dice)
    }
}

/// Has this fleet, and never fires.
struct Target(Fleet);

impl Strategy for Target {
    fn fleet(&mut self, _: &Rules, _: &mut Dice) -> Fleet {
        self.0.clone()
    }

    fn choose(&mut self, _: &PlayerView, _: &mut Dice) -> Move {
        Move::Pass
    }
}

/// Plays the `number`th game of a check, of which the program starts the odd ones. Returns the program's side too.
pub fn check_game(
    conditions: &Conditions,
    program: &Contestant,
    number: u64,
    seed: u64,
    is_opponent_slow: bool,
    show: &dyn Fn(&Game, Side),
) -> Result<(GameOutcome, Side), MachineFault> {
    let side = if number % 2 == 1 {
        Side::First
    } else {
        Side::Second
    };
    let longest = conditions.move_timeout.mul_f64(0.8).min(LONGEST_DELAY);
    // In a race, the program's own clock would run meanwhile.
    let delays = if is_opponent_slow && !conditions.is_a_race() {
        vec![longest.min(SHORT_DELAY), longest, longest.min(SHORT_DELAY)]
    } else {
        Vec::new()
    };
    let opponent = Contestant::bot(CHECK_OPPONENT.name(), move || {
        BuiltInBot::with(Hesitant(delays.clone()))
    });
    let mut game = GameSetup::new(
        conditions,
        number,
        BySide::facing(side, program, &opponent),
        seed,
    );
    game.time_to_stop = TimeToStop::Ample;
    Ok((game.play(&|_, battle| show(battle, side))?, side))
}

/// Whether every layout was as likely as the one that a [`measuring_game`] has. Very crowded rules cannot give that.
pub fn is_fleet_uniform(rules: &Rules, seed: u64, number: u64) -> bool {
    uniform_fleet(rules, &mut Dice::numbered(seed, number)).is_some()
}

/// Has `program` play first against the fleet with this `number`, from 0, of those that the `seed` fixes. The `conditions`
/// must be [for a target](Conditions::for_a_target). The game's own number is one higher.
pub fn measuring_game(
    conditions: &Conditions,
    program: &Contestant,
    seed: u64,
    number: u64,
    memory: Option<&Memory>,
) -> Result<GameOutcome, MachineFault> {
    let mut dice = Dice::numbered(seed, number);
    let fleet = Fleet::random(&conditions.rules, &mut dice);
    // The name is stored, and this one reads alike in English and Spanish.
    let target = Contestant::bot("Sparring", move || BuiltInBot::with(Target(fleet.clone())));
    let memories =
        memory.map(|own| BySide::new(own.clone(), Memory::new(&target, Default::default())));
    let mut game = GameSetup::new(
        conditions,
        number + 1,
        BySide::new(program, &target),
        dice.seed(),
    );
    game.memories = memories.as_ref();
    // One game is enough to find out whether it stops by itself.
    if memory.is_some() || number == 0 {
        game.time_to_stop = TimeToStop::Ample;
    }
    game.play(&|_, _| ())
}
