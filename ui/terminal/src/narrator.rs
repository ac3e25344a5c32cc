//! What `join` prints while a bot plays.

use std::io::{self, Write};
use std::path::Path;

use battleship_engine::printable;
use battleship_lang::{Lang, tr};
use battleship_observer::Event;
use battleship_observer::Summary;
use crossterm::cursor::MoveToPreviousLine;
use crossterm::terminal::{self, Clear, ClearType};

use crate::Style;
use crate::chart::Chart;
use crate::report::summary_report;
use crate::wording::{self, ship_name};

/// How much to tell.
#[derive(Debug, Clone, Copy)]
pub struct Narration {
    /// Only trouble and the result.
    pub quiet: bool,
    /// Also the first request of each kind and its reply, as the files they are.
    pub show_files: bool,
    /// The output is a terminal, so a board can be drawn over the last one.
    pub in_place: bool,
}

/// Turns a client's events into lines.
pub struct Narrator<W> {
    out: W,
    style: Style,
    narration: Narration,
    team: String,
    /// The height of the board that was printed last, if nothing has followed it.
    board_lines: u16,
    shown_files: Vec<String>,
}

impl<W: Write> Narrator<W> {
    pub fn new(out: W, style: Style, narration: Narration, team: &str) -> Self {
        Self {
            out,
            style,
            narration,
            team: printable(team),
            board_lines: 0,
            shown_files: Vec::new(),
        }
    }

    pub fn tell(&mut self, event: &Event) -> io::Result<()> {
        let lang = self.style.lang;
        let text = match *event {
            Event::Exchanged {
                action,
                request,
                reply,
            } => return self.show_files(action, [request, reply]),
            _ if let Some(trouble) = trouble(lang, event) => trouble,
            _ if self.narration.quiet => return Ok(()),
            Event::Handshaking => {
                let team = &self.team;
                tr!(lang, "join-step-handshake", team)
            }
            Event::Placing { rules, .. } => {
                let grid = rules.grid();
                let name = rules.name();
                tr!(lang, "join-step-placing", name, grid)
            }
            Event::Placed { ship, fleet } => {
                let placed = fleet.ships().len();
                let all = fleet.ships().len() + fleet.missing().count();
                let last = ship
                    .map(|ship| {
                        format!(": {} {ship}", ship_name(lang, fleet.rules(), ship.letter()))
                    })
                    .unwrap_or_default();
                let title = tr!(lang, "join-placed", placed, all, last);
                return self.redraw(&self.style.boards(&[(&title, &Chart::own(fleet, &[]))]));
            }
            Event::Battle { .. } => tr!(lang, "join-step-battle"),
            Event::Fired { shot, view } => {
                let number = view.shots().len();
                let cell = shot.cell;
                let outcome = wording::outcome(lang, view.rules(), shot.outcome);
                tr!(lang, "join-shot", number, cell, outcome)
            }
            _ => return Ok(()),
        };
        self.print(&(text + "\n"))
    }

    /// Tells the result and the battle report.
    pub fn conclude(&mut self, summary: &Summary) -> io::Result<()> {
        let text = if self.narration.quiet {
            format!(
                "{}: {}\n",
                self.team,
                wording::fate(self.style.lang, summary.fate, summary.reason)
            )
        } else {
            format!("\n{}", summary_report(self.style, &self.team, summary))
        };
        self.print(&text)
    }

    fn show_files(&mut self, action: &str, files: [(&Path, &str); 2]) -> io::Result<()> {
        if !self.narration.show_files || self.shown_files.iter().any(|shown| shown == action) {
            return Ok(());
        }
        self.shown_files.push(action.into());
        let files = files.map(|(path, text)| {
            let name = path
                .ancestors()
                .nth(2)
                .and_then(|mailbox| path.strip_prefix(mailbox).ok())
                .unwrap_or(path);
            text.lines()
                .fold(format!("{}\n", name.display()), |all, line| {
                    format!("{all}    {}\n", printable(line))
                })
        });
        self.print(&(files.concat() + "\n"))
    }

    fn redraw(&mut self, board: &str) -> io::Result<()> {
        let fits = self.narration.in_place
            && terminal::size().is_ok_and(|(_, rows)| self.board_lines < rows);
        if fits && self.board_lines > 0 {
            write!(
                self.out,
                "{}{}",
                MoveToPreviousLine(self.board_lines),
                Clear(ClearType::FromCursorDown)
            )?;
        }
        self.print(board)?;
        self.board_lines = board.lines().count() as u16;
        Ok(())
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.board_lines = 0;
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}

/// The words for an event that is not the game going its way.
pub(crate) fn trouble(lang: Lang, event: &Event) -> Option<String> {
    Some(printable(&match *event {
        Event::ShipRefused { ship, why } => {
            tr!(lang, "join-ship-rejected", ship, why)
        }
        Event::ShotRefused { why } => {
            tr!(lang, "join-shot-rejected", why)
        }
        Event::Silence {
            action,
            request,
            reply,
            taken,
        } => {
            let request = request.display();
            let reply = reply.display();
            let cause = if taken {
                tr!(lang, "join-opponent-silent")
            } else {
                tr!(lang, "join-not-taken", request)
            };
            tr!(lang, "join-awaiting-reply", action, reply, cause)
        }
        Event::NoOpponent => tr!(lang, "join-no-opponent"),
        Event::Unreadable { reply, why } => {
            tr!(lang, "join-ignoring", reply, why)
        }
        Event::Polling { folder } => {
            tr!(lang, "join-polling", folder)
        }
        Event::Surrendering => tr!(lang, "join-surrendering"),
        _ => return None,
    }))
}
