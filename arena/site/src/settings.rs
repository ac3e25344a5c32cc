//! Taking `class.toml` in, when the class opens and whenever that or a file that it names has changed.

use std::path::Path;
use std::sync::Arc;

use battleship_classroom::Roster;
use battleship_competition::{Competition, Driver, Error};
use battleship_games::BotProgram;
use battleship_lang::{Explain, Text, text};
use battleship_ranking::Scale;
use battleship_settings::{CLASS_FILE, read_text};
use battleship_store::{STATE_FOLDER, is_a_tournaments_folder};
use battleship_tournament::{OpenedBots, Tournament, read_roster};

use crate::class::Class;
use crate::copies::CopiesInUse;
use crate::marking::is_kept_for_markings;
use crate::milestones::recognise;
use crate::records::{Act, Deed, Edit, SiteRecord, Visitor, hash};

/// Reads the text of the class's `class.toml`.
pub type ParseSettings = Arc<dyn Fn(&str) -> Result<Tournament, Error> + Send + Sync>;

pub(crate) struct SettingsFile {
    pub(crate) parse: ParseSettings,
    toolchain: String,
    /// Of the files as they were last read, and as they were at the last look.
    stamp_when_read: String,
    stamp_when_seen: String,
    text_when_read: String,
    pub(crate) text_in_force: String,
    /// Who has saved the text that was last read. `None` if it was changed on the disk.
    author: Option<Visitor>,
    /// Why the file was refused, while the settings before it stay.
    pub(crate) fault: Option<Text>,
    /// They change how programs are run, so they are taken in once all that is running has ended.
    pub(crate) waiting: Option<Tournament>,
    /// Those of the `[[bot]]` tables, each with its name.
    pub(crate) commands: Vec<(String, BotProgram)>,
    /// What the terminal has yet to be told.
    pub(crate) news: Vec<Text>,
}

impl SettingsFile {
    pub(crate) fn new(parse: ParseSettings, toolchain: &str) -> Self {
        Self {
            parse,
            toolchain: toolchain.into(),
            stamp_when_read: String::new(),
            stamp_when_seen: String::new(),
            text_when_read: String::new(),
            text_in_force: String::new(),
            author: None,
            fault: None,
            waiting: None,
            commands: Vec::new(),
            news: Vec::new(),
        }
    }

    pub(crate) fn read(&mut self, dir: &Path) -> Result<Tournament, Error> {
        self.stamp_when_read = stamp_of(dir);
        self.text_when_read = text_in(dir)?;
        (self.parse)(&self.text_when_read)
    }
}

pub(crate) fn text_in(dir: &Path) -> Result<String, Text> {
    read_text(&dir.join(CLASS_FILE))
}

/// It changes with `class.toml`, and with each file that this names.
fn stamp_of(dir: &Path) -> String {
    let text = text_in(dir).unwrap_or_default();
    let named = Tournament::paths_named_in(CLASS_FILE.as_ref(), &text).unwrap_or_default();
    let files = named.iter().map(|path| {
        let found = dir.join(path).metadata().ok()?;
        Some(
            found
                .is_file()
                .then(|| (found.len(), found.modified().ok())),
        )
    });
    hash(&format!("{text} {:?}", Vec::from_iter(files)))
}

/// Sets the `competition` and the `site` to these `settings`, in memory. What was judged under other rules or limits becomes void.
pub(crate) fn adapt(competition: &mut Competition, site: &mut SiteRecord, settings: &Tournament) {
    if has_other_games(competition, settings) {
        site.first_build = competition.records.next_build_id();
    }
    let wanted = of_the_ladder(competition, settings);
    competition
        .scale
        .take_if(|_| wanted.rules != competition.settings.rules);
    competition.settings = wanted;
    if competition.scale.is_none() && competition.settings.fleets > 0 {
        competition.scale = Some(Scale::of(&competition.settings.rules));
    }
    site.milestones = recognise(&site.milestones, &settings.class_keys.milestones);
}

pub(crate) fn has_other_games(competition: &Competition, settings: &Tournament) -> bool {
    of_the_ladder(competition, settings)
        .other_games(&competition.settings)
        .is_some()
}

/// The file's seed is for markings. The ladder has one of its own.
fn of_the_ladder(
    competition: &Competition,
    settings: &Tournament,
) -> battleship_competition::Settings {
    let mut of_the_ladder = settings.settings(competition.settings.seed);
    of_the_ladder.series = false;
    of_the_ladder
}

/// All that the workers and the driver are set up with.
fn way_of_running(settings: &Tournament) -> String {
    format!(
        "{:?}",
        (
            &settings.conditions,
            &settings.readable,
            settings.bots(),
            settings.settings(0).measure_limits()
        )
    )
}

/// Whether the `path` is, holds or lies in something that no student may read. A marking's folder need not be there yet.
fn holds_secrets(dir: &Path, settings: &Tournament, path: &Path) -> bool {
    let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.into());
    let path = real(path);
    let private_files = [dir.join(CLASS_FILE)]
        .into_iter()
        .chain(settings.roster.clone());
    let top = path
        .strip_prefix(dir)
        .ok()
        .and_then(|inside| inside.iter().next()?.to_str());
    private_files
        .map(|file| real(&file))
        .any(|file| file.starts_with(&path))
        || top.is_some_and(|top| top == STATE_FOLDER || is_kept_for_markings(top))
        || path.ancestors().any(is_a_tournaments_folder)
}

