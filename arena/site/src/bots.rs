//! The `[[bot]]` tables of `class.toml`. Each is a team of nobody's, which is on the ladder and in no marking.

use std::collections::BTreeMap;

use battleship_competition::Files;
use battleship_store::{Entry, Record, Source, StoreError, TeamId};
use battleship_tournament::Player;

use crate::class::Class;
use crate::people_edits::{new_team, team_edits};
use crate::records::{Edit, Enrolment, Version};
use crate::uploads::BLOCK_BYTES;

impl Class {
    /// Their files must have been copied. One that is no longer listed leaves the ladder, and keeps its games.
    pub(crate) fn take_in_bots(
        &mut self,
        players: Vec<(String, Player)>,
    ) -> Result<(), StoreError> {
        let mut listed = BTreeMap::new();
        for (name, player) in players {
            let team = self.team_of_bot(&name)?;
            let level = match player {
                Player::BuiltIn(level) => Some(level),
                Player::Program(files) => {
                    self.take_in_files_of_bot(team, name, &files)?;
                    None
                }
            };
            listed.insert(team, level);
        }
        self.register.listed_bots = listed;
        // A team of students may have had a bot's name.
        self.commit(team_edits(&self.register.people, self.records()))
    }

    fn team_of_bot(&mut self, name: &str) -> Result<TeamId, StoreError> {
        let mut enrolments = self.register.enrolments.values();
        if let Some(known) = enrolments.find(|enrolment| enrolment.bot.as_deref() == Some(name)) {
            return Ok(known.team);
        }
        let mut people = self.register.people.clone();
        let team = people.reserve_team_id();
        self.commit(vec![
            Edit::Record(Record::Team(new_team(team, name.into(), Entry::Nothing))),
            Edit::Enrolment(Enrolment {
                bot: Some(name.into()),
                ..Enrolment::new(team)
            }),
            Edit::People(people),
        ])?;
        Ok(team)
    }

    fn take_in_files_of_bot(
        &mut self,
        team: TeamId,
        name: String,
        files: &Files,
    ) -> Result<(), StoreError> {
        if self
            .register
            .newest(team)
            .is_some_and(|newest| files.are_those_of(&self.records()[newest]))
        {
            return Ok(());
        }
        // Its size counts against nobody's allowance, and only says whether it has a copy.
        let has_a_copy = files.fault.is_none() && !matches!(files.source, Source::Command(_));
        let version = Version::new(
            self.records().next_submission_id(),
            name,
            if has_a_copy { BLOCK_BYTES } else { 0 },
        );
        let admitted = self.competition().admit(team, files, self.now).into_iter();
        self.commit(
            admitted
                .map(Edit::Record)
                .chain([Edit::Version(version)])
                .collect(),
        )
    }
}
