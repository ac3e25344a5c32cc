//! A build in words: what was done, and what went wrong.

use battleship_engine::LineError;
use battleship_lang::{Lang, Text, text, tr};
use battleship_programs::{BUILD_LIMITS, BuildFault, BuildReport, HandInFault, Language};
use battleship_server::StoredFinding;

use crate::findings::stored_finding;

pub(super) fn story(report: &BuildReport) -> Vec<Text> {
    let Some(language) = report.language else { return Vec::new() };
    let mut lines = vec![Text::from_fn(|lang| {
        let name = language_name(lang, report.bypassed.unwrap_or(language));
        let earlier =
            if report.was_cached { lang.pick(", and built earlier", ", ya compilado antes") } else { "" };
        tr!(lang, "Recognised: {name}{earlier}", "Reconocido: {name}{earlier}")
    })];
    lines.extend(
        report.steps.iter().map(|step| line(step)).map(|step| text!("  build: {step}", "  compila: {step}")),
    );
    lines.extend(
        report
            .fault
            .is_none()
            .then(|| line(&report.command))
            .map(|run| text!("  run:   {run}", "  ejecuta: {run}")),
    );
    lines
}

/// A tool's own files are named without their folders, which are nothing to a student.
fn line(command: &[String]) -> String {
    let short = |word: &String| match std::path::Path::new(word) {
        path if path.is_absolute() => path.file_name().unwrap_or_default().to_string_lossy().into(),
        _ if word.contains(' ') => shell_words::quote(word).into(),
        _ => word.clone(),
    };
    command.iter().map(short).collect::<Vec<String>>().join(" ")
}

fn language_name(lang: Lang, language: Language) -> &'static str {
    match language {
        Language::CMake => lang.pick("C or C++, with CMake", "C o C++, con CMake"),
        Language::Make => lang.pick("C or C++, with Make", "C o C++, con Make"),
        Language::Cpp => "C++",
        Language::C => "C",
        Language::Python => "Python",
        Language::Java => "Java",
        Language::JavaScript => "JavaScript",
        Language::CSharp => "C#",
        Language::Rust => "Rust",
        Language::Executable => {
            lang.pick("a program that is ready to run", "un programa listo para ejecutar")
        }
        Language::AsInstructed => lang.pick("the commands of bot.toml", "las órdenes de bot.toml"),
    }
}

pub(super) fn build_findings(report: &BuildReport) -> Vec<StoredFinding> {
    let mut findings: Vec<StoredFinding> = report.fault.iter().map(fault_finding).collect();
    if let Some(errors) = &report.needed_headers {
        let first = errors.lines().find(|line| line.contains("error")).unwrap_or_default();
        let text = text!(
            "It built only with the common standard headers included. Add the #include that this error needs: {first:.200}",
            "Solo compiló al incluir las cabeceras estándar habituales. Añade el #include que pide este error: {first:.200}"
        );
        findings.push(stored_finding("missing-header", &text));
    }
    if report.bypassed.is_some() {
        let text = text!(
            "Its CMakeLists.txt or Makefile did not work here, so its sources were built without it. The build log says why.",
            "Su CMakeLists.txt o Makefile no funcionó aquí, así que sus fuentes se compilaron sin él. El registro dice por qué."
        );
        findings.push(stored_finding("project-failed", &text));
    }
    findings
}

