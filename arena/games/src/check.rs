//! A check: a few games against a weak opponent, which show whether a program can play at all.

use std::time::Duration;

use battleship_bots::{BuiltInBot, Level, Strategy};
use battleship_engine::{BySide, Dice, Fleet, Game, Move, PlayerView, Rules, Side};
use battleship_findings::{Finding, new_findings};
use battleship_store::StoredGame;

use crate::{Conditions, Contestant, GameSetup, MachineFault, TimeToStop};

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

/// What the games of a check have shown.
pub struct CheckOutcome {
    /// The first of each kind. The cause of a forfeit comes first.
    pub findings: Vec<Finding>,
    /// The game that the program forfeited, and its side there.
    pub forfeited: Option<(StoredGame, Side)>,
}

/// Plays so many `games`, numbered from 1, or until the program forfeits one. `play` is usually [`check_game`].
///
/// `tell` gets each game with the findings that are worth showing: those of a new kind, or all those of a forfeit.
pub fn run_check(
    games: u64,
    mut play: impl FnMut(u64) -> Result<(StoredGame, Side), MachineFault>,
    tell: impl Fn(u64, &StoredGame, Side, &[Finding]),
) -> Result<CheckOutcome, MachineFault> {
    let mut findings = Vec::new();
    for number in 1..=games {
        let (stored, side) = play(number)?;
        let own = &stored.remarks[side].findings;
        if stored.remarks[side].forfeit.is_some() {
            tell(number, &stored, side, own);
            return Ok(CheckOutcome {
                findings: [own.clone(), new_findings(own, &findings)].concat(),
                forfeited: Some((stored, side)),
            });
        }
        let new = new_findings(&findings, own);
        tell(number, &stored, side, &new);
        findings.extend(new);
    }
    Ok(CheckOutcome {
        findings,
        forfeited: None,
    })
}

/// Plays the `number`th game of a check, of which the program starts the odd ones. Returns the program's side too.
pub fn check_game(
    conditions: &Conditions,
    program: &Contestant,
    number: u64,
    seed: u64,
    is_opponent_slow: bool,
    show: &dyn Fn(&Game, Side),
) -> Result<(StoredGame, Side), MachineFault> {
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
    Ok((game.play(&|_, battle| show(battle, side))?.stored, side))
}
