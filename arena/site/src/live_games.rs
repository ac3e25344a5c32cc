//! The class's own server, for the games that teams play from their laptops and browsers. They count for no rating and no mark,
//! and have a store of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_games::{
    BotProgram, Conditions, FoundProgram, Installer, MachineFault, Programs, stand_in_host,
};
use battleship_lang::{Explain, Text};
use battleship_protocol::Dialect;
use battleship_server::{Config, Handle, Persistence, Server, StandIn, Stopper};
use battleship_store::{BuildId, STATE_FOLDER, TeamId};

use crate::class::Class;

/// In the class's folder. `battleship games --dir` reads it.
const FOLDER: &str = "live-games";
/// In its store's folder, the mailbox through which people play in a browser.
pub(crate) const MAILBOX: &str = "mailbox";
/// Time enough to step through a move in a debugger.
const CLOCK: Duration = Duration::from_hours(1);
const USUAL_OPPONENT: Level = Level::Hunter;
const MOST_GAMES_KEPT: u64 = 20_000;

/// The way to that server.
#[derive(Clone)]
pub struct LiveGames {
    pub server: Handle,
    pub mailbox: PathBuf,
    pub state: PathBuf,
    pub rules: Rules,
}

/// The class's own thread has this. Dropping it stops the server and its programs, and waits for that.
pub(crate) struct LiveServer {
    pub(crate) games: LiveGames,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
    chosen: Arc<ChosenVersions>,
    /// What `chosen` was made of: each team, its name, and the build that runs.
    known: Vec<(TeamId, String, BuildId)>,
}

struct ChosenVersions {
    conditions: Conditions,
    programs: Mutex<HashMap<TeamId, BotProgram>>,
    /// `None` until the first game.
    installer: Mutex<Option<Installer>>,
    note_fault: Box<dyn Fn(Text) + Send + Sync>,
}

impl LiveServer {
    /// It runs up to so many games with teams' programs at a time.
    pub(crate) fn start(
        class: &Class,
        conditions: Conditions,
        places: usize,
        note_fault: Box<dyn Fn(Text) + Send + Sync>,
    ) -> Result<Self, battleship_server::Error> {
        let (mailbox, state) = folders(class.dir());
        let mut config = Config::new(&mailbox, conditions.rules.clone(), Dialect::Standard);
        config.persistence = Persistence::Stored {
            state: state.clone(),
            fresh: false,
            sync: true,
        };
        config.settings.move_timeout = Some(CLOCK);
        config.settings.wait_timeout = Some(CLOCK);
        config.settings.opponent_of_laptops = Some(USUAL_OPPONENT);
        config.settings.most_games_kept = Some(MOST_GAMES_KEPT);
        let chosen = Arc::new(ChosenVersions {
            conditions: conditions.clone(),
            programs: Mutex::default(),
            installer: Mutex::default(),
            note_fault,
        });
        let rules = conditions.rules.clone();
        let host = stand_in_host(conditions, places, chosen.clone());
        let server = Server::open_under_any_rules(config)?.with_stand_ins(host);
        let mut live = Self {
            games: LiveGames {
                server: server.handle(),
                mailbox,
                state,
                rules,
            },
            stopper: server.stopper(),
            thread: None,
            chosen: chosen.clone(),
            known: Vec::new(),
        };
        // The games that it resumes need their programs at its first turn.
        live.follow(class);
        live.thread = Some(thread::spawn(move || {
            if let Err(error) = server.run() {
                (chosen.note_fault)(error.to_text());
            }
        }));
        Ok(live)
    }

    /// Call this whenever a team's name or its chosen version may have changed.
    pub(crate) fn follow(&mut self, class: &Class) {
        let records = class.records();
        let playing = records.teams().iter().filter_map(|team| {
            let build = class
                .competition()
                .current_build(class.register.chosen(team.id)?)?
                .id;
            Some((team, build, records.made_for(build).id))
        });
        let known = self.known.iter().map(|(id, name, made)| (*id, name, *made));
        if playing
            .clone()
            .map(|(team, _, made)| (team.id, &team.name, made))
            .eq(known)
        {
            return;
        }
        self.known = playing
            .clone()
            .map(|(team, _, made)| (team.id, team.name.clone(), made))
            .collect();
        // A build whose files are gone is being made again, and is followed then.
        let (stand_ins, programs) = playing
            .filter_map(|(team, build, _)| {
                let program = class
                    .results()
                    .built_program(build, &class.settings.readable)
                    .ok()??;
                Some((
                    StandIn {
                        name: team.name.clone(),
                        team: Some(team.id),
                    },
                    (team.id, program),
                ))
            })
            .unzip();
        *locked(&self.chosen.programs) = programs;
        self.games.server.set_stand_ins(stand_ins);
    }
}

impl Drop for LiveServer {
    fn drop(&mut self) {
        self.stopper.stop();
        if let Some(thread) = self.thread.take() {
            thread.join().expect("a panic ends the process");
        }
    }
}

impl Programs for ChosenVersions {
    fn find(&self, stand_in: &StandIn) -> Result<FoundProgram, MachineFault> {
        let Some(program) = stand_in
            .team
            .and_then(|team| locked(&self.programs).get(&team).cloned())
        else {
            return Ok(FoundProgram::Gone);
        };
        let mut kept = locked(&self.installer);
        let installer = kept
            .take()
            .map_or_else(|| Installer::new(&self.conditions), Ok)?;
        Ok(FoundProgram::Ready(
            kept.insert(installer).install(&stand_in.name, program),
        ))
    }

    fn note_fault(&self, fault: MachineFault) {
        (self.note_fault)(fault.to_text());
    }
}

/// The mailbox, and the store's folder.
fn folders(class_dir: &Path) -> (PathBuf, PathBuf) {
    let state = class_dir.join(FOLDER).join(STATE_FOLDER);
    (state.join(MAILBOX), state)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic ends the process")
}
