//! The `[[team]]` and `[marks]` tables of a tournament's file.

use battleship_engine::TomlMistake;
use battleship_games::CommandWords;
use battleship_lang::{Explain, text};
use battleship_protocol::check_name;
use battleship_ranking::MarkScheme;
use battleship_settings::{Mistake, OneOrMore};
use serde::Deserialize;
use toml::Spanned;

const HIGHEST_MARK: f64 = 10_000.0;

/// A `[[team]]`, as it was typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TeamKeys {
    hand_in: Spanned<String>,
    pub(super) name: Option<Spanned<String>>,
    entry: Option<Spanned<String>>,
    command: Option<CommandWords>,
    exclude: Option<Spanned<toml::Value>>,
    #[serde(default)]
    own_fault: bool,
    students: Option<OneOrMore>,
}

/// What the teacher sets for one hand-in of the download.
#[derive(Debug, Clone)]
pub(crate) struct TeamTable {
    /// Its file, its folder or its student.
    pub(crate) hand_in: String,
    pub(crate) name: Option<String>,
    pub(crate) entry: Option<String>,
    pub(crate) command: Option<Vec<String>>,
    pub(crate) exclusion: Option<String>,
    pub(crate) is_own_fault: bool,
    pub(crate) students: Vec<String>,
}

impl TeamKeys {
    pub(super) fn check(&self) -> Result<TeamTable, Mistake> {
        if let Some(name) = &self.name {
            check_name(name.get_ref().trim())
                .map_err(|fault| (name.span(), text!("bot-bad-name", fault)))?;
        }
        if let Some(path) = self
            .entry
            .iter()
            .chain([&self.hand_in])
            .find(|path| path.get_ref().contains(char::is_control))
        {
            return Err((path.span(), TomlMistake::Backslash.to_text()));
        }
        if let (Some(entry), Some(_)) = (&self.entry, &self.command) {
            return Err((entry.span(), text!("team-table-entry-and-command")));
        }
        let reason = |given: &Spanned<toml::Value>| match given.get_ref().as_str().map(str::trim) {
            Some(reason) if !reason.is_empty() => Ok(reason.to_owned()),
            _ => Err((given.span(), text!("team-table-no-reason"))),
        };
        Ok(TeamTable {
            hand_in: self.hand_in.get_ref().clone(),
            name: self.name.as_ref().map(|name| name.get_ref().trim().into()),
            entry: self.entry.as_ref().map(|entry| entry.get_ref().clone()),
            command: self
                .command
                .clone()
                .map(|words| words.0)
                .filter(|words| !words.is_empty()),
            exclusion: self.exclude.as_ref().map(reason).transpose()?,
            is_own_fault: self.own_fault,
            students: self
                .students
                .iter()
                .flat_map(|names| names.0.clone())
                .collect(),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MarkKeys {
    out_of: Option<f64>,
    goal: f64,
    plays: f64,
    shooting: f64,
    league: f64,
    by_hand: f64,
}

pub(super) fn mark_scheme(table: &Spanned<MarkKeys>, fleets: u64) -> Result<MarkScheme, Mistake> {
    let &MarkKeys {
        out_of,
        goal,
        plays,
        shooting,
        league,
        by_hand,
    } = table.get_ref();
    let sum = goal + plays + shooting + league + by_hand;
    let out_of = out_of.unwrap_or(sum);
    let are_numbers = [out_of, goal, plays, shooting, league, by_hand]
        .iter()
        .all(|points| (0.0..=HIGHEST_MARK).contains(points));
    let mistake = if !are_numbers || out_of == 0.0 {
        text!("marks-out-of-range", most = HIGHEST_MARK as u64)
    } else if (sum - out_of).abs() > 0.005 {
        text!(
            "marks-wrong-sum",
            sum = sum.to_string(),
            out_of = out_of.to_string()
        )
    } else if shooting > 0.0 && fleets == 0 {
        text!("marks-without-fleets")
    } else {
        return Ok(MarkScheme {
            out_of,
            goal,
            plays,
            shooting,
            league,
            by_hand,
        });
    };
    Err((table.span(), mistake))
}
