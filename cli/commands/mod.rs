//! One file for each subcommand.

mod demo;
mod games;
mod join;
mod rules;
mod serve;

use battleship_terminal::Style;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Demo(demo::Args),
    Serve(serve::Args),
    Join(join::Args),
    Games(games::Args),
    Rules(rules::Args),
}

impl Command {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        match self {
            Self::Demo(args) => args.run(style),
            Self::Serve(args) => args.run(),
            Self::Join(args) => args.run(style),
            Self::Games(args) => args.run(style),
            Self::Rules(args) => args.run(),
        }
    }
}
