//! A class whose verdicts are made up, so that no program is started.

use std::fs;
use std::time::{Duration, Instant};

use battleship_engine::{BySide, Rules};
use battleship_findings::BuildReport;
use battleship_protocol::Conventions;
use battleship_store::{Build, BuildOutcome, Check, Record, SubmissionId, TeamId};
use tempfile::TempDir;

use super::planning::{Plan, Task};
use super::*;

/// 2027-01-15 at 12:00 in Lima, on the day of the deadline.
const NOON: u64 = 1_800_032_400;
const DAY: u64 = 86_400;
const ANA: TeamId = TeamId(3);
const CARO: TeamId = TeamId(4);

struct Term {
    dir: TempDir,
    class: Arc<Class>,
}

fn open(dir: &Path, settings: &str) -> Arc<Class> {
    let text = format!(
        "deadline = '2027-01-15 America/Lima'\nroster = 'list.csv'\nsubmissions_per_day = 3\n{settings}"
    );
    let tournament = Tournament::parse(&dir.join(CLASS_FILE), &text, &[], &|name, _| {
        Ok(Rules::preset(name).unwrap())
    });
    Class::open(dir, tournament.unwrap()).unwrap()
}

impl Term {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let roster = dir.path().join("list.csv");
        fs::write(
            &roster,
            "student,team\nAna Ruiz,Piratas\nBeto Paz,piratas\nCaro Sol,\n",
        )
        .unwrap();
        assert_eq!(
            create_class(dir.path(), Lang::ENGLISH, Some(&roster)).unwrap(),
            2
        );
        Self {
            class: open(dir.path(), ""),
            dir,
        }
    }

    fn reopened(self, settings: &str) -> Self {
        drop(self.class);
        Self {
            class: open(self.dir.path(), settings),
            dir: self.dir,
        }
    }

    fn upload(&self, team: TeamId, code: &str, arrived: u64) -> Result<usize, String> {
        let path = self.dir.path().join("bot.py");
        fs::write(&path, code).unwrap();
        let received = self.class.receive(
            team,
            &Upload {
                path: &path,
                name: "bot.py",
                entry: None,
                arrived,
            },
        );
        received.map_err(|refusal| refusal.explain(Lang::ENGLISH))
    }

    /// Gives every waiting version its verdict: it plays unless its code says that it is broken. Returns how many there were.
    fn judge(&self) -> usize {
        let mut register = self.class.register();
        let mut judged = 0;
        while let Some(&submission) = register.unjudged.last() {
            let id = register.records().next_build_id();
            let copy = register
                .results
                .copy_of(register.records()[submission].fingerprint.as_ref().unwrap());
            let is_broken = fs::read_to_string(copy.join("bot.py"))
                .unwrap()
                .contains("broken");
            let outcome = BuildOutcome::Built {
                folder: "files".into(),
                dialect: None,
                tokens: None,
            };
            let build = Build {
                id,
                submission,
                toolchain: None,
                report: BuildReport::default(),
                outcome,
            };
            let check = Check {
                build: id,
                conventions: Conventions::chosen(None, None),
                findings: Vec::new(),
                forfeit_output: is_broken.then(String::new),
                forfeited_game: None,
            };
            self.class
                .commit(
                    &mut register,
                    [Record::Build(build.into()), Record::Check(check)]
                        .map(Change::Record)
                        .into(),
                )
                .unwrap();
            judged += 1;
        }
        judged
    }

    fn chosen(&self, team: TeamId) -> Option<usize> {
        let versions = self.class.team(team, NOON).unwrap().versions;
        versions
            .iter()
            .find(|version| version.is_chosen)
            .map(|version| version.number)
    }
}

#[test]
fn the_newest_that_plays_is_chosen_unless_another_is_picked() {
    let term = Term::new();
    for (day, code, chosen) in [
        (4, "broken", None),
        (3, "good", Some(2)),
        (2, "broken again", Some(2)),
        (1, "better", Some(4)),
    ] {
        term.upload(ANA, code, NOON - day * DAY).unwrap();
        term.judge();
        assert_eq!(term.chosen(ANA), chosen);
    }
    assert!(
        term.class.pick(ANA, Some(3), NOON).is_err()
            && term.class.pick(CARO, Some(2), NOON).is_err()
    );
    term.class.pick(ANA, Some(2), NOON).unwrap();
    term.upload(ANA, "best", NOON).unwrap();
    term.judge();
    let term = term.reopened("");
    assert_eq!(term.chosen(ANA), Some(2));
    assert!(term.class.pick(ANA, None, NOON + DAY).is_err());
    term.class.pick(ANA, None, NOON).unwrap();
    assert_eq!(term.chosen(ANA), Some(5));
}

