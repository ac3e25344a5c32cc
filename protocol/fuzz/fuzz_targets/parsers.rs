//! No bytes panic a parser, and what is read prints as something that reads the same.
#![no_main]

use std::sync::LazyLock;

use battleship_engine::Rules;
use battleship_lang::Lang;
use battleship_protocol::{Body, Dialect, Format, ParsedRequest, Reply, decode};

static COURSE: LazyLock<Rules> = LazyLock::new(Rules::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match ParsedRequest::of(bytes).request {
        Ok(request) => {
            assert_eq!(
                ParsedRequest::of(request.print(Format::Json).as_bytes()).request,
                Ok(request)
            )
        }
        Err(rejection) => assert!(!rejection.detail(Lang::ENGLISH).contains(char::is_control)),
    }
    if let Ok(reply) = Reply::parse(bytes, &COURSE) {
        reply.print(Format::Text, Dialect::Seats, Lang::SPANISH);
        if let Body::Welcome {
            grid,
            terms: Some(terms),
            ..
        } = reply.body
        {
            let _ = terms.rules(grid);
        }
    }
    let text = decode(bytes);
    let _ = battleship_engine::read_fleet(&COURSE, &text);
    if let Ok(rules) = Rules::from_toml(&text) {
        assert_eq!(
            Rules::from_toml(&battleship_engine::rules_file(Lang::SPANISH, &rules)),
            Ok(rules)
        );
    }
});
