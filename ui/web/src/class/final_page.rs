//! The tournament that ends the term. It is `battleship tournament`, in a process of its own, and this page starts and shows it.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Form;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use battleship_competition::class::{Class, Deed, Refusal};
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Lang, tr};
use battleship_reports::{REPORT_FILE, published_files};
use battleship_store::STATE_FOLDER;
use maud::html;
use serde::Deserialize;

use super::downloads::{attachment, body_of, percent_encoded, zipped};
use super::visit::Visit;

/// These are offered as one zip each.
const FOLDERS: [&str; 2] = ["teams", "sources"];
const LINES_SHOWN: usize = 300;

#[derive(Default)]
pub(super) struct FinalRun {
    pub(super) is_running: AtomicBool,
    child: Mutex<Option<Child>>,
    has_failed: AtomicBool,
}

/// `final`, `final-2` and so on. None is ever deleted.
fn folders(class: &Class) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| {
        class.dir().join(if number == 1 {
            "final".into()
        } else {
            format!("final-{number}")
        })
    })
}

fn latest_folder(class: &Class) -> Option<PathBuf> {
    folders(class).take_while(|folder| folder.exists()).last()
}

fn output_file(class: &Class) -> PathBuf {
    class.dir().join(STATE_FOLDER).join("final.log")
}

impl FinalRun {
    fn child(&self) -> MutexGuard<'_, Option<Child>> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether it has begun, which it does not while one is running.
    fn start(&self, class: &Class, lang: Lang, is_afresh: bool) -> io::Result<bool> {
        let mut child = self.child();
        if child.is_some() {
            return Ok(false);
        }
        let folder = latest_folder(class)
            .filter(|_| !is_afresh)
            .or_else(|| folders(class).find(|folder| !folder.exists()));
        let output = File::create(output_file(class))?;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args([
                "tournament",
                "--update",
                "--no-spoilers",
                "--lang",
                lang.code(),
            ])
            .arg(class.dir())
            .arg("--out")
            .args(folder);
        *child = Some(
            command
                .stdin(Stdio::null())
                .stdout(output.try_clone()?)
                .stderr(output)
                .spawn()?,
        );
        self.is_running.store(true, SeqCst);
        Ok(true)
    }

    fn wait(&self) {
        loop {
            let mut child = self.child();
            if let Some(ended) = child.as_mut().map_or(Some(false), |child| {
                child
                    .try_wait()
                    .ok()
                    .flatten()
                    .map(|status| status.success())
            }) {
                self.has_failed.store(!ended, SeqCst);
                self.is_running.store(false, SeqCst);
                *child = None;
                return;
            }
            drop(child);
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    pub(super) fn stop(&self) {
        if let Some(mut child) = self.child().take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wish {
    afresh: bool,
}

pub(super) async fn begin(visit: Visit, Form(Wish { afresh }): Form<Wish>) -> Response {
    visit
        .answer(move |visit| {
            let class = visit.class();
            let started = visit.site.final_run.start(class, visit.lang, afresh);
            if started
                .map_err(|error| class.machine_failed(MachineFault::at(class.dir())(error)))?
            {
                let site = visit.site.clone();
                std::thread::spawn(move || site.final_run.wait());
                class.log(None, Deed::BeganTheFinal)?;
            }
            Ok(Redirect::to("/teacher/final").into_response())
        })
        .await
}

/// What can be downloaded of the latest tournament.
fn offers(class: &Class) -> Vec<String> {
    let files = latest_folder(class)
        .map(|folder| published_files(&folder))
        .unwrap_or_default();
    let offer = |file: String| {
        FOLDERS
            .iter()
            .find(|folder| file.starts_with(&format!("{folder}/")))
            .map_or(file, |folder| format!("{folder}.zip"))
    };
    let mut offers: Vec<String> = files.into_iter().map(offer).collect();
    offers.dedup();
    offers
}

pub(super) async fn page(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let lang = visit.lang;
            let class = visit.class();
            let run = &visit.site.final_run;
            let is_running = run.is_running.load(SeqCst);
            let output = fs::read_to_string(output_file(class)).unwrap_or_default();
            let lines: Vec<&str> = output.lines().collect();
            let offers = offers(class);
            let content = html! {
                p { (tr!(lang, "site-final-means")) }
                @if class.keys().deadline.as_ref().is_some_and(|deadline| deadline.time() >= unix_time()) { p.warning { (tr!(lang, "site-final-early")) } }
                div #final data-live data-soon[is_running] {
                    @if is_running {
                        p.headline { (tr!(lang, "site-final-running")) }
                        p { (lines.last().unwrap_or(&"")) }
                    } @else {
                        form.controls method="post" action="/teacher/final" {
                            @if latest_folder(class).is_none() {
                                button #begin.main { (tr!(lang, "site-final-begin")) }
                            } @else {
                                button #begin.main { (tr!(lang, "site-final-update")) }
                                button #afresh name="afresh" value="true" { (tr!(lang, "site-final-afresh")) }
                            }
                        }
                        @if run.has_failed.load(SeqCst) { p.warning { (tr!(lang, "site-final-failed")) " " (lines.last().unwrap_or(&"")) } }
                        @if !offers.is_empty() {
                            p.headline { a #projector href="/teacher/final/projector#/final" { (tr!(lang, "site-projector")) } }
                            h2 { (tr!(lang, "site-downloads")) }
                            ul.remarks { @for offer in &offers { li { a href={ "/teacher/final/files/" (percent_encoded(offer)) } { (offer) } } } }
                        }
                        @if !lines.is_empty() { pre { (lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n")) } }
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
            let report = latest_folder(visit.class())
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
            let folder = latest_folder(visit.class())
                .filter(|_| offers(visit.class()).contains(&name))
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
                visit,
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
