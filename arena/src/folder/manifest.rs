//! The file that says which tournament a folder holds.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use battleship_engine::{Dice, Rules};
use battleship_lang::{Text, text};
use battleship_server::{ListedGame, STATE_FOLDER, StoreError};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::playoff::PlayoffRules;
use crate::schedule::{Pair, Schedule};
use crate::{Error, Tournament};

pub(super) const MANIFEST: &str = "tournament.json";
const FORMAT: u32 = 2;

/// All that decides a tournament's games. It holds the seed, so it lives in the owner-only state folder.
///
/// Format 1 lacks every key that has a default here.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) rules: Rules,
    pub(crate) games_per_pair: u64,
    #[serde(default)]
    pub(crate) series: bool,
    #[serde(default)]
    pub(crate) playoff: Option<PlayoffRules>,
    move_timeout_ms: u64,
    /// `None` for the usual one.
    #[serde(default)]
    start_timeout_ms: Option<u64>,
    #[serde(default)]
    no_pause: bool,
    memory_mb: u64,
    pub(crate) seed: u64,
    /// The roster. A team keeps its place in it for good, even if it withdraws.
    pub(crate) names: Vec<String>,
    /// Each team's `[[bot]]` table. Null for a hand-in of the class's folder.
    bots: Vec<Value>,
    #[serde(default)]
    pub(crate) teams: Vec<TeamState>,
    #[serde(default)]
    pub(crate) schedule: Schedule,
    /// The number from which the games of the final count.
    #[serde(default)]
    first_playoff_id: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TeamState {
    /// Of its files. `None` for a built-in bot, and where it is not known.
    pub(crate) fingerprint: Option<String>,
    pub(crate) is_hand_in: bool,
    pub(crate) is_withdrawn: bool,
}

/// An entrant as it is now.
pub(crate) struct Listed {
    pub(crate) name: String,
    pub(crate) spelling: Value,
    pub(crate) state: TeamState,
}

impl Manifest {
    /// With no teams yet. Without a seed in its file, a tournament keeps the one that it began with.
    pub(crate) fn of(tournament: &Tournament, earlier: Option<&Self>) -> Self {
        let conditions = &tournament.conditions;
        let seed = tournament.seed.or(earlier.map(|earlier| earlier.seed));
        Self {
            format: FORMAT,
            rules: conditions.rules.clone(),
            games_per_pair: tournament.games_per_pair,
            series: tournament.series,
            playoff: tournament.playoff,
            move_timeout_ms: conditions.move_timeout.as_millis() as u64,
            start_timeout_ms: conditions.start_timeout.map(|time| time.as_millis() as u64),
            no_pause: !conditions.pause,
            memory_mb: conditions.memory_mb,
            seed: seed.unwrap_or_else(|| Dice::unseeded().seed()),
            names: Vec::new(),
            bots: Vec::new(),
            teams: Vec::new(),
            schedule: Schedule::default(),
            first_playoff_id: 1,
        }
    }

