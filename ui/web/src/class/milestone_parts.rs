//! What several pages show of milestones, and how a request names one.

use axum::Form;
use axum::extract::Query;
use axum::response::Response;
use battleship_lang::{Decimal, Lang, Text, text, tr};
use battleship_ranking::MarkScheme;
use battleship_reports::Part;
use battleship_site::views::{self, TeamView, TeamsMilestone};
use battleship_site::{Class, MilestoneId, Refusal, Visitor, marks, team_acts};
use battleship_store::TeamId;
use battleship_tournament::{Lateness, Milestone};
use maud::{Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::stale_forms::{check_not_stale, seen_field};
use super::teachers_forms::team_action;
use super::visit::Visit;

/// In a query. A class with one milestone needs none.
#[derive(Default, Clone, Copy, Deserialize)]
#[serde(default)]
pub(super) struct WhichMilestone {
    pub(super) milestone: Option<usize>,
}

pub(super) fn for_milestone(path: &str, MilestoneId(id): MilestoneId) -> String {
    format!("{path}?milestone={id}")
}

impl Visit {
    /// Unless one is named, the latest whose deadline has passed.
    pub(super) fn milestone(
        &self,
        which: WhichMilestone,
    ) -> Result<(MilestoneId, Milestone), Refusal> {
        self.ask(move |class, _| marks::milestone_or_the_latest(class, which.milestone))
    }

    /// `heading`, with the milestone's name if it has one.
    pub(super) fn title_in(heading: &str, milestone: &Milestone) -> String {
        if milestone.name.is_empty() {
            heading.into()
        } else {
            format!("{heading} · {}", milestone.name)
        }
    }
}

pub(super) fn goal_in_a_sentence(milestone: &Milestone) -> Text {
    text!("milestone-goal-is", goal = milestone.goal_in_words())
}

pub(super) fn parts_in_a_sentence(lang: Lang, scheme: &MarkScheme) -> String {
    let parts = Part::in_use(scheme)
        .into_iter()
        .map(|part| part.heading(lang));
    tr!(
        lang,
        "milestone-parts",
        out_of = Decimal::brief(scheme.out_of),
        parts = Vec::from_iter(parts).join(", ")
    )
}

pub(super) fn late_rule_in_a_sentence(milestone: &Milestone) -> Option<Text> {
    milestone.late.map(|late| {
        text!(
            "milestone-late-rule",
            days = late.days,
            percent = Decimal::brief(late.percent_a_day)
        )
    })
}

pub(super) fn lateness_in_words(lang: Lang, Lateness { days, percent }: Lateness) -> String {
    tr!(
        lang,
        "milestone-lateness",
        days,
        percent = Decimal::brief(percent)
    )
}

/// The milestone that an upload is for, or else the last.
pub(super) fn current(team: &TeamView) -> &TeamsMilestone {
    &team.milestones[team.next.unwrap_or(team.milestones.len() - 1)]
}

#[derive(Deserialize)]
pub(super) struct Pick {
    /// Empty for the one that takes over by itself.
    #[serde(default)]
    version: String,
    seen: Option<String>,
}

pub(super) async fn pick(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    Form(Pick { version, seen }): Form<Pick>,
) -> Response {
    let team = visit.own_team();
    visit
        .change("/".into(), move |class, by| {
            let (milestone, _) = marks::milestone_or_the_latest(class, which.milestone)?;
            pick_unless_stale(class, by, team?, milestone, &version, seen.as_deref())
        })
        .await
}

/// A teammate or the staff may have picked another since the page was drawn.
pub(super) fn pick_unless_stale(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    milestone: MilestoneId,
    typed: &str,
    seen: Option<&str>,
) -> Result<(), Refusal> {
    let own = views::teams_milestone(class, by, team, milestone)?;
    check_not_stale(seen, &pick_as_seen(&own), typed)?;
    team_acts::pick(class, by, team, milestone, typed.parse().ok())
}

fn pick_as_seen(own: &TeamsMilestone) -> String {
    own.picked
        .map(|number| number.to_string())
        .unwrap_or_default()
}

/// The parts of a form that picks a version.
pub(super) struct PickForm {
    pub(super) action: String,
    /// What it calls the version's number.
    pub(super) field: &'static str,
    pub(super) seen: Markup,
}

pub(super) fn pick_form(visit: &Visit, team: &TeamView, own: &TeamsMilestone) -> PickForm {
    let (action, field) = if visit.is_staff() {
        let act = for_milestone("pick", own.id);
        (team_action(visit, team.id, &act), "value")
    } else {
        (visit.action(&for_milestone("/pick", own.id)), "version")
    };
    PickForm {
        action,
        field,
        seen: seen_field(&pick_as_seen(own)),
    }
}

/// A row for each, with the version that counts. Nothing for a class that names none.
pub(super) fn milestones_of(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    html! {
        @if visit.keys().names_its_milestones() && !team.is_a_bot {
            h2 { (tr!(lang, "site-milestones")) }
            ul.rows {
                @for own in &team.milestones {
                    li id={ "milestone-" (own.id.0) } {
                        div {
                            strong { (own.milestone.name) }
                            div.quiet { @if let Some(deadline) = own.deadline { (visit.time(deadline)) " · " } (goal_in_a_sentence(&own.milestone).get(lang)) }
                        }
                        div {
                            @match &own.counts {
                                None => span.quiet { (tr!(lang, "site-no-version")) },
                                Some((number, verdict)) => {
                                    (tr!(lang, "site-version-counts", number)) ": " (goal_badge(lang, verdict.as_ref()))
                                    @if let Some(lateness) = own.lateness { " " span.badge.bad { (lateness_in_words(lang, lateness)) } }
                                }
                            }
                        }
                        div { (version_chooser(visit, team, own)) }
                    }
                }
            }
        }
    }
}

fn goal_badge(lang: Lang, verdict: Option<&Result<(), Text>>) -> Markup {
    html! {
        @match verdict {
            None => span.badge { (tr!(lang, "verdict-checking")) },
            Some(Ok(())) => span.badge.good { (tr!(lang, "verdict-meets-the-goal")) },
            Some(Err(_)) => span.badge.bad { (tr!(lang, "verdict-misses-the-goal")) },
        }
    }
}

fn version_chooser(visit: &Visit, team: &TeamView, own: &TeamsMilestone) -> Markup {
    let lang = visit.lang;
    let PickForm {
        action,
        field,
        seen,
    } = pick_form(visit, team, own);
    let versions = team
        .versions
        .iter()
        .rev()
        .filter(|version| version.can_be_picked());
    let numbers = Vec::from_iter(
        versions
            .map(|version| version.number)
            .filter(|number| visit.is_staff() || own.choices.contains(number)),
    );
    html! {
        @if numbers.len() > usize::from(own.choices.len() == 1 && own.picked.is_none()) {
            form.controls autocomplete="off" method="post" action=(action) {
                (seen)
                select id={ "version-for-" (own.id.0) } name=(field) aria-label=(tr!(lang, "site-version-for", name = own.milestone.name)) {
                    option value="" { (tr!(lang, "site-newest-that-meets")) }
                    @for number in numbers { option value=(number) selected[own.picked == Some(number)] { "v" (number) } }
                }
                button id={ "pick-for-" (own.id.0) } { (tr!(lang, "site-pick-this")) }
            }
        }
    }
}

/// Where files go that are handed in late, at this `price` and no higher.
pub(super) fn late_action(visit: &Visit, own: &TeamsMilestone, price: Lateness) -> String {
    visit.action(&format!(
        "/upload?late=true&milestone={}&price={}",
        percent_encoded(&own.milestone.name),
        price.percent
    ))
}

/// `None` unless late work would take the place of a version that came on time and meets the goal.
pub(super) fn warning_against_late_work(lang: Lang, own: &TeamsMilestone) -> Option<String> {
    match own.counts {
        Some((number, Some(Ok(())))) if own.lateness.is_none() => {
            Some(tr!(lang, "site-late-already-met", number))
        }
        _ => None,
    }
}

/// One for each milestone that takes late work just now. Its button names the price.
pub(super) fn late_forms(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    html! {
        @for (own, price) in team.milestones.iter().filter_map(|own| Some((own, own.price_of_being_late?))) {
            @let (id, name) = (own.id.0, &own.milestone.name);
            details id={ "late-" (id) } open[team.next.is_none()] {
                summary { (tr!(lang, "site-late-heading", name)) }
                form.form method="post" action=(late_action(visit, own, price)) enctype="multipart/form-data" {
                    p { (tr!(lang, "site-late-means", deadline = visit.keys().spelled(own.deadline.unwrap_or_default()))) }
                    @if let Some(warning) = warning_against_late_work(lang, own) { p.warning { (warning) } }
                    label { (tr!(lang, "site-choose-files")) input id={ "late-files-" (id) } type="file" name="files" multiple required; }
                    button id={ "hand-in-late-" (id) } { (tr!(lang, "site-late-button", percent = Decimal::brief(price.percent))) }
                }
            }
        }
    }
}
