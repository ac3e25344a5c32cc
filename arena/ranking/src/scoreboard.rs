//! A competition's results as they come in, and the standings and the playoff that follow from them.

use std::cell::OnceCell;

use battleship_store::{GameResult, Purpose, Team};

use crate::cross_table::CrossTable;
use crate::{Bracket, League, Seed, Standings};

pub struct Scoreboard {
    league: League,
    table: CrossTable,
    scheduled: u64,
    played: u64,
    playoff_results: Vec<GameResult>,
    /// Known once the league is over.
    seeds: OnceCell<Vec<Seed>>,
}

impl Scoreboard {
    /// Only the `teams` that the league has games for get a row.
    pub fn new(league: &League, teams: &[Team]) -> Self {
        let playing = teams.iter().filter(|team| league.schedule().plays(team.id));
        Self {
            league: league.clone(),
            table: CrossTable::new(playing.cloned().collect(), league.lot),
            scheduled: league.schedule().game_count(),
            played: 0,
            playoff_results: Vec::new(),
            seeds: OnceCell::new(),
        }
    }

    /// A superseded game is passed over.
    pub fn add(&mut self, result: &GameResult) {
        match self.league.purpose(result) {
            Some(Purpose::League) => {
                self.table.count(result);
                self.played += 1;
            }
            Some(Purpose::Playoff) => self.playoff_results.push(*result),
            Some(Purpose::Ladder) | None => {}
        }
    }

    pub fn standings(&self) -> Standings {
        Standings {
            bracket: self.bracket(),
            ..self.table.standings(self.scheduled)
        }
    }

    /// `None` if there is no playoff.
    pub fn bracket(&self) -> Option<Bracket> {
        let rules = self.league.playoff()?;
        let ranked = || {
            let rows = self.table.standings(self.scheduled).rows;
            rows.into_iter()
                .zip(1..)
                .map(|(row, seed)| Seed {
                    seed,
                    name: row.name,
                    team: row.team,
                })
                .collect()
        };
        let seeds = if self.played == self.scheduled {
            self.seeds.get_or_init(ranked).as_slice()
        } else {
            &[]
        };
        Some(Bracket::of(
            rules,
            seeds,
            self.league.playoff_ids().start,
            &self.playoff_results,
        ))
    }
}

#[cfg(test)]
mod tests {
    use battleship_bots::Level;
    use battleship_engine::{Ending, Reason, Side};
    use battleship_store::{Entry, TeamId};

    use super::*;
    use crate::{Fixture, PlayoffRules};

    /// A league of ten games a pair and a playoff of two, in which `ending` decides each game.
    fn play(teams: usize, games_played: usize, ending: impl Fn(Fixture) -> Ending) -> Standings {
        play_with_lot(0, teams, games_played, ending)
    }

    fn play_with_lot(
        lot: u64,
        teams: usize,
        games_played: usize,
        ending: impl Fn(Fixture) -> Ending,
    ) -> Standings {
        let mut league = League::default();
        league.draw_lots(lot);
        league.update(&vec![true; teams], &vec![true; teams], 10);
        league.set_playoff(Some(PlayoffRules { teams: 2, games: 1 }));
        let team = |id: usize| Team {
            id: TeamId(id),
            name: id.to_string(),
            entry: Entry::BuiltIn(Level::Random),
            is_withdrawn: false,
            scheduled: None,
            owner: Default::default(),
        };
        let mut scoreboard = Scoreboard::new(&league, &Vec::from_iter((0..teams).map(team)));
        for fixture in league.schedule().fixtures().take(games_played) {
            scoreboard.add(&GameResult {
                id: fixture.id,
                teams: fixture.teams,
                ending: ending(fixture),
            });
        }
        scoreboard.standings()
    }

    /// Team 3 always forfeits, and otherwise the lower id wins.
    fn by_id(Fixture { teams, .. }: Fixture) -> Ending {
        let winner = Side::BOTH.into_iter().min_by_key(|&side| teams[side]);
        Ending {
            winner,
            reason: if teams.first.max(teams.second) == TeamId(3) {
                Reason::Forfeit
            } else {
                Reason::Sunk
            },
        }
    }

    #[test]
    fn a_team_that_always_forfeits_changes_nothing_for_the_others() {
        let figures = |standings: &Standings| -> Vec<_> {
            standings.rows[..3]
                .iter()
                .map(|row| {
                    (
                        row.team,
                        row.rating,
                        row.rating_low,
                        row.best_place,
                        row.worst_place,
                    )
                })
                .collect()
        };
        let with_it = play(4, 60, by_id);
        assert_eq!(figures(&with_it), figures(&play(3, 30, by_id)));
        assert_eq!(
            (with_it.rows[3].tally.forfeits, with_it.rows[3].rating),
            (30, None)
        );
    }

    #[test]
    fn a_tie_goes_to_whoever_won_their_games_and_then_by_lot() {
        // 0 and 1 each beat two of the others, and 1 beats 0.
        let beats = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)];
        let ending = |Fixture { teams, .. }| Ending {
            winner: Some(if beats.contains(&(teams.first.0, teams.second.0)) {
                Side::First
            } else {
                Side::Second
            }),
            reason: Reason::Sunk,
        };
        let drawn = |_| Ending {
            winner: None,
            reason: Reason::LastShot,
        };
        let mut firsts = [0; 3];
        for lot in 0..90 {
            let order: Vec<_> = play_with_lot(lot, 4, 60, ending)
                .rows
                .iter()
                .map(|row| (row.team.0, row.place))
                .collect();
            assert_eq!(order, [(1, 1), (0, 1), (2, 3), (3, 3)]);
            firsts[play_with_lot(lot, 3, 30, drawn).rows[0].team.0] += 1;
        }
        assert!(
            firsts.iter().all(|count| (15..45).contains(count)),
            "{firsts:?}"
        );
    }

    #[test]
    fn equal_records_share_a_place_and_could_each_be_first_or_last() {
        let standings = play(3, 30, |_| Ending {
            winner: Some(Side::First),
            reason: Reason::Sunk,
        });
        assert!(
            standings
                .rows
                .iter()
                .all(|row| (row.place, row.best_place, row.worst_place) == (1, 1, 3))
        );
    }

    #[test]
    fn the_playoff_has_its_seeds_only_when_the_league_is_over() {
        assert!(play(3, 29, by_id).bracket.unwrap().rounds.is_empty());
        let first = play(3, 30, by_id)
            .bracket
            .unwrap()
            .due()
            .next()
            .unwrap()
            .next_fixture()
            .unwrap();
        assert_eq!(
            (first.id, first.teams.first, first.teams.second),
            (31, TeamId(0), TeamId(1))
        );
    }
}
