//! All that one team's page shows.

use battleship_competition::Results;
use battleship_engine::Side;
use battleship_ranking::{MarkScheme, Row, Scale, Tally};
use battleship_store::{Found, StoreError, StoredGame};

use crate::assessment::{AssessedTeam, Assessment};

const MOST_GAMES_REVIEWED: usize = 100;

pub struct TeamReport {
    pub team: AssessedTeam,
    pub row: Option<Row>,
    /// How many have a row.
    pub teams: usize,
    pub opponents: Vec<(String, Tally)>,
    /// The newest of its games, each with its side.
    pub games: Vec<(StoredGame, Side)>,
    /// Its first forfeit, if that game is stored.
    pub forfeited: Option<(StoredGame, Side)>,
    /// What the page must not show.
    pub own_paths: Vec<String>,
    pub scheme: Option<MarkScheme>,
    pub scale: Option<Scale>,
}

impl TeamReport {
    /// The game of its [first forfeit](battleship_competition::TeamFacts::first_forfeit), with its side.
    pub fn forfeited_game(&self) -> Option<&(StoredGame, Side)> {
        let forfeit = self.team.facts.first_forfeit.as_ref()?;
        forfeit.unlisted_game.as_ref().or(self.forfeited.as_ref())
    }
    pub fn of(
        results: &Results,
        assessment: &Assessment,
        team: &AssessedTeam,
    ) -> Result<Self, StoreError> {
        let standings = &assessment.standings;
        let facts = &team.facts;
        let own = standings
            .rows
            .iter()
            .zip(&standings.cross)
            .find(|(row, _)| row.team == facts.id);
        let opponents = own
            .iter()
            .flat_map(|(_, against)| standings.rows.iter().zip(*against))
            .filter(|(_, tally)| tally.games > 0);
        let forfeited_game = facts
            .first_forfeit
            .as_ref()
            .and_then(|forfeit| forfeit.occasion.game());
        let forfeited = match forfeited_game
            .map(|id| results.reader().find(id))
            .transpose()?
            .flatten()
        {
            Some(Found::Finished(stored)) if stored.game.names().first == facts.name => {
                Some((*stored, Side::First))
            }
            Some(Found::Finished(stored)) => Some((*stored, Side::Second)),
            _ => None,
        };
        Ok(Self {
            team: AssessedTeam {
                mark: assessment.settled_mark_of(team),
                ..team.clone()
            },
            row: own.map(|(row, _)| row.clone()),
            teams: standings.rows.len(),
            opponents: opponents
                .map(|(row, &tally)| (row.name.clone(), tally))
                .collect(),
            games: results
                .reader()
                .games_of(&facts.name, MOST_GAMES_REVIEWED)?,
            forfeited,
            own_paths: results.competition().own_paths.clone(),
            scheme: assessment
                .marking
                .scheme
                .filter(|_| !assessment.marking.is_for_the_site()),
            scale: results.competition().scale.clone(),
        })
    }
}
