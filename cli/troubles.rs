//! What went wrong with a program, in plain words.

use battleship_engine::printable;
use battleship_lang::{Lang, tr};
use battleship_server::{Cause, Rejected, Remarks};

const OUTPUT_LINES: usize = 15;

/// Completes "The program …".
pub(crate) fn cause(lang: Lang, cause: Cause) -> &'static str {
    match cause {
        Cause::NotStarted => lang.pick("could not be started", "no se pudo iniciar"),
        Cause::Crashed => lang.pick("crashed", "terminó con un error"),
        Cause::LeftEarly => {
            lang.pick("exited before the end of the game", "salió antes del final de la partida")
        }
        Cause::NoHandshake => {
            lang.pick("sent no handshake to in/NAME.in in time", "no envió su saludo a in/NOMBRE.in a tiempo")
        }
        Cause::TooSlow => {
            lang.pick("took too long to place or to fire", "tardó demasiado en colocar o disparar")
        }
        Cause::SecondHandshake => lang.pick("shook hands twice", "saludó dos veces"),
        Cause::OutputFlood => lang.pick("printed too much output", "imprimió demasiado"),
        Cause::MailboxFlood => lang.pick("flooded its mailbox with files", "inundó su buzón de archivos"),
        Cause::MemoryFlood => lang.pick("used too much memory", "usó demasiada memoria"),
        Cause::ProcessFlood => lang.pick("started too many processes", "inició demasiados procesos"),
        Cause::BrokeMailbox => lang.pick("broke its mailbox", "estropeó su buzón"),
        Cause::WastedShots => lang.pick("wasted shots without end", "desperdició disparos sin parar"),
    }
}

/// A player's first rejections and its forfeit, or nothing.
pub(crate) fn troubles(lang: Lang, name: &str, remarks: &Remarks) -> String {
    let mut lines = Vec::new();
    for same in remarks.rejections.chunk_by(|a, b| a == b) {
        let (Rejected { request, message, .. }, detail) = (&same[0], same[0].detail(lang));
        let again = if same.len() > 1 { lang.pick(", again and again", ", una y otra vez") } else { "" };
        lines.push(tr!(
            lang,
            "{name}: {request} was rejected{again}: {message}: {detail}",
            "{name}: {request} fue rechazado{again}: {message}: {detail}"
        ));
    }
    if let Some(forfeit) = &remarks.forfeit {
        let (cause, detail) = (
            cause(lang, forfeit.cause),
            if forfeit.detail.is_empty() { String::new() } else { format!(" ({})", forfeit.detail) },
        );
        lines.push(tr!(
            lang,
            "{name} forfeits: it {cause}{detail}.",
            "{name} pierde por descalificación: {cause}{detail}."
        ));
        let output: Vec<&str> = forfeit.output.lines().collect();
        lines.extend(
            output[output.len().saturating_sub(OUTPUT_LINES)..]
                .iter()
                .map(|line| format!("  | {:.200}", line.replace('\t', "    "))),
        );
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}
