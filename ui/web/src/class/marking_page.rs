//! The page that begins a marking, shows how far it has come, and offers its files.

use std::fs::File;

use axum::Form;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use battleship_games::unix_time;
use battleship_lang::{Explain, tr};
use battleship_reports::{NoteSection, REPORT_FILE, published_files};
use battleship_site::marking::{self, latest_folder};
use battleship_site::{Ask, MarkingStatus, Refusal, people};
use maud::html;
use serde::Deserialize;

use super::downloads::{attachment, body_of, percent_encoded, zipped};
use super::people_page;
use super::visit::Visit;
use crate::report::HtmlPages;

/// These are offered as one zip each.
const FOLDERS: [&str; 2] = ["teams", "sources"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wish {
    afresh: bool,
}

pub(super) async fn begin(visit: Visit, Form(Wish { afresh }): Form<Wish>) -> Response {
    visit
        .answer(move |visit| {
            marking::begin(&visit.site.class, afresh, visit.lang, &HtmlPages)?;
            Ok(Redirect::to("/teacher/final").into_response())
        })
        .await
}

/// What can be downloaded of the marking in this `folder`.
fn downloads(folder: &std::path::Path) -> Vec<String> {
    let download = |file: String| {
        FOLDERS
            .iter()
            .find(|folder| file.starts_with(&format!("{folder}/")))
            .map_or(file, |folder| format!("{folder}.zip"))
    };
    let mut downloads: Vec<String> = published_files(folder).into_iter().map(download).collect();
    downloads.dedup();
    downloads
}

pub(super) async fn page(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let lang = visit.lang;
            let (status, is_out_of_date, doubts) = visit.ask(|class, _| Ok((marking::status(class), marking::is_out_of_date(class), people::doubt_count(class)?)))?;
            let folder = latest_folder(visit.class().dir());
            let downloads = folder.as_deref().map(downloads).unwrap_or_default();
            let content = html! {
                p { (tr!(lang, "site-final-means")) }
                @if visit.keys().deadline.as_ref().is_some_and(|deadline| deadline.time() >= unix_time()) { p.warning { (tr!(lang, "site-final-early")) } }
                @if doubts > 0 { p.warning { a href=(people_page::PATH) { (tr!(lang, "site-doubts-wait", count = doubts)) } } }
                div #final data-live data-soon[matches!(status, MarkingStatus::Running(_))] {
                    @if let MarkingStatus::Running(progress) = &status {
                        p.headline { (tr!(lang, "site-final-running")) }
                        progress value=[progress.as_ref().map(|progress| progress.done)] max=[progress.as_ref().map(|progress| progress.total)]
                            aria-label=(tr!(lang, "site-progress")) {}
                        @if let Some(progress) = progress { p { (progress.explain(lang)) } }
                    } @else {
                        @if is_out_of_date && folder.is_some() { p #out-of-date.warning { (tr!(lang, "site-final-out-of-date")) } }
                        @if visit.is_the_teacher() {
                            form.controls method="post" action=(visit.action("/teacher/final")) {
                                @if folder.is_none() {
                                    button #begin.main { (tr!(lang, "site-final-begin")) }
                                } @else {
                                    button #begin.main { (tr!(lang, "site-final-update")) }
                                    button #afresh name="afresh" value="true" { (tr!(lang, "site-final-afresh")) }
                                }
                            }
                        }
                        @if let MarkingStatus::Failed(why) = &status { p.warning { (tr!(lang, "site-final-failed")) " " (why.get(lang)) } }
                        @if !downloads.is_empty() {
                            p.headline { a #projector href="/teacher/final/projector#/final" { (tr!(lang, "site-projector")) } }
                            h2 { (tr!(lang, "site-downloads")) }
                            ul.remarks { @for file in &downloads { li { a href={ "/teacher/final/files/" (percent_encoded(file)) } { (file) } } } }
                        }
                        @for NoteSection { title, lines } in folder.as_deref().map(marking::notes_in).unwrap_or_default() {
                            p { strong { (title.get(lang)) } }
                            ul.remarks { @for line in &lines { li { (line.get(lang)) } } }
                        }
                    }
                }
            };
            Ok(visit.page(&tr!(lang, "site-final"), content))
        })
        .await
}

/// The report is our own page, and has its policy inside.
pub(super) async fn projector(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let report = latest_folder(visit.class().dir())
                .and_then(|folder| File::open(folder.join(REPORT_FILE)).ok())
                .ok_or(Refusal::NoSuchThing)?;
            let headers = [
                (header::CONTENT_TYPE, "text/html; charset=utf-8"),
                (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
            ];
            Ok((headers, body_of(report)).into_response())
        })
        .await
}

pub(super) async fn file(visit: Visit, Path(name): Path<String>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let folder = latest_folder(visit.class().dir())
                .filter(|folder| downloads(folder).contains(&name))
                .ok_or(Refusal::NoSuchThing)?;
            let Some(inner) = name
                .strip_suffix(".zip")
                .filter(|inner| FOLDERS.contains(inner))
            else {
                let file = File::open(folder.join(&name)).map_err(|_| Refusal::NoSuchThing)?;
                return Ok(attachment(
                    name.rsplit('/').next().unwrap_or(&name),
                    body_of(file),
                ));
            };
            let files = walkdir::WalkDir::new(folder.join(inner))
                .into_iter()
                .flatten()
                .filter(|entry| entry.file_type().is_file());
            zipped(
                &name,
                files.filter_map(|file| {
                    Some((
                        file.path()
                            .strip_prefix(&folder)
                            .ok()?
                            .to_string_lossy()
                            .into(),
                        file.into_path(),
                    ))
                }),
            )
        })
        .await
}
