//! A milestone's marks, with a row for each student.

use std::collections::HashMap;

use battleship_lang::{Decimal, Explain, tr};
use battleship_reports::Part;
use battleship_site::marks::{self, Marks};
use battleship_site::people::StudentFilter;
use battleship_site::{Class, MilestoneId};
use battleship_store::TeamId;
use battleship_tournament::MarkRow;
use maud::{Markup, html};

use super::milestone_parts::lateness_in_words;
use super::visit::Visit;
use super::{source_page, students_mark};

/// The number of each team's version that counts now.
pub(super) type VersionsToRead = HashMap<TeamId, usize>;

pub(super) fn versions_to_read(class: &Class, id: MilestoneId, marks: &Marks) -> VersionsToRead {
    let teams = marks.rows.iter().filter_map(|row| row.team);
    teams
        .filter_map(|team| Some((team, marks::version_that_counts(class, team, id)?)))
        .collect()
}

pub(super) fn marks_table(
    visit: &Visit,
    id: MilestoneId,
    marks: &Marks,
    versions: &VersionsToRead,
    filter: &StudentFilter,
) -> Markup {
    let lang = visit.lang;
    let scheme = marks.scheme.unwrap_or_default();
    let parts = Part::in_use(&scheme);
    let points = |points: Option<f64>| {
        points.map_or("–".into(), |points| Decimal::brief(points).explain(lang))
    };
    let rows = Vec::from_iter(marks.rows.iter().filter(|row| {
        filter.lets_pass(&row.name, row.team_name.as_deref(), row.section.as_deref())
    }));
    let line = |row: &MarkRow| {
        let settled = row.settled(&scheme, &marks.adjustments);
        // Its other parts are known while its points by hand are awaited.
        let known = settled.mark.or(row.played.map(|played| {
            row.team.map_or(played, |team| {
                marks
                    .adjustments
                    .with_its_floor(team, row.hand_in.as_deref(), played)
            })
        }));
        let number = row
            .hand_in
            .as_deref()
            .and_then(|label| label.split(' ').next());
        html! {
            tr id=[row.student.map(|student| format!("student-{}", student.0))] {
                th.name scope="row" {
                    @match row.student {
                        Some(student) => a href=(students_mark::path_of(student, id)) { (row.name) },
                        None => (row.name),
                    }
                    div.quiet { (Vec::from_iter([&row.team_name, &row.section].into_iter().flatten().map(String::as_str).filter(|words| *words != row.name)).join(" · ")) }
                }
                td {
                    @match (number, row.team.and_then(|team| Some((team, *versions.get(&team)?)))) {
                        (Some(number), Some((team, counts))) if number == format!("v{counts}") => a href=(source_page::path_of(team, counts, id)) { (number) },
                        (number, _) => (number.unwrap_or("–")),
                    }
                }
                @for part in &parts { td data-label=(part.title.explain(lang)) { (points(known.as_ref().ok().filter(|_| settled.mark.is_ok() || !part.is_by_hand).map(part.points))) } }
                @if marks.scheme.is_some() { td.mark { strong { (points(settled.total())) } } }
                td.words {
                    @if let Some(lateness) = row.lateness { span.badge.bad { (lateness_in_words(lang, lateness)) } " " }
                    @for flag in &row.flags { span.badge { (flag.get(lang)) } " " }
                    @for remark in settled.remark().iter().chain(&row.problems) { (visit.shown(remark)) " " }
                }
            }
        }
    };
    html! {
        @if rows.is_empty() && !marks.rows.is_empty() { p.empty { (tr!(lang, "site-nobody-passes")) } }
        @if !rows.is_empty() {
            div.scrolls tabindex="0" role="region" aria-label=(tr!(lang, "site-marks")) {
                table #marks.ranking {
                    tr {
                        th.name { (tr!(lang, "marks-student")) }
                        th { (tr!(lang, "marks-version")) }
                        @for part in &parts { th { (part.heading(lang)) } }
                        @if marks.scheme.is_some() { th { (tr!(lang, "page-mark")) " (" (points(Some(scheme.out_of))) ")" } }
                        th.words { (tr!(lang, "marks-remarks")) }
                    }
                    @for row in rows { (line(row)) }
                }
            }
        }
    }
}
