//! The full-screen terminal: taking it over, giving it back, and the loop that every game runs in.

mod aiming;
mod key;
mod keyboard;
mod page;
mod placing;

use std::io::{self, IsTerminal, stdin, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::{cursor, execute};
pub(crate) use ratatui::layout::Size;

pub(crate) use self::aiming::{Aiming, Wish, read_wish};
pub(crate) use self::key::Key;
use self::keyboard::Keyboard;
pub(crate) use self::page::{Page, Panel, size_of_a_battle};
pub(crate) use self::placing::Placing;
use crate::Style;

/// How a full-screen game was left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Left {
    /// By its own way out.
    Normally,
    /// By Ctrl-C, a signal, or the closing of its terminal.
    Interrupted,
}

/// A game, as the screen runs it.
pub(crate) trait Scene {
    fn page(&self) -> Page;

    /// What later pages will need, for a window that is too small for this one.
    fn later_size(&self) -> Size {
        Size::ZERO
    }

    fn key(&mut self, key: Key);

    /// Lets time pass.
    fn tick(&mut self) {}

    fn is_finished(&self) -> bool;
}

/// The way to a person's terminal.
pub struct Screen {
    /// How to write for them.
    pub style: Style,
    /// Set by a signal that asks the program to end.
    pub stop: Arc<AtomicBool>,
}

impl Screen {
    /// Whether both input and output are a terminal.
    pub fn is_available() -> bool {
        stdin().is_terminal() && stdout().is_terminal()
    }

    pub(crate) fn run(&self, scene: &mut dyn Scene) -> io::Result<Left> {
        let _restore = Restore;
        // A panic ends the process without running `Restore`.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report_panic(panic);
        }));
        match self.show(scene) {
            Err(_) if !Self::is_available() => Ok(Left::Interrupted),
            left => left,
        }
    }

    fn show(&self, scene: &mut dyn Scene) -> io::Result<Left> {
        // Dropping it panics if the terminal has gone. `Restore` does all that it would.
        let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
        let keyboard = Keyboard::new();
        execute!(stdout(), EnableMouseCapture)?;
        let mut drawn = None;
        while !scene.is_finished() {
            let page = scene.page();
            let size = terminal.size()?;
            let layout = page.layout(size);
            if drawn
                .as_ref()
                .is_none_or(|drawn: &(Page, _)| drawn.0 != page || drawn.1 != size)
            {
                terminal.draw(|frame| page.draw(frame, layout, scene.later_size(), self.style))?;
            }
            if let Some(event) = keyboard.next_event(Self::is_available)? {
                match Key::of(&event, |column, row| page.cell_at(layout?, column, row)) {
                    Some(Key::Interrupt) => return Ok(Left::Interrupted),
                    // Nobody should fire blind.
                    Some(key) if layout.is_some() => scene.key(key),
                    _ => {}
                }
            }
            if self.stop.load(Ordering::SeqCst) {
                return Ok(Left::Interrupted);
            }
            scene.tick();
            drawn = Some((page, size));
        }
        Ok(Left::Normally)
    }
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    // Both fail only where the terminal is gone.
    let _ = execute!(stdout(), DisableMouseCapture, cursor::Show);
    let _ = ratatui::try_restore();
}
