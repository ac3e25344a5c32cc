//! The thread on which a built-in bot studies a team's stored games again, so that no reply and no shot waits for that.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use battleship_bots::BuiltInBot;
use battleship_engine::Side;
use battleship_store::{Found, Listing, StoreError, StoreReader};

use crate::referee::{MAX_TEAMS_REMEMBERED, Recall, bot_name};

const MOST_GAMES_RECALLED: usize = 200;

/// The thread ends when this is dropped.
pub(crate) struct RecallThread {
    recalls: SyncSender<Recall>,
}

impl RecallThread {
    /// `state` is the store's folder.
    pub(crate) fn new(state: PathBuf) -> Self {
        let (recalls, pending) = sync_channel(MAX_TEAMS_REMEMBERED);
        thread::spawn(move || {
            for recall in pending {
                // A bot that cannot recall plays as it would a new team.
                let _ = study(&state, &recall);
            }
        });
        Self { recalls }
    }

    /// While too many are waiting, a new one is dropped.
    pub(crate) fn begin(&self, recall: Recall) {
        let _ = self.recalls.try_send(recall);
    }
}

fn study(state: &Path, recall: &Recall) -> Result<(), StoreError> {
    let reader = StoreReader::open(state)?;
    let mut games = games_after(0, &reader, recall)?;
    if games
        .first()
        .is_none_or(|&(oldest, _)| oldest > recall.last_game)
    {
        return Ok(());
    }
    let bot = BuiltInBot::new(recall.level);
    // The team may finish more games meanwhile.
    while let Some(&(newest, _)) = games.last() {
        for (id, side) in games {
            if let Some(Found::Finished(stored)) = reader.find(id)? {
                bot.remember(&stored.game, side);
            }
        }
        games = games_after(newest, &reader, recall)?;
    }
    recall.bot.take_over(bot);
    Ok(())
}

/// The team's latest games against this bot, oldest first, each with the bot's side.
fn games_after(
    id: u64,
    reader: &StoreReader,
    recall: &Recall,
) -> Result<Vec<(u64, Side)>, StoreError> {
    // In a store of format 1, the bots of the browser's games had the second name.
    let bots_names = [bot_name(recall.level), format!("House ({})", recall.level)];
    let mut games = Vec::new();
    reader.visit(
        Listing {
            exact_team: Some(&recall.team),
            ..Listing::FINISHED
        },
        |game| {
            let side = Side::BOTH
                .into_iter()
                .find(|&side| bots_names.contains(&game.names[side]));
            if game.id > id && games.len() < MOST_GAMES_RECALLED {
                games.extend(side.map(|side| (game.id, side)));
            }
        },
    )?;
    games.reverse();
    Ok(games)
}
