//! The system's own errors, which come in English.

use std::io::{self, ErrorKind};

use crate::Text;

impl From<&io::Error> for Text {
    /// A rare error keeps the system's words in Spanish too, as they are all that says what happened.
    fn from(error: &io::Error) -> Self {
        if let Some(text) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return text.clone();
        }
        let number =
            error.raw_os_error().map_or(String::new(), |code| format!(" (error {code} del sistema)"));
        let es =
            in_spanish(error.kind()).map_or_else(|| error.to_string(), |words| format!("{words}{number}"));
        Self { en: error.to_string(), es }
    }
}

fn in_spanish(kind: ErrorKind) -> Option<&'static str> {
    Some(match kind {
        ErrorKind::NotFound => "no existe",
        ErrorKind::PermissionDenied => "permiso denegado",
        ErrorKind::AlreadyExists => "ya existe",
        ErrorKind::NotADirectory => "no es una carpeta",
        ErrorKind::IsADirectory => "es una carpeta",
        ErrorKind::DirectoryNotEmpty => "la carpeta no está vacía",
        ErrorKind::InvalidFilename => "el nombre no es válido, o es demasiado largo",
        ErrorKind::ReadOnlyFilesystem => "el disco es de solo lectura",
        ErrorKind::StorageFull => "el disco está lleno",
        ErrorKind::QuotaExceeded => "se ha agotado la cuota de disco",
        ErrorKind::FileTooLarge => "el archivo es demasiado grande",
        ErrorKind::CrossesDevices => "está en otro disco",
        ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => "está en uso",
        ErrorKind::StaleNetworkFileHandle => "se ha perdido la conexión con la carpeta de red",
        ErrorKind::OutOfMemory => "no queda memoria",
        ErrorKind::AddrInUse => "la dirección ya está en uso",
        ErrorKind::AddrNotAvailable => "la dirección no es de esta máquina",
        _ => return None,
    })
}
