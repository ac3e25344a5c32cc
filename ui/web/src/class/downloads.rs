//! Files to save. None of them is ever shown as a page.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use axum::body::{Body, Bytes};
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use battleship_engine::Side;
use battleship_games::MachineFault;
use battleship_site::{Deed, Refusal, games};
use battleship_site_client::{open_files, write_zip};
use battleship_store::{GameFile, StoredGame};
use futures_util::stream;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::io::AsyncReadExt;

use super::visit::{Answer, Visit};

const CHUNK_BYTES: usize = 64 << 10;

/// Safe in a query and in a header.
pub(super) fn percent_encoded(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');
    utf8_percent_encode(text, ESCAPED).to_string()
}

pub(super) fn attachment(name: &str, content: impl Into<Body>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename*=UTF-8''{}", percent_encoded(name)),
        ),
    ];
    (headers, content.into()).into_response()
}

/// It is read as it is sent, so its size costs no memory.
pub(super) fn body_of(file: File) -> Body {
    Body::from_stream(stream::try_unfold(
        tokio::fs::File::from_std(file),
        |mut file| async {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES);
            let count = file.read_buf(&mut chunk).await?;
            io::Result::Ok((count > 0).then(|| (Bytes::from(chunk), file)))
        },
    ))
}

pub(super) fn zipped(name: &str, files: impl Iterator<Item = (String, PathBuf)>) -> Answer {
    let zip = tempfile::tempfile().and_then(|zip| write_zip(zip, open_files(files)));
    let zip = zip.map_err(MachineFault::in_temporary_folder)?;
    Ok(attachment(name, body_of(zip)))
}

pub(super) async fn version(visit: Visit, Path((team, number)): Path<(usize, usize)>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let team = visit.team(team)?;
            let files = games::files(visit.class(), team, number)?;
            visit.log_reading(team, Deed::ReadSource { version: number })?;
            zipped(
                &format!("{} v{number}.zip", visit.name_of(team)?),
                files.paths(),
            )
        })
        .await
}

fn game_file(stored: StoredGame, side: Side) -> Response {
    let name = GameFile::name(stored.id);
    attachment(
        &name,
        serde_json::to_vec(&GameFile::for_one_side(stored, side)).unwrap_or_default(),
    )
}

/// One that the visitor's team has played.
pub(super) async fn game(visit: Visit, Path(id): Path<u64>) -> Response {
    visit
        .answer(move |visit| {
            let seen = visit.game(id)?;
            Ok(game_file(
                seen.stored,
                seen.side.ok_or(Refusal::NoSuchThing)?,
            ))
        })
        .await
}

/// The one that a version's page shows.
pub(super) async fn forfeited_game(
    visit: Visit,
    Path((team, number)): Path<(usize, usize)>,
) -> Response {
    visit
        .answer_slowly(move |visit| {
            let team = visit.team(team)?;
            let (stored, side) = games::report(visit.class(), team, number)?
                .forfeited_game()
                .cloned()
                .ok_or(Refusal::NoSuchThing)?;
            visit.log_reading(team, Deed::ReadLogs { version: number })?;
            Ok(game_file(stored, side))
        })
        .await
}

pub(super) async fn links(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            Ok(attachment(
                "links.csv",
                visit.ask(|class, _| Ok(battleship_site::links::csv(class)))?,
            ))
        })
        .await
}
