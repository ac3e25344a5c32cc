//! A measure: one game against a fleet that never fires, which shows how many shots a program needs.

use std::time::{Duration, Instant};

use battleship_bots::{Attempt, BuiltInBot, Strategy, Target};
use battleship_engine::{BySide, Dice, Fleet, Move, PlayerView, Rules, Side};

use battleship_store::{BuildId, Measure};

use crate::{Conditions, Contestant, GameOutcome, GameSetup, MachineFault, Memory, TimeToStop};

/// Has this fleet, and never fires.
struct Sparring(Fleet);

impl Strategy for Sparring {
    fn fleet(&mut self, _: &Rules, _: &mut Dice) -> Fleet {
        self.0.clone()
    }

    fn choose(&mut self, _: &PlayerView, _: &mut Dice) -> Move {
        Move::Pass
    }
}

/// What a program made of one fleet. It played the first side.
pub struct MeasuredGame {
    pub outcome: GameOutcome,
    /// How long the whole game took.
    time: Duration,
    target: Target,
    number: u64,
}

impl MeasuredGame {
    /// To give up is to forfeit here, as the fleet is not sunk.
    pub fn attempt(&self) -> Attempt {
        let game = &self.outcome.stored.game;
        Attempt {
            shots: game.shots_used(Side::First),
            luck: if self.is_sunk() {
                self.target.luck(game.board(Side::Second).shots())
            } else {
                0.0
            },
            time: self.time,
            has_forfeited: !self.is_sunk(),
        }
    }

    /// The record of its attempt, with no remarks and no game.
    pub fn measure(&self, build: BuildId) -> Measure {
        let Attempt {
            shots,
            luck,
            time,
            has_forfeited,
        } = self.attempt();
        Measure {
            build,
            fleet: self.number,
            shots,
            luck,
            time,
            has_forfeited,
            remarks: None,
            game: None,
        }
    }

    fn is_sunk(&self) -> bool {
        self.outcome.has_sunk_the_fleet(Side::First)
    }
}

/// Has `program` play first against the fleet with this `number`, from 0, of those that the `seed` fixes. The `conditions`
/// must be [for a target](Conditions::for_a_target). The game's own number is one higher.
pub fn measure_fleet(
    conditions: &Conditions,
    program: &Contestant,
    seed: u64,
    number: u64,
    memory: Option<&Memory>,
) -> Result<MeasuredGame, MachineFault> {
    let began = Instant::now();
    let mut target = Target::numbered(&conditions.rules, seed, number);
    let fleet = target.fleet.clone();
    // The name is stored, and this one reads alike in English and Spanish.
    let sparring = Contestant::bot("Sparring", move || {
        BuiltInBot::with(Sparring(fleet.clone()))
    });
    let memories =
        memory.map(|own| BySide::new(own.clone(), Memory::new(&sparring, Default::default())));
    let mut game = GameSetup::new(
        conditions,
        number + 1,
        BySide::new(program, &sparring),
        target.dice.seed(),
    );
    game.memories = memories.as_ref();
    // One game is enough to find out whether it stops by itself.
    if memory.is_some() || number == 0 {
        game.time_to_stop = TimeToStop::Ample;
    }
    let outcome = game.play(&|_, _| ())?;
    Ok(MeasuredGame {
        time: began.elapsed(),
        outcome,
        target,
        number,
    })
}
