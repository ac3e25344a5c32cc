//! Playing a trial: a run of files that are no version, or one game of a challenge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_building::{BuildPurpose, Builder, HandIn};
use battleship_engine::BySide;
use battleship_findings::{BuildFault, BuildReport, FailingLine, Finding, place_in};
use battleship_games::{
    BotProgram, Conditions, Contestant, GameSetup, Installer, MachineFault, TimeToStop,
    build_hand_in, look_into_a_forfeit,
};
use battleship_protocol::{Conventions, decode};
use battleship_running::{Home, Program};
use battleship_store::{PlayedTrial, Remarks, Rival, StoredGame, Trial};

use crate::admission::OpenedHandIn;
use crate::product::Product;

/// A trial that has yet to be played.
#[derive(Debug, Clone)]
pub struct WantedTrial {
    pub trial: Trial,
    /// The files of a run. A challenge plays a version, and has none.
    pub files: Option<Arc<OpenedHandIn>>,
}

/// A trial's game, but for the team's own program.
pub(crate) struct TrialGame {
    pub(crate) trial: Trial,
    pub(crate) id: u64,
    pub(crate) conditions: Conditions,
    pub(crate) rival: Arc<Contestant>,
}

/// What turns a run's files into a program.
pub(crate) struct RunTools {
    pub(crate) builder: Arc<Builder>,
    pub(crate) installer: Installer,
    pub(crate) readable: Vec<PathBuf>,
    /// The name of the team that asks.
    pub(crate) name: String,
}

impl TrialGame {
    pub(crate) fn play_a_version(self, program: &Contestant) -> Result<Product, MachineFault> {
        let stored = self.play(program)?;
        Ok(product_of(
            self.trial,
            BuildReport::default(),
            Some(stored),
            None,
        ))
    }

    /// It is built and spoken to as a version would be, and a forfeit is looked into as `check` does.
    pub(crate) fn run(
        self,
        tools: &RunTools,
        opened: &OpenedHandIn,
    ) -> Result<Product, MachineFault> {
        let (files, side) = (&opened.files, self.trial.side);
        let Some((hand_in, fingerprint)) = opened.hand_in.as_ref().zip(files.fingerprint.as_ref())
        else {
            let report = files
                .fault
                .clone()
                .map(BuildFault::HandIn)
                .map(BuildReport::refused);
            return Ok(product_of(
                self.trial,
                report.unwrap_or_default(),
                None,
                None,
            ));
        };
        let build = |purpose| {
            let (built, settings) = build_hand_in(
                &tools.builder,
                &tools.name,
                hand_in,
                fingerprint,
                &files.corrections,
                purpose,
            )?;
            let program = built.folder.map(|folder| BotProgram {
                launch: Program {
                    command: built.report.command.clone(),
                    home: Home::Own(folder),
                    readable: tools.readable.clone(),
                    is_trusted: false,
                },
                conventions: Conventions::chosen(settings.dialect(), settings.tokens()),
            });
            Ok::<_, MachineFault>((built.report, program, settings.dialect()))
        };
        let play = |purpose, program: BotProgram| {
            self.play(&tools.installer.install_for(purpose, &tools.name, program))
        };

        let (report, program, named_dialect) = build(BuildPurpose::Playing)?;
        let Some(mut program) = program else {
            let line = failing_line(hand_in, &report.findings(), report.telling_log());
            return Ok(product_of(self.trial, report, None, line));
        };
        let mut stored = play(BuildPurpose::Playing, program.clone())?;
        if named_dialect.is_none()
            && stored.remarks[side]
                .findings
                .iter()
                .any(Finding::is_a_wrong_dialect)
        {
            program = program.in_other_dialect();
            stored = play(BuildPurpose::Playing, program.clone())?;
        }
        look_into_a_forfeit(&mut stored, side, &report, || {
            let (_, again, _) = build(BuildPurpose::Debugging)?;
            again
                .map(|again| {
                    play(
                        BuildPurpose::Debugging,
                        BotProgram {
                            conventions: program.conventions,
                            ..again
                        },
                    )
                })
                .transpose()
        })?;
        let Remarks {
            forfeit, findings, ..
        } = &stored.remarks[side];
        let line = forfeit
            .as_ref()
            .and_then(|forfeit| failing_line(hand_in, findings, &forfeit.output));
        Ok(product_of(self.trial, report, Some(stored), line))
    }

    fn play(&self, program: &Contestant) -> Result<StoredGame, MachineFault> {
        let Trial {
            side,
            seed,
            version,
            rival,
            ..
        } = self.trial;
        let mut setup = GameSetup::new(
            &self.conditions,
            self.id,
            BySide::facing(side, program, &self.rival),
            seed,
        );
        if version.is_none() {
            setup.time_to_stop = TimeToStop::Ample;
        }
        let mut stored = setup.play(&|_, _| ())?.stored;
        // A classmate never sees this game, so nobody would read it.
        stored.remarks[side.other()]
            .transcript
            .take_if(|_| matches!(rival, Rival::Team(_)));
        Ok(stored)
    }
}

pub(crate) fn product_of(
    trial: Trial,
    report: BuildReport,
    stored: Option<StoredGame>,
    failing_line: Option<FailingLine>,
) -> Product {
    let game = stored
        .as_ref()
        .and_then(|stored| Some((stored.id, stored.game.ending()?)));
    Product::Trial {
        played: PlayedTrial {
            trial,
            report,
            game,
            failing_line,
        }
        .into(),
        stored: stored.map(Box::new),
    }
}

/// The one that a finding names, or else the `output`.
fn failing_line(hand_in: &HandIn, findings: &[Finding], output: &str) -> Option<FailingLine> {
    let named = findings.iter().filter_map(|finding| match finding {
        Finding::FailureSite(site) => Some(site.place.as_str()),
        Finding::NotBuilt(BuildFault::Failed(error)) => Some(error),
        _ => None,
    });
    let names = Vec::from_iter(hand_in.names());
    let place = named
        .chain([output])
        .find_map(|text| place_in(text, &names))?;
    let source = decode(&hand_in.read(Path::new(&place.file))?);
    // An error at the end of a file is told of the line after its last.
    let (index, text) = source.lines().enumerate().take(place.line).last()?;
    Some(FailingLine {
        file: place.file,
        number: index + 1,
        text: format!("{text:.1000}"),
    })
}
