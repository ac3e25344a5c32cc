//! Systems that have no sandbox. No value of these types can exist.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Guard, Obstacle, Readable};
use crate::launch_spec::LaunchSpec;
use crate::system::Launched;
use crate::{End, HostOptions, Usage, Workspace};

pub(crate) enum Confiner {}
pub(crate) enum Volume {}
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Confinement {}
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SandboxTask {}

impl Confiner {
    pub(crate) fn best(_run_folder: &Path, _: &HostOptions) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn guard(&self) -> Guard {
        match *self {}
    }

    pub(crate) fn new_volume(&self, _copied: Usage) -> io::Result<Option<Volume>> {
        match *self {}
    }

    pub(crate) fn confinement(&self, _: &Workspace, _: &Readable) -> io::Result<Confinement> {
        match *self {}
    }
}

impl Volume {
    pub(crate) fn root(&self) -> PathBuf {
        match *self {}
    }

    pub(crate) fn note_own_files(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub(crate) fn give_to_program(&self, _: &Path) -> io::Result<()> {
        match *self {}
    }
}

pub(crate) fn launch_confined(_: &LaunchSpec, confinement: &Confinement) -> Result<Launched, End> {
    match *confinement {}
}

pub(crate) fn run_task(task: SandboxTask, _ignore_signals: impl FnOnce()) -> io::Result<()> {
    match task {}
}

/// Only Linux has a sandbox.
pub fn sandbox_obstacle() -> Option<Obstacle> {
    Some(Obstacle::NotLinux)
}
