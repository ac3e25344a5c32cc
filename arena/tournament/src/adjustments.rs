//! What the staff add to a class's marks, and what holds a mark that has been published. None of it needs a game.

use std::collections::BTreeMap;

use battleship_ranking::{Mark, MarkScheme};
use battleship_store::{StudentId, TeamId};
use serde::{Deserialize, Serialize};

use crate::assessment::Withheld;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjustments {
    pub reviews: BTreeMap<TeamId, Review>,
    pub overrides: BTreeMap<StudentId, Override>,
    pub floors: BTreeMap<TeamId, Floor>,
    /// Those who were in another team at the deadline, each with the mark that was published for their work there, if one was.
    pub movers: BTreeMap<StudentId, Option<Mark>>,
}

/// What one of the staff has made of a team's source.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub points: Option<f64>,
    /// The most that could be given then.
    pub out_of: f64,
    pub comment: String,
    /// The number of the version that they read.
    pub version: usize,
}

/// One student's mark, as the staff have set it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub total: f64,
    pub reason: String,
}

/// A team's published mark. While it has the same hand-in, other games never bring it less.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    pub hand_in: String,
    pub mark: Mark,
}

impl Review {
    /// They keep their share if the most that can be given has changed since.
    pub fn points_out_of(&self, most: f64) -> Option<f64> {
        self.points
            .filter(|_| self.out_of > 0.0)
            .map(|points| points * most / self.out_of)
    }
}

impl Adjustments {
    /// Its `played` mark, or more if that was published. `hand_in` is `None` if it has none.
    pub fn with_its_floor(&self, team: TeamId, hand_in: Option<&str>, played: Mark) -> Mark {
        let floor = self
            .floors
            .get(&team)
            .filter(|floor| Some(&*floor.hand_in) == hand_in);
        floor.map_or(played, |floor| played.at_least_as_played_in(floor.mark))
    }

    /// `team` is `None` outside a class.
    pub fn mark_of_team(
        &self,
        scheme: &MarkScheme,
        team: Option<TeamId>,
        hand_in: Option<&str>,
        played: Mark,
    ) -> Result<Mark, Withheld> {
        let Some(team) = team else {
            return Ok(played);
        };
        let points = match self
            .reviews
            .get(&team)
            .and_then(|review| review.points_out_of(scheme.by_hand))
        {
            Some(points) => points,
            None if scheme.by_hand > 0.0 && hand_in.is_some() => {
                return Err(Withheld::AwaitsPoints);
            }
            None => 0.0,
        };
        Ok(self
            .with_its_floor(team, hand_in, played)
            .with_by_hand(points))
    }
}
