//! One hand-in: its `bot.toml`, and its build.

use std::path::{Path, PathBuf};

use battleship_engine::{LineError, TomlText};
use battleship_lang::Text;
use battleship_programs::{
    BuildFault, BuildReport, Builder, HandIn, HandInFault, Home, Instructions, Language,
};
use battleship_protocol::{Dialect, decode};
use battleship_server::{StoredFinding, Tokens};
use serde::Deserialize;

use super::wording;
use crate::toml_values::{CommandWords, Keyword};
use crate::{Conditions, Error, Program};

const SETTINGS_FILE: &str = "bot.toml";

/// A hand-in's `bot.toml`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    name: Option<String>,
    build: Option<CommandWords>,
    command: Option<CommandWords>,
    dialect: Option<Keyword<Dialect>>,
    tokens: Option<Keyword<Tokens>>,
}

/// A hand-in that has been opened, and not built yet.
pub struct Submission {
    opened: Result<(HandIn, String), HandInFault>,
    settings: Result<Settings, LineError>,
    /// What a single file needs of the folder that it lies in.
    neighbourhood: Option<Home>,
}

/// What came of building a hand-in.
#[derive(Debug, Clone)]
pub struct Build {
    /// `None` if it did not build.
    pub program: Option<Program>,
    /// What was recognised, and which commands are run, one line each.
    pub story: Vec<Text>,
    /// Why it did not build, or what had to be done to build it.
    pub findings: Vec<StoredFinding>,
    /// The compiler's first words.
    pub log: String,
    /// With this, the rest says nothing of the hand-in, and must not be stored.
    pub machine_fault: Option<Text>,
}

/// Where hand-ins are built.
pub struct Workshop {
    builder: Builder,
    readable: Vec<PathBuf>,
}

impl Submission {
    /// One of many, which can use no file beyond itself.
    pub fn open(path: &Path) -> Self {
        Self::of(HandIn::open(path), None)
    }

    /// The user's own. A single file then gets the files beside it that it imports, includes or names.
    pub fn open_own(path: &Path) -> Self {
        let mut hand_in = HandIn::open(path);
        let neighbourhood = hand_in.as_mut().ok().and_then(HandIn::add_neighbours);
        Self::of(hand_in, neighbourhood)
    }

    fn of(hand_in: Result<HandIn, HandInFault>, neighbourhood: Option<Home>) -> Self {
        let text = hand_in.as_ref().ok().and_then(|hand_in| hand_in.read(Path::new(SETTINGS_FILE)));
        let settings = text.map_or(Ok(Settings::default()), |text| TomlText::new(&decode(&text)).parse());
        let opened =
            hand_in.and_then(|hand_in| hand_in.fingerprint().map(|fingerprint| (hand_in, fingerprint)));
        Self { opened, settings, neighbourhood }
    }

    /// What its `bot.toml` calls it.
    pub fn name(&self) -> Option<&str> {
        self.settings.as_ref().ok()?.name.as_deref().map(str::trim)
    }

    /// What its `bot.toml` says that it speaks.
    pub fn dialect(&self) -> Option<Dialect> {
        Some(self.settings.as_ref().ok()?.dialect?.0)
    }

    /// Why this machine could not open it, if that is so.
    pub(crate) fn machine_fault(&self) -> Option<Text> {
        if let Err(HandInFault::MachineFault(cause)) = &self.opened { Some(cause.clone()) } else { None }
    }

    /// Changes with its files.
    pub fn fingerprint(&self) -> String {
        self.opened.as_ref().map_or_else(
            |fault| fingerprint_of_text(&format!("{fault:?}")),
            |(_, fingerprint)| fingerprint.clone(),
        )
    }
}

fn fingerprint_of_text(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..32].into()
}

impl std::fmt::Debug for Submission {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Submission").field(&self.opened).finish()
    }
}

impl Workshop {
    /// It keeps up to `most_builds` in `cache`. Builds and programs may also read `readable`.
    pub fn new(
        conditions: &Conditions,
        cache: PathBuf,
        most_builds: usize,
        readable: Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let builder =
            Builder::new(cache, most_builds, conditions.guard, readable.clone(), conditions.secrets.clone());
        Ok(Self { builder: builder.map_err(Error::in_temporary_folder)?, readable })
    }

    /// Builds it, or finds it built.
    pub fn build(&self, submission: &Submission) -> Build {
        let refused = |finding| Build {
            program: None,
            story: Vec::new(),
            findings: vec![finding],
            log: String::new(),
            machine_fault: submission.machine_fault(),
        };
        let ((hand_in, fingerprint), settings) = match (&submission.opened, &submission.settings) {
            (Err(fault), _) => return refused(wording::hand_in_finding(fault)),
            (_, Err(mistake)) => return refused(wording::settings_finding(mistake)),
            (Ok(opened), Ok(settings)) => (opened, settings),
        };
        let words = |command: &Option<CommandWords>| {
            command.clone().map(|words| words.0).filter(|words| !words.is_empty())
        };
        let instructions = Instructions { build: words(&settings.build), command: words(&settings.command) };
        let report = self.builder.build(hand_in, fingerprint, &instructions);
        let dialect = submission.dialect().unwrap_or_default();
        let tokens = settings.tokens.map_or(Tokens::usual_in(dialect), |tokens| tokens.0);
        Build {
            program: report.fault.is_none().then(|| Program {
                launch: self.launch(&report, submission),
                dialect,
                tokens,
            }),
            story: wording::story(&report),
            findings: wording::build_findings(&report),
            machine_fault: if let Some(BuildFault::MachineFault(cause)) = &report.fault {
                Some(cause.clone())
            } else {
                None
            },
            log: report.needed_headers.unwrap_or(report.log),
        }
    }

    fn launch(&self, report: &BuildReport, submission: &Submission) -> battleship_programs::Program {
        let (mut command, mut readable) = (report.command.clone(), self.readable.clone());
        let Some(neighbourhood) = &submission.neighbourhood else {
            return battleship_programs::Program {
                command,
                home: Home::Own(report.folder.clone()),
                readable,
                is_trusted: false,
            };
        };
        // It runs beside its data and its modules, and what was built stays where it is.
        if !matches!(report.language, Some(Language::Python | Language::JavaScript)) {
            for word in command.iter_mut().filter(|word| word.starts_with('.')) {
                *word = report.folder.join(&word).to_string_lossy().into();
            }
            readable.push(report.folder.clone());
        }
        battleship_programs::Program { command, home: neighbourhood.clone(), readable, is_trusted: false }
    }
}
