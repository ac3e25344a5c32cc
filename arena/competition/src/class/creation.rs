//! Making a class's folder, and bringing it in line with its `class.toml` and its roster.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use battleship_bots::Level;
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Lang, tr};
use battleship_protocol::name_key;
use battleship_ranking::Scale;
use battleship_store::{
    Account, Author, BuildId, Entry, Owner, Platform, Record, STATE_FOLDER, Team, TeamId,
    TournamentStore, is_a_tournaments_folder,
};
use serde_json::json;

use super::access::new_secret;
use super::records::{Access, Change, Enrolment, Site};
use super::register::Register;
use super::{CLASS_FILE, Class, ClassKeys, FORMAT, FORMAT_FILE, is_a_class_folder};
use crate::entrants::read_roster;
use crate::naming::as_a_name;
use crate::roster::RosterRow;
use crate::run::own_paths;
use crate::settings::Settings;
use crate::tournament_file::MAX_ENTRANTS;
use crate::{Competition, Error, GradebookKind, Roster, Tournament, write_result};

/// They give the first team somebody to meet, and all teams something to aim at.
const LADDER_BOTS: [Level; 3] = [Level::Starter, Level::Hunter, Level::Expert];
const DAYS_TO_THE_DEADLINE: u64 = 28;

/// Returns how many teams the `roster` has. It is copied into the folder.
pub fn create_class(dir: &Path, lang: Lang, roster: Option<&Path>) -> Result<usize, Error> {
    if is_a_class_folder(dir)
        || is_a_tournaments_folder(dir)
        || dir.join(CLASS_FILE).exists()
        || dir.join(STATE_FOLDER).exists()
    {
        return Err(Error::FolderInUse(dir.into()));
    }
    let teams = roster
        .map(|path| read_roster(path).and_then(|roster| Ok(roster_teams(&roster)?.len())))
        .transpose()?;
    let mut roster_name = None;
    if let Some(path) = roster {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let content = fs::read(path).map_err(MachineFault::at(path))?;
        match fs::read(dir.join(&*name)) {
            Ok(there) if there != content => return Err(Error::FolderInUse(dir.into())),
            _ => write_result(&dir.join(&*name), Ok(content))?,
        }
        roster_name = Some(name.into_owned());
    }

    let mut competition = Competition::new(Settings::of(&Tournament::of_hand_ins(dir), None));
    let site = Site {
        id: new_secret()[..8].into(),
        teacher: Access::new(),
        registration: None,
        address: None,
        first_build: BuildId(0),
    };
    let mut records = vec![competition.own_record(), Change::Site(site).to_record()];
    records.extend(LADDER_BOTS.into_iter().zip(0..).map(|(level, id)| {
        Record::Team(Team {
            entry: Entry::BuiltIn(level),
            ..new_team(
                TeamId(id),
                format!("{} ({level})", tr!(lang, "class-house")),
            )
        })
    }));
    let mut store = TournamentStore::open(&dir.join(STATE_FOLDER))?;
    store.add_class_tables()?;
    store.write(&records)?;
    write_result(
        &dir.join(CLASS_FILE),
        Ok(class_file(dir, lang, roster_name).into()),
    )?;
    write_result(
        &dir.join(STATE_FOLDER).join(FORMAT_FILE),
        Ok(json!({ "format": FORMAT }).to_string().into()),
    )?;
    Ok(teams.unwrap_or(0))
}

fn class_file(dir: &Path, lang: Lang, roster: Option<String>) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let name = std::path::absolute(dir)
        .ok()
        .and_then(|dir| Some(dir.file_name()?.to_string_lossy().into_owned()));
    let title = quoted(&as_a_name(&name.unwrap_or_default()));
    let day = ClassKeys::default().local(unix_time() + DAYS_TO_THE_DEADLINE * 86_400);
    let deadline = quoted(&day.strftime("%Y-%m-%d 23:59 %:Q").to_string());
    let roster = roster.map_or("# roster = \"alumnos.xlsx\"".into(), |name| {
        format!("roster = {}", quoted(&name))
    });
    let comment = |text: String| {
        text.lines()
            .map(|line| format!("# {line}\n"))
            .collect::<String>()
    };
    [
        comment(tr!(lang, "class-file-intro")),
        format!("title = {title}\n"),
        comment(tr!(lang, "class-file-deadline"))
            + &format!(
                "deadline = {deadline}\nsubmissions_per_day = {}\n",
                ClassKeys::default().submissions_per_day
            ),
        comment(tr!(lang, "class-file-roster")) + &roster + "\n",
        comment(tr!(lang, "class-file-rules")) + "rules = \"classic\"\n",
        comment(tr!(lang, "class-file-limits")) + "move_timeout = 5\nmemory_mb = 512\n",
        comment(tr!(lang, "class-file-final")) + "games = 10\nplayoff = 4\n",
        comment(tr!(lang, "class-file-marks"))
            + "[marks]\nout_of = 20\nplays = 8\nshooting = 8\nleague = 4\n",
    ]
    .join("\n")
}

