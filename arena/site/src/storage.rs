//! What keeps a term within its disk: deleting a version's files, and forgetting old games. `docs/hosting.md` states the bounds.

use battleship_competition::Error;
use battleship_files::ScratchFolder;
use battleship_lang::{Explain, text};
use battleship_store::{BuildId, Entry, Record, SubmissionId, TeamId};

use crate::class::Class;
use crate::copies::remove_needless_copies;
use crate::marked_work::marked_version;
use crate::records::{Deed, Edit, Version, Visitor};
use crate::refusal::Refusal;
use crate::uploads::check_open;

/// Of each team's games that no longer count, as one of the two versions has left the ladder.
pub(crate) const OLD_GAMES_KEPT: usize = 100;
/// Finding the old games reads a row of every game.
const SECONDS_BETWEEN_FORGETTING: u64 = 60;

/// What has yet to be removed.
#[derive(Default)]
pub(crate) struct Tidying {
    has_needless_copies: bool,
    /// Who was on the ladder when old games were last forgotten, and when that was.
    players: Vec<(TeamId, Option<BuildId>)>,
    last_forgetting: u64,
}

/// A team keeps each version that it would be marked on, even if that does not play.
pub(crate) fn can_lose_its_files(class: &Class, version: SubmissionId) -> bool {
    let (register, team) = (&class.register, class.records()[version].team);
    let entered = register.chosen(team).or(register.newest(team));
    let enrolment = &register.enrolments[&team];
    let is_needed_for = |(id, _)| {
        [
            marked_version(register, class.competition(), team, id),
            register.chosen_for(team, id),
            enrolment.picked(id),
        ]
        .contains(&Some(version))
    };
    let stored = &register.versions[version.0];
    // Nothing is chosen for a team that is excluded or dormant, and yet it may come back.
    let takes_part = enrolment.exclusion.is_none() && register.members.contains_key(&team);
    stored.has_files()
        && (takes_part || stored.is_withdrawn)
        && entered != Some(version)
        && !register.milestones().any(is_needed_for)
        && register
            .contenders(team)
            .all(|contender| contender != version)
        && !register.unjudged(team).contains(&version)
        && !class.driver.is_building(version)
}

/// The version keeps its row and its results, and never plays again. What the staff have withdrawn, only they can delete.
pub fn delete_files(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    number: usize,
) -> Result<(), Refusal> {
    let register = &class.register;
    let is_staff = register.is_staff_of(by, team);
    if !is_staff {
        (register.own_team(by).filter(|&own| own == team)).ok_or(Refusal::NoSuchThing)?;
        check_open(class, register.enrolment(team)?, class.now)?;
    }
    let submission = register.version_of(team, number)?;
    let version = &register.versions[submission.0];
    if version.are_files_deleted {
        return Ok(());
    }
    if !can_lose_its_files(class, submission) || (version.is_withdrawn && !is_staff) {
        return Err(text!("site-files-are-needed").into());
    }
    class.commit(vec![
        Edit::Version(Version {
            are_files_deleted: true,
            ..version.clone()
        }),
        class.act(by, Some(team), Deed::DeletedFiles { version: number }),
    ])?;
    class.tidying.has_needless_copies = true;
    Ok(())
}

impl Class {
    /// Removes what a kill has left. It writes nothing to the store, so it can make room on a full disk.
    pub(crate) fn remove_leftovers(&mut self) {
        // Making one removes those that were abandoned. If that fails, so will an upload, which says why.
        let _ = ScratchFolder::new();
        self.tidying.has_needless_copies = true;
        if let Err(fault) = self.remove_copies() {
            self.note_fault(fault.to_text());
        }
    }

    /// The driver must have heard what each team plays with.
    pub(crate) fn tidy(&mut self) -> Result<(), Error> {
        self.remove_copies()?;
        self.forget_old_games()
    }

    fn remove_copies(&mut self) -> Result<(), Error> {
        // A marking may not have made its own copies yet.
        if self.tidying.has_needless_copies && !self.marker.is_running() {
            let removed = remove_needless_copies(self.dir(), &self.register, self.records());
            self.tidying.has_needless_copies = matches!(removed, Ok(false));
            removed?;
        }
        Ok(())
    }

    fn forget_old_games(&mut self) -> Result<(), Error> {
        if self.now.abs_diff(self.tidying.last_forgetting) < SECONDS_BETWEEN_FORGETTING {
            return Ok(());
        }
        self.tidying.last_forgetting = self.now;
        let records = self.records();
        let teams = records.teams().iter();
        let players: Vec<_> = teams
            .filter(|team| team.entry != Entry::Nothing)
            .map(|team| (team.id, records.build_of(team).map(|build| build.id)))
            .collect();
        if players != self.tidying.players {
            self.commit(vec![Edit::Record(Record::ForgetLadderGames {
                players: players.clone(),
                kept: OLD_GAMES_KEPT,
            })])?;
            self.tidying.players = players;
        }
        Ok(())
    }
}
