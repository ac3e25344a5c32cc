//! Each way to forfeit, in words.

use std::time::Duration;

use battleship_lang::{Lang, tr};
use battleship_programs::{Failure, MAX_OUTPUT_BYTES, StartFault, max_processes};
use battleship_server::ReplyState;

use super::ProgramFailure;
use super::finding::{ReplyFate, SentRequest};

impl ProgramFailure {
    /// The `detail` of a stored forfeit: the exit status, the limit or the like, in English.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::NotStarted(fault) => start_fault(Lang::En, fault),
            Self::Crashed(Failure::Code(code)) => format!("exit status: {code}"),
            Self::Crashed(Failure::Signal(signal)) => format!("signal: {signal}"),
            Self::Crashed(Failure::FromOutside) => "stopped from outside".into(),
            Self::NoHandshake { limit } | Self::TooSlow { limit } => {
                format!(
                    "the limit is {}",
                    humantime::format_duration(Duration::from_millis(limit.as_millis() as u64))
                )
            }
            Self::BrokeMailbox(kind) => kind.to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NotStarted(fault) => {
                let fault = start_fault(lang, fault);
                tr!(lang, "It cannot start: {fault}.", "No puede arrancar: {fault}.")
            }
            Self::Crashed(failure) => crash(lang, *failure),
            Self::LeftEarly => tr!(
                lang,
                "It exited before the end of the game. Go on until a MESSAGE is WINNER or GAMEOVER.",
                "Salió antes del final de la partida. Debe seguir hasta que un MESSAGE sea WINNER o GAMEOVER."
            ),
            Self::NoHandshake { limit } => {
                let limit = seconds(lang, *limit);
                tr!(
                    lang,
                    "It sent no handshake that was accepted within {limit} of its launch. It must write HANDSHAKE=Team \
                     into in/NAME.in, relative to its working folder. If it only starts slowly, raise the start timeout.",
                    "No envió un saludo válido en los {limit} siguientes a su arranque. Debe escribir HANDSHAKE=Equipo \
                     en in/NOMBRE.in, a partir de su carpeta de trabajo. Si solo tarda en arrancar, dale más tiempo \
                     de inicio."
                )
            }
            Self::TooSlow { limit } => {
                let limit = seconds(lang, *limit);
                tr!(
                    lang,
                    "It had {limit} to place a ship or to fire, and did not.",
                    "Tenía {limit} para colocar un barco o disparar, y no lo hizo."
                )
            }
            Self::SecondHandshake => tr!(
                lang,
                "It shook hands twice. Send HANDSHAKE once, and keep its TOKEN for the whole game.",
                "Saludó dos veces. Envía HANDSHAKE una sola vez y guarda su TOKEN para toda la partida."
            ),
            Self::OutputFlood => {
                let limit = MAX_OUTPUT_BYTES >> 20;
                tr!(
                    lang,
                    "It printed over {limit} MiB. Look for a print inside a loop that waits.",
                    "Imprimió más de {limit} MiB. Busca una impresión dentro de un bucle de espera."
                )
            }
            Self::MailboxFlood => tr!(
                lang,
                "It filled its folders with too many files or bytes. Use one request file, and keep any log small.",
                "Llenó sus carpetas con demasiados archivos o bytes. Usa un solo archivo de petición y no dejes \
                 crecer los registros."
            ),
            Self::MemoryFlood { limit_mb } => tr!(
                lang,
                "It used over {limit_mb} MB of memory. Use less, or ask for a higher memory_mb.",
                "Usó más de {limit_mb} MB de memoria. Usa menos o pide un memory_mb mayor."
            ),
            Self::ProcessFlood => {
                let limit = max_processes();
                tr!(
                    lang,
                    "It had over {limit} processes, or thousands of threads. End each one when its work is done.",
                    "Tenía más de {limit} procesos, o miles de hilos. Termina cada uno cuando acabe su trabajo."
                )
            }
            Self::BrokeMailbox(_) => tr!(
                lang,
                "It made in/ or out/ unusable. Leave both folders, and their permissions, as they are.",
                "Dejó in/ u out/ inservibles. No toques esas dos carpetas ni sus permisos."
            ),
            Self::WastedShots => tr!(
                lang,
                "It wasted four boards' worth of shots. Fire only at fresh cells on the board.",
                "Desperdició tantos disparos como casillas tienen cuatro tableros. Dispara solo a casillas nuevas."
            ),
        }
    }
}

