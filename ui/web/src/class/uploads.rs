//! Receiving files. They go to a scratch folder as they come, and are acknowledged only once the class has them on its disk.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::multipart::MultipartRejection;
use axum::extract::{FromRequest, Multipart, Query, Request};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use battleship_files::ScratchFolder;
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Text, text, tr};
use battleship_mailbox::safe_name;
use battleship_site::uploads::{self, Timing, Upload};
use battleship_site::{Refusal, Visitor, gradebooks, importing, rosters, settings_edits};
use battleship_site_client::{MOST_FILES, MOST_UPLOAD_BYTES};
use futures_util::{Stream, StreamExt};
use maud::html;
use serde::Deserialize;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::milestone_parts::WhichMilestone;
use super::runs::{self, WhichGame};
use super::visit::{Answer, Visit};
use super::{ClassSite, editor, gradebook_page, people_page, roster_page, settings_page};
use crate::connections::{Connection, Protection};

const MOST_ROSTER_BYTES: u64 = 16 << 20;
const MOST_DOWNLOAD_BYTES: u64 = 2 << 30;
/// What a form may add to each file.
const BYTES_AROUND_A_FILE: u64 = 1024;
const MOST_DEPTH: usize = 30;
const UPLOADS_OF_ONE_LINK: usize = 3;
const UPLOADS_IN_ALL: usize = 200;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// One upload in progress.
struct Reception {
    site: Arc<ClassSite>,
    visitor: Visitor,
    folder: ScratchFolder,
    /// The paths are relative to the folder.
    files: Vec<PathBuf>,
    most_bytes: u64,
    bytes: u64,
    _protection: Protection,
}

enum Failure {
    TooLarge(u64),
    Refused(Refusal),
}

impl From<Text> for Failure {
    fn from(mistake: Text) -> Self {
        Self::Refused(Refusal::Mistake(mistake))
    }
}

