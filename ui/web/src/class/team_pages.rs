//! A team's own page, which the teacher sees too, and registering a team.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use battleship_findings::Finding;
use battleship_lang::{Explain, tr};
use battleship_site::views::{self, Lack, PassedOver, TeamView, Verdict, VersionView};
use battleship_site::{games, links, people};
use battleship_site_client::Diagnosis;
use battleship_store::TeamId;
use maud::{Markup, html};

use super::editor::workbench;
use super::history::history;
use super::kit::kit_links;
use super::milestone_parts::{goal_in_a_sentence, late_forms, milestones_of};
use super::overview_of_a_team::overview_of;
use super::program::how_to_connect;
use super::source_page;
use super::student_page::{AfterReplacing, new_links};
use super::teacher_pages::{TeamFilter, overview};
use super::teachers_forms::{NewTeam, forms_for_a_team, new_team_form, team_action};
use super::verdicts::{
    badge, diagnosis_of, goal_in_words, progress, shooting_in_words, verdict_path, why_passed_over,
};
use super::visit::{Answer, Visit};
use crate::team_page::UNLISTED_GAME;

const FINDINGS_SHOWN: usize = 3;

pub(super) async fn home(visit: Visit, Query(filter): Query<TeamFilter>) -> Response {
    visit
        .answer(move |visit| match visit.own_team() {
            Ok(team) => page(visit, team, false),
            Err(_) if visit.is_staff() => overview(visit, &filter),
            Err(_) => {
                let content = html! {
                    p { (tr!(visit.lang, "site-register-once")) }
                    (new_team_form(visit, "/register", &tr!(visit.lang, "site-members-yourself-first")))
                };
                Ok(visit.page(&tr!(visit.lang, "site-register"), content))
            }
        })
        .await
}

pub(super) async fn team(
    visit: Visit,
    Path(team): Path<usize>,
    Query(after): Query<AfterReplacing>,
) -> Response {
    visit
        .answer(move |visit| {
            page(
                visit,
                visit.team(team)?,
                after.replaced && visit.is_the_teacher(),
            )
        })
        .await
}

/// Whoever registers a team is then signed in as its first member, unless that one has a link already.
pub(super) async fn register(
    visit: Visit,
    Form(NewTeam { name, members }): Form<NewTeam>,
) -> Response {
    visit
        .answer(move |visit| {
            let session = visit.key.clone();
            Ok(
                match visit
                    .ask(move |class, _| people::register(class, &session, &name, &members))?
                {
                    Some(cookie) => (visit.cookie_of(&cookie), Redirect::to("/")).into_response(),
                    None => visit.page(
                        &tr!(visit.lang, "site-register"),
                        html! { p #registered.headline { (tr!(visit.lang, "site-registered")) } },
                    ),
                },
            )
        })
        .await
}

fn page(visit: &Visit, team: TeamId, shows_new_links: bool) -> Answer {
    let lang = visit.lang;
    let is_own = !visit.is_staff();
    let (team, latest_game, link, to_pass_on) = visit.ask(move |class, by| {
        Ok((
            views::team(class, team)?,
            // A picture must not keep a team from handing in.
            games::latest(class, team, is_own).unwrap_or_default(),
            links::link_of(class, by).unwrap_or_default(),
            links::to_pass_on(class, by),
        ))
    })?;
    let is_changing = team
        .versions
        .iter()
        .any(|version| progress(version).is_some());
    let content = html! {
        @if shows_new_links { (new_links(visit, team.members.clone())?) }
        div #terms data-live {
            p #members.quiet {
                @for (place, (student, name)) in team.members.iter().enumerate() {
                    @if place > 0 { " · " }
                    @if visit.is_the_teacher() { a href={ "/teacher/students/" (student.0) } { (name) } } @else { (name) }
                }
            }
            @if team.is_a_bot {
                p { (tr!(lang, "site-bot-means")) }
            } @else if team.members.is_empty() {
                p.warning { (tr!(lang, "site-dormant-means")) }
            } @else if let Some(why) = &team.closed {
                p.warning { (why.get(lang)) }
            } @else {
                p.takes-work[team.next.is_some()] {
                    @if let Some(next) = team.next.map(|next| &team.milestones[next]) {
                        @if visit.keys().names_its_milestones() {
                            strong { (tr!(lang, "site-next-milestone", name = next.milestone.name)) } " " (goal_in_a_sentence(&next.milestone).get(lang)) " "
                        }
                        @if let Some(deadline) = next.deadline { (tr!(lang, "site-deadline", deadline = visit.keys().spelled(deadline))) " " }
                    }
                    (tr!(lang, "site-uploads-left", count = team.uploads_left))
                }
            }
            @if !is_own { p { a href="#for-the-teacher" hidden[team.is_a_bot] {
                @if team.exclusion.is_some() { (tr!(lang, "site-readmit")) } @else { (tr!(lang, "site-to-the-teachers-forms")) }
            } } }
        }
        div #overview data-live { (overview_of(visit, &team, latest_game.as_ref())) }
        @if is_own && team.exclusion.is_none() { (workbench(visit, &team)) }
        div #newest data-live data-soon[is_changing] aria-live="polite" { (newest(visit, &team)) }
        @if is_own {
            (upload_form(visit))
            div #late data-live { @if team.closed.is_none() { (late_forms(visit, &team)) } }
        }
        div #milestones data-live { (milestones_of(visit, &team)) }
        div #history data-live { (history(visit, &team)) }
        @if visit.is_staff() {
            (forms_for_a_team(visit, &team))
        } @else {
            h2 { (tr!(lang, "site-kit")) }
            (kit_links(visit))
            (how_to_connect(visit, &link))
            details #your-link open[team.versions.is_empty()] {
                summary { (tr!(lang, "site-your-link")) }
                p { (tr!(lang, "site-link-is-a-key")) }
                pre #link { (link) }
                p { (tr!(lang, "site-from-a-terminal")) }
                pre { "./battleship submit " (link) " bot.py" }
                @for (name, link) in &to_pass_on { p { (tr!(lang, "site-pass-this-on", name)) } pre.to-pass-on { (link) } }
            }
        }
    };
    Ok(visit.page(&team.name, content))
}

