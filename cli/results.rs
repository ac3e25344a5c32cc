//! A tournament's results: written to its folder, and printed.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::Display;

use battleship_arena::{Folder, Row, Standings, Tally};
use battleship_engine::{Reason, Side, printable};
use battleship_lang::{Lang, tr};
use battleship_server::{Found, Listing, StoreReader};
use battleship_terminal::table;
use battleship_web::{REPORT_FILE, report};

use crate::troubles::{cause, findings_text};

pub(crate) fn publish(lang: Lang, folder: &Folder) -> anyhow::Result<()> {
    let standings = folder.standings()?;
    let reader = folder.reader()?;
    // A file that cannot be written is reported last, when all the rest is done.
    let written = folder
        .write_standings(&standings)
        .and(folder.write(REPORT_FILE, Ok(report(&standings, &reader)?.into())));
    let (Standings { played, scheduled, .. }, dir) = (&standings, folder.dir().display());
    let footer = tr!(
        lang,
        "{played} of {scheduled} games are played. Open {dir}/{REPORT_FILE} for the standings and the replays.",
        "Se han jugado {played} de {scheduled} partidas. Abre {dir}/{REPORT_FILE} para ver la clasificación y las partidas.",
    );
    let parts = [
        ranking(lang, &standings),
        too_close(lang, &standings),
        cross_table(lang, &standings),
        forfeits(lang, &reader, &dir)?,
        footer,
    ];
    writeln!(
        stdout(),
        "{}",
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    )?;
    Ok(written?)
}

fn ranking(lang: Lang, standings: &Standings) -> String {
    let header = lang.pick(
        ["#", "Name", "Games", "Won", "Drawn", "Lost", "Forfeits", "Rating", "95% interval"],
        ["#", "Nombre", "Partidas", "Ganadas", "Empates", "Perdidas", "Descalif.", "Elo", "Intervalo 95%"],
    );
    let rows = standings.rows.iter().zip(1..).map(
        |(Row { name, tally, rating, rating_low, rating_high }, place): (_, u64)| {
            let counts = [tally.games, tally.wins, tally.draws, tally.losses, tally.forfeits]
                .map(|count| count.to_string());
            [
                &[place.to_string(), name.clone()],
                &counts[..],
                &[format!("{rating:.0}"), format!("{rating_low:.0} .. {rating_high:.0}")],
            ]
            .concat()
        },
    );
    table(&[header.map(String::from).into()].into_iter().chain(rows).collect::<Vec<_>>())
}

fn too_close(lang: Lang, standings: &Standings) -> String {
    let runs = standings
        .too_close
        .iter()
        .map(|(first, last)| format!("{first}-{last}"))
        .collect::<Vec<_>>()
        .join(", ");
    if runs.is_empty() {
        return tr!(
            lang,
            "The games tell every place from the next.\n",
            "Las partidas distinguen cada puesto del siguiente.\n"
        );
    }
    tr!(
        lang,
        "These games cannot tell apart places {runs}. That order may be luck.\n",
        "Estas partidas no distinguen los puestos {runs}. Ese orden puede ser suerte.\n"
    )
}

fn cross_table(lang: Lang, standings: &Standings) -> String {
    let title = lang.pick("Points against place", "Puntos contra el puesto");
    let header = [String::new(), title.into()]
        .into_iter()
        .chain((1..=standings.rows.len()).map(|place| place.to_string()))
        .collect();
    let rows =
        standings.rows.iter().zip(&standings.cross).zip(1..).map(|((row, against), place): (_, u64)| {
            let points = against
                .iter()
                .map(|tally: &Tally| if tally.games == 0 { "-".into() } else { tally.points().to_string() });
            [place.to_string(), row.name.clone()].into_iter().chain(points).collect()
        });
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

/// The first forfeit of each entrant.
fn forfeits(lang: Lang, reader: &StoreReader, dir: &Display) -> anyhow::Result<String> {
    // The list runs from the newest game to the oldest, so each entrant's first forfeit is put in last.
    let mut first_forfeits = BTreeMap::new();
    reader.visit(Listing::FINISHED, |game| {
        let Some(ending) = game.ending.filter(|ending| ending.reason == Reason::Forfeit) else { return };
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
        text += &tr!(
            lang,
            "{name} {cause}; see `battleship games {id} --dir {dir}`.\n",
            "{name} {cause}; mira `battleship games {id} --dir {dir}`.\n"
        );
        // The last finding is the forfeit itself, and the first is its likeliest cause.
        text += &findings_text(lang, &findings[..findings.len().min(1)]);
    }
    Ok(text)
}
