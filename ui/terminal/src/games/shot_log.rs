//! Putting two players' shots back in order. `STATE` lists each side's by themselves.

use battleship_engine::{BySide, Shot, Side, Turns};

/// The person is the first side here, whoever fired first.
#[derive(Default)]
pub(super) struct ShotLog {
    told: BySide<usize>,
    /// Whose turn it was at the last look.
    turn: Option<Side>,
}

impl ShotLog {
    /// Gives those of `shots` that it has not given before. `turn` is `None` where nobody is to fire.
    pub(super) fn news(
        &mut self,
        turns: Turns,
        shots: BySide<&[Shot]>,
        turn: Option<Side>,
    ) -> Vec<(Side, Shot)> {
        let mut untold =
            BySide::from_fn(|side| shots[side].get(self.told[side]..).unwrap_or_default());
        let after = |side: Side, shot: &Shot| {
            if turns == Turns::HitAgain && shot.outcome.is_hit() {
                side
            } else {
                side.other()
            }
        };
        let counted_back =
            turn.map(|turn| untold.first.iter().chain(untold.second).fold(turn, after));
        let mut side = self.turn.or(counted_back).unwrap_or(Side::First);
        let mut news = Vec::new();
        while !(untold.first.is_empty() && untold.second.is_empty()) {
            side = match untold[side].split_off_first() {
                Some(shot) => {
                    news.push((side, *shot));
                    self.told[side] += 1;
                    after(side, shot)
                }
                None => side.other(),
            };
        }
        self.turn = turn;
        news
    }
}

#[cfg(test)]
mod tests {
    use battleship_bots::{Bot, Level};
    use battleship_engine::{Dice, Fleet, Game, Move, Rules};

    use super::*;

    #[test]
    fn shots_come_in_the_order_of_the_game_however_seldom_it_is_looked_at() {
        for (seed, turns) in (0..40).zip([Turns::HitAgain, Turns::Alternate].into_iter().cycle()) {
            let rules = Rules::default().with_turns(turns);
            let mut dice = Dice::seeded(seed);
            let mut game = Game::new(
                BySide::default(),
                BySide::from_fn(|_| Fleet::random(&rules, &mut dice)),
            )
            .unwrap();
            let seen = |side: Side| if seed % 4 < 2 { side } else { side.other() };
            let mut log = ShotLog::default();
            let mut told = Vec::new();
            while let Some(side) = game.turn() {
                game.play(
                    side,
                    Move::Shot(Level::Random.fire(&game.view(side), &mut dice)),
                )
                .unwrap();
                if game.turn().is_none()
                    || (game.history().len() as u64).is_multiple_of(1 + seed % 7)
                {
                    let shots = BySide::from_fn(|side| game.board(seen(side).other()).shots());
                    told.extend(
                        log.news(turns, shots, game.turn().map(seen))
                            .into_iter()
                            .map(|(by, shot)| (seen(by), Move::Shot(shot.cell))),
                    );
                }
            }
            assert_eq!(
                told,
                game.history()
                    .iter()
                    .map(|played| (played.by, played.action))
                    .collect::<Vec<_>>()
            );
        }
    }
}
