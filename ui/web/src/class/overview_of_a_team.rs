//! What a team's page leads with: its latest game, the one thing to do next, and where it stands between the levels.

use battleship_games::unix_time;
use battleship_lang::{Decimal, Explain, tr};
use battleship_site::games::SeenGame;
use battleship_site::views::TeamView;
use battleship_terminal::ending;
use maud::{Markup, html};

use super::boards::{picture_of, sea};
use super::charts::between_the_levels;
use super::history::trend_in_words;
use super::next_step::next_step_of;
use super::visit::Visit;

/// The staff are not told the next step, which speaks to the team.
pub(super) fn overview_of(
    visit: &Visit,
    team: &TeamView,
    latest_game: Option<&SeenGame>,
) -> Markup {
    html! {
        div.overview {
            div.what-now {
                @match latest_game {
                    Some(seen) => (picture(visit, seen)),
                    None if visit.is_staff() => {}
                    None => (empty_sea(visit)),
                }
                @if !visit.is_staff() && team.exclusion.is_none() { (next_step_of(visit, team, latest_game)) }
            }
            (level(visit, team).unwrap_or_default())
        }
    }
}

/// The opponent's waters, with the team's shots.
fn picture(visit: &Visit, SeenGame { stored, side, .. }: &SeenGame) -> Markup {
    let (lang, game) = (visit.lang, &stored.game);
    let title = tr!(lang, "site-latest-game");
    html! {
        @if let Some((side, end)) = side.zip(game.ending()) {
            figure.latest-game {
                (picture_of(game.board(side.other()), &title))
                figcaption {
                    a #latest-game href={ "/games/" (stored.id) "/replay" } { (title) }
                    div.quiet { (ending(lang, game.names(), end)) }
                }
            }
        }
    }
}

/// It keeps the place of the first game, so that the buttons below do not move then.
fn empty_sea(visit: &Visit) -> Markup {
    let title = tr!(visit.lang, "site-latest-game");
    html! {
        figure.latest-game {
            (sea(visit.settings.conditions.rules.grid(), &title, html! {}))
            figcaption { (title) div.quiet { (tr!(visit.lang, "page-none-yet")) } }
        }
    }
}

/// Of the version that it plays with, once that has been measured a little.
fn level(visit: &Visit, team: &TeamView) -> Option<Markup> {
    let (lang, scale) = (visit.lang, team.scale.as_ref()?);
    let chosen = team.versions.iter().find(|version| version.is_chosen)?;
    let shots = chosen.shooting?.shots?;
    let title = tr!(
        lang,
        "site-level",
        number = chosen.number,
        mean = Decimal(shots.mean, 1),
        reach = Decimal(shots.reach, 1)
    );
    let worth = chosen
        .measured()
        .and_then(|measured| visit.keys().worth_in_words(measured, scale, unix_time()));
    Some(html! {
        div #level {
            p { strong { (title) } }
            (between_the_levels(lang, &title, scale, shots))
            @if let Some(worth) = worth { p #worth { (worth.explain(lang)) } }
            @if let Some(trend) = trend_in_words(visit, team) { p #trend { (trend) } }
        }
    })
}