impl Class {
    /// Call this now and then. A file is read once it has been the same twice, as an editor may be in the middle of saving it.
    pub fn watch_settings(&mut self) {
        let stamp = stamp_of(self.dir());
        let file = &mut self.settings_file;
        let is_steady = std::mem::replace(&mut file.stamp_when_seen, stamp.clone()) == stamp;
        if is_steady && stamp != file.stamp_when_read {
            self.read_settings(None);
        }
    }

    /// For what must not go by settings that are out of date.
    pub(crate) fn read_settings_if_changed(&mut self, author: Option<Visitor>) {
        if stamp_of(self.dir()) != self.settings_file.stamp_when_read {
            self.read_settings(author);
        }
    }

    fn read_settings(&mut self, author: Option<Visitor>) {
        let dir = self.dir().to_owned();
        (self.settings_file.waiting, self.settings_file.author) = (None, author);
        let read = self.settings_file.read(&dir);
        match read.and_then(|settings| self.check_settings(&settings).map(|_| settings)) {
            Err(fault) => self.note_settings(Err(fault)),
            Ok(settings) if way_of_running(&settings) != way_of_running(&self.settings) => {
                (self.settings_file.fault, self.settings_file.waiting) = (None, Some(settings));
            }
            Ok(settings) => {
                let taken = self.take_in_settings(settings);
                self.note_settings(taken);
            }
        }
    }

    /// Whether its owner must let all that is running end, and then call [`Self::take_in_waiting_settings`].
    pub fn has_waiting_settings(&self) -> bool {
        self.settings_file.waiting.is_some()
    }

    /// The class needs new workers afterwards.
    pub fn take_in_waiting_settings(&mut self) {
        if let Some(settings) = self.settings_file.waiting.take() {
            let taken = self.take_in_settings(settings).and_then(|notes| {
                self.driver = Driver::of_a_ladder(&mut self.folder, &self.settings_file.toolchain)?;
                Ok(notes)
            });
            self.reconsider_all();
            self.note_settings(taken);
        }
    }

    fn note_settings(&mut self, taken: Result<Vec<Text>, Error>) {
        let file = &mut self.settings_file;
        file.fault = taken
            .as_ref()
            .err()
            .map(|cause| text!("settings-refused", cause = cause.to_text()));
        file.news
            .extend(file.fault.clone().or(Some(text!("settings-taken-in"))));
        file.news.extend(taken.unwrap_or_default());
    }

    /// Refuses what parses, and yet cannot be this class's. Returns the roster that it names.
    pub(crate) fn check_settings(&self, settings: &Tournament) -> Result<Option<Roster>, Error> {
        let has_begun_so = !self.records().submissions().is_empty()
            && self.settings.why_marks_would_be_luck().is_some();
        if let Some(why) = settings.why_marks_would_be_luck().filter(|_| !has_begun_so) {
            return Err(why.into());
        }
        let keys = &settings.class_keys;
        let mut for_everybody = keys.starter.iter().chain(&keys.statement);
        if let Some(path) = for_everybody.find(|path| holds_secrets(self.dir(), settings, path)) {
            return Err(text!("settings-would-show-secrets", path).into());
        }
        let roster = settings.roster.as_deref().map(read_roster).transpose()?;
        self.weigh_roster(roster.as_ref())?;
        Ok(roster)
    }

    /// Returns what the teacher should read of them.
    pub(crate) fn take_in_settings(&mut self, settings: Tournament) -> Result<Vec<Text>, Error> {
        let roster = self.check_settings(&settings)?;
        let _in_use = CopiesInUse::of(self.dir());
        let bots = OpenedBots::of(&settings, self.dir())?;

        let mut site = self.register.site.clone();
        let own_paths = settings.own_paths([self.dir(), self.dir()]);
        let competition = self.folder.competition_mut();
        let before = (competition.settings.clone(), competition.scale.clone());
        adapt(competition, &mut site, &settings);
        competition.own_paths = own_paths;
        let mut edits = vec![Edit::Record(competition.own_record()), Edit::Site(site)];
        let file = &self.settings_file;
        let is_news = !file.text_in_force.is_empty() && file.text_in_force != file.text_when_read;
        edits.extend(is_news.then(|| {
            Edit::Act(Act {
                time: self.now,
                by: self.settings_file.author,
                team: None,
                deed: Deed::ChangedSettings,
                milestone: String::new(),
            })
        }));
        if let Err(error) = self.commit(edits) {
            let competition = self.folder.competition_mut();
            (competition.settings, competition.scale) = before;
            return Err(error.into());
        }
        self.register.keys = settings.class_keys.clone();
        self.settings = settings.into();
        self.settings_file.text_in_force = self.settings_file.text_when_read.clone();
        self.settings_file.commands = bots.commands;
        let listed = self.take_in_bots(bots.players);
        self.reconsider_all();
        listed?;

        let reconciled = self.take_in_roster(roster, None)?;
        let mut notes = self.settings.warnings.clone();
        notes.extend(self.settings.why_marks_would_be_luck());
        let roster = self
            .register
            .roster
            .iter()
            .filter(|_| !reconciled.changes.is_empty());
        notes.extend(roster.map(|roster| roster.columns.to_text()));
        notes.extend(
            reconciled
                .changes
                .iter()
                .map(|(_, change)| change.to_text()),
        );
        notes.extend(
            (!reconciled.doubts.is_empty())
                .then(|| text!("class-has-doubts", count = reconciled.doubts.len())),
        );
        Ok(notes)
    }

    fn reconsider_all(&mut self) {
        self.reconsider(self.records().teams().iter().map(|team| team.id).collect());
    }
}
