//! The one thing that a team should do next.

use battleship_bots::{Lesson, Remark, TeamReview};
use battleship_lang::{Decimal, Explain, tr};
use battleship_site::games::SeenGame;
use battleship_site::views::{TeamView, Verdict, VersionView};
use maud::{Markup, html};

use super::lessons;
use super::verdicts::verdict_path;
use super::visit::Visit;

enum NextStep<'a> {
    Run,
    MendTheDraft,
    HandIn,
    Wait,
    /// It does not play, or not always.
    Mend(&'a VersionView),
    /// Its program does not play yet, and need not.
    PlayAWholeGame,
    Learn(Advice),
    ChallengeSomebody,
}

#[derive(Debug, PartialEq)]
enum Advice {
    /// A habit, and how many games it was seen in.
    Habit(Remark, usize),
    /// With the shots a game that it would gain.
    HideBetter(f64),
}

impl Advice {
    /// What gains the most shots. Aiming goes first while it gains more than a little, as only that is measured for a mark.
    fn of(review: &TeamReview) -> Option<Self> {
        const WORTH_MORE_THAN_HIDING: f32 = 3.0;
        let hiding = review.hiding.as_ref().and_then(|hiding| hiding.gain());
        match (review.remarks.first(), hiding) {
            (Some(habit), Some(gain))
                if habit.cost < WORTH_MORE_THAN_HIDING && gain > habit.cost.into() =>
            {
                Some(Self::HideBetter(gain))
            }
            (Some(&habit), _) => Some(Self::Habit(habit, review.games_weighed)),
            (None, gain) => gain.map(Self::HideBetter),
        }
    }
}

fn next_step<'a>(
    visit: &Visit,
    team: &'a TeamView,
    latest_game: Option<&SeenGame>,
) -> NextStep<'a> {
    let Some(newest) = team
        .versions
        .iter()
        .rfind(|version| !version.is_withdrawn && !version.are_files_deleted)
    else {
        return match latest_game.and_then(|seen| Some(&seen.stored.remarks[seen.side?].forfeit)) {
            None => NextStep::Run,
            Some(Some(_)) => NextStep::MendTheDraft,
            Some(None) => NextStep::HandIn,
        };
    };
    let has_failed = newest
        .shooting
        .is_some_and(|shooting| shooting.forfeits > 0);
    match newest.verdict {
        Verdict::NotBuilt | Verdict::WrongLanguage | Verdict::Forfeits => NextStep::Mend(newest),
        Verdict::Plays if has_failed => NextStep::Mend(newest),
        Verdict::MeetsTheGoal => NextStep::PlayAWholeGame,
        _ if newest.verdict.is_pending()
            || (newest.fleets_expected.is_some() && !newest.is_chosen) =>
        {
            NextStep::Wait
        }
        _ => {
            let chosen = team
                .versions
                .iter()
                .find(|version| version.is_chosen)
                .zip(team.row.as_ref());
            match chosen
                .and_then(|(chosen, row)| visit.review_of(team.id, chosen.number, row.tally.games))
            {
                None => NextStep::Wait,
                Some(review) => {
                    Advice::of(&review).map_or(NextStep::ChallengeSomebody, NextStep::Learn)
                }
            }
        }
    }
}

pub(super) fn next_step_of(
    visit: &Visit,
    team: &TeamView,
    latest_game: Option<&SeenGame>,
) -> Markup {
    let lang = visit.lang;
    let lesson_link = |lesson: Lesson| html! { a #lesson href=(lessons::path_of(lesson)) { (tr!(lang, "next-read-the-lesson")) } };
    let (title, why, links) = match next_step(visit, team, latest_game) {
        NextStep::Run => (tr!(lang, "next-run"), tr!(lang, "next-run-why"), html! {}),
        NextStep::MendTheDraft => (
            tr!(lang, "next-mend-the-draft"),
            tr!(lang, "next-mend-the-draft-why"),
            html! {},
        ),
        NextStep::HandIn => (
            tr!(lang, "next-hand-in"),
            tr!(lang, "next-hand-in-why"),
            html! {},
        ),
        NextStep::Wait => (tr!(lang, "next-wait"), tr!(lang, "next-wait-why"), html! {}),
        NextStep::PlayAWholeGame => (
            tr!(lang, "next-play-a-game"),
            tr!(lang, "next-play-a-game-why"),
            html! {},
        ),
        NextStep::Mend(version) => (
            tr!(lang, "next-mend", number = version.number),
            tr!(lang, "next-mend-why"),
            html! { a href=(verdict_path(team.id, version)) { (tr!(lang, "site-whole-verdict")) } },
        ),
        NextStep::Learn(Advice::Habit(remark, games)) => (
            lessons::title_of(lang, remark.lesson),
            tr!(
                lang,
                "next-habit-why",
                games,
                habit = remark.habit.explain(lang),
                cost = Decimal(remark.cost.into(), 1)
            ),
            html! {
                (lesson_link(remark.lesson))
                @if let Some(game) = remark.game {
                    a #example href={ "/games/" (game) "/replay?review=1&move=" (remark.move_number - 1) } { (tr!(lang, "next-see-an-example")) }
                }
            },
        ),
        NextStep::Learn(Advice::HideBetter(gain)) => (
            lessons::title_of(lang, Lesson::Hiding),
            tr!(lang, "next-hide-why", gain = Decimal(gain, 1)),
            lesson_link(Lesson::Hiding),
        ),
        NextStep::ChallengeSomebody => (
            tr!(lang, "next-challenge"),
            tr!(lang, "next-challenge-why"),
            html! { a href={ "/games?team=" (team.id.0) } { (tr!(lang, "page-games")) } },
        ),
    };
    html! {
        div #next-step {
            p.quiet { (tr!(lang, "next-step")) }
            h2.headline { (title) }
            p { (why) }
            p.controls { (links) }
        }
    }
}
