//! Recipes for C#. Each builds for the .NET that is installed, whichever its project asks for.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use battleship_findings::{BuildFault, Language};
use regex_lite::Regex;

use super::csproj::{Csproj, with_framework};
use super::file_names::{as_argument, ending_of, folder_of, joined, stem_of};
use super::portable::rewrite;
use super::project::Project;
use super::recipe::{OUTPUT, Recipe, Recipes, words};
use super::sources::Source;
use crate::pattern::pattern;

pub(super) static MAIN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bstatic\s+[\w<>. ]+\s+Main\s*\("));
static STARTS_WITH_A_DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(\s|#.*|(global\s+)?using\s+(static\s+)?[^;(\s]+(\s*=[^;(]+)?\s*;)*($|\[|((public|internal|static|sealed|abstract|partial|readonly|unsafe|file)\s+)*(namespace|class|struct|record|interface|enum|delegate)\b)",
    )
});
/// What a console project imports without saying so.
const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];
/// Those that a project gets without asking: for regular expressions and for JSON.
const GENERATORS: [&str; 2] = [
    "System.Text.RegularExpressions.Generator.dll",
    "System.Text.Json.SourceGeneration.dll",
];

static NAMESPACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bnamespace\s+([^\s;{]+)"));

struct Sdk {
    compiler: PathBuf,
    /// The folder of the reference libraries, which is named like `net8.0`.
    references: PathBuf,
    framework: String,
}

pub(super) fn has_an_sdk() -> bool {
    Sdk::newest().is_some()
}

pub(super) fn has_top_level_statements(source: &Source) -> bool {
    !STARTS_WITH_A_DECLARATION.is_match(&source.code)
}

/// A project that needs packages fails offline, so its sources are then tried without it.
pub(super) fn recipes(project: &mut Project, entry: &Source, sources: &[&Source]) -> Recipes {
    let sdk =
        Sdk::newest().ok_or_else(|| BuildFault::MissingTool("dotnet (the .NET SDK)".into()))?;
    for name in project
        .own_names()
        .filter(|name| ending_of(name) == "csproj")
        .cloned()
        .collect::<Vec<_>>()
    {
        rewrite(project, &name, |_, text| {
            with_framework(text, &sdk.framework)
        })?;
    }
    let csproj = project
        .files_above(&entry.name, |file| ending_of(file) == "csproj")
        .first()
        .copied();
    let settings = csproj
        .map(|name| Csproj::read(&project.text_of(name)))
        .unwrap_or_default();
    // Those of the .NET Framework need Visual Studio's own tools.
    let with_its_project = csproj
        .filter(|_| settings.names_an_sdk)
        .map(|name| building(name, &settings));

    let own_folder = csproj.map_or("", folder_of);
    let referenced = settings
        .project_references
        .iter()
        .filter_map(|path| joined(own_folder, path));
    let folders: Vec<String> = referenced
        .map(|name| folder_of(&name).into())
        .chain([own_folder.into()])
        .collect();
    let belongs = |source: &&&Source| {
        let is_another_program = has_top_level_statements(source) || source.needs_a_test_library();
        let is_in_a_folder = folders.iter().any(|folder| source.name.starts_with(folder));
        source.name == entry.name
            || (is_in_a_folder && !is_another_program && !source.name.ends_with("AssemblyInfo.cs"))
    };
    let own: Vec<&Source> = sources.iter().filter(belongs).copied().collect();
    let has_implicit_usings = csproj.is_none() || settings.has_implicit_usings;
    let implicit = IMPLICIT_USINGS
        .into_iter()
        .filter(|_| has_implicit_usings)
        .map(String::from);
    let usings: String = implicit
        .chain(settings.usings)
        .map(|name| format!("global using {name};\n"))
        .collect();
    Ok(with_its_project
        .into_iter()
        .chain([sdk.compiling(entry, &own, usings)])
        .collect())
}

impl Sdk {
    fn newest() -> Option<Self> {
        let root = dunce::canonicalize(which::which("dotnet").ok()?)
            .ok()?
            .parent()?
            .to_owned();
        let name = |path: &PathBuf| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let version = |path: &PathBuf| -> Vec<u32> {
            name(path)
                .split(['.', '-'])
                .filter_map(|part| part.parse().ok())
                .collect()
        };
        let newest = |folder: PathBuf| entries(&folder).max_by_key(version);
        let references = newest(newest(root.join("packs/Microsoft.NETCore.App.Ref"))?.join("ref"))?;
        Some(Self {
            compiler: newest(root.join("sdk"))?.join("Roslyn/bincore/csc.dll"),
            framework: name(&references),
            references,
        })
    }

    fn compiling(&self, entry: &Source, sources: &[&Source], usings: String) -> Recipe {
        let libraries = entries(&self.references)
            .filter(|path| path.extension().is_some_and(|ending| ending == "dll"));
        let generators =
            GENERATORS.map(|name| self.references.join("../../analyzers/dotnet/cs").join(name));
        let options = libraries.map(|path| ("r", path)).chain(
            generators
                .into_iter()
                .filter(|path| path.exists())
                .map(|path| ("a", path)),
        );
        let options: String = options
            .map(|(option, path)| format!("-{option}:\"{}\"\n", path.display()))
            .collect();
        let runtime = format!(
            r#"{{"runtimeOptions": {{"rollForward": "Major", "framework": {{"name": "Microsoft.NETCore.App", "version": "{}.0"}},
            "configProperties": {{"System.Globalization.Invariant": true, "System.Globalization.PredefinedCulturesOnly": false}}}}}}"#,
            self.framework.replace("net", "")
        );
        let library = format!("{OUTPUT}/bot.dll");
        let mut build = words([
            "dotnet",
            &self.compiler.to_string_lossy(),
            "-nologo",
            "-optimize",
            "-unsafe",
            "-nullable:annotations",
            &format!("-out:{library}"),
            &format!("@{OUTPUT}/references.rsp"),
            &format!("{OUTPUT}/Usings.cs"),
        ]);
        if !has_top_level_statements(entry)
            && sources
                .iter()
                .filter(|source| MAIN.is_match(&source.code))
                .count()
                > 1
        {
            let namespace = NAMESPACE
                .captures(&entry.code)
                .map(|found| found[1].to_owned());
            build.push(format!(
                "-main:{}",
                namespace
                    .into_iter()
                    .chain(entry.types_around(&MAIN))
                    .collect::<Vec<_>>()
                    .join(".")
            ));
        }
        build.extend(sources.iter().map(|source| as_argument(&source.name)));
        Recipe {
            helper_files: vec![
                ("references.rsp", options),
                ("Usings.cs", usings),
                ("bot.runtimeconfig.json", runtime),
            ],
            ..Recipe::new(
                Language::CSharp,
                vec![build],
                Some(words(["dotnet", &library])),
            )
        }
    }
}

fn building(csproj: &str, settings: &Csproj) -> Recipe {
    let assembly = settings.assembly_name.as_deref().unwrap_or(stem_of(csproj));
    let properties = "-p:RuntimeIdentifier=;UseAppHost=false;PublishAot=false;NuGetAudit=false;InvariantGlobalization=true;\
                      PredefinedCulturesOnly=false;TreatWarningsAsErrors=false";
    // The only source of packages is an empty folder.
    let build = words([
        "dotnet",
        "build",
        &as_argument(csproj),
        "-c",
        "Release",
        "-o",
        &format!("{OUTPUT}/bin"),
        "--source",
        OUTPUT,
        "--disable-build-servers",
        "-m:1",
        "-nologo",
        "-v:q",
        "-clp:ErrorsOnly;NoSummary",
        properties,
    ]);
    Recipe::new(
        Language::DotNet,
        vec![build],
        Some(words(["dotnet", &format!("{OUTPUT}/bin/{assembly}.dll")])),
    )
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
