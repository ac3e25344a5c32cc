//! The standings, the games and their replays, which the whole class may see.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::{Html, IntoResponse, Response};
use battleship_engine::Side;
use battleship_lang::tr;
use battleship_protocol::redact_uuids;
use battleship_ranking::{ENOUGH_GAMES, Row};
use battleship_site::games;
use battleship_site::views::{self, Page, is_provisional};
use battleship_store::TeamId;
use battleship_terminal::ending;
use maud::html;
use serde::Deserialize;

use super::layout::Paging;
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
                div #ladder data-live {
                    p.quiet { @if is_resting { (tr!(lang, "site-ladder-rests")) } @else { (tr!(lang, "site-ladder-plays")) } }
                    table.ranking {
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
                    }
                    (visit.page_links("/standings?", page, has_more))
                }
                p { (tr!(lang, "page-could-be-means")) " " (tr!(lang, "site-ladder-means", games = ENOUGH_GAMES)) }
            };
            Ok(visit.page(&tr!(lang, "page-standings"), content))
        })
        .await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Whose {
    /// `None` for the visitor's own.
    team: Option<usize>,
    page: usize,
}

pub(super) async fn games(visit: Visit, Query(Whose { team, page }): Query<Whose>) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let team = team.map_or_else(|| visit.own_team(), |team| Ok(TeamId(team)))?;
            let name = visit.name_of(team)?;
            let Page { items: games, has_more } = visit.ask(move |class, _| games::list(class, team, page))?;
            let content = html! {
                @if games.is_empty() { p { (tr!(lang, "page-none-yet")) } }
                ul.games {
                    @for game in &games {
                        li {
                            span.quiet { (game.id) }
                            a.teams href={ "/games/" (game.id) "/replay" } { (tr!(lang, "page-versus", first = game.names.first, second = game.names.second)) }
                            span.result { (ending(lang, &game.names, game.ending)) }
                        }
                    }
                }
                (visit.page_links(&format!("/games?team={}&", team.0), page, has_more))
            };
            Ok(visit.page(&tr!(lang, "page-games-of", name), content))
        })
        .await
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

pub(super) async fn game(visit: Visit, Path(id): Path<u64>) -> Response {
    visit
        .answer(move |visit| {
            let (stored, teams) = visit.ask(move |class, _| games::game(class, id))?;
            // The teacher reads a team's output on its verdict's page, which is logged.
            let owns = |side: Side| visit.own_team().is_ok_and(|team| team == teams[side]);
            let mut game = api::Game::for_owners(&stored, owns, |printed| {
                visit.paths.hide(&redact_uuids(printed))
            });
            game.download = Side::BOTH
                .into_iter()
                .any(owns)
                .then(|| format!("/games/{id}/download"));
            Ok(Json(game).into_response())
        })
        .await
}

pub(super) async fn review(visit: Visit, Path(id): Path<u64>) -> Response {
    let reading = visit.clone();
    match tokio::task::spawn_blocking(move || reading.ask(move |class, _| games::game(class, id)))
        .await
        .unwrap_or(Err(battleship_site::Refusal::NoSuchThing))
    {
        Ok((stored, _)) => visit.site.reviews.of(stored.game).await,
        Err(refusal) => visit.refuse(&refusal),
    }
}
