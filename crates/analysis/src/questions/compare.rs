//! `compare`: which verbs differ in which rate between two corpora, or two parts of one.

mod measures;
mod sides;

use std::collections::BTreeSet;

use diathesis_features::usage::{Grain, RowRates};
use diathesis_table::{Column, Record, Table, record};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::Result;
use crate::options::{Counting, FEW_TOKENS, choices};
use crate::output::Sink;
use crate::question::{Command, Question};
use crate::rates::{Difference, Sums, false_discovery_rates};
use crate::remarks;
use measures::Measures;
use sides::Side;

/// The false discovery rate at which the note counts findings.
const LEVEL: f64 = 0.05;

options! {
    /// Which verbs differ in which rate: between the two values of the key `by`, or between a corpus and the one
    /// [beside](crate::Corpus::beside) it.
    pub struct Compare("") {
        /// With --by, the two values to compare, if the key has more.
        values: Vec<String> = Vec::new() => "A,B";
        /// Only these rates: features, alternations, valency, frames, or one of them, such as intr, dative or NP+PP
        /// (by default, all but frames).
        measure: Vec<String> = Vec::new() => "NAME,...";
        /// Tell valencies apart by their slots (NP+PP), or by their prepositions too (NP+PP(to)).
        grain: Grain = Grain::Slots => "GRAIN" in choices::<Grain>();
        /// Leave out a rate that rests on fewer tokens than this on either side.
        min_tokens: u64 = FEW_TOKENS => "N";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

record! {
    /// One rate of one verb, on both sides.
    Comparison("comparison", 1) {
        verb: String,
        measure: String,
        a: f64,
        b: f64,
        difference: f64,
        difference_low: f64,
        difference_high: f64,
        q: f64,
        p: f64,
        count_a: u64,
        n_a: u64,
        documents_a: u64,
        count_b: u64,
        n_b: u64,
        documents_b: u64,
    }
}

impl Comparison {
    fn new(verb: &str, measure: &str, [a, b]: [Sums; 2], sides: &[Side; 2]) -> Self {
        let difference = Difference::between([sides[0].clustered(a), sides[1].clustered(b)]);
        Self {
            verb: verb.to_owned(),
            measure: measure.to_owned(),
            a: a.rate(),
            b: b.rate(),
            difference: difference.value,
            difference_low: difference.bounds.0,
            difference_high: difference.bounds.1,
            q: 1.0,
            p: difference.p,
            count_a: a.count,
            n_a: a.total,
            documents_a: a.documents,
            count_b: b.count,
            n_b: b.total,
            documents_b: b.documents,
        }
    }

    /// Where all tokens of both sides are alike, there is nothing to test.
    fn is_constant(&self) -> bool {
        [0, self.n_a + self.n_b].contains(&(self.count_a + self.count_b))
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
            has_report: false,
            compares: true,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let measures = Measures::named(&self.measure, self.grain)?;
        self.counting.require_effect_on(&measures.scales)?;
        let sides = sides::count(analysis, &self.counting, &self.values, &measures.scales)?;
        let mut rows = self.rows(&measures, &sides, analysis.context)?;
        rows.sort_by(|a, b| a.is_constant().cmp(&b.is_constant()).then(a.p.total_cmp(&b.p)));
        let tested: Vec<_> = rows.iter().filter(|row| !row.is_constant()).map(|row| row.p).collect();
        rows.iter_mut().zip(false_discovery_rates(&tested)).for_each(|(row, q)| row.q = q);
        let found: Vec<_> = rows.iter().filter(|row| row.q < LEVEL).map(|row| &row.verb).collect();
        analysis.context.note(format!(
            "a is {}, and b is {}; rates that differ at q < {LEVEL}: {} of {} tested; verbs with such a rate: {}",
            sides[0].name,
            sides[1].name,
            found.len(),
            tested.len(),
            BTreeSet::from_iter(&found).len(),
        ));
        let unit = |row: &Comparison| match sides.each_ref().map(|side| side.units.get(&row.verb)) {
            [a, b] if a == b => a.cloned(),
            _ => Some("mixed".to_owned()),
        };
        sink(Table::from_rows(&rows).with("unit", Column::of(rows.iter().map(unit)))?)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds the p-values, and the counts of tokens and documents");
        Ok(part.select(&Vec::from_iter(part.names().into_iter().take_while(|name| name != "p")))?)
    }
}

impl Compare {
    /// By verb.
    fn rows(&self, measures: &Measures, sides: &[Side; 2], context: &Context) -> Result<Vec<Comparison>> {
        let (mut rows, mut too_rare, mut too_few) = (Vec::new(), Vec::new(), 0);
        let (verbs, none) = (sides.iter().flat_map(|side| side.verbs.keys()), RowRates::default());
        for verb in verbs.collect::<BTreeSet<_>>() {
            context.stop_if_cancelled()?;
            let (before, [a, b]) =
                (rows.len(), sides.each_ref().map(|side| side.verbs.get(verb).unwrap_or(&none)));
            let mut left_out = 0;
            for (place, &scale) in measures.scales.iter().enumerate() {
                let (a, b) = (a.on(place), b.on(place));
                // The tokens against a rate have an empty label.
                if self.measure.is_empty()
                    && scale.needs_second_side()
                    && !a.labels().chain(b.labels()).any(str::is_empty)
                {
                    continue;
                }
                for measure in measures.on(scale, a.labels().chain(b.labels())) {
                    let sums = [a, b].map(|side| Sums::from(side.share(measure)));
                    if sums.iter().all(|sums| sums.total >= self.min_tokens.max(1)) {
                        rows.push(Comparison::new(verb, measure, sums, sides));
                    } else if sums.iter().any(|sums| sums.total > 0) {
                        left_out += 1;
                    }
                }
            }
            if rows.len() == before { too_rare.push(verb.clone()) } else { too_few += left_out }
        }
        let reason = format!("under {} tokens on a side", self.min_tokens.max(1));
        remarks::on_verbs(&format!("verbs left out for {reason}"), &too_rare, context);
        if too_few > 0 {
            context.note(format!(
                "rates of other verbs left out for {reason}: {too_few}; --min-tokens sets the limit"
            ));
        }
        Ok(rows)
    }
}
