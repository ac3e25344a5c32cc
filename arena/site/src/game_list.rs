//! All of one team's games that are kept: those of the ladder, and for the team itself its runs and challenges.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use battleship_engine::{BySide, Ending, Fate, Reason, Side};
use battleship_store::{
    Found, LadderGame, PlayedTrial, Rival, STATE_FOLDER, StoreReader, StoredGame, TeamId,
};
use serde::Deserialize;

use crate::class::{Ask, Class};
use crate::refusal::Refusal;
use crate::trials::{code_of, name_of};

#[derive(Debug, Clone)]
pub struct TeamsGame {
    pub id: u64,
    pub occasion: Occasion,
    /// The number of the version that played. `None` in a run, and for a built-in bot.
    pub version: Option<usize>,
    pub side: Side,
    /// As [`RivalChoice::code`](crate::trials::RivalChoice::code) has it.
    pub opponent: String,
    /// The teams' names of today.
    pub names: BySide<String>,
    pub ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Ladder,
    Run,
    Challenge,
}

/// What is empty lets every game pass.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct GameFilter {
    /// As [`TeamsGame::version_code`] has it.
    pub version: String,
    pub opponent: String,
    pub result: ResultFilter,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultFilter {
    #[default]
    Any,
    Lost,
    /// Lost by the team's own forfeit.
    Failed,
}

impl TeamsGame {
    pub fn version_code(&self) -> String {
        self.version
            .map_or("run".into(), |number| format!("v{number}"))
    }

    pub fn has_failed(&self) -> bool {
        self.ending.reason == Reason::Forfeit && self.ending.winner != Some(self.side)
    }
}

impl GameFilter {
    pub fn passes(&self, game: &TeamsGame) -> bool {
        let has_the_result = match self.result {
            ResultFilter::Any => true,
            ResultFilter::Lost => game.ending.fate(game.side) == Fate::Loss,
            ResultFilter::Failed => game.has_failed(),
        };
        has_the_result
            && (self.version.is_empty() || self.version == game.version_code())
            && (self.opponent.is_empty() || self.opponent == game.opponent)
    }
}

pub struct GameList {
    /// The newest first.
    pub games: Vec<TeamsGame>,
    reader: StoreReader,
}

impl GameList {
    /// Only if it `is_own` does it have the team's trials.
    pub fn of(class: &impl Ask, team: TeamId, is_own: bool) -> Result<Self, Refusal> {
        class.ask(move |class| crate::views::name_of(class, team))?;
        let reader = StoreReader::open(&class.dir().join(STATE_FOLDER))?;
        let on_the_ladder = reader.all_ladder_games(team)?;
        let trials = if is_own {
            reader.trials_with_a_game(team)?
        } else {
            Vec::new()
        };
        let mut games = class.ask(move |class| {
            let of_the_ladder = |game: &LadderGame| {
                let version = game.build.map(|build| {
                    class
                        .register
                        .number_of(team, class.records()[build].submission)
                });
                let rival = Rival::Team(game.result.teams[game.side.other()]);
                TeamsGame {
                    version,
                    ..against(
                        class,
                        team,
                        rival,
                        game.side,
                        (game.result.id, game.result.ending),
                    )
                }
            };
            Ok(Vec::from_iter(
                on_the_ladder
                    .iter()
                    .map(of_the_ladder)
                    .chain(trials.iter().filter_map(|played| of_a_trial(class, played))),
            ))
        })?;
        games.sort_unstable_by_key(|game| Reverse(game.id));
        Ok(Self { games, reader })
    }

    /// Each one's name and code, in the order of the names.
    pub fn opponents(&self) -> BTreeMap<&str, &str> {
        self.games
            .iter()
            .map(|game| {
                (
                    game.names[game.side.other()].as_str(),
                    game.opponent.as_str(),
                )
            })
            .collect()
    }

    /// Under the names of today. `None` if it has been forgotten just now.
    pub fn read(&self, game: &TeamsGame) -> Result<Option<StoredGame>, Refusal> {
        let Some(Found::Finished(mut stored)) = self.reader.find(game.id)? else {
            return Ok(None);
        };
        stored.game.rename(game.names.clone());
        Ok(Some(*stored))
    }
}

/// `None` if its files did not build.
pub(crate) fn of_a_trial(
    class: &Class,
    PlayedTrial { trial, game, .. }: &PlayedTrial,
) -> Option<TeamsGame> {
    Some(TeamsGame {
        occasion: trial.version.map_or(Occasion::Run, |_| Occasion::Challenge),
        version: trial
            .version
            .map(|version| class.register.number_of(trial.team, version)),
        ..against(class, trial.team, trial.rival, trial.side, (*game)?)
    })
}

fn against(
    class: &Class,
    team: TeamId,
    rival: Rival,
    side: Side,
    (id, ending): (u64, Ending),
) -> TeamsGame {
    TeamsGame {
        id,
        occasion: Occasion::Ladder,
        version: None,
        side,
        opponent: code_of(class, team, rival),
        names: BySide::facing(
            side,
            class.records()[team].name.clone(),
            name_of(class, team, rival),
        ),
        ending,
    }
}
