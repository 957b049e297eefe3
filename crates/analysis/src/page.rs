//! `--report`: the verb part of the report, for a user's own corpus.

mod models;

use diathesis_corpus::Scanned;
use diathesis_features::sketch::{SketchBatch, SketchTally, Sketcher};
use diathesis_features::usage::{Grain, UsageBatch, UsageCounter, UsageTally};
use diathesis_features::verbs::{Batch, Examples, Inclusion, Profile};
use diathesis_report::{Provenance, ReportParams, Results, Source, Study, single_page};
use diathesis_sentence::Sentence;
use diathesis_table::{Table, record};
use diathesis_tuples::valency::Alternation;
use serde_json::json;

use crate::context::Context;
use crate::corpus_tables::{CorpusSize, problem_rows, skipped_rows};
use crate::error::Result;
use crate::norms::FEW_TOKENS;
use crate::observer::Level;
use crate::pass::Pass;
use models::SEED;

/// The sentences kept for each valency, side of an alternation and filler.
const SENTENCES: usize = 3;

/// What the caller wants of a page.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) with_sentences: bool,
    pub(crate) min_tokens: u64,
    pub(crate) nonverbal: Inclusion,
    /// Whether the sentences without a listed verb are read too.
    pub(crate) reads_all: bool,
    pub(crate) grain: Grain,
    /// The least count of a filler.
    pub(crate) min_count: u64,
}

impl Default for Wish {
    fn default() -> Self {
        Self {
            with_sentences: false,
            min_tokens: FEW_TOKENS,
            nonverbal: Inclusion::Exclude,
            reads_all: false,
            grain: Grain::Slots,
            min_count: 1,
        }
    }
}

/// What a page is about.
pub(crate) struct Plan<'a> {
    pass: &'a Pass,
    uses: UsageCounter,
    sketcher: Sketcher,
    wish: Wish,
}

/// What some sentences add to a page.
pub(crate) struct Part(Batch, UsageBatch, SketchBatch, Examples);

impl<'a> Plan<'a> {
    pub(crate) fn new(pass: &'a Pass, wish: Wish) -> Self {
        let uses = UsageCounter::new(pass.counter.clone(), wish.nonverbal);
        let sees_all = wish.reads_all || pass.counter.lemmas().is_none();
        let sentences = if wish.with_sentences { SENTENCES } else { 0 };
        let sketcher = Sketcher::new(uses.clone(), sees_all).quoting(sentences, Some(wish.grain));
        Self { pass, uses, sketcher, wish }
    }

    pub(crate) fn part(&self, sentences: &[Sentence]) -> Part {
        let (counter, group_of) = (&self.pass.counter, |sentence| self.pass.group_of(sentence));
        let mut examples = Examples::new(SEED);
        examples.add(counter, if self.wish.with_sentences { sentences } else { &[] });
        Part(
            Batch::grouped(counter, sentences, group_of),
            UsageBatch::new(&self.uses, sentences, group_of),
            self.sketcher.batch(sentences, |_| ""),
            examples,
        )
    }
}

/// The counts and sentences of a page, as they are gathered.
pub(crate) struct Page {
    profile: Profile,
    uses: UsageTally,
    sketch: SketchTally,
    examples: Examples,
}

impl Page {
    pub(crate) fn new(plan: &Plan<'_>) -> Self {
        let (profile, uses) = Default::default();
        Self { profile, uses, sketch: SketchTally::new(&plan.sketcher), examples: Examples::new(SEED) }
    }

    pub(crate) fn add(&mut self, Part(tokens, uses, fillers, examples): Part) -> Result<()> {
        self.sketch.add(fillers);
        self.examples.merge(examples);
        self.profile.add_grouped(&tokens)?;
        Ok(self.uses.add(uses)?)
    }

    pub(crate) fn finish(
        self,
        plan: &Plan<'_>,
        scanned: &Scanned,
        parser: Option<String>,
        context: &Context,
    ) -> Result<Draft> {
        let (Plan { pass, wish, .. }, reading) = (plan, &scanned.reading);
        let (inputs, counter) = (&pass.inputs, &pass.counter);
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
        let mut profile = Table::default();
        for part in pass.profile_tables(self.profile, scanned, wish.min_tokens)? {
            profile.append(part?)?;
        }
        let (uses, by) = (pass.usage_norms(self.uses, scanned)?, pass.group_column());
        let models = models::tables(&profile, counter.counting(), size.kept, by.is_some());
        let file_of = |source| inputs.file_name(source).to_owned();
        let fillers = self.sketch.fillers().best(usize::MAX, wish.min_count).for_a_page();
        if self.sketch.left_out() > 0 {
            context.note(format!(
                "the page leaves out {} arguments whose fillers were first met after {} others; list fewer verbs to have them",
                self.sketch.left_out(),
                SketchTally::MAX_FILLERS
            ));
        }
        let tables = [
            ("profile", profile),
            ("valency", pass.finish(uses.valency_table(wish.grain, by)?)?),
            ("alternations", pass.finish(uses.alternation_table(&Alternation::ALL, by)?)?),
            ("fillers", fillers.table(None)?),
            ("use-examples", Table::from_rows(&fillers.examples(&file_of))),
            ("verb-examples", Table::from_rows(&self.examples.rows(&file_of))),
            ("corpus-sizes", Table::from_rows(&[size])),
            ("problems", Table::from_rows(&problem_rows(&corpus, &inputs.catalogue, reading))),
            ("skipped-files", Table::from_rows(&skipped_rows(&corpus, &inputs.catalogue, reading))),
        ];
        let sources = inputs.named.iter().map(|input| Source {
            name: input.name.clone(),
            licence: input.licence.clone(),
            ..Source::default()
        });
        let parameters = [
            ("reading", json!({"where": inputs.options.files.r#where})),
            ("profile", json!(counter.counting())),
            ("valency/verbs", json!({"nonverbal": wish.nonverbal})),
        ];
        let run = Provenance {
            pipeline: String::new(),
            synthetic: inputs.is_synthetic(),
            seed: SEED,
            inputs: sources.collect(),
            parameters: parameters.map(|(step, settings)| (step.to_owned(), settings)).into(),
            versions: parser.map(|name| ("parser".to_owned(), name)).into_iter().collect(),
        };
        Ok(Draft { tables: tables.into_iter().chain(models).collect(), run, sentences: wish.with_sentences })
    }
}

record! {
    /// What the terminal was told.
    NoteRow("notes", 1) { text: String, is_warning: bool }
}

/// A page that waits for the answer to its question.
pub(crate) struct Draft {
    tables: Vec<(&'static str, Table)>,
    run: Provenance,
    sentences: bool,
}

impl Draft {
    /// A command's own table, which may be narrowed or corrected, takes the place of the page's of that name.
    pub(crate) fn render(
        self,
        command: &str,
        mut answer: Option<Table>,
        context: &Context,
    ) -> Result<String> {
        let mut results = Results::default();
        for (name, table) in self.tables {
            results.add(Study::Verbs, name, answer.take_if(|_| name == command).unwrap_or(table))?;
        }
        // A note on --wide is about the terminal.
        let notes = context.recorded_notes().into_iter().filter(|note| !note.text.contains("--wide"));
        let notes = notes.map(|note| NoteRow { text: note.text, is_warning: note.level == Level::Warning });
        results.add(Study::Verbs, "notes", Table::from_rows(&Vec::from_iter(notes)))?;
        let run = Provenance { pipeline: command.to_owned(), ..self.run };
        Ok(single_page(results, &run, &ReportParams { sentences: self.sentences })?)
    }
}
