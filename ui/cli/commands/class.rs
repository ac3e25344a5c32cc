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

    #[arg(long, value_name = "https://HOST", value_parser = public_url)]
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
    let url = typed.trim().trim_end_matches('/').to_lowercase();
    let is_of_a_host = |c: char| c.is_ascii_alphanumeric() || ".-:[]".contains(c);
    match url.strip_prefix("https://") {
        Some(host) if !host.is_empty() && host.chars().all(is_of_a_host) => {
            Ok(url.trim_end_matches(":443").into())
        }
        _ => Err(battleship_lang::text!("usage-url")),
    }
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let printed = match self.step {
            Step::New { dir, roster } => {
                sudo::note_results_folder(Some(&dir));
                let notes = create_class(&dir, lang, roster.as_deref())?;
                let notes = notes.iter().map(|note| printable(note.get(lang)) + "\n");
                notes
                    .chain([trln!(
                        lang,
                        "class-made",
                        dir,
                        file = dir.join("class.toml")
                    )])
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
                back_up(&dir, &copy)?;
                trln!(lang, "class-backed-up", copy).into()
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
                return class_site::run(lang, &dir, &hosting, new_link, |_| Ok(()));
            }
        };
        Ok(stdout().write_all(&printed)?)
    }
}
