//! `marks.xlsx`: a row for each student, in the teacher's language.

use battleship_lang::{Explain, Lang, tr};
use battleship_ranking::MarkScheme;
use battleship_tournament::{AssessedStudent, Assessment};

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
        tr!(lang, "marks-address"),
        tr!(lang, "marks-number"),
        tr!(lang, "marks-section"),
    ];
    let cells = |student: &AssessedStudent| {
        let facts = student.work.map(|team| &assessment.teams[team].facts);
        let mark = assessment.mark_of(student, scheme);
        let team = facts.map(|facts| &facts.name).or(student.team.as_ref());
        let parts = mark.map_or([None; 4], |mark| {
            [mark.plays, mark.shooting, mark.league, mark.total].map(Some)
        });

        let problems = [
            student
                .is_unlisted
                .then(|| tr!(lang, "marks-not-in-the-roster")),
            mark.err().map(|why| why.explain(lang)),
            (student.is_absent && facts.is_none() && student.hold.is_none())
                .then(|| tr!(lang, "marks-no-hand-in")),
            student.has_a_draft.then(|| tr!(lang, "marks-has-a-draft")),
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
        cells.extend(
            [&student.address, &student.number, &student.section]
                .map(|text| Cell::text(text.as_deref().unwrap_or_default())),
        );
        cells
    };
    Sheet {
        header,
        rows: assessment.students.iter().map(cells).collect(),
    }
}
