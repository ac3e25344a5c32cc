//! What a program's build says of a forfeit, and what the same game shows with a build for debugging.

use battleship_engine::Side;
use battleship_findings::{BuildReport, Finding, Language, add_failure_site};
use battleship_store::{Remarks, StoredGame};

use crate::MachineFault;

/// Adds those to the findings of `side`, if it has forfeited. `play_for_debugging` is called only for C or C++ whose forfeit has no
/// known cause, and gives `None` if it does not build in that way.
pub fn look_into_a_forfeit(
    stored: &mut StoredGame,
    side: Side,
    report: &BuildReport,
    play_for_debugging: impl FnOnce() -> Result<Option<StoredGame>, MachineFault>,
) -> Result<(), MachineFault> {
    let remarks = &mut stored.remarks[side];
    if remarks.forfeit.is_none() {
        return Ok(());
    }
    let suspicions = report.suspicions(&remarks.findings);
    let is_native = matches!(
        report.language,
        Some(Language::C | Language::Cpp | Language::Make | Language::CMake)
    );
    if is_native
        && remarks
            .findings
            .first()
            .is_some_and(Finding::leaves_the_cause_open)
        && let Some(mut again) = play_for_debugging()?
    {
        // Its prints are in their places, as that build has no buffer on any system.
        if again.game == stored.game {
            remarks.transcript = again.remarks[side].transcript.take();
        }
        add_second_run(remarks, std::mem::take(&mut again.remarks[side]));
    }
    // A line that is known says more than a suspicion.
    let at = usize::from(matches!(
        remarks.findings.first(),
        Some(Finding::FailureSite(_))
    ));
    remarks.findings.splice(at..at, suspicions);
    Ok(())
}

/// `again` is of the same game with a build for debugging, which also loses none of its output in a buffer.
fn add_second_run(remarks: &mut Remarks, again: Remarks) {
    let (Some(forfeit), Some(repeated)) = (&mut remarks.forfeit, again.forfeit) else {
        return;
    };
    if repeated.output.len() > forfeit.output.len() {
        forfeit.output = repeated.output;
    }
    for finding in again.findings {
        if let Finding::FailureSite(site) = finding {
            add_failure_site(&mut remarks.findings, site);
        }
    }
}
