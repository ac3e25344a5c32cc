//! A tournament's results: written to its folder, and printed.

use std::io::{Write, stdout};
use std::path::Path;

use battleship_competition::{FirstForfeit, TeamFacts, TournamentFolder};
use battleship_engine::printable;
use battleship_findings::Finding;
use battleship_lang::{Lang, trln};
use battleship_reports::{Published, REPORT_FILE};
use battleship_web::HtmlPages;

use crate::exit::Result;
use crate::findings_output::findings_text;
use crate::standings_text::{bracket_text, certainty, cross_table, ranking};

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// The standings and the final, in the terminal.
    pub(crate) spoilers: bool,
    /// The teams' pages and the grades.
    pub(crate) feedback: bool,
}

pub(crate) fn publish(lang: Lang, folder: &TournamentFolder, wanted: Wanted) -> Result {
    let Published {
        standings,
        mut facts,
        has_feedback,
        written,
    } = battleship_reports::publish(lang, folder, &HtmlPages, wanted.feedback)?;
    let dir = folder.results().dir();
    facts.sort_by(|one, other| one.name.cmp(&other.name));
    let mut parts = Vec::new();
    if wanted.spoilers {
        parts.extend([
            ranking(lang, &standings),
            certainty(lang, &standings),
            cross_table(lang, &standings),
        ]);
        parts.push(
            facts
                .iter()
                .filter_map(|team| first_forfeit(lang, team, dir))
                .collect(),
        );
        parts.extend(
            standings
                .bracket
                .as_ref()
                .map(|bracket| bracket_text(lang, bracket)),
        );
    }
    let not_built = |team: &TeamFacts| {
        let name = printable(&team.name);
        let line = if team.findings.iter().any(Finding::is_no_program) {
            trln!(lang, "results-no-program", name)
        } else {
            trln!(lang, "results-not-built", name)
        };
        line + &findings_text(lang, &team.findings)
    };
    parts.push(
        facts
            .iter()
            .filter(|team| !team.is_built)
            .map(not_built)
            .collect(),
    );
    let footer = trln!(
        lang,
        "results-report",
        played = standings.played,
        scheduled = standings.scheduled,
        dir,
        report_file = REPORT_FILE
    );
    parts.push(if has_feedback {
        footer + &trln!(lang, "results-feedback", dir)
    } else {
        footer
    });
    parts.retain(|part| !part.is_empty());
    stdout().write_all(parts.join("\n").as_bytes())?;
    Ok(written?)
}

fn first_forfeit(lang: Lang, team: &TeamFacts, dir: &Path) -> Option<String> {
    let FirstForfeit {
        game,
        cause,
        likeliest_finding,
    } = team.first_forfeit.as_ref()?;
    Some(
        trln!(
            lang,
            "results-forfeit",
            name = printable(&team.name),
            cause,
            id = game,
            dir
        ) + &findings_text(lang, likeliest_finding.as_slice()),
    )
}
