//! A team's unrated games: runs of files that are no version, and challenges. They cost no hand-in, and count for nothing.

use std::collections::HashMap;
use std::sync::Arc;

use battleship_bots::Level;
use battleship_competition::{OpenedHandIn, TrialStage, WantedTrial};
use battleship_engine::{Dice, Side};
use battleship_lang::{Text, text};
use battleship_protocol::search_key;
use battleship_ranking::{Reach, Tally};
use battleship_store::{
    Entry, PlayedTrial, Rival, StoreError, StoredGame, SubmissionId, TeamId, Trial, WhichTrial,
};
use battleship_tournament::{Milestone, shortfall_in_words};

use crate::class::{Ask, Class};
use crate::games;
use crate::records::{Challenge, Edit, Enrolment, Visitor};
use crate::refusal::Refusal;
use crate::uploads::{Upload, open_upload};

/// Of one team, its runs and its challenges' games together.
pub const MOST_TRIALS_A_DAY: u64 = 1000;
pub const MOST_GAMES_OF_A_CHALLENGE: u64 = 50;

/// It lets much of a program's code run, and still sometimes wins.
pub const USUAL_RIVAL: Level = Level::Starter;

/// The runs that have been asked for. A restart forgets them.
#[derive(Default)]
pub(crate) struct Runs {
    /// One of each student at most, the oldest first.
    waiting: Vec<WantedTrial>,
    /// For each team, a midnight, and the trials that it has asked for since.
    allowances_used: HashMap<TeamId, (u64, u64)>,
}

/// Which game a run is to be.
pub enum RunWish {
    /// The [code](RivalChoice::code) or the name of a rival. Empty for the usual one.
    Against(String),
    /// With the rival, the side and the seed of the run that has this ticket.
    Again(u64),
}

pub struct RivalChoice {
    /// Stands for it in a request.
    pub code: String,
    pub name: String,
    pub rival: Rival,
}

pub enum RunState {
    Unfinished(TrialStage),
    Over(Box<RunReport>),
}

pub struct RunReport {
    pub played: PlayedTrial,
    /// As [`RivalChoice::code`] has it.
    pub against: String,
    /// `None` if its files did not build.
    pub game: Option<StoredGame>,
    /// The one that a hand-in would be for.
    pub milestone: Milestone,
    /// Whether it meets that one's goal, and if not what it lacks. `None` if only a measure can tell.
    pub goal: Option<Result<(), Text>>,
}

/// A team's latest challenge.
#[derive(Debug, Clone)]
pub struct ChallengeView {
    pub version: usize,
    pub rival: String,
    pub games: u64,
    pub tally: Tally,
    /// One of the two no longer plays.
    pub is_stopped: bool,
}

/// The levels, the team's own versions from the newest, and then its classmates by name.
pub fn rivals(class: &Class, team: TeamId) -> Vec<RivalChoice> {
    let register = &class.register;
    let levels = Level::ALL
        .iter()
        .filter(|level| !level.learns())
        .map(|&level| Rival::BuiltIn(level));
    let own = register
        .history(team)
        .iter()
        .rev()
        .map(|&version| Rival::OwnVersion(version));
    let mut others = Vec::from_iter(
        register
            .enrolments
            .keys()
            .copied()
            .filter(|&other| other != team),
    );
    others.sort_by_cached_key(|&other| search_key(&class.records()[other].name));
    let all = levels.chain(own).chain(others.into_iter().map(Rival::Team));
    let choice = |rival| RivalChoice {
        code: code_of(class, team, rival),
        name: name_of(class, team, rival),
        rival,
    };
    all.filter(|&rival| can_play(class, rival))
        .map(choice)
        .collect()
}

pub(crate) fn code_of(class: &Class, team: TeamId, rival: Rival) -> String {
    match rival {
        Rival::BuiltIn(level) => level.name().into(),
        Rival::Team(other) => format!("team-{}", other.0),
        Rival::OwnVersion(version) => format!("v{}", class.register.number_of(team, version)),
    }
}

