//! The editor on a team's page: its frame, what it can open, and saving its drafts. `assets/workbench/` is its script.

use std::cmp::Reverse;
use std::fs;
use std::time::SystemTime;

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::JsonRejection;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use battleship_bots::Lesson;
use battleship_building::{HandIn, Unusable};
use battleship_games::MachineFault;
use battleship_lang::{Decimal, Explain, decode_text, text, tr};
use battleship_site::drafts::{DraftHead, Drafts, MOST_DRAFT_BYTES, MOST_DRAFT_FILES, Revision};
use battleship_site::trials::{self, USUAL_RIVAL};
use battleship_site::views::{self, TeamView};
use battleship_site::{Ask, Refusal, games};
use battleship_site_client::{MOST_FILES, MOST_UPLOAD_BYTES};
use maud::{Markup, html};

use super::kit::{teachers_starter, usable_starters};
use super::milestone_parts::{late_action, warning_against_late_work};
use super::visit::{Answer, Visit};
use super::{documents, lessons};
use crate::api::{DraftToSave, EditorChoices, EditorFile, EditorSource, OpenedSource};

/// As JSON, a character can take six bytes.
pub(super) const MOST_REQUEST_BYTES: usize = 8 * MOST_DRAFT_BYTES;

const TEACHERS_STARTER: &str = "teacher";

pub(super) fn workbench(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let late_chances = team
        .milestones
        .iter()
        .filter_map(|own| Some((own, own.price_of_being_late?)));
    html! {
        section #workbench aria-label=(tr!(lang, "editor-title")) data-site=(visit.site.cookie_name) data-most-bytes=(MOST_UPLOAD_BYTES) data-most-files=(MOST_FILES)
            data-too-large=(tr!(lang, "site-upload-too-large", most = MOST_UPLOAD_BYTES >> 20, files = MOST_FILES)) data-failed=(tr!(lang, "site-upload-failed")) hidden {
            div.controls.toolbar {
                span #run-controls.controls {}
                span #hand-ins.controls data-live {
                    @if team.closed.is_none() {
                        @if team.next.is_some() { button #hand-in type="button" formaction=(visit.action("/upload")) { (tr!(lang, "site-hand-in")) } }
                        @for (own, price) in late_chances {
                            @let words = tr!(lang, "editor-hand-in-late", name = own.milestone.name, percent = Decimal::brief(price.percent));
                            @let question = Vec::from_iter(warning_against_late_work(lang, own).into_iter().chain([tr!(lang, "editor-as-a-question", words)]));
                            button id={ "draft-late-" (own.id.0) } type="button" formaction=(late_action(visit, own, price)) data-confirm=(question.join(" ")) { (words) }
                        }
                    }
                }
                span #hand-in-says role="status" {}
            }
            div.panes { div #editor {} div #run {} }
            p.controls {
                a href=(documents::PROTOCOL_PATH) { (tr!(lang, "editor-protocol")) }
                a href=(lessons::path_of(Lesson::Finishing)) { (tr!(lang, "editor-lessons")) }
                a href="/games#challenge" { (tr!(lang, "challenge-title")) }
            }
            script type="module" src="/assets/workbench/main.js" {}
        }
    }
}

fn drafts_of(visit: &Visit) -> Result<Drafts, Refusal> {
    Ok(Drafts::of(visit.class().dir(), visit.own_team()?))
}

pub(super) async fn choices(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let (lang, team, drafts) = (visit.lang, visit.own_team()?, drafts_of(visit)?.list());
            let authors = Vec::from_iter(drafts.iter().map(|head| head.by));
            let (view, rivals, authors, own_name) = visit.ask(move |class, by| {
                let authors = Vec::from_iter(
                    authors
                        .into_iter()
                        .map(|author| views::in_words(class, author)),
                );
                Ok((
                    views::team(class, team)?,
                    trials::rivals(class, team),
                    authors,
                    views::in_words(class, by),
                ))
            })?;
            let own_draft = drafts.iter().find(|head| Some(head.by) == visit.visitor());
            let code_of = |head: &DraftHead| format!("draft-{}", head.revision.draft);
            // Each with its time in milliseconds, and whether it is a teammate's.
            let of_drafts = drafts.iter().zip(authors).map(|(head, who)| {
                let label = tr!(
                    lang,
                    "editor-draft",
                    who,
                    time = visit.time(head.saved / 1000),
                    name = head.name
                );
                (
                    head.saved,
                    Some(head.by) != visit.visitor(),
                    EditorSource {
                        code: code_of(head),
                        label,
                    },
                )
            });
            let of_versions = view
                .versions
                .iter()
                .rev()
                .filter(|version| version.has_files)
                .map(|version| {
                    let label = format!(
                        "v{} · {} · {}",
                        version.number,
                        visit.time(version.received),
                        version.name
                    );
                    (
                        1000 * version.received,
                        version.by.as_ref() != Some(&own_name),
                        EditorSource {
                            code: format!("v-{}", version.number),
                            label,
                        },
                    )
                });
            let mut own_work = Vec::from_iter(of_drafts.chain(of_versions));
            own_work.sort_by_key(|(time, ..)| Reverse(*time));
            let newer = own_work.iter().find(|(time, is_a_teammates, _)| {
                *is_a_teammates && own_draft.is_some_and(|own| own.saved < *time)
            });
            let newer = newer.map(|(.., source)| source.clone());

            let starter = |folder: &str, label| EditorSource {
                code: format!("starter-{folder}"),
                label,
            };
            let ours = usable_starters(&visit.settings).map(|ours| {
                starter(
                    ours.folder(),
                    tr!(lang, "editor-starter", language = ours.language),
                )
            });
            let teachers = visit
                .keys()
                .starter
                .as_ref()
                .map(|_| starter(TEACHERS_STARTER, tr!(lang, "editor-teachers-starter")));
            let sources = Vec::from_iter(
                own_work
                    .into_iter()
                    .map(|(.., source)| source)
                    .chain(teachers)
                    .chain(ours),
            );
            Ok(Json(EditorChoices {
                first: own_draft
                    .map(code_of)
                    .or(sources.first().map(|source| source.code.clone())),
                sources,
                newer,
                rivals: rivals
                    .into_iter()
                    .map(|choice| (choice.code, choice.name))
                    .collect(),
                usual_rival: USUAL_RIVAL.name().into(),
            })
            .into_response())
        })
        .await
}

