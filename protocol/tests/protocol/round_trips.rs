use battleship_engine::{Aim, Fate, Grid, Outcome, Placement, Revealed, Rules};
use battleship_lang::Lang;
use battleship_protocol::{
    Action, Body, Code, Dialect, Format, Order, ParsedRequest, PlayerResult, Rejection, Reply,
    Request, Sheet, Spelling, Terms, Token, WantedOpponent,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Outer spaces and outer quotes are not part of a name.
const NAME: &str = "[\\p{L}0-9{#]([\\p{L}0-9 =#,:\"'\\\\]{0,40}[\\p{L}0-9\"])?";

fn word<T: Spelling + std::fmt::Debug>() -> impl Strategy<Value = T> {
    select(T::WORDS).prop_map(|(value, _)| value)
}

fn token() -> impl Strategy<Value = Token> {
    "[0-9a-f-]{1,36}".prop_map(|text| Token::new(&text))
}

fn aim() -> impl Strategy<Value = Aim> {
    "[A-Z][0-9]{1,3}".prop_map(|text| text.parse().unwrap())
}

fn placement() -> impl Strategy<Value = Placement> {
    "[A-Z]-[A-Z][0-9]{1,2}(-[HV])?".prop_map(|text| text.parse().unwrap())
}

fn request() -> impl Strategy<Value = Request> {
    let plain = select(
        &[
            Order::PlaceRandom,
            Order::State,
            Order::Wait,
            Order::Surrender,
        ][..],
    );
    let pairing = prop_oneof![
        Just(WantedOpponent::Anybody),
        NAME.prop_map(WantedOpponent::Match),
        "[a-z]{1,9}".prop_map(WantedOpponent::Bot)
    ];
    let order = prop_oneof![
        placement().prop_map(Order::Place),
        aim().prop_map(Order::Attack),
        plain
    ];
    prop_oneof![
        (NAME, pairing).prop_map(|(team, pairing)| Request::Handshake { team, pairing }),
        (token(), order).prop_map(|(token, order)| Request::Play { token, order }),
    ]
}

fn revealed() -> impl Strategy<Value = Revealed> {
    let ship = "[ABST]-[A-G][1-7]-[HV]"
        .prop_map(|text| Revealed::Ship(Rules::default().ship(text.parse().unwrap()).unwrap()));
    prop_oneof![
        select(&[Revealed::Nothing, Revealed::Kind('A'), Revealed::Kind('T')][..]),
        ship
    ]
}

fn outcome() -> impl Strategy<Value = Outcome> {
    prop_oneof![
        Just(Outcome::Miss),
        Just(Outcome::Hit),
        revealed().prop_map(Outcome::Sunk)
    ]
}

fn sheet() -> impl Strategy<Value = Sheet> {
    let shots = || vec((aim(), outcome()), 0..5);
    (NAME, vec(placement(), 0..4), shots(), shots()).prop_map(
        |(opponent, ships, shots, incoming)| Sheet {
            seconds_left: None,
            opponent,
            ships,
            shots,
            incoming,
        },
    )
}

fn reply() -> impl Strategy<Value = Reply> {
    let terms = (
        vec(
            (prop::char::range('A', 'Z'), any::<u8>(), any::<u8>()),
            1..4,
        ),
        word(),
        word(),
        word(),
    )
        .prop_map(|(fleet, touch, turns, reveal)| Terms {
            fleet,
            touch,
            turns,
            reveal,
        });
    let verdict = || {
        (word::<Fate>(), option::of(word()))
            .prop_map(|(fate, reason)| PlayerResult { fate, reason })
    };
    // The standard dialect spells this one as `BadToken`.
    let code =
        select(Code::ALL.to_vec()).prop_filter("ambiguous", |code| *code != Code::NoHandshake);
    prop_oneof![
        (option::of(word()), code, NAME, any::<Option<u64>>()).prop_map(
            |(action, code, detail, game)| {
                Reply {
                    action,
                    game,
                    body: Body::Rejected(Rejection::Received { code, detail }),
                }
            }
        ),
        (token(), 2..=26u8, 2..=26u8, option::of(terms)).prop_map(
            |(token, columns, rows, terms)| Reply::to(
                Action::Handshake,
                Body::Welcome {
                    token,
                    grid: Grid::new(columns, rows).unwrap(),
                    terms
                }
            )
        ),
        (any::<bool>(), option::of(vec(placement(), 1..4)))
            .prop_map(|(full, ships)| Reply::to(Action::Place, Body::Placed { full, ships })),
        outcome().prop_map(|outcome| Reply::to(Action::Attack, Body::Fired(outcome))),
        (word(), sheet())
            .prop_map(|(standing, sheet)| Reply::to(Action::Wait, Body::State(standing, sheet))),
        (verdict(), revealed()).prop_map(|(verdict, sunk)| Reply::to(
            Action::Attack,
            Body::Over {
                verdict,
                sunk,
                sheet: None
            }
        )),
        (verdict(), sheet()).prop_map(|(verdict, sheet)| Reply::to(
            Action::State,
            Body::Over {
                verdict,
                sunk: Revealed::Nothing,
                sheet: Some(sheet)
            }
        )),
    ]
}

/// A real file with some bytes changed gets much further into the parsers than noise does.
fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let format = || select(&[Format::Text, Format::Json][..]);
    let file = prop_oneof![
        (request(), format()).prop_map(|(request, format)| request.print(format)),
        (reply(), format()).prop_map(|(reply, format)| reply.print(
            format,
            Dialect::Standard,
            Lang::ENGLISH
        )),
    ];
    (file, vec(any::<(prop::sample::Index, u8)>(), 0..4)).prop_map(|(file, changes)| {
        let mut bytes = file.into_bytes();
        for (index, byte) in changes {
            *index.get_mut(&mut bytes) = byte;
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_printed_request_parses_back(request in request()) {
        for format in [Format::Text, Format::Json] {
            let reading = ParsedRequest::of(request.print(format).as_bytes());
            prop_assert_eq!((reading.format, reading.request), (format, Ok(request.clone())));
        }
    }

    #[test]
    fn a_printed_reply_parses_back(reply in reply(), dialect in select(&[Dialect::Standard, Dialect::Seats][..])) {
        for format in [Format::Text, Format::Json] {
            prop_assert_eq!(Reply::parse(reply.print(format, dialect, Lang::ENGLISH).as_bytes(), &Rules::default()), Ok(reply.clone()));
        }
    }

    #[test]
    fn any_bytes_get_a_request_or_one_clean_line(bytes in prop_oneof![vec(any::<u8>(), 0..60), damaged_file()]) {
        let _ = Reply::parse(&bytes, &Rules::default());
        if let Err(rejection) = ParsedRequest::of(&bytes).request {
            let [english, spanish] = [Lang::ENGLISH, Lang::SPANISH].map(|lang| rejection.detail(lang));
            prop_assert!(english != spanish && !(english + &spanish).contains(char::is_control));
            let stored = serde_json::to_string(&rejection).unwrap();
            prop_assert_eq!(serde_json::from_str::<Rejection>(&stored).unwrap(), rejection);
        }
    }
}