impl Reception {
    fn begin(
        visit: &Visit,
        connection: &Arc<Connection>,
        headers: &HeaderMap,
        most_bytes: u64,
    ) -> Result<Self, Failure> {
        let length = headers
            .get(header::CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
        if length > Some(most_bytes + MOST_FILES as u64 * BYTES_AROUND_A_FILE) {
            return Err(Failure::TooLarge(most_bytes));
        }
        let visitor = visit
            .visitor()
            .ok_or(Failure::Refused(Refusal::NoSuchThing))?;
        let folder = ScratchFolder::new().map_err(of_the_machine)?;
        let mut uploaders = visit
            .site
            .uploaders
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if uploaders.len() >= UPLOADS_IN_ALL
            || uploaders.iter().filter(|&&other| other == visitor).count() >= UPLOADS_OF_ONE_LINK
        {
            return Err(Failure::Refused(Refusal::OverALimit(text!(
                "site-too-many-uploads"
            ))));
        }
        uploaders.push(visitor);
        Ok(Self {
            site: visit.site.clone(),
            visitor,
            folder,
            files: Vec::new(),
            most_bytes,
            bytes: 0,
            _protection: connection.protect(),
        })
    }

    async fn take_form(mut self, mut form: Multipart) -> Result<Self, Failure> {
        for _ in 0..MOST_FILES + 2 {
            let field = timeout(LONGEST_SILENCE, form.next_field())
                .await
                .map_err(cut_short)?
                .map_err(cut_short)?;
            let Some(field) = field else {
                return if self.files.is_empty() {
                    Err(text!("site-no-file").into())
                } else {
                    Ok(self)
                };
            };
            // A chooser that was not used sends a part with no name.
            let name = field.file_name().unwrap_or_default().to_owned();
            self.take_file(&name, field).await?;
        }
        Err(Failure::TooLarge(self.most_bytes))
    }

    async fn take_file(
        &mut self,
        name: &str,
        content: impl Stream<Item = Result<Bytes, impl Display>>,
    ) -> Result<(), Failure> {
        let parts = name
            .split(['/', '\\'])
            .filter(|part| !["", ".", ".."].contains(part));
        let path: PathBuf = parts.map(safe_name).collect();
        let is_usable = path.iter().count() <= MOST_DEPTH
            && path.iter().all(|part| part.len() <= 255)
            && name.len() <= 2000;
        if !is_usable
            || self
                .files
                .iter()
                .any(|other| other.starts_with(&path) || path.starts_with(other))
                && !name.is_empty()
        {
            return Err(text!("site-bad-file-name", name = format!("{name:.100}")).into());
        }
        let mut file = None;
        if path.iter().next().is_some() {
            let whole = self.folder.path().join(&path);
            let create = async {
                tokio::fs::create_dir_all(whole.parent().unwrap_or(&whole)).await?;
                tokio::fs::File::create(&whole).await
            };
            file = Some(create.await.map_err(of_the_machine)?);
            self.files.push(path);
        }
        let mut content = pin!(content);
        while let Some(chunk) = timeout(LONGEST_SILENCE, content.next())
            .await
            .map_err(cut_short)?
            .transpose()
            .map_err(cut_short)?
        {
            self.bytes += chunk.len() as u64;
            if self.bytes > self.most_bytes {
                return Err(Failure::TooLarge(self.most_bytes));
            }
            if let Some(file) = &mut file {
                let written = async { file.write_all(&chunk).await.and(file.flush().await) };
                written.await.map_err(of_the_machine)?;
            }
        }
        Ok(())
    }

    /// The one file, or else the folder, and what to call it.
    fn hand_in(&self) -> (PathBuf, String) {
        let mut tops: Vec<String> = self
            .files
            .iter()
            .filter_map(|file| Some(file.iter().next()?.to_string_lossy().into()))
            .collect();
        tops.sort();
        tops.dedup();
        let lone = if let [file] = &self.files[..] {
            file
        } else {
            Path::new("")
        };
        (self.folder.path().join(lone), tops.join(" "))
    }
}

impl Drop for Reception {
    fn drop(&mut self) {
        let mut uploaders = self
            .site
            .uploaders
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = uploaders.iter().position(|&other| other == self.visitor) {
            uploaders.swap_remove(place);
        }
    }
}

fn cut_short(_: impl Display) -> Failure {
    text!("site-upload-failed").into()
}

fn of_the_machine(error: std::io::Error) -> Failure {
    Failure::Refused(MachineFault::in_temporary_folder(error).into())
}

fn connection_of(request: &Request) -> Arc<Connection> {
    request
        .extensions()
        .get()
        .cloned()
        .expect("the listener has given every request its connection")
}

/// A request whose files have yet to be read.
pub(super) struct FormOfFiles {
    connection: Arc<Connection>,
    headers: HeaderMap,
    form: Multipart,
}

impl<S: Send + Sync> FromRequest<S> for FormOfFiles {
    type Rejection = MultipartRejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, MultipartRejection> {
        Ok(Self {
            connection: connection_of(&request),
            headers: request.headers().clone(),
            form: Multipart::from_request(request, state).await?,
        })
    }
}

impl FormOfFiles {
    async fn receive(self, visit: &Visit, most_bytes: u64) -> Result<Reception, Failure> {
        Reception::begin(visit, &self.connection, &self.headers, most_bytes)?
            .take_form(self.form)
            .await
    }
}

/// `work` is given the upload and the time at which its last byte came.
async fn finish(
    visit: Visit,
    received: Result<Reception, Failure>,
    work: impl FnOnce(&Visit, &Reception, u64) -> Answer + Send + 'static,
) -> Response {
    let arrived = unix_time();
    match received {
        Ok(reception) => {
            visit
                .answer(move |visit| work(visit, &reception, arrived))
                .await
        }
        Err(Failure::Refused(refusal)) => visit.refuse(&refusal),
        Err(Failure::TooLarge(most)) => {
            let (lang, most, files) = (visit.lang, most >> 20, MOST_FILES);
            let why = if visit.is_staff() {
                tr!(lang, "site-file-too-large", most, files)
            } else {
                tr!(lang, "site-upload-too-large", most, files)
            };
            visit.complain(StatusCode::PAYLOAD_TOO_LARGE, &why)
        }
    }
}

fn new_version(visit: &Visit, upload: &Upload) -> Answer {
    let version = uploads::receive(
        visit.class(),
        visit.visitor().ok_or(Refusal::NoSuchThing)?,
        visit.own_team()?,
        upload,
    )?;
    Ok(if visit.wants_json {
        Json(json!({ "version": version })).into_response()
    } else {
        Redirect::to("/").into_response()
    })
}

/// In a query. Without it, an upload is for the next milestone.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Late {
    late: bool,
    /// The milestone's name.
    milestone: Option<String>,
    /// The percentage that the button has named.
    price: Option<f64>,
}

impl From<Late> for Timing {
    fn from(
        Late {
            late,
            milestone,
            price,
        }: Late,
    ) -> Self {
        if late {
            Self::Late { milestone, price }
        } else {
            Self::ForTheNextMilestone
        }
    }
}

/// `work` is given a program's files.
async fn take_a_program(
    visit: Visit,
    received: Result<Reception, Failure>,
    (described, timing): (Described, Timing),
    work: impl FnOnce(&Visit, &Upload) -> Answer + Send + 'static,
) -> Response {
    finish(visit, received, move |visit, reception, arrived| {
        let (path, name) = reception.hand_in();
        work(
            visit,
            &Upload {
                path: &path,
                name: described.name.as_ref().unwrap_or(&name),
                entry: described.entry.as_deref(),
                arrived,
                timing,
            },
        )
    })
    .await
}

