//! One team's games: the list with its filters, all of them as one file, and for the team itself a challenge.

use std::io::{self, BufWriter, Seek, Write};

use axum::Form;
use axum::extract::Query;
use axum::response::Response;
use battleship_games::MachineFault;
use battleship_lang::tr;
use battleship_site::Refusal;
use battleship_site::game_list::{GameFilter, GameList, Occasion, ResultFilter, TeamsGame};
use battleship_site::trials::{self, ChallengeView, MOST_GAMES_OF_A_CHALLENGE};
use battleship_site::views::Page;
use battleship_store::{GameFile, Rival, TeamId};
use battleship_terminal::ending;
use maud::{Markup, html};
use serde::Deserialize;

use super::downloads::{attachment, body_of, percent_encoded};
use super::visit::Visit;

const MOST_GAMES_IN_A_FILE: usize = 2000;
const USUAL_GAMES_OF_A_CHALLENGE: u64 = 10;
const RESULTS: [(ResultFilter, &str); 3] = [
    (ResultFilter::Any, "any"),
    (ResultFilter::Lost, "lost"),
    (ResultFilter::Failed, "failed"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WhoseGames {
    /// `None` for the visitor's own.
    team: Option<usize>,
    page: usize,
}

pub(super) async fn page(
    visit: Visit,
    Query(WhoseGames { team, page }): Query<WhoseGames>,
    Query(mut filter): Query<GameFilter>,
) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let team = team.map_or_else(|| visit.own_team(), |team| Ok(TeamId(team)))?;
            let is_own = visit.own_team().is_ok_and(|own| own == team);
            // A classmate learns nothing of a team's versions.
            let shows_versions = visit.team(team.0).is_ok();
            if !shows_versions {
                filter.version.clear();
            }
            let list = GameList::of(visit.class(), team, is_own)?;
            let passing = Vec::from_iter(list.games.iter().filter(|game| filter.passes(game)));
            let Page { items: games, has_more } = Page::of(passing.iter().copied(), page);
            let query = query_of(&filter);
            let content = html! {
                @if is_own { (challenge_card(visit, team)?) }
                @if !list.games.is_empty() { (filter_form(visit, team, &list, &filter, shows_versions)) }
                div #games data-live {
                    @if passing.is_empty() {
                        p.empty { @if list.games.is_empty() { (tr!(lang, "page-none-yet")) } @else { (tr!(lang, "games-none-pass")) } }
                    } @else if is_own {
                        p { a #download-games href={ "/games/download?" (query) } { (tr!(lang, "games-download", count = passing.len().min(MOST_GAMES_IN_A_FILE))) } }
                    }
                    ul.games { @for game in games { (row(visit, game, shows_versions)) } }
                    (visit.page_links(&format!("/games?team={}&{query}&", team.0), page, has_more))
                }
            };
            Ok(visit.page(&tr!(lang, "page-games-of", name = visit.name_of(team)?), content))
        })
        .await
}

fn query_of(
    GameFilter {
        version,
        opponent,
        result,
    }: &GameFilter,
) -> String {
    let result = RESULTS
        .iter()
        .find(|(known, _)| known == result)
        .map_or("", |(_, word)| word);
    format!(
        "version={}&opponent={}&result={result}",
        percent_encoded(version),
        percent_encoded(opponent)
    )
}

fn row(visit: &Visit, game: &TeamsGame, shows_versions: bool) -> Markup {
    let lang = visit.lang;
    html! {
        li {
            span.quiet { (game.id) }
            a.teams href={ "/games/" (game.id) "/replay" } { (tr!(lang, "page-versus", first = game.names.first, second = game.names.second)) }
            span.result.bad[game.has_failed()] {
                (ending(lang, &game.names, game.ending))
                @if game.has_failed() { " " span.badge.bad { (tr!(lang, "games-own-failure")) } }
            }
            span.quiet {
                @if let Some(number) = game.version.filter(|_| shows_versions) { "v" (number) " " }
                @match game.occasion {
                    Occasion::Ladder => {}
                    Occasion::Run => span.badge { (tr!(lang, "games-run")) },
                    Occasion::Challenge => span.badge { (tr!(lang, "games-challenge")) },
                }
            }
        }
    }
}

