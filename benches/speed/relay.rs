//! `connect`, on loopback.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use battleship_engine::Reason;
use battleship_store::{Listing, STATE_FOLDER, StoreReader};

use crate::driver::{Driver, whole_game};
use crate::parts::{compare_trips, players};
use crate::subject::{BINARY, Subject};

const LAPTOPS: usize = 120;
/// A tournament's usual limit, and far less than a server's.
const MOVE_TIMEOUT: &str = "5s";

pub(crate) fn round_trips(dir: &Path) -> Result<()> {
    let server = Subject::server(&dir.join("server"), &["--web", "0", "--play"])?;
    let relay = Subject::relay(&dir.join("laptop"), &server)?;
    // Both play on one server, so their teams and matches need different names.
    let relayed = Driver::new(&relay.mailbox, "laptop", [whole_game()])?;
    compare_trips(["local", "relayed"], [players(&server, 1)?, relayed])
}

/// Each laptop's program plays one game against another's, all at once.
pub(crate) fn a_full_lab(dir: &Path) -> Result<()> {
    let server = Subject::server(
        &dir.join("server"),
        &["--web", "0", "--play", "--move-timeout", MOVE_TIMEOUT],
    )?;
    let relays = (0..LAPTOPS).map(|number| Subject::relay(&dir.join(number.to_string()), &server));
    let relays = relays.collect::<Result<Vec<_>>>()?;
    let began = Instant::now();
    let join = |relay: &Subject| {
        // The pace keeps the first games going until the last have begun.
        let arguments = [
            "join", "--team", "Bot", "--bot", "random", "--pace", "50ms", "--quiet",
        ];
        Command::new(BINARY)
            .args(arguments)
            .current_dir(&relay.mailbox)
            .stdout(Stdio::null())
            .spawn()
    };
    let programs = relays.iter().map(join).collect::<Result<Vec<_>, _>>()?;
    let reader = StoreReader::open(&server.mailbox.join(STATE_FOLDER))?;
    let mut most_at_once = 0;
    for mut program in programs {
        while program.try_wait()?.is_none() {
            most_at_once = most_at_once.max(
                reader
                    .list(Listing {
                        running: Some(true),
                        ..Listing::ALL
                    })?
                    .len(),
            );
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        ensure!(program.wait()?.success(), "a program has failed");
    }
    let games = reader.list(Listing::FINISHED)?;
    let late = games.iter().filter(|game| {
        game.ending
            .is_some_and(|ending| ending.reason == Reason::Timeout)
    });
    println!(
        "  {LAPTOPS} laptops: {} games, {most_at_once} of them at once, in {:.1} s; {} lost on time at {MOVE_TIMEOUT} a move; the server took {:.0} MB",
        games.len(),
        began.elapsed().as_secs_f64(),
        late.count(),
        server.peak_megabytes()?
    );
    Ok(())
}
