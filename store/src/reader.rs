//! Reading stored games, while a server writes more.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use battleship_engine::{BySide, Ending, Game, Side, SpectatorView};
use battleship_files::ScratchFolder;
use battleship_mailbox::{Lock, create_private_file};
use battleship_protocol::search_key;
use rusqlite::{Connection, Row, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::fault::DatabaseFault;
use crate::file_guard::{FileId, id_of};
use crate::format::{self, FILE};
use crate::marks::{GameMark, mark_column};
use crate::records::{
    self, BuildId, GameResult, LadderGame, PlayedTrial, Records, TeamId, WhichTrial,
};
use crate::rows::{finished_game, json_row, write_finished_game};
use crate::writing_machine::check_safe_to_read;
use crate::{Remarks, StoreError, StoredGame};

/// One line of a list of games.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedGame {
    pub id: u64,
    pub names: BySide<String>,
    /// The name of its rules.
    pub rules: String,
    /// When it began, in seconds since 1970.
    pub started: u64,
    /// `None` while it runs.
    pub ending: Option<Ending>,
    /// A tournament has replaced it, as one of its teams has changed or withdrawn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub superseded: bool,
    /// It belongs to a tournament's final.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub playoff: bool,
}

/// Which games to list, the newest first.
#[derive(Debug, Clone, Copy)]
pub struct Listing<'a> {
    /// Part of a team's name, in any letter case and with or without its accents.
    pub team: &'a str,
    /// Only the games of the team with exactly this name.
    pub exact_team: Option<&'a str>,
    /// Leave out a tournament's final, whose results are not to be given away.
    pub hides_playoff: bool,
    /// Only the games between these two teams.
    pub pair: Option<(&'a str, &'a str)>,
    /// Only the running ones, or only the finished.
    pub running: Option<bool>,
    /// How many to leave out.
    pub skip: u32,
    pub limit: u32,
}

impl Listing<'_> {
    pub const ALL: Self = Self {
        team: "",
        exact_team: None,
        hides_playoff: false,
        pair: None,
        running: None,
        skip: 0,
        limit: u32::MAX,
    };
    /// Every game that has ended.
    pub const FINISHED: Self = Self {
        running: Some(false),
        ..Self::ALL
    };
}

/// A game, with no more than may be shown of it.
#[derive(Debug)]
pub enum Found {
    /// Its fleets are still secret.
    Running(SpectatorView),
    Finished(Box<StoredGame>),
}

#[derive(Deserialize)]
struct Running {
    game: Game,
}

/// A reader of a store.
pub struct StoreReader {
    connection: Connection,
    path: PathBuf,
    file_id: Option<FileId>,
    /// Where it really reads, if it cannot read in place.
    _copy: Option<ScratchFolder>,
}

