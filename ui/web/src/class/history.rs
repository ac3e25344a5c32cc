//! A team's versions: where the one in use stands, the charts, and a row for each.

use battleship_lang::{Decimal, tr};
use battleship_ranking::{Rating, Trend};
use battleship_site::views::{TeamView, Verdict, VersionView, is_provisional};
use maud::{Markup, html};

use super::charts::{Point, chart};
use super::deleting::delete_control;
use super::ladder_pages::possible_places;
use super::milestone_parts::{current, lateness_in_words, pick_form};
use super::teachers_forms::team_action;
use super::verdicts::{badge, failures, shots, verdict_path};
use super::visit::Visit;

/// How the newest version that plays compares with the last one before it that has been measured.
pub(super) fn trend_in_words(visit: &Visit, team: &TeamView) -> Option<String> {
    let mut versions = team
        .versions
        .iter()
        .rev()
        .filter(|version| version.shooting.is_some());
    let later = versions.next()?;
    let (earlier, of_the_earlier) =
        versions.find_map(|version| Some((version, version.measured()?)))?;
    let (lang, new, old) = (visit.lang, later.number, earlier.number);
    let Some(of_the_later) = later.measured() else {
        return Some(tr!(lang, "trend-being-measured", new, old));
    };
    Some(
        match Trend::between(
            (of_the_earlier, earlier.rating),
            (of_the_later, later.rating),
        ) {
            Trend::FailsMoreOften => tr!(lang, "trend-fails-more-often", new, old),
            Trend::NeedsMoreShots(shots) => tr!(
                lang,
                "trend-needs-more-shots",
                new,
                old,
                shots = Decimal(shots, 1)
            ),
            Trend::NeedsFewerShots(shots) => tr!(
                lang,
                "trend-needs-fewer-shots",
                new,
                old,
                shots = Decimal(shots, 1)
            ),
            Trend::FailsLessOften => tr!(lang, "trend-fails-less-often", new, old),
            Trend::WinsMoreOften => tr!(lang, "trend-wins-more-often", new, old),
            Trend::WinsLessOften => tr!(lang, "trend-wins-less-often", new, old),
            Trend::NotYetKnown => tr!(lang, "trend-not-yet-known", new, old),
        },
    )
}

/// `None` unless its interval is known.
fn rating_with_its_reach(version: &VersionView) -> Option<(f64, f64)> {
    let Rating { value, reach } = version.rating?;
    reach.is_finite().then_some((value, reach))
}

fn standing(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let chosen = team.versions.iter().find(|version| version.is_chosen);
    let only = current(team);
    html! {
        @if let Some(chosen) = chosen {
            p {
                strong { (tr!(lang, "site-plays-with", number = chosen.number)) "." } " "
                @if let Some((row, rating)) = team.row.as_ref().and_then(|row| Some((row, row.rating?))) {
                    (tr!(lang, "page-place-of", place = row.place, teams = team.players, range = possible_places(row), rating = rating.round() as i32)) ". "
                    @if is_provisional(row) { (tr!(lang, "site-provisional-means")) }
                }
            }
        }
        @if let Some(number) = only.picked.filter(|_| !visit.keys().names_its_milestones()) {
            @let pick = pick_form(visit, team, only);
            form.warning method="post" action=(pick.action) {
                (pick.seen)
                (tr!(lang, "site-picked", number)) " "
                @if visit.is_staff() || only.may_pick { button #unpick { (tr!(lang, "site-unpick")) } }
            }
        }
    }
}

pub(super) fn history(visit: &Visit, team: &TeamView) -> Markup {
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
    let shots = points(|version| {
        version
            .shooting?
            .shots
            .map(|shots| (shots.mean, shots.reach))
    });
    let only = current(team);
    let pick = pick_form(visit, team, only);
    // Where there are several milestones, each has its own chooser.
    let may_pick = !visit.keys().names_its_milestones()
        && !team.is_a_bot
        && (visit.is_staff() || only.may_pick);
    let can_be_picked =
        |version: &VersionView| may_pick && version.can_be_picked() && !version.is_chosen;
    html! {
        @if !team.versions.is_empty() {
            h2 { (tr!(lang, "site-history")) }
            (standing(visit, team))
            // A chart of one version compares nothing.
            @if shots.len() > 1 {
                div.boards {
                    (chart(&tr!(lang, "site-chart-shots"), 5.0, &shots))
                    (chart(&tr!(lang, "site-chart-rating"), 100.0, &points(rating_with_its_reach)))
                }
                p.quiet { (tr!(lang, "site-chart-intervals")) }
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
                        div { (figures(visit, version, true)) }
                        div.controls {
                            @if !version.verdict.is_pending() { a href=(verdict_path(team.id, version)) { (tr!(lang, "site-verdict")) } }
                            @if version.has_files {
                                @if visit.is_staff() { a href={ "/teacher/teams/" (team.id.0) "/source/" (version.number) } { (tr!(lang, "site-source")) } }
                                a href={ (verdict_path(team.id, version)) "/download" } { (tr!(lang, "site-download")) }
                            }
                            @if can_be_picked(version) {
                                form method="post" action=(pick.action) data-confirm=[(version.verdict == Verdict::Forfeits).then(|| tr!(lang, "site-pick-forfeits"))] {
                                    (pick.seen)
                                    button id={ "pick-" (version.number) } name=(pick.field) value=(version.number) { (tr!(lang, "site-pick")) }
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

/// Its shots, its failures and its rating, as far as it has them. In a list of teams, a share of 0% would only be noise.
pub(super) fn figures(visit: &Visit, version: &VersionView, tells_of_no_failures: bool) -> String {
    let shots = Some(shots(visit.lang, version))
        .filter(|shots| !shots.is_empty())
        .map(|shots| tr!(visit.lang, "site-shots", shots));
    let reach = rating_with_its_reach(version)
        .map(|(_, reach)| format!(" ± {}", reach.round()))
        .unwrap_or_default();
    let rating = version.rating.map(|rating| {
        format!(
            "{} {}{reach}",
            tr!(visit.lang, "page-rating"),
            rating.value.round()
        )
    });
    shots
        .into_iter()
        .chain(failures(
            visit.lang,
            version
                .shooting
                .filter(|shooting| tells_of_no_failures || shooting.forfeits > 0),
        ))
        .chain(rating)
        .collect::<Vec<_>>()
        .join(" · ")
}
