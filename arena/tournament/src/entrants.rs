//! Who wants to take part now: the file's `[[bot]]` tables, and a download's hand-ins or a class's teams, opened and hashed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use battleship_building::{HandIn, Unusable, fingerprint_of};
use battleship_classroom::{Download, DownloadFault, GradebookKind, Search};
use battleship_competition::{Error, Files, OpenedHandIn, Results};
use battleship_files::ScratchFolder;
use battleship_games::{BotProgram, MachineFault};
use battleship_lang::{Text, text};
use battleship_store::{Corrections, Owner, Source};

use crate::class_entries::{ClassEntries, ClassEntry};
use crate::intake::{Entrant, Player};
use crate::marking::Marking;
use crate::naming::named_hand_ins;
use crate::tournament_file::{ListedBot, MAX_ENTRANTS, Tournament};

#[derive(Default)]
pub(crate) struct Entrants {
    pub(crate) all: Vec<Entrant>,
    /// Each with its team's name.
    pub(crate) commands: Vec<(String, BotProgram)>,
    hand_ins: Vec<OpenedHandIn>,
    pub(crate) marking: Marking,
    pub(crate) warnings: Vec<Text>,
    /// Where the hand-ins are, which no program may read.
    pub(crate) secrets: Vec<PathBuf>,
    _unpacked: Option<ScratchFolder>,
}

/// A file's `[[bot]]` tables alone, for a class's ladder.
pub struct OpenedBots {
    pub players: Vec<(String, Player)>,
    /// Each with its team's name.
    pub commands: Vec<(String, BotProgram)>,
}

impl OpenedBots {
    /// Their files are copied into the class's folder `dir`.
    pub fn of(tournament: &Tournament, dir: &Path) -> Result<Self, MachineFault> {
        let mut entrants = Entrants::default();
        entrants.add_bots(tournament, dir)?;
        entrants
            .hand_ins
            .iter()
            .try_for_each(|hand_in| hand_in.keep_copy(dir))?;
        let players = entrants.all.into_iter().map(|bot| (bot.name, bot.player));
        Ok(Self {
            players: players.collect(),
            commands: entrants.commands,
        })
    }
}

impl Entrants {
    /// `earlier` is the marking of the last run into `out`.
    pub(crate) fn find(
        tournament: &Tournament,
        class: Option<ClassEntries>,
        earlier: &Marking,
        out: &Path,
    ) -> Result<Self, Error> {
        let mut warnings = tournament.warnings.clone();
        let marking = match &class {
            Some(class) => Marking::of_a_class(tournament, class)?,
            None => Marking::of_a_download(tournament, earlier, &mut warnings)?,
        };
        let has_a_canvas_roster = marking
            .roster
            .as_ref()
            .is_some_and(|roster| roster.is_of(GradebookKind::Canvas));
        let search = |path: &PathBuf| {
            Download::find(&Search {
                path,
                out,
                assignment: tournament.assignment.as_deref(),
                has_a_canvas_roster,
            })
        };
        let download = tournament
            .submissions
            .as_ref()
            .map(search)
            .transpose()
            .map_err(as_an_error)?
            .unwrap_or_default();
        warnings.extend(download.notes);
        let of_a_class = class.map(|class| class.teams).unwrap_or_default();
        let taken: Vec<String> = tournament
            .bots
            .iter()
            .map(|(name, _)| name.clone())
            .collect();
        let found = taken.len() + download.deliveries.len() + of_a_class.len();
        if !(1..=MAX_ENTRANTS).contains(&found) {
            return Err(text!("tournament-entrant-count", found, most = MAX_ENTRANTS).into());
        }
        let named = named_hand_ins(
            download.deliveries,
            &tournament.teams,
            &marking.reconciled()?,
            &taken,
            &mut warnings,
        )
        .map_err(|mistake| Error::in_file("[[team]]".as_ref(), &mistake))?;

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
        let mut entrants = Self {
            marking,
            warnings,
            secrets,
            _unpacked: download.scratch,
            ..Self::default()
        };
        entrants.add_bots(tournament, out)?;
        for team in named {
            entrants.add_hand_in(
                team.name,
                team.delivery.owner,
                Source::Class,
                team.corrections,
                team.delivery.files,
            )?;
        }
        for ClassEntry {
            name,
            owner,
            copy,
            lone_file,
            corrections,
            ..
        } in of_a_class
        {
            let opened = match copy {
                Ok(copy) => HandIn::of_copy(&copy, lone_file)
                    .map_err(MachineFault::at(&copy))?
                    .within_the_limits(),
                Err(fault) => Err(fault.into()),
            };
            entrants.add_hand_in(name, owner, Source::Class, corrections, opened)?;
        }
        Ok(entrants)
    }

