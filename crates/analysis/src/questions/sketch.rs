//! `sketch`: the typical fillers of each slot of each verb.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use diathesis_features::sketch::{SKETCH, Sketcher};
use diathesis_features::verbs::Inclusion;
use diathesis_table::Table;

use crate::analysis::Analysis;
use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::{Counting, choices};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::remarks;

/// The fillers of each slot that a terminal shows.
const TOP_ON_SCREEN: usize = 10;

options! {
    /// The words that fill each slot of each verb, the most typical first, each with a sentence.
    ///
    /// logDice weighs a word against its use with all verbs, so the whole corpus is parsed, whichever verbs are listed.
    pub struct Sketch("") {
        /// Only this many fillers of each slot.
        top: Option<NonZeroUsize> = None => "N";
        /// Only fillers that are seen this often in their slot.
        min_count: u64 = 1 => "N";
        /// Whether pronouns are listed. They count towards a slot's total either way.
        pronouns: Inclusion = Inclusion::Include => "HOW" in choices::<Inclusion>();
    }
    including {
        /// What counts.
        counting: Counting = Counting::default(), keeping |name| name != "pool";
    }
}

impl Question for Sketch {
    fn command(&self) -> Command {
        Command {
            name: "sketch",
            summary: "Give the typical fillers of each slot of a verb, by logDice, each with a sentence",
            examples: &[
                "sketch corpus/ --verb pour --top 5 --report pour.html",
                "tuples corpus/ --verb pour --filler NP:coffee    every sentence behind one row",
            ],
            format: SKETCH,
            method: Method {
                statistics: if self.counting.max_tokens.is_none() {
                    "Fillers are ranked by logDice (Rychlý 2008)."
                } else {
                    ""
                },
                works: &["Rychlý (2008). A Lexicographer-Friendly Association Score. RASLAN."],
                ..Method::VALENCY
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.counting.require_effect_on(&[])?;
        let (context, counter) = (analysis.context, analysis.counter(&self.counting)?);
        let sees_all = counter.draw.is_none() && analysis.about().has_every_verb;
        let ((mut fillers, _), _) = analysis.collect(&counter, Sketcher::new(&counter, sees_all, 1, None))?;
        let (seen, filled) = (fillers.count(), HashSet::<_>::from_iter(fillers.verbs()));
        let listed = counter.listed().iter().map(|verb| verb.name.clone());
        let unfilled = Vec::from_iter(listed.filter(|verb| !filled.contains(verb.as_str())));
        remarks::on_verbs("listed verbs with no filler", &unfilled, context);
        let top = self.top.map_or(usize::MAX, NonZeroUsize::get);
        fillers.keep_best(top, self.min_count, self.pronouns == Inclusion::Include);
        if fillers.count() < seen {
            context.note(format!("the table holds {} of {seen} fillers", fillers.count()));
        }
        if !sees_all {
            let cause = if counter.draw.is_some() { "--max-tokens" } else { "select.filter" };
            context.note(format!(
                "log_dice is empty and fillers are ranked by count, since {cause} leaves most verbs unparsed"
            ));
        }
        let table = fillers.table(true)?;
        let unquoted = table.values::<Option<u64>>("line")?.into_iter().filter(Option::is_none).count();
        if unquoted > 0 {
            context.note(format!(
                "memory allowed no sentence for {unquoted} fillers; `tuples --filler` finds them"
            ));
        }
        sink(finish_table(table, &counter)?)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        let names = part.names();
        let slot_columns = Vec::from_iter(part.columns().take_while(|(name, _)| *name != "lemma"));
        let is_early = |&row: &usize| {
            let earlier = row.checked_sub(TOP_ON_SCREEN);
            earlier.is_none_or(|earlier| {
                slot_columns.iter().any(|(_, cells)| cells.get(earlier) != cells.get(row))
            })
        };
        let rows = Vec::from_iter((0..part.height()).filter(is_early));
        context.note(format!(
            "a terminal shows {TOP_ON_SCREEN} fillers a slot at most; --wide or --output gives all, each with a sentence"
        ));
        Ok(part
            .take(&rows)
            .select(&Vec::from_iter(names.into_iter().take_while(|name| name != "slot_count")))?)
    }
}
