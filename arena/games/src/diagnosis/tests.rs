//! Diagnoses, from evidence that is made up here.

use std::sync::LazyLock;
use std::time::Duration;

use battleship_engine::Rules;
use battleship_findings::Crash;
use battleship_protocol::{Body, ParsedRequest, Rejection, Reply};
use battleship_server::Observation;

use super::*;
use crate::Conditions;

const CRASH: Option<ProgramFailure> = Some(ProgramFailure::Crashed(Crash::Code(1)));
const TOO_SLOW: Option<ProgramFailure> = Some(ProgramFailure::TooSlow {
    limit: Duration::from_secs(5),
});

/// A program that has sent these requests. Each has what lay in `out/` by then, and the reply's rejection.
fn conduct(requests: &[(&str, ReplyState, Option<Rejection>)]) -> Conduct {
    let mut conduct = Conduct::new(Rules::default().grid());
    for (text, earlier_reply, rejection) in requests.iter().cloned() {
        let parsed = ParsedRequest::of(text.as_bytes());
        let body = rejection.map_or(
            Body::Placed {
                full: false,
                ships: None,
            },
            Body::Rejected,
        );
        let reply = Reply {
            action: parsed.action,
            body,
            game: None,
        };
        conduct.observe(Observation::Request {
            written: Vec::new(),
            name: "ana".into(),
            parsed,
            earlier_reply,
        });
        conduct.note_reply("ana", &reply);
    }
    conduct
}

fn codes(
    conduct: &Conduct,
    failure: Option<ProgramFailure>,
    last_reply: ReplyState,
    output: &str,
) -> String {
    codes_with(conduct, |evidence| Evidence {
        failure,
        last_reply,
        output,
        ..evidence
    })
}

