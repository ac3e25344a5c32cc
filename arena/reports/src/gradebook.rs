//! The files that go back to Canvas or Moodle: the marks in its own CSV, and the teams' pages under the names that it takes.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use battleship_classroom::{Gradebook, GradebookKind, MarkColumn};
use battleship_mailbox::safe_name;
use battleship_ranking::MarkScheme;
use battleship_store::{Author, Platform};
use battleship_tournament::Assessment;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Both importers read UTF-8 with commas and decimal points. `totals` has the mark of each row that is to get one. The other
/// assignments are left out: an old export would take back the marks that have been given in them since.
pub fn filled_in(
    gradebook: &Gradebook,
    column: MarkColumn,
    totals: impl Iterator<Item = (usize, f64)>,
    scheme: &MarkScheme,
) -> io::Result<Vec<u8>> {
    let mut rows = gradebook.rows.clone();
    for (row, total) in totals {
        rows[row][column.index] = format!(
            "{:.2}",
            (total / scheme.out_of * column.most).min(column.most)
        );
    }
    let comments = gradebook.comments_column();
    // Canvas would take a byte-order mark for part of the first heading.
    let start = if gradebook.kind == GradebookKind::Canvas {
        ""
    } else {
        "\u{feff}"
    };
    let mut csv = csv::Writer::from_writer(Vec::from(start));
    let assignments = gradebook.assignments();
    let goes_back = |&(index, _): &(usize, String)| {
        index == column.index || assignments.iter().all(|&(other, _)| other != index)
    };
    for row in rows {
        let guarded = |(index, cell): (usize, String)| {
            if Some(index) == comments {
                cell
            } else {
                without_formula(cell)
            }
        };
        csv.write_record(row.into_iter().enumerate().filter(goes_back).map(guarded))?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// A student can choose their name. Importers go by the number, so an apostrophe there does no harm.
fn without_formula(cell: String) -> String {
    let is_a_number = cell.replace(',', ".").parse::<f64>().is_ok();
    if cell.starts_with(['=', '+', '-', '@']) && cell.len() > 1 && !is_a_number {
        format!("'{cell}")
    } else {
        cell
    }
}

pub(crate) struct FeedbackZip {
    /// For each team, the files that hold its page.
    names: Vec<BTreeSet<String>>,
    zip: io::Result<ZipWriter<Cursor<Vec<u8>>>>,
    taken: BTreeSet<String>,
}

impl FeedbackZip {
    pub(crate) fn new(assessment: &Assessment) -> Self {
        let names = assessment
            .teams
            .iter()
            .map(|team| team.recipients.iter().filter_map(upload_name).collect())
            .collect();
        Self {
            names,
            zip: Ok(ZipWriter::new(Cursor::default())),
            taken: BTreeSet::new(),
        }
    }

    pub(crate) fn add(&mut self, team: usize, page: &str) {
        for name in self.names[team]
            .iter()
            .filter(|name| self.taken.insert(name.to_string()))
        {
            if let Ok(zip) = &mut self.zip
                && let Err(error) = add_file(zip, name, page)
            {
                self.zip = Err(error);
            }
        }
    }

    /// `None` if no page can be uploaded.
    pub(crate) fn finish(self) -> Option<io::Result<Vec<u8>>> {
        (!self.taken.is_empty()).then(|| Ok(self.zip?.finish()?.into_inner()))
    }
}

fn add_file(zip: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, page: &str) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    zip.write_all(page.as_bytes())
}

/// Both split a name at its underscores, and go by the numbers.
fn upload_name(Author { name, account }: &Author) -> Option<String> {
    let account = account.as_ref().filter(|account| !account.id.is_empty())?;
    match account.platform {
        Platform::Moodle => Some(moodle_name(name, &account.id)),
        Platform::Canvas if account.id == *name => Some(format!(
            "{name}_{}_feedback.html",
            account.attachment.as_ref()?
        )),
        Platform::Canvas => {
            // Canvas takes the first two numbers, which a group's name must not give it.
            let letters: String = name.chars().filter(|c| c.is_alphabetic()).collect();
            let name = if letters.is_empty() { "team" } else { &letters };
            Some(format!(
                "{name}_{}_{}_feedback.html",
                account.id,
                account.attachment.as_ref()?
            ))
        }
        _ => None,
    }
}

fn moodle_name(name: &str, id: &str) -> String {
    format!(
        "{}_{id}_assignsubmission_file_feedback.html",
        safe_name(name).replace('_', " ")
    )
}

#[cfg(test)]
mod tests {
    use battleship_store::Account;

    use super::*;

    #[test]
    fn a_groups_name_never_shifts_the_numbers_that_an_importer_reads() {
        for (platform, name, id, expected) in [
            (
                Platform::Canvas,
                "grupo_13",
                "103",
                "grupo_103_9005_feedback.html",
            ),
            (Platform::Canvas, "13", "103", "team_103_9005_feedback.html"),
            (
                Platform::Canvas,
                "anon_Xy3zA",
                "anon_Xy3zA",
                "anon_Xy3zA_9005_feedback.html",
            ),
            (
                Platform::Moodle,
                "grupo_7/b",
                "18",
                "grupo 7 b_18_assignsubmission_file_feedback.html",
            ),
        ] {
            let account = Account {
                platform,
                id: id.into(),
                attachment: Some("9005".into()),
            };
            assert_eq!(
                upload_name(&Author {
                    name: name.into(),
                    account: Some(account)
                })
                .unwrap(),
                expected
            );
        }
    }

    #[test]
    fn a_name_is_no_formula_and_numbers_and_dashes_stay() {
        assert_eq!(
            ["=1+1", "-1,5", "-"].map(|cell| without_formula(cell.into())),
            ["'=1+1", "-1,5", "-"]
        );
    }
}
