//! Opening the pages, for the subcommands that have them.

use std::io::{Write, stdout};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use battleship_lang::{Lang, text, tr};
use battleship_web::{Folders, LabLinks, Playing, Served};

use crate::exit::Result;

/// A port alone is on loopback.
pub(crate) fn address(text: &str) -> Result<SocketAddr, battleship_lang::Text> {
    let port = text
        .trim_start_matches(':')
        .parse::<u16>()
        .ok()
        .map(|port| (Ipv4Addr::LOCALHOST, port).into());
    port.or_else(|| text.to_socket_addrs().ok()?.min())
        .ok_or_else(|| text!("usage-address"))
}

/// Starts the pages, and prints the address of the one at `path`.
pub(crate) fn open(
    lang: Lang,
    address: SocketAddr,
    dir: &Path,
    state: PathBuf,
    path: &str,
) -> Result {
    let url = start(
        address,
        Folders {
            dir: dir.into(),
            state,
        },
        None,
    )?
    .0 + path;
    Ok(writeln!(stdout(), "{}", tr!(lang, "web-watch-at", url))?)
}

/// Starts the pages with the one for playing, and prints and gives its address, with the lab's.
pub(crate) fn open_to_play(
    lang: Lang,
    address: SocketAddr,
    folders: Folders,
    playing: Playing,
) -> Result<(String, Option<LabLinks>)> {
    let (url, lab) = start(address, folders, Some(playing))?;
    let url = url + "/play";
    writeln!(stdout(), "{}", tr!(lang, "web-play-at", url))?;
    Ok((url, lab))
}

fn start(
    address: SocketAddr,
    folders: Folders,
    playing: Option<Playing>,
) -> Result<(String, Option<LabLinks>)> {
    let Served { address, lab } =
        battleship_web::serve(address, folders, playing).map_err(|error| {
            text!(
                "web-cannot-listen",
                address = address.to_string(),
                cause = error
            )
        })?;
    let url = if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    };
    Ok((url, lab))
}

/// Keeps the pages up until `stop` is set.
pub(crate) fn stay(lang: Lang, stop: &AtomicBool) -> Result {
    writeln!(stdout(), "{}", tr!(lang, "web-stays-up"))?;
    wait_for(stop);
    Ok(())
}

pub(crate) fn wait_for(stop: &AtomicBool) {
    while !stop.load(Ordering::SeqCst) {
        std::thread::sleep(Duration::from_millis(100));
    }
}
