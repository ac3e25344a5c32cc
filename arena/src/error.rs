//! Why a tournament cannot start or go on.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use battleship_engine::LineError;
use battleship_lang::{Lang, Text, tr};
use battleship_programs::Obstacle;
use battleship_server::{StoreError, StoredFinding};

use crate::no_sandbox::{self, Invocation};

/// A fault of the run itself. A program's faults are forfeits, not errors.
#[derive(Debug)]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum Error {
    Mistake { file: PathBuf, mistake: LineError },
    Changed { folder: PathBuf, what: Text },
    OtherTournament { folder: PathBuf, what: Text },
    NoTournament(PathBuf),
    HoldsOtherGames(PathBuf),
    InUse(PathBuf),
    HeldOpen(PathBuf),
    NeedsUpdate { folder: PathBuf, what: Text },
    BadClass { path: PathBuf, finding: StoredFinding },
    EntrantCount { found: usize, most: usize },
    ShardWithoutSeed,
    TooManyGames { found: u64, most: u64 },
    NoSandbox(Obstacle),
    SandboxFailed(Text),
    CannotBuild { team: String, cause: Text },
    FilesChanged(PathBuf),
    NoSuchTeam { name: String, teams: Vec<String> },
    Io { path: PathBuf, cause: io::Error },
    Referee(Text),
    Store(StoreError),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    pub(crate) fn in_temporary_folder(cause: io::Error) -> Self {
        Self::Io { path: std::env::temp_dir(), cause }
    }

    /// For what only a mistake of ours can cause.
    pub(crate) fn of_referee(cause: impl fmt::Display) -> Self {
        Self::Referee(Text::untranslated(cause))
    }

    pub(crate) fn of_server(error: battleship_server::Error) -> Self {
        Self::Referee(Text::from_fn(|lang| error.explain(lang)))
    }

    /// The cause and the remedy.
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Mistake { file, mistake } => format!("{}: {}", file.display(), mistake.text().get(lang)),
            Self::Changed { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(
                    lang,
                    "{folder} was begun with {what}; restore the file, or choose a new --out",
                    "{folder} se empezó con {what}; restaura el archivo o elige otro --out"
                )
            }
            Self::OtherTournament { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(
                    lang,
                    "{folder} belongs to another tournament, with {what}; merge only shards of one file",
                    "{folder} es de otro torneo, con {what}; une solo partes de un mismo archivo"
                )
            }
            Self::NoTournament(folder) => {
                let folder = folder.display();
                tr!(
                    lang,
                    "{folder} holds no tournament; name a folder that was a tournament's --out",
                    "{folder} no contiene un torneo; indica una carpeta que haya sido el --out de uno"
                )
            }
            Self::HoldsOtherGames(folder) => {
                let folder = folder.display();
                tr!(
                    lang,
                    "{folder} holds a server's games, or those of another kind of run; choose a new --out",
                    "{folder} contiene partidas de un servidor o de otro tipo de ejecución; elige otro --out"
                )
            }
            Self::InUse(folder) => {
                let folder = folder.display();
                tr!(
                    lang,
                    "another run is writing to {folder}; wait for it, or choose another --out",
                    "otra ejecución está escribiendo en {folder}; espera a que acabe o elige otro --out"
                )
            }
            Self::HeldOpen(file) => {
                let file = file.display();
                tr!(
                    lang,
                    "{file} is open in another program, such as Excel; close it and repeat this command, which plays \
                     no game twice",
                    "{file} está abierto en otro programa, como Excel; ciérralo y repite esta orden, que no vuelve a \
                     jugar ninguna partida"
                )
            }
            Self::NeedsUpdate { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(
                    lang,
                    "{folder} was begun with {what}; add --update to take that in, or choose a new --out",
                    "{folder} se empezó con {what}; añade --update para incorporar el cambio, o elige otro --out"
                )
            }
            Self::BadClass { path, finding } => format!("{}: {}", path.display(), finding.text(lang)),
            Self::EntrantCount { found, most } => tr!(
                lang,
                "a tournament needs from 2 to {most} entrants, and this has {found}; each program in the folder is one",
                "un torneo necesita de 2 a {most} participantes, y este tiene {found}; cada programa de la carpeta es uno"
            ),
            Self::ShardWithoutSeed => tr!(
                lang,
                "shards must play the same tournament, so add a secret `seed = NUMBER` to the file",
                "las partes deben jugar el mismo torneo, así que añade al archivo un `seed = NÚMERO` secreto"
            ),
            Self::TooManyGames { found, most } => tr!(
                lang,
                "this tournament has {found} games in all, and the limit is {most}; lower `games`",
                "este torneo tiene {found} partidas en total y el límite es {most}; reduce `games`"
            ),
            Self::NoSandbox(obstacle) => no_sandbox::explain(lang, obstacle, &Invocation::current()),
            Self::SandboxFailed(cause) => {
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "a program's sandbox could not be made: {cause}; this counts against nobody, so repeat the command, \
                     with fewer --jobs if the machine is short of memory",
                    "no se pudo aislar un programa: {cause}; esto no perjudica a nadie, así que repite la orden, con \
                     menos --jobs si a la máquina le falta memoria"
                )
            }
            Self::CannotBuild { team, cause } => {
                let cause = cause.get(lang);
                let temporary = std::env::temp_dir();
                let temporary = temporary.display();
                tr!(
                    lang,
                    "{team} could not be built: {cause}; this counts against nobody, so leave its files in place, check \
                     the free space in {temporary} and in --out, and repeat the command",
                    "no se pudo compilar {team}: {cause}; esto no perjudica a nadie, así que deja sus archivos donde \
                     están, revisa el espacio libre en {temporary} y en --out, y repite la orden"
                )
            }
            Self::FilesChanged(path) => {
                let path = path.display();
                tr!(
                    lang,
                    "{path} was moved or changed during the run, and its program then failed; that game does not count, \
                     so put it back and repeat the command",
                    "{path} se movió o cambió durante la ejecución, y su programa falló después; esa partida no cuenta, \
                     así que déjalo como estaba y repite la orden"
                )
            }
            Self::NoSuchTeam { name, teams } => {
                let teams = teams.join(", ");
                tr!(
                    lang,
                    "no team is called {name}; give --again one of these: {teams}",
                    "ningún equipo se llama {name}; da a --again uno de estos: {teams}"
                )
            }
            Self::Io { path, cause } => {
                let (path, cause) = (path.display(), Text::from(cause));
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "cannot use {path}: {cause}; check that path, its permissions and the free space",
                    "no se puede usar {path}: {cause}; revisa esa ruta, sus permisos y el espacio libre"
                )
            }
            Self::Referee(cause) => {
                let cause = cause.get(lang);
                tr!(lang, "a game could not be refereed: {cause}", "no se pudo arbitrar una partida: {cause}")
            }
            Self::Store(error) => error.explain(lang),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.explain(Lang::En))
    }
}

impl std::error::Error for Error {}
