//! `play --web`: a server of the player's own, and the page that plays on it.

use std::io::{IsTerminal, Write, stdout};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{Rules, printable};
use battleship_files::ScratchFolder;
use battleship_games::stand_in_host;
use battleship_lang::{Lang, text, tr};
use battleship_protocol::Dialect;
use battleship_server::{Config, Error, Persistence, Server, StandIn};
use battleship_store::STATE_FOLDER;
use battleship_web::{Folders, Playing};

use crate::exit::{Result, complain};
use crate::files::data_folder;
use crate::own_program::OwnProgram;
use crate::{signals, spectators};

/// The same in every run, so that an open page finds its game again.
const USUAL_PORT: u16 = 8765;
/// Long enough for any person, and it ends the games of pages that were closed.
const MOVE_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

const PROGRAMS_AT_ONCE: usize = 4;

pub(crate) enum Against {
    /// The page offers this level first, and the others too.
    Level(Level),
    Program(Arc<OwnProgram>),
}

/// Where the games are kept.
pub(crate) struct Keeping {
    /// `None` for the user's data folder.
    pub(crate) state: Option<PathBuf>,
    /// The unfinished games of the last run are given up.
    pub(crate) fresh: bool,
}

pub(crate) fn run(
    lang: Lang,
    address: Option<SocketAddr>,
    Keeping { state, fresh }: Keeping,
    rules: Rules,
    against: Against,
) -> Result {
    let opened = match own_folders(state) {
        Ok(folders) => match open_server(&folders, &rules, fresh) {
            Ok(server) => Ok((server, folders)),
            Err(Error::OtherSetup { was, .. }) => {
                return Err(text!("play-unfinished-game", was).into());
            }
            Err(error) => Err(error.into()),
        },
        Err(failure) => Err(failure),
    };
    let (mut server, folders, temporary) = match opened {
        Ok((server, folders)) => (server, folders, None),
        Err(why) => {
            complain(&tr!(lang, "play-games-not-kept", why));
            let temporary = ScratchFolder::new()?;
            let folders = with_the_store_inside(temporary.path().into());
            (
                open_server(&folders, &rules, fresh)?,
                folders,
                Some(temporary),
            )
        }
    };
    let mut playing = Playing {
        server: server.handle(),
        rules,
        first_offer: None,
        program: None,
    };
    match against {
        Against::Level(level) => playing.first_offer = Some(level),
        Against::Program(program) => {
            let name = playing.program.insert(program.path.clone()).clone();
            playing
                .server
                .set_stand_ins(vec![StandIn { name, team: None }]);
            server = server.with_stand_ins(stand_in_host(
                program.conditions.clone(),
                PROGRAMS_AT_ONCE,
                program,
            ));
        }
    }
    let stopper = server.stopper();
    signals::on_stop(move || stopper.stop())?;
    let address = address.unwrap_or_else(usual_address);
    let state = folders.state.display().to_string();
    let (url, _) = spectators::open_to_play(lang, address, folders, playing)?;
    if temporary.is_none() {
        let advice = tr!(lang, "play-list-later", state);
        writeln!(stdout(), "{}", printable(&advice))?;
    }
    open_a_browser(lang, &url)?;
    Ok(server.run()?)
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
fn own_folders(state: Option<PathBuf>) -> Result<Folders> {
    Ok(match state {
        Some(state) => Folders {
            dir: state.join("mailbox"),
            state,
        },
        None => with_the_store_inside(data_folder()?.join("web")),
    })
}

fn with_the_store_inside(dir: PathBuf) -> Folders {
    Folders {
        state: dir.join(STATE_FOLDER),
        dir,
    }
}

fn open_server(folders: &Folders, rules: &Rules, fresh: bool) -> Result<Server, Error> {
    let mut config = Config::new(&folders.dir, rules.clone(), Dialect::Standard);
    config.persistence = Persistence::Stored {
        state: folders.state.clone(),
        fresh,
        sync: true,
    };
    config.settings.move_timeout = Some(MOVE_TIMEOUT);
    config.settings.wait_timeout = Some(MOVE_TIMEOUT);
    Server::open(config)
}

fn usual_address() -> SocketAddr {
    let is_free = TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).is_ok();
    (Ipv4Addr::LOCALHOST, if is_free { USUAL_PORT } else { 0 }).into()
}