pub(super) async fn from_a_form(
    visit: Visit,
    Query(late): Query<Late>,
    form: FormOfFiles,
) -> Response {
    let received = form.receive(&visit, MOST_UPLOAD_BYTES).await;
    take_a_program(
        visit,
        received,
        (Described::default(), late.into()),
        new_version,
    )
    .await
}

pub(super) async fn run_from_a_form(
    visit: Visit,
    Query(game): Query<WhichGame>,
    form: FormOfFiles,
) -> Response {
    let received = form.receive(&visit, MOST_UPLOAD_BYTES).await;
    take_a_program(visit, received, Default::default(), |visit, upload| {
        runs::begin(visit, upload, game)
    })
    .await
}

pub(super) async fn for_the_editor(visit: Visit, form: FormOfFiles) -> Response {
    let received = form.receive(&visit, MOST_UPLOAD_BYTES).await;
    take_a_program(visit, received, Default::default(), |_, upload| {
        editor::open_an_upload(upload.path)
    })
    .await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Described {
    /// The name of the one file that the body is.
    file: String,
    /// What to call the version, if not that.
    name: Option<String>,
    entry: Option<String>,
}

async fn receive_one_file(
    visit: &Visit,
    name: &str,
    request: Request,
) -> Result<Reception, Failure> {
    let mut reception = Reception::begin(
        visit,
        &connection_of(&request),
        request.headers(),
        MOST_UPLOAD_BYTES,
    )?;
    reception
        .take_file(name, request.into_body().into_data_stream())
        .await?;
    if reception.files.is_empty() {
        Err(text!("site-no-file").into())
    } else {
        Ok(reception)
    }
}

pub(super) async fn from_a_terminal(
    visit: Visit,
    Query(described): Query<Described>,
    Query(late): Query<Late>,
    request: Request,
) -> Response {
    let received = receive_one_file(&visit, &described.file, request).await;
    take_a_program(visit, received, (described, late.into()), new_version).await
}

pub(super) async fn run_from_a_terminal(
    visit: Visit,
    Query(described): Query<Described>,
    Query(game): Query<WhichGame>,
    request: Request,
) -> Response {
    let received = receive_one_file(&visit, &described.file, request).await;
    take_a_program(
        visit,
        received,
        (described, Timing::default()),
        |visit, upload| runs::begin(visit, upload, game),
    )
    .await
}

pub(super) async fn download_of_a_gradebook(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    form: FormOfFiles,
) -> Response {
    let received = form.receive(&visit, MOST_DOWNLOAD_BYTES).await;
    finish(visit, received, move |visit, reception, _| {
        let (path, name) = reception.hand_in();
        if !battleship_building::is_zip(&path) {
            return Err(Refusal::Mistake(text!("site-import-needs-a-zip")));
        }
        let notes = importing::import(visit.class(), visit.milestone(which)?.0, &path, &name)?;
        let has_held_some = visit.ask(|class, _| Ok(!importing::held(class).is_empty()))?;
        let content = html! {
            @if has_held_some { p.warning { a #to-the-doubts href=(people_page::PATH) { (tr!(visit.lang, "import-some-wait")) } } }
            ul.remarks { @for note in &notes { li { (note.get(visit.lang)) } } }
            p { a href="/" { (tr!(visit.lang, "site-back")) } }
        };
        Ok(visit.page(&tr!(visit.lang, "site-import"), content))
    })
    .await
}

pub(super) async fn roster(visit: Visit, form: FormOfFiles) -> Response {
    let received = form.receive(&visit, MOST_ROSTER_BYTES).await;
    finish(visit, received, |visit, reception, _| {
        let key = rosters::propose(visit.class(), &reception.hand_in().0)?;
        Ok(Redirect::to(&roster_page::path_of(&key)).into_response())
    })
    .await
}

pub(super) async fn export_of_a_gradebook(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    form: FormOfFiles,
) -> Response {
    let received = form.receive(&visit, MOST_ROSTER_BYTES).await;
    finish(visit, received, move |visit, reception, _| {
        let key = rosters::propose(visit.class(), &reception.hand_in().0)?;
        let (id, _) = visit.milestone(which)?;
        let path = gradebook_page::path_of(&key, id);
        // A file that is no export is refused beside its form, and not on the next page.
        visit.ask(move |class, _| gradebooks::examine(class, id, &key))?;
        Ok(Redirect::to(&path).into_response())
    })
    .await
}

pub(super) async fn starter(visit: Visit, form: FormOfFiles) -> Response {
    let received = form.receive(&visit, MOST_UPLOAD_BYTES).await;
    finish(visit, received, |visit, reception, _| {
        settings_edits::set_starter(visit.class(), Some(&reception.hand_in().0))?;
        Ok(Redirect::to(settings_page::AFTER_SAVING).into_response())
    })
    .await
}
