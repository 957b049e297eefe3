//! The tables from which each verb's page is drawn, for `--report` and for a pipeline.

use diathesis_features::sketch::{SKETCH, Sketcher};
use diathesis_features::usage::{ALTERNATIONS, Biases, Grain, VALENCY, Valencies};
use diathesis_features::verbs::{Collector, Counter, Norms, PROFILE, Parts};
use diathesis_table::{Format, Record, Table};

use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::FEW_TOKENS;

/// The sentences kept for each valency, side of an alternation and filler.
const SENTENCES: usize = 3;

/// Tables, each with its name and schema.
pub type Tables = Vec<(&'static str, Format, Table)>;

type Collectors = ((Option<Norms>, Option<Valencies>), (Option<Biases>, Sketcher));

options! {
    /// How the pages count. A question that has an option of the same name sets it.
    pub struct PageOptions("") {
        /// A rate from fewer tokens is flagged.
        min_tokens: u64 = FEW_TOKENS;
        /// How finely valencies are told apart.
        grain: Grain = Grain::Slots;
        /// The least count of a filler.
        min_count: u64 = 1;
        /// Whether no sentence is quoted.
        no_sentences: bool = false;
        /// The table that the caller has already.
        without: String = String::new();
    }
}

impl PageOptions {
    /// Fillers are scored if the pass `sees_all` sentences.
    pub fn collectors(&self, counter: &Counter, sees_all: bool) -> Collectors {
        let norms = (self.without != "profile").then_some(Norms { min_tokens: self.min_tokens });
        let valencies = (self.without != "valency").then(|| Valencies::new(self.grain));
        let biases = (self.without != "alternations").then(|| Biases::new(&[]));
        let sentences = if self.no_sentences { 0 } else { SENTENCES };
        ((norms, valencies), (biases, Sketcher::new(counter, sees_all, sentences, Some(self.grain))))
    }

    /// The tables of what those collectors gave.
    ///
    /// # Errors
    /// If one cannot be built.
    pub fn tables(
        &self,
        output: <Collectors as Collector>::Output,
        counter: &Counter,
        context: &Context,
    ) -> Result<Tables> {
        let ((norms, valencies), (biases, (mut fillers, mut examples))) = output;
        let mut tables = Vec::new();
        for (name, format, parts) in [
            ("profile", PROFILE, norms),
            ("valency", VALENCY, valencies),
            ("alternations", ALTERNATIONS, biases),
        ] {
            tables.extend(
                parts.map(|parts| whole(parts, counter)).transpose()?.map(|table| (name, format, table)),
            );
        }
        if fillers.left_out > 0 {
            context.note(format!(
                "the page leaves out {} arguments whose fillers were first met after {} others; list fewer verbs to have them",
                fillers.left_out,
                Sketcher::MOST_FILLERS
            ));
        }
        fillers.keep_for_a_page(self.min_count);
        examples.uses.extend(fillers.examples());
        tables.push(("fillers", SKETCH, fillers.table(false)?));
        tables
            .extend([named("use-examples", &examples.uses), named("verb-examples", &examples.constructions)]);
        Ok(tables)
    }
}

/// Records as one of some [`Tables`].
pub fn named<R: Record>(name: &'static str, rows: &[R]) -> (&'static str, Format, Table) {
    (name, R::FORMAT, Table::from_rows(rows))
}

/// A collector's table, finished and in one piece.
///
/// # Errors
/// If a part cannot be built.
pub fn whole(parts: Parts, counter: &Counter) -> Result<Table> {
    let mut table = Table::default();
    for part in parts {
        table.append(finish_table(part?, counter)?)?;
    }
    Ok(table)
}
