//! The standings and the replays, which the whole class may see.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::{Html, IntoResponse, Response};
use battleship_engine::Side;
use battleship_lang::tr;
use battleship_protocol::redact_uuids;
use battleship_ranking::{ENOUGH_GAMES, Row};
use battleship_site::games::{self, SeenGame};
use battleship_site::views::{self, Page, is_provisional};
use battleship_site::{Refusal, marks, publishing};
use maud::{Markup, html};

use super::layout::Paging;
use super::milestone_parts::for_milestone;
use super::verdicts::failures;
use super::visit::Visit;
use crate::{api, assets};

pub(super) fn possible_places(row: &Row) -> String {
    if row.best_place == row.worst_place {
        row.best_place.to_string()
    } else {
        format!("{}–{}", row.best_place, row.worst_place)
    }
}

pub(super) async fn standings(visit: Visit, Query(Paging { page }): Query<Paging>) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let (Page { items: rows, has_more }, is_resting) = visit.ask(move |class, _| Ok(views::standings(class, page)))?;
            let provisional = tr!(lang, "site-provisional");
            let content = html! {
                @if visit.sees_every_section() { (links_for_the_projector(visit)?) }
                div #ladder data-live {
                    p.quiet { @if is_resting { (tr!(lang, "site-ladder-rests")) } @else { (tr!(lang, "site-ladder-plays")) } }
                    div.scrolls tabindex="0" role="group" aria-label=(tr!(lang, "page-standings")) { table.ranking {
                        tr {
                            th { "#" } th.name { (tr!(lang, "page-team")) } th { (tr!(lang, "page-rating")) }
                            th { (tr!(lang, "page-could-be")) } th { (tr!(lang, "page-games")) }
                        }
                        @for (row, shooting) in &rows {
                            tr.own[visit.own_team().is_ok_and(|team| team == row.team)] {
                                td { (row.place) }
                                th.name scope="row" {
                                    a id={ "team-" (row.team.0) } href={ "/games?team=" (row.team.0) } { (row.name) }
                                    @if is_provisional(row) { " " span.badge { (provisional) } }
                                    @if let Some(failed) = failures(lang, shooting.filter(|shooting| shooting.forfeits > 0)) { " " span.badge.bad { (failed) } }
                                }
                                td {
                                    @match row.rating.zip(row.rating_high) {
                                        Some((rating, high)) => { (rating.round()) span.quiet { " ±" ((high - rating).round()) } },
                                        None => "–",
                                    }
                                }
                                td { (possible_places(row)) }
                                td { (row.tally.games) }
                            }
                        }
                    } }
                    (visit.page_links("/standings?", page, has_more))
                }
                p { (tr!(lang, "page-could-be-means")) " " (tr!(lang, "site-ladder-means", games = ENOUGH_GAMES)) }
            };
            Ok(visit.page(&tr!(lang, "page-standings"), content))
        })
        .await
}

/// They are on this page because it has nothing private, and the projector may show it.
fn links_for_the_projector(visit: &Visit) -> Result<Markup, Refusal> {
    let with_a_final = visit.ask(|class, _| {
        let mut milestones = marks::milestones(class);
        milestones.retain(|&(id, _)| {
            publishing::has_a_league(class, id) && !marks::markings(class, id).is_empty()
        });
        Ok(milestones)
    })?;
    Ok(html! {
        @for (id, milestone) in with_a_final {
            p { a.projector.button href={ (for_milestone("/teacher/final/projector", id)) "#/final" } { (Visit::title_in(&tr!(visit.lang, "site-projector"), &milestone)) } }
        }
    })
}

pub(super) async fn replay() -> Html<String> {
    Html(assets::served_page(""))
}

pub(super) async fn about_the_site() -> Json<api::SiteSummary> {
    Json(api::SiteSummary {
        can_play: false,
        has_seats: false,
        is_stopped: false,
        is_a_class: true,
        is_in_a_class: false,
        tournament: None,
    })
}

impl Visit {
    pub(super) fn game(&self, id: u64) -> Result<SeenGame, Refusal> {
        let own_team = self.own_team().ok();
        self.ask(move |class, _| games::game(class, id, own_team))
    }
}

pub(super) async fn game(visit: Visit, Path(id): Path<u64>) -> Response {
    visit
        .answer(move |visit| {
            let SeenGame {
                stored,
                side,
                owns_both,
            } = visit.game(id)?;
            // The teacher reads a team's output on its verdict's page, which is logged.
            let owns = |other: Side| owns_both || side == Some(other);
            let mut game = api::Game::for_owners(&stored, owns, |printed| {
                visit.paths.hide(&redact_uuids(printed))
            });
            game.download = side.map(|_| format!("/games/{id}/download"));
            Ok(Json(game).into_response())
        })
        .await
}

pub(super) async fn review(visit: Visit, Path(id): Path<u64>) -> Response {
    let reading = visit.clone();
    match tokio::task::spawn_blocking(move || reading.game(id))
        .await
        .unwrap_or(Err(Refusal::NoSuchThing))
    {
        Ok(seen) => visit.site.reviews.of(seen.stored.game).await,
        Err(refusal) => visit.refuse(&refusal),
    }
}
