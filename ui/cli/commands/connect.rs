//! `battleship connect`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use battleship_lang::Lang;
use battleship_protocol::relay::Wishes;
use battleship_protocol::{Dialect, Tokens};
use battleship_relay::{Options, Relay};
use battleship_site_client::SiteClient;
use battleship_terminal::Style;

use crate::arguments::{dialect, tokens};
use crate::exit::Result;
use crate::relay_output::Commentary;
use crate::signals;

/// After so long without a request, the folder is searched for those that went astray.
const QUIET: Duration = Duration::from_secs(2);
/// A terminal in which text is selected takes no more. Beyond this many, events are not printed, and the game goes on.
const MOST_UNPRINTED: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "battleship connect http://aula-3:8080
battleship connect https://192.168.1.20:8080/enter/3f9c... --against expert")]
pub(crate) struct Args {
    address: String,

    #[arg(long, default_value = ".")]
    dir: PathBuf,

    #[arg(long, value_name = "LEVEL|TEAM")]
    against: Option<String>,

    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    #[arg(long)]
    poll: bool,
}

impl Args {
    /// `detail_lang` comes from `--lang` alone, so that a program's replies do not depend on its system.
    pub(crate) fn run(self, Style { lang, .. }: Style, detail_lang: Option<Lang>) -> Result {
        let client = SiteClient::for_parcels(&self.address, lang)?;
        let url = client.url().to_owned();
        let options = Options {
            dir: self.dir,
            dialect: self.dialect,
            wishes: Wishes {
                against: self.against,
                tokens: self.tokens,
                lang: detail_lang.map(|lang| lang.code().into()),
            },
            poll: self.poll,
        };
        let (relay, greeting) = Relay::connect(client, &options)?;
        let stop = signals::stop_flag()?;
        let mut commentary = Commentary::new(lang, url, greeting, &options);
        // The programs need their replies whether or not anybody reads this.
        let print = |text: String| drop(stdout().write_all(text.as_bytes()));
        print(commentary.opening());
        let (events, happened) = sync_channel(MOST_UNPRINTED);
        let relaying =
            thread::spawn(move || relay.run(&stop, &mut |event| drop(events.try_send(event))));
        loop {
            match happened.recv_timeout(QUIET) {
                Ok(event) => print(commentary.on(event)),
                Err(RecvTimeoutError::Timeout) => print(commentary.on_stray_requests()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(relaying.join().expect("a panic ends the process")?)
    }
}
