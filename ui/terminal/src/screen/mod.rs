//! The full-screen terminal: taking it over, giving it back, and the loop that every game runs in.

mod aiming;
mod key;
mod page;
mod placing;
mod suspending;

use std::io::{self, IsTerminal, stdin, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use crossterm::{cursor, execute};
pub(crate) use ratatui::layout::Size;

pub(crate) use self::aiming::{Aiming, AimingInput, read_wish};
pub(crate) use self::key::Key;
pub(crate) use self::page::{Page, Panel, size_of_a_battle};
pub(crate) use self::placing::Placing;
use self::suspending::Suspending;
use crate::Style;

/// How long a scene waits for a key before time passes in it.
const TICK: Duration = Duration::from_millis(40);

/// How a full-screen game was left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Left {
    /// The person has left by the screen's own way out.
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
        let suspending = Suspending::new()?;
        let mut terminal = take_over_the_terminal()?;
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
            if event::poll(TICK)? {
                let event = event::read()?;
                if let (Event::Paste(text), Some(_)) = (&event, layout) {
                    Key::all_pasted(text).for_each(|key| scene.key(key));
                }
                match Key::of(&event, |column, row| page.cell_at(layout?, column, row)) {
                    Some(Key::Interrupt) => return Ok(Left::Interrupted),
                    Some(Key::Suspend) => suspending.ask(),
                    // Nobody should fire blind.
                    Some(key) if layout.is_some() => scene.key(key),
                    _ => {}
                }
            }
            if self.stop.load(Ordering::SeqCst) || !Self::is_available() {
                return Ok(Left::Interrupted);
            }
            scene.tick();
            drawn = Some((page, size));
            if suspending.take_request() {
                restore_terminal();
                suspending.wait_to_be_continued()?;
                (terminal, drawn) = (take_over_the_terminal()?, None);
            }
        }
        Ok(Left::Normally)
    }
}

/// Dropping it would panic if the terminal has gone. [`Restore`] does all that it would.
fn take_over_the_terminal() -> io::Result<ManuallyDrop<ratatui::DefaultTerminal>> {
    let terminal = ManuallyDrop::new(ratatui::try_init()?);
    execute!(stdout(), EnableMouseCapture)?;
    // Windows's old console cannot mark a paste.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(terminal)
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    // These fail only where the terminal is gone, or never had that mode.
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), DisableMouseCapture, cursor::Show);
    let _ = ratatui::try_restore();
}
