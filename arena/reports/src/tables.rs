//! The columns of `standings.csv` and `grades.csv`. Teachers' scripts read them, so they are never translated.

use battleship_classroom::Hold;
use battleship_competition::Flag;
use battleship_lang::{Explain, Lang, tr};
use battleship_ranking::{LevelBounds, MarkScheme, Row, Standings};
use battleship_tournament::{AssessedStudent, AssessedTeam, Assessment};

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
        cells.extend([row.rating, row.rating_low, row.rating_high].map(Cell::optional));
        cells.extend([row.place, row.best_place, row.worst_place].map(Cell::count));
        if standings.is_compared {
            cells.push(Cell::optional(row.place_change.map(|places| places as f64)));
            cells.push(Cell::optional(row.rating_change));
        }
        cells
    };
    Sheet {
        header: header.split(' ').chain(changes).map(String::from).collect(),
        rows: standings.rows.iter().map(cells).collect(),
    }
}

const GRADES_HEADER: &str = "name built games finished wins_by_play wins_by_forfeit rejections shots shots_low shots_high level \
    rating student hand_in problem flags level_low level_high fleets fleets_forfeited mark";

/// A row for each program, and one for each team or lone student of the roster that has none.
pub(crate) fn grades_sheet(
    lang: Lang,
    assessment: &Assessment,
    scheme: Option<&MarkScheme>,
) -> Sheet {
    let mut absent: Vec<Vec<&AssessedStudent>> = Vec::new();
    for student in assessment
        .students
        .iter()
        .filter(|student| student.is_absent && student.work.is_none())
    {
        match absent.iter_mut().find(|team| {
            student.team.is_some() && (&team[0].team, team[0].hold) == (&student.team, student.hold)
        }) {
            Some(team) => team.push(student),
            None => absent.push(vec![student]),
        }
    }
    let absent_row = |members: &Vec<&AssessedStudent>| {
        let first = members[0];
        let names: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
        let problem = match first.hold {
            Some(Hold::InDoubt) => format!("unmatched: {}", tr!(lang, "marks-none-known")),
            _ => format!("no-hand-in: {}", tr!(lang, "marks-no-hand-in")),
        };
        let mark = scheme.and_then(|scheme| assessment.mark_of(first, scheme).ok());
        let cell = |column: &str| match column {
            "name" => Cell::text(first.team.as_ref().unwrap_or(&first.name)),
            "built" => Cell::text("no"),
            "games" | "finished" | "wins_by_play" | "wins_by_forfeit" | "rejections" => {
                Cell::count(0)
            }
            "student" => Cell::text(&names.join(" / ")),
            "problem" => Cell::text(&problem),
            "mark" => Cell::optional(mark.map(|mark| mark.total)),
            _ => Cell::Empty,
        };
        GRADES_HEADER.split(' ').map(cell).collect()
    };
    let of_teams = assessment
        .teams
        .iter()
        .map(|team| team_row(lang, team, assessment));
    let mut sheet = Sheet {
        header: GRADES_HEADER.split(' ').map(String::from).collect(),
        rows: of_teams.chain(absent.iter().map(absent_row)).collect(),
    };
    if scheme.is_none() {
        sheet.header.pop();
        sheet.rows.iter_mut().for_each(|row| drop(row.pop()));
    }
    sheet
}

/// A person reads the workbook, so it has their language's headings.
pub(crate) fn for_a_reader(lang: Lang, mut grades: Sheet) -> Sheet {
    for column in &mut grades.header {
        *column = tr!(lang, "grades-heading", column);
    }
    for row in &mut grades.rows {
        if let [_name, Cell::Text(built), ..] = &mut row[..] {
            *built = tr!(lang, "grades-built", built);
        }
    }
    grades
}

fn team_row(
    lang: Lang,
    team @ AssessedTeam { facts, .. }: &AssessedTeam,
    assessment: &Assessment,
) -> Vec<Cell> {
    let standings = &assessment.standings;
    let shots = facts.shooting.and_then(|shooting| shooting.shots);
    let shots_at =
        |way: f64| shots.map(|shots| ((shots.mean + way * shots.reach) * 10.0).round() / 10.0);
    let bounds = facts.shooting.and_then(|shooting| shooting.bounds);
    let level = bounds.and_then(|bounds| bounds.low.filter(|_| bounds.low == bounds.high));
    let rating = standings
        .rows
        .iter()
        .find(|row| row.team == facts.id)
        .and_then(|row| row.rating);
    let problem = facts
        .problem()
        .map(|problem| format!("{}: {}", problem.code(), problem.explain(lang)));
    let flags: Vec<String> = facts.flags.iter().map(Flag::code).collect();
    let fleets = facts.shooting.map_or([None; 2], |shooting| {
        [shooting.fleets, shooting.forfeits].map(|count| Some(count as f64))
    });

    let mut cells = vec![
        Cell::Text(facts.name.clone()),
        Cell::text(if facts.is_built { "yes" } else { "no" }),
    ];
    cells.extend(
        [
            facts.games,
            facts.finished,
            facts.wins_by_play,
            facts.wins_by_forfeit,
            facts.rejections,
        ]
        .map(Cell::count),
    );
    cells.extend([0.0, -1.0, 1.0].map(shots_at).map(Cell::optional));
    cells.extend([
        Cell::text(level.map_or("", |level| level.name())),
        Cell::optional(rating),
    ]);
    let texts = [
        &facts.owner.student,
        &facts.owner.hand_in.join(" | "),
        &problem.unwrap_or_default(),
        &flags.join(" "),
    ];
    cells.extend(texts.map(|text| Cell::text(text)));
    cells.extend(bounds.map_or([""; 2], LevelBounds::names).map(Cell::text));
    cells.extend(fleets.map(Cell::optional));
    cells.push(Cell::optional(
        assessment
            .settled_mark_of(team)
            .and_then(Result::ok)
            .map(|mark| mark.total),
    ));
    cells
}
