//! The sentences that more than one game needs.

use std::fmt::Display;

use battleship_client::Error;
use battleship_engine::{
    BySide, Ending, Fate, Outcome, PlaceError, PlayedMove, Reason, Rules, ShotError, Side, printable,
};
use battleship_lang::{Lang, tr};

/// The presets' ships, in English and Spanish.
const SHIP_NAMES: [(&str, &str); 9] = [
    ("Aircraft Carrier", "Portaaviones"),
    ("Battlecruiser", "Crucero de batalla"),
    ("Submarine", "Submarino"),
    ("Torpedo boat", "Torpedero"),
    ("Carrier", "Portaaviones"),
    ("Destroyer", "Destructor"),
    ("Gunship", "Cañonero"),
    ("Battleship", "Acorazado"),
    ("Cruiser", "Crucero"),
];

pub(crate) fn ship_name(lang: Lang, rules: &Rules, letter: char) -> String {
    let name = rules.kind(letter).map_or(letter.into(), |kind| printable(&kind.name));
    match lang {
        Lang::En => SOLO_GLOSSES
            .iter()
            .find(|(own, _)| *own == name)
            .map_or(name, |(own, gloss)| format!("{own} ({gloss})")),
        Lang::Es => SHIP_NAMES
            .iter()
            .find(|(english, _)| *english == name)
            .map_or(name, |&(_, spanish)| spanish.into()),
    }
}

/// The solo game's ships are named in Spanish.
const SOLO_GLOSSES: [(&str, &str); 3] =
    [("porta-aviones", "carrier"), ("acorazado", "battleship"), ("lancha", "launch")];

pub(crate) fn outcome(lang: Lang, rules: &Rules, outcome: Outcome) -> String {
    match outcome {
        Outcome::Miss => tr!(lang, "miss", "agua"),
        Outcome::Hit => tr!(lang, "hit", "tocado"),
        Outcome::Sunk(sunk) => match sunk.letter().map(|letter| ship_name(lang, rules, letter)) {
            Some(ship) => tr!(lang, "sunk: {ship}", "hundido: {ship}"),
            None => tr!(lang, "sunk", "hundido"),
        },
    }
}

/// A shot by `who`, or by the reader.
pub(crate) fn shot(
    lang: Lang,
    rules: &Rules,
    who: Option<&str>,
    cell: impl Display,
    result: Outcome,
) -> String {
    let result = outcome(lang, rules, result);
    match who.map(printable) {
        Some(who) => tr!(lang, "{who} fires at {cell}: {result}", "{who} dispara a {cell}: {result}"),
        None => tr!(lang, "You fire at {cell}: {result}", "Disparas a {cell}: {result}"),
    }
}

pub(crate) fn played(lang: Lang, rules: &Rules, who: Option<&str>, played: PlayedMove) -> String {
    match played.action.aim() {
        Some(aim) => shot(lang, rules, who, aim, played.outcome),
        None => format!("{} {}", printable(who.unwrap_or_default()), lang.pick("passes", "pasa")),
    }
}

pub(crate) fn bad_shot(lang: Lang, cell: impl Display, last: impl Display, error: ShotError) -> String {
    match error {
        ShotError::Outside => tr!(
            lang,
            "{cell} is off the board, which ends at {last}.",
            "{cell} está fuera del tablero, que termina en {last}."
        ),
        ShotError::Repeated => tr!(
            lang,
            "You have already fired at {cell}. Choose another cell.",
            "Ya has disparado a {cell}. Elige otra casilla."
        ),
    }
}

pub(crate) fn bad_place(lang: Lang, error: PlaceError) -> &'static str {
    match error {
        PlaceError::Overlaps(_) => lang.pick("it overlaps another ship", "se superpone con otro barco"),
        PlaceError::Touches(_) => lang.pick("it touches another ship", "toca otro barco"),
        PlaceError::Outside => lang.pick("it does not fit on the board", "se sale del tablero"),
        PlaceError::UnknownShip => lang.pick("no ship has that letter", "ningún barco tiene esa letra"),
        PlaceError::NoOrientation => {
            lang.pick("it needs an H or a V at its end", "le falta una H o una V al final")
        }
        _ => {
            lang.pick("the fleet has no more ships of that kind", "la flota no tiene más barcos de ese tipo")
        }
    }
}