fn upload_form(visit: &Visit) -> Markup {
    let lang = visit.lang;
    html! {
        form #upload.drop method="post" action=(visit.action("/upload")) enctype="multipart/form-data" {
            p { (tr!(lang, "site-drop-here")) }
            p.controls {
                label.chooser { (tr!(lang, "site-choose-files")) input #files type="file" name="files" multiple; }
                label.chooser { (tr!(lang, "site-choose-folder")) input #folder type="file" name="files" webkitdirectory; }
                button.main { (tr!(lang, "site-hand-in")) }
            }
            progress hidden aria-label=(tr!(lang, "site-hand-in")) {}
            p #upload-says role="status" {}
        }
    }
}

fn newest(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let Some(version) = team.versions.last() else {
        return html! { p.empty { (tr!(lang, "site-no-version")) } };
    };
    let its_milestone = team
        .milestones
        .iter()
        .find(|own| own.id == version.milestone_id);
    let picked_instead = its_milestone
        .and_then(|own| own.picked)
        .filter(|&picked| picked < version.number);
    html! {
        section.card {
            h2 { (tr!(lang, "site-version", number = version.number)) " " (badge(lang, version)) }
            @if let Some(progress) = progress(version) {
                progress value=(progress.done) max=(progress.total) aria-label=(tr!(lang, "site-progress")) {}
                @if version.verdict == Verdict::Plays { p.quiet { (tr!(lang, "verdict-measuring", done = progress.done, total = progress.total)) } }
            }
            @if !version.verdict.is_pending() {
                @if let Some(words) = goal_in_words(version) { p #goal.warning[version.goal != Some(Ok(()))] { (words.get(lang)) } }
                @if let Some(advice) = &version.advice { p #advice.warning { (advice.explain(lang)) } }
                ul.remarks { @for finding in version.findings.iter().take(FINDINGS_SHOWN) { li { (visit.finding(finding)) } } }
                @let Diagnosis { evidence, meaning, .. } = diagnosis_of(visit, version);
                @if !evidence.is_empty() { pre.source { (evidence) } }
                @if let Some(meaning) = meaning { p.meaning { (with_code(&tr!(lang, "page-in-plain-words", meaning))) } }
                p { (shooting_in_words(lang, version)) }
                @if let Some(why) = why_passed_over(lang, version) { p #passed-over.warning[version.passed_over == Some(PassedOver::FailsMoreOften)] { (why) } }
                @if let Some(number) = picked_instead { p #picked-instead.note { (tr!(lang, "site-picked", number)) } }
                (lack_of(visit, team.id, version))
                p.controls {
                    @if version.verdict == Verdict::Forfeits {
                        a #failed-game href={ (verdict_path(team.id, version)) "#/games/" (UNLISTED_GAME) "/replay" } { (tr!(lang, "site-watch-the-failure")) }
                    }
                    a #verdict href=(verdict_path(team.id, version)) { (tr!(lang, "site-whole-verdict")) }
                    @if visit.is_staff() && version.has_files {
                        a #source href=(source_page::path_of(team.id, version.number, version.milestone_id)) { (tr!(lang, "site-read-the-source")) }
                    }
                }
            }
        }
    }
}

/// What is between backticks is code.
fn with_code(words: &str) -> Markup {
    html! { @for (place, part) in words.split('`').enumerate() { @if place % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// The staff get the remedy, and a button to say whose fault it is.
pub(super) fn lack_of(visit: &Visit, team: TeamId, version: &VersionView) -> Markup {
    let lang = visit.lang;
    let settle = |act: &str, words: String| {
        html! {
            form method="post" action=(team_action(visit, team, act)) { button id={ (act) "-" (team.0) } name="value" value=(version.number) { (words) } }
        }
    };
    html! {
        @match (version.lack.filter(|_| !version.is_withdrawn), visit.is_staff()) {
            (None, _) => {}
            (Some(Lack::OfTheMachine), false) => p { (tr!(lang, "site-lack-for-the-team")) }
            (Some(Lack::OfTheMachine), true) => {
                p {
                    @if let Some(remedy) = version.findings.iter().find_map(Finding::remedy_for_the_teacher) { (visit.shown(&remedy)) " " }
                    (tr!(lang, "site-lack-for-the-staff"))
                }
                (settle("own-fault", tr!(lang, "site-own-fault")))
            }
            (Some(Lack::OfTheTeam), is_staff) => {
                p { (tr!(lang, "site-lack-is-own")) }
                @if is_staff { (settle("machines-fault", tr!(lang, "site-machines-fault"))) }
            }
        }
    }
}
