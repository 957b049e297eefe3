//! `init`: a commented pipeline file to start from.

use std::path::{self, Path, PathBuf};

use clap::Args;
use diathesis_artifact::write_atomically;

use crate::error::CliError;

const TEMPLATE: &str = include_str!("init.toml");
/// Names that are not paths.
const SCHEMES: [&str; 3] = ["nltk:", "sample:", "verbnet:"];

/// Write a commented pipeline file for your corpus
#[derive(Debug, Args)]
#[command(after_help = "Example:
  diathesis init corpus/ nltk:brown --verbs verbs.csv --output my-study.toml
  diathesis run-experiment my-study.toml")]
pub(crate) struct Init {
    /// Files, folders, globs or nltk:NAME
    #[arg(value_name = "INPUT", default_value = "corpus")]
    inputs: Vec<String>,
    /// A list of verbs with their classes [default: the paper's 59]
    #[arg(long, value_name = "FILE")]
    verbs: Option<String>,
    /// The file to write; its name becomes the name of the run
    #[arg(long, short, value_name = "FILE", default_value = "study.toml")]
    output: PathBuf,
}

impl Init {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let path = &self.output;
        let corpora = self.inputs.iter().map(|input| self.entry(input)).collect::<Result<Vec<_>, _>>()?;
        let list = self.verbs.as_deref().map_or(Ok("builtin".into()), |verbs| self.entry(verbs))?;
        let fill = |line: &str| match line.split_once(" = ") {
            Some(("corpora", _)) => format!("corpora = {}\n", toml::Value::Array(corpora.clone())),
            Some(("list", _)) => format!("list = {list}\n"),
            _ => format!("{line}\n"),
        };
        let text: String = TEMPLATE.lines().map(fill).collect();

        if path.symlink_metadata().is_ok() {
            let remedy = "name another file with --output";
            return Err(CliError::Usage(format!(
                "{} exists already and was left alone; {remedy}",
                path.display()
            )));
        }
        write_atomically(path, text.as_bytes())?;
        let name = path.to_string_lossy();
        say!(
            "Wrote {name}. Run it with: diathesis run-experiment {}",
            shlex::try_quote(&name).unwrap_or_default()
        )
    }

    /// A pipeline's paths start from its own folder, so one written elsewhere needs absolute paths.
    fn entry(&self, name: &str) -> Result<toml::Value, CliError> {
        if name == "-" {
            return Err(CliError::Usage(
                "a pipeline cannot read standard input; save it to a file".to_owned(),
            ));
        }
        if name == "builtin" || SCHEMES.iter().any(|scheme| name.starts_with(scheme)) {
            return Ok(name.into());
        }
        let path = Path::new(name);
        if !path.exists() && !name.contains(['*', '?', '[']) {
            note!("warning: {name} does not exist; create it, or edit {}", self.output.display());
        }
        if self.output.parent().is_none_or(|folder| folder == Path::new("") || folder == Path::new(".")) {
            return Ok(name.into());
        }
        Ok(path::absolute(path).map_err(CliError::at(path))?.to_string_lossy().as_ref().into())
    }
}
