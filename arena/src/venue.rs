//! Where the games of one run are played, and its entrants made ready to play there.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use battleship_bots::Level;
use battleship_engine::{BySide, Side};
use battleship_lang::{Text, text};
use battleship_programs::{Guard, Host, HostOptions, Installed, StartFault, Usage, WantedGuard};
use battleship_protocol::Dialect;
use battleship_server::{STATE_FOLDER, Tokens};

use crate::{Conditions, Entrant, Error, Player};

/// What a program may add to its folders. It is ample for one that never deletes a reply on the largest board.
pub(crate) const QUOTA: Usage = Usage { entries: 4000, bytes: 64 << 20 };

pub(crate) struct Venue {
    pub(crate) conditions: Conditions,
    /// `None` until a program needs it.
    host: Option<Arc<Host>>,
}

/// An entrant that is ready to play.
pub(crate) struct Contestant {
    pub(crate) name: String,
    pub(crate) player: ReadyPlayer,
}

pub(crate) enum ReadyPlayer {
    Builtin(Level),
    Program(Box<ReadyProgram>),
}

pub(crate) struct ReadyProgram {
    pub(crate) installed: Installed,
    pub(crate) speech: Speech,
    /// Whether it plays a side in the other dialect, once that has been tried.
    pub(crate) plays_in_other_dialect: BySide<OnceLock<bool>>,
}

/// How a program is spoken to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Speech {
    pub(crate) dialect: Dialect,
    pub(crate) tokens: Tokens,
}

impl Speech {
    pub(crate) fn in_other_dialect(self) -> Self {
        let dialect = if self.dialect == Dialect::Seats { Dialect::Standard } else { Dialect::Seats };
        Self { dialect, tokens: Tokens::usual_in(dialect) }
    }
}

impl Contestant {
    pub(crate) fn builtin(name: &str, level: Level) -> Self {
        Self { name: name.into(), player: ReadyPlayer::Builtin(level) }
    }

    pub(crate) fn program(&self) -> Option<&ReadyProgram> {
        match &self.player {
            ReadyPlayer::Builtin(_) => None,
            ReadyPlayer::Program(program) => Some(program),
        }
    }

    /// Why it cannot start, as far as that shows without trying.
    pub(crate) fn start_fault(&self) -> Option<StartFault> {
        self.program()?.installed.start_fault(&[("{seat}", Side::First.name())])
    }
}

impl Venue {
    /// The secrets of the `conditions` must exist by the time that a program is admitted.
    pub(crate) fn new(conditions: Conditions) -> Self {
        Self { conditions, host: None }
    }

    pub(crate) fn admit(&mut self, entrant: &Entrant) -> Result<Contestant, Error> {
        let player = match &entrant.player {
            &Player::Builtin(level) => ReadyPlayer::Builtin(level),
            Player::Program(program) => ReadyPlayer::Program(Box::new(ReadyProgram {
                installed: self.host()?.install(program.launch.clone()),
                speech: Speech { dialect: program.dialect, tokens: program.tokens },
                plays_in_other_dialect: BySide::default(),
            })),
        };
        Ok(Contestant { name: entrant.name.clone(), player })
    }

    fn host(&mut self) -> Result<Arc<Host>, Error> {
        if let Some(host) = &self.host {
            return Ok(host.clone());
        }
        let Conditions { guard, memory_mb, ref secrets, .. } = self.conditions;
        let options = HostOptions {
            guard,
            quota: QUOTA,
            memory_mb,
            secrets: secrets.clone(),
            leave_out: is_old_mail,
            may_use_ram_disk: true,
        };
        Ok(self.host.insert(Host::new(options).map_err(Error::in_temporary_folder)?).clone())
    }

    /// What the person who runs the programs should know, one line each.
    pub(crate) fn warnings(&self) -> Vec<Text> {
        let mut warnings = Vec::new();
        let Some(host) = &self.host else { return warnings };
        match host.guard() {
            Guard::Landlock => warnings.push(text!("sandbox-only-landlock")),
            Guard::Nothing if self.conditions.guard != WantedGuard::Nothing => {
                warnings.push(text!("sandbox-absent"))
            }
            _ => {}
        }
        if self.conditions.is_a_race() {
            warnings.push(text!("game-is-a-race"));
        }
        warnings
    }
}

/// What playing by hand leaves in a program's folder. `out/` can also hold a Java program's classes.
fn is_old_mail(path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_reply = !is_folder && (name.starts_with('.') || name.ends_with(".out") || name.ends_with(".in"));
    path == Path::new("in")
        || (path == Path::new("out") && !is_folder)
        || (path.parent() == Some(Path::new("out")) && is_reply)
        || [".staging", STATE_FOLDER].contains(&name.as_str())
}
