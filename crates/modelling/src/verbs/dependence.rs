//! How far accuracy depends on the text: on its size, on the luck of the draw, and on its kind.

use diathesis_learn::dense::Learner;
use diathesis_learn::stats::{mean, sd};
use diathesis_table::Table;
use rayon::prelude::*;

use super::design::{Experiment, headlines};
use super::outcome::Outcome;
use super::paper::FOUR;
use super::vectors::{self, WHOLE};
use super::{Params, PartAccuracy, SizeSpread, VerbModelError};

/// The tables of [`dependence`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dependence {
    /// Each draw of each size. The whole corpus is there once.
    pub draws: Vec<PartAccuracy>,
    /// Each size, over its draws.
    pub spread: Vec<SizeSpread>,
    /// Each kind of text alone.
    pub kinds: Vec<PartAccuracy>,
}

/// Scores each set-up, and the paper's four features, on the vectors of several `draws` of the shares of a
/// corpus, and on those of each of its `kinds` of text. A share below 1 gets `short_repeats` repeats.
///
/// # Errors
///
/// As [`study`](super::study).
pub fn dependence(
    draws: &[Table],
    kinds: &[(String, Table)],
    params: &Params,
    seed: u64,
) -> Result<Dependence, VerbModelError> {
    params.check()?;
    let mut found = Dependence::default();
    let Some(first) = draws.first().or(kinds.first().map(|(_, table)| table)) else { return Ok(found) };
    let four = params.paper.then(|| Experiment::paper(FOUR, Learner::Rules));
    for experiment in four.into_iter().chain(headlines(params)) {
        if vectors::classes(&vectors::read(first, &experiment.setup, WHOLE)?).len() < 2 {
            break;
        }
        let shares = vectors::shares(first, &experiment.setup)?;
        let parts = shares.iter().flat_map(|&share| {
            let count = if share == WHOLE { 1 } else { draws.len() };
            draws.iter().zip(1..).take(count).map(move |(table, draw)| (table, draw, share))
        });
        let score = |table, share| {
            let repeats = if share == WHOLE { params.repeats } else { params.short_repeats };
            part_accuracy(&experiment, table, share, &Params { repeats, ..params.clone() }, seed)
        };
        let drawn = Vec::from_iter(parts)
            .into_par_iter()
            .map(|(table, draw, share)| Ok(PartAccuracy { draw: Some(draw), ..score(table, share)? }))
            .collect::<Result<Vec<_>, VerbModelError>>()?;
        found.spread.extend(drawn.chunk_by(|a, b| a.share == b.share).filter_map(spread));
        found.draws.extend(drawn);
        for (kind, table) in kinds {
            found.kinds.push(PartAccuracy { kind: Some(kind.clone()), ..score(table, WHOLE)? });
        }
    }
    Ok(found)
}

/// An experiment on one share of the corpus, with no permutation test.
pub(super) fn part_accuracy(
    experiment: &Experiment,
    table: &Table,
    share: f64,
    params: &Params,
    seed: u64,
) -> Result<PartAccuracy, VerbModelError> {
    let (part, params) =
        (vectors::read(table, &experiment.setup, share)?, Params { permutations: 0, ..params.clone() });
    Ok(Outcome::run(experiment.clone(), part, &params, seed)?.on_share(share))
}

fn spread(draws: &[PartAccuracy]) -> Option<SizeSpread> {
    let PartAccuracy { setup, features, learner, share, words, .. } = draws.first()?.clone();
    let accuracies: Vec<_> = draws.iter().map(|draw| draw.accuracy).collect();
    Some(SizeSpread {
        setup,
        features,
        learner,
        share,
        words,
        draws: draws.len(),
        mean: mean(&accuracies)?,
        sd: sd(&accuracies),
        lowest: accuracies.iter().copied().reduce(f64::min)?,
        highest: accuracies.iter().copied().reduce(f64::max)?,
    })
}
