//! Who wants to take part now: the file's `[[bot]]` tables and the class's hand-ins, opened and hashed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use battleship_building::{HandIn, Unusable, fingerprint_of};
use battleship_files::ScratchFolder;
use battleship_findings::BuildFault;
use battleship_games::{BotProgram, MachineFault};
use battleship_lang::{Explain, Text, text};
use battleship_protocol::name_key;
use battleship_store::{Corrections, Owner, Source};

use crate::class::{CLASS_FILE, final_teams};
use crate::download::{Download, Search};
use crate::intake::{Entrant, Files, Offer};
use crate::naming::class_teams;
use crate::tournament_file::{ListedBot, MAX_ENTRANTS};
use crate::{ColumnFault, Error, GradebookKind, Marking, Results, Roster, Tournament};

#[derive(Default)]
pub(crate) struct Entrants {
    pub(crate) all: Vec<Entrant>,
    /// By the team's name.
    pub(crate) commands: HashMap<String, BotProgram>,
    /// By fingerprint.
    hand_ins: HashMap<String, HandIn>,
    pub(crate) marking: Marking,
    pub(crate) warnings: Vec<Text>,
    /// Where the hand-ins are, which no program may read.
    pub(crate) secrets: Vec<PathBuf>,
    _unpacked: Option<ScratchFolder>,
}

impl Entrants {
    pub(crate) fn find(tournament: &Tournament, out: &Path) -> Result<Self, Error> {
        let taken: Vec<String> = tournament
            .bots
            .iter()
            .map(|(name, _)| name.clone())
            .collect();
        let marking = marking_of(tournament)?;
        let roster = marking.roster.as_ref();
        let search = |path: &PathBuf| {
            Download::find(&Search {
                path,
                out,
                assignment: tournament.assignment.as_deref(),
                has_a_canvas_roster: roster
                    .is_some_and(|roster| roster.is_of(GradebookKind::Canvas)),
            })
        };
        let mut download = tournament
            .submissions
            .as_ref()
            .map(search)
            .transpose()?
            .unwrap_or_default();
        let of_a_class = tournament
            .class
            .as_deref()
            .map(final_teams)
            .transpose()?
            .unwrap_or_default();
        if let Some(twin) = of_a_class.iter().find(|team| {
            taken
                .iter()
                .any(|name| name_key(name) == name_key(&team.name))
        }) {
            return Err(Error::Mistake {
                file: CLASS_FILE.into(),
                mistake: text!("bot-name-doubled", name = format!("{:?}", twin.name)),
            });
        }
        check_count(taken.len() + download.deliveries.len() + of_a_class.len())?;
        let teams = class_teams(
            download.deliveries,
            &tournament.teams,
            roster,
            &taken,
            &mut download.notes,
        )?;
        let mut secrets: Vec<PathBuf> = tournament
            .submissions
            .iter()
            .chain(&tournament.roster)
            .chain(&tournament.class)
            .cloned()
            .collect();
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
        let mut found = Self {
            marking,
            warnings: download.notes,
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
                    found.secrets.push(path);
                    found.offer_of(
                        &name,
                        Source::Program(as_written),
                        Corrections::default(),
                        opened,
                    )?
                }
                ListedBot::Command { table, program } => {
                    let known = fingerprints
                        .entry((program.launch.home.path().to_owned(), table.command.clone()));
                    let fingerprint = known
                        .or_insert_with(|| fingerprint_of(&program.launch, &not_a_programs))
                        .clone();
                    found.commands.insert(name.clone(), program);
                    Offer::Files(Files {
                        source: Source::Command(table),
                        fingerprint,
                        lone_file: None,
                        corrections: Corrections::default(),
                        fault: None,
                    })
                }
            };
            found.all.push(Entrant {
                name,
                offer,
                owner: Owner::default(),
            });
        }
        for team in teams.into_iter().chain(of_a_class) {
            let offer = found.offer_of(
                &team.name,
                Source::Class,
                team.corrections,
                team.delivery.files,
            )?;
            found.all.push(Entrant {
                name: team.name,
                offer,
                owner: team.delivery.owner,
            });
        }
        Ok(found)
    }

    fn offer_of(
        &mut self,
        team: &str,
        source: Source,
        corrections: Corrections,
        opened: Result<HandIn, Unusable>,
    ) -> Result<Offer, MachineFault> {
        let (fingerprint, lone_file, fault) =
            match opened.and_then(|hand_in| Ok((hand_in.fingerprint()?, hand_in))) {
                Ok((fingerprint, hand_in)) => {
                    let lone_file = hand_in.entry.clone();
                    self.hand_ins.insert(fingerprint.clone(), hand_in);
                    (fingerprint, lone_file, None)
                }
                Err(Unusable::HandIn(fault)) => {
                    let fingerprint =
                        blake3::hash(format!("{fault:?}").as_bytes()).to_hex()[..32].into();
                    (fingerprint, None, Some(BuildFault::HandIn(fault)))
                }
                Err(Unusable::Machine(cause)) => {
                    return Err(MachineFault::Build {
                        team: team.into(),
                        cause,
                    });
                }
            };
        let fault = corrections
            .exclusion
            .clone()
            .map(BuildFault::Excluded)
            .or(fault);
        Ok(Offer::Files(Files {
            source,
            fingerprint: Some(fingerprint),
            lone_file,
            corrections,
            fault,
        }))
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.all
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

fn check_count(found: usize) -> Result<(), Error> {
    if (1..=MAX_ENTRANTS).contains(&found) {
        Ok(())
    } else {
        Err(Error::EntrantCount {
            found,
            most: MAX_ENTRANTS,
        })
    }
}

pub(crate) fn read_roster(path: &std::path::Path) -> Result<Roster, Error> {
    Roster::read(path).map_err(|mistake| Error::Mistake {
        file: path.into(),
        mistake,
    })
}

/// A gradebook that could not take the marks is refused now, and not after the games.
fn marking_of(tournament: &Tournament) -> Result<Marking, Error> {
    let roster = tournament.roster.as_deref().map(read_roster).transpose()?;
    let gradebook = roster
        .as_ref()
        .and_then(|roster| roster.gradebook.as_ref())
        .filter(|_| tournament.marks.is_some());
    let column = gradebook
        .map(|gradebook| {
            gradebook
                .mark_column(tournament.assignment.as_deref())
                .map_err(|fault| match fault {
                    ColumnFault::NoPoints => Error::Mistake {
                        file: gradebook.file_name.clone().into(),
                        mistake: battleship_lang::text!("roster-no-points"),
                    },
                    ColumnFault::WhichAssignment(headings) => Error::WhichAssignment(headings),
                })
        })
        .transpose()?;
    Ok(Marking {
        scheme: tournament.marks,
        roster,
        column,
    })
}
