//! A deadline, a goal, and what its mark is made of.

use battleship_classroom::Deadline;
use battleship_lang::{Decimal, Text, text};
use battleship_protocol::name_key;
use battleship_ranking::{Goal, MarkScheme, Reach, Shortfall};

const DAY: u64 = 86_400;

#[derive(Debug, Clone, PartialEq)]
pub struct Milestone {
    /// Empty for the only one of a class that has no `[[milestone]]`.
    pub name: String,
    /// Only the milestone without a name may have no deadline.
    pub deadline: Option<Deadline>,
    /// The sections that have a deadline of their own.
    pub sections: Vec<(String, Deadline)>,
    pub goal: Goal,
    /// Its column in the gradebook.
    pub assignment: Option<String>,
    pub late: Option<LateRule>,
    pub marks: Option<MarkScheme>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LateRule {
    pub days: u64,
    pub percent_a_day: f64,
}

/// How late something is, and what that costs.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Lateness {
    /// A day counts as soon as it has begun.
    pub days: u64,
    pub percent: f64,
}

impl Default for Milestone {
    fn default() -> Self {
        Self {
            name: String::new(),
            deadline: None,
            sections: Vec::new(),
            goal: Goal::Game,
            assignment: None,
            late: None,
            marks: None,
        }
    }
}

/// Times are in seconds since 1970.
impl Milestone {
    pub fn time(&self) -> Option<u64> {
        self.deadline.as_ref().map(Deadline::time)
    }

    pub fn time_of_section(&self, section: Option<&str>) -> Option<u64> {
        let own = self
            .sections
            .iter()
            .find(|(name, _)| section.is_some_and(|section| name_key(name) == name_key(section)));
        own.map(|(_, deadline)| deadline.time()).or(self.time())
    }

    /// The last second at which late work is taken, for somebody with this `deadline`.
    pub fn last_chance(&self, deadline: u64) -> u64 {
        deadline + self.late.map_or(0, |late| late.days * DAY)
    }

    /// `None` if that `time` is not after the `deadline`.
    pub fn lateness(&self, deadline: u64, time: u64) -> Option<Lateness> {
        let days = time.saturating_sub(deadline).div_ceil(DAY);
        let percent = self
            .late
            .map_or(0.0, |late| (late.percent_a_day * days as f64).min(100.0));
        (days > 0).then_some(Lateness { days, percent })
    }

    /// What to call it in a sentence or a heading.
    pub fn title(&self) -> Text {
        if self.name.is_empty() {
            text!("milestone-only")
        } else {
            Text::untranslated(&self.name)
        }
    }

    pub fn goal_in_words(&self) -> Text {
        match self.goal {
            Goal::Handshake => text!("goal-handshake"),
            Goal::Fleet => text!("goal-fleet"),
            Goal::Game => text!("goal-game"),
            Goal::Level(level) => text!("goal-level", level = level.name()),
        }
    }

    /// One sentence, which is the same on the site, in `submit` and in `check`.
    pub fn verdict_in_words(&self, missing: Option<Text>) -> Text {
        let (name, goal) = (self.title(), self.goal_in_words());
        match missing {
            None => text!("goal-met", name, goal),
            Some(missing) => text!("goal-missed", name, goal, missing),
        }
    }
}

pub fn shortfall_in_words(shortfall: Shortfall) -> Text {
    match shortfall {
        Shortfall::Stops(Reach::Nothing) => text!("goal-lacks-a-handshake"),
        Shortfall::Stops(Reach::Handshake) => text!("goal-lacks-a-fleet"),
        Shortfall::Stops(Reach::Fleet | Reach::Game) => text!("goal-lacks-a-game"),
        Shortfall::Fails { percent, most } => text!("goal-fails-too-often", percent, most),
        Shortfall::NeedsMoreShots { mean, most } => text!(
            "goal-needs-fewer-shots",
            mean = Decimal(mean, 2),
            most = Decimal(most, 2)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_that_has_begun_costs_its_percentage() {
        let milestone = Milestone {
            late: Some(LateRule {
                days: 3,
                percent_a_day: 40.0,
            }),
            ..Milestone::default()
        };
        let percent = |late: u64| {
            milestone
                .lateness(1000, 1000 + late)
                .map(|lateness| lateness.percent)
        };
        assert_eq!(
            [0, 1, DAY, DAY + 1, 3 * DAY].map(percent),
            [None, Some(40.0), Some(40.0), Some(80.0), Some(100.0)]
        );
    }
}
