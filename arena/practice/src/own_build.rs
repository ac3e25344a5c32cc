//! Building a hand-in on its author's machine.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use battleship_building::{BuildPurpose, Builder, HandIn, Unusable};
use battleship_files::ScratchFolder;
use battleship_findings::{BuildFault, BuildReport, Language};
use battleship_games::{BotProgram, Conditions, MachineFault, build_hand_in};
use battleship_protocol::Conventions;
use battleship_running::{Home, Program};

const MOST_BUILDS_KEPT: usize = 30;

#[derive(Default)]
pub struct OwnBuild {
    pub report: BuildReport,
    pub was_cached: bool,
    /// `None` if it did not build.
    pub program: Option<BotProgram>,
}

impl OwnBuild {
    /// A single file gets the files beside it that it imports, includes or names. It may also read `readable`.
    pub fn of(
        path: &Path,
        conditions: &Conditions,
        mut readable: Vec<PathBuf>,
        purpose: BuildPurpose,
    ) -> Result<Self, MachineFault> {
        let name = path.display().to_string();
        let opened = HandIn::open(path).and_then(|mut hand_in| {
            Ok((hand_in.add_neighbours(), hand_in.fingerprint()?, hand_in))
        });
        let (neighbours, fingerprint, hand_in) = match opened {
            Ok(opened) => opened,
            Err(Unusable::HandIn(fault)) => {
                return Ok(Self {
                    report: BuildReport::refused(BuildFault::HandIn(fault)),
                    ..Self::default()
                });
            }
            Err(Unusable::Machine(cause)) => return Err(MachineFault::Build { team: name, cause }),
        };
        let builder = build_cache()
            .and_then(|cache| {
                Builder::new(
                    cache,
                    MOST_BUILDS_KEPT,
                    conditions.guard,
                    readable.clone(),
                    conditions.secrets.clone(),
                )
            })
            .map_err(MachineFault::in_temporary_folder)?;
        let (built, settings) = build_hand_in(
            &builder,
            &name,
            &hand_in,
            &fingerprint,
            &Default::default(),
            purpose,
        )?;
        let program = built.folder.map(|folder| {
            let mut command = built.report.command.clone();
            // A single file runs beside its data and its modules, and what was compiled stays where it is.
            if neighbours.is_some()
                && !matches!(
                    built.report.language,
                    Some(Language::Python | Language::JavaScript)
                )
            {
                for word in command.iter_mut().filter(|word| word.starts_with('.')) {
                    *word = folder.join(&word).to_string_lossy().into();
                }
                readable.push(folder.clone());
            }
            BotProgram {
                launch: Program {
                    command,
                    home: neighbours.unwrap_or(Home::Own(folder)),
                    readable,
                    is_trusted: false,
                },
                conventions: Conventions::chosen(settings.dialect(), settings.tokens()),
            }
        });
        Ok(Self {
            report: built.report,
            was_cached: built.was_cached,
            program,
        })
    }
}

/// In the user's cache folder, or where that cannot be written, among the temporary files.
fn build_cache() -> io::Result<PathBuf> {
    /// Builds are used until the process ends, so the next run removes this.
    static SCRATCH: OnceLock<ScratchFolder> = OnceLock::new();
    let own = directories::BaseDirs::new()
        .map(|folders| folders.cache_dir().join("battleship").join("builds"));
    let is_usable = |folder: &PathBuf| {
        std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .is_ok()
    };
    if let Some(own) = own.filter(is_usable) {
        return Ok(own);
    }
    let scratch = ScratchFolder::new()?;
    Ok(SCRATCH.get_or_init(|| scratch).path().into())
}
