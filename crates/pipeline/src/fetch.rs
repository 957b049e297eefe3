//! `fetch`: gets corpora and parsers ahead of time.

use std::collections::HashSet;
use std::path::{self, Path};

use diathesis_analysis::{Context, Fetched};

use crate::error::{PipelineError, Result};
use crate::pipeline::Pipeline;

/// Gets each `nltk:NAME`, `web:NAME`, `parser:LANGUAGE` or `spacy:MODEL`, and the corpora of each pipeline that is named.
///
/// `copy` is a local folder or archive that stands in for the one `web:NAME`. `show` is given each name once it
/// is at hand, and each pipeline that names nothing to fetch.
///
/// # Errors
/// If a pipeline cannot be read, something cannot be fetched, or `show` fails.
pub fn fetch_all<E: From<PipelineError>>(
    what: &[String],
    copy: Option<&Path>,
    context: &Context,
    mut show: impl FnMut(&str, Option<Fetched>) -> Result<(), E>,
) -> Result<(), E> {
    let mut wanted: Vec<(String, Context)> = Vec::new();
    for what in what {
        if what == "parser"
            || ["nltk:", "web:", "parser:", "spacy:"].iter().any(|scheme| what.starts_with(scheme))
        {
            wanted.push((what.clone(), context.clone()));
            continue;
        }
        let pipeline = Pipeline::load(what, context)?;
        let named = pipeline.names_to_fetch();
        if named.is_empty() {
            show(what, None)?;
        }
        wanted.extend(named.into_iter().map(|name| (name, pipeline.context())));
    }
    let copy = copy.map(|copy| path::absolute(copy).unwrap_or_else(|_| copy.to_owned()));
    if copy.is_some() && wanted.iter().filter(|(name, _)| name.starts_with("web:")).count() != 1 {
        let usage = "--from stands in for one web:NAME. For several, set DIATHESIS_CORPORA to their folder";
        return Err(PipelineError::Usage(usage.into()).into());
    }
    let mut shown = HashSet::new();
    for (name, context) in &wanted {
        let fetched = match &copy {
            Some(copy) if name.starts_with("web:") => context.fetch_from(name, copy),
            _ => context.fetch(name),
        };
        let fetched = fetched.map_err(PipelineError::from)?;
        if shown.insert((name, fetched.path.clone())) {
            show(name, Some(fetched))?;
        }
    }
    Ok(())
}
