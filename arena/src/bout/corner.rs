//! One program in one game: its working folder and its keeper.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_engine::Side;
use tempfile::TempDir;

use crate::keeper::{ExitReport, FOLDER_PREFIX, LaunchSpec, Supervisor};
use crate::{Conditions, Error, Program};

/// Ample for a program that never deletes a reply on the largest board.
const MAX_FILES: usize = 4000;
const MAX_BYTES: u64 = 64 << 20;

pub(super) struct ProgramRun {
    /// Dropped before the folder, so that nothing still writes there.
    keeper: Option<Supervisor>,
    orders: LaunchSpec,
    _folder: TempDir,
}

impl ProgramRun {
    pub(super) fn prepare(program: &Program, side: Side, conditions: &Conditions) -> Result<Self, Error> {
        let temporary = std::env::temp_dir();
        let folder = tempfile::Builder::new()
            .prefix(FOLDER_PREFIX)
            .rand_bytes(16)
            .tempdir()
            .map_err(Error::at(&temporary))?;
        let scratch = folder.path().canonicalize().map_err(Error::at(&temporary))?;
        let (executable, arguments) = program.command_line(side.name());
        let orders = LaunchSpec {
            executable,
            arguments,
            working: scratch.join(side.name()),
            scratch,
            readable: program.readable.clone(),
            secrets: conditions.secrets.iter().filter_map(|secret| secret.canonicalize().ok()).collect(),
            sandbox: conditions.sandbox,
            memory_mb: conditions.memory_mb,
        };
        Ok(Self { keeper: None, orders, _folder: folder })
    }

    /// Its working folder, which is its mailbox.
    pub(super) fn mailbox(&self) -> &Path {
        &self.orders.working
    }

    /// `on_end` is called on another thread, when nothing of the program is left.
    pub(super) fn launch(&mut self, on_end: impl FnOnce(ExitReport) + Send + 'static) -> Result<(), Error> {
        self.keeper = Some(
            Supervisor::start(&self.orders, on_end)
                .map_err(Error::at(&std::env::current_exe().unwrap_or_default()))?,
        );
        Ok(())
    }

    /// Has the program killed, and does not wait for that.
    pub(super) fn stop(&mut self) {
        self.keeper.iter_mut().for_each(Supervisor::stop);
    }

    pub(super) fn is_flooded(&self) -> bool {
        let (mut folders, mut files, mut bytes) = (vec![PathBuf::from(self.mailbox())], 0, 0);
        while let Some(folder) = folders.pop() {
            // Answered requests linger in staging, and a quick program sends many.
            for entry in fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .filter(|entry| entry.file_name() != ".staging")
            {
                let Ok(found) = entry.metadata() else { continue };
                (files, bytes) = (files + 1, bytes + found.len());
                if files > MAX_FILES || bytes >= MAX_BYTES {
                    return true;
                }
                folders.extend(found.is_dir().then(|| entry.path()));
            }
        }
        false
    }
}
