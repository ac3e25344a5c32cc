//! From what is typed into a form to the new text of `class.toml`. Its comments stay, and so does whatever the form has not changed.

use std::collections::BTreeMap;

use battleship_lang::{Text, text};
use battleship_protocol::name_key;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// What a class with no `[[milestone]]` calls its only one, once it gets a second.
pub const NAME_OF_THE_ONLY_MILESTONE: &str = "Final";
const WORDS: [&str; 7] = [
    "title",
    "rules",
    "name",
    "deadline",
    "goal",
    "assignment",
    "sections",
];

/// Each key with what it is to be. One with a dot is in a table, as `marks.goal` is. An empty one is removed.
pub type Fields = BTreeMap<String, String>;

fn document(text: &str) -> Result<DocumentMut, Text> {
    text.replace('\u{a0}', " ")
        .parse()
        .map_err(|_| text!("settings-mend-the-text"))
}

/// The class's own keys, as a form shows them.
pub fn fields_of_the_class(text: &str) -> Result<Fields, Text> {
    Ok(fields_of(document(text)?.as_table()))
}

/// Those of each milestone, in the order of the file.
pub fn fields_of_the_milestones(text: &str) -> Result<Vec<Fields>, Text> {
    Ok(milestones_in(&mut document(text)?)?
        .iter()
        .map(|table| fields_of(table))
        .collect())
}

fn fields_of(table: &dyn TableLike) -> Fields {
    let mut fields = Fields::new();
    for (key, item) in table.iter() {
        match (item.as_table_like(), item.as_value()) {
            (Some(inner), _) => fields.extend(
                fields_of(inner)
                    .into_iter()
                    .map(|(name, typed)| (format!("{key}.{name}"), typed)),
            ),
            (None, Some(value)) => _ = fields.insert(key.into(), as_typed(value)),
            (None, None) => {}
        }
    }
    fields
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(words) => words.value().clone(),
        Value::Array(all) => Vec::from_iter(all.iter().map(as_typed)).join(", "),
        other => other.clone().decorated("", "").to_string(),
    }
}

fn as_a_value(path: &str, typed: &str) -> Value {
    let number = typed
        .replace(',', ".")
        .parse::<Value>()
        .ok()
        .filter(|value| value.is_integer() || value.is_float());
    match path.split('.').next() {
        Some("languages") => typed.split(',').map(str::trim).collect(),
        Some(key) if WORDS.contains(&key) => typed.into(),
        _ => number.unwrap_or_else(|| typed.into()),
    }
}

fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => _ = table.insert(key, Item::Value(new)),
        (_, None) => _ = table.remove(key),
    }
}

fn fill_in(table: &mut Table, fields: &Fields) {
    let before = fields_of(table);
    let changed = fields
        .iter()
        .filter(|(path, typed)| before.get(*path).map_or("", String::as_str) != typed.trim());
    // A new table begins with its name.
    let (names, others): (Vec<_>, Vec<_>) = changed.partition(|(path, _)| *path == "name");
    for (path, typed) in names.into_iter().chain(others) {
        let value = Some(typed.trim())
            .filter(|typed| !typed.is_empty())
            .map(|typed| as_a_value(path, typed));
        let Some((outer, key)) = path.split_once('.') else {
            set(table, path, value);
            continue;
        };
        let empty = if outer == "marks" {
            Item::Table(Table::new())
        } else {
            Item::Value(InlineTable::new().into())
        };
        if let Some(inner) = table.entry(outer).or_insert(empty).as_table_like_mut() {
            set(inner, key, value);
            // It is then the sum of the parts.
            if outer == "marks" {
                inner.remove("out_of");
            }
            if inner.is_empty() {
                table.remove(outer);
            }
        }
    }
}

/// A class that has only `deadline` and `[marks]` gets a `[[milestone]]` for them.
fn milestones_in(settings: &mut DocumentMut) -> Result<&mut ArrayOfTables, Text> {
    if !settings.contains_key("milestone") {
        let mut only = Table::new();
        only["name"] = toml_edit::value(NAME_OF_THE_ONLY_MILESTONE);
        for (key, mut item) in ["deadline", "assignment", "marks"]
            .into_iter()
            .filter_map(|key| settings.remove_entry(key))
        {
            if let Some(table) = item.as_table_mut() {
                table.set_position(None);
            }
            only.insert_formatted(&key, item);
        }
        settings["milestone"] = Item::ArrayOfTables(ArrayOfTables::from_iter([only]));
    }
    let all = &mut settings["milestone"];
    *all = std::mem::take(all)
        .into_array_of_tables()
        .map_or_else(|other| other, Item::ArrayOfTables);
    all.as_array_of_tables_mut()
        .ok_or_else(|| text!("settings-mend-the-text"))
}