fn fault_finding(fault: &BuildFault) -> StoredFinding {
    let (code, text) = match fault {
        BuildFault::NotRecognised => (
            "not-recognised",
            text!(
                "It has no source in C++, C, Python, Java, JavaScript, C# or Rust, and no executable. For another language, \
                 add a bot.toml with `build` and `command`.",
                "No tiene fuentes en C++, C, Python, Java, JavaScript, C# ni Rust, ni un ejecutable. Para otro lenguaje, \
                 añade un bot.toml con `build` y `command`."
            ),
        ),
        BuildFault::SeveralEntryPoints(names) => {
            let names = names[..names.len().min(8)].join(", ");
            let text = text!(
                "Each of these could be the program: {names}. Leave one, or add a bot.toml whose `command`, and `build` if it \
                 needs one, say which.",
                "Cualquiera de estos podría ser el programa: {names}. Deja uno, o añade un bot.toml cuyo `command`, y `build` \
                 si hace falta, digan cuál es."
            );
            ("several-entry-points", text)
        }
        BuildFault::NoEntryPoint => (
            "no-entry-point",
            text!(
                "It has no main function, or its build makes no executable. Hand in the whole program.",
                "No tiene función main, o al compilarlo no sale ningún ejecutable. Entrega el programa completo."
            ),
        ),
        BuildFault::MissingTool(tool) => (
            "missing-compiler",
            text!(
                "{tool} is not installed on this machine, which is no fault of the program. Install it, and put it on the PATH.",
                "{tool} no está instalado en esta máquina, y eso no es culpa del programa. Instálalo y ponlo en el PATH."
            ),
        ),
        BuildFault::MissingDependency(line) => (
            "missing-dependency",
            text!(
                "It needs a file or a library that is not here: \"{line:.200}\". Builds have no network, so hand it in with \
                 the program, do without it, or ask the teacher to install it.",
                "Necesita un archivo o una biblioteca que no está aquí: \"{line:.200}\". Al compilar no hay red, así que \
                 entrégalo con el programa, prescinde de él o pide al profesor que lo instale."
            ),
        ),
        BuildFault::Failed => (
            "build-failed",
            text!(
                "It does not build. Begin with the first error.",
                "No compila. Empieza por el primer error."
            ),
        ),
        BuildFault::OverLimits => {
            let (seconds, memory, disk) =
                (BUILD_LIMITS.time.as_secs(), BUILD_LIMITS.memory_mb, BUILD_LIMITS.disk.bytes >> 20);
            let text = text!(
                "Its build took over {seconds} s, {memory} MB of memory or {disk} MB of disk. Build only the bot, and do not run it.",
                "Su compilación pasó de {seconds} s, {memory} MB de memoria o {disk} MB de disco. Compila solo el bot, sin ejecutarlo."
            );
            ("build-over-limits", text)
        }
        BuildFault::Uncopyable(cause) => (
            "build-failed",
            Text::from_fn(|lang| {
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "A file that it has or makes cannot be copied ({cause}). Give its files short names and the usual permissions.",
                    "No se puede copiar un archivo que tiene o crea ({cause}). Da a sus archivos nombres cortos y los permisos habituales."
                )
            }),
        ),
        BuildFault::MachineFault(cause) => (
            "no-room-to-build",
            Text::from_fn(|lang| {
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "It could not be built, through no fault of its own ({cause}). Check the free space and the permissions on this machine.",
                    "No se pudo compilar, y no es culpa suya ({cause}). Revisa el espacio libre y los permisos de esta máquina."
                )
            }),
        ),
    };
    stored_finding(code, &text)
}

pub(super) fn settings_finding(mistake: &LineError) -> StoredFinding {
    stored_finding("bad-bot-toml", &Text::from_fn(|lang| format!("bot.toml: {}", mistake.text().get(lang))))
}

pub(crate) fn hand_in_finding(fault: &HandInFault) -> StoredFinding {
    let text = match fault {
        HandInFault::Empty => {
            text!("It holds no files. Hand in the source.", "No contiene archivos. Entrega el código fuente.")
        }
        HandInFault::OtherArchive(kind) => text!(
            "It is a {kind} archive, and only zips are unpacked. Pack it as a zip.",
            "Es un archivo {kind}, y solo se descomprimen los zip. Comprímelo como zip."
        ),
        HandInFault::Escapes(entry) => text!(
            "Its entry \"{entry:.200}\" leads out of its folder. Zip the project's own folder.",
            "Su entrada \"{entry:.200}\" se sale de su carpeta. Comprime la carpeta del propio proyecto."
        ),
        HandInFault::Link(entry) => text!(
            "Its entry \"{entry:.200}\" is a link. Put the file itself there.",
            "Su entrada \"{entry:.200}\" es un enlace. Pon ahí el propio archivo."
        ),
        HandInFault::TooManyFiles(most) => text!(
            "It has over {most} files and folders. Leave out builds and installed packages.",
            "Tiene más de {most} archivos y carpetas. Deja fuera lo compilado y los paquetes instalados."
        ),
        HandInFault::TooDeep(most) => text!(
            "Its folders are nested over {most} deep. Move its files nearer to the top.",
            "Tiene más de {most} carpetas, una dentro de otra. Sube sus archivos a las primeras."
        ),
        HandInFault::TooDeeplyZipped(most) => text!(
            "It is a zip inside a zip, over {most} deep. Zip the project's own folder, once.",
            "Es un zip dentro de otro, más de {most} veces. Comprime una sola vez la carpeta del proyecto."
        ),
        HandInFault::TooLarge(most) => {
            let most = most >> 20;
            text!(
                "It unpacks to over {most} MiB. Leave out builds and installed packages.",
                "Descomprimido ocupa más de {most} MiB. Deja fuera lo compilado y los paquetes instalados."
            )
        }
        HandInFault::BadZip(cause) => text!(
            "The zip cannot be read ({cause}). Make it again, with no password.",
            "No se puede leer el zip: está dañado, incompleto o cifrado. Vuelve a crearlo, sin contraseña."
        ),
        HandInFault::MachineFault(cause) => return fault_finding(&BuildFault::MachineFault(cause.clone())),
        HandInFault::Unreadable(cause) => Text::from_fn(|lang| {
            let cause = cause.get(lang);
            tr!(
                lang,
                "It cannot be read ({cause}). Check its permissions.",
                "No se puede leer ({cause}). Revisa sus permisos."
            )
        }),
    };
    stored_finding("bad-hand-in", &text)
}
