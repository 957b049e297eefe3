//! The observed shares along a trend, beside the fitted ones.

use std::collections::BTreeMap;

use diathesis_corpus::bin_start;
use diathesis_features::verbs::DocumentShare;
use diathesis_table::record;

use crate::rates::{Observation, Slope};

/// Beyond so many values, neighbours share a point.
const MOST_POINTS: usize = 120;

record! {
    /// One value or bin of one trend.
    Point("trend-points", 1) {
        verb: String,
        measure: String,
        /// The key.
        over: String,
        /// The value, or the start of the bin.
        value: f64,
        /// The mean value of its tokens.
        mean: f64,
        count: u64,
        n: u64,
        share: Option<f64>,
        share_low: Option<f64>,
        share_high: Option<f64>,
        fitted: f64,
        fitted_low: f64,
        fitted_high: f64,
    }
}

/// The points of a verb's measure over a key, in bins of this width if there is one.
pub(super) fn points(
    [verb, measure, over]: [&str; 3],
    width: Option<f64>,
    mut observations: Vec<Observation>,
    slope: &Slope,
) -> Vec<Point> {
    observations.sort_by(|a, b| a.value.total_cmp(&b.value));
    let values = observations.chunk_by(|a, b| a.value == b.value).count();
    let round = 10_f64.powf(((slope.range.1 - slope.range.0) / MOST_POINTS as f64).log10().ceil());
    let width = width.or((values > MOST_POINTS).then_some(round));
    let start = |one: &Observation| width.map_or(one.value, |width| bin_start(one.value, width));
    let point = |bin: &[Observation]| {
        let share = clustered(bin, |one| one.document).crossed(clustered(bin, |one| one.verb));
        let mean = bin.iter().map(|one| (one.value - bin[0].value) * one.total as f64).sum::<f64>()
            / share.total() as f64
            + bin[0].value;
        let ([fitted, fitted_low, fitted_high], (share_low, share_high)) =
            (slope.at(mean), share.interval().unzip());
        Point {
            verb: verb.to_owned(),
            measure: measure.to_owned(),
            over: over.to_owned(),
            value: start(&bin[0]),
            mean,
            count: share.count(),
            n: share.total(),
            share: share.share(),
            share_low,
            share_high,
            fitted,
            fitted_low,
            fitted_high,
        }
    };
    observations.chunk_by(|a, b| start(a) == start(b)).map(point).collect()
}

fn clustered(observations: &[Observation], cluster: fn(&Observation) -> u64) -> DocumentShare {
    let (mut clusters, mut share) = (BTreeMap::<_, (u64, u64)>::new(), DocumentShare::default());
    for one in observations {
        let (count, total) = clusters.entry(cluster(one)).or_default();
        (*count, *total) = (*count + one.count, *total + one.total);
    }
    clusters.into_values().for_each(|(count, total)| share.add_document(count, total));
    share
}
