//! `battleship serve`

use std::net::SocketAddr;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::Side;
use battleship_lang::{Lang, text};
use battleship_protocol::Dialect;
use battleship_protocol::Tokens;
use battleship_server::{Config, Opponent, Persistence, Seeds, Server};
use battleship_terminal::Style;
use battleship_web::{Folders, Playing};

use crate::arguments::{RulesArgs, StoreArgs, dialect, duration, level, limit, one_of, tokens};
use crate::exit::{Result, ensure};
use crate::{signals, spectators};

/// Referee any number of matches through a mailbox
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  battleship serve --dir class --rules classic --opponent hunter"
)]
pub(crate) struct Args {
    #[command(flatten)]
    store: StoreArgs,

    #[command(flatten)]
    rules: RulesArgs,

    /// seats stands in for the course's own server, with DIR/first and DIR/second
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    /// What tokens look like [default: uuid, or numeric in the seats dialect]
    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    /// A team that gives no MATCH or OPPONENT plays this built-in bot. One that learns remembers each team by its name
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
    opponent: Option<Level>,

    /// A player loses if it takes longer to place or to fire; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    move_timeout: Duration,

    /// A player waits this long for an opponent; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    wait_timeout: Duration,

    /// The most unfinished players at a time
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_players: usize,

    /// Repeat RANDOM fleets and the built-in bot; whoever knows it can work out those fleets
    #[arg(long)]
    seed: Option<u64>,

    /// Serve the spectator pages: a port on this machine only, or HOST:PORT
    #[arg(long, value_name = "ADDR", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    /// Let people play through those pages
    #[arg(long, requires = "web")]
    play: bool,

    /// Poll in/ instead of watching it
    #[arg(long)]
    poll: bool,

    /// Put each request on the disk before it is answered, so that it survives a power cut; off is for throw-away games
    #[arg(long, value_name = "on|off", default_value = "on", num_args = 0..=1, default_missing_value = "on")]
    #[arg(action = clap::ArgAction::Set, ignore_case = true, hide_possible_values = true, value_parser = one_of([("on", true), ("off", false)]))]
    sync: bool,

    /// Withdraw the unfinished players of the last run
    #[arg(long)]
    fresh: bool,

    /// Play the game of manual/: a fixed token and opponent, no clock, and nothing kept
    #[arg(long, conflicts_with_all = [
        "rules", "turns", "dialect", "tokens", "opponent", "move_timeout", "wait_timeout", "seed", "sync", "fresh", "state", "web",
    ])]
    practice: bool,
}

impl Args {
    /// `detail_lang` comes from `--lang` alone, so that a server's replies do not depend on its system.
    pub(crate) fn run(self, style: Style, detail_lang: Lang) -> Result {
        ensure!(
            !self.play || self.dialect == Dialect::Standard,
            text!("serve-seats-with-play")
        );
        let config = if self.practice {
            Config::practice(&self.store.dir)
        } else {
            self.config()?
        };
        tracing_subscriber::fmt()
            .with_target(false)
            .log_internal_errors(false)
            .with_writer(std::io::stdout)
            .init();
        let playing = Playing {
            rules: config.settings.rules.clone(),
            bot: None,
        };
        let server = Server::open(Config {
            poll: self.poll,
            lang: detail_lang,
            ..config
        })?;
        match self.web {
            Some(web) if self.play => {
                let folders = Folders {
                    dir: self.store.dir.clone(),
                    state: self.store.state(),
                };
                spectators::open_to_play(style.lang, web, folders, playing)?;
            }
            Some(web) => {
                spectators::open(style.lang, web, &self.store.dir, self.store.state(), "/")?
            }
            None => {}
        }
        let stopper = server.stopper();
        signals::on_stop(move || stopper.stop())?;
        Ok(server.run()?)
    }

    fn config(&self) -> Result<Config> {
        let mut config = Config::new(&self.store.dir, self.rules.load()?, self.dialect);
        config.persistence = Persistence::Stored {
            state: self.store.state(),
            fresh: self.fresh,
            sync: self.sync,
        };
        config.seeds = self.seed.map_or(Seeds::Random, Seeds::From);
        for mailbox in config.mailboxes.iter_mut() {
            mailbox.tokens = self.tokens.unwrap_or(mailbox.tokens);
        }
        config.settings.move_timeout = limit(self.move_timeout);
        config.settings.wait_timeout = limit(self.wait_timeout);
        config.settings.max_players = self.max_players;
        config.settings.opponent = self.opponent.map(|level| Opponent {
            level,
            side: Side::Second,
        });
        Ok(config)
    }
}
