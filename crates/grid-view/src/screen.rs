//! The terminal in full-screen mode, which is left again however the player ends.

use std::io::{self, Write};
use std::panic;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

/// The terminal stays in full-screen mode for as long as this lives.
pub struct Screen(());

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let screen = Self(());
        // Before the message is printed, or it would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            leave();
            report(info);
        }));
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        Ok(screen)
    }

    /// Centres `lines`, which are `width` columns wide, above a status line.
    pub fn draw(
        &self,
        lines: &[String],
        width: usize,
        status: &str,
        size: (usize, usize),
    ) -> io::Result<()> {
        let (columns, rows) = size;
        let indent = " ".repeat(columns.saturating_sub(width) / 2);
        let top = (rows - 1).saturating_sub(lines.len()) / 2;
        let mut frame = Vec::new();
        for row in 0..rows - 1 {
            let line = row.checked_sub(top).and_then(|index| lines.get(index));
            queue!(frame, MoveTo(0, row as u16), Clear(ClearType::CurrentLine))?;
            line.map_or(Ok(()), |line| queue!(frame, Print(&indent), Print(line)))?;
        }
        let status: String = status.chars().take(columns - 1).collect();
        queue!(frame, MoveTo(0, rows as u16 - 1), Clear(ClearType::CurrentLine), Print(status))?;
        // One write, so that the terminal does not show a half-drawn frame.
        let mut out = io::stdout().lock();
        out.write_all(&frame).and_then(|()| out.flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}

pub fn is_entered() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(true)
}

pub fn leave() {
    if is_entered() {
        let _ = execute!(io::stdout(), ResetColor, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