fn codes_with<'a>(
    conduct: &'a Conduct,
    change: impl FnOnce(Evidence<'a>) -> Evidence<'a>,
) -> String {
    static CONDITIONS: LazyLock<Conditions> = LazyLock::new(|| Conditions::new(Rules::default()));
    let evidence = change(Evidence {
        find_file: &|path| {
            path.eq_ignore_ascii_case("datos.txt")
                .then(|| "datos.txt".into())
        },
        ..Evidence::of_requests(conduct, &CONDITIONS, Tokens::Uuid)
    });
    diagnose(&evidence)
        .iter()
        .map(Finding::code)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn what_a_program_printed_explains_its_crash_and_nothing_else() {
    let greeted = conduct(&[("HANDSHAKE=Ana\n", ReplyState::Gone, None)]);
    for (output, cause) in [
        (
            "ValueError: invalid literal for int() with base 10",
            "numeric-token",
        ),
        (
            "ModuleNotFoundError: No module named 'numpy'",
            "missing-dependency",
        ),
        ("EOFError: EOF when reading a line", "reads-stdin"),
    ] {
        assert_eq!(
            codes(&greeted, CRASH, ReplyState::Gone, output),
            format!("{cause} crashed")
        );
        assert_eq!(codes(&greeted, None, ReplyState::Gone, output), "");
    }
}

#[test]
fn a_reply_that_lies_unread_is_told_from_an_old_one_that_was_taken_for_new() {
    let greeted = conduct(&[("HANDSHAKE=Ana\n", ReplyState::Gone, None)]);
    assert_eq!(
        codes(&greeted, TOO_SLOW, ReplyState::Unread, ""),
        "unread-reply too-slow"
    );
    assert_eq!(codes(&greeted, TOO_SLOW, ReplyState::Read, ""), "too-slow");
    let never_deletes = conduct(&[
        ("HANDSHAKE=Ana\n", ReplyState::Gone, None),
        ("TOKEN=x\nPLACEFLEET=RANDOM\n", ReplyState::Read, None),
        ("TOKEN=x\nATTACK=A1\n", ReplyState::Unread, None),
    ]);
    assert_eq!(
        codes(&never_deletes, None, ReplyState::Gone, ""),
        "stale-reply"
    );
}

#[test]
fn bad_aim_is_named_by_its_kind() {
    let repeated = Some(Rejection::RepeatedShot("A1".parse().unwrap()));
    let shots = [("A0", None), ("K1", None), ("A1", repeated)]
        .map(|(cell, rejection)| (format!("TOKEN=x\nATTACK={cell}\n"), rejection));
    let requests = shots
        .each_ref()
        .map(|(text, rejection)| (text.as_str(), ReplyState::Gone, rejection.clone()));
    assert_eq!(
        codes(&conduct(&requests), None, ReplyState::Gone, ""),
        "rows-from-zero off-board repeated-shot"
    );
}

#[test]
fn placing_by_trial_and_error_is_a_finding_only_beside_a_forfeit() {
    let ship = "A-A1-H".parse().unwrap();
    let tried = conduct(&[(
        "TOKEN=x\nPLACEFLEET=A-A1-H\n",
        ReplyState::Gone,
        Some(Rejection::Overlaps { ship, other: ship }),
    )]);
    assert_eq!(codes(&tried, None, ReplyState::Gone, ""), "");
    assert_eq!(
        codes(&tried, CRASH, ReplyState::Gone, ""),
        "rejected crashed"
    );
}

fn firing(cells: impl IntoIterator<Item = String>) -> Conduct {
    let shots: Vec<String> = cells
        .into_iter()
        .map(|cell| format!("TOKEN=x\nATTACK={cell}\n"))
        .collect();
    conduct(
        &shots
            .iter()
            .map(|text| (text.as_str(), ReplyState::Gone, None))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn bad_aim_comes_first_only_if_the_game_ended_on_it() {
    let once = firing(["A0", "A1", "A2"].map(String::from));
    assert_eq!(
        codes(&once, TOO_SLOW, ReplyState::Gone, ""),
        "too-slow rows-from-zero"
    );
    let for_ever = firing(["A1", "A0", "A0", "A0", "A0"].map(String::from));
    assert_eq!(
        codes(&for_ever, TOO_SLOW, ReplyState::Gone, ""),
        "rows-from-zero too-slow"
    );
}

#[test]
fn a_program_that_is_refused_until_its_time_runs_out_is_told_why_it_is_refused() {
    let refused = |cells: &[&str]| {
        let shots: Vec<String> = cells
            .iter()
            .map(|cell| format!("TOKEN=x\nATTACK={cell}\n"))
            .collect();
        let requests = shots.iter().zip(cells).map(|(text, cell)| {
            let aim = cell.parse().unwrap();
            let grid = Rules::default().grid();
            let rejection = match grid.locate(aim) {
                Some(_) => Rejection::RepeatedShot(aim),
                None => Rejection::ShotOutside {
                    aim,
                    last: grid.last().into(),
                },
            };
            (text.as_str(), ReplyState::Gone, Some(rejection))
        });
        conduct(&requests.collect::<Vec<_>>())
    };
    for (cells, expected) in [
        (&["K1", "K1", "K1", "K1"][..], "off-board too-slow"),
        (&["K1", "K2"], "off-board too-slow"),
        (&["A1", "A1"], "repeated-shot too-slow"),
        (&["K1", "A1", "A1"], "repeated-shot off-board too-slow"),
    ] {
        for last_reply in [ReplyState::Unread, ReplyState::Left, ReplyState::Gone] {
            let conduct = refused(cells);
            let found = codes_with(&conduct, |evidence| Evidence {
                failure: TOO_SLOW,
                last_reply,
                was_still_asking: true,
                stray_files: vec![Finding::NeverClosed {
                    file: "in/a.in".into(),
                }],
                ..evidence
            });
            assert_eq!(found, expected, "{cells:?} {last_reply:?}");
        }
    }
}

#[test]
fn a_row_that_is_left_out_is_named_once_the_other_cells_have_run_out() {
    let rows = |rows: std::ops::Range<u8>| {
        firing(rows.flat_map(|row| ('A'..='J').map(move |column| format!("{column}{row}"))))
    };
    let left = Some(ProgramFailure::LeftEarly);
    assert_eq!(
        codes(&rows(1..10), left.clone(), ReplyState::Gone, ""),
        "never-fires-at left-early"
    );
    assert_eq!(
        codes(&rows(0..10), left.clone(), ReplyState::Gone, ""),
        "rows-from-zero never-fires-at left-early"
    );
    assert_eq!(codes(&rows(1..4), left, ReplyState::Gone, ""), "left-early");
    assert_eq!(codes(&rows(1..10), None, ReplyState::Gone, ""), "");
}

#[test]
fn a_program_that_leaves_its_replies_is_told_so_whoever_won_the_last_race() {
    let raced = conduct(&[
        ("HANDSHAKE=Ana\n", ReplyState::Gone, None),
        ("TOKEN=x\nPLACEFLEET=RANDOM\n", ReplyState::Read, None),
        ("TOKEN=x\nWAIT\n", ReplyState::Gone, None),
    ]);
    for last_reply in [ReplyState::Read, ReplyState::Unread, ReplyState::Gone] {
        assert_eq!(
            codes(&raced, Some(ProgramFailure::LeftEarly), last_reply, ""),
            "stale-reply left-early"
        );
    }
}

#[test]
fn a_missing_file_is_named_in_each_runtimes_words() {
    let silent = conduct(&[]);
    for output in [
        "FileNotFoundError: [Errno 2] No such file or directory: 'Datos.txt'",
        "java.io.FileNotFoundException: C:\\ana\\a.txt (No such file or directory)",
        "Error: ENOENT: no such file or directory, open 'a.json'",
        "System.IO.FileNotFoundException: Could not find file 'a.txt'.",
    ] {
        assert_eq!(
            codes(&silent, CRASH, ReplyState::Gone, output),
            "data-file crashed"
        );
    }
    assert_eq!(
        codes(
            &silent,
            CRASH,
            ReplyState::Gone,
            "No such file or directory: 'out/a.out'"
        ),
        "crashed"
    );
}

#[test]
fn a_hang_is_placed_in_the_programs_own_files_and_in_its_busy_thread() {
    let python = "Fatal Python error: Aborted\n\nThread 0x1 (most recent call first):\n  File \"log.py\", line 1 in run\n\n\
                  Current thread 0x2 (most recent call first):\n  File \"/usr/lib/python3.11/random.py\", line 9 in choice\n  \
                  File \"\\xcdndice.py\", line 7 in aim\n  File \".build/run_module.py\", line 3 in <module>\n";
    let java = "\"main\" #1\n   java.lang.Thread.State: WAITING\n\tat Bot.main(Bot.java:9)\n\n\"Thread-0\" #9\n   \
                java.lang.Thread.State: RUNNABLE\n\tat java.util.Random.next(java.base@17/Random.java:4)\n\tat a.Aim.run(Aim.java:5)\n";
    let node = "    at Object.statSync (node:fs:1:2)\n    at aim (file://mi%20bot.mjs:4:3)\n";
    for (dump, place) in [
        (python, "Índice.py:7"),
        (java, "Aim.java:5"),
        (node, "mi bot.mjs:4"),
    ] {
        let site = hang_site(dump).unwrap();
        assert_eq!((&*site.place, site.callers.len()), (place, 0));
    }
    assert_eq!(hang_site("Aborted\n"), None);
}

#[test]
fn a_crash_after_the_end_is_told_only_if_the_program_gave_up() {
    for (request, crash, wanted) in [
        ("SURRENDER", Some(Crash::Code(1)), "gave-up-on-an-error"),
        ("SURRENDER", None, ""),
        ("ATTACK=A1", Some(Crash::Code(1)), ""),
    ] {
        let conduct = conduct(&[(&format!("TOKEN=x\n{request}\n"), ReplyState::Gone, None)]);
        assert_eq!(
            codes_with(&conduct, |evidence| Evidence { crash, ..evidence }),
            wanted
        );
    }
}
