//! The logistic slope of a rate over a number, such as the year, with an error that allows for documents.
//!
//! The slope is that of maximum likelihood. Its variance is the larger of the binomial one and the sandwich over
//! documents, each scaled up for its leverage. Texts of one year share their news, and the tokens of one verb its
//! habits, so what the sandwich over values or over a pool's verbs has beyond that is added. Student's t takes
//! Satterthwaite's degrees of freedom from the effective numbers of clusters.
//!
//! A fit can pass right through a burst in one document, and then shows no residual for it. So where few documents
//! hold the rarer kind of token, `p` is never less than that of the score test, which takes its residuals from a flat line.

use diathesis_learn::stats::{Z_95, student_95};
use rustc_hash::FxHashMap;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// With fewer values, a bend in the line cannot be told from their noise.
const FEWEST_CLUSTERS: usize = 10;
/// The rarer kind of token may be a burst, if the documents that hold it are worth fewer than so many equal ones.
const BURST: f64 = 5.0;
const MOST_LEVERAGE: f64 = 0.9;

/// The tokens of one verb that have one value, in one document.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Observation {
    pub(crate) document: u64,
    pub(crate) verb: u64,
    pub(crate) value: f64,
    pub(crate) count: u64,
    pub(crate) total: u64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Slope {
    /// In log odds for each unit.
    pub(crate) slope: f64,
    /// Half the width of its 95% interval.
    pub(crate) margin: f64,
    /// Two-sided.
    pub(crate) p: f64,
    /// The least and the greatest value.
    pub(crate) range: (f64, f64),
    pub(crate) documents: usize,
    /// The value at which the line is best known, and its log odds there, with their margin.
    centre: f64,
    level: (f64, f64),
}

/// A value, its count and its total.
type Cell = [f64; 3];

impl Slope {
    /// `None` if the tokens are all alike, or have one value.
    pub(crate) fn fit(observations: &[Observation]) -> Option<Self> {
        let mut sorted = observations.to_vec();
        sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
        let sum = |same: &[Observation], of: fn(&Observation) -> u64| same.iter().map(of).sum::<u64>() as f64;
        let cell =
            |same: &[Observation]| [same[0].value, sum(same, |one| one.count), sum(same, |one| one.total)];
        let mut cells = Vec::from_iter(sorted.chunk_by(|a, b| a.value == b.value).map(cell));
        let (values, range) = (cells.len(), (cells.first()?[0], cells.last()?[0]));
        let span = |has: fn(&Cell) -> bool| Some((cells.iter().position(has)?, cells.iter().rposition(has)?));
        let (with, without) = (span(|[_, count, _]| *count > 0.0)?, span(|[_, count, total]| count < total)?);
        if values < 2 {
            return None;
        }
        let documents = by_cluster(
            observations,
            |one| one.document,
            |one| [one.count, one.total - one.count].map(|tokens| tokens as f64),
        );
        let worth = |kind: usize| {
            let tokens = || documents.iter().map(|tokens| tokens[kind]);
            tokens().sum::<f64>().powi(2) / tokens().map(|tokens| tokens * tokens).sum::<f64>()
        };
        let deviate = if worth(0).min(worth(1)) < BURST { score(observations, &cells) } else { f64::MAX };
        // Where one value parts the two kinds of token, the slope is infinite. Half a token of each at both ends bounds it.
        if with.1 <= without.0 || without.1 <= with.0 {
            cells.extend([[range.0, 0.5, 1.0], [range.1, 0.5, 1.0]]);
        }
        let line = Line::fit(&cells)?;
        let [(level_error, level_freedom), (error, freedom)] = line.errors(observations, values);
        let fitted_p = 2.0 * StudentsT::new(0.0, 1.0, freedom).ok()?.sf(line.slope.abs() / error);
        let mut margin = error * student_95(freedom);
        // The interval holds 0 whenever `p` is over 0.05.
        if deviate < Z_95 && margin < line.slope.abs() {
            margin = line.slope.abs() * Z_95 / deviate;
        }
        Some(Self {
            slope: line.slope,
            margin,
            p: fitted_p.max(2.0 * Normal::standard().sf(deviate)).min(1.0),
            range,
            documents: documents.len(),
            centre: line.centre,
            level: (line.level, level_error * student_95(level_freedom)),
        })
    }

