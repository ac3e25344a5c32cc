//! A tournament as one file that opens without a server.

use std::collections::VecDeque;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use battleship_competition::TeamReport;
use battleship_lang::Lang;
use battleship_ranking::Standings;
use battleship_reports::Pages;
use battleship_store::{Listing, StoreError, StoreReader};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::api::{Game, PackedGame, Report};
use crate::assets::self_contained;
use crate::team_page::feedback;

/// With the standings and a mail's encoding on top, this still fits the usual 25 MB.
const MAX_REPLAY_BYTES: usize = 15_000_000;
/// More than can fit in those bytes.
const MAX_REPLAYS: usize = 50_000;
/// What a game's line in the list takes, beside its names.
const LISTING_BYTES: usize = 160;

/// A tournament's report, and each team's page.
pub struct HtmlPages;

impl Pages for HtmlPages {
    fn report(
        &self,
        lang: Lang,
        standings: &Standings,
        reader: &StoreReader,
    ) -> Result<String, StoreError> {
        let games = packed_games(reader, MAX_REPLAY_BYTES)?;
        Ok(self_contained(
            lang,
            &Report {
                standings: Some(standings.clone()),
                games,
                ..Report::default()
            },
        ))
    }

    fn team_page(&self, lang: Lang, report: &TeamReport) -> String {
        self_contained(
            lang,
            &Report {
                team: Some(feedback(report)),
                ..Report::default()
            },
        )
    }
}

/// The games of the playoff, and as many others as fit, from the first.
fn packed_games(reader: &StoreReader, most_bytes: usize) -> Result<Vec<PackedGame>, StoreError> {
    let mut of_the_playoff = Vec::new();
    let mut oldest = VecDeque::new();
    // The list runs from the newest game to the oldest.
    reader.visit(Listing::FINISHED, |game| match game {
        _ if game.superseded => {}
        _ if game.playoff => of_the_playoff.push(game),
        _ => {
            oldest.push_front(game);
            oldest.truncate(MAX_REPLAYS);
        }
    })?;
    let mut games = Vec::new();
    let mut bytes = 0;
    for listed in of_the_playoff.into_iter().chain(oldest) {
        let Some(found) = reader.find(listed.id)? else {
            continue;
        };
        let packed = pack(&Game::of(listed.id, &found)).expect("it is written to memory");
        bytes +=
            packed.len() + LISTING_BYTES + listed.names.first.len() + listed.names.second.len();
        if bytes > most_bytes {
            break;
        }
        games.push(PackedGame { listed, packed });
    }
    Ok(games)
}

fn pack(game: &Game) -> io::Result<String> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(game)?)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

#[cfg(test)]
mod tests {
    use battleship_engine::{self as engine, BySide, Ending, Reason, Rules};
    use battleship_files::ScratchFolder;
    use battleship_store::{GameMark, Record, StoredGame, TournamentStore};

    use super::*;

    #[test]
    fn a_full_report_has_the_playoff_and_the_oldest_games_that_count() {
        let folder = ScratchFolder::new().unwrap();
        let ending = Ending {
            winner: None,
            reason: Reason::Forfeit,
        };
        let game = engine::Game::unplayed(
            BySide::new("A".into(), "B".into()),
            &Rules::default(),
            ending,
        );
        let stored = |id| {
            Record::Game(
                StoredGame {
                    id,
                    started: 0,
                    ended: 0,
                    game: game.clone(),
                    remarks: BySide::default(),
                }
                .into(),
            )
        };
        let marks = [
            Record::Marks(vec![1], GameMark::Superseded),
            Record::Marks(vec![9], GameMark::Playoff),
        ];
        let records: Vec<Record> = (1..=9).map(stored).chain(marks).collect();
        TournamentStore::open(folder.path())
            .unwrap()
            .write(&records)
            .unwrap();

        let reader = StoreReader::open(folder.path()).unwrap();
        let each = packed_games(&reader, usize::MAX).unwrap()[0].packed.len() + LISTING_BYTES;
        let ids: Vec<u64> = packed_games(&reader, each * 7 / 2)
            .unwrap()
            .iter()
            .map(|game| game.listed.id)
            .collect();
        assert_eq!(ids, [9, 2, 3]);
    }
}