impl StoreReader {
    /// Opens the store in `folder`, and changes nothing.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let path = folder.join(FILE);
        let missing = || StoreError::Missing(folder.into());
        if matches!(path.try_exists(), Ok(false)) {
            format::check_not_emptied(&path).map_err(|fault| fault.at(&path))?;
            return Err(missing());
        }
        check_safe_to_read(folder)?;
        let file_id = id_of(&path);
        let (found, copy) = match format::open_to_read(&path).map_err(|fault| fault.at(&path)) {
            // Even a reader must make files beside the database, which a read-only folder does not allow.
            Err(error @ (StoreError::Unusable { .. } | StoreError::NoSharedMemory(_))) => {
                let copy = temporary_copy(&path).map_err(|_| error)?;
                (
                    format::open_to_read(&copy.path().join(FILE))
                        .map_err(|fault| fault.at(&path))?,
                    Some(copy),
                )
            }
            found => (found?, None),
        };
        Ok(Self {
            connection: found.ok_or_else(missing)?,
            path,
            file_id,
            _copy: copy,
        })
    }

    /// Reads the `games` of the file at `path` as if they were a store's.
    pub fn of_games(path: &Path, games: &[StoredGame]) -> Result<Self, StoreError> {
        let fill = || -> Result<Connection, DatabaseFault> {
            let connection = Connection::open_in_memory()?;
            connection.execute_batch(include_str!("schema.sql"))?;
            games
                .iter()
                .try_for_each(|stored| write_finished_game(&connection, stored))?;
            Ok(connection)
        };
        Ok(Self {
            connection: fill().map_err(|fault| fault.at(path))?,
            path: path.into(),
            file_id: id_of(path),
            _copy: None,
        })
    }

    /// `false` once the store has been deleted or replaced. This reader would go on showing the old one.
    pub fn is_in_place(&self) -> bool {
        id_of(&self.path) == self.file_id
    }

    /// Running and finished games.
    pub fn list(&self, listing: Listing) -> Result<Vec<ListedGame>, StoreError> {
        let mut games = Vec::new();
        self.visit(listing, |game| games.push(game))?;
        Ok(games)
    }

    /// One game at a time, for lists that may be too long to hold.
    pub fn visit(
        &self,
        listing: Listing,
        mut visit: impl FnMut(ListedGame),
    ) -> Result<(), StoreError> {
        let Listing {
            team,
            exact_team,
            hides_playoff,
            pair,
            running,
            skip,
            limit,
        } = listing;
        let wanted = search_key(team);
        self.read(|connection| {
            let mut statement = connection.prepare_cached(&format!(
                "SELECT id, first, second, rules, started, ending, {} AS mark, search FROM games
                 WHERE coalesce((ending IS NULL) = ?1, 1) AND (?2 IS NULL OR ?2 IN (first, second))
                   AND (?3 IS NULL OR (first = ?3 AND second = ?4) OR (first = ?4 AND second = ?3))
                   AND (?5 IS NULL OR mark IS NOT ?5)
                 ORDER BY id DESC",
                mark_column(connection)?
            ))?;
            let (one, other) = pair.unzip();
            let hidden = hides_playoff.then(|| GameMark::Playoff.word());
            let mut rows = statement.query(params![running, exact_team, one, other, hidden])?;
            let mut matches = 0;
            while matches < u64::from(skip) + u64::from(limit)
                && let Some(row) = rows.next()?
            {
                // SQLite knows nothing of accents.
                if !wanted.is_empty() && !search_key(&row.get::<_, String>(7)?).contains(&wanted) {
                    continue;
                }
                matches += 1;
                if matches > u64::from(skip) {
                    visit(listed_game(row)?);
                }
            }
            Ok(())
        })
    }

    /// Each finished game of its competition, with what was noted about its players. That is much quicker to read than its moves.
    pub fn visit_remarks(
        &self,
        mut visit: impl FnMut(GameResult, BySide<Remarks>),
    ) -> Result<(), StoreError> {
        self.read(|connection| {
            records::visit_results(connection, |result| {
                let sql = "SELECT json_extract(state, '$.remarks') FROM records WHERE id = ?";
                visit(
                    result,
                    json_row(connection, sql, [result.id])?.unwrap_or_default(),
                );
                Ok(())
            })
        })
    }

    /// The records of the competition that it holds. They are empty if it holds none.
    pub fn records(&self) -> Result<Records, StoreError> {
        self.read(records::load)
    }

    /// Each finished game of its competition, superseded or not, in the order of their numbers.
    pub fn visit_results(&self, mut visit: impl FnMut(GameResult)) -> Result<(), StoreError> {
        self.read(|connection| {
            records::visit_results(connection, |result| {
                visit(result);
                Ok(())
            })
        })
    }

    /// A class's own records of one kind.
    pub fn class_rows<T: DeserializeOwned>(&self, kind: &str) -> Result<Vec<T>, StoreError> {
        self.read(|connection| records::class::rows(connection, kind))
    }

    /// Up to the `most` of those that a team has played with this `build`, the newest first.
    pub fn ladder_games(
        &self,
        team: TeamId,
        build: Option<BuildId>,
        most: usize,
    ) -> Result<Vec<LadderGame>, StoreError> {
        self.read(|connection| records::class::ladder_games(connection, team, build, most))
    }

    /// The games of all the team's versions, in no order.
    pub fn all_ladder_games(&self, team: TeamId) -> Result<Vec<LadderGame>, StoreError> {
        self.read(|connection| records::class::all_ladder_games(connection, team))
    }

    pub fn trial(
        &self,
        team: TeamId,
        which: WhichTrial,
    ) -> Result<Option<PlayedTrial>, StoreError> {
        self.read(|connection| records::trials::find(connection, team, which))
    }

    /// The trials come in no order.
    pub fn trials_with_a_game(&self, team: TeamId) -> Result<Vec<PlayedTrial>, StoreError> {
        self.read(|connection| records::trials::with_a_game(connection, team))
    }

    pub fn teams_of(&self, game: u64) -> Result<Option<BySide<TeamId>>, StoreError> {
        self.read(|connection| records::class::teams_of(connection, game))
    }

    /// All that `queries` reads is of one moment, whatever is written meanwhile.
    pub fn at_one_moment<T>(
        &self,
        queries: impl FnOnce() -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let _snapshot = self
            .connection
            .unchecked_transaction()
            .map_err(|error| DatabaseFault::from(error).at(&self.path))?;
        queries()
    }

    /// Makes `folder` a store like this one at one moment, which only its owner can read.
    pub fn copy_into(&self, folder: &Path) -> Result<(), StoreError> {
        let copy = folder.join(FILE);
        let write = || -> Result<(), DatabaseFault> {
            create_private_file(folder, FILE)?;
            Ok(self
                .connection
                .execute("VACUUM INTO ?", [copy.to_string_lossy()])
                .map(drop)?)
        };
        write().map_err(|fault| fault.at(&copy))
    }

    /// The game with this number.
    pub fn find(&self, id: u64) -> Result<Option<Found>, StoreError> {
        if i64::try_from(id).is_err() {
            return Ok(None);
        }
        // In this order, a game that ends between the two looks is found by the second.
        self.read(|connection| {
            match json_row(connection, "SELECT state FROM running WHERE id = ?", [id])? {
                Some(Running { game }) => Ok(Some(Found::Running(game.spectator_view()))),
                None => {
                    Ok(finished_game(connection, id)?.map(|stored| Found::Finished(stored.into())))
                }
            }
        })
    }

    /// The finished games of the team with exactly this name, the newest first, each with the team's side.
    /// A tournament's superseded games and its final are left out.
    pub fn games_of(&self, team: &str, most: usize) -> Result<Vec<(StoredGame, Side)>, StoreError> {
        let mut seats = Vec::new();
        let mut games = Vec::new();
        self.visit(
            Listing {
                exact_team: Some(team),
                hides_playoff: true,
                ..Listing::FINISHED
            },
            |game| {
                let sides = Side::BOTH
                    .into_iter()
                    .filter(|&side| game.names[side] == team && !game.superseded);
                seats.extend(sides.map(|side| (game.id, side)).take(most - seats.len()));
            },
        )?;
        for (id, side) in seats {
            games.extend(
                self.read(|connection| finished_game(connection, id))?
                    .map(|stored| (stored, side)),
            );
        }
        Ok(games)
    }

    /// Whether a server or a tournament is using the store.
    pub fn has_a_writer(&self) -> bool {
        Lock::is_held(self.path.parent().unwrap_or(&self.path))
    }

    /// A game that has not ended, fleets and all. `None` while a server or a tournament is using the store.
    pub fn find_stalled(&self, id: u64) -> Result<Option<StoredGame>, StoreError> {
        if self.has_a_writer() {
            return Ok(None);
        }
        self.read(|connection| {
            let Some(Running { game }) =
                json_row(connection, "SELECT state FROM running WHERE id = ?", [id])?
            else {
                return Ok(None);
            };
            let started =
                connection.query_row("SELECT started FROM games WHERE id = ?", [id], |row| {
                    row.get(0)
                })?;
            Ok(Some(StoredGame {
                id,
                started,
                ended: started,
                game,
                remarks: BySide::default(),
            }))
        })
    }

    /// A number that changes whenever the store does.
    pub fn sequence(&self) -> Result<u64, StoreError> {
        self.read(|connection| {
            Ok(connection.query_row("PRAGMA data_version", [], |row| row.get(0))?)
        })
    }

    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, DatabaseFault>,
    ) -> Result<T, StoreError> {
        query(&self.connection).map_err(|fault| fault.at(&self.path))
    }
}

fn listed_game(row: &Row) -> Result<ListedGame, DatabaseFault> {
    let ending: Option<String> = row.get(5)?;
    let mark: Option<String> = row.get(6)?;
    Ok(ListedGame {
        id: row.get(0)?,
        names: BySide::new(row.get(1)?, row.get(2)?),
        rules: row.get(3)?,
        started: row.get(4)?,
        ending: ending.map(|text| serde_json::from_str(&text)).transpose()?,
        superseded: mark.as_deref() == Some(GameMark::Superseded.word()),
        playoff: mark.as_deref() == Some(GameMark::Playoff.word()),
    })
}

/// A folder with a copy of the store in it, which only this user can read, as it holds tokens.
fn temporary_copy(database: &Path) -> io::Result<ScratchFolder> {
    let folder = ScratchFolder::new()?;
    for original in [database.to_owned(), format::wal_path(database)] {
        if let Some(name) = original.file_name().and_then(|name| name.to_str())
            && original.exists()
        {
            io::copy(
                &mut File::open(&original)?,
                &mut File::create(folder.path().join(name))?,
            )?;
        }
    }
    Ok(folder)
}
