//! The kata's own boards and battle report.

use battleship_engine::{Game, Mark, Rules, Side};
use battleship_lang::{Lang, tr};

use super::command::Point;
use crate::chart::{Chart, Tile};
use crate::wording::ship_name;

pub(super) fn board(chart: &Chart) -> String {
    let margin = (chart.grid.rows() - 1).to_string().len();
    let header: String = (0..chart.grid.columns()).map(|x| format!("{x:>2} |")).collect();
    let rows = chart.rows().enumerate().map(|(y, tiles)| {
        let cells: String = tiles.iter().flat_map(|&tile| [' ', symbol(tile), ' ', '|']).collect();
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
    let (name, report) = (&game.names()[side], game.report(side));
    let (shots, misses, hits) = (report.shots, report.misses(), report.hits);
    let sunk = report.sunk.iter().map(|ship| {
        format!("\n  {}: {}", ship_name(lang, game.rules(), ship.letter()), Point::from(ship.origin()))
    });
    let (sunk, board) = (sunk.collect::<Vec<_>>().join(","), board(&Chart::open(game.board(side.other()))));
    tr!(
        lang,
        "[ {name}\nTotal shots: {shots}\nMisses: {misses}\nHits: {hits}\nShips Sunk: [{sunk} ]\n\n{board}",
        "[ {name}\nDisparos: {shots}\nFallos: {misses}\nAciertos: {hits}\nBarcos hundidos: [{sunk} ]\n\n{board}",
    )
}

pub(super) fn help(lang: Lang, rules: &Rules) -> String {
    let kinds = rules.ships().iter().map(|kind| {
        let (letter, name, length, count) =
            (kind.letter.to_ascii_lowercase(), ship_name(lang, rules, kind.letter), kind.length, kind.count);
        tr!(
            lang,
            "  {letter}  {name}: length {length}, at most {count}\n",
            "  {letter}  {name}: longitud {length}, como máximo {count}\n"
        )
    });
    let last = Point::from(rules.grid().last());
    let commands = tr!(
        lang,
        "addPlayer NAME [ai [LEVEL]]   add a person, or a bot
start NAME SHIP...            set a fleet, like c(8,4)V g(7,2), or random
fire X Y                      one torpedo a turn
endTurn                       pass the turn
print                         both boards: o miss, x hit, X sunk
help, quit
Cells go from (0,0) to {last}: x across, y down. The ships:\n",
        "addPlayer NOMBRE [ia [NIVEL]]  añade una persona, o un bot
start NOMBRE BARCO...          coloca una flota, como c(8,4)V g(7,2), o random
fire X Y                       un torpedo por turno
endTurn                        pasa el turno
print                          los dos tableros: o agua, x tocado, X hundido
ayuda, salir
Las casillas van de (0,0) a {last}: x a la derecha, y abajo. Los barcos:\n",
    );
    commands + &kinds.collect::<String>()
}
