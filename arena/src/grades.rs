//! The facts about each team's program, from which a teacher can give a mark.

use std::collections::HashMap;

use battleship_bots::Level;
use battleship_engine::{Fate, Reason, Side};
use battleship_lang::Text;
use battleship_server::{ListedGame, Remarks, StoredFinding};

use crate::common_fleets::CommonFleets;
use crate::export::{Cell, Sheet};
use crate::findings::new_findings;
use crate::folder::{HandInRecord, Records};
use crate::{Error, Folder, Standings};

/// All that is known of one team's program. The final is left out.
#[derive(Debug, Clone, Default)]
pub struct TeamFacts {
    /// Its name in the standings.
    pub name: String,
    /// Whether it could be started at all.
    pub is_built: bool,
    /// What was recognised, and which commands were run.
    pub story: Vec<Text>,
    /// The compiler's first words.
    pub build_log: String,
    /// The first of each kind, from its build, its check and its games.
    pub findings: Vec<StoredFinding>,
    /// The end of what it printed in its first forfeit.
    pub output: String,
    /// Its games.
    pub games: u64,
    /// Those that it did not forfeit.
    pub finished: u64,
    /// Those that it won at the board.
    pub wins_by_play: u64,
    /// Those that its opponent forfeited.
    pub wins_by_forfeit: u64,
    /// Up to ten are counted in each game.
    pub rejections: u64,
    /// Its mean shots on the common fleets, and how far the 95% interval reaches each way.
    pub shots: Option<(f64, f64)>,
    /// The strongest built-in level that it matches on them.
    pub level: Option<Level>,
}

impl TeamFacts {
    fn count(&mut self, game: &ListedGame, side: Side, remarks: &Remarks) {
        let Some(ending) = game.ending else { return };
        let (has_won, is_by_forfeit) = (ending.fate(side) == Fate::Win, ending.reason == Reason::Forfeit);
        self.games += 1;
        self.finished += u64::from(has_won || !is_by_forfeit);
        self.wins_by_play += u64::from(has_won && !is_by_forfeit);
        self.wins_by_forfeit += u64::from(has_won && is_by_forfeit);
        self.rejections += remarks.rejections.len() as u64;
        self.findings.extend(new_findings(&self.findings, &remarks.findings));
        if let Some(forfeit) = remarks.forfeit.as_ref().filter(|_| self.output.is_empty()) {
            self.output.clone_from(&forfeit.output);
        }
    }
}

impl Folder {
    /// The names of the teams with a program, and whether each is still in the tournament.
    pub fn program_names(&self) -> impl Iterator<Item = (&str, bool)> {
        let programs = (0..self.manifest.names.len()).filter(|&team| !self.manifest.is_builtin(team));
        programs.map(|team| (self.manifest.names[team].as_str(), !self.manifest.teams[team].is_withdrawn))
    }

    /// The hand-ins that did not build, each with the reason.
    pub fn not_built(&self) -> Vec<(String, Vec<StoredFinding>)> {
        let left_out = self.manifest.present().filter(|&team| !self.manifest.schedule.plays(team));
        left_out.map(|team| (self.manifest.names[team].clone(), self.record(team).findings)).collect()
    }

    /// For each team with a program.
    pub fn team_facts(&self) -> Result<Vec<TeamFacts>, Error> {
        let (manifest, fleets) =
            (&self.manifest, CommonFleets::new(&self.manifest.rules, self.manifest.seed));
        let before_its_games = |team: usize| {
            let HandInRecord { story, log, findings, output, shots, .. } = self.record(team);
            let (name, is_built) = (manifest.names[team].clone(), manifest.schedule.plays(team));
            let (level, shots) = (fleets.level_matched(&shots), CommonFleets::mean(&shots));
            TeamFacts {
                name,
                is_built,
                story,
                build_log: log,
                findings,
                output,
                shots,
                level,
                ..TeamFacts::default()
            }
        };
        let mut facts: Vec<TeamFacts> =
            manifest.present().filter(|&team| !manifest.is_builtin(team)).map(before_its_games).collect();
        let places: HashMap<String, usize> = facts.iter().map(|team| team.name.clone()).zip(0..).collect();
        let counted_pair = manifest.counted_pair();
        self.reader()?.visit_remarks(|game, remarks| {
            for side in Side::BOTH.into_iter().filter(|_| counted_pair(&game).is_some()) {
                if let Some(&place) = places.get(&game.names[side]) {
                    facts[place].count(&game, side, &remarks[side]);
                }
            }
        })?;
        Ok(facts)
    }

    /// Writes `grades.csv` and `grades.xlsx`. One that fails does not keep the other from being written.
    pub fn write_grades(&self, facts: &[TeamFacts], standings: &Standings) -> Result<(), Error> {
        let header = "name built games finished wins_by_play wins_by_forfeit rejections shots shots_low shots_high level rating";
        let cells = |team: &TeamFacts| {
            let mut cells = vec![
                Cell::Text(team.name.clone()),
                Cell::Text(if team.is_built { "yes" } else { "no" }.into()),
            ];
            cells.extend(
                [team.games, team.finished, team.wins_by_play, team.wins_by_forfeit, team.rejections]
                    .map(Cell::count),
            );
            let shots = |way: f64| {
                team.shots.map_or(Cell::Empty, |(mean, reach)| {
                    Cell::Number(((mean + way * reach) * 10.0).round() / 10.0)
                })
            };
            cells.extend([0.0, -1.0, 1.0].map(shots));
            cells.push(team.level.map_or(Cell::Empty, |level| Cell::Text(level.name().into())));
            cells.push(
                standings
                    .rows
                    .iter()
                    .find(|row| row.name == team.name)
                    .map_or(Cell::Empty, |row| Cell::Number(row.rating)),
            );
            cells
        };
        let sheet = Sheet { header: header.split(' ').collect(), rows: facts.iter().map(cells).collect() };
        let csv = self.write("grades.csv", sheet.to_csv());
        self.write("grades.xlsx", sheet.to_xlsx()).and(csv)
    }

    fn record(&self, team: usize) -> HandInRecord {
        let state = &self.manifest.teams[team];
        state
            .fingerprint
            .as_ref()
            .filter(|_| state.is_hand_in)
            .and_then(|it| Records::of(self.dir()).find(it))
            .unwrap_or_default()
    }
}
