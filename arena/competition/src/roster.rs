//! Who wants to take part now: the file's `[[bot]]` tables and the class's hand-ins, opened and hashed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use battleship_files::ScratchFolder;
use battleship_games::{BotProgram, MachineFault};
use battleship_lang::{Explain, Text};
use battleship_programs::{HandIn, Unusable, fingerprint_of};
use battleship_store::Source;

use crate::download::Download;
use crate::intake::{Entrant, Files, Offer};
use crate::tournament_file::{ListedBot, MAX_ENTRANTS};
use crate::{Error, Results, Tournament};

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) entrants: Vec<Entrant>,
    /// By the team's name.
    pub(crate) commands: HashMap<String, BotProgram>,
    /// By fingerprint.
    hand_ins: HashMap<String, HandIn>,
    pub(crate) warnings: Vec<Text>,
    /// Where the hand-ins are, which no program may read.
    pub(crate) secrets: Vec<PathBuf>,
    _unpacked: Option<ScratchFolder>,
}

impl Roster {
    pub(crate) fn find(tournament: &Tournament, out: &Path) -> Result<Self, Error> {
        let taken: Vec<String> = tournament
            .bots
            .iter()
            .map(|(name, _)| name.clone())
            .collect();
        let download = tournament
            .submissions
            .as_ref()
            .map(|path| Download::find(path, &taken, out))
            .transpose()?
            .unwrap_or_default();
        let mut secrets = Vec::from_iter(tournament.submissions.clone());
        secrets.extend(
            download
                .scratch
                .as_ref()
                .map(|scratch| scratch.path().into()),
        );
        let all_secrets = tournament
            .conditions
            .secrets
            .iter()
            .chain(&secrets)
            .map(PathBuf::as_path)
            .chain([out]);
        let not_a_programs: Vec<PathBuf> = all_secrets
            .filter_map(|path| dunce::canonicalize(path).ok())
            .collect();
        let mut roster = Self {
            warnings: download.warnings,
            secrets,
            _unpacked: download.scratch,
            ..Self::default()
        };

        // Many tables may name one large folder.
        let mut fingerprints = HashMap::new();
        for (name, bot) in tournament.bots.iter().cloned() {
            let offer = match bot {
                ListedBot::BuiltIn(level) => Offer::BuiltIn(level),
                ListedBot::HandIn { as_written, path } => {
                    let opened = HandIn::open(&path);
                    roster.secrets.push(path);
                    roster.offer_of(&name, Source::Program(as_written), opened)?
                }
                ListedBot::Command { table, program } => {
                    let known = fingerprints
                        .entry((program.launch.home.path().to_owned(), table.command.clone()));
                    let fingerprint = known
                        .or_insert_with(|| fingerprint_of(&program.launch, &not_a_programs))
                        .clone();
                    roster.commands.insert(name.clone(), program);
                    Offer::Files(Files {
                        source: Source::Command(table),
                        fingerprint,
                        lone_file: None,
                        fault: None,
                    })
                }
            };
            roster.entrants.push(Entrant { name, offer });
        }
        for (name, opened) in download.hand_ins {
            let offer = roster.offer_of(&name, Source::Class, opened)?;
            roster.entrants.push(Entrant { name, offer });
        }
        if !(2..=MAX_ENTRANTS).contains(&roster.entrants.len()) {
            return Err(Error::EntrantCount {
                found: roster.entrants.len(),
                most: MAX_ENTRANTS,
            });
        }
        Ok(roster)
    }

    fn offer_of(
        &mut self,
        team: &str,
        source: Source,
        opened: Result<HandIn, Unusable>,
    ) -> Result<Offer, MachineFault> {
        let files = match opened.and_then(|hand_in| Ok((hand_in.fingerprint()?, hand_in))) {
            Ok((fingerprint, hand_in)) => {
                let lone_file = hand_in.entry.clone();
                self.hand_ins.insert(fingerprint.clone(), hand_in);
                Files {
                    source,
                    fingerprint: Some(fingerprint),
                    lone_file,
                    fault: None,
                }
            }
            Err(Unusable::HandIn(fault)) => {
                let fingerprint =
                    blake3::hash(format!("{fault:?}").as_bytes()).to_hex()[..32].into();
                Files {
                    source,
                    fingerprint: Some(fingerprint),
                    lone_file: None,
                    fault: Some(fault),
                }
            }
            Err(Unusable::Machine(cause)) => {
                return Err(MachineFault::Build {
                    team: team.into(),
                    cause,
                });
            }
        };
        Ok(Offer::Files(files))
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.entrants
            .iter()
            .any(|entrant| matches!(entrant.offer, Offer::Files(_)))
    }

    /// Copies each hand-in that the competition names into its folder, unless it is there.
    pub(crate) fn keep_copies(&self, results: &Results) -> Result<(), MachineFault> {
        let records = &results.competition.records;
        for team in records.present_teams() {
            if let Some(fingerprint) = records
                .submission_of(team)
                .and_then(|submission| submission.fingerprint.as_ref())
                && let Some(hand_in) = self.hand_ins.get(fingerprint)
                && !results.copy_of(fingerprint).exists()
            {
                let copied = hand_in.keep_copy(fingerprint, &results.copy_of(fingerprint));
                copied.map_err(|error| MachineFault::Build {
                    team: team.name.clone(),
                    cause: error.to_text(),
                })?;
            }
        }
        Ok(())
    }
}
