//! A tournament's results: written to its folder, and printed.

use std::io::{Write, stdout};
use std::path::Path;

use battleship_competition::{Occasion, Results, TeamFacts};
use battleship_engine::printable;
use battleship_findings::Finding;
use battleship_lang::{Lang, trln};
use battleship_reports::{MARKS_FILE, NoteSection, Published, REPORT_FILE, teacher_notes};
use battleship_store::is_a_tournaments_folder;
use battleship_tournament::Assessment;
use battleship_web::HtmlPages;

use crate::exit::Result;
use crate::findings_output::findings_text;
use crate::standings_text::{bracket_text, certainty, class_check, cross_table, ranking};

#[derive(Clone, Copy)]
pub(crate) struct WantedResults {
    /// The standings and the final, in the terminal.
    pub(crate) spoilers: bool,
    /// The teams' pages and the grades.
    pub(crate) feedback: bool,
}

pub(crate) fn publish(lang: Lang, results: &Results, wanted: WantedResults) -> Result {
    let Published {
        assessment,
        files,
        written,
    } = battleship_reports::publish(lang, results, &HtmlPages, wanted.feedback)?;
    let dir = results.dir();
    let standings = &assessment.standings;
    let mut facts: Vec<&TeamFacts> = assessment.teams.iter().map(|team| &team.facts).collect();
    facts.sort_by(|one, other| one.name.cmp(&other.name));
    let mut parts = Vec::new();
    if wanted.spoilers && standings.played > 0 {
        parts.extend([
            ranking(lang, standings),
            certainty(lang, standings),
            cross_table(lang, standings),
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
    parts.push(
        facts
            .iter()
            .filter_map(|team| not_built(lang, team))
            .collect(),
    );
    if wanted.feedback {
        parts.extend(for_the_teacher(lang, &assessment));
    }
    let mut footer = trln!(
        lang,
        "results-report",
        played = standings.played,
        scheduled = standings.scheduled,
        dir,
        report_file = REPORT_FILE
    );
    if files.contains("grades.csv") {
        footer += &trln!(lang, "results-feedback", dir);
    }
    if files.contains(MARKS_FILE) {
        footer += &trln!(lang, "results-marks", file = dir.join(MARKS_FILE));
    }
    for file in files.iter().filter(|file| file.starts_with("gradebook/")) {
        let path = printable(&dir.join(file).to_string_lossy());
        footer += &if file.ends_with(".csv") {
            trln!(lang, "results-gradebook", path)
        } else {
            trln!(lang, "results-feedback-zip", path)
        };
    }
    parts.push(footer);
    print(parts)?;
    Ok(written?)
}

/// What a dry run has found. Its pages never replace those of real games.
pub(crate) fn publish_checks(lang: Lang, results: &Results, out: Option<&Path>) -> Result {
    let mut assessment = Assessment::of(results)?;
    // Nothing has been played.
    assessment
        .teams
        .iter_mut()
        .for_each(|team| team.mark = None);
    let mut parts = vec![class_check(lang, &results.competition().team_checks())];
    parts.extend(for_the_teacher(lang, &assessment));
    let dir = out.map(|out| {
        if is_a_tournaments_folder(out) {
            out.join("dry-run")
        } else {
            out.into()
        }
    });
    let written = dir.iter().try_for_each(|dir| {
        battleship_reports::publish_checks(lang, results, &assessment, &HtmlPages, dir)
    });
    parts.extend(
        dir.filter(|_| written.is_ok())
            .map(|dir| trln!(lang, "dry-run-pages", dir)),
    );
    print(parts)?;
    Ok(written?)
}

fn print(mut parts: Vec<String>) -> Result {
    parts.retain(|part| !part.is_empty());
    Ok(stdout().write_all(parts.join("\n").as_bytes())?)
}

/// What to look into before the marks are given.
fn for_the_teacher(lang: Lang, assessment: &Assessment) -> Vec<String> {
    let section = |NoteSection { title, lines }: NoteSection| {
        let lines: String = lines
            .iter()
            .map(|line| format!("  {}\n", printable(line.get(lang))))
            .collect();
        format!("{}\n{lines}", title.get(lang))
    };
    teacher_notes(assessment)
        .into_iter()
        .filter(|section| !section.lines.is_empty())
        .map(section)
        .collect()
}

fn not_built(lang: Lang, team: &TeamFacts) -> Option<String> {
    let name = printable(&team.name);
    let line = if team.is_built {
        return None;
    } else if team.is_excluded {
        trln!(lang, "results-excluded", name)
    } else if team.findings.iter().any(Finding::is_no_program) {
        trln!(lang, "results-no-program", name)
    } else {
        trln!(lang, "results-not-built", name)
    };
    Some(line + &findings_text(lang, &team.findings))
}

fn first_forfeit(lang: Lang, team: &TeamFacts, dir: &Path) -> Option<String> {
    let forfeit = team.first_forfeit.as_ref()?;
    let Occasion::League { game, cause, .. } = forfeit.occasion else {
        return None;
    };
    let line = trln!(
        lang,
        "results-forfeit",
        name = printable(&team.name),
        cause,
        id = game,
        dir
    );
    Some(line + &findings_text(lang, &forfeit.findings[..forfeit.findings.len().min(1)]))
}