    pub(crate) fn read(dir: &Path) -> Result<Option<Self>, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: i32,
        }
        let path = dir.join(STATE_FOLDER).join(MANIFEST);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(Error::at(&path))?,
        };
        if let Ok(Version { format: version }) = serde_json::from_slice(&bytes)
            && version > FORMAT as i32
        {
            return Err(StoreError::Newer { path, version }.into());
        }
        let damaged = |cause: Text| Error::from(StoreError::Damaged { path: path.clone(), cause });
        let mut manifest: Self = serde_json::from_slice(&bytes)
            .map_err(|error| damaged(text!("store-unreadable", error = error.to_string())))?;
        let count = manifest.names.len();
        if manifest.format == 1 {
            manifest.teams = vec![TeamState::default(); count];
            manifest.schedule = Schedule::new(&vec![true; count], manifest.games_per_pair);
            (manifest.format, manifest.first_playoff_id) = (FORMAT, manifest.schedule.next_id());
        }
        if (manifest.bots.len(), manifest.teams.len()) != (count, count) || !manifest.schedule.fits(count) {
            return Err(damaged(text!("store-teams-disagree")));
        }
        Ok(Some(manifest))
    }

    /// Which setting of `other` would change the games, apart from their number and the final.
    pub(crate) fn other_setting(&self, other: &Self) -> Option<Text> {
        let limits = |it: &Self| (it.move_timeout_ms, it.start_timeout_ms, it.no_pause, it.memory_mb);
        let differences = [
            (self.rules != other.rules, text!("difference-rules")),
            (limits(self) != limits(other), text!("difference-limits")),
            (self.series != other.series, text!("difference-series")),
            (self.seed != other.seed, text!("difference-seed")),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    /// What makes `other` a shard of another tournament. A program that was built on each machine may differ.
    pub(super) fn difference(&self, other: &Self) -> Option<Text> {
        let hand_ins =
            |it: &Self| it.teams.iter().filter(|team| team.is_hand_in).cloned().collect::<Vec<_>>();
        let has_other_games = self.games_per_pair != other.games_per_pair;
        let has_other_bots =
            (&self.names, &self.bots, &self.schedule) != (&other.names, &other.bots, &other.schedule);
        (self.other_setting(other))
            .or((self.playoff != other.playoff).then(|| text!("difference-playoff")))
            .or(has_other_games.then(|| text!("difference-games")))
            .or((has_other_bots || hand_ins(self) != hand_ins(other)).then(|| text!("difference-bots")))
    }

    pub(crate) fn place_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The places of the teams that have not withdrawn.
    pub(crate) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&team| !self.teams[team].is_withdrawn)
    }

    pub(crate) fn is_builtin(&self, team: usize) -> bool {
        !self.bots[team]["builtin"].is_null()
    }

    pub(crate) fn spelling(&self, team: usize) -> &Value {
        &self.bots[team]
    }

    /// Whether it is new, or has other files or another `[[bot]]` table than it had.
    pub(crate) fn has_changed(&self, now: &Listed) -> bool {
        self.present().find(|&team| self.names[team] == now.name).is_none_or(|team| {
            let fingerprints = self.teams[team].fingerprint.as_ref().zip(now.state.fingerprint.as_ref());
            self.bots[team] != now.spelling || fingerprints.is_some_and(|(old, new)| old != new)
        })
    }

    /// The teams that have not withdrawn, as it knows them.
    pub(crate) fn listed(&self) -> Vec<Listed> {
        let listed = |team: usize| Listed {
            name: self.names[team].clone(),
            spelling: self.bots[team].clone(),
            state: self.teams[team].clone(),
        };
        self.present().map(listed).collect()
    }

    /// Another final gets new numbers, which supersedes the games of the old one.
    pub(crate) fn set_playoff(&mut self, playoff: Option<PlayoffRules>) {
        if playoff != self.playoff {
            self.first_playoff_id = self.playoff_ids().end;
            self.playoff = playoff;
        }
    }

    /// Takes in the `entrants`, each with whether it can play, and withdraws all others. Those that are named in `anew`
    /// play all their games again, as those that have changed do.
    pub(crate) fn update(&mut self, entrants: &[(&Listed, bool)], anew: &[String], games_per_pair: u64) {
        let mut changed = vec![false; self.names.len()];
        let mut plays = changed.clone();
        let were_changed: Vec<bool> = entrants
            .iter()
            .map(|(listed, _)| self.has_changed(listed) || anew.contains(&listed.name))
            .collect();
        for team in &mut self.teams {
            team.is_withdrawn = true;
        }
        for (&(listed, can_play), has_changed) in entrants.iter().zip(were_changed) {
            let team = self.place_of(&listed.name).unwrap_or(self.names.len());
            if team == self.names.len() {
                self.names.push(listed.name.clone());
                self.bots.push(Value::Null);
                self.teams.push(TeamState::default());
                changed.push(true);
                plays.push(false);
            }
            (self.bots[team], self.teams[team]) = (listed.spelling.clone(), listed.state.clone());
            (plays[team], changed[team]) = (can_play, has_changed || !self.schedule.plays(team));
        }
        let more_rounds =
            if self.schedule == Schedule::default() { 0 } else { self.games_per_pair }..games_per_pair;
        let is_the_same = (0..plays.len())
            .all(|team| plays[team] == self.schedule.plays(team) && !(plays[team] && changed[team]));
        if is_the_same && more_rounds.is_empty() {
            return;
        }
        // The numbers of the final are skipped whether or not it was played, so that all shards agree.
        let first_id = if self.schedule == Schedule::default() { 1 } else { self.playoff_ids().end };
        self.schedule.update(&plays, &changed, more_rounds, first_id);
        (self.games_per_pair, self.first_playoff_id) =
            (games_per_pair, self.schedule.next_id().max(first_id));
    }

    /// The numbers that are kept for the final.
    pub(crate) fn playoff_ids(&self) -> Range<u64> {
        self.first_playoff_id..self.first_playoff_id + self.playoff.map_or(0, PlayoffRules::most_games)
    }

    /// Finds the pair of a stored game, if the game counts for the standings.
    pub(crate) fn counted_pair(&self) -> impl Fn(&ListedGame) -> Option<Pair> {
        let places: HashMap<&String, usize> = self.names.iter().zip(0..).collect();
        move |game| {
            let (a, b) = (*places.get(&game.names.first)?, *places.get(&game.names.second)?);
            Some([a.min(b), a.max(b)]).filter(|&pair| self.schedule.counts(game.id, pair))
        }
    }
}
