//! `battleship submit`

use std::io::{Cursor, Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use battleship_building::{HandIn, Unusable};
use battleship_engine::printable;
use battleship_findings::{BuildFault, Finding};
use battleship_lang::{Lang, text, tr, trln};
use battleship_site_client::{Packed, Progress, SiteClient, VersionStatus, open_files, write_zip};
use battleship_terminal::Style;
use serde_json::json;

use crate::exit::{Result, ensure};
use crate::findings_output::{diagnosis_json, diagnosis_text, findings_json, findings_text};
use crate::progress::{self, Steps};
use crate::site_run;

#[derive(clap::Args)]
#[command(
    after_help = "battleship submit https://192.168.1.20:8080/enter/3f9c... bot.py
battleship submit https://192.168.1.20:8080/enter/3f9c... bot.py --try --against hunter"
)]
pub(crate) struct Args {
    link: String,

    program: PathBuf,

    #[arg(id = "try", long = "try", conflicts_with_all = ["late", "measure"])]
    is_only_a_run: bool,
    #[arg(long, value_name = "NAME", requires = "try")]
    against: Option<String>,
    #[arg(long)]
    late: bool,

    #[arg(long, value_name = "NAME", requires = "late")]
    milestone: Option<String>,

    #[arg(long)]
    measure: bool,

    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let site = SiteClient::new(&self.link, lang)?;
        ensure!(
            self.program.exists(),
            text!("path-not-found", shown = self.program)
        );
        let packed = match packed(&self.program) {
            Ok(packed) => Packed {
                is_late: self.late,
                milestone: self.milestone.clone(),
                ..packed
            },
            Err(Unusable::Machine(cause)) => return Err(cause.into()),
            Err(Unusable::HandIn(fault)) => {
                let findings = [Finding::NotBuilt(BuildFault::HandIn(fault))];
                let json = json!({ "plays": false, "forfeits": 1, "findings": findings_json(lang, &findings) });
                self.print(json, findings_text(lang, &findings))?;
                return Err(text!("submit-not-sent").into());
            }
        };
        let sent = AtomicU64::new(0);
        let bytes = || (sent.load(SeqCst), packed.zip.len() as u64);
        if self.is_only_a_run {
            let asked =
                progress::during(bytes, || site.run(&packed, self.against.as_deref(), &sent))?;
            return site_run::follow(lang, &site, asked, self.json);
        }
        let version = progress::during(bytes, || site.upload(&packed, &sent))?;
        if !self.json {
            writeln!(stdout(), "{}", tr!(lang, "submit-received", version))?;
        }

        let status = self.follow(lang, &site, version)?;
        let plays = status.plays == Some(true);
        let findings = diagnosis_json(&status.diagnosis);
        let is_met = status
            .goal
            .as_ref()
            .map_or(plays, |goal| goal.is_met == Some(true));
        let mut json = json!({
            "team": status.team, "version": version, "plays": plays, "forfeits": u8::from(!plays), "findings": findings,
            "chosen": status.chosen, "shots": status.shots,
        });
        if let Some(goal) = &status.goal {
            json["goal"] =
                json!({ "milestone": goal.milestone, "met": is_met, "text": goal.words });
        }
        self.print(json, verdict_text(lang, &status, site.url()))?;
        ensure!(
            is_met || status.goal.is_none(),
            text!("submit-misses-the-goal", version)
        );
        ensure!(is_met, text!("submit-does-not-play", version));
        Ok(())
    }

    fn follow(&self, lang: Lang, site: &SiteClient, version: usize) -> Result<VersionStatus> {
        let steps = Steps::new();
        let began = Instant::now();
        loop {
            let status = site_run::ask_again(began, || site.status(version))
                .map_err(|cause| text!("submit-verdict-unknown", version, cause))?;
            let awaits_its_goal = status
                .goal
                .as_ref()
                .is_some_and(|goal| goal.is_met.is_none());
            let is_wanted = status.plays.is_none() || awaits_its_goal || self.measure;
            // The measure of a version that a newer one has followed has no bar.
            let unknown = awaits_its_goal.then_some(Progress { done: 0, total: 1 });
            let Some(progress) = status.progress.or(unknown).filter(|_| is_wanted) else {
                return Ok(status);
            };
            let measuring = || {
                tr!(
                    lang,
                    "verdict-measuring",
                    done = progress.done,
                    total = progress.total
                )
            };
            steps.show(
                progress.done,
                progress.total,
                &status.plays.map_or(status.words, |_| measuring()),
            );
        }
    }

    fn print(&self, json: serde_json::Value, text: String) -> Result {
        Ok(stdout().write_all(
            if self.json {
                format!("{json:#}\n")
            } else {
                text
            }
            .as_bytes(),
        )?)
    }
}

/// What `check` would take of this file, folder or zip.
fn packed(path: &Path) -> std::result::Result<Packed, Unusable> {
    let mut hand_in = HandIn::open(path)?;
    let files = hand_in.with_neighbours()?;
    let zip = write_zip(Cursor::new(Vec::new()), open_files(files.into_iter()))?.into_inner();
    let name = dunce::canonicalize(path)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    Ok(Packed {
        name,
        entry: hand_in
            .entry
            .as_ref()
            .map(|entry| entry.to_string_lossy().into()),
        zip,
        is_late: false,
        milestone: None,
    })
}

fn verdict_text(lang: Lang, status: &VersionStatus, url: &str) -> String {
    let line = |text: String| printable(&text) + "\n";
    let mut text = line(format!(
        "{} · v{}: {}",
        status.team, status.version, status.words
    ));
    text += &diagnosis_text(lang, &status.diagnosis);
    text.extend(status.passed_over.clone().map(line));
    if let Some(goal) = &status.goal {
        text.extend(
            [goal.words.clone()]
                .into_iter()
                .chain(goal.lateness.clone())
                .chain(goal.advice.clone())
                .map(line),
        );
    }
    text += &match status.chosen {
        Some(number) if status.goal.is_some() => trln!(lang, "submit-counts", number),
        Some(number) if number != status.version && status.plays == Some(true) => {
            trln!(lang, "submit-not-chosen", number)
        }
        Some(number) => trln!(lang, "submit-chosen", number),
        None => String::new(),
    };
    match status.progress {
        Some(_) => text + &trln!(lang, "submit-being-measured", url),
        None if status.shooting.is_empty() => text,
        None => text + &line(status.shooting.clone()),
    }
}
