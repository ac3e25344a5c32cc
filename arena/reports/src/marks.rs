//! `marks.xlsx`: a row for each student, in the teacher's language.

use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_ranking::{Mark, MarkScheme};
use battleship_tournament::{Adjustments, MarkRow};

use crate::sheet::{Cell, Sheet};

/// One part of a mark.
pub struct Part {
    pub title: Text,
    pub most: f64,
    pub points: fn(&Mark) -> f64,
    pub is_by_hand: bool,
}

impl Part {
    /// Those that the `scheme` gives any points, in the order in which people read them.
    pub fn in_use(scheme: &MarkScheme) -> Vec<Self> {
        Self::all_of(scheme)
            .into_iter()
            .filter(|part| part.most > 0.0)
            .collect()
    }

    fn all_of(scheme: &MarkScheme) -> [Self; 5] {
        let part = |title, most, points| Self {
            title,
            most,
            points,
            is_by_hand: false,
        };
        [
            part(text!("page-mark-goal"), scheme.goal, |mark| mark.goal),
            part(text!("page-mark-plays"), scheme.plays, |mark| mark.plays),
            part(text!("page-mark-shooting"), scheme.shooting, |mark| {
                mark.shooting
            }),
            part(text!("page-mark-league"), scheme.league, |mark| mark.league),
            Self {
                is_by_hand: true,
                ..part(text!("page-mark-by-hand"), scheme.by_hand, |mark| {
                    mark.by_hand
                })
            },
        ]
    }

    pub fn heading(&self, lang: Lang) -> String {
        let most = self
            .most
            .to_string()
            .replace('.', &tr!(lang, "decimal-mark"));
        format!("{} ({most})", self.title.get(lang))
    }
}

/// Teachers' formulas read its columns by their places, so those that only a class has come last.
pub fn marks_sheet(
    lang: Lang,
    rows: &[MarkRow],
    scheme: &MarkScheme,
    adjustments: &Adjustments,
) -> Sheet {
    let [goal, plays, shooting, league, by_hand] = Part::all_of(scheme);
    let total = Part {
        title: text!("page-mark"),
        most: scheme.out_of,
        points: |mark| mark.total,
        is_by_hand: false,
    };
    let is_of_a_class = rows.iter().any(|row| row.student.is_some());
    let mut header = vec![tr!(lang, "marks-student"), tr!(lang, "page-team")];
    header.extend([&plays, &shooting, &league, &total].map(|part| part.heading(lang)));
    header.extend([
        tr!(lang, "marks-problem"),
        tr!(lang, "marks-flags"),
        tr!(lang, "marks-address"),
        tr!(lang, "marks-number"),
        tr!(lang, "marks-section"),
    ]);
    if is_of_a_class {
        header.extend([
            goal.heading(lang),
            by_hand.heading(lang),
            tr!(lang, "marks-late-percent"),
            tr!(lang, "marks-version"),
            tr!(lang, "marks-comment"),
        ]);
    }
    let cells = |row: &MarkRow| {
        let settled = row.settled(scheme, adjustments);
        let points = |part: &Part| Cell::optional(settled.mark.as_ref().ok().map(part.points));
        let optional = |text: &Option<String>| Cell::text(text.as_deref().unwrap_or_default());
        let joined = |texts: &[Text], between| {
            Cell::text(&Vec::from_iter(texts.iter().map(|text| text.explain(lang))).join(between))
        };
        let problems = Vec::from_iter(settled.remark().into_iter().chain(row.problems.clone()));
        let mut cells = vec![Cell::text(&row.name), optional(&row.team_name)];
        cells.extend([&plays, &shooting, &league].map(points));
        cells.extend([
            Cell::optional(settled.total()),
            joined(&problems, " "),
            joined(&row.flags, "; "),
        ]);
        cells.extend([&row.address, &row.number, &row.section].map(optional));
        if is_of_a_class {
            let late = Cell::optional(row.lateness.map(|lateness| lateness.percent));
            cells.extend([
                points(&goal),
                points(&by_hand),
                late,
                optional(&row.hand_in),
                Cell::text(settled.comment),
            ]);
        }
        cells
    };
    Sheet {
        header,
        rows: rows.iter().map(cells).collect(),
    }
}
