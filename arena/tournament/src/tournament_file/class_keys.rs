//! What `class.toml` has beyond a tournament's file.

use std::path::PathBuf;

use battleship_findings::Language;
use battleship_lang::{Explain, Text, text};
use battleship_protocol::search_key;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::milestone::Milestone;

#[derive(Debug, Clone)]
pub struct ClassKeys {
    pub title: String,
    /// At least one, in the order of their deadlines.
    pub milestones: Vec<Milestone>,
    pub submissions_per_day: usize,
    /// The teacher's own, in Markdown.
    pub statement: Option<PathBuf>,
    /// The teacher's own: a file or a folder.
    pub starter: Option<PathBuf>,
    /// With none, all are allowed.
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

    /// Its first deadline's, or else this machine's.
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

    /// With its zone, as `class.toml` would have it.
    pub fn spelled(&self, time: u64) -> String {
        self.local(time).strftime("%Y-%m-%d %H:%M %:Q").to_string()
    }
}
