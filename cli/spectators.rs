//! Opening the spectator pages, for the subcommands that have them.

use std::io::{Write, stdout};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use battleship_lang::{Lang, tr};
use battleship_web::Folders;

/// A port alone is on loopback.
pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port =
        text.trim_start_matches(':').parse::<u16>().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    port.or_else(|| text.to_socket_addrs().ok()?.min())
        .ok_or("give a port like 8080, or 0.0.0.0:8080 for other machines too")
}

/// Starts the pages, and prints the address of the one at `path`.
pub(crate) fn open(
    lang: Lang,
    address: SocketAddr,
    dir: &Path,
    state: PathBuf,
    path: &str,
) -> anyhow::Result<()> {
    let address = battleship_web::serve(address, Folders { dir: dir.into(), state })
        .map_err(|error| anyhow!("cannot listen on {address}: {error}; choose another port"))?;
    let host = if address.ip().is_unspecified() {
        format!("localhost:{}", address.port())
    } else {
        address.to_string()
    };
    Ok(writeln!(stdout(), "{}", tr!(lang, "Watch at http://{host}{path}", "Míralo en http://{host}{path}"))?)
}

/// Keeps the pages up until `stop` is set.
pub(crate) fn stay(lang: Lang, stop: &AtomicBool) -> anyhow::Result<()> {
    writeln!(
        stdout(),
        "{}",
        tr!(lang, "The pages stay up until Ctrl-C.", "Las páginas siguen abiertas hasta Ctrl-C.")
    )?;
    while !stop.load(Ordering::SeqCst) {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
