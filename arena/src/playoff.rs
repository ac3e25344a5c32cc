//! The final: a seeded knock-out. Its state follows from the standings and the stored games, so it resumes by itself.

use battleship_engine::BySide;
use battleship_server::ListedGame;
use serde::{Deserialize, Serialize};

/// A match that is level after its games gets up to this many more, until one is won.
const TIE_BREAKS: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayoffRules {
    pub(crate) teams: usize,
    /// For each match.
    pub(crate) games: u64,
}

impl PlayoffRules {
    pub(crate) fn most_games(self) -> u64 {
        (self.teams as u64).saturating_sub(1) * (self.games + TIE_BREAKS)
    }
}

/// A team in the final.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Seed {
    /// Its row of the standings, from 1.
    pub seed: usize,
    /// Its name.
    pub name: String,
}

/// One game of a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct MatchGame {
    /// Its number.
    pub id: u64,
    /// Which of the match's two teams won it, if one did.
    pub winner: Option<usize>,
}

/// Two teams, of which one goes on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Match {
    /// `None` for a team that is not known yet, or for the opponent of a team with a bye.
    pub teams: [Option<Seed>; 2],
    /// Whether its one team goes on without playing.
    pub is_bye: bool,
    /// Those that have been played.
    pub games: Vec<MatchGame>,
    /// Which of the two goes on, once that is known.
    pub winner: Option<usize>,
    #[serde(skip)]
    pub(crate) first_id: u64,
}

/// Every round. The winners of two neighbouring matches meet in the next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Bracket {
    /// Empty until the round robin is over.
    pub rounds: Vec<Vec<Match>>,
    /// The games of a match, without tie-breaks.
    pub games_per_match: u64,
}

impl Match {
    /// The games that each team has won.
    pub fn wins(&self) -> [u64; 2] {
        [0, 1].map(|team| self.games.iter().filter(|game| game.winner == Some(team)).count() as u64)
    }

    /// The team that goes on.
    pub fn winning_team(&self) -> Option<&Seed> {
        self.teams[self.winner?].as_ref()
    }

    /// The number and the teams of each game that it may need. The better seed starts the first.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = (u64, BySide<&str>)> {
        let mut teams: Vec<&Seed> = self.teams.iter().flatten().collect();
        teams.sort_by_key(|team| team.seed);
        let seated = move |game: usize| {
            Some(BySide::new(&*teams.get(game % 2)?.name, &*teams.get((game + 1) % 2)?.name))
        };
        (self.first_id..).zip((0..).map_while(seated))
    }

    /// Counts the next game, which the team of this name has won. It ends as soon as the rest could change nothing.
    pub(crate) fn add_game(&mut self, winner: Option<&str>, games_per_match: u64) {
        let winner = self
            .teams
            .iter()
            .position(|team| winner.is_some() && team.as_ref().map(|it| it.name.as_str()) == winner);
        self.games.push(MatchGame { id: self.first_id + self.games.len() as u64, winner });
        let (played, [a, b]) = (self.games.len() as u64, self.wins());
        if a.abs_diff(b) > games_per_match.saturating_sub(played) {
            self.winner = Some(usize::from(b > a));
        } else if played == games_per_match + TIE_BREAKS {
            self.winner = (0..2).min_by_key(|&team| self.teams[team].as_ref().map(|it| it.seed));
        }
    }
}

impl Bracket {
    /// `names` are those of the standings, the best first.
    pub(crate) fn of(
        rules: PlayoffRules,
        mut names: Vec<String>,
        first_id: u64,
        played: &[ListedGame],
    ) -> Self {
        names.truncate(rules.teams);
        let seed = |seed: usize| names.get(seed - 1).map(|name| Seed { seed, name: name.clone() });
        let mut teams: Vec<Option<Seed>> = seeding(names.len()).into_iter().map(seed).collect();
        let (mut rounds, mut next_id) = (Vec::<Vec<Match>>::new(), first_id);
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
                while current.winner.is_none()
                    && let Some(game) =
                        played.iter().find(|game| game.id == current.first_id + current.games.len() as u64)
                {
                    current.add_game(
                        game.ending.and_then(|ending| ending.winner).map(|side| game.names[side].as_str()),
                        rules.games,
                    );
                }
                round.push(current);
            }
            teams = round.iter().map(|it| it.winning_team().cloned()).collect();
            rounds.push(round);
        }
        Self { rounds, games_per_match: rules.games }
    }

    /// The winner of the last match.
    pub fn champion(&self) -> Option<&Seed> {
        self.rounds.last()?.first()?.winning_team()
    }

    /// The matches that have their teams and no winner.
    pub(crate) fn due(&self) -> Vec<Match> {
        self.rounds
            .iter()
            .flatten()
            .filter(|it| it.winner.is_none() && it.teams.iter().all(Option::is_some))
            .cloned()
            .collect()
    }
}

/// The seeds from top to bottom, such that the best meet last and get the byes: 1, 4, 2, 3 for four teams.
fn seeding(teams: usize) -> Vec<usize> {
    let mut order = vec![1];
    while order.len() < teams {
        let sum = 2 * order.len() + 1;
        order = order.into_iter().flat_map(|seed| [seed, sum - seed]).collect();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bracket(teams: usize) -> Bracket {
        Bracket::of(
            PlayoffRules { teams, games: 3 },
            (1..=20).map(|seed| seed.to_string()).collect(),
            100,
            &[],
        )
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_every_match_has_numbers_of_its_own() {
        for teams in 2..=16_usize {
            let rounds = bracket(teams).rounds;
            let byes: Vec<usize> =
                rounds[0].iter().filter(|it| it.is_bye).map(|it| it.winning_team().unwrap().seed).collect();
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
        for (winners, expected) in [("22", 1), ("121", 0), ("12-2", 1), ("1--", 0), ("-------", 0)] {
            let mut only = bracket(2).due().remove(0);
            for winner in winners.chars() {
                assert_eq!(only.winner, None, "{winners}");
                only.add_game(Some(winner.to_string()).filter(|it| it != "-").as_deref(), 3);
            }
            assert_eq!(only.winner, Some(expected), "{winners}");
        }
    }
}
