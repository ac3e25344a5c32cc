//! This program, for the teams to download.

use std::fs::File;
use std::path::PathBuf;

use axum::extract::Path;
use axum::response::Response;
use battleship_lang::tr;
use battleship_site::Refusal;
use maud::{Markup, html};

use super::downloads::{attachment, body_of};
use super::live_games;
use super::visit::Visit;

const FOR_LINUX: &str = "battleship";
const FOR_WINDOWS: &str = "battleship.exe";

/// The one for Windows is looked for beside the site's own, where the Linux archive has it.
fn path_of(name: &str) -> Option<PathBuf> {
    match name {
        // It is there even after an upgrade has replaced the file.
        FOR_LINUX => Some("/proc/self/exe".into()),
        FOR_WINDOWS => Some(std::env::current_exe().ok()?.with_file_name(FOR_WINDOWS)),
        _ => None,
    }
    .filter(|path| path.is_file())
}

pub(super) fn lacks_the_one_for_windows() -> bool {
    path_of(FOR_WINDOWS).is_none()
}

pub(super) async fn download(visit: Visit, Path(name): Path<String>) -> Response {
    visit
        .answer(move |_| {
            let file = path_of(&name).and_then(|path| File::open(path).ok());
            Ok(attachment(
                &name,
                body_of(file.ok_or(Refusal::NoSuchThing)?),
            ))
        })
        .await
}

/// The part of a team's page that tells how to play from their own machine. The commands hold their `link`, so it is folded.
pub(super) fn how_to_connect(visit: &Visit, link: &str) -> Markup {
    let lang = visit.lang;
    html! {
        details #connect {
            summary { (tr!(lang, "site-connect")) }
            p { (tr!(lang, "site-connect-means")) }
            @if lacks_the_one_for_windows() {
                p { (tr!(lang, "site-connect-no-windows")) }
            } @else {
                p { a #for-windows href={ "/program/" (FOR_WINDOWS) } { (tr!(lang, "site-program-for", system = "Windows")) } }
                pre { ".\\battleship.exe connect " (link) }
            }
            p { a #for-linux href={ "/program/" (FOR_LINUX) } { (tr!(lang, "site-program-for", system = "Linux")) } }
            pre { "chmod +x battleship\n./battleship connect " (link) }
            p { (tr!(lang, "site-connect-opponents")) " " a href={ (live_games::PATH) "/play" } { (tr!(lang, "site-play-in-the-browser")) } }
        }
    }
}
