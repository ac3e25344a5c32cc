//! Battle reports.

use battleship_engine::{Game, Outcome, Rules, Shot, Side, printable};
use battleship_lang::{Lang, tr};
use battleship_observer::Summary;

use crate::chart::Chart;
use crate::columns;
use crate::wording::{self, ship_name};
use crate::{Style, table};

struct Shooting {
    name: String,
    shots: usize,
    hits: usize,
    /// Each sunk ship, by name where that is known.
    sunk: Vec<Option<String>>,
}

impl Shooting {
    fn from_shots(lang: Lang, rules: &Rules, name: &str, shots: &[Shot]) -> Self {
        let sunk = shots.iter().filter_map(|shot| match shot.outcome {
            Outcome::Sunk(sunk) => Some(sunk.letter().map(|letter| ship_name(lang, rules, letter))),
            _ => None,
        });
        Self {
            name: name.into(),
            shots: shots.len(),
            hits: shots.iter().filter(|shot| shot.outcome.is_hit()).count(),
            sunk: sunk.collect(),
        }
    }
}

/// Both boards with nothing hidden, both players' figures, and the result.
pub fn game_report(style: Style, game: &Game) -> String {
    let lang = style.lang;
    let names = game.names();
    let charts = Side::BOTH.map(|side| Chart::open(game.board(side)));
    let shooting = Side::BOTH.map(|side| {
        let report = game.report(side);
        let sunk = report.sunk.iter().map(|ship| {
            Some(format!(
                "{} {}",
                ship_name(lang, game.rules(), ship.letter()),
                ship.origin()
            ))
        });
        Shooting {
            name: names[side].clone(),
            shots: report.shots as usize,
            hits: report.hits as usize,
            sunk: sunk.collect(),
        }
    });
    let [first, second] = Side::BOTH.map(|side| wording::fleet_of(lang, &names[side]));
    let result = game
        .ending()
        .map(|ending| wording::ending(lang, names, ending) + "\n")
        .unwrap_or_default();
    compose(
        style,
        &[(&first, &charts[0]), (&second, &charts[1])],
        &shooting,
        &result,
    )
}

/// A report from one player's side, with what the server told.
pub(crate) fn summary_report(style: Style, team: &str, summary: &Summary) -> String {
    let lang = style.lang;
    let view = &summary.view;
    let mut shooting = vec![Shooting::from_shots(lang, view.rules(), team, view.shots())];
    shooting.extend(
        summary
            .opponent
            .iter()
            .map(|name| Shooting::from_shots(lang, view.rules(), name, &summary.incoming)),
    );
    let own = Chart::own(view.fleet(), &summary.incoming);
    let enemy = Chart::enemy(view);
    let [own_title, enemy_title] = wording::own_and_enemy(lang);
    let boards = [(&*own_title, &own), (&*enemy_title, &enemy)];
    compose(
        style,
        &boards,
        &shooting,
        &(wording::fate(lang, summary.fate, summary.reason) + "\n"),
    )
}

fn compose(style: Style, boards: &[(&str, &Chart)], shooting: &[Shooting], result: &str) -> String {
    let lang = style.lang;
    let header = columns(&tr!(lang, "report-columns"));
    let mut rows = vec![header];
    let mut sinkings = String::new();
    for Shooting {
        name,
        shots,
        hits,
        sunk,
    } in shooting
    {
        let accuracy = format!("{:.0}%", 100.0 * *hits as f64 / (*shots).max(1) as f64);
        rows.push(vec![
            name.clone(),
            shots.to_string(),
            hits.to_string(),
            (shots - hits).to_string(),
            accuracy,
            sunk.len().to_string(),
        ]);
        let name = printable(name);
        let ships = sunk.iter().flatten().cloned().collect::<Vec<_>>();
        if !ships.is_empty() {
            sinkings += &wrap(&tr!(lang, "report-sank", name), &ships);
        }
    }
    format!(
        "{}{}\n\n{}{sinkings}\n{result}",
        style.boards(boards),
        wording::legend(lang),
        table(&rows)
    )
}

/// Each player's shots in order, as `B3 o`, `C4 x`.
pub fn shot_list(game: &Game) -> String {
    let list = Side::BOTH.map(|side| {
        let shots = game
            .board(side.other())
            .shots()
            .iter()
            .map(|shot| match shot.outcome {
                Outcome::Miss => shot.cell.to_string(),
                Outcome::Hit => format!("{} x", shot.cell),
                Outcome::Sunk(_) => format!("{} #", shot.cell),
            });
        wrap(
            &format!("{}:", printable(&game.names()[side])),
            &shots.collect::<Vec<_>>(),
        )
    });
    list.concat()
}

/// `items` after `lead`, between commas, in lines that fit 80 columns.
fn wrap(lead: &str, items: &[String]) -> String {
    let mut text = String::new();
    let mut line = lead.to_owned();
    for (index, item) in items.iter().enumerate() {
        if line.chars().count() + item.chars().count() > 77 {
            text += &(std::mem::replace(&mut line, " ".into()) + "\n");
        }
        line += &format!(" {item}{}", if index + 1 < items.len() { "," } else { "" });
    }
    text + &line + "\n"
}
