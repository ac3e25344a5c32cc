//! `battleship submit --try`: one game on the class's site, which hands nothing in.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use battleship_engine::printable;
use battleship_lang::{Lang, Text, text, trln};
use battleship_site_client::{RunOutcome, RunStatus, SiteClient};
use serde_json::json;

use crate::exit::{Result, ensure};
use crate::findings_output::{diagnosis_json, diagnosis_text};
use crate::progress::Spinner;

/// A site that is restarting is back by then.
const LONGEST_OUTAGE: Duration = Duration::from_secs(20);

/// Asks the site after a pause, which grows as the wait that `began` goes on. It fails only if the site stays away.
pub(crate) fn ask_again<T, E>(
    began: Instant,
    ask: impl Fn() -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    let last_answer = Instant::now();
    loop {
        std::thread::sleep(
            (began.elapsed() / 20).clamp(Duration::from_millis(20), Duration::from_secs(1)),
        );
        let answer = ask();
        if answer.is_ok() || last_answer.elapsed() >= LONGEST_OUTAGE {
            return answer;
        }
    }
}

/// Waits for the run that has just been asked for, and prints what has come of it.
pub(crate) fn follow(lang: Lang, site: &SiteClient, asked: RunStatus, is_json: bool) -> Result {
    let (words, outcome) = wait_for(site, asked)?;
    let RunOutcome {
        plays,
        is_enough,
        goal,
        diagnosis,
        game,
        failing_line,
        against: _,
    } = outcome;
    let replay = game.map(|id| format!("{}/games/{id}/replay", site.url()));
    let text = if is_json {
        let findings = diagnosis_json(&diagnosis);
        let json = json!({
            "plays": plays, "forfeits": u8::from(!plays), "findings": findings, "output": diagnosis.evidence, "result": words, "game": game,
            "replay": replay, "goal": goal.map(|text| json!({ "met": is_enough, "text": text })),
            "failing_line": failing_line.map(|line| json!({ "file": line.file, "number": line.number })),
        });
        format!("{json:#}\n")
    } else {
        let line = |text: String| printable(&text) + "\n";
        let watch = replay.map(|url| trln!(lang, "submit-watch-the-run", url));
        [
            Some(line(words)),
            Some(diagnosis_text(lang, &diagnosis)),
            goal.map(line),
            watch,
            Some(trln!(lang, "submit-only-tried")),
        ]
        .into_iter()
        .flatten()
        .collect()
    };
    stdout().write_all(text.as_bytes())?;
    ensure!(
        is_enough,
        if plays {
            text!("check-misses-the-goal")
        } else {
            text!("submit-run-fails")
        }
    );
    Ok(())
}

fn wait_for(site: &SiteClient, mut status: RunStatus) -> Result<(String, RunOutcome), Text> {
    let (spinner, began) = (Spinner::new(), Instant::now());
    loop {
        if let Some(outcome) = status.outcome {
            return Ok((status.words, outcome));
        }
        spinner.show(status.words.clone());
        status = ask_again(began, || site.status_of_a_run(status.run))?
            .ok_or_else(|| text!("page-run-lost"))?;
    }
}
