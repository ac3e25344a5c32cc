//! The first page of `--help`, with the subcommands in groups by who uses them.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("For players", &["demo", "play", "solo", "kata", "join"]),
    (
        "For students who write a bot",
        &["init", "serve", "check", "eval", "review", "submit"],
    ),
    ("For teachers", &["class", "tournament", "merge", "web"]),
    (
        "For everybody",
        &["games", "replay", "rules", "completions"],
    ),
];

pub(crate) fn with_groups(command: Command) -> Command {
    let heading = command.get_styles().get_header();
    let name = command.get_styles().get_literal();
    let mut groups = String::new();
    for (title, members) in GROUPS {
        groups += &format!("{heading}{title}:{heading:#}\n");
        for member in members {
            let about = command
                .find_subcommand(member)
                .and_then(Command::get_about)
                .map(ToString::to_string);
            groups += &format!(
                "  {name}{member:<11}{name:#}  {}\n",
                about.unwrap_or_default()
            );
        }
        groups += "\n";
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    command.help_template(template)
}
