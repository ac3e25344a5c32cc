//! Who is in the class: the doubts that wait for the teacher, the students, the roster and the assistants.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_lang::tr;
use battleship_site::importing::{self, Destination, HeldView};
use battleship_site::links::{self, AssistantView};
use battleship_site::people::StudentFilter;
use battleship_site::people::{self, DoubtView, StudentView, TeamChoice};
use battleship_site::views::Page;
use battleship_site::{Refusal, rosters};
use battleship_store::TeamId;
use maud::{Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::layout::Paging;
use super::student_page::team_options;
use super::visit::Visit;

pub(super) const PATH: &str = "/teacher/people";
/// The rest come once these are settled.
const MOST_DOUBTS_SHOWN: usize = 30;

pub(super) async fn page(
    visit: Visit,
    Query(filter): Query<StudentFilter>,
    Query(Paging { page }): Query<Paging>,
) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let address = format!("{PATH}?section={}&search={}&", percent_encoded(&filter.section), percent_encoded(&filter.search));
            let wanted = filter.clone();
            let (students, sections) = visit.ask(move |class, by| Ok((people::students(class, by, &wanted), people::sections(class, by))))?;
            let count = students.iter().filter(|view| view.team.is_some()).count();
            let students = Page::of(students, page);
            let teams = visit.ask(|class, _| Ok(people::team_choices(class)))?;
            let for_the_teacher = |part: &dyn Fn() -> Result<Markup, Refusal>| visit.is_the_teacher().then(part).transpose();
            let doubts = for_the_teacher(&|| doubts(visit, &teams))?;
            let forms = for_the_teacher(&|| forms(visit, &teams, &sections))?;
            let content = html! {
                @if let Some(doubts) = doubts { (doubts) }
                @if let Some(forms) = forms { (forms) }
                @if !teams.is_empty() {
                    h2 { (tr!(lang, "site-students", count)) }
                    form.act method="get" action=(PATH) { (visit.student_filter(&sections, &filter)) }
                    @if students.items.is_empty() { p.empty { (tr!(lang, "site-nobody-passes")) } }
                    ul #students.rows { @for student in &students.items { (student_line(visit, student)) } }
                    (visit.page_links(&address, page, students.has_more))
                }
            };
            Ok(visit.page(&tr!(lang, "site-people"), content))
        })
        .await
}

fn student_line(
    visit: &Visit,
    StudentView {
        student,
        team,
        is_alone,
        is_unlisted,
    }: &StudentView,
) -> Markup {
    let lang = visit.lang;
    let details: Vec<&str> = [&student.address, &student.number]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect();
    html! {
        li {
            div {
                @if visit.is_the_teacher() {
                    a id={ "student-" (student.id.0) } href={ "/teacher/students/" (student.id.0) } { strong { (student.name) } }
                } @else { strong { (student.name) } }
                div.quiet { (details.join(" · ")) }
            }
            div {
                @match team {
                    Some((team, name)) => a href={ "/teams/" (team.0) } { @if *is_alone { (tr!(lang, "site-alone")) } @else { (name) } },
                    None => span.badge { (tr!(lang, "site-dropped")) },
                }
                @if *is_unlisted && team.is_some() { " " span.badge { (tr!(lang, "site-unlisted")) } }
            }
            div.quiet { @if let Some(section) = &student.section { (tr!(lang, "site-in-section", section)) } }
        }
    }
}

fn doubts(visit: &Visit, teams: &[TeamChoice]) -> Result<Markup, Refusal> {
    let lang = visit.lang;
    let (doubts, held) =
        visit.ask(|class, _| Ok((people::doubts(class)?, importing::held(class))))?;
    let replacing: Vec<&str> = held
        .iter()
        .filter(|held| held.is_its_teams_only_one)
        .map(|held| held.key.as_str())
        .collect();
    Ok(html! {
        @if doubts.len() + held.len() > 0 {
            h2 { (tr!(lang, "site-doubts", count = doubts.len() + held.len())) }
            p { (tr!(lang, "site-doubts-mean")) }
            div #doubts {
                @for doubt in doubts.iter().take(MOST_DOUBTS_SHOWN) { (doubt_card(visit, doubt)) }
                @if replacing.len() > 1 {
                    form method="post" action=(visit.action("/teacher/held")) {
                        input type="hidden" name="keys" value=(replacing.join(","));
                        button #take-all { (tr!(lang, "held-take-all", count = replacing.len())) }
                    }
                }
                @for held in held.iter().take(MOST_DOUBTS_SHOWN) { (held_card(visit, held, teams)) }
            }
        }
    })
}

fn doubt_card(visit: &Visit, doubt: &DoubtView) -> Markup {
    html! {
        form.card.doubt method="post" action=(visit.action(&format!("/teacher/doubts/{}", doubt.key))) {
            p { (doubt.question.get(visit.lang)) }
            p.controls {
                @for (place, answer) in doubt.answers.iter().enumerate() { button name="answer" value=(place) { (answer.get(visit.lang)) } }
                @if let Some(student) = doubt.student { a href={ "/teacher/students/" (student.0) } { (tr!(visit.lang, "site-put-in-a-team")) } }
            }
        }
    }
}

fn held_card(visit: &Visit, held: &HeldView, teams: &[TeamChoice]) -> Markup {
    let lang = visit.lang;
    let action = visit.action(&format!("/teacher/held/{}", held.key));
    html! {
        div.card.doubt {
            p { (held.question.get(lang)) }
            div.controls {
                form.act method="post" action=(action) {
                    @if let Some(team) = held.team {
                        button name="to" value=(team.0) { (tr!(lang, "held-take")) }
                    } @else {
                        label { (tr!(lang, "page-team")) select name="to" required {
                            option value="" {}
                            option value="new" { (tr!(lang, "held-new-team")) }
                            (team_options(lang, teams, None))
                        } }
                        button { (tr!(lang, "held-give")) }
                    }
                }
                form.act method="post" action=(action) { button name="to" value="nowhere" { (tr!(lang, "held-leave-out")) } }
            }
        }
    }
}

