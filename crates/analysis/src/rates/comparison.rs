//! Every rate of every verb, set against itself on two sides.

use std::collections::BTreeSet;

use diathesis_features::usage::RowRates;
use diathesis_table::record;

use super::difference::{Difference, false_discovery_rates};
use super::measures::Measures;
use super::side::Side;
use super::sums::Sums;
use crate::context::Context;
use crate::error::Result;

/// The false discovery rate at which a difference counts as a finding.
pub(crate) const LEVEL: f64 = 0.05;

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
    fn new(verb: &str, measure: &str, [a, b]: [Sums; 2], sides: [&Side; 2]) -> Self {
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

/// What a comparison found, and what it left out.
pub(crate) struct Compared {
    /// The clearest differences come first.
    pub(crate) rows: Vec<Comparison>,
    /// How many of them are tests.
    pub(crate) tested: usize,
    /// The verbs without a row.
    pub(crate) too_rare: Vec<String>,
    /// The rates of other verbs that have too few tokens.
    pub(crate) too_few: usize,
}

impl Compared {
    /// Of the rates that have `min_tokens` on both sides. Unless the measures `are_named`, one that only its second
    /// side is a sign of needs a token there.
    pub(crate) fn of(
        sides: [&Side; 2],
        measures: &Measures,
        are_named: bool,
        min_tokens: u64,
        context: &Context,
    ) -> Result<Self> {
        let (mut rows, mut too_rare, mut too_few) = (Vec::new(), Vec::new(), 0);
        let (verbs, none) = (sides.iter().flat_map(|side| side.verbs.keys()), RowRates::default());
        for verb in verbs.collect::<BTreeSet<_>>() {
            context.stop_if_cancelled()?;
            let (before, [a, b]) = (rows.len(), sides.map(|side| side.verbs.get(verb).unwrap_or(&none)));
            let mut left_out = 0;
            for (place, &scale) in measures.scales.iter().enumerate() {
                let (a, b) = (a.on(place), b.on(place));
                // The tokens against a rate have an empty label.
                if !are_named && scale.needs_second_side() && !a.labels().chain(b.labels()).any(str::is_empty)
                {
                    continue;
                }
                for measure in measures.on(scale, a.labels().chain(b.labels())) {
                    let sums = [a, b].map(|side| Sums::from(side.share(measure)));
                    if sums.iter().all(|sums| sums.total >= min_tokens.max(1)) {
                        rows.push(Comparison::new(verb, measure, sums, sides));
                    } else if sums.iter().any(|sums| sums.total > 0) {
                        left_out += 1;
                    }
                }
            }
            if rows.len() == before { too_rare.push(verb.clone()) } else { too_few += left_out }
        }
        rows.sort_by(|a, b| a.is_constant().cmp(&b.is_constant()).then(a.p.total_cmp(&b.p)));
        let tested: Vec<_> = rows.iter().filter(|row| !row.is_constant()).map(|row| row.p).collect();
        rows.iter_mut().zip(false_discovery_rates(&tested)).for_each(|(row, q)| row.q = q);
        Ok(Self { rows, tested: tested.len(), too_rare, too_few })
    }

    /// The rows that are findings.
    pub(crate) fn found(&self) -> impl Iterator<Item = &Comparison> {
        self.rows.iter().filter(|row| row.q < LEVEL)
    }
}
