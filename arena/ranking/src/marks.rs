//! From what a program did to its mark.

use battleship_bots::{Level, Measured};
use serde::{Deserialize, Serialize};

use crate::{Scale, Tally};

/// The most that each part can give. They add up to `out_of`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkScheme {
    pub out_of: f64,
    /// The points for the goal, of which a team gets all or none.
    #[serde(default)]
    pub goal: f64,
    pub plays: f64,
    pub shooting: f64,
    pub league: f64,
    /// The staff give these.
    #[serde(default)]
    pub by_hand: f64,
}

/// All that a mark depends on. The default is that of a team with no program.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Performance {
    /// Its games of the league and of its measure, apart from those that an opponent cut short.
    pub games: u64,
    /// Those of them that it played to the end.
    pub finished: u64,
    /// How far its mean shots have come from the starter's to `expert`'s, from 0 to 1.
    pub skill: f64,
    /// How many fleets the program was measured on.
    pub fleets: u64,
    pub fleets_sunk: u64,
    pub league: Tally,
    pub meets_the_goal: bool,
    /// The share of its mark that it loses for being late.
    pub late_percent: f64,
}

/// Each part is rounded to hundredths before they are added, so that the sum can be checked by hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub goal: f64,
    pub plays: f64,
    pub shooting: f64,
    pub league: f64,
    pub by_hand: f64,
    pub late_percent: f64,
    pub total: f64,
}

fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

impl Mark {
    pub fn with_by_hand(self, points: f64) -> Self {
        Self {
            by_hand: hundredths(points),
            ..self
        }
        .added_up()
    }

    /// With the `other`'s points from its games, if those are more.
    pub fn at_least_as_played_in(self, other: Self) -> Self {
        let of_games = |mark: Self| mark.plays + mark.shooting + mark.league;
        let Self {
            plays,
            shooting,
            league,
            ..
        } = if of_games(other) > of_games(self) {
            other
        } else {
            self
        };
        Self {
            plays,
            shooting,
            league,
            ..self
        }
        .added_up()
    }

    fn added_up(self) -> Self {
        let sum = self.goal + self.plays + self.shooting + self.league + self.by_hand;
        Self {
            total: hundredths(sum * (100.0 - self.late_percent) / 100.0),
            ..self
        }
    }
}

impl MarkScheme {
    pub fn rewards_skill(&self) -> bool {
        self.shooting > 0.0 || self.league > 0.0
    }

    /// Whether any of its points come from games.
    pub fn needs_games(&self) -> bool {
        self.plays > 0.0 || self.rewards_skill()
    }

    /// What a measure alone would earn. It says nothing of a league, a goal or points by hand.
    pub fn mark_of_a_measure(
        &self,
        Measured {
            fleets,
            forfeits,
            shots,
        }: Measured,
        scale: &Scale,
    ) -> Mark {
        Self {
            league: 0.0,
            ..*self
        }
        .mark(&Performance {
            games: fleets,
            finished: fleets - forfeits,
            skill: shots.map_or(0.0, |shots| scale.skill(shots.mean)),
            fleets,
            fleets_sunk: fleets - forfeits,
            ..Performance::default()
        })
    }

    /// Without the points by hand.
    pub fn mark(&self, performance: &Performance) -> Mark {
        let share = |part: f64, whole: u64| if whole == 0 { 0.0 } else { part / whole as f64 };
        let Performance {
            games,
            finished,
            skill,
            fleets,
            fleets_sunk,
            league,
            meets_the_goal,
            late_percent,
        } = *performance;
        let plays = hundredths(self.plays * share(finished as f64, games));
        // Otherwise it would pay to crash in a game that is going badly.
        let shooting = hundredths(self.shooting * skill * share(fleets_sunk as f64, fleets));
        // That nobody else has a program must not cost it anything: it has a walkover, as far as it plays at all.
        let of_the_league = if league.games == 0 {
            share(finished as f64, games)
        } else {
            share(league.points(), league.games)
        };
        let league = hundredths(self.league * of_the_league);
        let goal = if meets_the_goal { self.goal } else { 0.0 };
        Mark {
            goal,
            plays,
            shooting,
            league,
            late_percent,
            ..Mark::default()
        }
        .added_up()
    }
}

impl Scale {
    /// The [skill](Performance::skill) of a program that needs so many shots.
    pub fn skill(&self, mean_shots: f64) -> f64 {
        if mean_shots <= self.mean_of(Level::Expert) {
            1.0
        } else if mean_shots >= self.mean_of(Level::Starter) {
            0.0
        } else {
            (self.mean_of(Level::Starter) - mean_shots) / self.room_for_skill()
        }
    }
}

#[cfg(test)]
mod tests {
    use battleship_engine::Rules;

    use super::*;

    const SCHEME: MarkScheme = MarkScheme {
        out_of: 20.0,
        plays: 8.0,
        shooting: 8.0,
        league: 4.0,
        goal: 0.0,
        by_hand: 0.0,
    };

    #[test]
    fn each_part_is_its_share_and_a_team_with_no_program_gets_nothing() {
        let league = Tally {
            games: 6,
            wins: 1,
            draws: 2,
            losses: 3,
            forfeits: 0,
        };
        let performance = Performance {
            games: 200,
            finished: 150,
            skill: 0.5,
            fleets: 100,
            fleets_sunk: 90,
            league,
            ..Performance::default()
        };
        assert_eq!(
            SCHEME.mark(&performance),
            Mark {
                plays: 6.0,
                shooting: 3.6,
                league: 1.33,
                total: 10.93,
                ..Mark::default()
            }
        );
        assert_eq!(SCHEME.mark(&Performance::default()).total, 0.0);
    }

    #[test]
    fn lateness_takes_its_share_of_every_part() {
        let scheme = MarkScheme {
            out_of: 20.0,
            goal: 15.0,
            by_hand: 5.0,
            ..MarkScheme::default()
        };
        let total = |meets_the_goal| {
            let performance = Performance {
                meets_the_goal,
                late_percent: 20.0,
                ..Performance::default()
            };
            scheme.mark(&performance).with_by_hand(2.5).total
        };
        assert_eq!([true, false].map(total), [14.0, 2.0]);
    }

    #[test]
    fn skill_runs_from_the_starter_to_expert_and_no_further() {
        let scale = Scale::of(&Rules::preset("classic").unwrap());
        let halfway = scale
            .mean_of(Level::Starter)
            .midpoint(scale.mean_of(Level::Expert));
        assert_eq!([99.0, 20.0].map(|shots| scale.skill(shots)), [0.0, 1.0]);
        assert!((scale.skill(halfway) - 0.5).abs() < 1e-9);
    }
}
