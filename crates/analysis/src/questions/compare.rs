//! `compare`: which verbs differ in which rate between two corpora, or two parts of one.

mod pairs;
mod sides;

use std::collections::BTreeSet;

use diathesis_features::usage::Grain;
use diathesis_table::{Column, Record, Table};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::Result;
use crate::options::{Counting, FEW_TOKENS, choices};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::rates::{Compared, Comparison, LEVEL, Measures};
use crate::remarks;

options! {
    /// Which verbs differ in which rate: between the two values of the key `by`, or between a corpus and the one
    /// [beside](crate::Corpus::beside) it.
    pub struct Compare("") {
        /// With --by, the two values to compare, if the key has more.
        values: Vec<String> = Vec::new() => "A,B";
        /// Only these rates: features, alternations, valency, frames, or one of them, such as intr, dative or NP+PP
        /// (by default, that of --pattern, or else all but frames).
        measure: Vec<String> = Vec::new() => "NAME,...";
        /// Tell valencies apart by their slots (NP+PP), by their prepositions too (NP+PP(to)), or by their cases
        /// as well (NP(Dat)+NP(Acc)).
        grain: Grain = Grain::Slots => "GRAIN" in choices::<Grain>();
        /// Leave out a rate that rests on fewer tokens than this on either side.
        min_tokens: u64 = FEW_TOKENS => "N";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

impl Question for Compare {
    fn command(&self) -> Command {
        Command {
            name: "compare",
            summary: "Find which verbs differ in which rate, between two corpora or two values of a key",
            examples: &[
                "compare speech/ writing/ --verbs verbs.xlsx -o differences.csv",
                "compare nltk:brown --by genre --values news,romance --measure passive,that",
            ],
            format: Comparison::FORMAT,
            compares: true,
            method: Method {
                has_transitivity: true,
                is_clustered: true,
                statistics: "Each rate's tokens were discounted for clustering in documents. Differences have Newcombe's \
                             95% intervals and a likelihood-ratio test, with Benjamini and Hochberg's control of the false \
                             discovery rate over all verbs and rates.",
                ..Method::VALENCY
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let measures = Measures::of(&self.measure, self.grain, self.counting.pattern.is_some())?;
        self.counting.require_effect_on(&measures.scales)?;
        let sides = sides::count(analysis, &self.counting, &self.values, &measures.scales)?;
        let (context, min_tokens) = (analysis.context, self.min_tokens.max(1));
        let compared =
            Compared::of(sides.each_ref(), &measures, !self.measure.is_empty(), min_tokens, context)?;
        let Compared { rows, tested, too_rare, too_few } = &compared;
        let reason = format!("under {min_tokens} tokens on a side");
        remarks::on_verbs(&format!("verbs left out for {reason}"), too_rare, context);
        if *too_few > 0 {
            context.note(format!(
                "rates of other verbs left out for {reason}: {too_few}; --min-tokens sets the limit"
            ));
        }
        let found: Vec<_> = compared.found().map(|row| &row.verb).collect();
        context.note(format!(
            "a is {}, and b is {}; rates that differ at q < {LEVEL}: {} of {tested} tested; verbs with such a rate: {}",
            sides[0].name,
            sides[1].name,
            found.len(),
            BTreeSet::from_iter(&found).len(),
        ));
        let unit = |row: &Comparison| match sides.each_ref().map(|side| side.units.get(&row.verb)) {
            [a, b] if a == b => a.cloned(),
            _ => Some("mixed".to_owned()),
        };
        sink(Table::from_rows(rows).with("unit", Column::of(rows.iter().map(unit)))?)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds the p-values, and the counts of tokens and documents");
        Ok(part.select(&Vec::from_iter(part.names().into_iter().take_while(|name| name != "p")))?)
    }
}