pub(crate) fn name_of(class: &Class, team: TeamId, rival: Rival) -> String {
    match rival {
        Rival::BuiltIn(level) => level.name().into(),
        Rival::Team(other) => class.records()[other].name.clone(),
        Rival::OwnVersion(_) => format!(
            "{} {}",
            class.records()[team].name,
            code_of(class, team, rival)
        ),
    }
}

fn can_play(class: &Class, rival: Rival) -> bool {
    match rival {
        Rival::BuiltIn(_) => true,
        Rival::Team(other) => class.records()[other].entry != Entry::Nothing,
        Rival::OwnVersion(version) => {
            class.competition().plays(version) == Some(true)
                && class.register.versions[version.0].may_play()
        }
    }
}

/// A code goes before a name, as a team may be called anything.
fn rival_called(class: &Class, team: TeamId, typed: &str) -> Result<Rival, Text> {
    const MOST_NAMES_SHOWN: usize = 30;
    let (all, key) = (rivals(class, team), search_key(typed));
    let found = (all.iter().find(|choice| choice.code == key))
        .or_else(|| all.iter().find(|choice| choice.name == typed))
        .or_else(|| all.iter().find(|choice| search_key(&choice.name) == key));
    found.map(|choice| choice.rival).ok_or_else(|| {
        let names = Vec::from_iter(
            all.iter()
                .take(MOST_NAMES_SHOWN)
                .map(|choice| choice.name.as_str()),
        );
        text!(
            "trial-no-such-rival",
            typed = format!("{typed:.60}"),
            names = names.join(", ")
        )
    })
}

/// Returns its ticket. It takes the place of the run that the same student is still waiting for.
pub fn ask_for_a_run(
    class: &impl Ask,
    by: Visitor,
    upload: &Upload,
    wish: RunWish,
) -> Result<u64, Refusal> {
    let files = open_upload(upload)?.0.detached()?;
    class.ask(move |class| add_run(class, by, files, &wish))
}

fn add_run(
    class: &mut Class,
    by: Visitor,
    files: OpenedHandIn,
    wish: &RunWish,
) -> Result<u64, Refusal> {
    let (team, asker) = (team_that_may_play(class, by)?, by.key());
    let mut dice = Dice::unseeded();
    let (rival, side, seed) = match wish {
        RunWish::Against(typed) if typed.is_empty() => (
            Rival::BuiltIn(USUAL_RIVAL),
            Side::BOTH[dice.below(2)],
            dice.seed(),
        ),
        RunWish::Against(typed) => (
            rival_called(class, team, typed)?,
            Side::BOTH[dice.below(2)],
            dice.seed(),
        ),
        &RunWish::Again(ticket) => {
            let earlier = class
                .results()
                .reader()
                .trial(team, WhichTrial::WithTicket(ticket))?;
            let Trial {
                rival, side, seed, ..
            } = earlier.ok_or_else(|| text!("trial-forgotten"))?.trial;
            (rival, side, seed)
        }
    };
    check_rival(class, team, rival)?;
    let is_a_second_press = |run: &&WantedTrial| {
        let is_the_same_game = run.trial.rival == rival
            && (matches!(wish, RunWish::Against(_)) || run.trial.seed == seed);
        (run.trial.team, &run.trial.asker) == (team, &asker)
            && is_the_same_game
            && run
                .files
                .as_ref()
                .is_some_and(|other| other.files == files.files)
    };
    if let Some(run) = class.runs.waiting.iter().find(is_a_second_press) {
        return Ok(run.trial.ticket);
    }
    use_allowance(class, team, 1)?;
    let trial = Trial {
        ticket: as_a_ticket(dice.seed()),
        team,
        asker,
        version: None,
        rival,
        side,
        seed,
    };
    let ticket = trial.ticket;
    class
        .runs
        .waiting
        .retain(|run| (run.trial.team, &run.trial.asker) != (team, &trial.asker));
    class.runs.waiting.push(WantedTrial {
        trial,
        files: Some(Arc::new(files)),
    });
    class.reconsider([team].into());
    Ok(ticket)
}

