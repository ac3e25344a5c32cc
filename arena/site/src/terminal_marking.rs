//! What `battleship tournament` needs to mark a class. It takes the settings and the roster as their files are now, and the site may
//! be open meanwhile.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use battleship_classroom::Evidence;
use battleship_competition::{Error, Results};
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Explain, Text, text};
use battleship_store::StoreError;
use battleship_tournament::{ClassEntries, Tournament, read_roster};

use crate::class::{Ask, void_outdated_builds};
use crate::loading::{Loaded, load};
use crate::marked_work::{entries, names_of_the_undecided};
use crate::open_class::OpenClass;
use crate::people_edits::{edits_for, weigh};
use crate::records::{Edit, MilestoneId};
use crate::register::Register;
use crate::settings::{adapt, has_other_games};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// For the milestone in this `place`. It changes nothing in the class.
pub fn entries_in(dir: &Path, settings: &Tournament, place: usize) -> Result<ClassEntries, Error> {
    let (register, results, id) = as_it_is_now(dir, settings, place)?;
    Ok(entries(
        &register,
        &results,
        &settings.for_milestone(place),
        id,
    )?)
}

/// Returns once it is known which of each team's versions counts. If the site is closed, this opens the class to judge them.
///
/// `tell` gets a line if there is anything to wait for.
pub fn await_choices(
    dir: &Path,
    settings: &Tournament,
    place: usize,
    tell: impl FnOnce(Text),
) -> Result<(), Error> {
    let undecided = || {
        as_it_is_now(dir, settings, place)
            .map(|(register, results, id)| names_of_the_undecided(&register, &results, id))
    };
    let Some(teams) = undecided()? else {
        return Ok(());
    };
    tell(text!("class-awaiting-choices", teams));
    let stop = Arc::new(AtomicBool::new(false));
    let (class, owner) = loop {
        let settings = settings.clone();
        match OpenClass::start(
            dir,
            Arc::new(move |_| Ok(settings.clone())),
            None,
            stop.clone(),
            Arc::new(drop),
        ) {
            Err(Error::Machine(MachineFault::Store(StoreError::InUse(_)))) => {
                thread::sleep(LOOK_EVERY)
            }
            // Such as a machine without the sandbox. The marking then says which teams it waits for.
            Err(Error::Mistake(_)) => return Ok(()),
            opened => break opened?,
        }
        if undecided()?.is_none() {
            return Ok(());
        }
    };
    let outcome = loop {
        let state = class.ask(move |class| {
            let id = class.register.site.milestones[place].id;
            Ok((
                class.register.undecided(id).next().is_none(),
                class.faults.last().cloned(),
            ))
        });
        match state {
            Ok((true, _)) => break Ok(()),
            Ok((false, None)) => thread::sleep(LOOK_EVERY),
            Ok((false, Some((_, fault)))) => break Err(fault),
            Err(refusal) => break Err(refusal.to_text()),
        }
    };
    stop.store(true, SeqCst);
    owner.join().map_err(|_| text!("site-request-failed"))?;
    Ok(outcome?)
}

fn as_it_is_now(
    dir: &Path,
    settings: &Tournament,
    place: usize,
) -> Result<(Register, Results, MilestoneId), Error> {
    let roster = settings.roster.as_deref().map(read_roster).transpose()?;
    let Loaded {
        mut results,
        mut register,
        ..
    } = load(dir, roster.as_ref())?;
    let is_new_to_the_site = has_other_games(results.competition(), settings);
    // The site would refuse these, and so never judge anything under them.
    if let Some(why) = settings
        .why_marks_would_be_luck()
        .filter(|_| is_new_to_the_site)
    {
        return Err(why.into());
    }
    adapt(results.competition_mut(), &mut register.site, settings);
    register.keys = settings.class_keys.clone();
    let reconciled = weigh(
        &register,
        Evidence {
            form: None,
            roster: roster.as_ref(),
        },
        unix_time(),
    )?;
    let records = &mut results.competition_mut().records;
    let edits = edits_for(&register, records, &reconciled, None, unix_time());
    for edit in &edits {
        if let Edit::Record(record) = edit {
            records.apply(record);
        }
    }
    register.apply(edits, records);
    register.roster = roster;
    for team in Vec::from_iter(register.members.keys().copied()) {
        void_outdated_builds(&register, &mut results, team);
        register.choose_anew(team, results.competition());
    }
    let id = register.site.milestones[place].id;
    Ok((register, results, id))
}
