//! One file for each subcommand.

mod check;
mod class;
mod completions;
mod connect;
mod demo;
mod eval;
mod games;
mod init;
mod join;
mod kata;
mod merge;
mod play;
mod replay;
mod review;
mod rules;
mod serve;
mod solo;
mod submit;
mod tournament;
mod web;

use battleship_lang::Lang;
use battleship_terminal::Style;

use crate::exit::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Demo(demo::Args),
    Init(init::Args),
    Play(play::Args),
    Solo(solo::Args),
    Kata(kata::Args),
    Serve(serve::Args),
    Connect(connect::Args),
    Join(join::Args),
    Games(games::Args),
    Replay(replay::Args),
    Web(web::Args),
    Eval(eval::Args),
    Check(check::Args),
    Review(review::Args),
    Submit(submit::Args),
    Class(class::Args),
    Tournament(tournament::Args),
    Merge(merge::Args),
    Rules(rules::Args),
    Completions(completions::Args),
}

impl Command {
    /// `command_line` describes all the arguments, which only `completions` needs.
    pub(crate) fn run(self, lang: Option<Lang>, command_line: fn() -> clap::Command) -> Result {
        let style = Style::for_stdout(lang.unwrap_or_else(Lang::from_locale));
        match self {
            Self::Demo(args) => args.run(style),
            Self::Play(args) => args.run(style),
            Self::Solo(args) => args.run(style),
            Self::Kata(args) => args.run(style),
            Self::Replay(args) => args.run(style),
            Self::Eval(args) => args.run(style),
            Self::Check(args) => args.run(style),
            Self::Review(args) => args.run(style),
            Self::Tournament(args) => args.run(style),
            Self::Submit(args) => args.run(style),
            Self::Class(args) => args.run(style),
            Self::Merge(args) => args.run(style),
            Self::Init(args) => args.run(style),
            Self::Completions(args) => args.run(style.lang, command_line()),
            Self::Serve(args) => args.run(style, lang.unwrap_or(Lang::ENGLISH)),
            Self::Connect(args) => args.run(style, lang),
            Self::Web(args) => args.run(style),
            Self::Join(args) => args.run(style),
            Self::Games(args) => args.run(style),
            Self::Rules(args) => args.run(style),
        }
    }
}
