//! Why this machine allows no sandbox, and what to type so that it does.

use battleship_lang::{Lang, tr};
use battleship_programs::Obstacle;

/// How this run was started, to be repeated in a remedy.
pub(crate) struct Invocation {
    executable: String,
    arguments: Vec<String>,
}

impl Invocation {
    pub(crate) fn current() -> Self {
        let executable =
            std::env::current_exe().map_or("battleship".into(), |path| path.display().to_string());
        let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
        Self { executable, arguments }
    }

    /// `sudo` would otherwise hide the user's compilers and virtual environment.
    fn with_sudo(&self) -> String {
        let command = shell_words::join([&self.executable].into_iter().chain(&self.arguments));
        format!(r#"sudo env "PATH=$PATH" "HOME=$HOME" {command}"#)
    }

    fn loading_a_profile(&self) -> String {
        const FILE: &str = "/etc/apparmor.d/battleship";
        let as_a_pattern = |c: char| if r#"\"*?[]{}^"#.contains(c) { format!("\\{c}") } else { c.into() };
        let executable: String = self.executable.chars().map(as_a_pattern).collect();
        let profile =
            format!(r#"abi <abi/4.0>, profile battleship "{executable}" flags=(unconfined) {{ userns, }}"#);
        format!("echo {} | sudo tee {FILE} && sudo apparmor_parser -r {FILE}", shell_words::quote(&profile))
    }
}

pub(crate) fn explain(lang: Lang, obstacle: &Obstacle, invocation: &Invocation) -> String {
    let sudo = invocation.with_sudo();
    let remedy = match obstacle {
        Obstacle::NotLinux | Obstacle::OldKernel => tr!(
            lang,
            "that needs Linux 5.14 or later, which on Windows is WSL2.",
            "hace falta Linux 5.14 o posterior, que en Windows es WSL2."
        ),
        Obstacle::Container => tr!(
            lang,
            "this container forbids namespaces. Start it with `docker run --privileged`, and there run this as root, \
             or with `{sudo}`.",
            "este contenedor prohíbe los espacios de nombres. Arráncalo con `docker run --privileged` y ejecuta ahí \
             esto como root, o con `{sudo}`."
        ),
        Obstacle::AppArmor => {
            let profile = invocation.loading_a_profile();
            tr!(
                lang,
                "AppArmor forbids user namespaces. Run `{sudo}`, whose results will be yours, or load this AppArmor \
                 profile once: `{profile}`.",
                "AppArmor prohíbe los espacios de nombres de usuario. Ejecuta `{sudo}`, cuyos resultados serán tuyos, \
                 o carga una vez este perfil de AppArmor: `{profile}`."
            )
        }
        Obstacle::Setting(setting) => tr!(
            lang,
            "user namespaces are turned off. Turn them on with `sudo sysctl -w {setting}`.",
            "los espacios de nombres de usuario están desactivados. Actívalos con `sudo sysctl -w {setting}`."
        ),
        Obstacle::Other(cause) => {
            let cause = cause.get(lang);
            tr!(
                lang,
                "namespaces were refused: {cause}. Run `{sudo}`, whose results will be yours; a container must also \
                 be started with --privileged.",
                "se denegaron los espacios de nombres: {cause}. Ejecuta `{sudo}`, cuyos resultados serán tuyos; un \
                 contenedor debe arrancarse además con --privileged."
            )
        }
    };
    tr!(
        lang,
        "programs cannot be sandboxed here: {remedy} If you trust them with all your files, add --no-sandbox",
        "aquí no se pueden aislar los programas: {remedy} Si les confías todos tus archivos, añade --no-sandbox"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_remedies_for_apparmor_can_be_pasted() {
        let arguments = ["tournament", "week 1"].map(String::from).into();
        let invocation = Invocation { executable: "/home/o'neil/[bin]/battleship".into(), arguments };
        for lang in [Lang::En, Lang::Es] {
            let message = explain(lang, &Obstacle::AppArmor, &invocation);
            let commands: Vec<_> =
                message.split('`').skip(1).step_by(2).flat_map(shell_words::split).collect();
            assert_eq!(commands[0][4..], ["/home/o'neil/[bin]/battleship", "tournament", "week 1"]);
            assert_eq!(
                commands[1][1],
                r#"abi <abi/4.0>, profile battleship "/home/o'neil/\[bin\]/battleship" flags=(unconfined) { userns, }"#
            );
        }
    }
}
