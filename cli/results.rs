//! A tournament's results: written to its folder, and printed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Write, stdout};

use battleship_arena::{Folder, Standings};
use battleship_engine::{Reason, Side, printable};
use battleship_lang::{Lang, trln};
use battleship_server::{Found, Listing, STATE_FOLDER};
use battleship_web::{REPORT_FILE, report, team_files, team_page};

use crate::exit::Result;
use crate::standings_text::{bracket, certainty, cross_table, ranking};
use crate::troubles::{cause, findings_text};

/// Says which results the files hold, so that a run with nothing new does not write them again.
const STAMP: &str = "published";

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// The standings and the final, in the terminal.
    pub(crate) spoilers: bool,
    /// The teams' pages and the grades.
    pub(crate) feedback: bool,
}

pub(crate) fn publish(lang: Lang, folder: &Folder, wanted: Wanted) -> Result {
    let standings = folder.standings()?;
    let has_feedback = wanted.feedback && folder.program_names().next().is_some();
    // A file that cannot be written is reported last, when all the rest is done.
    let written = write_files(lang, folder, &standings, has_feedback);

    let (Standings { played, scheduled, .. }, dir) = (&standings, folder.dir().display());
    let mut parts = Vec::new();
    if wanted.spoilers {
        parts.extend([
            ranking(lang, &standings),
            certainty(lang, &standings),
            cross_table(lang, &standings),
            forfeits(lang, folder)?,
        ]);
        parts.extend(standings.bracket.as_ref().map(|it| bracket(lang, it)));
    }
    parts.push(not_built(lang, folder));
    let feedback = trln!(lang, "results-feedback", dir);
    let footer = trln!(lang, "results-report", played, scheduled, dir, report_file = REPORT_FILE);
    parts.push(if has_feedback { footer + &feedback } else { footer });
    parts.retain(|part| !part.is_empty());
    stdout().write_all(parts.join("\n").as_bytes())?;
    written
}

fn write_files(lang: Lang, folder: &Folder, standings: &Standings, has_feedback: bool) -> Result {
    let mut outcome = folder.write_standings(standings);
    let (stamp, stamp_file) = (
        format!("{} {} {has_feedback}", folder.stamp(standings), lang.code()),
        format!("{STATE_FOLDER}/{STAMP}"),
    );
    let files = if has_feedback { team_files(folder.program_names()) } else { Vec::new() };
    let pages = files.iter().filter(|file| file.is_present).map(|file| file.path.as_str());
    let mut expected =
        pages.chain(["grades.csv", "grades.xlsx"].into_iter().filter(|_| has_feedback)).chain([REPORT_FILE]);
    if expected.all(|file| folder.dir().join(file).exists())
        && fs::read_to_string(folder.dir().join(&stamp_file)).is_ok_and(|old| old == stamp)
    {
        return Ok(outcome?);
    }

    let reader = folder.reader()?;
    outcome = outcome.and(folder.write(REPORT_FILE, Ok(report(lang, standings, &reader)?.into())));
    if has_feedback {
        let facts = folder.team_facts()?;
        outcome = outcome.and(folder.write_grades(&facts, standings));
        for file in &files {
            match facts.iter().find(|team| team.name == file.team) {
                Some(team) => {
                    outcome = outcome
                        .and(folder.write(&file.path, Ok(team_page(lang, team, standings, &reader)?.into())))
                }
                // A team that has withdrawn may never have had a page.
                None => _ = fs::remove_file(folder.dir().join(&file.path)),
            }
        }
    }
    outcome?;
    Ok(folder.write(&stamp_file, Ok(stamp.into()))?)
}

fn not_built(lang: Lang, folder: &Folder) -> String {
    let lines = folder.not_built().into_iter().map(|(name, findings)| {
        let name = printable(&name);
        trln!(lang, "results-not-built", name) + &findings_text(lang, &findings)
    });
    lines.collect()
}

/// The first forfeit of each entrant.
fn forfeits(lang: Lang, folder: &Folder) -> Result<String> {
    let (reader, dir) = (folder.reader()?, folder.dir().display());
    // The list runs from the newest game to the oldest, so each entrant's first forfeit is put in last.
    let mut first_forfeits = BTreeMap::new();
    reader.visit(Listing::FINISHED, |game| {
        let Some(ending) = game.ending.filter(|ending| ending.reason == Reason::Forfeit && !game.superseded)
        else {
            return;
        };
        for side in Side::BOTH.into_iter().filter(|&side| ending.winner != Some(side)) {
            first_forfeits.insert(printable(&game.names[side]), (game.id, side));
        }
    })?;
    let mut text = String::new();
    for (name, (id, side)) in first_forfeits {
        let Some(Found::Finished(stored)) = reader.find(id)? else { continue };
        let Some(forfeit) = &stored.remarks[side].forfeit else { continue };
        let cause = cause(lang, forfeit.cause);
        let findings = &stored.remarks[side].findings;
        text += &trln!(lang, "results-forfeit", name, cause, id, dir);
        // The last finding is the forfeit itself, and the first is its likeliest cause.
        text += &findings_text(lang, &findings[..findings.len().min(1)]);
    }
    Ok(text)
}
