//! `battleship serve`

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{Side, printable};
use battleship_games::{Repetition, ServingEvent};
use battleship_lang::{Explain, Lang, text, tr, trln};
use battleship_protocol::{Conventions, Dialect, Tokens};
use battleship_server::{Config, Opponent, Persistence, Seeds, Server};
use battleship_terminal::{Style, ending};
use battleship_web::{Folders, Playing};

use crate::arguments::{RulesArgs, StoreArgs, dialect, duration, level, limit, one_of, tokens};
use crate::exit::{Result, ensure};
use crate::failed_games::{self, ReplayArgs};
use crate::{signals, spectators};

#[derive(clap::Args)]
#[command(after_help = "battleship serve --dir class --rules classic --opponent hunter")]
pub(crate) struct Args {
    #[command(flatten)]
    store: StoreArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
    opponent: Option<Level>,

    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    move_timeout: Duration,

    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    wait_timeout: Duration,

    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_players: usize,

    #[arg(long)]
    seed: Option<u64>,

    #[arg(long, value_name = "ADDR", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    #[arg(long, requires = "web")]
    play: bool,

    #[arg(long)]
    poll: bool,

    #[arg(long, value_name = "on|off", default_value = "on", num_args = 0..=1, default_missing_value = "on")]
    #[arg(action = clap::ArgAction::Set, ignore_case = true, hide_possible_values = true, value_parser = one_of([("on", true), ("off", false)]))]
    sync: bool,

    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    replay: ReplayArgs,

    #[arg(long, conflicts_with_all = [
        "rules", "class", "turns", "dialect", "tokens", "opponent", "move_timeout", "wait_timeout", "seed", "sync", "fresh", "state", "web", "replay",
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
        if let Some(repetition) = self.replay.repetition()? {
            return self.serve_again(style.lang, &repetition);
        }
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
        let rules = config.settings.rules.clone();
        let server = Server::open(Config {
            poll: self.poll,
            lang: detail_lang,
            log_lang: style.lang,
            ..config
        })?;
        match self.web {
            Some(web) if self.play => {
                let folders = Folders {
                    dir: self.store.dir.clone(),
                    state: self.store.state(),
                };
                let playing = Playing {
                    server: server.handle(),
                    rules,
                    first_offer: None,
                    program: None,
                };
                if let (_, Some(lab)) = spectators::open_to_play(style.lang, web, folders, playing)?
                {
                    writeln!(
                        stdout(),
                        "{}",
                        tr!(style.lang, "web-connect-with", url = lab.to_connect)
                    )?;
                    writeln!(
                        stdout(),
                        "{}",
                        tr!(style.lang, "web-lab-at", url = lab.for_the_teacher)
                    )?;
                }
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

    fn serve_again(&self, lang: Lang, repetition: &Repetition) -> Result {
        ensure!(
            self.web.is_none() && self.opponent.is_none(),
            text!("serve-replay-alone")
        );
        let has_a_subfolder = self.dialect == Dialect::Seats;
        let mailbox = if has_a_subfolder {
            self.store.dir.join(repetition.side.name())
        } else {
            self.store.dir.clone()
        };
        let tell = |event| {
            let line = match event {
                ServingEvent::Ready => {
                    let seed = repetition
                        .seed()
                        .map(|seed| trln!(lang, "serve-replay-seed", seed = seed.to_string()));
                    let ready = printable(&tr!(
                        lang,
                        "serve-replay-ready",
                        id = repetition.stored.id,
                        mailbox
                    ));
                    format!(
                        "{}{}{ready}",
                        failed_games::caveats(lang, repetition),
                        seed.unwrap_or_default()
                    )
                }
                ServingEvent::Compared(divergence) => divergence.explain(lang),
                ServingEvent::Ended(game) => game
                    .ending()
                    .map(|end| printable(&ending(lang, game.names(), end)))
                    .unwrap_or_default(),
            };
            // The program under the debugger needs its replies whether or not anybody reads this.
            let _ = writeln!(stdout(), "{line}");
        };
        let conventions = Conventions::chosen(Some(self.dialect), self.tokens);
        Ok(repetition.serve(
            &self.store.dir,
            conventions,
            has_a_subfolder,
            &*signals::stop_flag()?,
            &tell,
        )?)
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
