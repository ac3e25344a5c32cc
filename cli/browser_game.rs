//! `play --web`: a server of the player's own, and the page that plays on it.

use std::io::{IsTerminal, Write, stdout};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_lang::{Lang, tr};
use battleship_protocol::Dialect;
use battleship_server::{Config, Error, Persistence, STATE_FOLDER, Server};
use battleship_web::{Folders, Playing};

use crate::exit::complain;
use crate::files::data_folder;
use crate::{signals, spectators};

/// The same in every run, so that an open page finds its game again.
const USUAL_PORT: u16 = 8765;
/// Long enough for any person, and it ends the games of pages that were closed.
const MOVE_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) fn run(lang: Lang, address: Option<SocketAddr>, rules: Rules, bot: Level) -> anyhow::Result<()> {
    let own_folder = data_folder().ok().map(|folder| folder.join("web"));
    let (server, dir, _temporary) = match own_folder.map(|dir| (open_server(&dir, &rules), dir)) {
        Some((Ok(server), dir)) => (server, dir, None),
        failed => {
            let why = failed
                .and_then(|(opened, _)| opened.err())
                .map_or(String::new(), |error| format!(" ({})", error.explain(lang)));
            complain(&tr!(
                lang,
                "Your data folder cannot be used{why}, so these games will not be kept.",
                "No se puede usar tu carpeta de datos{why}, así que estas partidas no se guardarán."
            ));
            let temporary = tempfile::tempdir()?;
            (open_server(temporary.path(), &rules)?, temporary.path().into(), Some(temporary))
        }
    };
    let stopper = server.stopper();
    signals::on_stop(move || stopper.stop())?;
    let (address, folders) =
        (address.unwrap_or_else(usual_address), Folders { state: dir.join(STATE_FOLDER), dir });
    let url = spectators::open_to_play(lang, address, folders, Playing { rules, bot: Some(bot) })?;
    writeln!(stdout(), "{}", lang.pick("Ctrl-C stops it.", "Ctrl-C lo detiene."))?;
    if stdout().is_terminal() {
        // Where there is no browser to start, the address has been printed.
        let _ = open::that_detached(url);
    }
    Ok(server.run()?)
}

/// Games that were left unfinished under other rules are given up.
fn open_server(dir: &Path, rules: &Rules) -> Result<Server, Error> {
    let open = |fresh| {
        let mut config = Config::new(dir, rules.clone(), Dialect::Standard);
        config.persistence = Persistence::Stored { state: dir.join(STATE_FOLDER), fresh, sync: false };
        (config.settings.move_timeout, config.settings.wait_timeout) =
            (Some(MOVE_TIMEOUT), Some(MOVE_TIMEOUT));
        Server::open(config)
    };
    match open(false) {
        Err(Error::OtherSetup { .. }) => open(true),
        opened => opened,
    }
}

fn usual_address() -> SocketAddr {
    let is_free = TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).is_ok();
    (Ipv4Addr::LOCALHOST, if is_free { USUAL_PORT } else { 0 }).into()
}
