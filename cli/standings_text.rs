//! A tournament's tables, for the terminal.

use battleship_arena::{Bracket, Match, Row, Standings, Tally, TeamCheck};
use battleship_engine::printable;
use battleship_lang::{Lang, tr, trln};
use battleship_protocol::Dialect;
use battleship_terminal::{columns, table};

/// A wider cross table fits no terminal, and is in the report.
const MOST_IN_CROSS_TABLE: usize = 24;

pub(crate) fn ranking(lang: Lang, standings: &Standings) -> String {
    let header = columns(&tr!(lang, "standings-columns"));
    let cells = |row @ Row { tally, rating, rating_low, rating_high, best_place, worst_place, .. }: &Row| {
        let mut cells = vec![row.place.to_string(), row.name.clone()];
        cells.extend(
            [tally.games, tally.wins, tally.draws, tally.losses, tally.forfeits]
                .map(|count| count.to_string()),
        );
        cells.extend([format!("{rating:.0}"), format!("{rating_low:.0} .. {rating_high:.0}")]);
        cells.push(if best_place == worst_place {
            format!("#{best_place}")
        } else {
            format!("#{best_place} .. #{worst_place}")
        });
        cells.push(row.change.map_or(tr!(lang, "standings-new-team").into(), |change| {
            let (places, rating) = (change.place_change, change.rating_change);
            tr!(lang, "standings-change", places = format!("{places:+}"), rating = format!("{rating:+.0}"))
        }));
        cells
    };
    let shown = header.len() - usize::from(!standings.is_compared);
    let rows = [header].into_iter().chain(standings.rows.iter().map(cells));
    table(&rows.map(|cells: Vec<String>| cells[..shown].into()).collect::<Vec<_>>())
}

/// How much of the order may be luck.
pub(crate) fn certainty(lang: Lang, standings: &Standings) -> String {
    let could_be_first = standings.rows.iter().filter(|row| row.best_place == 1).count();
    let first = match (could_be_first, standings.rows.first().map(|row| printable(&row.name))) {
        (1, Some(name)) => {
            tr!(lang, "standings-clear-first", name)
        }
        _ => tr!(lang, "standings-several-first", could_be_first),
    };
    let column = tr!(lang, "standings-could-be");
    if standings.too_close.is_empty() { first + "\n" } else { format!("{first} {column}\n") }
}

pub(crate) fn cross_table(lang: Lang, standings: &Standings) -> String {
    if standings.rows.len() > MOST_IN_CROSS_TABLE {
        return String::new();
    }
    let title = tr!(lang, "standings-cross-title");
    let header = [String::new(), title.into()]
        .into_iter()
        .chain((1..=standings.rows.len()).map(|it| it.to_string()))
        .collect();
    let rows =
        standings.rows.iter().zip(&standings.cross).zip(1..).map(|((row, against), number): (_, u64)| {
            let points = against
                .iter()
                .map(|tally: &Tally| if tally.games == 0 { "-".into() } else { tally.points().to_string() });
            [number.to_string(), row.name.clone()].into_iter().chain(points).collect()
        });
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

pub(crate) fn bracket(lang: Lang, bracket: &Bracket) -> String {
    let line = |it: &Match, round: usize| {
        let ([a, b], [wins_a, wins_b]) =
            (it.teams.each_ref().map(|team| team.as_ref().map_or("?", |team| &team.name)), it.wins());
        let result =
            if it.is_bye { tr!(lang, "playoff-bye", a) } else { format!("{a} {wins_a} - {wins_b} {b}") };
        printable(&tr!(lang, "playoff-round", round, result)) + "\n"
    };
    let matches = bracket
        .rounds
        .iter()
        .zip(1..)
        .flat_map(|(matches, round)| matches.iter().map(move |it| line(it, round)));
    let end = match bracket.champion().map(|champion| printable(&champion.name)) {
        Some(name) => trln!(lang, "playoff-champion", name),
        None => trln!(lang, "playoff-to-be-played"),
    };
    matches.collect::<String>() + &end
}

/// What `--dry-run` prints: a line for each team.
pub(crate) fn class_check(lang: Lang, checks: &[TeamCheck]) -> String {
    let cells = |check: &TeamCheck| {
        let state = match (check.dialect, check.has_forfeited) {
            (None, _) => tr!(lang, "dry-run-does-not-build"),
            (_, true) => tr!(lang, "dry-run-forfeits"),
            (Some(Dialect::Seats), _) => tr!(lang, "dry-run-plays-seats"),
            _ => tr!(lang, "dry-run-plays"),
        };
        let finding = check.findings.first().map(|it| format!("[{}] {}", it.code, it.text(lang)));
        vec![check.name.clone(), state.into(), finding.unwrap_or_default()]
    };
    let (ready, all) =
        (checks.iter().filter(|it| it.dialect.is_some() && !it.has_forfeited).count(), checks.len());
    table(&checks.iter().map(cells).collect::<Vec<_>>())
        + &format!("\n{}\n", tr!(lang, "dry-run-ready", ready, all))
}
