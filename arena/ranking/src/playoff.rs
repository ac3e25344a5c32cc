//! The playoff: a seeded knock-out. Its state follows from the standings and the stored games, so it resumes by itself.

use battleship_engine::BySide;
use battleship_store::{GameResult, TeamId};
use serde::{Deserialize, Serialize};

use crate::Fixture;

/// A match that is level after its games gets up to this many more, until one is won.
const TIE_BREAKS: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayoffRules {
    pub teams: usize,
    /// How many games a match has.
    pub games: u64,
}

impl PlayoffRules {
    pub(crate) fn most_games(self) -> u64 {
        (self.teams as u64).saturating_sub(1) * (self.games + TIE_BREAKS)
    }
}

/// A team in the playoff.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seed {
    /// Its row of the standings, from 1.
    pub seed: usize,
    pub name: String,
    #[serde(skip)]
    pub(crate) team: TeamId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchGame {
    pub id: u64,
    /// Which of the match's two teams won it, if one did.
    pub winner: Option<usize>,
}

/// Two teams, of which one goes on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Match {
    /// `None` for a team that is not known yet, or for the opponent of a team with a bye.
    pub teams: [Option<Seed>; 2],
    /// Whether its one team goes on without playing.
    pub is_bye: bool,
    /// The games that have been played.
    pub games: Vec<MatchGame>,
    /// Which of the two goes on, once that is known.
    pub winner: Option<usize>,
    #[serde(skip)]
    pub first_id: u64,
}

/// How a playoff stands. The winners of two neighbouring matches meet in the next round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bracket {
    /// Empty until the league is over.
    pub rounds: Vec<Vec<Match>>,
    /// Tie-breaks come on top of these.
    pub games_per_match: u64,
}

impl Match {
    /// The games that each team has won.
    pub fn wins(&self) -> [u64; 2] {
        [0, 1].map(|team| {
            self.games
                .iter()
                .filter(|game| game.winner == Some(team))
                .count() as u64
        })
    }

    pub fn winning_team(&self) -> Option<&Seed> {
        self.teams[self.winner?].as_ref()
    }

    /// Its game with this `index`, from 0, once both teams are known. The better seed starts the first.
    pub fn fixture(&self, index: u64) -> Option<Fixture> {
        let mut teams = [self.teams[0].as_ref()?, self.teams[1].as_ref()?];
        teams.sort_by_key(|team| team.seed);
        teams.rotate_left((index % 2) as usize);
        Some(Fixture {
            id: self.first_id + index,
            teams: BySide::new(teams[0].team, teams[1].team),
        })
    }

    /// `None` if it has its winner, or lacks a team.
    pub fn next_fixture(&self) -> Option<Fixture> {
        self.fixture(self.games.len() as u64)
            .filter(|_| self.winner.is_none())
    }

    /// The match ends as soon as the rest of its games could change nothing.
    fn add_game(&mut self, result: &GameResult, games_per_match: u64) {
        let is_the_winner = |seed: &Option<Seed>| {
            seed.as_ref()
                .zip(result.ending.winner)
                .is_some_and(|(seed, side)| seed.team == result.teams[side])
        };
        self.games.push(MatchGame {
            id: result.id,
            winner: self.teams.iter().position(is_the_winner),
        });
        let played = self.games.len() as u64;
        let [a, b] = self.wins();
        if a.abs_diff(b) > games_per_match.saturating_sub(played) {
            self.winner = Some(usize::from(b > a));
        } else if played == games_per_match + TIE_BREAKS {
            self.winner =
                (0..2).min_by_key(|&team| self.teams[team].as_ref().map(|team| team.seed));
        }
    }
}

