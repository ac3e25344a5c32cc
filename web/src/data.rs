//! Games as the script reads them. `assets/source.js` has the same types.

use battleship_engine::{BySide, Move, Outcome, PlayedMove, Revealed, Ship, Side, SpectatorView};
use battleship_lang::Lang;
use battleship_server::{Found, Rejected, StoredGame};
use serde_json::{Value, json};

pub(crate) fn game(id: u64, found: &Found) -> Value {
    match found {
        Found::Running(view) => public(id, view),
        Found::Finished(stored) => finished(stored),
    }
}

fn public(id: u64, view: &SpectatorView) -> Value {
    let (rules, grid) = (&view.rules, view.rules.grid());
    json!({
        "id": id,
        "rules": { "name": rules.name(), "columns": grid.columns(), "rows": grid.rows(), "ships": rules.ships() },
        "names": view.names,
        "moves": view.history.iter().map(played).collect::<Value>(),
        "turn": view.turn,
        "ending": view.ending,
    })
}

/// A forfeit's detail and output stay out, as they can hold paths and tokens.
fn finished(stored: &StoredGame) -> Value {
    let mut game = public(stored.id, &stored.game.spectator_view());
    game["teams"] = json!(BySide::from_fn(|side| {
        let (fleet, remarks) = (stored.game.board(side).fleet(), &stored.remarks[side]);
        json!({
            "fleet": fleet.ships().iter().copied().map(ship).collect::<Value>(),
            "rejections": remarks.rejections.iter().map(rejection).collect::<Value>(),
            "forfeit": remarks.forfeit.as_ref().map(|forfeit| forfeit.cause),
        })
    }));
    game
}

fn rejection(rejected: &Rejected) -> Value {
    json!({
        "request": rejected.request,
        "message": rejected.message,
        "detail": rejected.detail(Lang::En),
        "detail_es": rejected.detail(Lang::Es),
    })
}

/// Short arrays, since a report holds a million of them.
fn played(played: &PlayedMove) -> Value {
    let by = u8::from(played.by == Side::Second);
    let Move::Shot(cell) = played.action else { return json!([by, -1, -1, 0]) };
    let (column, row) = (cell.column(), cell.row());
    match played.outcome {
        Outcome::Miss => json!([by, column, row, 0]),
        Outcome::Hit => json!([by, column, row, 1]),
        Outcome::Sunk(Revealed::Ship(sunk)) => json!([by, column, row, 2, sunk.letter(), ship(sunk)]),
        Outcome::Sunk(revealed) => revealed
            .letter()
            .map_or(json!([by, column, row, 2]), |letter| json!([by, column, row, 2, letter])),
    }
}

/// Left, top, width and height.
fn ship(ship: Ship) -> Value {
    let (origin, end) = (ship.origin(), ship.cells().last().unwrap_or(ship.origin()));
    json!([origin.column(), origin.row(), end.column() - origin.column() + 1, end.row() - origin.row() + 1])
}
