//! Generating `assets/api.d.ts`.

use std::collections::{BTreeMap, BTreeSet};

use battleship_lang::{Lang, Piece};
use ts_rs::{Config, TS, TypeVisitor};

use crate::api::*;
use crate::assets::messages;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/api.d.ts");

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no path.
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration = format!(
                "{}export {}\n",
                T::docs().unwrap_or_default(),
                T::decl(&self.config)
            );
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

/// So that `tsc` finds a message that is missing, or one of its variables.
fn message_types() -> String {
    let line = |(id, pieces): (String, Vec<Piece>)| {
        let names: BTreeSet<String> = pieces.iter().flat_map(Piece::variables).collect();
        let fields: Vec<String> = names
            .iter()
            .map(|name| format!("{name}: string | number"))
            .collect();
        let arguments = if fields.is_empty() {
            String::new()
        } else {
            format!("{{ {} }}", fields.join(", "))
        };
        format!("  {id:?}: [{arguments}],\n")
    };
    format!(
        "export type Messages = {{\n{}}};\n",
        messages(Lang::ENGLISH)
            .into_iter()
            .map(line)
            .collect::<String>()
    )
}

#[test]
fn the_scripts_types_are_those_of_the_server() {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    all.visit::<SiteSummary>();
    all.visit::<crate::api::ClassNavigation>();
    all.visit::<Search>();
    all.visit::<Games>();
    all.visit::<Report>();
    all.visit::<PlayChoices>();
    all.visit::<NewGameRequest>();
    all.visit::<PackedGame>();
    all.visit::<MoveRequest>();
    all.visit::<Action>();
    all.visit::<Battle>();
    all.visit::<Refused>();
    all.visit::<Lab>();
    all.visit::<LabRequest>();
    all.visit::<EditorChoices>();
    all.visit::<OpenedSource>();
    all.visit::<DraftToSave>();
    all.visit::<battleship_site_client::RunStatus>();
    let heading =
        "// Generated from `src/api/` and the English catalogue, by `cargo test -p battleship-web`.\n"
            .to_owned();
    let parts: Vec<String> = [heading]
        .into_iter()
        .chain(all.by_name.into_values())
        .chain([message_types()])
        .collect();
    let wanted = parts.join("\n").replace(" \n", "\n");
    if std::fs::read_to_string(FILE).ok().as_ref() != Some(&wanted) {
        std::fs::write(FILE, wanted).unwrap();
        panic!("{FILE} was out of date, and has been written again; commit it");
    }
}
