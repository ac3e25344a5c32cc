//! A bot of your own in Rust. Start `battleship serve --opponent hunter` here, and then
//! `cargo run --example my_bot`.

use battleship_client::{Bot, Coord, Dice, Mark, PlayerView, Team};

struct MyBot;

impl Bot for MyBot {
    // There is also `place`, which by default draws a fleet at random.

    /// Fires next to a hit if it can, and anywhere otherwise.
    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let grid = view.rules().grid();
        let is_next_to_a_hit = |&cell: &Coord| {
            grid.neighbours(cell)
                .any(|other| view.mark(other) == Some(Mark::Hit))
        };

        let fresh = view.fresh_cells();
        let promising: Vec<Coord> = fresh.iter().copied().filter(is_next_to_a_hit).collect();
        dice.pick(&promising)
            .or(dice.pick(&fresh))
            .expect("a game ends before the cells do")
    }
}

fn main() {
    let summary = Team::new("My Bot")
        .play(&mut MyBot)
        .unwrap_or_else(|error| {
            eprintln!("{error}");
            std::process::exit(1)
        });
    println!(
        "{:?} after {} shots",
        summary.fate,
        summary.view.shots().len()
    );
}