fn new_team(id: TeamId, name: String) -> Team {
    Team {
        id,
        name,
        entry: Entry::Nothing,
        is_withdrawn: false,
        scheduled: None,
        owner: Owner::default(),
    }
}

/// A team of the roster, or a student who is in none.
pub(super) struct RosterTeam {
    pub(super) key: String,
    name: String,
    members: Vec<Author>,
    /// Their places in the roster.
    pub(super) students: Vec<usize>,
}

pub(super) fn roster_teams(roster: &Roster) -> Result<Vec<RosterTeam>, Error> {
    let platform = roster
        .gradebook
        .as_ref()
        .and_then(|gradebook| match gradebook.kind {
            GradebookKind::Canvas => Some(Platform::Canvas),
            // Moodle would take a student's number for a group's, and hand their page to that group.
            GradebookKind::Moodle => (!gradebook.has_groups()).then_some(Platform::Moodle),
        });
    let mut teams: Vec<RosterTeam> = Vec::new();
    for (place, (RosterRow { name, team, id, .. }, key)) in
        roster.students.iter().zip(roster.team_keys()).enumerate()
    {
        let index = teams
            .iter()
            .position(|known| known.key == key)
            .unwrap_or_else(|| {
                teams.push(RosterTeam {
                    key,
                    name: team.as_ref().unwrap_or(name).clone(),
                    members: Vec::new(),
                    students: Vec::new(),
                });
                teams.len() - 1
            });
        let account = platform.zip(id.clone()).map(|(platform, id)| Account {
            platform,
            id,
            attachment: None,
        });
        teams[index].members.push(Author {
            name: name.clone(),
            account,
        });
        teams[index].students.push(place);
    }
    if teams.len() > MAX_ENTRANTS {
        return Err(Error::EntrantCount {
            found: teams.len(),
            most: MAX_ENTRANTS,
        });
    }
    Ok(teams)
}

impl Register {
    /// A team with the next id, and its link. Its `name` is numbered if it is taken.
    pub(super) fn enrol(
        &self,
        name: &str,
        members: Vec<Author>,
        roster_key: Option<String>,
    ) -> (TeamId, Vec<Change>) {
        let taken: HashSet<String> = self
            .records()
            .teams()
            .iter()
            .map(|team| name_key(&team.name))
            .collect();
        let wanted = as_a_name(name);
        let mut names = [wanted.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted:.58} ({number})")));
        let name = names
            .find(|name| !taken.contains(&name_key(name)))
            .unwrap_or_default();
        let team = TeamId(self.records().teams().len());
        let enrolment = Enrolment {
            team,
            access: Access::new(),
            members,
            roster_key,
            picked: None,
            extension: None,
            exclusion: None,
            first_build: BuildId(0),
        };
        (
            team,
            vec![
                Change::Record(Record::Team(new_team(team, name))),
                Change::Enrolment(enrolment),
            ],
        )
    }
}

impl Class {
    pub(super) fn take_in_settings(&self) -> Result<(), Error> {
        let roster = self
            .tournament
            .roster
            .as_deref()
            .map(read_roster)
            .transpose()?;
        let mut register = self.register();
        let mut site = register.site.clone();
        let competition = &mut register.results.competition;
        // The file's seed is the final's. The ladder has one of its own.
        let wanted = Settings::of(
            &Tournament {
                seed: None,
                series: false,
                ..self.tournament.clone()
            },
            Some(&competition.settings),
        );
        if wanted.other_games(&competition.settings).is_some() {
            site.first_build = competition.records.next_build_id();
            competition
                .scale
                .take_if(|_| wanted.rules != competition.settings.rules);
        }
        competition.settings = wanted;
        if competition.scale.is_none() && competition.settings.fleets > 0 {
            competition.scale = Some(Scale::of(&competition.settings.rules));
        }
        competition.own_paths = own_paths(&self.tournament, [&self.dir, &self.dir]);
        let changes = vec![Change::Record(competition.own_record()), Change::Site(site)];
        self.commit(&mut register, changes)?;

        for RosterTeam {
            key, name, members, ..
        } in roster
            .as_ref()
            .map(roster_teams)
            .transpose()?
            .unwrap_or_default()
        {
            let changes = match register
                .enrolments
                .values()
                .find(|known| known.roster_key.as_ref() == Some(&key))
            {
                Some(known) if known.members == members => continue,
                Some(known) => vec![Change::Enrolment(Enrolment {
                    members,
                    ..known.clone()
                })],
                None => register.enrol(&name, members, Some(key)).1,
            };
            self.commit(&mut register, changes)?;
        }
        Ok(())
    }
}
