//! Starting a service where the last one left off.

use std::sync::Arc;
use std::time::Instant;

use battleship_engine::printable;
use battleship_mailbox::{Options, ServerEnd};
use battleship_protocol::{MAX_REQUEST_BYTES, Spelling};
use tracing::info;

use super::{Input, Post, Service, for_log};
use crate::clock::Clock;
use crate::store::{Resumed, Setup};
use crate::{Config, Error, Keeping, Ledger, Notebook, Referee, Settings, Store};

impl Service {
    /// Opens the store and the mailboxes. `listener` is called on another thread with each event.
    pub fn open(config: Config, listener: impl Fn(Input) + Send + Sync + 'static) -> Result<Self, Error> {
        let Keeping::Stored { state, fresh, sync } = config.keeping.clone() else {
            return Self::with_ledger(config, Box::new(Notebook::default()), listener);
        };
        let (mut store, mut resumed) = Store::resume(&state, sync)?;
        let setup = Setup { rules: config.settings.rules.clone(), dialect: config.dialect() };
        let earlier = resumed.setup.take().filter(|earlier| *earlier != setup);
        store.set_up(setup);

        let mut referee = Referee::new(config.settings.clone(), std::mem::take(&mut resumed.saved));
        if let Some(earlier) = earlier.filter(|_| referee.player_count() > 0 && !fresh) {
            return Err(Error::OtherSetup { players: referee.player_count(), was: earlier.to_string() });
        }
        let posts = open_posts(&config, Some(resumed.number), sync, listener)?;
        announce(&config, &posts);
        if fresh {
            referee
                .start_afresh(Clock::resume(resumed.served, config.longest_tick).tick(Instant::now(), false));
        }
        referee.roll_call().iter().for_each(|line| info!("Resuming {}", for_log(line)));
        Ok(Self::new(&config, referee, Box::new(store), posts, &resumed))
    }

    /// A service that begins with no players, and leaves the keeping to `ledger`.
    pub fn with_ledger(
        config: Config,
        ledger: Box<dyn Ledger + Send>,
        listener: impl Fn(Input) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let posts = open_posts(&config, None, false, listener)?;
        announce(&config, &posts);
        let referee = Referee::new(config.settings.clone(), Default::default());
        Ok(Self::new(&config, referee, ledger, posts, &Resumed::default()))
    }

    fn new(
        config: &Config,
        referee: Referee,
        ledger: Box<dyn Ledger + Send>,
        posts: Vec<Post>,
        resumed: &Resumed,
    ) -> Self {
        Self {
            referee,
            ledger,
            number: posts.iter().map(|post| post.end.highest_number()).fold(resumed.number, u64::max),
            posts,
            seeds: config.seeds,
            clock: Clock::resume(resumed.served, config.longest_tick),
            stalled: None,
            last_commit: Instant::now(),
            fault_last_seen: None,
            house_turns: Vec::new(),
        }
    }
}

fn open_posts(
    config: &Config,
    committed: Option<u64>,
    sync: bool,
    listener: impl Fn(Input) + Send + Sync + 'static,
) -> Result<Vec<Post>, Error> {
    let listener = Arc::new(listener);
    let posts = config.mailboxes.iter().map(|mailbox| {
        let (desk, listener) = (mailbox.desk, listener.clone());
        let options = Options {
            dir: &mailbox.dir,
            subfolder: mailbox.subfolder,
            max_bytes: MAX_REQUEST_BYTES,
            poll: config.poll,
            sync,
            committed,
        };
        Ok(Post {
            desk,
            tokens: mailbox.tokens,
            end: ServerEnd::open(options, move |hint| listener(Input::Hint(desk, hint)))?,
        })
    });
    posts.collect()
}

fn announce(config: &Config, posts: &[Post]) {
    let Settings { rules, opponent, .. } = &config.settings;
    info!("Playing under {}", Setup { rules: rules.clone(), dialect: config.dialect() });
    if let Some(opponent) = opponent {
        info!("The built-in bot {} is the opponent", opponent.level);
    }
    for (requests, replies) in posts.iter().map(|post| post.end.paths()) {
        info!(
            "{} {} and replying in {}",
            if config.poll { "Polling" } else { "Watching" },
            requests.display(),
            replies.display()
        );
    }
}

impl std::fmt::Display for Setup {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (name, grid, turns) =
            (printable(self.rules.name()), self.rules.grid(), self.rules.turns().word().to_lowercase());
        write!(f, "the rules {name} ({grid}, turns: {turns}) and the {} dialect", self.dialect.habits().name)
    }
}