fn forms(visit: &Visit, teams: &[TeamChoice], sections: &[String]) -> Result<Markup, Refusal> {
    let lang = visit.lang;
    let (roster, assistants) =
        visit.ask(|class, _| Ok((rosters::in_use(class), links::assistants(class))))?;
    Ok(html! {
        div.tools {
            details #roster open[teams.is_empty()] {
                summary { (tr!(lang, "site-roster")) }
                @if let Some((file, columns)) = &roster { p { (tr!(lang, "site-roster-in-use", file)) " " (columns.get(lang)) } }
                form.form method="post" action=(visit.action("/teacher/roster")) enctype="multipart/form-data" {
                    label { (tr!(lang, "site-roster-means")) input #roster-file type="file" name="files" required; }
                    button #preview.main { (tr!(lang, "site-roster-preview")) }
                }
            }
            details #new-student {
                summary { (tr!(lang, "site-add-student")) }
                form.form autocomplete="off" method="post" action=(visit.action("/teacher/students")) {
                    label { (tr!(lang, "site-student-name")) input #student-name type="text" name="name" maxlength="64" required; }
                    label { (tr!(lang, "marks-address")) input #student-address type="text" inputmode="email" name="address"; }
                    label { (tr!(lang, "marks-section")) input #student-section type="text" name="section" list="sections"; }
                    datalist #sections { @for section in sections { option value=(section) {} } }
                    label { (tr!(lang, "page-team")) select #student-team name="team" { option value="" { (tr!(lang, "site-alone")) } (team_options(lang, teams, None)) } }
                    button #add-student.main { (tr!(lang, "site-add-student")) }
                }
            }
            details #assistants open[visit.path.contains("assistants")] {
                summary { (tr!(lang, "site-assistants", count = assistants.len())) }
                p { (tr!(lang, "site-assistants-mean")) }
                @for assistant in &assistants { (assistant_card(visit, assistant)) }
                form.form autocomplete="off" method="post" action=(visit.action("/teacher/assistants")) {
                    label { (tr!(lang, "site-student-name")) input #assistant-name type="text" name="name" maxlength="64" required; }
                    @if !sections.is_empty() {
                        fieldset {
                            legend { (tr!(lang, "site-assistant-sections")) }
                            @for section in sections { label.tick { input type="checkbox" name="section" value=(section); (section) } }
                        }
                    }
                    button #add-assistant.main { (tr!(lang, "site-add-assistant")) }
                }
            }
            @if !teams.is_empty() { a.button href="/teacher/links.csv" { (tr!(lang, "site-all-links")) } }
        }
    })
}

fn assistant_card(
    visit: &Visit,
    AssistantView {
        place,
        name,
        sections,
        link,
    }: &AssistantView,
) -> Markup {
    let lang = visit.lang;
    html! {
        form.card method="post" action=(visit.action(&format!("/teacher/assistants/{place}/remove"))) data-confirm=(tr!(lang, "site-remove-assistant-means")) {
            p { strong { (name) } " · " @if sections.is_empty() { (tr!(lang, "site-all-sections")) } @else { (sections.join(" · ")) } }
            pre id={ "assistant-" (place) } { (link) }
            p { button id={ "remove-assistant-" (place) } { (tr!(lang, "site-remove-assistant")) } }
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Chosen {
    answer: usize,
}

pub(super) async fn settle(
    visit: Visit,
    Path(key): Path<String>,
    Form(Chosen { answer }): Form<Chosen>,
) -> Response {
    visit
        .change(PATH.into(), move |class, _| {
            people::settle(class, &key, answer)
        })
        .await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HeldForm {
    /// A team's number, `new` or `nowhere`.
    to: String,
    /// The keys of the held hand-ins, between commas.
    keys: String,
}

pub(super) async fn settle_held(
    visit: Visit,
    Path(key): Path<String>,
    Form(HeldForm { to, .. }): Form<HeldForm>,
) -> Response {
    let destination = match to.as_str() {
        "new" => Ok(Destination::NewTeam),
        "nowhere" => Ok(Destination::Nowhere),
        team => team
            .parse()
            .map(|team| Destination::Team(TeamId(team)))
            .map_err(|_| Refusal::NoSuchThing),
    };
    visit
        .change(PATH.into(), move |class, _| {
            importing::settle(class, &key, destination?)
        })
        .await
}

/// Gives each of those that the page had to its own team.
pub(super) async fn take_all_held(
    visit: Visit,
    Form(HeldForm { keys, .. }): Form<HeldForm>,
) -> Response {
    visit
        .change(PATH.into(), move |class, _| {
            importing::give_to_their_teams(class, &Vec::from_iter(keys.split_terminator(',')))
        })
        .await
}

pub(super) async fn add_assistant(
    visit: Visit,
    Form(fields): Form<Vec<(String, String)>>,
) -> Response {
    let values = |wanted: &str| {
        Vec::from_iter(
            fields
                .iter()
                .filter(|(field, _)| field == wanted)
                .map(|(_, value)| value.clone()),
        )
    };
    let (name, sections) = (values("name").concat(), values("section"));
    visit
        .change(format!("{PATH}?assistants#assistants"), move |class, _| {
            links::add_assistant(class, &name, sections)
        })
        .await
}

pub(super) async fn remove_assistant(visit: Visit, Path(place): Path<usize>) -> Response {
    visit
        .change(format!("{PATH}?assistants#assistants"), move |class, _| {
            links::remove_assistant(class, place)
        })
        .await
}
