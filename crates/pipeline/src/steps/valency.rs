//! `valency/verbs` gives the tables of `valency` and `alternations`, and what else a verb's page shows;
//! `valency/arguments` gives that of `arguments`.
//!
//! Both leave out the sentences without a parse, in which valency would be a guess.

use std::sync::Arc;

use diathesis_analysis::Level;
use diathesis_analysis::corpus_tables::{self, GROUP, finish_table};
use diathesis_corpus::SentenceShard;
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::sketch::{SKETCH, SketchTally, Sketcher};
use diathesis_features::usage::{
    ALTERNATIONS, ArgumentRow, Grain, Selection, UsageBatch, UsageCounter, UsageSeen, UsageTally, VALENCY,
};
use diathesis_sentence::Sentence;
use diathesis_table::{Column, Record, Table, pack_rows, record};
use diathesis_tuples::valency::{Alternation, Rules};
use serde_json::json;

use super::counted::{self, Files, counter, each_shard, plan_counter};
use super::select_draw::reading_draw;
use crate::settings::Settings;

/// The sentences kept for each valency, side of an alternation and filler.
const SENTENCES: usize = 3;

record! {
    /// What the tables of valency rest on.
    Coverage("valency-coverage", 1) {
        /// The tokens that they count.
        uses: u64,
        /// The tokens left out as no verbal use.
        nonverbal: u64,
        /// The selected sentences left out for want of a parse.
        unparsed_sentences: u64,
    }
}

fn spec(id: &'static str, settings: &Settings, reads: &[(&'static str, &'static str)]) -> Spec {
    let mut parameters = counted::parameters(settings);
    parameters["nonverbal"] = json!(settings.config.valency.uses.nonverbal);
    let code =
        vec![diathesis_features::FINGERPRINT, corpus_tables::CODE, counted::CODE, include_str!("valency.rs")];
    Spec { id, reads: reading_draw(settings, reads), code, parameters, ..Spec::default() }
}

fn uses(settings: &Settings, work: &Work<'_>) -> Result<UsageCounter, StepError> {
    Ok(UsageCounter::new(counter(settings, work)?, settings.config.valency.uses.nonverbal))
}

fn is_parsed(sentence: &&Sentence) -> bool {
    Rules::best_for(sentence) == Rules::Syntax
}

pub(crate) struct ValencyVerbs(pub(crate) Arc<Settings>);

impl Step for ValencyVerbs {
    fn spec(&self) -> Spec {
        spec("valency/verbs", &self.0, &[("annotate/verbs", "sentences"), ("select/repeats", "sources")])
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        Ok(vec![Task { data: plan_counter(&self.0, planning)?, ..planning.whole() }])
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (uses, files, by) =
            (uses(&self.0, work)?, Files::of(work)?, self.0.config.aggregate.counting.by.as_deref());
        let (mut tally, mut seen, mut unparsed_sentences) = (UsageTally::default(), UsageSeen::default(), 0);
        let sees_all = uses.counter.lemmas().is_none();
        let sketcher = Sketcher::new(uses.clone(), sees_all).quoting(SENTENCES, Some(Grain::Slots));
        let mut sketch = SketchTally::new(&sketcher);
        let batch = |sentences: &[Sentence]| {
            let parsed = sentences.iter().filter(is_parsed);
            let unparsed = (sentences.len() - parsed.clone().count()) as u64;
            let fillers = sketcher.batch(parsed.clone(), |_| "");
            (unparsed, UsageBatch::new(&uses, parsed, |sentence| files.group_of(by, sentence)), fillers)
        };
        each_shard(work, batch, |(unparsed, batch, fillers)| {
            sketch.add(fillers);
            unparsed_sentences += unparsed;
            seen += batch.seen;
            Ok(tally.add(batch)?)
        })?;
        if unparsed_sentences > 0 {
            let remedy = "annotate.parse_tagged = true parses them";
            let note =
                format!("valency leaves out {unparsed_sentences} sentences that have no parse; {remedy}");
            self.0.context.tell(Level::Note, note);
        }

        let whole_corpus = Vec::from_iter(by.is_none().then(String::new));
        let (norms, column) = (tally.finish(&uses.counter, &whole_corpus)?, by.map(|_| GROUP));
        for (name, format, table) in [
            ("valency", VALENCY, norms.valency_table(Grain::Slots, column)?),
            ("valency-prepositions", VALENCY, norms.valency_table(Grain::Prepositions, column)?),
            ("alternations", ALTERNATIONS, norms.alternation_table(&Alternation::ALL, column)?),
        ] {
            work.output(name, &finish_table(table, by, uses.counter.draw())?.pack(format)?)?;
        }
        if sketch.left_out() > 0 {
            let (arguments, most) = (sketch.left_out(), SketchTally::MAX_FILLERS);
            let note = format!("fillers leaves out {arguments} arguments, first met after {most} others");
            self.0.context.tell(Level::Note, note);
        }
        let fillers = sketch.fillers().for_a_page();
        work.output("fillers", &fillers.table(None)?.pack(SKETCH)?)?;
        work.output("examples", &pack_rows(&fillers.examples(&|source| files.name(source).to_owned()))?)?;
        let coverage = Coverage {
            uses: seen.tokens.syntax - seen.nonverbal,
            nonverbal: seen.nonverbal,
            unparsed_sentences,
        };
        Ok(work.output("coverage", &pack_rows(&[coverage])?)?)
    }
}

pub(crate) struct ValencyArguments(pub(crate) Arc<Settings>);

impl Step for ValencyArguments {
    fn spec(&self) -> Spec {
        let mut spec = spec(
            "valency/arguments",
            &self.0,
            &[("annotate/verbs", "sentences"), ("select/repeats", "sources")],
        );
        spec.parameters["alternation"] = json!(self.0.config.valency.tokens.alternation);
        Spec { spread: true, ..spec }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let data = plan_counter(&self.0, planning)?;
        Ok(planning
            .per_shard("annotate/verbs", "sentences")
            .into_iter()
            .map(|task| {
                Task { data: data.clone(), ..task }
                    .with("sources", planning.outputs("select/repeats", "sources"))
            })
            .collect())
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (uses, shard) = (uses(&self.0, work)?, SentenceShard::unpack(&work.input("sentences")?)?);
        let (selection, mut rows) =
            (Selection::new(None, self.0.config.valency.tokens.alternation)?, Vec::new());
        let (files, by) = (Files::of(work)?, self.0.config.aggregate.counting.by.as_deref());
        let (mut names, mut groups) = (Vec::new(), Vec::new());
        for sentence in shard.sentences.iter().filter(is_parsed) {
            uses.visit(sentence, &mut UsageSeen::default(), |token, usage| {
                if selection.holds(usage) {
                    rows.extend(ArgumentRow::of(token, usage, &selection));
                }
            });
            names.resize(rows.len(), files.name(sentence.place.source).to_owned());
            groups.resize(rows.len(), files.group_of(by, sentence).to_owned());
        }
        let table = Table::from_rows(&rows).with("file", Column::of(names))?;
        let table = if by.is_some() { table.with(GROUP, Column::of(groups))? } else { table };
        Ok(work.output("arguments", &finish_table(table, by, None)?.pack(ArgumentRow::FORMAT)?)?)
    }
}
