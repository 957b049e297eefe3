//! The tables from which each verb's page is drawn, for `--report` and for a pipeline.

use diathesis_features::sketch::{SKETCH, Sketcher};
use diathesis_features::usage::{ALTERNATIONS, Biases, Grain, LabelShares, Rates, SENSES, VALENCY};
use diathesis_features::verbs::{Collector, Counter, Norms, PROFILE, Parts};
use diathesis_table::{Column, Format, Record, Table};

use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::FEW_TOKENS;
use crate::rates::{Comparison, Measures, Sides, group_pairs};

/// The sentences kept for each valency, side of an alternation and filler.
const SENTENCES: usize = 3;

/// Tables, each with its name and schema. Those of one name are parts of one.
pub type Tables = Vec<(&'static str, Format, Table)>;

type Collectors = (
    (Option<Norms>, (Option<LabelShares>, Option<LabelShares>)),
    (Option<Biases>, (Sketcher, Option<Sides>)),
);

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
        let valencies = (self.without != "valency").then(|| LabelShares::of_valencies(self.grain));
        let biases = (self.without != "alternations").then(|| Biases::new(&[]));
        let sentences = if self.no_sentences { 0 } else { SENTENCES };
        let sketcher = Sketcher::new(counter, sees_all, sentences, Some(self.grain));
        let measures = Measures::named(&[], self.grain)
            .ok()
            .filter(|_| counter.by().is_some() && self.without != "compare");
        let sides = measures
            .map(|measures| Sides { rates: Rates::on(measures.scales), least_tokens: self.min_tokens });
        ((norms, (valencies, counter.shows_senses.then(LabelShares::of_senses))), (biases, (sketcher, sides)))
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
        let ((norms, (valencies, senses)), (biases, ((mut fillers, examples), sides))) = output;
        let mut tables = Vec::new();
        for (name, format, parts) in [
            ("profile", PROFILE, norms),
            ("valency", VALENCY, valencies),
            ("verb-senses", SENSES, senses),
            ("alternations", ALTERNATIONS, biases),
        ] {
            tables.extend(
                parts.map(|parts| whole(parts, counter)).transpose()?.map(|table| (name, format, table)),
            );
        }
        if let Some(sides) = sides {
            let pairs = group_pairs(&sides, &Measures::named(&[], self.grain)?, self.min_tokens, context)?;
            tables.extend((pairs.height() > 0).then_some(("group-comparisons", Comparison::FORMAT, pairs)));
        }
        if fillers.left_out > 0 {
            context.note(format!(
                "the page leaves out {} arguments whose fillers were first met after {} others; list fewer verbs to have them",
                fillers.left_out,
                Sketcher::MOST_FILLERS
            ));
        }
        fillers.keep_for_a_page(self.min_count);
        tables.push(("fillers", SKETCH, fillers.table(false)?));
        tables.push(named("use-examples", examples.uses().chain(fillers.examples())));
        tables.push(named("verb-examples", examples.constructions()));
        Ok(tables)
    }
}

/// The tables of two corpora with these names, as those of one with two groups. Fillers have no groups, and so are left out.
pub(crate) fn side_by_side(names: [String; 2], both: [Tables; 2]) -> Result<Tables> {
    let mut joined = Vec::new();
    for (corpus, tables) in names.into_iter().zip(both) {
        for (name, format, table) in tables.into_iter().filter(|(name, ..)| *name != "fillers") {
            let key = if name == "use-examples" { "group" } else { "corpus" };
            let groups = Table::default().with(key, Column::of(vec![corpus.clone(); table.height()]))?;
            let mut others = table.columns().filter(|(other, _)| *other != key);
            joined.push((
                name,
                format,
                others.try_fold(groups, |all, (other, cells)| all.with(other, cells.clone()))?,
            ));
        }
    }
    Ok(joined)
}

/// Records as one of some [`Tables`].
pub fn named<R: Record>(
    name: &'static str,
    rows: impl IntoIterator<Item = R>,
) -> (&'static str, Format, Table) {
    (name, R::FORMAT, Table::from_iter(rows))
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
