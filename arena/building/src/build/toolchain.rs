//! The compilers that the user has, and what a build must be able to read and know to use them.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use battleship_lang::decode_text;
use battleship_running::Environment;

pub(super) const TOOLS: [&str; 9] = [
    "g++", "gcc", "cmake", "make", "javac", "dotnet", "node", "python3", "rustc",
];
const INSTALLED_PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "share"];

pub(super) struct Toolchains {
    pub(super) readable: Vec<PathBuf>,
    pub(super) environment: Environment,
    /// Changes when a compiler does.
    pub(super) identity: String,
}

impl Toolchains {
    pub(super) fn discover() -> Self {
        let tools: Vec<PathBuf> = TOOLS
            .iter()
            .filter_map(|tool| dunce::canonicalize(which::which(tool).ok()?).ok())
            .collect();
        let identity = format!(
            "{:?}",
            tools
                .iter()
                .map(|tool| (
                    tool,
                    tool.metadata()
                        .and_then(|metadata| metadata.modified())
                        .ok()
                ))
                .collect::<Vec<_>>()
        );
        let mut readable = Vec::new();
        // In a home folder, `share` is private. Elsewhere, CMake needs it.
        let is_private = |path: &PathBuf| path.ends_with(".local/share");
        for prefix in tools.iter().filter_map(|tool| {
            tool.parent()
                .filter(|folder| folder.ends_with("bin"))?
                .parent()
        }) {
            readable.extend(
                INSTALLED_PARTS
                    .map(|part| prefix.join(part))
                    .into_iter()
                    .filter(|path| !is_private(path)),
            );
        }
        // Plain English keeps the errors recognisable. Without UTF-8, javac cannot open a file with an accent.
        let environment = [
            ("LC_ALL", "C.UTF-8"),
            ("CARGO_TERM_COLOR", "never"),
            ("DOTNET_CLI_UI_LANGUAGE", "en"),
            ("DOTNET_NOLOGO", "1"),
            ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
        ];
        let environment = environment
            .map(|(name, value)| (name.into(), value.into()))
            .into();
        Self {
            readable,
            environment,
            identity,
        }
    }
}

/// Rust's tools on the `PATH` are often only rustup's launchers, which need to write in its folders.
pub(super) struct RustToolchain {
    sysroot: PathBuf,
}

impl RustToolchain {
    pub(super) fn discover() -> Option<Self> {
        let answer = Command::new("rustc")
            .args(["--print", "sysroot"])
            .output()
            .ok()
            .filter(|output| output.status.success())?;
        Some(Self {
            sysroot: decode_text(&answer.stdout).trim().into(),
        })
    }

    pub(super) fn tool(&self, name: &str) -> String {
        self.sysroot.join("bin").join(name).to_string_lossy().into()
    }

    /// With the crates that the user has fetched, and without their credentials.
    pub(super) fn add_to(&self, readable: &mut Vec<PathBuf>, environment: &mut Environment) {
        let home = env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or(env::home_dir().map(|home| home.join(".cargo")));
        let home = home.unwrap_or_default();
        readable.extend(["bin", "lib", "libexec"].map(|part| self.sysroot.join(part)));
        readable.extend(["registry", "git", "config.toml"].map(|part| home.join(part)));
        environment.extend([
            ("CARGO_HOME".into(), home.into()),
            ("RUSTC".into(), self.tool("rustc").into()),
        ]);
    }
}

/// Changes whenever a compiler does.
pub fn toolchain_fingerprint() -> String {
    blake3::hash(Toolchains::discover().identity.as_bytes()).to_hex()[..16].into()
}

/// A line for each compiler and interpreter that is installed, in its own words.
pub fn tool_versions() -> Vec<String> {
    let version = |tool: &&str| {
        let answer = Command::new(tool)
            .arg("--version")
            .output()
            .ok()
            .filter(|answer| answer.status.success())?;
        let line = decode_text(&answer.stdout)
            .lines()
            .next()?
            .trim()
            .to_owned();
        Some(
            if line.to_lowercase().contains(tool.trim_end_matches('3')) {
                line
            } else {
                format!("{tool} {line}")
            },
        )
    };
    TOOLS.iter().filter_map(version).collect()
}
