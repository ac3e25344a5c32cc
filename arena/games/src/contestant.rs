//! Who plays a side of a game, made ready to play.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use battleship_bots::{BuiltInBot, Level};
use battleship_building::BuildPurpose;
use battleship_engine::{BySide, Side};
use battleship_findings::StartFault;
use battleship_lang::{Text, text};
use battleship_protocol::Conventions;
use battleship_running::{Guard, Host, HostOptions, Installed, Program, Usage, WantedGuard};
use battleship_store::STATE_FOLDER;

use crate::{Conditions, MachineFault};

/// What a program may add to its folders. It is ample for one that never deletes a reply on the largest board.
pub(crate) const QUOTA: Usage = Usage {
    entries: 4000,
    bytes: 64 << 20,
};

/// A program that plays Battleship.
#[derive(Debug, Clone)]
pub struct BotProgram {
    /// `{seat}` in its command is replaced too.
    pub launch: Program,
    pub conventions: Conventions,
}

impl BotProgram {
    pub fn in_other_dialect(self) -> Self {
        Self {
            conventions: self.conventions.in_other_dialect(),
            ..self
        }
    }
}

pub struct Contestant {
    /// Its name in the game, whatever its handshake says.
    pub(crate) name: String,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    /// Makes a bot that has played no game yet.
    Bot(Box<dyn Fn() -> BuiltInBot + Send + Sync>),
    Program(Box<InstalledProgram>),
}

pub(crate) struct InstalledProgram {
    pub(crate) installed: Installed,
    pub(crate) conventions: Conventions,
    /// One that was built for debugging leaves a report of where it failed.
    pub(crate) purpose: BuildPurpose,
    /// Whether it plays a side in the other dialect, once that has been tried.
    pub(crate) plays_in_other_dialect: BySide<OnceLock<bool>>,
}

impl Contestant {
    pub fn built_in(name: &str, level: Level) -> Self {
        Self::bot(name, move || BuiltInBot::new(level))
    }

    pub(crate) fn bot(
        name: &str,
        new_bot: impl Fn() -> BuiltInBot + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Bot(Box::new(new_bot)),
        }
    }

    /// Why it cannot start, as far as that shows without trying.
    pub fn start_fault(&self) -> Option<StartFault> {
        let Kind::Program(program) = &self.kind else {
            return None;
        };
        program
            .installed
            .start_fault(&[("{seat}", Side::First.name())])
    }
}

/// Turns the programs of one run into contestants. Its clones share one sandbox.
#[derive(Clone)]
pub struct Installer {
    host: Arc<Host>,
}

impl Installer {
    /// The secrets of the `conditions` must exist by now.
    pub fn new(conditions: &Conditions) -> Result<Self, MachineFault> {
        let options = HostOptions {
            guard: conditions.guard,
            quota: QUOTA,
            memory_mb: conditions.memory_mb,
            secrets: conditions.secrets.clone(),
            leave_out: is_old_mail,
            may_use_ram_disk: true,
        };
        Ok(Self {
            host: Host::new(options).map_err(MachineFault::in_temporary_folder)?,
        })
    }

    pub fn install(&self, name: &str, program: BotProgram) -> Contestant {
        self.install_for(BuildPurpose::Playing, name, program)
    }

    pub fn install_for(
        &self,
        purpose: BuildPurpose,
        name: &str,
        program: BotProgram,
    ) -> Contestant {
        let program = InstalledProgram {
            purpose,
            installed: self.host.install(program.launch),
            conventions: program.conventions,
            plays_in_other_dialect: BySide::default(),
        };
        Contestant {
            name: name.into(),
            kind: Kind::Program(program.into()),
        }
    }

    /// What the person who runs the programs should know, one line each.
    pub fn warnings(&self, conditions: &Conditions) -> Vec<Text> {
        let of_the_sandbox = match self.host.guard() {
            Guard::Landlock => Some(text!("sandbox-only-landlock")),
            Guard::Nothing if conditions.guard != WantedGuard::Nothing => {
                Some(text!("sandbox-absent"))
            }
            _ => None,
        };
        of_the_sandbox
            .into_iter()
            .chain(conditions.is_a_race().then(|| text!("game-is-a-race")))
            .collect()
    }
}

/// What playing by hand leaves in a program's folder. `out/` can also hold a Java program's classes.
fn is_old_mail(path: &Path, is_folder: bool) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_reply =
        !is_folder && (name.starts_with('.') || name.ends_with(".out") || name.ends_with(".in"));
    path == Path::new("in")
        || (path == Path::new("out") && !is_folder)
        || (path.parent() == Some(Path::new("out")) && is_reply)
        || [".staging", STATE_FOLDER].contains(&name.as_str())
}
