//! A tournament's tables, for the terminal.

use battleship_competition::{Readiness, TeamCheck};
use battleship_engine::printable;
use battleship_findings::Finding;
use battleship_lang::{Lang, tr, trln};
use battleship_protocol::Dialect;
use battleship_ranking::{Bracket, Match, Row, Standings, Tally};
use battleship_terminal::{columns, table};

use crate::findings_output::finding_line;

/// A wider cross table fits no terminal, and is in the report.
const MOST_IN_CROSS_TABLE: usize = 24;

pub(crate) fn ranking(lang: Lang, standings: &Standings) -> String {
    let header = columns(&tr!(lang, "standings-columns"));
    let cells = |row @ Row {
                     tally,
                     rating,
                     rating_low,
                     rating_high,
                     best_place,
                     worst_place,
                     ..
                 }: &Row| {
        let mut cells = vec![row.place.to_string(), row.name.clone()];
        cells.extend(
            [
                tally.games,
                tally.wins,
                tally.draws,
                tally.losses,
                tally.forfeits,
            ]
            .map(|count| count.to_string()),
        );
        cells.extend([
            rating.map_or("-".into(), |rating| rating.round().to_string()),
            rating_low
                .zip(*rating_high)
                .map_or("-".into(), |(low, high)| {
                    format!("{} .. {}", low.round(), high.round())
                }),
        ]);
        cells.push(if best_place == worst_place {
            format!("#{best_place}")
        } else {
            format!("#{best_place} .. #{worst_place}")
        });
        cells.push(
            row.place_change
                .map_or(tr!(lang, "standings-new-team"), |places| {
                    tr!(
                        lang,
                        "standings-change",
                        places = format!("{places:+}"),
                        rating = row
                            .rating_change
                            .map_or("-".into(), |rating| format!("{:+}", rating.round()))
                    )
                }),
        );
        cells
    };
    let shown = header.len() - usize::from(!standings.is_compared);
    let rows = [header].into_iter().chain(standings.rows.iter().map(cells));
    table(
        &rows
            .map(|cells: Vec<String>| cells[..shown].into())
            .collect::<Vec<_>>(),
    )
}

/// How much of the order may be luck.
pub(crate) fn certainty(lang: Lang, standings: &Standings) -> String {
    let could_be_first = standings
        .rows
        .iter()
        .filter(|row| row.best_place == 1)
        .count();
    let first = match (
        could_be_first,
        standings.rows.first().map(|row| printable(&row.name)),
    ) {
        (1, Some(name)) => {
            tr!(lang, "standings-clear-first", name)
        }
        _ => tr!(lang, "standings-several-first", could_be_first),
    };
    let column = tr!(lang, "standings-could-be");
    if standings.too_close.is_empty() {
        first + "\n"
    } else {
        format!("{first} {column}\n")
    }
}

pub(crate) fn cross_table(lang: Lang, standings: &Standings) -> String {
    if standings.rows.len() > MOST_IN_CROSS_TABLE {
        return String::new();
    }
    let title = tr!(lang, "standings-cross-title");
    let header = [String::new(), title]
        .into_iter()
        .chain((1..=standings.rows.len()).map(|number| number.to_string()))
        .collect();
    let rows = standings.rows.iter().zip(&standings.cross).zip(1..).map(
        |((row, against), number): (_, u64)| {
            let points = against.iter().map(|tally: &Tally| {
                if tally.games == 0 {
                    "-".into()
                } else {
                    tally
                        .points()
                        .to_string()
                        .replace('.', &tr!(lang, "decimal-mark"))
                }
            });
            [number.to_string(), row.name.clone()]
                .into_iter()
                .chain(points)
                .collect()
        },
    );
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

pub(crate) fn bracket_text(lang: Lang, bracket: &Bracket) -> String {
    let line = |tie: &Match, round: usize| {
        let [a, b] = tie
            .teams
            .each_ref()
            .map(|team| team.as_ref().map_or("?", |team| &team.name));
        let [wins_a, wins_b] = tie.wins();
        let result = if tie.is_bye {
            tr!(lang, "playoff-bye", a)
        } else {
            format!("{a} {wins_a} - {wins_b} {b}")
        };
        printable(&tr!(lang, "playoff-round", round, result)) + "\n"
    };
    let matches = bracket
        .rounds
        .iter()
        .zip(1..)
        .flat_map(|(matches, round)| matches.iter().map(move |tie| line(tie, round)));
    let end = match bracket.champion().map(|champion| printable(&champion.name)) {
        Some(name) => trln!(lang, "playoff-champion", name),
        None => trln!(lang, "playoff-to-be-played"),
    };
    matches.collect::<String>() + &end
}

/// What `--dry-run` prints: a line for each team.
pub(crate) fn class_check(lang: Lang, checks: &[TeamCheck]) -> String {
    let cells = |check: &TeamCheck| {
        let state = match check.readiness {
            Readiness::Excluded => tr!(lang, "dry-run-excluded"),
            Readiness::NotBuilt if check.findings.iter().any(Finding::is_no_program) => {
                tr!(lang, "dry-run-no-program")
            }
            Readiness::NotBuilt => tr!(lang, "dry-run-does-not-build"),
            Readiness::Forfeits => tr!(lang, "dry-run-forfeits"),
            Readiness::Plays(Dialect::Seats) => tr!(lang, "dry-run-plays-seats"),
            Readiness::Plays(_) => tr!(lang, "dry-run-plays"),
        };
        let finding = check
            .findings
            .first()
            .map(|finding| finding_line(lang, finding));
        vec![check.name.clone(), state, finding.unwrap_or_default()]
    };
    let ready = checks
        .iter()
        .filter(|check| matches!(check.readiness, Readiness::Plays(_)))
        .count();
    table(&checks.iter().map(cells).collect::<Vec<_>>())
        + &format!(
            "\n{}\n",
            tr!(lang, "dry-run-ready", ready, all = checks.len())
        )
}