    fn add_bots(&mut self, tournament: &Tournament, out: &Path) -> Result<(), MachineFault> {
        let all_secrets = tournament
            .conditions
            .secrets
            .iter()
            .chain(&self.secrets)
            .map(PathBuf::as_path)
            .chain([out]);
        let not_a_programs: Vec<PathBuf> = all_secrets
            .filter_map(|path| dunce::canonicalize(path).ok())
            .collect();
        // Many tables may name one large folder.
        let mut fingerprints = HashMap::new();
        for (name, bot) in tournament.bots.iter().cloned() {
            let player = match bot {
                ListedBot::BuiltIn(level) => Player::BuiltIn(level),
                ListedBot::HandIn { as_written, path } => {
                    self.add_hand_in(
                        name,
                        Owner::default(),
                        Source::Program(as_written),
                        Corrections::default(),
                        HandIn::open(&path),
                    )?;
                    self.secrets.push(path);
                    continue;
                }
                ListedBot::Command { table, program } => {
                    let known = fingerprints
                        .entry((program.launch.home.path().to_owned(), table.command.clone()));
                    let fingerprint = known
                        .or_insert_with(|| fingerprint_of(&program.launch, &not_a_programs))
                        .clone();
                    self.commands.push((name.clone(), program));
                    let source = Source::Command(table);
                    Player::Program(Files {
                        source,
                        fingerprint,
                        lone_file: None,
                        corrections: Corrections::default(),
                        fault: None,
                    })
                }
            };
            self.all.push(Entrant {
                name,
                player,
                owner: Owner::default(),
            });
        }
        Ok(())
    }

    fn add_hand_in(
        &mut self,
        name: String,
        owner: Owner,
        source: Source,
        corrections: Corrections,
        opened: Result<HandIn, Unusable>,
    ) -> Result<(), MachineFault> {
        let opened = OpenedHandIn::of(opened, source, corrections, &name)?;
        self.all.push(Entrant {
            name,
            player: Player::Program(opened.files.clone()),
            owner,
        });
        self.hand_ins.push(opened);
        Ok(())
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.all
            .iter()
            .any(|entrant| matches!(entrant.player, Player::Program(_)))
    }

    /// Copies each hand-in that the competition names into its folder.
    pub(crate) fn keep_copies(&self, results: &Results) -> Result<(), MachineFault> {
        let records = &results.competition().records;
        let named: HashSet<_> = records
            .present_teams()
            .filter_map(|team| Some(&records.submission_of(team)?.fingerprint))
            .collect();
        let mut hand_ins = self
            .hand_ins
            .iter()
            .filter(|hand_in| named.contains(&hand_in.files.fingerprint));
        hand_ins.try_for_each(|hand_in| hand_in.keep_copy(results.dir()))
    }
}

fn as_an_error(fault: DownloadFault) -> Error {
    match fault {
        DownloadFault::Machine(fault) => fault.into(),
        DownloadFault::Unreadable { path, fault } => Error::in_file(&path, &fault),
        DownloadFault::WhichAssignment(mistake) => mistake.into(),
    }
}
