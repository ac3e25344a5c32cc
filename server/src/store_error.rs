//! Faults of the store, each with its remedy.

use std::path::{Path, PathBuf};

use battleship_lang::{Lang, Text, tr};

/// Why games cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum StoreError {
    Missing(PathBuf),
    Newer { path: PathBuf, version: i32 },
    Damaged { path: PathBuf, cause: Text },
    Unusable { path: PathBuf, cause: Text },
    NoSharedMemory(PathBuf),
    TakenAway { path: PathBuf, rescued: Option<PathBuf> },
}

impl StoreError {
    /// The cause and the remedy.
    pub fn explain(&self, lang: Lang) -> String {
        let path = self.path().display();
        match self {
            Self::Missing(_) => tr!(
                lang,
                "no games are stored in {path}; name a server's or a tournament's folder with --dir",
                "no hay partidas guardadas en {path}; indica la carpeta de un servidor o de un torneo con --dir"
            ),
            Self::Newer { version, .. } => tr!(
                lang,
                "{path} has format version {version}, which is newer than this program; upgrade battleship",
                "{path} tiene la versión de formato {version}, más nueva que este programa; actualiza battleship"
            ),
            Self::Damaged { cause, .. } => {
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "{path} is damaged ({cause}) and was left as it is; restore a copy, or move its folder away to \
                     start anew",
                    "{path} está dañado ({cause}) y se ha dejado como estaba; restaura una copia, o aparta su carpeta \
                     para empezar de nuevo"
                )
            }
            Self::Unusable { cause, .. } => {
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "cannot use {path}: {cause}; check the free space and the permissions there",
                    "no se puede usar {path}: {cause}; revisa el espacio libre y los permisos"
                )
            }
            Self::NoSharedMemory(_) => tr!(
                lang,
                "cannot use {path}: its filesystem cannot share a memory map (mmap), as on some network shares and \
                 FUSE mounts; keep the store on a local disk with --state, or a tournament's with --out",
                "no se puede usar {path}: su sistema de archivos no admite memoria compartida (mmap), como pasa en \
                 algunas carpetas de red y montajes FUSE; guarda las partidas en un disco local con --state, o las de \
                 un torneo con --out"
            ),
            Self::TakenAway { rescued, .. } => {
                let remedy = after_it_was_taken(lang, rescued.as_deref());
                tr!(
                    lang,
                    "{path} was deleted or replaced while it was in use, so nothing more is played; {remedy}",
                    "{path} se borró o se sustituyó mientras estaba en uso, así que no se juega más; {remedy}"
                )
            }
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::Missing(path)
            | Self::Newer { path, .. }
            | Self::Damaged { path, .. }
            | Self::Unusable { path, .. }
            | Self::NoSharedMemory(path)
            | Self::TakenAway { path, .. } => path,
        }
    }
}

fn after_it_was_taken(lang: Lang, rescued: Option<&Path>) -> String {
    match rescued.map(Path::display) {
        Some(folder) => tr!(
            lang,
            "its games were saved, and go on with --state {folder}",
            "sus partidas se han salvado, y siguen con --state {folder}"
        ),
        None => tr!(
            lang,
            "start again, and stop the program before you next move or restore that folder",
            "vuelve a empezar, y la próxima vez detén el programa antes de mover o restaurar esa carpeta"
        ),
    }
}