/// Of the run with this ticket, or else of the student's latest. `None` if it has been replaced, or lost in a restart.
pub fn run(
    class: &mut Class,
    by: Visitor,
    ticket: Option<u64>,
) -> Result<Option<(u64, RunState)>, Refusal> {
    let (team, asker) = (
        class.register.own_team(by).ok_or(Refusal::NoSuchThing)?,
        &by.key(),
    );
    let is_meant = |trial: &Trial| {
        trial.team == team && ticket.map_or(trial.asker == *asker, |ticket| trial.ticket == ticket)
    };
    let Some(Trial { ticket, rival, .. }) = class
        .runs
        .waiting
        .iter()
        .map(|run| &run.trial)
        .find(|trial| is_meant(trial))
        .cloned()
    else {
        let played = class.results().reader().trial(
            team,
            ticket.map_or(WhichTrial::LatestRunOf { asker }, WhichTrial::WithTicket),
        )?;
        return played
            .map(|played| {
                Ok((
                    played.trial.ticket,
                    RunState::Over(report_of(class, played)?.into()),
                ))
            })
            .transpose();
    };
    let stage = class
        .driver
        .stage_of_a_trial(&class.folder, ticket)
        .unwrap_or(TrialStage::Waiting { ahead: 0 });
    if stage != TrialStage::Playing
        && let Err(why) = check_rival(class, team, rival)
    {
        class.runs.waiting.retain(|run| run.trial.ticket != ticket);
        class.reconsider([team].into());
        return Err(why.into());
    }
    Ok(Some((ticket, RunState::Unfinished(stage))))
}

fn report_of(class: &Class, played: PlayedTrial) -> Result<RunReport, Refusal> {
    let (register, Trial { team, side, .. }) = (&class.register, &played.trial);
    let game = played
        .game
        .map(|(id, _)| games::game(class, id, Some(*team)))
        .transpose()?
        .map(|seen| seen.stored);
    let milestone = register
        .milestone(
            register
                .next_milestone(*team, class.now)
                .unwrap_or(register.last_milestone()),
        )?
        .clone();
    let reach = match &game {
        None => Reach::Nothing,
        Some(stored) if stored.remarks[*side].forfeit.is_some() => Reach::in_a_forfeit(stored),
        Some(_) => Reach::Game,
    };
    let goal = match played
        .report
        .language
        .filter(|language| !language.is_among(&register.keys.languages))
    {
        Some(forbidden) => Some(Err(register.keys.why_not_in(forbidden))),
        None => milestone
            .goal
            .judge(reach, None)
            .map(|verdict| verdict.map_err(shortfall_in_words)),
    };
    Ok(RunReport {
        against: code_of(class, *team, played.trial.rival),
        played,
        game,
        milestone,
        goal,
    })
}

/// The `version`, such as `v3`, plays so many `games`, and starts every other one. It ends the team's last challenge.
pub fn challenge(
    class: &mut Class,
    by: Visitor,
    version: &str,
    rival: &str,
    games: u64,
) -> Result<(), Refusal> {
    let team = team_that_may_play(class, by)?;
    let Ok(Rival::OwnVersion(version)) = rival_called(class, team, version) else {
        return Err(text!("challenge-needs-a-version").into());
    };
    let rival = rival_called(class, team, rival)?;
    if !(1..=MOST_GAMES_OF_A_CHALLENGE).contains(&games) {
        return Err(text!("trial-how-many-games", most = MOST_GAMES_OF_A_CHALLENGE).into());
    }
    let enrolment = class.register.enrolment(team)?.clone();
    let is_a_second_press = |last: Challenge| {
        (last.version, last.rival, last.games) == (version, rival, games) && !last.is_over()
    };
    if enrolment.challenge.is_some_and(is_a_second_press) {
        return Ok(());
    }
    use_allowance(class, team, games)?;
    let challenge = Some(Challenge {
        version,
        rival,
        games,
        seed: Dice::unseeded().seed(),
        tally: Tally::default(),
    });
    Ok(class.commit(vec![Edit::Enrolment(Enrolment {
        challenge,
        ..enrolment
    })])?)
}

