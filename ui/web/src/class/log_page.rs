//! The log: who did what, and when.

use axum::extract::Query;
use axum::response::Response;
use battleship_lang::{Explain, tr};
use battleship_site::Deed;
use battleship_site::views::{self, LogLine};
use maud::html;

use super::layout::Paging;
use super::visit::Visit;

pub(super) async fn page(visit: Visit, Query(Paging { page }): Query<Paging>) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let lines = visit.ask(move |class, by| Ok(views::log(class, by, page)))?;
            let content = html! {
                p.quiet { (tr!(lang, "site-log-holds")) }
                @if lines.items.is_empty() { p.empty { (tr!(lang, "site-log-is-empty")) } }
                ul #log.rows {
                    @for LogLine { act, by, team } in &lines.items {
                        li {
                            div.quiet { (visit.time(act.time)) @if let Some(by) = by { " · " (by.get(lang)) } }
                            div { @if !act.milestone.is_empty() { (act.milestone) ": " } (in_words(visit, &act.deed)) }
                            div { (team.as_deref().unwrap_or("")) }
                        }
                    }
                }
                (visit.page_links("/teacher/log?", page, lines.has_more))
            };
            Ok(visit.page(&tr!(lang, "site-log"), content))
        })
        .await
}

fn in_words(visit: &Visit, deed: &Deed) -> String {
    let lang = visit.lang;
    match deed {
        Deed::AddedTeam => tr!(lang, "deed-added"),
        Deed::Renamed { from, to } => tr!(lang, "deed-renamed", from, to),
        Deed::SetMembers(names) => tr!(lang, "deed-members", names = names.join(" · ")),
        Deed::Excluded(reason) => tr!(lang, "deed-excluded", reason),
        Deed::Readmitted => tr!(lang, "deed-readmitted"),
        Deed::ReplacedLink => tr!(lang, "deed-link"),
        Deed::Extended(Some(time)) => tr!(
            lang,
            "deed-extended",
            deadline = visit.keys().spelled(*time)
        ),
        Deed::Extended(None) => tr!(lang, "deed-extension-removed"),
        Deed::PlayedAgain => tr!(lang, "deed-again"),
        Deed::ReadSource { version } => tr!(lang, "deed-source", version),
        Deed::ReadLogs { version } => tr!(lang, "deed-logs", version),
        Deed::Imported { file, versions } => tr!(lang, "deed-imported", file, versions),
        Deed::OpenedRegistration => tr!(lang, "deed-registration-opened"),
        Deed::ClosedRegistration => tr!(lang, "deed-registration-closed"),
        Deed::People(change) => change.explain(lang),
        Deed::Settled { doubt, answer } => format!("{} → {}", doubt.get(lang), answer.get(lang)),
        Deed::TookInRoster { file } => tr!(lang, "deed-roster", file),
        Deed::HandedIn { version } => tr!(lang, "deed-handed-in", version),
        Deed::Picked(Some(version)) => tr!(lang, "deed-picked", version),
        Deed::Picked(None) => tr!(lang, "deed-unpicked"),
        Deed::Withdrew { version } => tr!(lang, "deed-withdrew", version),
        Deed::Restored { version } => tr!(lang, "deed-restored", version),
        Deed::SettledLack {
            version,
            is_own_fault: true,
        } => tr!(lang, "deed-own-fault", version),
        Deed::SettledLack { version, .. } => tr!(lang, "deed-machines-fault", version),
        Deed::DeletedFiles { version } => tr!(lang, "deed-files-deleted", version),
        Deed::ReplacedLinkOf(name) => tr!(lang, "deed-link-of", name),
        Deed::EndedSharedLink => tr!(lang, "deed-shared-link-ended"),
        Deed::AddedAssistant(name) => tr!(lang, "deed-assistant-added", name),
        Deed::RemovedAssistant(name) => tr!(lang, "deed-assistant-removed", name),
        Deed::HandedInLate { version } => tr!(lang, "deed-handed-in-late", version),
        Deed::Reviewed {
            version,
            points: Some(points),
        } => tr!(lang, "deed-gave-points", version, points),
        Deed::Reviewed {
            version,
            points: None,
        } => tr!(lang, "deed-commented", version),
        Deed::SetMark {
            student,
            total,
            reason,
        } => tr!(lang, "deed-set-mark", student, total, reason),
        Deed::UnsetMark { student } => tr!(lang, "deed-unset-mark", student),
        Deed::Published => tr!(lang, "deed-published"),
        Deed::Unpublished => tr!(lang, "deed-unpublished"),
        Deed::ChangedSettings => tr!(lang, "deed-settings"),
        Deed::BeganMarking => tr!(lang, "deed-began-marking"),
    }
}
