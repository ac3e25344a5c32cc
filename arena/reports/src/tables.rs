//! The columns of `standings.csv` and `grades.csv`. Teachers' scripts read them, so they are never translated.

use battleship_competition::TeamFacts;
use battleship_ranking::{Row, Standings};

use crate::sheet::{Cell, Sheet};

pub(crate) fn standings_sheet(standings: &Standings) -> Sheet {
    let header = "name games wins draws losses forfeits rating rating_low rating_high place best_place worst_place";
    let changes = ["place_change", "rating_change"]
        .into_iter()
        .filter(|_| standings.is_compared);
    let cells = |row @ Row { tally, .. }: &Row| {
        let mut cells = vec![Cell::Text(row.name.clone())];
        cells.extend(
            [
                tally.games,
                tally.wins,
                tally.draws,
                tally.losses,
                tally.forfeits,
            ]
            .map(Cell::count),
        );
        cells.extend([row.rating, row.rating_low, row.rating_high].map(Cell::Number));
        cells.extend([row.place, row.best_place, row.worst_place].map(Cell::count));
        if standings.is_compared {
            cells.push(Cell::optional(row.place_change.map(|places| places as f64)));
            cells.push(Cell::optional(row.rating_change));
        }
        cells
    };
    Sheet {
        header: header.split(' ').chain(changes).collect(),
        rows: standings.rows.iter().map(cells).collect(),
    }
}

pub(crate) fn grades_sheet(facts: &[TeamFacts], standings: &Standings) -> Sheet {
    let header = "name built games finished wins_by_play wins_by_forfeit rejections shots shots_low shots_high level rating";
    let cells = |team: &TeamFacts| {
        let mut cells = vec![
            Cell::Text(team.name.clone()),
            Cell::Text(if team.is_built { "yes" } else { "no" }.into()),
        ];
        cells.extend(
            [
                team.games,
                team.finished,
                team.wins_by_play,
                team.wins_by_forfeit,
                team.rejections,
            ]
            .map(Cell::count),
        );
        let shots = |way: f64| {
            team.shooting.map(|shooting| {
                ((shooting.mean_shots + way * shooting.reach) * 10.0).round() / 10.0
            })
        };
        cells.extend([0.0, -1.0, 1.0].map(shots).map(Cell::optional));
        cells.push(
            team.shooting
                .and_then(|shooting| shooting.level)
                .map_or(Cell::Empty, |level| Cell::Text(level.name().into())),
        );
        cells.push(Cell::optional(
            standings
                .rows
                .iter()
                .find(|row| row.team == team.id)
                .map(|row| row.rating),
        ));
        cells
    };
    Sheet {
        header: header.split(' ').collect(),
        rows: facts.iter().map(cells).collect(),
    }
}