pub fn latest_challenge(class: &Class, team: TeamId) -> Option<ChallengeView> {
    let challenge = class.register.enrolments.get(&team)?.challenge?;
    Some(ChallengeView {
        version: class.register.number_of(team, challenge.version),
        rival: name_of(class, team, challenge.rival),
        games: challenge.games,
        tally: challenge.tally,
        is_stopped: !challenge.is_over()
            && [challenge.rival, Rival::OwnVersion(challenge.version)]
                .into_iter()
                .any(|player| !can_play(class, player)),
    })
}

/// No deadline holds for a trial.
fn team_that_may_play(class: &Class, by: Visitor) -> Result<TeamId, Refusal> {
    let team = class.register.own_team(by).ok_or(Refusal::NoSuchThing)?;
    match class.register.enrolment(team)?.exclusion {
        Some(_) => Err(Refusal::Closed(text!("site-you-are-excluded"))),
        None => Ok(team),
    }
}

fn check_rival(class: &Class, team: TeamId, rival: Rival) -> Result<(), Text> {
    can_play(class, rival)
        .then_some(())
        .ok_or_else(|| text!("trial-rival-is-gone", name = name_of(class, team, rival)))
}

fn use_allowance(class: &mut Class, team: TeamId, trials: u64) -> Result<(), Refusal> {
    let midnight = class.settings.class_keys.last_midnight(class.now);
    let known = class
        .runs
        .allowances_used
        .get(&team)
        .filter(|(since, _)| *since == midnight);
    let used = known.map_or(0, |(_, used)| *used);
    if used + trials > MOST_TRIALS_A_DAY {
        return Err(Refusal::OverALimit(text!(
            "trial-too-many-today",
            most = MOST_TRIALS_A_DAY,
            left = MOST_TRIALS_A_DAY - used
        )));
    }
    class
        .runs
        .allowances_used
        .insert(team, (midnight, used + trials));
    Ok(())
}

/// A number in JavaScript has 53 bits.
fn as_a_ticket(random: u64) -> u64 {
    random >> 11
}

impl Challenge {
    fn is_over(self) -> bool {
        self.tally.games >= self.games
    }

    fn next_game(self, team: TeamId) -> Trial {
        let mut dice = Dice::numbered(self.seed, self.tally.games);
        Trial {
            ticket: as_a_ticket(dice.seed()),
            team,
            asker: String::new(),
            version: Some(self.version),
            rival: self.rival,
            side: Side::BOTH[(self.tally.games % 2) as usize],
            seed: dice.seed(),
        }
    }
}

impl Class {
    pub(crate) fn wanted_trials(&self, team: TeamId) -> Vec<WantedTrial> {
        let enrolment = self
            .register
            .enrolments
            .get(&team)
            .filter(|enrolment| enrolment.exclusion.is_none());
        let challenge = enrolment
            .and_then(|enrolment| enrolment.challenge)
            .filter(|challenge| !challenge.is_over());
        let next_game = challenge.map(|challenge| WantedTrial {
            trial: challenge.next_game(team),
            files: None,
        });
        let runs = self
            .runs
            .waiting
            .iter()
            .filter(|run| run.trial.team == team)
            .cloned();
        let can_be_played = |version: SubmissionId| can_play(self, Rival::OwnVersion(version));
        // The driver waits by itself for a classmate that does not play just now.
        let has_its_versions =
            |wanted: &WantedTrial| wanted.trial.own_versions().all(can_be_played);
        runs.chain(next_game).filter(has_its_versions).collect()
    }

    /// Call this once the driver has stored it.
    pub(crate) fn note_trial(
        &mut self,
        PlayedTrial { trial, game, .. }: &PlayedTrial,
    ) -> Result<(), StoreError> {
        self.runs
            .waiting
            .retain(|run| run.trial.ticket != trial.ticket);
        self.reconsider([trial.team].into());
        let mut enrolment = self.register.enrolments[&trial.team].clone();
        let challenge = enrolment
            .challenge
            .as_mut()
            .filter(|challenge| challenge.next_game(trial.team) == *trial);
        let Some((challenge, (_, ending))) = challenge.zip(*game) else {
            return Ok(());
        };
        challenge
            .tally
            .count(ending.fate(trial.side), ending.reason);
        self.commit(vec![Edit::Enrolment(enrolment)])
    }
}