fn filter_form(
    visit: &Visit,
    team: TeamId,
    list: &GameList,
    filter: &GameFilter,
    shows_versions: bool,
) -> Markup {
    let lang = visit.lang;
    let mut versions = Vec::from_iter(
        list.games
            .iter()
            .map(|game| (game.version, game.version_code())),
    );
    versions.sort_by(|one, other| other.cmp(one));
    versions.dedup();
    let results = [
        tr!(lang, "games-all"),
        tr!(lang, "games-lost"),
        tr!(lang, "games-failed"),
    ];
    html! {
        form #filter.act action="/games" {
            input type="hidden" name="team" value=(team.0);
            @if shows_versions {
                label.narrow { (tr!(lang, "games-version")) select #version name="version" {
                    option value="" { (tr!(lang, "games-all")) }
                    @for (number, code) in &versions {
                        option value=(code) selected[*code == filter.version] { @if number.is_some() { (code) } @else { (tr!(lang, "games-run")) } }
                    }
                } }
            }
            label.narrow { (tr!(lang, "page-opponent")) select #opponent name="opponent" {
                option value="" { (tr!(lang, "games-all-opponents")) }
                @for (name, code) in list.opponents() { option value=(code) selected[code == filter.opponent] { (name) } }
            } }
            label.narrow { (tr!(lang, "games-result")) select #result name="result" {
                @for ((result, word), label) in RESULTS.into_iter().zip(results) { option value=(word) selected[result == filter.result] { (label) } }
            } }
            button #apply-filter { (tr!(lang, "games-filter")) }
        }
    }
}

/// The visitor's own that pass the filter, one on each line.
pub(super) async fn download(visit: Visit, Query(filter): Query<GameFilter>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let list = GameList::of(visit.class(), visit.own_team()?, true)?;
            let of_the_machine =
                |error: io::Error| Refusal::from(MachineFault::in_temporary_folder(error));
            let mut file = tempfile::tempfile().map_err(of_the_machine)?;
            let mut lines = BufWriter::new(&file);
            for game in list
                .games
                .iter()
                .filter(|game| filter.passes(game))
                .take(MOST_GAMES_IN_A_FILE)
            {
                if let Some(stored) = list.read(game)? {
                    let line = serde_json::to_string(&GameFile::for_one_side(stored, game.side))
                        .unwrap_or_default();
                    writeln!(lines, "{line}").map_err(of_the_machine)?;
                }
            }
            lines.flush().map_err(of_the_machine)?;
            drop(lines);
            file.rewind().map_err(of_the_machine)?;
            Ok(attachment("games.jsonl", body_of(file)))
        })
        .await
}

fn challenge_card(visit: &Visit, team: TeamId) -> Result<Markup, Refusal> {
    let lang = visit.lang;
    let (rivals, latest) = visit.ask(move |class, _| {
        Ok((
            trials::rivals(class, team),
            trials::latest_challenge(class, team),
        ))
    })?;
    let own_versions = Vec::from_iter(
        rivals
            .iter()
            .filter(|choice| matches!(choice.rival, Rival::OwnVersion(_))),
    );
    let is_running = latest
        .as_ref()
        .is_some_and(|latest| latest.tally.games < latest.games && !latest.is_stopped);
    Ok(html! {
        section #challenge.card {
            h2 { (tr!(lang, "challenge-title")) }
            @if own_versions.is_empty() {
                p { (tr!(lang, "challenge-needs-a-version")) }
            } @else {
                p.quiet { (tr!(lang, "challenge-means")) }
                form.act method="post" action=(visit.action("/challenge")) {
                    label.narrow { (tr!(lang, "challenge-with")) select #challenger name="version" { @for own in own_versions { option { (own.code) } } } }
                    label.narrow { (tr!(lang, "page-run-against")) select #rival name="against" {
                        @for choice in &rivals { option value=(choice.code) selected[latest.as_ref().is_some_and(|latest| latest.rival == choice.name)] { (choice.name) } }
                    } }
                    label.narrow { (tr!(lang, "page-games")) select #how-many name="games" {
                        @for games in [2, USUAL_GAMES_OF_A_CHALLENGE, MOST_GAMES_OF_A_CHALLENGE] { option selected[games == USUAL_GAMES_OF_A_CHALLENGE] { (games) } }
                    } }
                    button #begin-challenge.main { (tr!(lang, "challenge-begin")) }
                }
            }
            div #challenge-result data-live data-soon[is_running] aria-live="polite" {
                @if let Some(ChallengeView { version, rival, games, tally, is_stopped }) = latest {
                    p {
                        strong { (tr!(lang, "challenge-result", version, rival, wins = tally.wins, draws = tally.draws, losses = tally.losses)) } " "
                        @if is_stopped { (tr!(lang, "challenge-is-stopped")) } @else if is_running { (tr!(lang, "challenge-so-far", played = tally.games, games)) }
                        @if let Some(choice) = rivals.iter().find(|choice| choice.name == rival) {
                            " " a #challenge-games href={ "/games?version=v" (version) "&opponent=" (percent_encoded(&choice.code)) } { (tr!(lang, "challenge-see-the-games")) }
                        }
                    }
                }
            }
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ChallengeForm {
    /// Like `v3`.
    version: String,
    against: String,
    games: u64,
}

pub(super) async fn challenge(
    visit: Visit,
    Form(ChallengeForm {
        version,
        against,
        games,
    }): Form<ChallengeForm>,
) -> Response {
    visit
        .change("/games".into(), move |class, by| {
            trials::challenge(class, by, &version, &against, games)
        })
        .await
}
