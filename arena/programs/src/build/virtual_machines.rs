//! Recipes for Java and C#. Each calls the compiler itself, as their build tools need the network.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_findings::{BuildFault, Language};

use super::recipe::{OUTPUT, Recipe, words};
use super::sources::{Source, entry_point};
use crate::HandIn;
use crate::pattern::pattern;

/// What a console project imports without saying so.
const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

pub(super) fn java(hand_in: &HandIn, files: &[Source]) -> Result<Vec<Recipe>, BuildFault> {
    let main = pattern(r"(?m)^[^/\n]*\bvoid\s+main\s*\(");
    let entry = entry_point(
        hand_in,
        files,
        files.iter().filter(|file| file.matches(&main)).collect(),
    )?;
    let capture = |text: &str| {
        pattern(text)
            .captures(&entry.text)
            .map(|found| found[1].to_owned())
    };
    // A hand-in is often renamed after its team, and javac insists on the name of its public class.
    let class = capture(r"(?m)^public\s+(?:final\s+)?class\s+(\w+)")
        .or_else(|| capture(r"(?s)^.*\n(?:final\s+)?class\s+(\w+).*\bvoid\s+main\s*\("));
    let class = class
        .or_else(|| capture(r"\bclass\s+(\w+)"))
        .unwrap_or(entry.stem().into());
    let full_name = capture(r"(?m)^\W*package\s+([\w.]+)\s*;")
        .map_or(class.clone(), |package| format!("{package}.{class}"));

    let jars = hand_in
        .names()
        .filter(|name| name.ends_with(".jar") && name.contains("lib"));
    let class_path = [".".into()]
        .into_iter()
        .chain(jars)
        .collect::<Vec<_>>()
        .join(if cfg!(windows) { ";" } else { ":" });
    let mut recipe = Recipe::new(
        Language::Java,
        Vec::new(),
        Some(words(["java", "-cp", &class_path, &full_name])),
    );
    let mut build = words(["javac", "-encoding", "UTF-8", "-cp", &class_path, "-d", "."]);
    if class == entry.stem() {
        build.push(entry.argument());
    } else {
        recipe.renamed = Some((entry.name.clone(), format!("{OUTPUT}/{class}.java")));
        build.push(format!("{OUTPUT}/{class}.java"));
    }
    // The neighbours of a single file are compiled only if it uses them.
    let others = files.iter().filter(|file| {
        hand_in.entry.is_none() && file.name != entry.name && file.stem() != "module-info"
    });
    build.extend(others.map(Source::argument));
    recipe.steps.push(build);
    Ok(vec![recipe])
}

/// It is built for the .NET that is installed, whichever its project asks for.
pub(super) fn csharp(hand_in: &HandIn, files: &[Source]) -> Result<Vec<Recipe>, BuildFault> {
    let main = pattern(r"(?m)^[^/\n]*\bstatic\s+[\w<> ]+\s+Main\s*\(");
    let mains: Vec<&Source> = files.iter().filter(|file| file.matches(&main)).collect();
    if !mains.is_empty() {
        entry_point(hand_in, files, mains)?;
    }
    let (compiler, references) =
        dotnet_sdk().ok_or_else(|| BuildFault::MissingTool("dotnet (the .NET SDK)".into()))?;
    let version = references
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace("net", "");
    let libraries =
        entries(&references).filter(|path| path.extension().is_some_and(|ending| ending == "dll"));
    let options: String = libraries
        .map(|library| format!("-r:\"{}\"\n", library.display()))
        .collect();
    let runtime = format!(
        r#"{{"runtimeOptions": {{"rollForward": "Major", "framework": {{"name": "Microsoft.NETCore.App", "version": "{version}.0"}},
            "configProperties": {{"System.Globalization.Invariant": true, "System.Globalization.PredefinedCulturesOnly": false}}}}}}"#
    );

    let [library, references_file, usings] =
        ["bot.dll", "references.rsp", "Usings.cs"].map(|name| format!("{OUTPUT}/{name}"));
    let mut build = words([
        "dotnet",
        &compiler.to_string_lossy(),
        "-nologo",
        "-optimize",
        "-unsafe",
        "-nullable:annotations",
    ]);
    build.extend([
        format!("-out:{library}"),
        format!("@{references_file}"),
        usings,
    ]);
    build.extend(files.iter().map(Source::argument));
    let helper_files = vec![
        ("references.rsp", options),
        (
            "Usings.cs",
            IMPLICIT_USINGS
                .map(|name| format!("global using {name};\n"))
                .concat(),
        ),
        ("bot.runtimeconfig.json", runtime),
    ];
    Ok(vec![Recipe {
        helper_files,
        ..Recipe::new(
            Language::CSharp,
            vec![build],
            Some(words(["dotnet", &library])),
        )
    }])
}

/// The newest compiler, and the folder of the newest reference libraries.
fn dotnet_sdk() -> Option<(PathBuf, PathBuf)> {
    let root = dunce::canonicalize(which::which("dotnet").ok()?)
        .ok()?
        .parent()?
        .to_owned();
    let newest = |folder: PathBuf| {
        let version = |path: &PathBuf| -> Vec<u32> {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .split(['.', '-'])
                .filter_map(|part| part.parse().ok())
                .collect()
        };
        entries(&folder).max_by_key(version)
    };
    let references = newest(newest(root.join("packs/Microsoft.NETCore.App.Ref"))?.join("ref"))?;
    Some((
        newest(root.join("sdk"))?.join("Roslyn/bincore/csc.dll"),
        references,
    ))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
