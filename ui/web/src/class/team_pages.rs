//! A team's own page, which the teacher sees too, and registering a team.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_findings::Finding;
use battleship_lang::tr;
use battleship_site::views::{
    self, Lack, PassedOver, TeamView, Verdict, VersionView, is_provisional,
};
use battleship_site::{links, people};
use battleship_site_client::{MOST_FILES, MOST_UPLOAD_BYTES};
use battleship_store::TeamId;
use maud::{Markup, html};

use super::charts::{Point, chart};
use super::deleting::delete_control;
use super::kit::kit_links;
use super::ladder_pages::possible_places;
use super::milestone_parts::{
    current, goal_in_a_sentence, late_forms, lateness_in_words, milestones_of, pick_form,
};
use super::program::how_to_connect;
use super::teacher_pages::{Filter, overview};
use super::teachers_forms::{NewTeam, forms_for_a_team, new_team_form, team_action};
use super::verdicts::{
    badge, evidence, failures, goal_in_words, progress, shooting_in_words, shots, why_passed_over,
};
use super::visit::{Answer, Visit};

const FINDINGS_SHOWN: usize = 3;

pub(super) async fn home(visit: Visit, Query(filter): Query<Filter>) -> Response {
    visit
        .answer(move |visit| match visit.own_team() {
            Ok(team) => page(visit, team),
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

pub(super) async fn team(visit: Visit, Path(team): Path<usize>) -> Response {
    visit
        .answer(move |visit| page(visit, visit.team(team)?))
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
                    Some(cookie) => visit.signed_in_with(&cookie),
                    None => visit.page(
                        &tr!(visit.lang, "site-register"),
                        html! { p #registered.headline { (tr!(visit.lang, "site-registered")) } },
                    ),
                },
            )
        })
        .await
}

fn page(visit: &Visit, team: TeamId) -> Answer {
    let lang = visit.lang;
    let (team, link, to_pass_on) = visit.ask(move |class, by| {
        Ok((
            views::team(class, team)?,
            links::link_of(class, by).unwrap_or_default(),
            links::to_pass_on(class, by),
        ))
    })?;
    let is_changing = team
        .versions
        .iter()
        .any(|version| progress(version).is_some());
    let content = html! {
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
                p {
                    @if let Some(next) = team.next.map(|next| &team.milestones[next]) {
                        @if visit.keys().names_its_milestones() {
                            strong { (tr!(lang, "site-next-milestone", name = next.milestone.name)) } " " (goal_in_a_sentence(&next.milestone).get(lang)) " "
                        }
                        @if let Some(deadline) = next.deadline { (tr!(lang, "site-deadline", deadline = visit.keys().spelled(deadline))) " " }
                    }
                    (tr!(lang, "site-uploads-left", count = team.uploads_left))
                }
            }
        }
        @if !visit.is_staff() && team.closed.is_none() {
            @if team.next.is_some() { (upload_form(visit)) }
            (late_forms(visit, &team))
        }
        div #newest data-live data-soon[is_changing] aria-live="polite" { (newest(visit, &team)) }
        div #milestones data-live { (milestones_of(visit, &team)) }
        div #history data-live { (standing(visit, &team)) (history(visit, &team)) }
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
    let too_large = tr!(
        lang,
        "site-upload-too-large",
        most = MOST_UPLOAD_BYTES >> 20,
        files = MOST_FILES
    );
    html! {
        form #upload.drop method="post" action=(visit.action("/upload")) enctype="multipart/form-data" data-most-bytes=(MOST_UPLOAD_BYTES) data-most-files=(MOST_FILES)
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
                @if let Some(words) = goal_in_words(version) { p #goal.warning[version.goal != Some(Ok(()))] { (words.get(lang)) } }
                @if let Some(advice) = &version.advice { p #advice.warning { (advice.get(lang)) } }
                ul.remarks { @for finding in version.findings.iter().take(FINDINGS_SHOWN) { li { (visit.finding(finding)) } } }
                @if !version.evidence.is_empty() { pre.source { (evidence(visit, version)) } }
                p { (shooting_in_words(lang, version)) }
                @if let Some(why) = why_passed_over(lang, version) { p #passed-over.warning[version.passed_over == Some(PassedOver::FailsMoreOften)] { (why) } }
                (lack_of(visit, team.id, version))
                p { a #verdict href=(verdict_path(team, version)) { (tr!(lang, "site-whole-verdict")) } }
            }
        }
    }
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
                    @if let Some(remedy) = version.findings.iter().find_map(Finding::remedy_for_the_teacher) { (visit.paths.hide(remedy.get(lang))) " " }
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

fn standing(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let chosen = team.versions.iter().find(|version| version.is_chosen);
    let only = current(team);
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
        @if let Some(number) = only.picked.filter(|_| !visit.keys().names_its_milestones()) {
            form.warning method="post" action=(pick_form(visit, team, only.id).0) {
                (tr!(lang, "site-picked", number)) " "
                @if visit.is_staff() || only.may_pick { button #unpick { (tr!(lang, "site-unpick")) } }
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
    let only = current(team);
    let (pick_action, pick_field) = pick_form(visit, team, only.id);
    // Where there are several milestones, each has its own chooser.
    let may_pick = !visit.keys().names_its_milestones()
        && !team.is_a_bot
        && (visit.is_staff() || only.may_pick);
    let can_be_picked =
        |version: &VersionView| may_pick && version.can_be_picked() && !version.is_chosen;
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
                            @if let Some(lateness) = version.lateness { " " span.badge.bad { (lateness_in_words(lang, lateness)) } }
                            div.quiet {
                                @if !version.milestone.name.is_empty() && !team.is_a_bot { (version.milestone.name) " · " }
                                (visit.time(version.received)) " · " (version.name) @if let Some(by) = &version.by { " · " (by.get(lang)) }
                            }
                        }
                        div { (figures(visit, version)) }
                        div.controls {
                            @if !version.verdict.is_pending() { a href=(verdict_path(team, version)) { (tr!(lang, "site-verdict")) } }
                            @if version.has_files {
                                @if visit.is_staff() { a href={ "/teacher/teams/" (team.id.0) "/source/" (version.number) } { (tr!(lang, "site-source")) } }
                                a href={ (verdict_path(team, version)) "/download" } { (tr!(lang, "site-download")) }
                            }
                            @if can_be_picked(version) {
                                form method="post" action=(pick_action) data-confirm=[(version.verdict == Verdict::Forfeits).then(|| tr!(lang, "site-pick-forfeits"))] {
                                    button id={ "pick-" (version.number) } name=(pick_field) value=(version.number) { (tr!(lang, "site-pick")) }
                                }
                            }
                            (delete_control(visit, team, version))
                            @if visit.is_staff() {
                                @let (act, words) = if version.is_withdrawn { ("restore", tr!(lang, "site-restore")) } else { ("withdraw", tr!(lang, "site-withdraw")) };
                                form method="post" action=(team_action(visit, team.id, act)) {
                                    button id={ (act) "-" (version.number) } name="value" value=(version.number) { (words) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Its shots, its failures and its rating, as far as it has them.
pub(super) fn figures(visit: &Visit, version: &VersionView) -> String {
    let shots = Some(shots(visit.lang, version))
        .filter(|shots| !shots.is_empty())
        .map(|shots| tr!(visit.lang, "site-shots", shots));
    let rating = version
        .rating
        .map(|rating| format!("{} {}", tr!(visit.lang, "page-rating"), rating.round()));
    shots
        .into_iter()
        .chain(failures(visit.lang, version.shooting))
        .chain(rating)
        .collect::<Vec<_>>()
        .join(" · ")
}
