//! What the staff read: the class at a glance.

use battleship_games::unix_time;
use battleship_lang::{Lang, tr};
use battleship_site::views::{self, Overview, TeamLine, TeamState, Verdict, VersionView};
use battleship_site::{Visitor, people, settings_edits};
use maud::{Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::first_steps::first_steps;
use super::history::figures;
use super::milestone_parts::goal_in_a_sentence;
use super::program::lacks_the_one_for_windows;
use super::teachers_forms::forms_for_the_class;
use super::team_pages::lack_of;
use super::verdicts::{badge, diagnosis_of, goal_in_words, words};
use super::visit::{Answer, Visit};
use super::{people_page, settings_page};

const STATES: [(TeamState, &str); 9] = [
    (TeamState::Plays, "plays"),
    (TeamState::MeetsTheGoal, "meets-the-goal"),
    (TeamState::MissesTheGoal, "misses-the-goal"),
    (TeamState::NewestFails, "newest-fails"),
    (TeamState::Fails, "fails"),
    (TeamState::Lacks, "lacks"),
    (TeamState::Waiting, "waiting"),
    (TeamState::Absent, "absent"),
    (TeamState::Excluded, "excluded"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TeamFilter {
    only: String,
    section: String,
    page: usize,
}

fn title_of(lang: Lang, state: TeamState, count: usize) -> String {
    match state {
        TeamState::Plays => tr!(lang, "state-plays", count),
        TeamState::MeetsTheGoal => tr!(lang, "state-meets-the-goal", count),
        TeamState::MissesTheGoal => tr!(lang, "state-misses-the-goal", count),
        TeamState::NewestFails => tr!(lang, "state-newest-fails", count),
        TeamState::Fails => tr!(lang, "state-fails", count),
        TeamState::Lacks => tr!(lang, "state-lacks", count),
        TeamState::Waiting => tr!(lang, "state-waiting", count),
        TeamState::Absent => tr!(lang, "state-absent"),
        TeamState::Excluded => tr!(lang, "state-excluded", count),
    }
}

pub(super) fn overview(visit: &Visit, filter: &TeamFilter) -> Answer {
    let lang = visit.lang;
    let only = STATES.into_iter().find(|(_, word)| *word == filter.only);
    let (section, page) = (filter.section.clone(), filter.page);
    let (
        Overview {
            counts,
            teams,
            queue,
            is_resting,
            faults,
        },
        sections,
        doubts,
    ) = visit.ask(move |class, by| {
        let doubts = if by == Visitor::Teacher {
            people::doubt_count(class)?
        } else {
            0
        };
        Ok((
            views::overview(class, by, &section, only.map(|(state, _)| state), page),
            people::sections(class, by),
            doubts,
        ))
    })?;
    let in_the_section = format!("/?section={}&", percent_encoded(&filter.section));
    let keys = visit.keys();
    let milestones = &keys.milestones;
    let next = milestones
        .iter()
        .find(|milestone| milestone.time() >= Some(unix_time()))
        .or(milestones.last());
    let settings_fault = visit
        .ask(|class, by| Ok(settings_edits::fault(class).filter(|_| by == Visitor::Teacher)))?;
    let has_no_work = counts.keys().all(|&state| state == TeamState::Absent);
    let is_in_use =
        |&(state, word): &(TeamState, &str)| counts.contains_key(&state) || filter.only == word;
    let content = html! {
        @if visit.is_the_teacher() && has_no_work && filter.section.is_empty() { (first_steps(visit, !counts.is_empty())) }
        @if let Some((next, deadline)) = next.and_then(|next| Some((next, next.time()?))) {
            p {
                @if keys.names_its_milestones() { strong { (next.name) "." } " " (goal_in_a_sentence(next).get(lang)) " " }
                (tr!(lang, "site-deadline", deadline = keys.spelled(deadline)))
            }
        }
        div #faults data-live {
            @if let Some(fault) = settings_fault { p #settings-fault.warning { (visit.shown(&fault)) " " a href=(settings_page::PATH) { (tr!(lang, "site-settings")) } } }
            @if doubts > 0 { p.warning { a #to-the-doubts href=(people_page::PATH) { (tr!(lang, "site-doubts-wait", count = doubts)) } } }
            @for (time, fault) in faults.iter().rev() {
                p.warning { strong { (tr!(lang, "site-machine-fault", time = visit.time(*time))) } " " (visit.shown(fault)) }
            }
        }
        div #glance data-live data-soon[!queue.is_empty()] {
            p.tiles {
                @for (state, word) in STATES.into_iter().filter(is_in_use) {
                    @let is_shown = filter.only == word;
                    a id={ "only-" (word) } href={ (in_the_section) @if !is_shown { "only=" (word) } } aria-current=[is_shown.then_some("true")] {
                        @let count = counts.get(&state).copied().unwrap_or(0);
                        strong { (count) } " " (title_of(lang, state, count))
                    }
                }
            }
            p.quiet hidden[has_no_work] {
                @if !queue.is_empty() {
                    (tr!(lang, "site-queue")) " "
                    @for (team, verdict) in &queue {
                        (team) @if !matches!(verdict, Verdict::Queued { .. }) { " (" (words(lang, *verdict, &[])) ")" } ". "
                    }
                }
                " " @if is_resting { (tr!(lang, "site-ladder-rests")) } @else { (tr!(lang, "site-ladder-plays")) }
            }
        }
        @if visit.is_the_teacher() { (forms_for_the_class(visit, counts.is_empty())?) }
        @if sections.len() > 1 {
            form.act method="get" action="/" { (visit.section_chooser(&sections, &filter.section)) button #filter { (tr!(lang, "site-filter")) } }
        }
        div #teams data-live {
            ul.rows { @for team in &teams.items { (team_line(visit, team)) } }
            (visit.page_links(&format!("{in_the_section}only={}&", only.map_or("", |(_, word)| word)), filter.page, teams.has_more))
        }
        @if visit.is_the_teacher() && !counts.is_empty() && lacks_the_one_for_windows() { p #no-windows.quiet { (tr!(lang, "site-lacks-the-windows-program")) } }
    };
    Ok(visit.page(&tr!(lang, "site-teams"), content))
}

fn team_line(visit: &Visit, team: &TeamLine) -> Markup {
    let lang = visit.lang;
    let newest = team
        .newest
        .as_ref()
        .filter(|_| team.state != TeamState::Excluded);
    html! {
        li {
            div {
                a id={ "team-" (team.id.0) } href={ "/teams/" (team.id.0) } { strong { (team.name) } }
                div.quiet { (team.members.join(" · ")) }
                @if let Some(reason) = &team.exclusion { div.cause { (tr!(lang, "deed-excluded", reason)) } }
                @for (milestone, deadline) in &team.extensions {
                    div.extension { @if !milestone.is_empty() { (milestone) " · " } (tr!(lang, "site-extended-to", deadline = visit.time(*deadline))) }
                }
            }
            div {
                @match newest {
                    None => span.badge { (title_of(lang, team.state, 1)) },
                    Some(newest) => { "v" (newest.number) " " (badge(lang, newest)) }
                }
            }
            div {
                @if let Some(chosen) = &team.chosen {
                    @if newest.is_none_or(|newest| newest.number != chosen.number) { (tr!(lang, "site-plays-with", number = chosen.number)) }
                    div.quiet { (figures(visit, chosen, false)) }
                }
            }
            @if let Some(trouble) = newest.and_then(|newest| trouble_of(visit, team, newest)) { div.trouble { (trouble) } }
        }
    }
}

/// Why its `newest` version fails, or else what keeps it from the goal. Advice that speaks to the team is on the team's page.
fn trouble_of(visit: &Visit, team: &TeamLine, newest: &VersionView) -> Option<Markup> {
    let has_failed = matches!(newest.verdict, Verdict::NotBuilt | Verdict::Forfeits);
    let Some(cause) = newest.findings.first().filter(|_| has_failed) else {
        let misses_its_own = || goal_in_words(newest).filter(|_| newest.goal != Some(Ok(())));
        return Some(html! { (visit.shown(&team.shortfall.clone().or_else(misses_its_own)?)) });
    };
    let evidence = diagnosis_of(visit, newest).evidence;
    let last_words = evidence
        .lines()
        .last()
        .filter(|_| newest.verdict == Verdict::Forfeits);
    Some(html! {
        @if newest.lack.is_some() && last_words.is_some() { code.quiet { (cause.code()) } } @else { (visit.finding(cause)) }
        @if let Some(last_words) = last_words { " " samp { (last_words) } }
        (lack_of(visit, team.id, newest))
    })
}
