//! `--help`, in the reader's language. The message of `battleship eval` is `help-eval`, and that of its `--games` is
//! `help-eval-games`, or else `help-any-games`. A command's `after_help` holds only its examples.

use battleship_lang::{Lang, tr};
use clap::{Arg, ArgAction, Command};

const GROUPS: [(&str, &[&str]); 4] = [
    (
        "help-for-players",
        &["demo", "play", "solo", "kata", "join"],
    ),
    (
        "help-for-students",
        &[
            "init", "serve", "connect", "check", "eval", "review", "submit",
        ],
    ),
    (
        "help-for-teachers",
        &["class", "tournament", "merge", "web"],
    ),
    (
        "help-for-everybody",
        &["games", "replay", "rules", "completions"],
    ),
];

/// The whole command line, with its words. It takes what the `bare` one takes.
pub(crate) fn worded(lang: Lang, bare: Command) -> Command {
    let flag = |name: &'static str, short, action| {
        Arg::new(name)
            .long(name)
            .short(short)
            .action(action)
            .display_order(999)
    };
    let command = bare
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help).global(true))
        .arg(flag("version", 'V', ArgAction::Version));
    word_command(lang, command, "").after_help(tr!(lang, "help-exit-codes"))
}

fn word_command(lang: Lang, command: Command, parents: &str) -> Command {
    let name = command.get_name().to_owned();
    let path = format!("{parents}{name}");
    let mut order = 0..;
    let command = command
        .about(lang.message(&format!("help-{name}")).unwrap_or_default())
        .subcommand_value_name(tr!(lang, "help-placeholder", word = "COMMAND"))
        .mut_args(|argument| match word_argument(lang, &name, argument) {
            // Under a heading of ours, clap would sort them by name.
            argument if argument.is_positional() => argument.display_order(order.next()),
            argument => argument,
        })
        .mut_subcommands(|subcommand| word_command(lang, subcommand, &format!("{path} ")));
    let style = *command.get_styles().get_header();
    let heading = |title: String| format!("{style}{title}:{style:#}");
    let examples = command.get_after_help().map(|lines| {
        let lines = lines.to_string().replace('\n', "\n  ");
        format!("{}\n  {lines}", heading(tr!(lang, "help-examples")))
    });

    let steps: Vec<&str> = command.get_subcommands().map(Command::get_name).collect();
    let groups = match parents {
        "" => GROUPS.to_vec(),
        _ if steps.is_empty() => Vec::new(),
        _ => vec![("help-commands", &steps[..])],
    };
    let literal = command.get_styles().get_literal();
    let mut lists = String::new();
    for (title, members) in groups {
        lists += &format!("{}\n", heading(lang.message(title).unwrap_or_default()));
        for member in members {
            let about = lang.message(&format!("help-{member}")).unwrap_or_default();
            lists += &format!("  {literal}{member:<11}{literal:#}  {about}\n");
        }
        lists += "\n";
    }

    let usage = command.clone().bin_name(path).render_usage().to_string();
    let usage = usage.split_once(' ').map_or("", |(_heading, line)| line);
    let template = format!(
        "{{about}}\n\n{} {}\n\n{lists}{{all-args}}{{after-help}}",
        heading(tr!(lang, "help-usage")),
        usage.replace("OPTIONS", &tr!(lang, "help-placeholder", word = "OPTIONS"))
    );
    // The lists above stand in for clap's own, which has an English line for `help`.
    let command = command
        .help_template(template)
        .mut_subcommands(|subcommand| subcommand.hide(true));
    match examples {
        Some(examples) => command.after_help(examples),
        None => command,
    }
}

fn word_argument(lang: Lang, command: &str, argument: Arg) -> Arg {
    let id = argument.get_id().as_str().replace('_', "-");
    let owners = [format!("{command}-"), "any-".into(), String::new()];
    let mut help = owners
        .iter()
        .find_map(|owner| lang.message(&format!("help-{owner}{id}")))
        .unwrap_or_default();
    let usual_heading = if argument.is_positional() {
        "help-arguments"
    } else {
        "help-options"
    };
    let heading = lang.message(argument.get_help_heading().unwrap_or(usual_heading));
    let argument = argument.help_heading(heading.unwrap_or_default());
    if !argument.get_action().takes_values() {
        return argument.help(help);
    }

    if let Some(value) = argument.get_default_values().first() {
        help += &format!(
            " [{}]",
            tr!(lang, "help-default", value = value.to_string_lossy())
        );
    }
    let choices = argument.get_possible_values();
    let choices: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
    if !choices.is_empty() && !argument.is_hide_possible_values_set() {
        help += &format!(
            " [{}]",
            tr!(lang, "help-choices", choices = choices.join(", "))
        );
    }
    let placeholder = argument
        .get_value_names()
        .and_then(<[_]>::first)
        .map_or("", |name| name.as_str());
    let words: Vec<String> = placeholder
        .split('|')
        .map(|word| tr!(lang, "help-placeholder", word))
        .collect();
    argument
        .help(help)
        .value_name(words.join("|"))
        .hide_default_value(true)
        .hide_possible_values(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_words_and_every_command_a_group() {
        let whole = worded(Lang::SPANISH, crate::command_line());
        whole.clone().debug_assert();
        for name in whole.get_subcommands().map(Command::get_name) {
            assert!(
                GROUPS.iter().any(|(_, members)| members.contains(&name)),
                "{name}"
            );
        }
        let mut commands = vec![&whole];
        while let Some(command) = commands.pop() {
            assert_ne!(command.get_about().unwrap().to_string(), "", "{command}");
            for argument in command.get_arguments() {
                let help = argument.get_help().unwrap().to_string();
                assert!(
                    !help.is_empty() && !help.starts_with(" ["),
                    "{command} {}",
                    argument.get_id()
                );
            }
            commands.extend(command.get_subcommands());
        }
    }
}
