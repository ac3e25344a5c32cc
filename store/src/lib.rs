//! Finished games, and the [`Records`] of a competition, in one SQLite database.
//!
//! A server keeps its unfinished games in the same database, through [`sql`], so that a game ends in one commit.
//!
//! Internal to `battleship`.

mod database;
mod error;
mod fault;
mod file_guard;
mod format;
mod game_file;
mod marks;
mod reader;
mod records;
mod rows;
mod stored_game;
mod tournament_store;
mod transcript;
mod write_ahead_log;
mod writing_machine;

pub use error::StoreError;
pub use format::FILE as STORE_FILE;
pub use game_file::GameFile;
pub use marks::GameMark;
pub use reader::{Found, ListedGame, Listing, StoreReader};
pub use records::{
    Account, Author, Build, BuildId, BuildOutcome, Check, ClassRow, CommandTable, ContestantId,
    Corrections, Entry, GameResult, LadderGame, Measure, Owner, Pairing, Platform, PlayedTrial,
    Purpose, Record, Records, Rival, Source, StudentId, Submission, SubmissionId, TRIALS_KEPT,
    Team, TeamId, Trial, WhichTrial,
};
pub use stored_game::{Forfeit, Rejected, Remarks, StoredGame};
pub use tournament_store::{TOURNAMENT_FORMAT_FILE, TournamentStore, is_a_tournaments_folder};
pub use transcript::{Transcript, TranscriptEntry};

/// For a writer with tables of its own.
pub mod sql {
    pub use crate::database::{Database, Writer};
    pub use crate::fault::DatabaseFault;
    pub use crate::format::{has_laptops, is_upgraded};
    pub use crate::rows::{
        execute, finished_game, json_row, json_rows, write_finished_game, write_listing,
    };
}

/// Where a mailbox or a tournament's folder keeps its store, unless told otherwise.
pub const STATE_FOLDER: &str = ".battleship";
