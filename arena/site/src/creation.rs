//! Making a class's folder.

use std::fs;
use std::path::Path;

use battleship_bots::Level;
use battleship_classroom::{Evidence, People, as_a_name};
use battleship_competition::{Competition, Error, write_result};
use battleship_engine::Dice;
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_server::bot_name;
use battleship_settings::CLASS_FILE;
use battleship_store::{BuildId, Entry, Record, STATE_FOLDER, TeamId, TournamentStore};
use battleship_tournament::{ClassKeys, Tournament, read_roster};

use crate::loading::write_format;
use crate::people_edits::{edits_for, new_team, weigh};
use crate::records::{Access, Edit, SiteRecord, as_records, new_secret};
use crate::register::Register;

/// They give the first team somebody to meet, and all teams something to aim at.
const LADDER_BOTS: [Level; 3] = [Level::Starter, Level::Hunter, Level::Expert];
const DAYS_TO_THE_DEADLINE: u64 = 28;

/// The `roster` is copied into the folder. Returns what the teacher should read of it.
pub fn create_class(dir: &Path, lang: Lang, roster: Option<&Path>) -> Result<Vec<Text>, Error> {
    if dir.join(CLASS_FILE).exists() || dir.join(STATE_FOLDER).exists() {
        return Err(Error::folder_in_use(dir));
    }
    let listed = roster.map(read_roster).transpose()?;
    let mut competition =
        Competition::new(Tournament::of_hand_ins(dir).settings(Dice::unseeded().seed()));
    let site = SiteRecord {
        id: new_secret()[..8].into(),
        teacher: Access::new(),
        assistants: Vec::new(),
        registration: None,
        address: None,
        first_build: BuildId(0),
        held_hand_ins: Vec::new(),
        milestones: Vec::new(),
    };
    let mut register = Register::new(site.clone());
    register.people = People::with_teams_from(TeamId(LADDER_BOTS.len()));
    let mut edits = vec![
        Edit::Record(competition.own_record()),
        Edit::Site(site),
        Edit::People(register.people.clone()),
    ];
    for (level, id) in LADDER_BOTS.into_iter().zip(0..) {
        let team = new_team(TeamId(id), bot_name(level), Entry::BuiltIn(level));
        edits.push(Edit::Record(competition.apply(Record::Team(team))));
    }
    let reconciled = weigh(
        &register,
        Evidence {
            form: None,
            roster: listed.as_ref(),
        },
        unix_time(),
    )?;
    edits.extend(edits_for(
        &register,
        &competition.records,
        &reconciled,
        None,
        unix_time(),
    ));

    let roster_name = roster.map(|path| copy_into(dir, path)).transpose()?;
    let mut store = TournamentStore::open(&dir.join(STATE_FOLDER))?;
    store.add_class_tables()?;
    store.write(&as_records(&edits, 0))?;
    write_result(
        &dir.join(CLASS_FILE),
        Ok(class_file(dir, lang, roster_name).into()),
    )?;
    write_format(dir)?;
    let summary = listed
        .iter()
        .flat_map(|roster| [roster.columns.to_text(), reconciled.people.summary()]);
    Ok(summary
        .chain(reconciled.doubts.iter().map(Explain::to_text))
        .collect())
}

/// Returns the file's name.
fn copy_into(dir: &Path, file: &Path) -> Result<String, Error> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let content = fs::read(file).map_err(MachineFault::at(file))?;
    match fs::read(dir.join(&*name)) {
        Ok(there) if there != content => return Err(Error::folder_in_use(dir)),
        _ => write_result(&dir.join(&*name), Ok(content))?,
    }
    Ok(name.into())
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
