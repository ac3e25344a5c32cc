//! Who wants to take part now, and how that differs from who began.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use battleship_files::ScratchFolder;
use battleship_lang::{Text, text};
use battleship_programs::fingerprint_of;
use battleship_protocol::name_key;

use crate::folder::{Listed, Manifest, TeamState};
use crate::hand_in::Class;
use crate::tournament_file::{EntryPlayer, MAX_ENTRANTS};
use crate::{Error, Player, Submission, Tournament};

pub(super) struct Candidate {
    pub(super) listed: Listed,
    pub(super) source: Source,
}

pub(super) enum Source {
    Ready(Player),
    HandIn(Box<Submission>),
}

pub(super) struct Roster {
    pub(super) candidates: Vec<Candidate>,
    pub(super) warnings: Vec<Text>,
    /// Where the hand-ins are, which none of them may read.
    pub(super) secrets: Vec<PathBuf>,
    _scratch: Option<ScratchFolder>,
}

impl Roster {
    pub(super) fn find(tournament: &Tournament, out: &Path) -> Result<Self, Error> {
        let taken: Vec<String> = tournament.entries.iter().map(|entry| entry.name.clone()).collect();
        let class = tournament
            .submissions
            .as_ref()
            .map(|path| Class::find(path, &taken, Some(out)))
            .transpose()?
            .unwrap_or_default();
        let mut secrets = Vec::from_iter(tournament.submissions.clone());
        secrets.extend(class.scratch.as_ref().map(|scratch| scratch.path().into()));
        let not_its_own =
            tournament.conditions.secrets.iter().chain(&secrets).map(PathBuf::as_path).chain([out]);
        let not_its_own: Vec<PathBuf> =
            not_its_own.filter_map(|path| dunce::canonicalize(path).ok()).collect();

        let (mut candidates, mut fingerprints) = (Vec::new(), HashMap::new());
        let hand_in = |name, spelling, submission: Submission| {
            let state = TeamState {
                fingerprint: Some(submission.fingerprint()),
                is_hand_in: true,
                is_withdrawn: false,
            };
            Candidate { listed: Listed { name, spelling, state }, source: Source::HandIn(submission.into()) }
        };
        for entry in tournament.entries.iter().cloned() {
            let player = match entry.player {
                EntryPlayer::Ready(player) => player,
                EntryPlayer::HandIn(path) => {
                    candidates.push(hand_in(entry.name, entry.spelling, Submission::open(&path)));
                    secrets.push(path);
                    continue;
                }
            };
            let fingerprint = match &player {
                Player::Builtin(_) => None,
                Player::Program(program) => {
                    let known = fingerprints
                        .entry((program.launch.home.path().to_owned(), program.launch.command.clone()));
                    known.or_insert_with(|| fingerprint_of(&program.launch, &not_its_own)).clone()
                }
            };
            let state = TeamState { fingerprint, ..TeamState::default() };
            candidates.push(Candidate {
                listed: Listed { name: entry.name, spelling: entry.spelling, state },
                source: Source::Ready(player),
            });
        }
        candidates.extend(
            class
                .hand_ins
                .into_iter()
                .map(|(name, submission)| hand_in(name, serde_json::Value::Null, submission)),
        );
        if !(2..=MAX_ENTRANTS).contains(&candidates.len()) {
            return Err(Error::EntrantCount { found: candidates.len(), most: MAX_ENTRANTS });
        }
        for candidate in &candidates {
            if let Source::HandIn(submission) = &candidate.source
                && let Some(cause) = submission.machine_fault()
            {
                return Err(Error::CannotBuild { team: candidate.listed.name.clone(), cause });
            }
        }
        Ok(Self { candidates, warnings: class.warnings, secrets, _scratch: class.scratch })
    }

    pub(super) fn has_programs(&self) -> bool {
        self.candidates.iter().any(|candidate| !matches!(candidate.source, Source::Ready(Player::Builtin(_))))
    }

    pub(super) fn named(&self, name: &str) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.listed.name == name)
    }

    /// Whether a `[[bot]]` has been added, removed or edited. Its games cannot go on without an update.
    pub(super) fn has_other_tables(&self, earlier: &Manifest) -> bool {
        let mut now: Vec<_> = self
            .candidates
            .iter()
            .map(|it| (&it.listed.name, &it.listed.spelling))
            .filter(|it| !it.1.is_null())
            .collect();
        let mut then: Vec<_> = earlier
            .present()
            .map(|team| (&earlier.names[team], earlier.spelling(team)))
            .filter(|it| !it.1.is_null())
            .collect();
        now.sort_by_key(|it| it.0);
        then.sort_by_key(|it| it.0);
        now != then
    }

    /// The entrant whose name a teacher has typed.
    pub(super) fn called(&self, typed: &str) -> Result<&Candidate, Error> {
        let is_alike = |candidate: &&Candidate| name_key(&candidate.listed.name) == name_key(typed);
        self.named(typed).or(self.candidates.iter().find(is_alike)).ok_or_else(|| Error::NoSuchTeam {
            name: typed.into(),
            teams: self.candidates.iter().map(|candidate| candidate.listed.name.clone()).collect(),
        })
    }

    /// A line for each team that has changed, come or gone, with what the run does about it.
    pub(super) fn changes_since(&self, earlier: &Manifest, is_update: bool) -> Vec<Text> {
        let present: Vec<&String> = earlier.present().map(|team| &earlier.names[team]).collect();
        let changed =
            self.candidates.iter().map(|it| &it.listed).filter(|listed| earlier.has_changed(listed));
        let changed = changed.map(|Listed { name, .. }| match (present.contains(&name), is_update) {
            (true, false) => text!("team-changed-ignored", name),
            (true, true) => text!("team-changed", name),
            (false, false) => text!("team-new-ignored", name),
            (false, true) => text!("team-new", name),
        });
        let gone = present
            .iter()
            .filter(|name| self.named(name).is_none())
            .map(|name| if is_update { text!("team-left", name) } else { text!("team-left-ignored", name) });
        changed.chain(gone).collect()
    }
}
