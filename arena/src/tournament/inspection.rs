//! Building a hand-in and giving it a short check, before it plays.

use std::path::{Path, PathBuf};

use battleship_files::remove_tree;
use battleship_lang::Text;
use battleship_programs::Home;
use battleship_protocol::Dialect;
use battleship_server::{StoredFinding, Tokens};

use crate::findings::new_findings;
use crate::folder::{BuiltProgram, HandInRecord, Records};
use crate::{Check, Conditions, Entrant, Error, Player, Program, Submission, Workshop};

/// How one entrant stands before its first game.
#[derive(Debug, Clone)]
pub struct TeamCheck {
    /// Its name in the standings.
    pub name: String,
    /// `None` if it did not build.
    pub dialect: Option<Dialect>,
    /// Whether it forfeited a game of its check.
    pub has_forfeited: bool,
    /// The likeliest cause first.
    pub findings: Vec<StoredFinding>,
}

impl TeamCheck {
    pub(super) fn of(name: &str, record: &HandInRecord, dialect: Option<Dialect>) -> Self {
        Self {
            name: name.into(),
            dialect,
            has_forfeited: record.forfeited_its_check,
            findings: record.findings.clone(),
        }
    }
}

pub(super) struct Inspector {
    pub(super) conditions: Conditions,
    pub(super) readable: Vec<PathBuf>,
    pub(super) records: Records,
}

impl Inspector {
    /// What an earlier run found out, if that can still be used.
    pub(super) fn usable_record(&self, fingerprint: &str) -> Option<HandInRecord> {
        let has_its_build = |program: &BuiltProgram| self.records.builds().join(&program.folder).is_dir();
        self.records.find(fingerprint).filter(|record| record.program.as_ref().is_none_or(has_its_build))
    }

    /// Removes a build, so that it is not found in the cache.
    pub(super) fn remove_build(&self, record: &HandInRecord) -> Result<(), Error> {
        let cached = record.program.as_ref().and_then(|program| program.folder.parent());
        // A record names its build from the folder of builds, as `KEY/files`.
        let Some(key) = cached.and_then(Path::file_name) else { return Ok(()) };
        let folder = self.records.builds().join(key);
        remove_tree(&folder).map_err(Error::at(&folder))
    }

    pub(super) fn workshop(&self) -> Result<Workshop, Error> {
        Workshop::new(&self.conditions, self.records.builds(), usize::MAX, self.readable.clone())
    }

    /// The error is a fault of the machine.
    pub(super) fn build(&self, workshop: &Workshop, submission: &Submission) -> Result<HandInRecord, Text> {
        let build = workshop.build(submission);
        if let Some(cause) = build.machine_fault {
            return Err(cause);
        }
        let builds = dunce::canonicalize(self.records.builds()).unwrap_or_default();
        let program = build.program.map(|Program { launch, dialect, tokens }| {
            let folder = launch.home.path().strip_prefix(&builds).unwrap_or(launch.home.path()).into();
            BuiltProgram { folder, command: launch.command, dialect, tokens }
        });
        Ok(HandInRecord {
            story: build.story,
            log: build.log,
            findings: build.findings,
            program,
            ..HandInRecord::default()
        })
    }

    /// Checks a program that was built, and changes to the other dialect if it plays only that.
    pub(super) fn check_hand_in(
        &self,
        record: &mut HandInRecord,
        may_change_dialect: bool,
    ) -> Result<(), Error> {
        let Some(built) = record.program.clone() else { return Ok(()) };
        let mut checked = record.clone();
        self.check(self.program(&built)?, &mut checked)?;
        if may_change_dialect && checked.findings.iter().any(|finding| finding.code == "wrong-dialect") {
            let in_seats =
                BuiltProgram { dialect: Dialect::Seats, tokens: Tokens::usual_in(Dialect::Seats), ..built };
            checked = HandInRecord { program: Some(in_seats.clone()), ..record.clone() };
            self.check(self.program(&in_seats)?, &mut checked)?;
        }
        *record = checked;
        Ok(())
    }

    /// One game from each side, or until it forfeits.
    pub(super) fn check(&self, program: Program, record: &mut HandInRecord) -> Result<(), Error> {
        let check = Check::new(
            &Entrant { name: "Program".into(), player: Player::Program(program) },
            self.conditions.clone(),
        )?;
        for number in 1..=2 {
            let checkup = check.play(number, number, false, &|_| ())?;
            let findings = new_findings(&record.findings, &checkup.remarks().findings);
            if let Some(forfeit) = &checkup.remarks().forfeit {
                record.findings.splice(..0, findings);
                (record.forfeited_its_check, record.output) = (true, forfeit.output.clone());
                break;
            }
            record.findings.extend(findings);
        }
        Ok(())
    }

    pub(super) fn program(&self, built: &BuiltProgram) -> Result<Program, Error> {
        let folder = self.records.builds().join(&built.folder);
        let home = Home::Own(dunce::canonicalize(&folder).map_err(Error::at(&folder))?);
        let (command, readable) = (built.command.clone(), self.readable.clone());
        let launch = battleship_programs::Program { command, home, readable, is_trusted: false };
        Ok(Program { launch, dialect: built.dialect, tokens: built.tokens })
    }
}
