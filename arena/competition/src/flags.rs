//! What a teacher should look at before giving a mark. A flag says only what is certain.

use std::collections::HashMap;

use battleship_building::SourceSummary;
use battleship_lang::{Explain, Lang, tr};

use crate::starters::STARTERS;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flag {
    /// All the teams with this code have the same `number`.
    SameCode {
        number: usize,
        others: Vec<String>,
    },
    Starter,
    NoSource,
    HoldsBattleship,
    CallsBattleship,
}

impl Flag {
    /// As `grades.csv` has it.
    pub fn code(&self) -> String {
        match self {
            Self::SameCode { number, .. } => format!("same-code-{number}"),
            Self::Starter => "starter".into(),
            Self::NoSource => "no-source".into(),
            Self::HoldsBattleship => "holds-battleship".into(),
            Self::CallsBattleship => "calls-battleship".into(),
        }
    }
}

impl Explain for Flag {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::SameCode { others, .. } => {
                tr!(lang, "flag-same-code", others = others.join(", "))
            }
            Self::Starter => tr!(lang, "flag-starter"),
            Self::NoSource => tr!(lang, "flag-no-source"),
            Self::HoldsBattleship => tr!(lang, "flag-holds-battleship"),
            Self::CallsBattleship => tr!(lang, "flag-calls-battleship"),
        }
    }
}

/// For each team, given its name and what is known of its files.
pub(crate) fn flags_of(
    teams: &[(&str, Option<SourceSummary>)],
    teachers_starter: Option<[u8; 32]>,
) -> Vec<Vec<Flag>> {
    let in_a_language = |lang: Lang| {
        STARTERS.map(|starter| {
            SourceSummary::of_one_file(starter.path, lang.example(starter.source).as_bytes()).code
        })
    };
    let starters: Vec<_> = Lang::all()
        .flat_map(in_a_language)
        .chain(teachers_starter.map(Some))
        .collect();
    let mut numbers = HashMap::new();
    let flags = |(name, summary): &(&str, Option<SourceSummary>)| {
        let Some(summary) = summary else {
            return Vec::new();
        };
        let has_its_code = |other: &Option<SourceSummary>| {
            other
                .as_ref()
                .is_some_and(|other| other.code.is_some() && other.code == summary.code)
        };
        let others: Vec<String> = teams
            .iter()
            .filter(|(other, files)| other != name && has_its_code(files))
            .map(|(other, _)| other.to_string())
            .collect();
        let has_only_the_starter = starters.contains(&summary.code);
        let same_code = (!has_only_the_starter && !others.is_empty()).then(|| {
            let next = numbers.len() + 1;
            Flag::SameCode {
                number: *numbers.entry(summary.code).or_insert(next),
                others,
            }
        });
        let plain = [
            (
                has_only_the_starter && !summary.may_run_something_else,
                Flag::Starter,
            ),
            (summary.lacks_source, Flag::NoSource),
            (summary.holds_battleship, Flag::HoldsBattleship),
            (summary.calls_battleship, Flag::CallsBattleship),
        ];
        same_code
            .into_iter()
            .chain(
                plain
                    .into_iter()
                    .filter_map(|(holds, flag)| holds.then_some(flag)),
            )
            .collect()
    };
    teams.iter().map(flags).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_that_lies_unused_is_neither_the_starter_nor_a_copy() {
        let unused = SourceSummary {
            may_run_something_else: true,
            ..SourceSummary::of_one_file("bot.py", STARTERS[0].source.as_bytes())
        };
        let teams = ["a", "b"].map(|name| (name, Some(unused.clone())));
        assert_eq!(flags_of(&teams, None), [[], []]);
    }

    #[test]
    fn the_teachers_own_starter_is_a_starter_and_no_copy() {
        let given = SourceSummary::of_one_file("bot.py", b"x = 1");
        let teams = ["a", "b"].map(|name| (name, Some(given.clone())));
        assert_eq!(
            flags_of(&teams, given.code),
            [[Flag::Starter], [Flag::Starter]]
        );
    }

    #[test]
    fn copies_share_a_number_and_starters_and_reports_are_no_copies() {
        let commented = format!("// Ana\n{}", STARTERS[1].source.replace("    ", "\t"));
        let files = [
            ("a.py", "x = 1"),
            ("b.cpp", &commented),
            ("c.py", "x=1"),
            ("d.py", &Lang::SPANISH.example(STARTERS[0].source)),
            ("e.pdf", ""),
            ("f.pdf", ""),
        ];
        let teams = files.map(|(name, text)| {
            (
                name,
                Some(SourceSummary::of_one_file(name, text.as_bytes())),
            )
        });
        let codes: Vec<String> = flags_of(&teams, None)
            .iter()
            .map(|flags| flags.iter().map(Flag::code).collect())
            .collect();
        assert_eq!(
            codes,
            ["same-code-1", "starter", "same-code-1", "starter", "", ""]
        );
    }
}
