//! `init`: a commented pipeline file to start from.

use std::path::{self, Path};

use diathesis_analysis::{Context, Level};
use diathesis_artifact::write_atomically;
use diathesis_system::slashed;

use crate::error::{PipelineError, Result};

const TEMPLATE: &str = include_str!("init.toml");
/// Names that are not paths.
const SCHEMES: [&str; 4] = ["nltk:", "web:", "sample:", "verbnet:"];

/// Writes a commented pipeline file for these corpora, and for this list of verbs or else the paper's 59.
///
/// # Errors
/// If the file exists already or cannot be written, or an input is standard input.
pub fn write_pipeline_file(
    path: &Path,
    inputs: &[String],
    verbs: Option<&str>,
    context: &Context,
) -> Result<()> {
    let corpora = inputs.iter().map(|input| entry(input, path, context)).collect::<Result<Vec<_>>>()?;
    let list = entry(verbs.unwrap_or("builtin"), path, context)?;
    let fill = |line: &str| match line.split_once(" = ") {
        Some(("corpora", _)) => format!("corpora = {}\n", toml::Value::Array(corpora.clone())),
        Some(("list", _)) => format!("list = {list}\n"),
        _ => format!("{line}\n"),
    };
    if path.symlink_metadata().is_ok() {
        let remedy = "name another file with --output";
        return Err(PipelineError::Usage(format!(
            "{} exists already and was left alone; {remedy}",
            path.display()
        )));
    }
    Ok(write_atomically(path, TEMPLATE.lines().map(fill).collect::<String>().as_bytes())?)
}

/// A pipeline's paths start from its own folder, so a `file` that is written elsewhere needs absolute paths.
fn entry(name: &str, file: &Path, context: &Context) -> Result<toml::Value> {
    if name == "-" {
        return Err(PipelineError::Usage(
            "a pipeline cannot read standard input; save it to a file".to_owned(),
        ));
    }
    if name == "builtin"
        || name.starts_with("builtin:")
        || SCHEMES.iter().any(|scheme| name.starts_with(scheme))
    {
        return Ok(name.into());
    }
    let path = Path::new(name);
    if !path.exists() && !name.contains(['*', '?', '[']) {
        context.tell(Level::Warning, format!("{name} does not exist; create it, or edit {}", file.display()));
    }
    if file.parent().is_none_or(|folder| folder == Path::new("") || folder == Path::new(".")) {
        return Ok(slashed(name).into());
    }
    Ok(slashed(path::absolute(path).map_err(PipelineError::at(path))?).into())
}
