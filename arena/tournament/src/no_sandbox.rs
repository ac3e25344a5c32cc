//! Why this machine allows no sandbox, and what to type so that it does.

use battleship_lang::{Lang, Text, tr};
use battleship_running::Obstacle;

/// How this run was started, to be repeated in a remedy.
struct Invocation {
    executable: String,
    arguments: Vec<String>,
}

impl Invocation {
    fn current() -> Self {
        let executable =
            std::env::current_exe().map_or("battleship".into(), |path| path.display().to_string());
        let arguments = std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into())
            .collect();
        Self {
            executable,
            arguments,
        }
    }

    /// `sudo` would otherwise hide the user's compilers and virtual environment.
    fn with_sudo(&self) -> String {
        let command = shell_words::join([&self.executable].into_iter().chain(&self.arguments));
        format!(r#"sudo env "PATH=$PATH" "HOME=$HOME" {command}"#)
    }

    fn loading_a_profile(&self) -> String {
        const FILE: &str = "/etc/apparmor.d/battleship";
        let as_a_pattern = |c: char| {
            if r#"\"*?[]{}^"#.contains(c) {
                format!("\\{c}")
            } else {
                c.into()
            }
        };
        let executable: String = self.executable.chars().map(as_a_pattern).collect();
        let profile = format!(
            r#"abi <abi/4.0>, profile battleship "{executable}" flags=(unconfined) {{ userns, }}"#
        );
        format!(
            "echo {} | sudo tee {FILE} && sudo apparmor_parser -r {FILE}",
            shell_words::quote(&profile)
        )
    }
}

/// The remedy quotes the command that is running, so that it can be pasted.
pub fn sandbox_remedy(obstacle: &Obstacle) -> Text {
    Text::from_fn(|lang| remedy(lang, obstacle, &Invocation::current()))
}

fn remedy(lang: Lang, obstacle: &Obstacle, invocation: &Invocation) -> String {
    let sudo = invocation.with_sudo();
    match obstacle {
        Obstacle::NotLinux | Obstacle::OldKernel => tr!(lang, "sandbox-needs-linux"),
        Obstacle::Container => tr!(lang, "sandbox-container", sudo),
        Obstacle::AppArmor => {
            let profile = invocation.loading_a_profile();
            tr!(lang, "sandbox-apparmor", sudo, profile)
        }
        Obstacle::Setting(setting) => tr!(lang, "sandbox-turned-off", setting),
        Obstacle::Other(cause) => {
            tr!(lang, "sandbox-refused", cause, sudo)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_remedies_for_apparmor_can_be_pasted() {
        let arguments = ["tournament", "week 1"].map(String::from).into();
        let invocation = Invocation {
            executable: "/home/o'neil/[bin]/battleship".into(),
            arguments,
        };
        for lang in [Lang::ENGLISH, Lang::SPANISH] {
            let message = remedy(lang, &Obstacle::AppArmor, &invocation);
            let commands: Vec<_> = message
                .split('`')
                .skip(1)
                .step_by(2)
                .flat_map(shell_words::split)
                .collect();
            assert_eq!(
                commands[0][4..],
                ["/home/o'neil/[bin]/battleship", "tournament", "week 1"]
            );
            assert_eq!(
                commands[1][1],
                r#"abi <abi/4.0>, profile battleship "/home/o'neil/\[bin\]/battleship" flags=(unconfined) { userns, }"#
            );
        }
    }
}