    /// The fitted share at a value, and the ends of its 95% interval.
    pub(crate) fn at(&self, value: f64) -> [f64; 3] {
        let distance = value - self.centre;
        let (log_odds, margin) =
            (self.level.0 + self.slope * distance, self.level.1.hypot(self.margin * distance));
        [log_odds, log_odds - margin, log_odds + margin].map(logistic)
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The sums of each cluster.
fn by_cluster<const N: usize>(
    observations: &[Observation],
    cluster: fn(&Observation) -> u64,
    terms: impl Fn(&Observation) -> [f64; N],
) -> Vec<[f64; N]> {
    let (mut places, mut sums) = (FxHashMap::default(), Vec::new());
    for one in observations {
        let place = *places.entry(cluster(one)).or_insert(sums.len());
        sums.resize(places.len(), [0.0; N]);
        sums[place].iter_mut().zip(terms(one)).for_each(|(sum, term)| *sum += term);
    }
    sums
}

/// The deviate of the score test for no slope.
fn score(observations: &[Observation], cells: &[Cell]) -> f64 {
    let sum = |of: &dyn Fn(Cell) -> f64| cells.iter().copied().map(of).sum::<f64>();
    let tokens = sum(&|[.., total]| total);
    let (rate, mean) =
        (sum(&|[_, count, _]| count) / tokens, sum(&|[value, _, total]| value * total) / tokens);
    let binomial = rate * (1.0 - rate) * sum(&|[value, _, total]| total * (value - mean).powi(2));
    let term = |one: &Observation| [(one.value - mean) * (one.count as f64 - rate * one.total as f64)];
    let scores = by_cluster(observations, |one| one.document, term).concat();
    let sandwich = if scores.len() > 1 { scores.iter().map(|score| score * score).sum() } else { 0.0 };
    scores.iter().sum::<f64>().abs() / binomial.max(sandwich).sqrt()
}

/// A fitted line. About its centre, the estimates of level and slope are uncorrelated.
#[derive(Clone, Copy)]
struct Line {
    centre: f64,
    level: f64,
    slope: f64,
    /// Of the level and of the slope.
    information: [f64; 2],
}

impl Line {
    fn log_odds(self, value: f64) -> f64 {
        self.level + self.slope * (value - self.centre)
    }

    /// Newton's method, with a step that is halved until it helps.
    fn fit(cells: &[Cell]) -> Option<Self> {
        let sum = |of: &dyn Fn(Cell) -> f64| cells.iter().copied().map(of).sum::<f64>();
        let loss = |line: Self| {
            sum(&|[value, count, total]| {
                let log_odds = line.log_odds(value);
                total * (log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p()) - count * log_odds
            })
        };
        let odds = sum(&|[_, count, _]| count) / sum(&|[_, count, total]| total - count);
        let mut line = Self { centre: 0.0, level: odds.ln(), slope: 0.0, information: [0.0; 2] };
        for _ in 0..200 {
            let share = move |value: f64| logistic(line.log_odds(value));
            let weight = |[value, _, total]: Cell| total * share(value) * (1.0 - share(value));
            let centre = sum(&|cell| weight(cell) * cell[0]) / sum(&weight);
            let information = [sum(&weight), sum(&|cell| weight(cell) * (cell[0] - centre).powi(2))];
            let residual = |[value, count, total]: Cell| count - total * share(value);
            let steps = [
                sum(&residual) / information[0],
                sum(&|cell| residual(cell) * (cell[0] - centre)) / information[1],
            ];
            let centred = Self { centre, level: line.log_odds(centre), information, ..line };
            let moved = |size: f64| Self {
                level: centred.level + size * steps[0],
                slope: centred.slope + size * steps[1],
                ..centred
            };
            if steps[0].powi(2) * information[0] + steps[1].powi(2) * information[1] < 1e-10 {
                return Some(moved(1.0));
            }
            let before = loss(centred) * (1.0 + 1e-12);
            line =
                (0..60).map(|halvings| moved(0.5_f64.powi(halvings))).find(|&next| loss(next) <= before)?;
        }
        None
    }

    /// The standard error and degrees of freedom of the level, and those of the slope.
    fn errors(self, observations: &[Observation], values: usize) -> [(f64, f64); 2] {
        // An observation's pull on the level and on the slope, and its part of the information on each.
        let terms = |one: &Observation| {
            let (share, distance, total) =
                (logistic(self.log_odds(one.value)), one.value - self.centre, one.total as f64);
            let (residual, weight) = (one.count as f64 - total * share, total * share * (1.0 - share));
            let [level, slope] = self.information;
            [
                residual / level,
                residual * distance / slope,
                weight / level,
                weight * distance * distance / slope,
            ]
        };
        let documents = by_cluster(observations, |one| one.document, terms);
        let others = [
            if values >= FEWEST_CLUSTERS {
                by_cluster(observations, |one| one.value.to_bits(), terms)
            } else {
                Vec::new()
            },
            by_cluster(observations, |one| one.verb, terms),
        ];
        [0, 1].map(|which| {
            let sandwich = |clusters: &[[f64; 4]]| {
                let leverage = |sums: &[f64; 4]| (sums[2] + sums[3]).min(MOST_LEVERAGE);
                let variance =
                    clusters.iter().map(|sums| sums[which].powi(2) / (1.0 - leverage(sums))).sum::<f64>();
                let parts = || clusters.iter().map(|sums| sums[2 + which]);
                let effective = parts().sum::<f64>().powi(2) / parts().map(|part| part * part).sum::<f64>();
                (clusters.len() > 1).then_some((variance, (effective - 1.0).max(1.0)))
            };
            // The tokens of a sole document are taken as independent.
            let (variance, freedom) = sandwich(&documents).unwrap_or((0.0, 1e6));
            let least = variance.max(1.0 / self.information[which]);
            let beyond = others.iter().filter_map(|clusters| sandwich(clusters));
            let parts = beyond
                .map(|(variance, freedom)| ((variance - least).max(0.0), freedom))
                .chain([(least, freedom)]);
            let (all, doubt) = parts.fold((0.0, 0.0), |(all, doubt), (part, freedom)| {
                (all + part, doubt + part * part / freedom)
            });
            (f64::sqrt(all), f64::max(all * all / doubt, 1.0))
        })
    }
}