pub(super) async fn open(visit: Visit, Path(code): Path<String>) -> Response {
    visit
        .answer(move |visit| {
            let (kind, which) = code.split_once('-').ok_or(Refusal::NoSuchThing)?;
            match (kind, which.parse::<u64>()) {
                ("draft", Ok(draft)) => {
                    let (head, files) = drafts_of(visit)?
                        .read(draft)
                        .ok_or_else(|| text!("editor-draft-is-gone"))?;
                    Ok(Json(OpenedSource {
                        files,
                        revision: Some((draft, head.revision.edits)),
                    })
                    .into_response())
                }
                ("v", Ok(number)) => opened(&games::files(
                    visit.class(),
                    visit.own_team()?,
                    number as usize,
                )?),
                ("starter", _) if which == TEACHERS_STARTER => {
                    opened(&teachers_starter(visit)?.ok_or(Refusal::NoSuchThing)?)
                }
                ("starter", _) => {
                    let ours = usable_starters(&visit.settings)
                        .find(|ours| ours.folder() == which)
                        .ok_or(Refusal::NoSuchThing)?;
                    let file = EditorFile {
                        name: ours.file().into(),
                        text: visit.lang.example(ours.source),
                        is_binary: false,
                    };
                    Ok(Json(OpenedSource {
                        files: vec![file],
                        revision: None,
                    })
                    .into_response())
                }
                _ => Err(Refusal::NoSuchThing),
            }
        })
        .await
}

/// Of a file, a folder or a zip that has just been uploaded.
pub(super) fn open_an_upload(path: &std::path::Path) -> Answer {
    match HandIn::open(path) {
        Ok(files) => opened(&files),
        Err(Unusable::HandIn(fault)) => Err(fault.to_text().into()),
        Err(Unusable::Machine(cause)) => Err(Refusal::Machine(cause)),
    }
}

fn opened(hand_in: &HandIn) -> Answer {
    let sizes = hand_in
        .paths()
        .map(|(_, path)| path.metadata().map_or(0, |file| file.len() as usize));
    check_size(sizes)?;
    let file = |(name, path): (String, std::path::PathBuf)| {
        let bytes = fs::read(&path).map_err(MachineFault::at(&path))?;
        let text = decode_text(&bytes);
        let is_binary = text.contains('\0');
        Ok(EditorFile {
            name,
            text: if is_binary {
                BASE64_STANDARD.encode(&bytes)
            } else {
                text.into()
            },
            is_binary,
        })
    };
    let files: Vec<EditorFile> = hand_in
        .paths()
        .map(file)
        .collect::<Result<_, MachineFault>>()?;
    check_files(&files)?;
    Ok(Json(OpenedSource {
        files,
        revision: None,
    })
    .into_response())
}

fn check_files(files: &[EditorFile]) -> Result<(), Refusal> {
    check_size(files.iter().map(|file| file.name.len() + file.text.len()))
}

fn check_size(sizes: impl Iterator<Item = usize>) -> Result<(), Refusal> {
    let (count, bytes) = sizes.fold((0, 0), |(count, bytes), size| (count + 1, bytes + size));
    if count > MOST_DRAFT_FILES || bytes > MOST_DRAFT_BYTES {
        Err(too_large())
    } else {
        Ok(())
    }
}

fn too_large() -> Refusal {
    text!(
        "editor-too-large",
        most = MOST_DRAFT_BYTES >> 20,
        files = MOST_DRAFT_FILES
    )
    .into()
}

pub(super) async fn save(
    visit: Visit,
    request: Result<Json<DraftToSave>, JsonRejection>,
) -> Response {
    visit
        .answer(move |visit| {
            let Json(DraftToSave {
                revision,
                parent,
                files,
            }) = request.map_err(|rejection| match rejection {
                JsonRejection::BytesRejection(_) => too_large(),
                _ => text!("site-upload-failed").into(),
            })?;
            check_files(&files)?;
            let as_a_revision = |(draft, edits)| Revision { draft, edits };
            let head = DraftHead {
                revision: as_a_revision(revision),
                by: visit.visitor().ok_or(Refusal::NoSuchThing)?,
                saved: SystemTime::UNIX_EPOCH
                    .elapsed()
                    .unwrap_or_default()
                    .as_millis() as u64,
                name: files
                    .first()
                    .map(|file| format!("{:.60}", file.name))
                    .unwrap_or_default(),
            };
            drafts_of(visit)?.save(&head, parent.map(as_a_revision), &files)?;
            Ok(Json(()).into_response())
        })
        .await
}
