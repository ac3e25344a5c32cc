//! What a hand-in is, and so which recipes to try.

use std::path::Path;

use battleship_findings::{BuildFault, Language};

use super::recipe::{Instructions, OUTPUT, Recipe, words};
use super::sources::{Source, entry_point, likely_scripts, sources};
use super::{native, virtual_machines};
use crate::HandIn;
use crate::hand_in::is_executable_file;

type Recipes = Result<Vec<Recipe>, BuildFault>;
type RecipesFor = fn(&HandIn, &[Source]) -> Recipes;

/// The recipes, in the order in which to try them.
pub(super) fn recognise(hand_in: &HandIn, instructions: &Instructions) -> Recipes {
    let Instructions { build, command } = instructions.clone();
    if build.is_some() {
        return Ok(vec![Recipe::new(
            Language::AsInstructed,
            Vec::from_iter(build),
            command,
        )]);
    }
    let Some(command) = command else {
        return by_its_files(hand_in);
    };
    // A command that needs nothing built is taken as it is. Any other runs what the usual build makes.
    let names_own_file = command.iter().any(|word| {
        hand_in
            .read(Path::new(
                word.trim_start_matches("{dir}/").trim_start_matches("./"),
            ))
            .is_some()
    });
    match by_its_files(hand_in) {
        Ok(recipes) if !names_own_file => Ok(recipes
            .into_iter()
            .map(|recipe| Recipe {
                command: Some(command.clone()),
                ..recipe
            })
            .collect()),
        _ => Ok(vec![Recipe::new(
            Language::AsInstructed,
            Vec::new(),
            Some(command),
        )]),
    }
}

fn by_its_files(hand_in: &HandIn) -> Recipes {
    let has = |name: &str| hand_in.read(Path::new(name)).is_some();
    if has("Cargo.toml") {
        let build = words([
            "cargo",
            "build",
            "--release",
            "--offline",
            "--target-dir",
            OUTPUT,
        ]);
        return Ok(vec![Recipe::new(Language::Rust, vec![build], None)]);
    }
    let native = sources(hand_in, &["cpp", "cc", "cxx", "c"]);
    if has("CMakeLists.txt")
        || (!native.is_empty() && ["Makefile", "makefile", "GNUmakefile"].into_iter().any(has))
    {
        return Ok(native::with_a_project(
            hand_in,
            &native,
            has("CMakeLists.txt"),
        ));
    }

    let by_language: [(Vec<Source>, RecipesFor); 6] = [
        (native, native::from_loose_sources),
        (sources(hand_in, &["java"]), virtual_machines::java),
        (sources(hand_in, &["cs"]), virtual_machines::csharp),
        (sources(hand_in, &["rs"]), rust),
        (sources(hand_in, &["py"]), python),
        (sources(hand_in, &["js", "mjs", "cjs"]), javascript),
    ];
    let mut found: Vec<_> = by_language
        .into_iter()
        .filter(|(sources, _)| !sources.is_empty())
        .collect();
    // Beside a bot there is often a script in another language, which draws a chart or the like.
    let speaks_the_protocol = |sources: &[Source]| {
        sources
            .iter()
            .any(|source| source.text.to_uppercase().contains("HANDSHAKE"))
    };
    if found
        .iter()
        .any(|(sources, _)| speaks_the_protocol(sources))
    {
        found.retain(|(sources, _)| speaks_the_protocol(sources));
    }
    match &found[..] {
        [] => ready_to_run(hand_in),
        [(sources, recipes)] => recipes(hand_in, sources),
        several => Err(BuildFault::SeveralEntryPoints(
            several
                .iter()
                .map(|(sources, _)| sources[0].name.clone())
                .collect(),
        )),
    }
}

fn python(hand_in: &HandIn, scripts: &[Source]) -> Recipes {
    let entry = entry_point(hand_in, scripts, likely_scripts(scripts))?.argument();
    let check = words(["python3", "-I", "-m", "py_compile", &entry]);
    Ok(vec![Recipe::new(
        Language::Python,
        vec![check],
        Some(words(["python3", &entry])),
    )])
}

fn javascript(hand_in: &HandIn, scripts: &[Source]) -> Recipes {
    let entry = entry_point(hand_in, scripts, likely_scripts(scripts))?.argument();
    Ok(vec![Recipe::new(
        Language::JavaScript,
        vec![words(["node", "--check", &entry])],
        Some(words(["node", &entry])),
    )])
}

fn rust(hand_in: &HandIn, files: &[Source]) -> Recipes {
    let entry = entry_point(
        hand_in,
        files,
        files
            .iter()
            .filter(|file| file.text.contains("fn main("))
            .collect(),
    )?;
    let build = words([
        "rustc",
        "-O",
        "--edition=2021",
        "--crate-name=bot",
        "--out-dir=.",
        &entry.argument(),
    ]);
    Ok(vec![Recipe::new(
        Language::Rust,
        vec![build],
        Some(words(["./bot"])),
    )])
}

fn ready_to_run(hand_in: &HandIn) -> Recipes {
    let is_runnable = |name: &String| {
        name.ends_with(".jar")
            || name.ends_with(".sh")
            || is_executable_file(&hand_in.path_of(name))
    };
    let command = match &hand_in.names().filter(is_runnable).collect::<Vec<_>>()[..] {
        [] => return Err(BuildFault::NotRecognised),
        [jar] if jar.ends_with(".jar") => words(["java", "-jar", &format!("./{jar}")]),
        [script] if !is_executable_file(&hand_in.path_of(script)) => {
            words(["sh", &format!("./{script}")])
        }
        [program] => vec![format!("./{program}")],
        several => return Err(BuildFault::SeveralEntryPoints(several.into())),
    };
    Ok(vec![Recipe::new(
        Language::Executable,
        Vec::new(),
        Some(command),
    )])
}
