//! `marks.xlsx`: a row for each student, in the teacher's language.

use battleship_competition::{AssessedStudent, Assessment, Work};
use battleship_lang::{Explain, Lang, tr};
use battleship_ranking::MarkScheme;

use crate::sheet::{Cell, Sheet};

pub(crate) fn marks_sheet(lang: Lang, assessment: &Assessment, scheme: &MarkScheme) -> Sheet {
    let part = |title: String, most: f64| {
        format!(
            "{title} ({})",
            most.to_string().replace('.', &tr!(lang, "decimal-mark"))
        )
    };
    let header = vec![
        tr!(lang, "marks-student"),
        tr!(lang, "page-team"),
        part(tr!(lang, "page-mark-plays"), scheme.plays),
        part(tr!(lang, "page-mark-shooting"), scheme.shooting),
        part(tr!(lang, "page-mark-league"), scheme.league),
        part(tr!(lang, "page-mark"), scheme.out_of),
        tr!(lang, "marks-problem"),
        tr!(lang, "marks-flags"),
    ];
    let cells = |student: &AssessedStudent| {
        let facts = match student.work {
            Work::OfTeam(team) => Some(&assessment.teams[team].facts),
            _ => None,
        };
        let mark = assessment.mark_of(student, scheme);
        let team = facts.map(|facts| &facts.name).or(student.team.as_ref());
        let parts = mark.map_or([None; 4], |mark| {
            [mark.plays, mark.shooting, mark.league, mark.total].map(Some)
        });
        let is_a_stranger =
            student.gradebook_row.is_none() && assessment.students[0].gradebook_row.is_some();
        let problems = [
            is_a_stranger.then(|| tr!(lang, "marks-not-in-the-roster")),
            mark.err().map(|why| why.explain(lang)),
            (student.work == Work::Nothing).then(|| tr!(lang, "marks-no-hand-in")),
            facts
                .and_then(|facts| facts.problem())
                .map(|problem| problem.explain(lang)),
        ];
        let flags: Vec<String> = facts
            .iter()
            .flat_map(|facts| &facts.flags)
            .map(|flag| flag.explain(lang))
            .collect();
        let mut cells = vec![
            Cell::text(&student.name),
            Cell::text(team.map_or("", String::as_str)),
        ];
        cells.extend(parts.map(Cell::optional));
        cells.push(Cell::text(
            &problems.into_iter().flatten().collect::<Vec<_>>().join(" "),
        ));
        cells.push(Cell::text(&flags.join("; ")));
        cells
    };
    Sheet {
        header,
        rows: assessment.students.iter().map(cells).collect(),
    }
}
