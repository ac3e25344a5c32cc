//! A ranking that is never over: it says which games would teach the most, and when none would.

use std::collections::{BTreeMap, HashMap};

use battleship_engine::Side;
use battleship_store::{Entry, GameResult, Team, TeamId};

use crate::cross_table::{CrossTable, RatedField};
use crate::{Row, Tally};

/// With fewer games, a rating is provisional.
pub const ENOUGH_GAMES: u64 = 30;
/// A rating is settled once its interval reaches no further, in Elo points.
const SETTLED_REACH: f64 = 50.0;
/// Or once it is expected to be on the wrong side of fewer teams than this.
const SETTLED_MISPLACINGS: f64 = 0.25;
/// A version rests after so many games, unless its class says otherwise.
pub const USUAL_LADDER_GAMES: u64 = 400;
/// So many are enough to know a program that forfeits them all.
const HOPELESS_GAMES: u64 = 6;
const OPPONENTS_OF_A_NEWCOMER: usize = 3;
/// After so many games, more against the same opponent count half. Programs need not beat each other in the order of their ratings.
const GAMES_THAT_HALVE: f64 = 40.0;

/// Only the games between the versions that are on it now count.
#[derive(Clone, Default)]
pub struct Ladder {
    teams: BTreeMap<TeamId, Team>,
    /// Each team's games against each other.
    tallies: HashMap<(TeamId, TeamId), Tally>,
}

pub struct Round {
    pub rows: Vec<Row>,
    /// Each is to play twice, once from each side. The most urgent come first, and there are none once all is settled.
    pub pairs: Vec<[TeamId; 2]>,
}

impl Ladder {
    /// The `results` are its earlier games against those that are there.
    pub fn enter(&mut self, team: Team, results: impl IntoIterator<Item = GameResult>) {
        self.teams.insert(team.id, team);
        results.into_iter().for_each(|result| self.count(&result));
    }

    pub fn leave(&mut self, team: TeamId) {
        self.teams.remove(&team);
        self.tallies
            .retain(|&(one, other), _| one != team && other != team);
    }

    pub fn count(&mut self, GameResult { teams, ending, .. }: &GameResult) {
        for side in Side::BOTH {
            let tally = self
                .tallies
                .entry((teams[side], teams[side.other()]))
                .or_default();
            tally.count(ending.fate(side), ending.reason);
        }
    }

    /// A team that `is_busy` is in no pair. One that has its `most_games` is only an opponent for the others.
    pub fn round(&self, most_games: u64, is_busy: impl Fn(TeamId) -> bool) -> Round {
        let table = CrossTable::of_tallies(self.teams.values().cloned().collect(), &self.tallies);
        let field = table.field();
        let teams: Vec<&Team> = self.teams.values().collect();
        let free: Vec<usize> = (0..teams.len())
            .filter(|&team| !is_busy(teams[team].id))
            .collect();
        let games = |team: usize| table.total(team).games;
        let mut wanting: Vec<usize> = free
            .iter()
            .copied()
            .filter(|&team| games(team) < most_games && !is_settled(&field, team, games(team)))
            .collect();
        wanting.sort_by_key(|&team| games(team));

        let is_built_in = |team: usize| matches!(teams[team].entry, Entry::BuiltIn(_));
        let is_new = |team: usize| games(team) < ENOUGH_GAMES && !is_built_in(team);
        let has_newcomers = wanting.iter().any(|&team| is_new(team));
        let mut uses = vec![0; teams.len()];
        let mut pairs = Vec::new();
        for team in wanting
            .into_iter()
            .filter(|&team| is_new(team) || !has_newcomers)
        {
            let worth = |other: usize| {
                let met = self
                    .tallies
                    .get(&(teams[team].id, teams[other].id))
                    .map_or(0, |tally| tally.games);
                field.worth_of_a_game(team, other)
                    / (1.0 + met as f64 / GAMES_THAT_HALVE)
                    / (1.0 + 0.1 * f64::from(uses[other]))
            };
            let is_an_opponent = |&&other: &&usize| {
                other != team && field.is_rated(other) && !(is_built_in(team) && is_built_in(other))
            };
            let mut opponents: Vec<(f64, usize)> = free
                .iter()
                .filter(is_an_opponent)
                .map(|&other| (worth(other), other))
                .collect();
            opponents.sort_by(|one, other| other.0.total_cmp(&one.0));
            opponents.truncate(if has_newcomers {
                OPPONENTS_OF_A_NEWCOMER
            } else {
                1
            });
            for (_, other) in opponents {
                uses[other] += 1;
                pairs.push([teams[team].id, teams[other].id]);
            }
        }
        Round {
            rows: table.rows(&field),
            pairs,
        }
    }
}

fn is_settled(field: &RatedField, team: usize, games: u64) -> bool {
    if !field.is_rated(team) {
        return games >= HOPELESS_GAMES;
    }
    let is_precise = || {
        field
            .rating(team)
            .is_some_and(|(_, reach)| reach <= SETTLED_REACH)
            || field.misplacings(team) < SETTLED_MISPLACINGS
    };
    games >= ENOUGH_GAMES && is_precise()
}