impl Bracket {
    /// `seeds` are in their order.
    pub(crate) fn of(
        rules: PlayoffRules,
        seeds: &[Seed],
        first_id: u64,
        played: &[GameResult],
    ) -> Self {
        let seeds = &seeds[..seeds.len().min(rules.teams)];
        let mut teams: Vec<Option<Seed>> = seeding(seeds.len())
            .iter()
            .map(|seed| seeds.get(seed - 1).cloned())
            .collect();
        let mut rounds: Vec<Vec<Match>> = Vec::new();
        let mut next_id = first_id;
        while teams.len() > 1 {
            let mut round = Vec::new();
            for pair in teams.as_chunks::<2>().0 {
                let is_bye = rounds.is_empty() && pair[1].is_none();
                let mut current = Match {
                    teams: pair.clone(),
                    is_bye,
                    games: Vec::new(),
                    winner: is_bye.then_some(0),
                    first_id: next_id,
                };
                next_id += if is_bye { 0 } else { rules.games + TIE_BREAKS };
                while let Some(result) = current
                    .next_fixture()
                    .and_then(|next| played.iter().find(|result| result.id == next.id))
                {
                    current.add_game(result, rules.games);
                }
                round.push(current);
            }
            teams = round
                .iter()
                .map(|decided| decided.winning_team().cloned())
                .collect();
            rounds.push(round);
        }
        Self {
            rounds,
            games_per_match: rules.games,
        }
    }

    pub fn champion(&self) -> Option<&Seed> {
        self.rounds.last()?.first()?.winning_team()
    }

    /// The matches that have their teams and no winner.
    pub fn due(&self) -> impl Iterator<Item = &Match> {
        self.rounds
            .iter()
            .flatten()
            .filter(|due| due.next_fixture().is_some())
    }
}

/// The seeds from top to bottom, such that the best meet last and get the byes: 1, 4, 2, 3 for four teams.
fn seeding(teams: usize) -> Vec<usize> {
    let mut order = vec![1];
    while order.len() < teams {
        let sum = 2 * order.len() + 1;
        order = order
            .into_iter()
            .flat_map(|seed| [seed, sum - seed])
            .collect();
    }
    order
}

#[cfg(test)]
mod tests {
    use battleship_engine::{Ending, Reason, Side};

    use super::*;

    fn bracket(teams: usize, played: &[GameResult]) -> Bracket {
        let seeds: Vec<Seed> = (1..=20)
            .map(|seed| Seed {
                seed,
                name: seed.to_string(),
                team: TeamId(seed),
            })
            .collect();
        Bracket::of(PlayoffRules { teams, games: 3 }, &seeds, 100, played)
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_every_match_has_numbers_of_its_own() {
        for teams in 2..=16_usize {
            let rounds = bracket(teams, &[]).rounds;
            let byes: Vec<usize> = rounds[0]
                .iter()
                .filter(|first| first.is_bye)
                .map(|bye| bye.winning_team().unwrap().seed)
                .collect();
            assert!(
                byes.len() == teams.next_power_of_two() - teams
                    && byes.iter().all(|&seed| seed <= byes.len())
            );
            let last = rounds.last().unwrap()[0].first_id + 3 + TIE_BREAKS;
            assert_eq!(last, 100 + PlayoffRules { teams, games: 3 }.most_games());
        }
    }

    #[test]
    fn a_match_ends_once_it_is_decided_and_a_tie_goes_on_and_then_to_the_better_seed() {
        for (winners, expected) in [
            ("22", 1),
            ("121", 0),
            ("12-2", 1),
            ("1--", 0),
            ("-------", 0),
        ] {
            let mut played = Vec::new();
            for winner in winners.chars() {
                let Fixture { id, teams } = bracket(2, &played)
                    .due()
                    .next()
                    .unwrap()
                    .next_fixture()
                    .unwrap();
                assert_eq!(teams.first, TeamId(1 + played.len() % 2));
                let winner = Side::BOTH
                    .into_iter()
                    .find(|&side| teams[side].0.to_string() == winner.to_string());
                played.push(GameResult {
                    id,
                    teams,
                    ending: Ending {
                        winner,
                        reason: Reason::Sunk,
                    },
                });
            }
            assert_eq!(
                bracket(2, &played).rounds[0][0].winner,
                Some(expected),
                "{winners}"
            );
        }
    }
}
