//! Rejections in words.

use battleship_engine::Placement;
use battleship_lang::{Lang, tr};

use super::Rejection;
use crate::Spelling;

const JSON_EXAMPLE: &str = r#"{"handshake": "Ana"}"#;

impl Rejection {
    /// The `DETAIL`: one line that names the cause and the remedy.
    pub fn detail(&self, lang: Lang) -> String {
        match self {
            Self::TooLarge => tr!(
                lang,
                "the file is over 16 KiB; write one request in it, and nothing else",
                "el archivo pasa de 16 KiB; escribe en él una sola petición y nada más"
            ),
            Self::NotText => tr!(
                lang,
                "the file is not plain text; save it as UTF-8",
                "el archivo no es texto plano; guárdalo como UTF-8"
            ),
            Self::BadJson { cause, line, column } => tr!(
                lang,
                "the JSON cannot be read ({cause}); send one flat object, like {JSON_EXAMPLE}",
                "no se puede leer el JSON (línea {line}, columna {column}); envía un solo objeto sin listas ni objetos dentro, como {JSON_EXAMPLE}"
            ),
            Self::DoubledKey { key } => tr!(
                lang,
                "{key} is given twice; keep one, and send one request at a time",
                "{key} aparece dos veces; deja una y envía las peticiones de una en una"
            ),
            Self::UnknownKey { key, nearest: Some(nearest) } => tr!(
                lang,
                "{key} is not a key; did you mean {nearest}?",
                "{key} no es una clave; ¿querías decir {nearest}?"
            ),
            Self::UnknownKey { key, nearest: None } => tr!(
                lang,
                "{key} is not a key; the keys are HANDSHAKE, MATCH, TOKEN, PLACEFLEET, ATTACK, STATE, WAIT and SURRENDER",
                "{key} no es una clave; las claves son HANDSHAKE, MATCH, TOKEN, PLACEFLEET, ATTACK, STATE, WAIT y SURRENDER"
            ),
            Self::KeyWithoutEquals { line, key } => tr!(
                lang,
                "{line} is not a key; write {key} alone, or {key}=value",
                "{line} no es una clave; escribe solo {key}, o {key}=valor"
            ),
            Self::NoAction => tr!(
                lang,
                "there is no action; add a line of its own with HANDSHAKE, PLACEFLEET, ATTACK, STATE, WAIT or SURRENDER",
                "no hay ninguna acción; añade una línea aparte con HANDSHAKE, PLACEFLEET, ATTACK, STATE, WAIT o SURRENDER"
            ),
            Self::TwoActions(first, second) => {
                let (first, second) = (first.word(), second.word());
                tr!(
                    lang,
                    "{first} and {second} are two actions; send one at a time",
                    "{first} y {second} son dos acciones; envíalas de una en una"
                )
            }
            Self::NeedlessValue { action, value } => {
                let action = action.word();
                tr!(lang, "{action} takes no value; remove {value}", "{action} no lleva valor; quita {value}")
            }
            Self::UnreadableCell { value } => tr!(
                lang,
                "ATTACK={value} cannot be read; write one column letter and one row number, as in B3",
                "no se puede leer ATTACK={value}; escribe una letra de columna y un número de fila, como B3"
            ),
            Self::UnreadablePlacement { value } => tr!(
                lang,
                "PLACEFLEET={value} cannot be read; write the ship's letter, its top left cell and H or V, as in A-B1-H",
                "no se puede leer PLACEFLEET={value}; escribe la letra del barco, su casilla superior izquierda y H o V, como A-B1-H"
            ),
            Self::NoOrientation(ship) => tr!(
                lang,
                "PLACEFLEET={ship} cannot be read: a ship longer than one cell needs an orientation; add -H or -V",
                "no se puede leer PLACEFLEET={ship}: un barco de más de una casilla necesita orientación; añade -H o -V"
            ),
            Self::NoToken => tr!(
                lang,
                "there is no TOKEN; add the TOKEN line of your handshake's reply",
                "falta el TOKEN; añade la línea TOKEN de la respuesta a tu saludo"
            ),
            Self::MatchWithoutHandshake => tr!(
                lang,
                "MATCH goes only with HANDSHAKE; remove it",
                "MATCH solo acompaña a HANDSHAKE; quítalo"
            ),
            Self::BadMatchName(fault) => {
                let fault = fault.explain(lang);
                tr!(lang, "the MATCH name {fault}", "el nombre de MATCH {fault}")
            }
            Self::BadTeamName(fault) => {
                let fault = fault.explain(lang);
                tr!(lang, "the team name {fault}", "el nombre del equipo {fault}")
            }
            Self::SameFile { other } => tr!(
                lang,
                "another team uses {other}.in, which on this system is the same file as yours; choose another file name",
                "otro equipo usa {other}.in, que en este sistema es el mismo archivo que el tuyo; elige otro nombre de archivo"
            ),
            Self::BadToken | Self::NoHandshake => tr!(
                lang,
                "no player in this mailbox has that TOKEN; copy it from your handshake's reply, or shake hands again",
                "ningún jugador de este buzón tiene ese TOKEN; cópialo de la respuesta a tu saludo, o saluda de nuevo"
            ),
            Self::OpponentWithoutHandshake => tr!(
                lang,
                "OPPONENT goes only with HANDSHAKE; remove it",
                "OPPONENT solo acompaña a HANDSHAKE; quítalo"
            ),
            Self::MatchAndOpponent => tr!(
                lang,
                "MATCH asks for a team, and OPPONENT for a built-in bot; remove one of them",
                "MATCH pide un equipo y OPPONENT un bot incluido; quita uno de los dos"
            ),
            Self::UnknownOpponent { value, known } => tr!(
                lang,
                "no built-in bot is called {value}; choose among {known}, or use MATCH to meet a team",
                "ningún bot incluido se llama {value}; elige entre {known}, o usa MATCH para jugar con un equipo"
            ),
            Self::TooManyLearningGames { limit } => tr!(
                lang,
                "{limit} players have asked for a bot that learns; try again later, or ask for expert",
                "{limit} jugadores han pedido un bot que aprende; inténtalo más tarde o pide expert"
            ),
            Self::TooManyPlayers { limit } => tr!(
                lang,
                "the server is at its limit of {limit} unfinished players; try again later",
                "el servidor está en su límite de {limit} jugadores sin terminar; inténtalo más tarde"
            ),
            Self::TooManyHeld { limit } => tr!(
                lang,
                "{limit} of your requests are held; await their replies first",
                "tienes {limit} peticiones en espera; aguarda primero sus respuestas"
            ),
            Self::FleetComplete => tr!(
                lang,
                "your fleet is complete; fire with ATTACK",
                "tu flota está completa; dispara con ATTACK"
            ),
            Self::UnknownShip { letter, letters } => {
                let letters = with_commas(letters);
                tr!(
                    lang,
                    "there is no ship {letter}; the letters are {letters}",
                    "no existe el barco {letter}; las letras son {letters}"
                )
            }
            Self::KindComplete { letter, missing } => {
                let missing = with_commas(missing);
                tr!(
                    lang,
                    "every {letter} is placed; still to place: {missing}",
                    "ya están colocados todos los barcos {letter}; faltan: {missing}"
                )
            }
            Self::ShipOutside { ship, last } => tr!(
                lang,
                "{ship} is off the board; keep all of it within A1 to {last}",
                "{ship} se sale del tablero; colócalo entero entre A1 y {last}"
            ),
            Self::Overlaps { ship, other } => {
                let (ship, other) = (ship_at(lang, *ship), ship_at(lang, *other));
                tr!(
                    lang,
                    "{ship} would overlap your {other}; choose free cells",
                    "{ship} se superpondría con tu {other}; elige casillas libres"
                )
            }
            Self::Touches { ship, other } => {
                let (ship, other) = (ship_at(lang, *ship), ship_at(lang, *other));
                tr!(
                    lang,
                    "{ship} would touch your {other}; leave water between them, at the corners too",
                    "{ship} tocaría tu {other}; deja agua entre ambos, también en las esquinas"
                )
            }
            Self::FleetIncomplete { missing } => {
                let missing = with_commas(missing);
                tr!(
                    lang,
                    "your fleet lacks {missing}; place them with PLACEFLEET first",
                    "a tu flota le faltan {missing}; colócalos primero con PLACEFLEET"
                )
            }
            Self::ShotOutside { aim, last } => tr!(
                lang,
                "{aim} is off the board; fire within A1 to {last}",
                "{aim} está fuera del tablero; dispara entre A1 y {last}"
            ),
            Self::RepeatedShot(aim) => tr!(
                lang,
                "you have fired at {aim} before; choose another cell",
                "ya has disparado a {aim}; elige otra casilla"
            ),
            Self::ShotHeldAlready(aim) => tr!(
                lang,
                "your shot at {aim} is held already; choose another cell",
                "tu disparo a {aim} ya está en espera; elige otra casilla"
            ),
            Self::NoOpponent => tr!(
                lang,
                "the battle has not begun; try again shortly, or send WAIT",
                "la batalla no ha empezado; inténtalo de nuevo en un momento, o envía WAIT"
            ),
            Self::Received { detail, .. } => detail.clone(),
        }
    }
}

fn with_commas(letters: &str) -> String {
    letters.chars().map(String::from).collect::<Vec<_>>().join(", ")
}

fn ship_at(lang: Lang, ship: Placement) -> String {
    let (letter, origin) = (ship.letter(), ship.origin());
    tr!(lang, "{letter} at {origin}", "{letter} en {origin}")
}
