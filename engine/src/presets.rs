//! The rule sets that have a name.

use crate::{Draft, Reveal, Rules, ShipKind, Turns};

/// The names of the presets, the default first.
pub const PRESETS: [&str; 5] = ["course", "no-touch", "kata", "solo", "classic"];

impl Rules {
    /// The preset `course`, `no-touch`, `kata`, `solo` or `classic`, in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let draft = match name.to_ascii_lowercase().as_str() {
            "course" => Draft {
                turns: Turns::HitAgain,
                reveal: Reveal::Nothing,
                last_shot: true,
                shot_limit: 100,
                ..plain("course", COURSE)
            },
            "no-touch" => Draft {
                touch: false,
                turns: Turns::HitAgain,
                reveal: Reveal::Cells,
                ..plain("no-touch", COURSE)
            },
            "kata" => Draft {
                reveal: Reveal::Cells,
                smaller_fleet: true,
                ..plain("kata", KATA)
            },
            "solo" => plain("solo", SOLO),
            "classic" => plain("classic", CLASSIC),
            _ => return None,
        };
        draft.check().ok()
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::preset("course").expect("every preset is checked by a test")
    }
}

/// Letter, name, length and count.
type Ships = &'static [(char, &'static str, u8, u8)];

const COURSE: Ships = &[
    ('A', "Aircraft Carrier", 4, 1),
    ('B', "Battlecruiser", 3, 2),
    ('S', "Submarine", 2, 3),
    ('T', "Torpedo boat", 1, 4),
];
const KATA: Ships = &[
    ('C', "Carrier", 4, 1),
    ('D', "Destroyer", 3, 2),
    ('G', "Gunship", 1, 4),
];
const SOLO: Ships = &[
    ('P', "porta-aviones", 5, 1),
    ('A', "acorazado", 4, 1),
    ('L', "lancha", 3, 1),
];
const CLASSIC: Ships = &[
    ('A', "Carrier", 5, 1),
    ('B', "Battleship", 4, 1),
    ('C', "Cruiser", 3, 1),
    ('S', "Submarine", 3, 1),
    ('D', "Destroyer", 2, 1),
];

fn plain(name: &str, ships: Ships) -> Draft {
    Draft {
        name: name.into(),
        columns: 10,
        rows: 10,
        touch: true,
        turns: Turns::Alternate,
        reveal: Reveal::Name,
        last_shot: false,
        shot_limit: 0,
        smaller_fleet: false,
        ships: ships
            .iter()
            .map(|&(letter, name, length, count)| ShipKind::new(letter, name, length, count))
            .collect(),
    }
}
