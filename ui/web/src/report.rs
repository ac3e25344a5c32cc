//! A tournament as one file that opens without a server.

use std::collections::VecDeque;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use battleship_lang::Lang;
use battleship_ranking::Standings;
use battleship_reports::Pages;
use battleship_store::{Found, Listing, StoreError, StoreReader};
use battleship_tournament::TeamReport;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde::Serialize;

use crate::api::{Bundle, Game, GameLine, PackedGame, Report};
use crate::assets::self_contained;
use crate::team_page::feedback;

/// With the standings and a mail's encoding on top, this still fits the usual 25 MB.
const MAX_REPLAY_BYTES: usize = 15_000_000;
/// More than can fit in those bytes.
const MAX_REPLAYS: usize = 100_000;
/// A page unpacks a whole bundle to show one game.
const GAMES_IN_A_BUNDLE: usize = 250;

/// A tournament's report, and each team's page.
pub struct HtmlPages;

impl Pages for HtmlPages {
    fn report(
        &self,
        lang: Lang,
        standings: &Standings,
        reader: &StoreReader,
    ) -> Result<String, StoreError> {
        let games = bundles(reader, GAMES_IN_A_BUNDLE, MAX_REPLAY_BYTES)?;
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
fn bundles(
    reader: &StoreReader,
    size: usize,
    most_bytes: usize,
) -> Result<Vec<Bundle>, StoreError> {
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
    let wanted: Vec<_> = of_the_playoff.into_iter().chain(oldest).collect();
    let mut bundles = Vec::new();
    let mut bytes = 0;
    for part in wanted.chunks(size) {
        let mut lines = Vec::new();
        let mut games = Vec::new();
        for listed in part {
            if let Some(Found::Finished(stored)) = reader.find(listed.id)? {
                let mut game = Game::for_everybody(&stored);
                games.push(PackedGame {
                    numbers: game.take_moves_as_numbers(),
                    game,
                });
                lines.push(GameLine::of(listed.clone(), reader)?);
            }
        }
        let bundle = Bundle {
            lines: pack(&lines).expect("it is written to memory"),
            games: pack(&games).expect("it is written to memory"),
        };
        bytes += bundle.lines.len() + bundle.games.len();
        if bytes > most_bytes {
            break;
        }
        bundles.push(bundle);
    }
    Ok(bundles)
}

fn pack(value: &impl Serialize) -> io::Result<String> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(value)?)?;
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
        let one = bundles(&reader, 1, usize::MAX).unwrap().remove(1);
        let id_in = |bundle: Bundle| {
            let deflated = BASE64_STANDARD.decode(bundle.lines).unwrap();
            let lines: serde_json::Value =
                serde_json::from_reader(flate2::read::DeflateDecoder::new(&deflated[..])).unwrap();
            lines[0]["id"].as_u64().unwrap()
        };
        let most_bytes = (one.lines.len() + one.games.len()) * 7 / 2;
        let ids: Vec<u64> = bundles(&reader, 1, most_bytes)
            .unwrap()
            .into_iter()
            .map(id_in)
            .collect();
        assert_eq!(ids, [9, 2, 3]);
    }
}