fn place_of(milestones: &ArrayOfTables, name: &str) -> Result<usize, Text> {
    let is_it = |table: &Table| {
        table
            .get("name")
            .and_then(Item::as_str)
            .is_some_and(|own| name_key(own) == name_key(name))
    };
    milestones
        .iter()
        .position(is_it)
        .ok_or_else(|| text!("milestone-is-gone"))
}

pub fn with_fields(text: &str, fields: &Fields) -> Result<String, Text> {
    let mut settings = document(text)?;
    fill_in(&mut settings, fields);
    Ok(settings.to_string())
}

/// With `None`, the key is removed.
pub(crate) fn with_key(text: &str, key: &str, words: Option<&str>) -> Result<String, Text> {
    let mut settings = document(text)?;
    set(settings.as_table_mut(), key, words.map(Into::into));
    Ok(settings.to_string())
}

/// Changes the one of this `name`, or with `None` adds one.
pub fn with_milestone(text: &str, name: Option<&str>, fields: &Fields) -> Result<String, Text> {
    let mut settings = document(text)?;
    let milestones = milestones_in(&mut settings)?;
    let place = name.map(|name| place_of(milestones, name)).transpose()?;
    if place.is_none() {
        milestones.push(Table::new());
    }
    if let Some(table) = milestones.get_mut(place.unwrap_or(milestones.len() - 1)) {
        fill_in(table, fields);
    }
    Ok(settings.to_string())
}

pub fn without_milestone(text: &str, name: &str) -> Result<String, Text> {
    let mut settings = document(text)?;
    let milestones = milestones_in(&mut settings)?;
    milestones.remove(place_of(milestones, name)?);
    Ok(settings.to_string())
}

/// An empty `milestone` is the only one of a class that has no `[[milestone]]`.
pub(crate) fn with_assignment(text: &str, milestone: &str, heading: &str) -> Result<String, Text> {
    if milestone.is_empty() {
        return with_key(text, "assignment", Some(heading));
    }
    with_milestone(
        text,
        Some(milestone),
        &[("assignment".into(), heading.into())].into(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "# Mine.\ntitle = 'Curso' # short\n# The end.\ndeadline = 2027-06-01T23:59:00-05:00\ngames = 10\n\n\
                        # Agreed in May.\n[marks]\nout_of = 20\nplays = 20\n\n[[bot]]\nname = 'Old'\nbuiltin = 'expert'\n";

    fn fields(pairs: &[(&str, &str)]) -> Fields {
        pairs
            .iter()
            .map(|&(key, typed)| (key.into(), typed.into()))
            .collect()
    }

    #[test]
    fn a_form_that_changes_nothing_leaves_the_file_as_it_is() {
        assert_eq!(
            with_fields(FILE, &fields_of_the_class(FILE).unwrap()).unwrap(),
            FILE
        );
    }

    #[test]
    fn a_changed_key_keeps_its_comments_and_gets_its_type() {
        let typed = fields(&[
            ("title", "2027"),
            ("games", ""),
            ("move_timeout", "2,5"),
            ("languages", "C++, Python"),
        ]);
        let wanted = FILE.replace("'Curso'", "\"2027\"").replace(
            "games = 10",
            "languages = [\"C++\", \"Python\"]\nmove_timeout = 2.5",
        );
        assert_eq!(with_fields(FILE, &typed).unwrap(), wanted);
    }

    #[test]
    fn a_first_milestone_gives_the_classs_deadline_and_marks_a_table_of_their_own() {
        let first = fields(&[
            ("name", "1"),
            ("deadline", "2027-04-01"),
            ("marks.goal", "5"),
            ("marks.plays", ""),
            ("late.days", "2"),
            ("sections.A.1", "2027-04-02"),
        ]);
        let text = with_milestone(FILE, None, &first).unwrap();
        assert!(
            ["# Mine.", "# The end.", "# Agreed in May."]
                .iter()
                .all(|comment| text.contains(comment)),
            "{text}"
        );
        let [last, added] = &fields_of_the_milestones(&text).unwrap()[..] else {
            panic!("{text}")
        };
        assert_eq!((&*last["name"], &*last["marks.plays"]), ("Final", "20"));
        assert_eq!(
            Vec::from_iter(added),
            Vec::from_iter(first.iter().filter(|(_, typed)| !typed.is_empty()))
        );
        assert_eq!(
            fields_of_the_milestones(&without_milestone(&text, "final").unwrap()).unwrap(),
            std::slice::from_ref(added)
        );
    }
}
