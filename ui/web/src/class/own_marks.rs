//! A student's own marks, once they are published, with the games behind them and the final.

use axum::extract::Query;
use axum::response::Response;
use battleship_lang::{Decimal, Explain, tr};
use battleship_reports::Part;
use battleship_site::Visitor;
use battleship_site::publishing::{self, OwnMark, PublishedMark};
use maud::{Markup, html};

use super::marking_files::own_page;
use super::milestone_parts::{
    WhichMilestone, for_milestone, goal_in_a_sentence, late_rule_in_a_sentence, lateness_in_words,
    parts_in_a_sentence,
};
use super::visit::Visit;

pub(super) const PATH: &str = "/marks";

pub(super) async fn page(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let lang = visit.lang;
            let marks = visit.ask(|class, by| Ok(publishing::own_marks(class, by)))?;
            // The newest mark is what a student comes for.
            let (given, to_come): (Vec<_>, Vec<_>) = marks.iter().partition(|own| own.mark.is_some());
            let content = html! {
                @if matches!(visit.visitor(), Some(Visitor::Team(_))) { p.warning { (tr!(lang, "own-marks-need-an-own-link")) } }
                div #own-marks data-live { @for own in given.into_iter().rev().chain(to_come) { (card(visit, own)) } }
            };
            Ok(visit.page(&tr!(lang, "site-marks"), content))
        })
        .await
}

fn card(visit: &Visit, own: &OwnMark) -> Markup {
    let (lang, milestone) = (visit.lang, &own.milestone);
    html! {
        section.card id={ "mark-" (own.id.0) } {
            @if !milestone.name.is_empty() { h2 { (milestone.name) } }
            @match &own.mark {
                Some(mark) => (published(visit, own, mark)),
                None => {
                    p { @if own.is_published { (tr!(lang, "marks-none-yet")) } @else { (tr!(lang, "own-marks-unpublished")) } }
                    p.quiet {
                        (goal_in_a_sentence(milestone).get(lang))
                        @if let Some(scheme) = &milestone.marks { " " (parts_in_a_sentence(lang, scheme)) }
                        @if let Some(rule) = late_rule_in_a_sentence(milestone) { " " (rule.get(lang)) }
                    }
                }
            }
            p.controls {
                @if own.has_games { a.button id={ "games-" (own.id.0) } href=(for_milestone("/marks/games", own.id)) { (tr!(lang, "own-marks-games")) } }
                @if own.has_a_final { a.button id={ "final-" (own.id.0) } href=(for_milestone("/marks/final", own.id)) { (tr!(lang, "own-marks-final")) } }
            }
        }
    }
}

fn published(visit: &Visit, own: &OwnMark, mark: &PublishedMark) -> Markup {
    let lang = visit.lang;
    let out_of = |points, most| {
        tr!(
            lang,
            "team-mark-out-of",
            points = Decimal::brief(points),
            most = Decimal::brief(most)
        )
    };
    html! {
        @if let Some((total, scheme)) = mark.total.zip(own.scheme) { p.headline { (out_of(total, scheme.out_of)) } }
        @if let Some(hand_in) = &mark.hand_in { p.quiet { (tr!(lang, "own-marks-version", hand_in)) } }
        @if let Some((parts, scheme)) = mark.parts.as_ref().zip(own.scheme.as_ref()).filter(|_| mark.hand_in.is_some()) {
            table.parts {
                @for part in Part::in_use(scheme) { tr { th.words scope="row" { (part.title.explain(lang)) } td { (out_of((part.points)(parts), part.most)) } } }
                @if let Some(lateness) = mark.lateness { tr { th.words scope="row" { (tr!(lang, "page-mark-late")) } td { (lateness_in_words(lang, lateness)) } } }
            }
        }
        ul.remarks { @for remark in &mark.remarks { li { (visit.shown(remark)) } } }
        @if !mark.comment.is_empty() { blockquote.comment { (mark.comment) } }
    }
}

pub(super) async fn games(visit: Visit, Query(which): Query<WhichMilestone>) -> Response {
    visit
        .answer(move |visit| {
            let (id, _) = visit.milestone(which)?;
            own_page(visit.ask(move |class, by| Ok(publishing::page_of_games(class, by, id)))?)
        })
        .await
}

pub(super) async fn report(visit: Visit, Query(which): Query<WhichMilestone>) -> Response {
    visit
        .answer(move |visit| {
            let (id, _) = visit.milestone(which)?;
            own_page(visit.ask(move |class, _| Ok(publishing::report(class, id)))?)
        })
        .await
}
