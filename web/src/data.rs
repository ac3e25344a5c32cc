//! Games as the script reads them. `assets/source.js` has the same types.

use battleship_bots::{Care, Chances, PlayerReview, Remark};
use battleship_engine::{
    BySide, Coord, Game, Grid, Move, Outcome, PlayedMove, Revealed, Rules, Ship, Side, SpectatorView,
};
use battleship_lang::{Explain, Lang};
use battleship_server::{Found, Rejected, StoredGame};
use serde_json::{Value, json};

pub(crate) fn game(id: u64, found: &Found) -> Value {
    match found {
        Found::Running(view) => public(id, view),
        Found::Finished(stored) => finished(stored),
    }
}

fn public(id: u64, view: &SpectatorView) -> Value {
    json!({
        "id": id,
        "rules": rules(&view.rules),
        "names": view.names,
        "moves": view.history.iter().map(played).collect::<Value>(),
        "turn": view.turn,
        "ending": view.ending,
    })
}

pub(crate) fn rules(rules: &Rules) -> Value {
    json!({
        "name": rules.name(),
        "columns": rules.grid().columns(),
        "rows": rules.grid().rows(),
        "ships": rules.ships(),
        "touch": rules.ships_may_touch(),
        "turns": rules.turns(),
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
            "completed_by_server": remarks.fleet_completed_by_server,
            "forfeit": remarks.forfeit.as_ref().map(|forfeit| forfeit.cause),
        })
    }));
    game
}

fn rejection(rejected: &Rejected) -> Value {
    json!({
        "request": rejected.request,
        "message": rejected.message,
        "detail": rejected.detail(Lang::ENGLISH),
        "detail_es": rejected.detail(Lang::SPANISH),
    })
}

fn played(played: &PlayedMove) -> Value {
    match played.action {
        Move::Shot(cell) => shot(played.by, cell, played.outcome),
        _ => json!([u8::from(played.by == Side::Second), -1, -1, 0]),
    }
}

/// A short array, since a report holds a million of them.
pub(crate) fn shot(by: Side, cell: Coord, outcome: Outcome) -> Value {
    let (by, column, row) = (u8::from(by == Side::Second), cell.column(), cell.row());
    match outcome {
        Outcome::Miss => json!([by, column, row, 0]),
        Outcome::Hit => json!([by, column, row, 1]),
        Outcome::Sunk(Revealed::Ship(sunk)) => json!([by, column, row, 2, sunk.letter(), ship(sunk)]),
        Outcome::Sunk(revealed) => revealed
            .letter()
            .map_or(json!([by, column, row, 2]), |letter| json!([by, column, row, 2, letter])),
    }
}

/// Left, top, width and height.
pub(crate) fn ship(ship: Ship) -> Value {
    let (origin, end) = (ship.origin(), ship.cells().last().unwrap_or(ship.origin()));
    json!([origin.column(), origin.row(), end.column() - origin.column() + 1, end.row() - origin.row() + 1])
}

/// For each move, the chances that its player had, and for each player what a coach would say.
pub(crate) fn review(game: &Game, care: Care) -> Value {
    let reviews = BySide::from_fn(|side| PlayerReview::of(game, side, care));
    let mut moves = vec![Value::Null; game.history().len()];
    for shot in reviews.first.shots.iter().chain(&reviews.second.shots) {
        moves[shot.move_number - 1] = chances(&shot.chances, game.rules().grid());
    }
    let player = |side: Side| {
        let luck = reviews[side].luck().to_text();
        json!({ "remarks": reviews[side].remarks().iter().map(remark).collect::<Value>(), "luck": luck })
    };
    json!({ "moves": moves, "players": BySide::from_fn(player) })
}

pub(crate) fn chances(chances: &Chances, grid: Grid) -> Value {
    let of_cells: Vec<f32> = grid.cells().map(|cell| chances.at(cell)).collect();
    json!({ "percents": percents(&of_cells), "best": grid.index(chances.best()) })
}

/// A share that is not zero never becomes zero.
pub(crate) fn percents(shares: &[f32]) -> Vec<u8> {
    shares.iter().map(|&share| if share > 0.0 { ((100.0 * share).round() as u8).max(1) } else { 0 }).collect()
}

pub(crate) fn remark(remark: &Remark) -> Value {
    json!({ "text": remark.to_text(), "game": remark.game, "move": remark.move_number })
}
