//! `--report`: the verb part of the report, for a user's own corpus.

mod models;

use diathesis_corpus::Scanned;
use diathesis_features::verbs::Counter;
use diathesis_report::{Asked, Provenance, ReportParams, Results, Source, Study, single_page};
use diathesis_table::{Table, record};
use serde_json::json;

use crate::context::Context;
use crate::corpus_tables::{CorpusSize, problem_rows, skipped_rows};
use crate::corpus_text::CorpusText;
use crate::error::{Error, Result};
use crate::observer::Level;
use crate::verb_pages::Tables;
use models::SEED;

record! {
    /// What the terminal was told.
    NoteRow("notes", 1) { text: String, is_warning: bool }
}

/// The page of what the passes over `texts` have gathered. The command's own table, which may be narrowed or
/// corrected, is among its tables.
pub(crate) fn render(
    mut asked: Asked,
    gathered: Option<(Tables, Counter)>,
    texts: &[&CorpusText<'_>],
    sentences: bool,
    context: &Context,
) -> Result<String> {
    let command = asked.command.clone();
    let read = Vec::from_iter(texts.iter().filter_map(|&text| Some((text, text.scanned.get()?))));
    let ((tables, counter), &(text, scanned)) =
        gathered.zip(read.first()).ok_or_else(|| Error::Usage(format!("`{command}` has no report")))?;
    // The page is sent without the file of patterns.
    let traced = context.outline();
    for option in ["pattern", "against"] {
        asked.options[option] = json!(traced.pattern_in_full(option));
    }
    let values = asked.options["values"].clone();
    let mut results = Results::default();
    results.describe(&command, asked);
    for (text, scanned) in &read {
        for (name, table) in corpus_tables(text, scanned) {
            results.add(Study::Verbs, name, table)?;
        }
    }
    let words = scanned.reading.total(|file| file.kept_words());
    let profile = tables.iter().find(|(name, ..)| *name == "profile").filter(|_| read.len() == 1);
    let models = profile.map(|(.., profile)| models::tables(profile, &counter, words)).unwrap_or_default();
    // A note on --wide is about the terminal.
    let notes = context.recorded_notes().into_iter().filter(|note| !note.text.contains("--wide"));
    let notes = notes.map(|note| NoteRow { text: note.text, is_warning: note.level == Level::Warning });
    let notes = ("notes", Table::from_rows(&Vec::from_iter(notes)));
    for (name, table) in tables.into_iter().map(|(name, _, table)| (name, table)).chain([notes]).chain(models)
    {
        results.add(Study::Verbs, name, table)?;
    }
    let inputs = &text.inputs;
    let sources = read.iter().flat_map(|(text, _)| &text.inputs.named).map(|input| Source {
        name: input.name.clone(),
        licence: input.licence.clone(),
        ..Source::default()
    });
    let pattern = counter.pattern.as_ref().map(|pattern| pattern.to_string());
    let reading = json!({"where": inputs.options.files.r#where, "values": values, "pattern": pattern});
    let parameters = [("reading", reading), ("profile", json!(counter.switches))];
    let run = Provenance {
        pipeline: command,
        synthetic: inputs.is_synthetic(),
        seed: SEED,
        inputs: sources.collect(),
        parameters: parameters.map(|(step, settings)| (step.to_owned(), settings)).into(),
        versions: text.parser_name().map(|name| ("parser".to_owned(), name)).into_iter().collect(),
    };
    Ok(single_page(results, &run, &ReportParams { sentences })?)
}

/// What was read, and what was not.
fn corpus_tables(text: &CorpusText<'_>, scanned: &Scanned) -> [(&'static str, Table); 3] {
    let (inputs, reading) = (&text.inputs, &scanned.reading);
    let names: Vec<_> = inputs.named.iter().map(|input| input.name.as_str()).collect();
    let corpus = if names.len() > 3 { format!("{} inputs", names.len()) } else { names.join(", ") };
    let size = CorpusSize {
        corpus: corpus.clone(),
        files: reading.total(|file| file.format.is_some().into()),
        sentences: reading.total(|file| file.sentences),
        words: reading.total(|file| file.words),
        repeated: reading.total(|file| file.repeated_words),
        kept: reading.total(|file| file.kept_words()),
    };
    [
        ("corpus-sizes", Table::from_rows(&[size])),
        ("problems", Table::from_rows(&problem_rows(&corpus, &inputs.catalogue, reading))),
        ("skipped-files", Table::from_rows(&skipped_rows(&corpus, &inputs.catalogue, reading))),
    ]
}
