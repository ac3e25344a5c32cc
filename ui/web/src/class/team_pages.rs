//! A team's own page, which the teacher sees too, and registering a team.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use battleship_competition::STARTERS;
use battleship_competition::class::{TeamView, Verdict, VersionView, Visitor, is_provisional};
use battleship_games::unix_time;
use battleship_lang::tr;
use battleship_site_client::{MOST_FILES, MOST_UPLOAD_BYTES};
use battleship_store::TeamId;
use maud::{Markup, html};
use serde::Deserialize;

use super::charts::{Point, chart};
use super::ladder_pages::possible_places;
use super::teacher_pages::{Filter, overview};
use super::teachers_forms::{NewTeam, forms_for_a_team, new_team_form};
use super::verdicts::{badge, evidence, progress, shooting_in_words, shots};
use super::visit::{Answer, Visit};

const FINDINGS_SHOWN: usize = 3;

pub(super) async fn home(visit: Visit, Query(filter): Query<Filter>) -> Response {
    visit
        .answer(move |visit| match visit.visitor {
            Some(Visitor::Teacher) => Ok(overview(visit, &filter)),
            Some(Visitor::Team(team)) => page(visit, team),
            _ => Ok(visit.page(
                &tr!(visit.lang, "site-register"),
                html! {
                    p { (tr!(visit.lang, "site-register-once")) }
                    (new_team_form(visit.lang, "/register"))
                },
            )),
        })
        .await
}

pub(super) async fn team(visit: Visit, Path(team): Path<usize>) -> Response {
    visit
        .answer(move |visit| page(visit, visit.team(team)?))
        .await
}

/// Whoever registers a team is then signed in as it.
pub(super) async fn register(
    visit: Visit,
    Form(NewTeam { name, members }): Form<NewTeam>,
) -> Response {
    visit
        .answer(move |visit| {
            let team = visit.class().add_team(Visitor::Newcomer, &name, &members)?;
            Ok(visit.signed_in_with(&visit.class().begin_session(Visitor::Team(team))?))
        })
        .await
}

#[derive(Deserialize)]
pub(super) struct Pick {
    /// `None` for the newest that plays.
    version: Option<usize>,
}

pub(super) async fn pick(visit: Visit, Form(Pick { version }): Form<Pick>) -> Response {
    visit
        .answer(move |visit| {
            visit
                .class()
                .pick(visit.own_team()?, version, unix_time())?;
            Ok(Redirect::to("/").into_response())
        })
        .await
}

fn page(visit: &Visit, team: TeamId) -> Answer {
    let lang = visit.lang;
    let team = visit.class().team(team, unix_time())?;
    let link = visit
        .class()
        .link_of(Visitor::Team(team.id))
        .unwrap_or_default();
    let is_changing = team
        .versions
        .iter()
        .any(|version| progress(version).is_some());
    let content = html! {
        div #terms data-live {
            p.quiet { (team.members.join(" · ")) }
            @if let Some(why) = &team.closed {
                p.warning { (why.get(lang)) }
            } @else {
                p {
                    @if let Some(deadline) = team.deadline { (tr!(lang, "site-deadline", deadline = visit.class().keys().spelled(deadline))) " " }
                    (tr!(lang, "site-uploads-left", count = team.uploads_left))
                }
            }
        }
        @if !visit.is_the_teacher() && team.closed.is_none() { (upload_form(visit)) }
        div #newest data-live data-soon[is_changing] aria-live="polite" { (newest(visit, &team)) }
        div #history data-live { (standing(visit, &team)) (history(visit, &team)) }
        @if visit.is_the_teacher() {
            (forms_for_a_team(visit, &team, &link))
        } @else {
            h2 { (tr!(lang, "site-kit")) }
            p { (tr!(lang, "site-kit-holds")) }
            p.controls {
                @for starter in &STARTERS { a href={ "/kit?starter=" (starter.folder()) } { (starter.language) } }
            }
            details open[team.versions.is_empty() && !team.is_from_the_roster] {
                summary { (tr!(lang, "site-your-link")) }
                p { (tr!(lang, "site-link-is-a-key")) }
                pre #link { (link) }
                p { (tr!(lang, "site-from-a-terminal")) }
                pre { "battleship submit " (link) " bot.py" }
            }
        }
    };
    Ok(visit.page(&team.name, content))
}

