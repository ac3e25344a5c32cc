//! Standings that claim no more than the games show.

use crate::harness::{Scratch, assert_has};
use crate::tournaments::standings;

pub(crate) fn builtins(names_and_levels: &[(&str, &str)]) -> String {
    names_and_levels
        .iter()
        .map(|(name, level)| format!("[[bot]]\nname = '{name}'\nbuiltin = '{level}'\n"))
        .collect()
}

#[test]
fn equal_records_share_a_place_and_equals_could_each_be_first() {
    let dir = Scratch::new();
    dir.write(
        "draws.toml",
        "columns = 9\nrows = 9\nshot_limit = 2\n[[ship]]\nletter = 'S'\nlength = 2\ncount = 1",
    );
    let field = builtins(&[("A", "random"), ("B", "random"), ("C", "random")]);
    dir.write("t.toml", format!("seed = 1\nrules = 'draws.toml'\n{field}"));
    assert_has(
        &dir.run("tournament t.toml --out level"),
        &["Any of 3 teams could be the strongest", "#1 .. #3"],
    );
    assert!(standings(&dir, "level").iter().all(|row| row["place"] == 1));

    dir.write(
        "t.toml",
        format!(
            "seed = 1\ngames = 30\nrules = 'classic'\n{field}{}",
            builtins(&[("New", "density")])
        ),
    );
    assert_has(
        &dir.run("tournament t.toml --out next --since level"),
        &["New is clearly the strongest", "-1 places", "new"],
    );
    let rows = standings(&dir, "next");
    assert!(
        rows[0]["place_change"].is_null()
            && rows[1]["place_change"] == -1
            && rows[1]["rating_change"].as_f64() < Some(0.0)
    );
    assert_has(
        &dir.start("tournament t.toml --out next --since nowhere")
            .fails(),
        &["holds no tournament"],
    );
}