fn start_fault(lang: Lang, fault: &StartFault) -> String {
    match fault {
        StartFault::NoSuchCommand(word) if word.contains(' ') => tr!(
            lang,
            "there is no command \"{word}\"; give the program and each argument as words of their own",
            "no existe la orden \"{word}\"; da el programa y cada argumento como palabras separadas"
        ),
        StartFault::NoSuchCommand(word) => tr!(
            lang,
            "there is no command \"{word}\" on the PATH; check its spelling, or install it",
            "no existe la orden \"{word}\" en el PATH; revisa cómo se escribe, o instálala"
        ),
        StartFault::Missing(word) => tr!(
            lang,
            "the file \"{word}\" is missing; check its name and letter case, or build it first",
            "falta el archivo \"{word}\"; revisa su nombre y las mayúsculas, o compílalo antes"
        ),
        StartFault::NotExecutable(word) => tr!(
            lang,
            "\"{word}\" is not executable; run `chmod +x` on it, or put its interpreter first, as in python3 bot.py",
            "\"{word}\" no es ejecutable; aplícale `chmod +x`, o pon delante su intérprete, como en python3 bot.py"
        ),
        StartFault::WindowsLineEnds(word) => tr!(
            lang,
            "the script \"{word}\" has Windows line ends (CRLF), which spoil its #! line; save it with LF line ends, or \
             put its interpreter first",
            "el script \"{word}\" tiene fines de línea de Windows (CRLF), que estropean su línea #!; guárdalo con fines \
             de línea LF, o pon delante su intérprete"
        ),
        StartFault::NoInterpreter { script, interpreter } => tr!(
            lang,
            "the #! line of \"{script}\" names {interpreter}, which is not there; correct that line",
            "la línea #! de \"{script}\" nombra {interpreter}, que no existe; corrige esa línea"
        ),
        StartFault::WrongFormat(word) => tr!(
            lang,
            "\"{word}\" is not a program for this system; build it here, or put its interpreter first",
            "\"{word}\" no es un programa para este sistema; compílalo aquí, o pon delante su intérprete"
        ),
        StartFault::Refused(cause) => {
            let cause = cause.get(lang);
            tr!(lang, "the system refused ({cause})", "el sistema se negó ({cause})")
        }
    }
}

fn crash(lang: Lang, failure: Failure) -> String {
    // Windows tells by an exit code what Unix tells by a signal.
    const BAD_ACCESS: i32 = 0xC000_0005_u32.cast_signed();
    const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();
    const DIVISION_BY_ZERO: i32 = 0xC000_0094_u32.cast_signed();
    const MISSING_DLL: i32 = 0xC000_0135_u32.cast_signed();
    match failure {
        Failure::Signal(11) | Failure::Code(BAD_ACCESS | STACK_OVERFLOW) => tr!(
            lang,
            "It crashed on a bad memory access. Look for an index out of range, a null pointer or endless recursion.",
            "Se estrelló por un acceso indebido a la memoria. Busca un índice fuera de rango, un puntero nulo o una \
             recursión sin fin."
        ),
        Failure::Signal(8) | Failure::Code(DIVISION_BY_ZERO) => tr!(
            lang,
            "It crashed on a division by zero. Look for a % by the size of an empty list.",
            "Se estrelló por una división entre cero. Busca un % entre el tamaño de una lista vacía."
        ),
        Failure::Signal(6) => tr!(
            lang,
            "It crashed on an uncaught exception or a failed assertion. Its output may say which.",
            "Se estrelló por una excepción sin capturar o una aserción fallida. Su salida puede decir cuál."
        ),
        Failure::Code(MISSING_DLL) => tr!(
            lang,
            "It crashed for lack of a DLL. Put your compiler's bin folder on the PATH, or link with -static.",
            "Se estrelló porque falta una DLL. Pon la carpeta bin de tu compilador en el PATH, o enlaza con -static."
        ),
        Failure::Signal(signal) => tr!(
            lang,
            "It crashed, on signal {signal}. Its output may say why.",
            "Se estrelló, por la señal {signal}. Su salida puede decir por qué."
        ),
        Failure::Code(code) => tr!(
            lang,
            "It crashed, with exit status {code}. Its output may say why.",
            "Terminó con un error, con el código {code}. Su salida puede decir por qué."
        ),
        Failure::FromOutside => tr!(
            lang,
            "It was stopped from outside. If that was not its own doing, play the game again.",
            "Lo pararon desde fuera. Si no fue cosa suya, repite la partida."
        ),
    }
}

/// The last request, and whether its reply was read.
pub(super) fn last_words(lang: Lang, request: &SentRequest, fate: ReplyFate) -> String {
    let (line, reply) = (
        if request.line == "?" { lang.pick("unreadable", "ilegible") } else { &request.line },
        request.reply_file(),
    );
    let fate = match fate {
        ReplyFate::NotDueYet => lang.pick("was not due yet", "aún no tocaba"),
        ReplyFate::Published(ReplyState::Gone) => lang.pick("was read and deleted", "se leyó y se borró"),
        ReplyFate::Published(ReplyState::Read) => lang.pick("was read", "se leyó"),
        ReplyFate::Published(ReplyState::Unread) => lang.pick("was never read", "nunca se leyó"),
        ReplyFate::Published(ReplyState::Left) => lang.pick("is still there", "sigue ahí"),
    };
    tr!(
        lang,
        "Its last request was {line}, and the reply, {reply}, {fate}.",
        "Su última petición fue {line}, y la respuesta, {reply}, {fate}."
    )
}

pub(super) fn seconds(lang: Lang, time: Duration) -> String {
    let number = (time.as_millis() as f64 / 1000.0).to_string();
    format!("{} s", number.replace('.', lang.pick(".", ",")))
}
