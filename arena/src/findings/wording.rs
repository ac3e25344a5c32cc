//! Each finding in words: what is at fault, and the remedy.

use battleship_engine::{Aim, printable};
use battleship_lang::{Lang, Text, tr};
use battleship_programs::Refusal;
use battleship_protocol::Spelling;
use battleship_server::StoredFinding;

use super::Finding;
use super::failure_wording::{last_words, seconds};
use super::finding::SentRequest;

pub(crate) fn stored_finding(code: &str, text: &Text) -> StoredFinding {
    let in_words = |lang| printable(text.get(lang));
    StoredFinding { code: code.into(), text: in_words(Lang::En), text_es: in_words(Lang::Es) }
}

impl Finding {
    pub(crate) fn stored(&self) -> StoredFinding {
        stored_finding(self.code(), &Text::from_fn(|lang| self.explain(lang)))
    }

    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::WrongFolder { file } if file.contains('\\') => tr!(
                lang,
                "It wrote its request as {file}. Only Windows takes a backslash for a folder. Write in/NAME.in with a \
                 forward slash, which works everywhere.",
                "Escribió su petición como {file}. Solo Windows entiende la barra invertida como carpeta. Escribe \
                 in/NOMBRE.in con la barra normal, que funciona en todas partes."
            ),
            Self::WrongFolder { file } => tr!(
                lang,
                "It wrote its request as {file}, where the server does not look. Write it as in/NAME.in, relative to \
                 the working folder.",
                "Escribió su petición como {file}, donde el servidor no mira. Escríbela como in/NOMBRE.in, a partir de \
                 la carpeta de trabajo."
            ),
            Self::WrongName { file } => tr!(
                lang,
                "It wrote {file}, which the server does not take. Call the request in/NAME.in; its reply is then \
                 out/NAME.out.",
                "Escribió {file}, que el servidor no recoge. Llama a la petición in/NOMBRE.in; su respuesta será \
                 out/NOMBRE.out."
            ),
            Self::NeverClosed { file } => tr!(
                lang,
                "It left {file} open, empty or without its last line end, so the text may still be in a buffer. End \
                 each line, and close the file before you wait for the reply.",
                "Dejó {file} abierto, vacío o sin su último fin de línea, y el texto puede seguir en un búfer. \
                 Termina cada línea y cierra el archivo antes de esperar la respuesta."
            ),
            Self::ClosedLate { file } => tr!(
                lang,
                "It wrote {file} with no last line end, and was not seen to close it. The server then waits 2 s for \
                 more, on your clock. End each line, and close the file.",
                "Escribió {file} sin el último fin de línea y no se vio que lo cerrara. El servidor espera entonces \
                 2 s por si falta algo, con tu reloj en marcha. Termina cada línea y cierra el archivo."
            ),
            Self::UnfinishedRequest { file } => tr!(
                lang,
                "{file} holds no action, so the server is waiting for the rest. Write the TOKEN line and the action \
                 together, and close the file.",
                "{file} no contiene ninguna acción, así que el servidor espera el resto. Escribe juntas la línea TOKEN \
                 y la acción, y cierra el archivo."
            ),
            Self::UnreadReply(request @ SentRequest { line, .. }) => {
                let file = request.request_file();
                let reply = request.reply_file();
                tr!(
                    lang,
                    "It left {reply} lying unread, which answers {line} in {file}. It waits for some other file, \
                     or looked too early. Wait until {reply} exists, read it, and delete it.",
                    "Dejó sin leer {reply}, que responde a {line} en {file}. Espera otro archivo, o miró \
                     demasiado pronto. Espera a que exista {reply}, léelo y bórralo."
                )
            }
            Self::StaleReply(request @ SentRequest { line, .. }) => {
                let reply = request.reply_file();
                tr!(
                    lang,
                    "After {line} it acted on an old {reply}, which answered an earlier request. Delete each reply \
                     once you have read it, and before you send the next request.",
                    "Tras {line} actuó según un {reply} antiguo, que respondía a una petición anterior. Borra cada \
                     respuesta en cuanto la leas, y antes de enviar la siguiente petición."
                )
            }
            Self::RowsFromZero(cells) => {
                let cells = list(cells);
                tr!(
                    lang,
                    "It aimed at row 0: {cells}. Rows count from 1, so add 1 to an index that counts from 0.",
                    "Apuntó a la fila 0: {cells}. Las filas empiezan en 1, así que suma 1 a un índice que empieza en 0."
                )
            }
            Self::OffBoard { cells, last } => {
                let cells = list(cells);
                tr!(
                    lang,
                    "It fired off the board: {cells}. The last cell is {last}, as SCOPE says in the reply to the \
                     handshake.",
                    "Disparó fuera del tablero: {cells}. La última casilla es {last}, como dice SCOPE en la respuesta \
                     al saludo."
                )
            }
            Self::RepeatedShots(cells) => {
                let cells = list(cells);
                tr!(
                    lang,
                    "It fired again at {cells}. Keep a list of the cells that you have fired at, and choose among the \
                     others.",
                    "Volvió a disparar a {cells}. Guarda las casillas a las que ya disparaste y elige entre las demás."
                )
            }
            Self::WrongDialect { plays_in } => {
                let dialect = plays_in.spec().name;
                tr!(
                    lang,
                    "It fails here, but plays a whole game in the {dialect} dialect. Give `check` the flag --dialect \
                     {dialect}, and put dialect = \"{dialect}\" in its entry in a tournament.",
                    "Aquí falla, pero juega una partida entera en el dialecto {dialect}. Dale a `check` la opción \
                     --dialect {dialect}, y pon dialect = \"{dialect}\" en su entrada del torneo."
                )
            }
            Self::NumericToken => tr!(
                lang,
                "It reads TOKEN as a number, but a token has letters and dashes too. Keep it as text, or ask for \
                 --tokens numeric (in a tournament, tokens = \"numeric\").",
                "Lee TOKEN como un número, pero también tiene letras y guiones. Guárdalo como texto, o pide --tokens \
                 numeric (en un torneo, tokens = \"numeric\")."
            ),
            Self::Rejected { action, rejection } => {
                let request = action.map_or(lang.pick("A request", "Una petición"), Spelling::word);
                let (code, detail) = (rejection.code(), rejection.detail(lang));
                tr!(
                    lang,
                    "{request} was rejected: {code}: {detail}",
                    "{request} recibió un rechazo: {code}: {detail}"
                )
            }
            Self::FleetIncomplete => tr!(
                lang,
                "It fired before all its ships were placed, so the server placed the rest. Place ships until a reply \
                 says that the fleet is full.",
                "Disparó antes de colocar todos sus barcos, y el servidor colocó el resto. Coloca barcos hasta que una \
                 respuesta diga que la flota está completa."
            ),
            Self::Slow { slowest, limit } => {
                let (slowest, limit) = (seconds(lang, *slowest), seconds(lang, *limit));
                tr!(
                    lang,
                    "It is slow: one move took {slowest}, and the limit is {limit}. On a slower machine it would \
                     forfeit, so think or sleep less.",
                    "Es lento: una jugada tardó {slowest} y el límite es {limit}. En una máquina más lenta sería \
                     descalificado, así que piensa o duerme menos."
                )
            }
            Self::KeptRunning => tr!(
                lang,
                "It did not stop at the end. Exit when a MESSAGE is WINNER or GAMEOVER.",
                "No se detuvo al final. Debe salir cuando un MESSAGE sea WINNER o GAMEOVER."
            ),
            Self::BlockedBySandbox(Refusal::Network) => tr!(
                lang,
                "It tried to use the network, which the sandbox does not have. Hand in all that it needs with it.",
                "Intentó usar la red, y en el aislamiento no la hay. Entrega con él todo lo que necesite."
            ),
            Self::BlockedBySandbox(Refusal::Call(call)) => tr!(
                lang,
                "The sandbox refused it the system call {call}, which would reach beyond its own game. Use only the \
                 files in its working folder.",
                "El aislamiento le negó la llamada al sistema {call}, que saldría de su propia partida. Usa solo los \
                 archivos de su carpeta de trabajo."
            ),
            Self::BlockedBySandbox(Refusal::ForeignCode) => tr!(
                lang,
                "The sandbox stopped it for running 32-bit code. Hand in its source, or build it for 64 bits.",
                "El aislamiento lo paró por ejecutar código de 32 bits. Entrega su código fuente o compílalo para 64 \
                 bits."
            ),
            Self::MissingModule(line) => tr!(
                lang,
                "It imports something that is not here: \"{line:.200}\". Nothing is downloaded for a program, so hand it \
                 in with the program, do without it, or ask the teacher to install it.",
                "Importa algo que no está aquí: \"{line:.200}\". No se descarga nada para un programa, así que entrégalo \
                 con él, prescinde de ello o pide al profesor que lo instale."
            ),
            Self::ReadsStdin => tr!(
                lang,
                "It asks for keyboard input, and in a tournament nobody types. Take what it needs from its arguments \
                 or from constants.",
                "Pide datos por teclado, y en un torneo nadie escribe. Toma lo que necesite de sus argumentos o de \
                 constantes."
            ),
            Self::Forfeit { failure, last_request } => match last_request {
                Some((request, fate)) if failure.may_be_a_misunderstanding() => {
                    format!("{} {}", failure.explain(lang), last_words(lang, request, *fate))
                }
                _ => failure.explain(lang),
            },
        }
    }
}

fn list(cells: &[Aim]) -> String {
    cells.iter().map(Aim::to_string).collect::<Vec<_>>().join(", ")
}