fn upload_form(visit: &Visit) -> Markup {
    let lang = visit.lang;
    let too_large = tr!(
        lang,
        "site-upload-too-large",
        most = MOST_UPLOAD_BYTES >> 20,
        files = MOST_FILES
    );
    html! {
        form #upload.drop method="post" action="/upload" enctype="multipart/form-data" data-most-bytes=(MOST_UPLOAD_BYTES) data-most-files=(MOST_FILES)
            data-too-large=(too_large) data-failed=(tr!(lang, "site-upload-failed")) data-received=(tr!(lang, "site-upload-received")) {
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

fn verdict_path(team: &TeamView, version: &VersionView) -> String {
    format!("/teams/{}/versions/{}", team.id.0, version.number)
}

fn newest(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let Some(version) = team.versions.last() else {
        return html! { p { (tr!(lang, "site-no-version")) } };
    };
    html! {
        section.card {
            h2 { (tr!(lang, "site-version", number = version.number)) " " (badge(lang, version)) }
            @if let Some(progress) = progress(version) {
                progress value=(progress.done) max=(progress.total) aria-label=(tr!(lang, "site-progress")) {}
                @if version.verdict == Verdict::Plays { p.quiet { (tr!(lang, "verdict-measuring", done = progress.done, total = progress.total)) } }
            }
            @if !version.verdict.is_pending() {
                ul.remarks { @for finding in version.findings.iter().take(FINDINGS_SHOWN) { li { (visit.finding(finding)) } } }
                @if !version.evidence.is_empty() { pre.source { (evidence(visit, version)) } }
                p { (shooting_in_words(lang, version)) }
                p { a #verdict href=(verdict_path(team, version)) { (tr!(lang, "site-whole-verdict")) } }
            }
        }
    }
}

fn standing(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let chosen = team.versions.iter().find(|version| version.is_chosen);
    let may_pick = !visit.is_the_teacher() && team.closed.is_none();
    html! {
        @if let Some(chosen) = chosen {
            p.headline { (tr!(lang, "site-plays-with", number = chosen.number)) }
            @if let Some((row, rating)) = team.row.as_ref().and_then(|row| Some((row, row.rating?))) {
                p {
                    (tr!(lang, "page-place-of", place = row.place, teams = team.players, range = possible_places(row), rating = rating.round() as i32)) ". "
                    @if is_provisional(row) { (tr!(lang, "site-provisional-means")) }
                }
            }
        }
        @if let Some(number) = team.picked {
            form.warning method="post" action="/pick" {
                (tr!(lang, "site-picked", number)) " "
                @if may_pick { button #unpick { (tr!(lang, "site-unpick")) } }
            }
        }
    }
}

fn history(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let points = |figure: fn(&VersionView) -> Option<(f64, f64)>| -> Vec<Point> {
        team.versions
            .iter()
            .filter_map(|version| {
                figure(version).map(|(value, reach)| Point {
                    version: version.number,
                    value,
                    reach,
                })
            })
            .collect()
    };
    let may_pick = |version: &VersionView| {
        !visit.is_the_teacher()
            && team.closed.is_none()
            && !version.is_chosen
            && matches!(version.verdict, Verdict::Plays | Verdict::Outdated)
    };
    html! {
        @if !team.versions.is_empty() {
            h2 { (tr!(lang, "site-history")) }
            div.boards {
                (chart(&tr!(lang, "site-chart-shots"), 5.0, &points(|version| version.shooting?.shots.map(|shots| (shots.mean, shots.reach)))))
                (chart(&tr!(lang, "site-chart-rating"), 100.0, &points(|version| Some((version.rating?, 0.0)))))
            }
            ul.rows {
                @for version in team.versions.iter().rev() {
                    li {
                        div {
                            strong { "v" (version.number) } " " (badge(lang, version))
                            @if version.is_chosen { " " span.badge.chosen { (tr!(lang, "site-chosen")) } }
                            div.quiet { (visit.time(version.received)) " · " (version.name) }
                        }
                        div { (figures(visit, version)) }
                        div.controls {
                            @if !version.verdict.is_pending() { a href=(verdict_path(team, version)) { (tr!(lang, "site-verdict")) } }
                            @if version.has_files {
                                @if visit.is_the_teacher() { a href={ "/teacher/teams/" (team.id.0) "/source/" (version.number) } { (tr!(lang, "site-source")) } }
                                a href={ (verdict_path(team, version)) "/download" } { (tr!(lang, "site-download")) }
                            }
                            @if may_pick(version) {
                                form method="post" action="/pick" { button id={ "pick-" (version.number) } name="version" value=(version.number) { (tr!(lang, "site-pick")) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Its shots and its rating, as far as it has them.
pub(super) fn figures(visit: &Visit, version: &VersionView) -> String {
    let shots = Some(shots(visit.lang, version))
        .filter(|shots| !shots.is_empty())
        .map(|shots| tr!(visit.lang, "site-shots", shots));
    let rating = version
        .rating
        .map(|rating| format!("{} {}", tr!(visit.lang, "page-rating"), rating.round()));
    shots
        .into_iter()
        .chain(rating)
        .collect::<Vec<_>>()
        .join(" · ")
}