#[test]
fn the_deadline_and_the_daily_limit_go_by_the_classs_clocks() {
    let term = Term::new();
    let midnight = NOON + DAY / 2;
    let yesterday =
        ["a", "b", "b", "c", "d"].map(|code| term.upload(ANA, code, midnight - DAY - 1).ok());
    assert_eq!(yesterday, [Some(1), Some(2), Some(2), Some(3), None]);
    assert_eq!(term.upload(ANA, "d", midnight - DAY), Ok(4));
    assert_eq!(term.upload(ANA, "e", midnight - 1), Ok(5));
    assert!(
        term.upload(ANA, "f", midnight)
            .unwrap_err()
            .contains("2027-01-15 23:59 America/Lima")
    );

    assert!(term.class.extend(ANA, "2027-01-14").is_err());
    term.class.extend(ANA, "16/01/2027 08:00").unwrap();
    assert!(term.upload(ANA, "f", midnight).is_ok() && term.upload(CARO, "f", midnight).is_err());
    assert!(term.upload(ANA, "g", midnight + 9 * 3600).is_err());
}

#[test]
fn other_rules_judge_only_as_many_versions_again_as_it_takes() {
    let term = Term::new();
    ["old", "good", "broken"]
        .iter()
        .for_each(|code| _ = term.upload(ANA, code, NOON).unwrap());
    assert_eq!(term.judge(), 3);
    let term = term.reopened("games = 50\nseed = 7");
    assert_eq!(term.judge(), 0);
    let term = term.reopened("rules = 'classic'");
    assert_eq!(
        (term.chosen(ANA), term.judge(), term.chosen(ANA)),
        (None, 2, Some(2))
    );
    term.class.play_again(ANA).unwrap();
    assert_eq!((term.judge(), term.chosen(ANA)), (2, Some(2)));
}

#[test]
fn the_last_tournament_takes_the_chosen_versions_and_waits_for_any_that_could_be() {
    let term = Term::new();
    ["good", "broken"]
        .iter()
        .for_each(|code| _ = term.upload(ANA, code, NOON).unwrap());
    assert!(matches!(
        final_teams(term.dir.path()),
        Err(Error::StillJudging(_))
    ));
    term.judge();
    let teams = final_teams(term.dir.path()).unwrap();
    let owners: Vec<_> = teams
        .iter()
        .map(|team| {
            (
                team.delivery.owner.student.as_str(),
                team.delivery.owner.hand_in.concat(),
            )
        })
        .collect();
    assert_eq!(
        owners,
        [
            ("Ana Ruiz / Beto Paz", "v1 bot.py".into()),
            ("Caro Sol", String::new())
        ]
    );
}

#[test]
fn a_changed_roster_keeps_links_and_names_and_adds_who_is_new() {
    let term = Term::new();
    term.class.rename(ANA, "Corsarios").unwrap();
    assert!(term.class.rename(CARO, "corsarios").is_err());
    let link = term.class.link_of(Visitor::Team(ANA));
    fs::write(
        term.dir.path().join("list.csv"),
        "student,team\nDani Gil,Corsarios\nAna Ruiz,PIRATAS\nCaro Sol,\n",
    )
    .unwrap();
    let term = term.reopened("");
    let teams: Vec<String> = term
        .class
        .invitations()
        .iter()
        .map(|team| format!("{}: {}", team.team, team.members.concat()))
        .collect();
    assert_eq!(
        teams,
        [
            "Corsarios: Ana Ruiz",
            "Caro Sol: Caro Sol",
            "Corsarios (2): Dani Gil"
        ]
    );
    assert_eq!(term.class.link_of(Visitor::Team(ANA)), link);
}

#[test]
fn a_verdict_waits_for_no_game_and_has_a_small_machine_to_itself_for_a_while() {
    let term = Term::new();
    let start = Instant::now();
    let mut plan = Plan::default();
    let game = BySide::new(TeamId(0), TeamId(1));
    plan.games.extend([game; 4]);
    let mut next = |has_room, seconds| {
        plan.next(
            &term.class.register(),
            has_room,
            2,
            start + Duration::from_secs(seconds),
        )
    };
    assert_eq!(
        [next(true, 0), next(false, 0)],
        [Some(Task::Game { teams: game }), None]
    );
    for (team, code) in [(ANA, "a"), (ANA, "b"), (CARO, "c")] {
        term.upload(team, code, NOON).unwrap();
    }
    let build = |id| Some(Task::Build(SubmissionId(id)));
    assert_eq!(
        [next(false, 1), next(false, 1), next(true, 1)],
        [build(1), build(2), None]
    );
    assert_eq!(
        [next(true, 60), next(true, 60)],
        [Some(Task::Game { teams: game }), None]
    );
}
