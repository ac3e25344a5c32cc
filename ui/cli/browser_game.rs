//! `play --web`: a server of the player's own, and the page that plays on it.

use std::io::{IsTerminal, Write, stdout};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{Rules, printable};
use battleship_files::ScratchFolder;
use battleship_games::ProgramOpponent;
use battleship_lang::{Lang, tr};
use battleship_protocol::Dialect;
use battleship_server::{Config, Error, Persistence, Server};
use battleship_store::STATE_FOLDER;
use battleship_web::{Against, Folders, Playing};

use crate::exit::{Result, complain};
use crate::files::data_folder;
use crate::{signals, spectators};

/// The same in every run, so that an open page finds its game again.
const USUAL_PORT: u16 = 8765;
/// Long enough for any person, and it ends the games of pages that were closed.
const MOVE_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) fn run(
    lang: Lang,
    address: Option<SocketAddr>,
    state: Option<PathBuf>,
    rules: Rules,
    bot: Level,
) -> Result {
    let (server, folders, temporary) = match open_own_server(state, &rules) {
        Ok((server, folders)) => (server, folders, None),
        Err(error) => {
            complain(&tr!(lang, "play-games-not-kept", why = error));
            let temporary = ScratchFolder::new()?;
            let folders = with_the_store_inside(temporary.path().into());
            (open_server(&folders, &rules)?, folders, Some(temporary))
        }
    };
    let stopper = server.stopper();
    signals::on_stop(move || stopper.stop())?;
    let address = address.unwrap_or_else(usual_address);
    let state = folders.state.display().to_string();
    let url = spectators::open_to_play(
        lang,
        address,
        folders,
        Playing {
            rules,
            against: Against::Mailbox(Some(bot)),
        },
    )?;
    if temporary.is_none() {
        let advice = tr!(lang, "play-list-later", state);
        writeln!(stdout(), "{}", printable(&advice))?;
    }
    open_a_browser(lang, &url)?;
    Ok(server.run()?)
}

/// The program's referee keeps the games in `state`.
pub(crate) fn run_against_a_program(
    lang: Lang,
    address: Option<SocketAddr>,
    state: PathBuf,
    rules: Rules,
    program: Arc<ProgramOpponent>,
) -> Result {
    let stop = signals::stop_flag()?;
    let folders = Folders {
        dir: state.clone(),
        state,
    };
    let playing = Playing {
        rules,
        against: Against::Program(program),
    };
    open_a_browser(
        lang,
        &spectators::open_to_play(
            lang,
            address.unwrap_or_else(usual_address),
            folders,
            playing,
        )?,
    )?;
    spectators::wait_for(&stop);
    Ok(())
}

fn open_a_browser(lang: Lang, url: &str) -> Result {
    writeln!(stdout(), "{}", tr!(lang, "play-ctrl-c-stops"))?;
    if stdout().is_terminal() {
        // Where there is no browser to start, the address has been printed.
        let _ = open::that_detached(url);
    }
    Ok(())
}

/// The folder of `--state` holds the mailbox too.
fn open_own_server(state: Option<PathBuf>, rules: &Rules) -> Result<(Server, Folders)> {
    let folders = match state {
        Some(state) => Folders {
            dir: state.join("mailbox"),
            state,
        },
        None => with_the_store_inside(data_folder()?.join("web")),
    };
    Ok((open_server(&folders, rules)?, folders))
}

fn with_the_store_inside(dir: PathBuf) -> Folders {
    Folders {
        state: dir.join(STATE_FOLDER),
        dir,
    }
}

/// Games that were left unfinished under other rules are given up.
fn open_server(folders: &Folders, rules: &Rules) -> Result<Server, Error> {
    let open = |fresh| {
        let mut config = Config::new(&folders.dir, rules.clone(), Dialect::Standard);
        config.persistence = Persistence::Stored {
            state: folders.state.clone(),
            fresh,
            sync: true,
        };
        config.settings.move_timeout = Some(MOVE_TIMEOUT);
        config.settings.wait_timeout = Some(MOVE_TIMEOUT);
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
