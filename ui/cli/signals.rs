//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use battleship_lang::text;
use battleship_terminal::{Screen, Style};

use crate::exit::{Result, ensure};

/// Calls `stop` at the first signal. A second one ends the program at once.
pub(crate) fn on_stop(stop: impl Fn() + Send + 'static) -> Result {
    let mut is_stopping = false;
    on_every_stop(move || {
        if std::mem::replace(&mut is_stopping, true) {
            crate::sudo::hand_results_over();
            std::process::exit(130);
        }
        stop();
    })
}

/// A terminal that closes counts too. `ctrlc` would catch that even under `nohup`, which must outlive it.
#[cfg(unix)]
pub(crate) fn on_every_stop(mut stop: impl FnMut() + Send + 'static) -> Result {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let hangup = std::io::stdout().is_terminal().then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::spawn(move || {
        // A closing terminal and its shell each send a hang-up, which is still one wish to stop.
        let mut has_hung_up = false;
        for signal in signals.forever() {
            if signal != SIGHUP || !std::mem::replace(&mut has_hung_up, true) {
                stop();
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn on_every_stop(stop: impl FnMut() + Send + 'static) -> Result {
    Ok(ctrlc::set_handler(stop).map_err(std::io::Error::other)?)
}

/// A flag that the first signal sets.
pub(crate) fn stop_flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let setter = flag.clone();
    on_stop(move || setter.store(true, Ordering::SeqCst))?;
    Ok(flag)
}

/// The terminal, for a game that a signal ends as Ctrl-C does.
pub(crate) fn screen(style: Style) -> Result<Screen> {
    let remedy = text!("needs-a-terminal");
    ensure!(Screen::is_available(), remedy);
    Ok(Screen {
        style,
        stop: stop_flag()?,
    })
}