pub(crate) fn fleet_of(lang: Lang, name: &str) -> String {
    let name = printable(name);
    tr!(lang, "{name}'s fleet", "Flota de {name}")
}

pub(crate) fn turn_of(lang: Lang, name: &str) -> String {
    let name = printable(name);
    tr!(lang, "{name}'s turn", "Turno de {name}")
}

pub(crate) fn own_and_enemy(lang: Lang) -> [&'static str; 2] {
    lang.pick(["Your fleet", "Enemy waters"], ["Tu flota", "Aguas enemigas"])
}

pub(crate) fn legend(lang: Lang) -> &'static str {
    lang.pick("o miss   x hit   # sunk", "o agua   x tocado   # hundido")
}

fn reason(lang: Lang, reason: Reason) -> &'static str {
    match reason {
        Reason::Sunk => lang.pick("fleet sunk", "flota hundida"),
        Reason::LastShot => lang
            .pick("the last shot sank the other fleet too", "el último disparo hundió también la otra flota"),
        Reason::ShotLimit => lang.pick("no shots left", "no quedan disparos"),
        Reason::Surrender => lang.pick("surrender", "rendición"),
        Reason::Timeout => lang.pick("time ran out", "se agotó el tiempo"),
        Reason::Forfeit => lang.pick("forfeit", "descalificación"),
        _ => lang.pick("withdrawal", "retirada"),
    }
}

/// Who won and why, for a reader who is neither player.
pub fn ending(lang: Lang, names: &BySide<String>, ending: Ending) -> String {
    let why = reason(lang, ending.reason);
    let name = |side: Side| match (printable(&names[side]), side) {
        (name, _) if names.first != names.second => name,
        (name, Side::First) => tr!(lang, "{name}, the first team,", "{name}, el primer equipo"),
        (name, Side::Second) => tr!(lang, "{name}, the second team,", "{name}, el segundo equipo"),
    };
    match ending.winner.map(name) {
        Some(winner) => tr!(lang, "{winner} wins ({why})", "Gana {winner} ({why})"),
        None if ending.reason == Reason::Forfeit => tr!(lang, "Both lose ({why})", "Pierden ambos ({why})"),
        None => tr!(lang, "Draw ({why})", "Empate ({why})"),
    }
}

/// The same, for a player.
pub(crate) fn fate(lang: Lang, fate: Fate, why: Option<Reason>) -> String {
    let fate = match fate {
        Fate::Win => lang.pick("You win", "Has ganado"),
        Fate::Loss => lang.pick("You lose", "Has perdido"),
        Fate::Draw => lang.pick("Draw", "Empate"),
    };
    why.map_or(fate.into(), |why| format!("{fate} ({})", reason(lang, why)))
}

/// Why `join` gave up. What a server said stays in its words.
pub fn join_error(lang: Lang, error: &Error) -> String {
    let spanish = match error {
        Error::NameInUse(name) => {
            format!("otro programa en marcha usa el archivo {name}.in; elige otro nombre de equipo")
        }
        Error::SeatInUse(seat) => {
            format!("otro programa en marcha ocupa el asiento {seat}; detenlo o toma el otro asiento")
        }
        Error::BadName(_) => {
            "un nombre debe tener de 1 a 64 caracteres, alguno visible y ninguno de control".into()
        }
        Error::BadFleet(why) => format!("la flota no cumple las reglas del servidor: {why}"),
        Error::Refused(why) => format!("el servidor lo rechazó: {why}"),
        Error::Mailbox(fault) => fault.clone(),
        Error::BadRules(why) => format!("no se puede jugar con las reglas del servidor: {why}"),
        Error::NoCellsLeft => {
            "se ha disparado a todas las casillas y la partida no termina; revisa las respuestas".into()
        }
        Error::Interrupted => "interrumpido".into(),
        Error::TimedOut { request, waited, .. } => format!(
            "{} no tuvo respuesta en {waited:?}; comprueba que hay un servidor en esta carpeta y que se ha unido un rival",
            request.display()
        ),
        other => format!("no se puede seguir jugando: {other}"),
    };
    lang.pick(error.to_string(), spanish)
}
