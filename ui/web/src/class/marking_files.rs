//! The files that a milestone's markings have written.

use std::fs::File;

use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use battleship_games::MachineFault;
use battleship_lang::tr;
use battleship_reports::{FEEDBACK_FILE, MARKS_FILE, REPORT_FILE, published_files};
use battleship_site::marks::{self, MarkingLine};
use battleship_site::{Ask, MilestoneId, Refusal};
use maud::{Markup, html};
use serde::Deserialize;

use super::downloads::{attachment, body_of, percent_encoded, zipped};
use super::milestone_parts::{WhichMilestone, for_milestone};
use super::visit::{Answer, Visit};

/// These are offered as one zip each.
const FOLDERS: [&str; 2] = ["teams", "sources"];

/// Which of a milestone's markings a query asks for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WhichMarking {
    /// Its place among the milestone's. `None` for the latest.
    marking: Option<usize>,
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

pub(super) fn files_of(visit: &Visit, id: MilestoneId, markings: &[MarkingLine]) -> Markup {
    let lang = visit.lang;
    let Some((latest, earlier)) = markings.split_last() else {
        return html! {};
    };
    let address = |file: &str| {
        for_milestone(
            &format!("/teacher/final/files/{}", percent_encoded(file)),
            id,
        )
    };
    let main = [
        (MARKS_FILE, tr!(lang, "files-marks")),
        ("sources.zip", tr!(lang, "files-sources")),
        ("teams.zip", tr!(lang, "files-teams")),
        (FEEDBACK_FILE, tr!(lang, "files-feedback")),
    ];
    let mut others = downloads(&latest.folder);
    let main = Vec::from_iter(
        main.into_iter()
            .filter(|(file, _)| others.extract_if(.., |other| other == file).count() > 0),
    );
    html! {
        div.tools {
            @if main.iter().any(|(file, _)| *file == MARKS_FILE) { a #marks-file.button href=(address(MARKS_FILE)) { (tr!(lang, "site-download")) " " (MARKS_FILE) } }
            details #downloads {
                summary { (tr!(lang, "site-downloads")) }
                ul.remarks {
                    @for (file, means) in main { li { (means) ": " a href=(address(file)) { (file) } } }
                    @if !others.is_empty() { li.quiet { (tr!(lang, "files-others")) @for file in &others { " " a href=(address(file)) { (file) } } } }
                }
                @if !earlier.is_empty() {
                    h2 { (tr!(lang, "files-earlier")) }
                    ul #earlier.remarks {
                        @for (place, marking) in earlier.iter().enumerate().rev() {
                            li {
                                (marking.began.map_or_else(|| (place + 1).to_string(), |time| visit.time(time))) ":"
                                @for file in downloads(&marking.folder).iter().filter(|file| [MARKS_FILE, REPORT_FILE].contains(&file.as_str())) {
                                    " " a href={ (address(file)) "&marking=" (place) } { (file) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A marking's pages are our own, and have their policy inside.
pub(super) fn own_page(path: Option<std::path::PathBuf>) -> Answer {
    let page = path
        .and_then(|path| File::open(path).ok())
        .ok_or(Refusal::NoSuchThing)?;
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    Ok((headers, body_of(page)).into_response())
}

pub(super) async fn projector(visit: Visit, Query(which): Query<WhichMilestone>) -> Response {
    visit
        .answer(move |visit| {
            let (id, _) = visit.milestone(which)?;
            own_page(
                visit
                    .ask(move |class, _| Ok(marks::markings(class, id).pop()))?
                    .map(|latest| latest.folder.join(REPORT_FILE)),
            )
        })
        .await
}

pub(super) async fn file(
    visit: Visit,
    Path(name): Path<String>,
    Query(which): Query<WhichMilestone>,
    Query(WhichMarking { marking }): Query<WhichMarking>,
) -> Response {
    visit
        .answer_slowly(move |visit| {
            let (id, _) = visit.milestone(which)?;
            if name == MARKS_FILE
                && marking.is_none()
                && let Some(workbook) = visit
                    .ask(move |class, by| Ok(marks::marks(class, by, id)))?
                    .workbook(visit.lang)
            {
                return Ok(attachment(
                    MARKS_FILE,
                    workbook.map_err(MachineFault::at(visit.class().dir()))?,
                ));
            }
            let markings = visit.ask(move |class, _| Ok(marks::markings(class, id)))?;
            let wanted = marking.map_or(markings.last(), |place| markings.get(place));
            let folder = &wanted
                .filter(|marking| downloads(&marking.folder).contains(&name))
                .ok_or(Refusal::NoSuchThing)?
                .folder;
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
                            .strip_prefix(folder)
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
