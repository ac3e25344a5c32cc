//! A program of the player's own, as an opponent. It is built and held as `check` would.

use std::io::{Write, stderr};
use std::path::Path;

use battleship_engine::Rules;
use battleship_games::{
    Conditions, Contestant, FoundProgram, Installer, MachineFault, Programs, TranscriptLimits,
};
use battleship_lang::{Explain, Lang, text};
use battleship_practice::{BuildPurpose, OwnBuild};
use battleship_running::WantedGuard;
use battleship_server::StandIn;

use crate::exit::{Result, complain};
use crate::findings_output::build_text;
use crate::progress;

pub(crate) struct OwnProgram {
    lang: Lang,
    /// As it was typed, which is its name in the game too.
    pub(crate) path: String,
    pub(crate) conditions: Conditions,
}

impl OwnProgram {
    /// Prints how it was built, and fails if it was not. Returns it ready for a first game too.
    pub(crate) fn open(lang: Lang, path: &str, rules: Rules) -> Result<(Self, Contestant)> {
        let conditions = Conditions {
            guard: WantedGuard::Best,
            transcripts: TranscriptLimits::AMPLE,
            ..Conditions::new(rules).with_turns()
        };
        let own = Self {
            lang,
            path: path.into(),
            conditions,
        };
        let build = own.build()?;
        stderr().write_all(build_text(lang, &build).as_bytes())?;
        let program = build
            .program
            .ok_or(text!("play-does-not-build", name = path))?;
        let installer = Installer::new(&own.conditions)?;
        progress::warn(lang, &installer.warnings(&own.conditions));
        Ok((own, installer.install(path, program)))
    }

    fn build(&self) -> Result<OwnBuild, MachineFault> {
        OwnBuild::of(
            Path::new(&self.path),
            &self.conditions,
            Vec::new(),
            BuildPurpose::Playing,
        )
    }
}

impl Programs for OwnProgram {
    /// It is built again if it has been edited.
    fn find(&self, _: &StandIn) -> Result<FoundProgram, MachineFault> {
        let build = self.build()?;
        if !build.was_cached {
            let _ = stderr().write_all(build_text(self.lang, &build).as_bytes());
        }
        Ok(match build.program {
            Some(program) => {
                FoundProgram::Ready(Installer::new(&self.conditions)?.install(&self.path, program))
            }
            None => FoundProgram::NotBuilt(build.report.findings()),
        })
    }

    fn note_fault(&self, fault: MachineFault) {
        complain(&fault.explain(self.lang));
    }
}
