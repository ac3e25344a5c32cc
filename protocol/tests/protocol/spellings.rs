use battleship_engine::{Outcome, Rules};
use battleship_protocol::{Body, Code, ParsedRequest, Reply, name_key};

const CLEAN: [&str; 4] = [
    "TOKEN=ab12\nPLACEFLEET=A-B1-H\n",
    "TOKEN=ab12\nATTACK=B3\n",
    "TOKEN=ab12\nSTATE\n",
    "HANDSHAKE=2 ñ\nMATCH=7\n",
];

/// Each kind of variation, applied to a whole file.
fn variants(clean: &str) -> Vec<Vec<u8>> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        clean
            .lines()
            .map(|line| change(line) + "\n")
            .collect::<String>()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        clean.to_lowercase(),
        clean.replace('=', " \t=\u{a0}").replace('-', " - "),
        clean.replace('-', "\u{2013}").replace("B3", "B\u{2212}03"),
        clean
            .replace("FLEET", "_FLEET")
            .replace("-H", "-Horizontal"),
        clean
            .lines()
            .rev()
            .collect::<Vec<_>>()
            .join("\n\n  # a note = 1\n"),
        format!("{clean}\0"),
        each_line(&|line| format!("\u{feff}{line}")),
        each_line(&|line| format!("\"{line}\" ")),
        each_line(&|line| format!("'{line}'")),
        each_line(&|line| {
            line.split_once('=')
                .map_or(line.into(), |(key, value)| format!("{key}=“{value}”"))
        }),
        each_line(&|line| format!("\"{}\"", line.replace('=', "\"=\""))),
    ];
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let encodings = |text: &String| {
        [
            text.clone().into_bytes(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ]
    };
    texts
        .iter()
        .flat_map(encodings)
        .chain([clean.chars().map(|c| c as u8).collect()])
        .collect()
}

#[test]
fn every_variant_of_a_request_reads_as_the_clean_file() {
    for clean in CLEAN {
        let expected = ParsedRequest::of(clean.as_bytes()).request.unwrap();
        for variant in variants(clean) {
            assert_eq!(
                ParsedRequest::of(&variant).request.as_ref(),
                Ok(&expected),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn so_does_every_variant_of_a_reply() {
    for variant in variants("ATTACK\nSTATUS=ACCEPTED\nMESSAGE=DAMAGED\nNEW KEY=1\n") {
        assert_eq!(
            Reply::parse(&variant, &Rules::default()).unwrap().body,
            Body::Fired(Outcome::Hit)
        );
    }
}

#[test]
fn what_is_ambiguous_is_rejected_with_its_cause() {
    for (body, cause) in [
        ("TOKEN=1\nATTACK=B3 B4", "\"B3 B4\" cannot be read"),
        (
            "TOKEN=1\nATTACK=B3\nSTATE",
            "ATTACK and STATE are two actions",
        ),
        ("TOKEN=1\nATTACK=B3\nattack=B4", "ATTACK is given twice"),
        (
            r#"{"token": "1", "attack": "B3", "attack": "B4"}"#,
            "ATTACK is given twice",
        ),
        (r#"{"token": "1", "attack": ["B", 3]}"#, "holds a list"),
        ("TOKEN=1\nATACK=B3", "did you mean ATTACK?"),
        ("TOKEN=1\nATTACK B3", "ATTACK=value"),
        ("TOKEN=1\nSTATE=no", "takes no value"),
        ("TOKEN=1\nSTATE\nMATCH=x", "only with HANDSHAKE"),
        ("TOKEN=1 ATTACK=B3", "a line of its own"),
        ("ATTACK=B3", "no TOKEN"),
        ("T\0O\0", "not plain text"),
    ] {
        let reading = ParsedRequest::of(body.as_bytes());
        let rejection = reading.request.unwrap_err();
        assert!(
            rejection.code() == Code::Malformed
                && rejection.to_string().contains(cause)
                && !reading.unstarted,
            "{body}: {rejection}"
        );
    }
}

#[test]
fn a_bad_name_has_its_own_code() {
    for name in [
        "",
        "\"\"",
        "red\x1b[31m",
        "a\u{202e}b",
        "\u{200b}",
        "\u{2060} \u{3164}\u{fe0f}",
        "\u{2800}",
        &"ñ".repeat(65),
    ] {
        assert_eq!(
            ParsedRequest::of(format!("HANDSHAKE={name}").as_bytes())
                .request
                .unwrap_err()
                .code(),
            Code::BadName
        );
    }
    assert!(
        ParsedRequest::of(format!("HANDSHAKE={}", "ñ".repeat(64)).as_bytes())
            .request
            .is_ok()
    );
}

#[test]
fn an_empty_file_or_a_lone_token_is_only_a_start() {
    for body in [
        &b""[..],
        b"\xff\xfe",
        b" \r\n# soon\n",
        b"TOKEN=12",
        b"token = 12\r\n",
    ] {
        assert!(ParsedRequest::of(body).unstarted);
    }
}

#[test]
fn names_that_look_alike_have_one_key() {
    for name in [
        "Ñu Azul",
        "N\u{303}u azul",
        "ñu\u{a0} az\u{200b}ul",
        "\u{ad}ÑU AZUL\u{fe0f}",
    ] {
        assert_eq!(name_key(name), "ñu azul");
    }
    assert_ne!(name_key("Nu Azul"), name_key("Ñu Azul"));
}
