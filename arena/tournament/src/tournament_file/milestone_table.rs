//! The `[[milestone]]` tables of a class's file.

use std::collections::{BTreeMap, HashSet};

use battleship_classroom::Deadline;
use battleship_lang::{Text, text};
use battleship_protocol::{check_name, name_key};
use battleship_ranking::Goal;
use battleship_settings::{Mistake, optional};
use jiff::tz::TimeZone;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::class_tables::{MarkKeys, mark_scheme};
use crate::milestone::{LateRule, Milestone};

const MOST_MILESTONES: usize = 50;
const MOST_LATE_DAYS: u64 = 365;

/// A `[[milestone]]`, as it was typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MilestoneKeys {
    name: Spanned<String>,
    deadline: Spanned<Value>,
    #[serde(default)]
    sections: BTreeMap<String, Spanned<Value>>,
    goal: Option<Spanned<String>>,
    assignment: Option<String>,
    late: Option<Spanned<LateKeys>>,
    marks: Option<Spanned<MarkKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LateKeys {
    days: Option<u64>,
    #[serde(default)]
    percent_a_day: f64,
}

/// Reads a deadline, whether or not it is in quotes.
pub(super) fn deadline(value: &Value, usual: Option<&TimeZone>) -> Result<Deadline, Text> {
    match value {
        Value::Datetime(time) => Deadline::parse(&time.to_string(), usual),
        other => Deadline::parse(other.as_str().unwrap_or_default(), usual),
    }
}

/// In the order of their deadlines. One deadline with a time zone gives it to those that have none.
pub(super) fn milestones(
    tables: &[Spanned<MilestoneKeys>],
    fleets: u64,
) -> Result<Vec<Milestone>, Mistake> {
    if let Some(extra) = tables.get(MOST_MILESTONES) {
        return Err((
            extra.span(),
            text!("milestone-too-many", most = MOST_MILESTONES),
        ));
    }
    let with_a_zone = tables
        .iter()
        .find_map(|table| deadline(table.get_ref().deadline.get_ref(), None).ok());
    let mut names = HashSet::new();
    let mut milestones = Vec::new();
    for table in tables.iter().map(Spanned::get_ref) {
        let milestone = table.check(with_a_zone.as_ref().map(Deadline::zone), fleets)?;
        if !names.insert(name_key(&milestone.name)) {
            return Err((
                table.name.span(),
                text!("milestone-name-doubled", name = milestone.name),
            ));
        }
        milestones.push(milestone);
    }
    milestones.sort_by_key(|milestone| (milestone.time(), milestone.name.clone()));
    Ok(milestones)
}

impl MilestoneKeys {
    fn check(&self, usual_zone: Option<&TimeZone>, fleets: u64) -> Result<Milestone, Mistake> {
        let name = self.name.get_ref().trim();
        check_name(name).map_err(|fault| (self.name.span(), text!("bot-bad-name", fault)))?;
        let read = |value: &Spanned<Value>, zone| {
            deadline(value.get_ref(), zone).map_err(|why| (value.span(), why))
        };
        let of_all = read(&self.deadline, usual_zone)?;
        let of_a_section = |(section, value): (&String, _)| {
            Ok((section.clone(), read(value, Some(of_all.zone()))?))
        };
        let goal = |name: &String| match Goal::called(name) {
            Some(Goal::Level(_)) if fleets == 0 => Err(text!("milestone-level-without-fleets")),
            Some(goal) => Ok(goal),
            None => Err(text!(
                "milestone-unknown-goal",
                goals = Vec::from_iter(Goal::all().map(|goal| goal.to_string())).join(", ")
            )),
        };
        let late = |&LateKeys {
                        days,
                        percent_a_day,
                    }: &LateKeys| {
            let days = days.ok_or_else(|| text!("milestone-late-lacks-days"))?;
            let is_sound = days <= MOST_LATE_DAYS && (0.0..=100.0).contains(&percent_a_day);
            is_sound
                .then_some(LateRule {
                    days,
                    percent_a_day,
                })
                .ok_or_else(|| text!("milestone-bad-late", most = MOST_LATE_DAYS))
        };
        Ok(Milestone {
            name: name.into(),
            sections: self
                .sections
                .iter()
                .map(of_a_section)
                .collect::<Result<_, _>>()?,
            goal: optional(&self.goal, goal)?.unwrap_or(Goal::Game),
            assignment: self.assignment.clone(),
            late: optional(&self.late, late)?.filter(|late| late.days > 0),
            marks: self
                .marks
                .as_ref()
                .map(|table| mark_scheme(table, fleets))
                .transpose()?,
            deadline: Some(of_all),
        })
    }
}
