//! `battleship class`

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;

use battleship_engine::printable;
use battleship_lang::trln;
use battleship_site::{back_up, create_class, links};
use battleship_terminal::Style;
use battleship_web::Hosting;

use crate::exit::Result;
use crate::{class_site, spectators, sudo};

#[derive(clap::Args)]
#[command(after_help = "battleship class new curso --roster alumnos.xlsx
battleship class open curso --web 0.0.0.0:8080
battleship class links curso > links.csv
battleship tournament curso --out final")]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    New {
        dir: PathBuf,

        #[arg(long, value_name = "FILE")]
        roster: Option<PathBuf>,
    },
    Open(Open),
    Links {
        dir: PathBuf,
    },
    Backup {
        dir: PathBuf,

        copy: PathBuf,
    },
}

#[derive(clap::Args)]
struct Open {
    dir: PathBuf,

    #[arg(long, value_name = "ADDR", default_value = "8080", value_parser = spectators::address)]
    web: SocketAddr,

    #[arg(long, value_name = "https://HOST/PATH", value_parser = public_url)]
    url: Option<String>,

    #[arg(long, value_name = "FILE", requires = "key")]
    certificate: Option<PathBuf>,

    #[arg(long, value_name = "FILE", requires = "certificate")]
    key: Option<PathBuf>,

    #[arg(long)]
    new_link: bool,
}

/// A link must not cross a network in the clear.
fn public_url(typed: &str) -> Result<String, battleship_lang::Text> {
    let mut parts = typed.trim().trim_end_matches('/').split('/');
    let origin = Vec::from_iter(parts.by_ref().take(3))
        .join("/")
        .to_lowercase();
    let path = Vec::from_iter(parts);
    let is_made_of = |text: &str, signs: &str| {
        !text.trim_matches('.').is_empty()
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
    };
    let host = origin.strip_prefix("https://").unwrap_or_default();
    if !is_made_of(host, ".-:[]") || !path.iter().all(|part| is_made_of(part, ".-_~")) {
        return Err(battleship_lang::text!("usage-url"));
    }
    Ok([vec![origin.trim_end_matches(":443")], path]
        .concat()
        .join("/"))
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let printed = match self.step {
            Step::New { dir, roster } => {
                sudo::note_results_folder(Some(&dir));
                let notes = create_class(&dir, lang, roster.as_deref())?;
                let notes = notes.iter().map(|note| printable(note.get(lang)) + "\n");
                notes
                    .chain([trln!(lang, "class-made", dir)])
                    .collect::<String>()
                    .into()
            }
            Step::Links { dir } => links::csv_in(
                &dir,
                class_site::read_settings(&dir)
                    .ok()
                    .and_then(|settings| settings.roster)
                    .as_deref(),
            )?,
            Step::Backup { dir, copy } => {
                sudo::note_results_folder(Some(&copy));
                let lacks = back_up(&dir, &copy)?;
                let outcome = if lacks.is_empty() {
                    trln!(lang, "class-backed-up", copy)
                } else {
                    trln!(lang, "class-backed-up-but", copy)
                };
                let lacks = lacks.iter().map(|lack| printable(lack.get(lang)) + "\n");
                lacks.chain([outcome]).collect::<String>().into()
            }
            Step::Open(Open {
                dir,
                web,
                url,
                certificate,
                key,
                new_link,
            }) => {
                let hosting = Hosting {
                    address: web,
                    url,
                    certificate_and_key: certificate.zip(key),
                };
                let opening = if new_link {
                    class_site::Opening::WithANewTeachersLink
                } else {
                    class_site::Opening::AsUsual
                };
                return class_site::run(lang, &dir, &hosting, opening, |_| Ok(()));
            }
        };
        Ok(stdout().write_all(&printed)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_may_have_a_plain_path_which_keeps_its_capitals() {
        for (typed, wanted) in [
            (
                "HTTPS://A.test:443/~ana/Barcos/",
                Some("https://a.test/~ana/Barcos"),
            ),
            ("https://a.test:8080/", Some("https://a.test:8080")),
            ("http://a.test/barcos", None),
            ("https:///barcos", None),
            ("https://a.test//barcos", None),
            ("https://a.test/a/../b", None),
            ("https://a.test/a?b", None),
            ("https://a.test/a;b\"", None),
        ] {
            assert_eq!(public_url(typed).ok().as_deref(), wanted, "{typed}");
        }
    }
}
