//! The kata's own boards and battle report.

use battleship_engine::{Game, Mark, Rules, Side};
use battleship_lang::{Lang, tr, trln};

use super::command::Point;
use crate::chart::{Chart, Tile};
use crate::wording::ship_name;

pub(super) fn board(chart: &Chart) -> String {
    let margin = (chart.grid.rows() - 1).to_string().len();
    let header: String = (0..chart.grid.columns())
        .map(|x| format!("{x:>2} |"))
        .collect();
    let rows = chart.rows().enumerate().map(|(y, tiles)| {
        let cells: String = tiles
            .iter()
            .flat_map(|&tile| [' ', symbol(tile), ' ', '|'])
            .collect();
        format!("{y:>margin$}|{cells}\n")
    });
    format!("{:margin$}|{header}\n", "") + &rows.collect::<String>()
}

fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Water => ' ',
        Tile::Fired(Mark::Sunk) => 'X',
        other => other.symbol().to_ascii_lowercase(),
    }
}

pub(super) fn report(lang: Lang, game: &Game, side: Side) -> String {
    let name = &game.names()[side];
    let report = game.report(side);
    let shots = report.shots;
    let misses = report.misses();
    let hits = report.hits;
    let sunk = report.sunk.iter().map(|ship| {
        format!(
            "\n  {}: {}",
            ship_name(lang, game.rules(), ship.letter()),
            Point::from(ship.origin())
        )
    });
    let sunk = sunk.collect::<Vec<_>>().join(",");
    let board = board(&Chart::open(game.board(side.other())));
    tr!(lang, "kata-report", name, shots, misses, hits, sunk, board)
}

pub(super) fn help(lang: Lang, rules: &Rules) -> String {
    let kinds = rules.ships().iter().map(|kind| {
        let letter = kind.letter.to_ascii_lowercase();
        let name = ship_name(lang, rules, kind.letter);
        let length = kind.length;
        let count = kind.count;
        trln!(lang, "kata-ship-kind", letter, name, length, count)
    });
    let last = Point::from(rules.grid().last());
    let commands = trln!(lang, "kata-help", last);
    commands + &kinds.collect::<String>()
}
