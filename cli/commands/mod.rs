//! One file for each subcommand.

mod demo;
mod eval;
mod games;
mod join;
mod kata;
mod play;
mod replay;
mod rules;
mod serve;
mod solo;

use battleship_terminal::Style;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Demo(demo::Args),
    Play(play::Args),
    Solo(solo::Args),
    Kata(kata::Args),
    Serve(serve::Args),
    Join(join::Args),
    Games(games::Args),
    Replay(replay::Args),
    Eval(eval::Args),
    Rules(rules::Args),
}

impl Command {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        match self {
            Self::Demo(args) => args.run(style),
            Self::Play(args) => args.run(style),
            Self::Solo(args) => args.run(style),
            Self::Kata(args) => args.run(style),
            Self::Replay(args) => args.run(style),
            Self::Eval(args) => args.run(style),
            Self::Serve(args) => args.run(),
            Self::Join(args) => args.run(style),
            Self::Games(args) => args.run(style),
            Self::Rules(args) => args.run(),
        }
    }
}
