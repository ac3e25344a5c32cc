//! `battleship solo`: one player against a hidden fleet.

mod choices;
mod game;
mod scene;
mod score;

use std::io::{self, Write, stdout};

use battleship_engine::Dice;
use battleship_lang::tr;

pub use self::choices::{Choices, SOLO_SIDES, solo_ship};
use self::game::Solo;
use self::scene::SoloScene;
pub use self::score::SoloScore;
use crate::screen::{AimingInput, read_wish};
use crate::{Left, Line, Screen, Style};

/// Plays on the full screen, from the set-up screen if there are no `choices`. The summary stays on the terminal.
pub fn solo_on_screen(
    screen: &Screen,
    choices: Option<Choices>,
    dice: Dice,
) -> io::Result<(Left, Option<SoloScore>)> {
    let mut scene = SoloScene::new(screen.style.lang, choices, dice);
    let left = screen.run(&mut scene)?;
    if let Some(solo) = scene.game() {
        stdout().write_all(solo.closing_text(screen.style).as_bytes())?;
    }
    Ok((left, scene.game().map(Solo::score)))
}

/// Plays one cell or word a line. The end of the input is a surrender.
pub fn solo_on_lines(
    style: Style,
    choices: &Choices,
    mut dice: Dice,
    mut lines: impl Iterator<Item = io::Result<Line>>,
) -> io::Result<SoloScore> {
    let lang = style.lang;
    let mut solo = Solo::new(style.lang, choices, &mut dice);
    let last = solo.view().rules().grid().last();
    let ships = solo.afloat().join(", ");
    let intro = tr!(lang, "solo-intro", last, ships);
    writeln!(stdout(), "{intro}")?;
    while !solo.is_won()
        && let Some(line) = lines.next().transpose()?
    {
        let wish = match line.text(lang) {
            Ok(text) if text.trim().is_empty() => continue,
            Ok(text) => read_wish(lang, &text, solo.view()),
            Err(why) => AimingInput::Mistake(why),
        };
        let answer = match wish {
            AimingInput::Fire(cell) => solo.fire(cell),
            AimingInput::Help => score::explained(lang).join("\n"),
            AimingInput::Mistake(why) => why,
            AimingInput::Surrender => break,
        };
        writeln!(stdout(), "{answer}")?;
    }
    write!(stdout(), "\n{}", solo.closing_text(style))?;
    Ok(solo.score())
}
