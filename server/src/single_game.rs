//! The server as a tournament sees it: one game, a mailbox for each program, and no clocks or store of its own.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use battleship_bots::BuiltInBot;
use battleship_bots::Level;
use battleship_engine::{BySide, Dice, Fleet, Game, Rules, Side};
use battleship_lang::{Lang, Text};
use battleship_mailbox::{ReplyState, Waker};
use battleship_protocol::Conventions;
use battleship_store::StoredGame;

use crate::{
    Config, Error, MailboxConfig, MailboxId, Observation, Opponent, OutgoingReply, Persistence,
    Seeds, Server, Settings,
};

/// Who plays one side. At least one must be a program.
pub enum Seated {
    Bot(BuiltInBot),
    Program {
        root: PathBuf,
        /// Its mailbox is the folder in `root` that is named after its side, and not `root` itself.
        has_a_subfolder: bool,
        conventions: Conventions,
        /// What `PLACEFLEET=RANDOM` gives it, if not a new fleet.
        random_fleet: Option<Fleet>,
    },
}

/// What one side's program did, and was told, in one turn of the loop.
#[derive(Default)]
pub struct Activity {
    pub observations: Vec<Observation>,
    pub replies: Vec<OutgoingReply>,
    /// It shook hands again while it had a game.
    pub has_restarted: bool,
    /// It was given its result, if only because it surrendered.
    pub has_left: bool,
}

pub struct SingleGame {
    server: Server,
    finished: Option<StoredGame>,
}

impl SingleGame {
    /// A gap of over `longest_tick` between turns is the machine's doing, and is not counted as game time.
    pub fn open(
        rules: &Rules,
        names: BySide<String>,
        seated: BySide<Seated>,
        seed: u64,
        longest_tick: Duration,
    ) -> Result<Self, Error> {
        let mut settings = Settings {
            players_choose_opponents: false,
            ..Settings::new(rules.clone())
        };
        let mut mailboxes = Vec::new();
        for side in Side::BOTH {
            settings.seats[side].team = Some(names[side].clone());
            match &seated[side] {
                Seated::Bot(bot) => {
                    // The referee uses the level only for a bot that it makes by itself.
                    settings.opponent = Some(Opponent {
                        level: Level::Random,
                        side,
                    });
                    settings.opponent_memory = Some(bot.clone());
                }
                Seated::Program {
                    root,
                    has_a_subfolder,
                    conventions,
                    random_fleet,
                } => {
                    settings.seats[side].random_fleet = random_fleet.clone();
                    settings.seats[side].dialect = conventions.dialect;
                    mailboxes.push(MailboxConfig {
                        id: MailboxId::Seat(side),
                        dir: root.clone(),
                        subfolder: has_a_subfolder.then(|| side.name()),
                        tokens: conventions.tokens,
                        is_supervised: true,
                    });
                }
            }
        }
        let mut dice = Dice::seeded(seed);
        let seeds = Seeds::Fixed(BySide::from_fn(|_| dice.seed()));
        let config = Config {
            settings,
            mailboxes,
            seeds,
            persistence: Persistence::Nothing,
            poll: false,
            lang: Lang::ENGLISH,
            log_lang: Lang::ENGLISH,
            longest_tick,
        };
        Ok(Self {
            server: Server::open(config)?,
            finished: None,
        })
    }

    /// One turn of the server's loop, which waits no more than `longest`.
    pub fn turn(&mut self, longest: Duration) -> Result<BySide<Activity>, Error> {
        let mut effects = self.server.turn(longest)?;
        let is_running = self.finished.is_none();
        self.finished = self.finished.take().or(effects.finished.pop());
        Ok(BySide::from_fn(|side| {
            let mailbox = MailboxId::Seat(side);
            Activity {
                observations: self.server.service.take_observations(mailbox),
                replies: effects
                    .replies
                    .extract_if(.., |reply| reply.mailbox == mailbox)
                    .collect(),
                has_restarted: is_running && effects.restarted.contains(&mailbox),
                has_left: effects
                    .departed
                    .iter()
                    .any(|departed| departed.mailbox == mailbox),
            }
        }))
    }

    /// Has `hook` called for each of `side`'s requests, before it is answered.
    pub fn on_request(&mut self, side: Side, hook: impl Fn() + Send + 'static) {
        self.server
            .service
            .on_request(MailboxId::Seat(side), Box::new(hook));
    }

    /// Makes room for another game, which a new handshake begins.
    pub fn take_finished(&mut self) -> Option<StoredGame> {
        self.finished.take()
    }

    /// Ends the wait in [`turn`](Self::turn), from any thread.
    pub fn waker(&self) -> Waker {
        self.server.waker()
    }

    /// The game, from when both fleets are placed until it ends.
    pub fn battle(&self) -> Option<&Game> {
        self.server.service.referee().games().next()
    }

    pub fn finished(&self) -> Option<&StoredGame> {
        self.finished.as_ref()
    }

    pub fn has_fleet(&self, side: Side) -> bool {
        self.server.service.referee().has_fleet(side)
    }

    pub fn game_time(&self) -> Duration {
        self.server.service.game_time()
    }

    /// Since which game time a side has had to place or to fire. `None` while it has to wait.
    pub fn due_since(&self, side: Side) -> Option<Duration> {
        self.server.service.referee().clock_started(side)
    }

    /// What has become of the reply `out/NAME.out`.
    pub fn reply_state(&self, side: Side, name: &str) -> ReplyState {
        self.server.service.reply_state(MailboxId::Seat(side), name)
    }

    /// How the mailbox in `root` is failing just now, if it is.
    pub fn mailbox_fault(&self, root: &Path) -> Option<(ErrorKind, Text)> {
        let service = &self.server.service;
        let (_, kind) = service
            .mailbox_faults()
            .find(|(path, _)| path.starts_with(root))?;
        Some((
            kind,
            Text::from_fn(|lang| service.fault(lang).unwrap_or_default()),
        ))
    }

    /// A paused program may be half way through writing a request.
    pub fn set_paused(&mut self, side: Side, is_paused: bool) {
        self.server
            .service
            .set_paused(MailboxId::Seat(side), is_paused);
    }

    /// Has the next turn play every request that is whole by now, whether or not an event has told of it.
    pub fn look_everywhere(&mut self) {
        self.server.service.look_everywhere(Instant::now());
    }

    pub fn close_mailbox(&mut self, side: Side) {
        self.server.service.close_mailbox(MailboxId::Seat(side));
    }
}