#[cfg(test)]
mod tests {
    use battleship_engine::{BySide, Dice, Ending, Reason};
    use battleship_store::SubmissionId;
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;

    /// A ladder of teams whose true ratings are known.
    struct Class {
        ladder: Ladder,
        truth: Vec<f64>,
        dice: Dice,
        games: usize,
    }

    fn team(id: usize) -> Team {
        Team {
            id: TeamId(id),
            name: id.to_string(),
            entry: Entry::Submission(SubmissionId(id)),
            is_withdrawn: false,
            scheduled: None,
            owner: Default::default(),
        }
    }

    impl Class {
        /// Under `classic`, `expert` is about two deviations above the starter.
        fn new(teams: usize, seed: u64) -> Self {
            let mut dice = Dice::seeded(seed);
            let truth = (0..teams)
                .map(|_| 200.0 * Normal::standard().inverse_cdf(dice.fraction()))
                .collect();
            let mut ladder = Ladder::default();
            (0..teams).for_each(|id| ladder.enter(team(id), []));
            Self {
                ladder,
                truth,
                dice,
                games: 0,
            }
        }

        fn play(&mut self, [one, other]: [TeamId; 2]) {
            let chance =
                1.0 / (1.0 + 10f64.powf((self.truth[other.0] - self.truth[one.0]) / 400.0));
            let winner = Some(if self.dice.fraction() < chance {
                Side::First
            } else {
                Side::Second
            });
            self.ladder.count(&GameResult {
                id: 0,
                teams: BySide::new(one, other),
                ending: Ending {
                    winner,
                    reason: Reason::Sunk,
                },
            });
            self.games += 1;
        }

        fn settle(&mut self) {
            while let pairs @ [_, ..] = &self.ladder.round(USUAL_LADDER_GAMES, |_| false).pairs[..]
            {
                pairs.iter().chain(pairs).for_each(|&pair| self.play(pair));
            }
        }

        fn pairs_in_the_wrong_order(&self) -> usize {
            let order: Vec<f64> = self
                .ladder
                .round(USUAL_LADDER_GAMES, |_| true)
                .rows
                .iter()
                .map(|row| self.truth[row.team.0])
                .collect();
            (0..order.len())
                .map(|place| {
                    order[place..]
                        .iter()
                        .filter(|&&below| below > order[place])
                        .count()
                })
                .sum()
        }
    }

    #[test]
    fn it_orders_forty_teams_better_than_a_round_robin_with_as_many_games() {
        const CLASSES: u64 = 40;
        let mut wrong = [0; 4];
        let mut games = 0;
        for seed in 0..CLASSES {
            let mut class = Class::new(40, seed);
            class.settle();
            wrong[0] += class.pairs_in_the_wrong_order();
            games += class.games;
            let mut round_robin = Class::new(40, seed);
            let mut pairs: Vec<[TeamId; 2]> = (0..40)
                .flat_map(|one| (0..one).map(move |other| [one, other].map(TeamId)))
                .collect();
            round_robin.dice.shuffle(&mut pairs);
            let mut pairs = pairs.iter().cycle();
            for (halves, wrong) in (2..).zip(&mut wrong[1..]) {
                let more = class.games * halves / 2 - round_robin.games;
                pairs
                    .by_ref()
                    .take(more)
                    .for_each(|&pair| round_robin.play(pair));
                *wrong += round_robin.pairs_in_the_wrong_order();
            }
        }
        let means = wrong.map(|pairs| pairs as f64 / CLASSES as f64);
        println!(
            "{} games. Wrong pairs on the ladder, and in round robins of 1, 1.5 and 2 times that: {means:.1?}",
            games as u64 / CLASSES
        );
        assert!(wrong[0] < wrong[1], "{means:?}");
    }

    #[test]
    fn a_new_version_goes_first_and_ends_up_among_its_equals() {
        let mut class = Class::new(20, 1);
        class.settle();
        class.ladder.leave(TeamId(7));
        class.ladder.enter(team(7), []);
        class.truth[7] = 250.0;
        assert!(
            class
                .ladder
                .round(USUAL_LADDER_GAMES, |team| team == TeamId(7))
                .pairs
                .iter()
                .flatten()
                .all(|&team| team != TeamId(7))
        );
        let pairs = class.ladder.round(USUAL_LADDER_GAMES, |_| false).pairs;
        assert!(
            pairs.len() == 3 && pairs.iter().all(|pair| pair[0] == TeamId(7)),
            "{pairs:?}"
        );

        class.settle();
        let against = |is_strong: bool| -> u64 {
            let others = (0..20).filter(|&other| (class.truth[other] > 0.0) == is_strong);
            others
                .filter_map(|other| class.ladder.tallies.get(&(TeamId(7), TeamId(other))))
                .map(|tally| tally.games)
                .sum()
        };
        assert!(against(true) > 2 * against(false));
    }
}
