//! What `class.toml` has beyond a tournament's file.

use std::path::PathBuf;

use battleship_bots::Measured;
use battleship_findings::Language;
use battleship_lang::{Decimal, Explain, Text, text, tr};
use battleship_protocol::search_key;
use battleship_ranking::{Scale, USUAL_LADDER_GAMES};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::milestone::Milestone;

#[derive(Debug, Clone)]
pub struct ClassKeys {
    pub title: String,
    /// At least one, in the order of their deadlines.
    pub milestones: Vec<Milestone>,
    pub submissions_per_day: usize,
    /// After so many games on the ladder, a version rests.
    pub ladder_games: u64,
    /// The teacher's own, in Markdown.
    pub statement: Option<PathBuf>,
    /// The teacher's own: a file or a folder.
    pub starter: Option<PathBuf>,
    /// An empty list allows every language.
    pub languages: Vec<Language>,
}

impl Default for ClassKeys {
    fn default() -> Self {
        Self {
            title: "Battleship".into(),
            milestones: vec![Milestone::default()],
            statement: None,
            starter: None,
            languages: Vec::new(),
            submissions_per_day: 20,
            ladder_games: USUAL_LADDER_GAMES,
        }
    }
}

impl ClassKeys {
    /// Whether its file has any `[[milestone]]`.
    pub fn names_its_milestones(&self) -> bool {
        !self.milestones[0].name.is_empty()
    }

    /// Its place among the milestones. A class that has only one needs no name.
    pub fn milestone_called(&self, typed: Option<&str>) -> Result<usize, Text> {
        let names = Vec::from_iter(
            self.milestones
                .iter()
                .map(|milestone| milestone.name.as_str()),
        );
        let by = |key: fn(&str) -> String| {
            names
                .iter()
                .position(|name| typed.map(key) == Some(key(name)))
        };
        match (
            by(|name| name.into()).or(by(|name| search_key(name).replace(' ', ""))),
            typed,
        ) {
            (Some(place), _) => Ok(place),
            (None, None) if names.len() == 1 => Ok(0),
            (None, _) if !self.names_its_milestones() => Err(text!("milestone-none-named")),
            (None, _) => Err(text!("milestone-which", names = names.join(", "))),
        }
    }

    /// What a measure is worth in the next milestone that gives points for one, or else in the last that did.
    pub fn worth_in_words(&self, measured: Measured, scale: &Scale, now: u64) -> Option<Text> {
        let mut paying = self.milestones.iter().filter_map(|milestone| {
            Some((
                milestone,
                milestone
                    .marks
                    .filter(|marks| marks.shooting + marks.plays > 0.0)?,
            ))
        });
        let next = paying
            .clone()
            .find(|(milestone, _)| milestone.time() >= Some(now));
        let (milestone, scheme) = next.or(paying.next_back())?;
        let mark = scheme.mark_of_a_measure(measured, scale);
        let parts = [
            (mark.shooting, scheme.shooting, text!("page-mark-shooting")),
            (mark.plays, scheme.plays, text!("page-mark-plays")),
        ];
        Some(Text::from_fn(|lang| {
            let paid = parts.iter().filter(|(_, most, _)| *most > 0.0);
            let in_words = paid.map(|(points, most, part)| {
                tr!(
                    lang,
                    "worth-part",
                    points = Decimal(*points, 1),
                    most = Decimal::brief(*most),
                    part
                )
            });
            let parts = Vec::from_iter(in_words).join("; ");
            match milestone.name.as_str() {
                "" => tr!(lang, "worth-in-the-mark", parts),
                name => tr!(lang, "worth-in-a-milestone", name, parts),
            }
        }))
    }

    pub fn languages_in_words(&self) -> Text {
        Text::from_fn(|lang| {
            Vec::from_iter(self.languages.iter().map(|language| language.explain(lang))).join(", ")
        })
    }

    pub fn why_not_in(&self, language: Language) -> Text {
        let allowed = self.languages_in_words();
        match language {
            Language::AsInstructed => text!("goal-own-commands", allowed),
            _ => text!("goal-wrong-language", language, allowed),
        }
    }

    /// The time zone of the first deadline, or else this machine's.
    pub fn zone(&self) -> TimeZone {
        self.milestones[0]
            .deadline
            .as_ref()
            .map_or_else(TimeZone::system, |deadline| deadline.zone().clone())
    }

    /// A time in seconds since 1970, as the class's clocks show it.
    pub fn local(&self, time: u64) -> ZonedDateTime {
        Timestamp::from_second(time as i64)
            .unwrap_or(Timestamp::MAX)
            .to_zoned_datetime(self.zone())
    }

    /// When the class's day began, in seconds since 1970.
    pub fn last_midnight(&self, now: u64) -> u64 {
        self.local(now)
            .start_of_day()
            .map_or(0, |midnight| midnight.timestamp().as_second() as u64)
    }

    /// With its zone, as `class.toml` would have it.
    pub fn spelled(&self, time: u64) -> String {
        let spelled = self.local(time).strftime("%Y-%m-%d %H:%M %:Q").to_string();
        spelled.replace("Etc/UTC", "UTC")
    }
}
