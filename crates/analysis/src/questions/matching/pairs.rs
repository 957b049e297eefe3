//! Searches two groups for pairs of items that are alike, and whose groups' means are alike.

use diathesis_learn::stats::{mean, sd};
use rand::Rng;
use rand::seq::SliceRandom;

/// The candidates of each group that are searched, drawn at random, unless the set needs more.
const MOST_CANDIDATES: usize = 2_000;
const NEIGHBOURS: usize = 8;
/// The most that the seed adds to the cost of an item, so that it chooses among sets that are about as good.
const CHANCE: f64 = 0.05;
const MOVES: usize = 40_000;

pub(super) struct Item {
    /// Its row in the table.
    pub(super) row: usize,
    pub(super) values: Vec<f64>,
    /// The items of a pair must have the same.
    pub(super) stratum: usize,
}

/// The difference between two groups' means, in their pooled standard deviation, or in `usual` if they have one item each.
pub(super) fn imbalance(groups: [&[f64]; 2], usual: f64) -> f64 {
    let [first, second] = groups.map(|values| mean(values).unwrap_or_default());
    let variances = groups.map(|values| sd(values).unwrap_or(usual).powi(2));
    (first - second).abs() / ((variances[0] + variances[1]) / 2.0).sqrt().max(usual * 1e-6)
}

/// The standard deviation of each variable over both groups, or 1 if it has none.
pub(super) fn spreads(groups: &[Vec<Item>; 2]) -> Vec<f64> {
    let variables = groups[0].first().map_or(0, |item| item.values.len());
    let spread = |variable: usize| sd(groups.iter().flatten().map(|item| item.values[variable]));
    (0..variables).map(|variable| spread(variable).filter(|&spread| spread > 0.0).unwrap_or(1.0)).collect()
}

/// The rows of the best `size` pairs that the search finds, the closest first. Fewer, if the strata allow no more.
pub(super) fn choose(mut groups: [Vec<Item>; 2], size: usize, tolerance: f64, seed: u64) -> Vec<[usize; 2]> {
    let (mut rng, spreads) = (diathesis_learn::rng(seed, "matched stimuli"), spreads(&groups));
    for group in &mut groups {
        group.shuffle(&mut rng);
        group.truncate(MOST_CANDIDATES.max(2 * size));
    }
    let search = Search { groups, spreads, tolerance };
    let mut pairs = search.start(size);
    if pairs.len() == size {
        search.improve(&mut pairs, &mut rng);
    }
    pairs.sort_by(|&a, &b| search.distance(a).total_cmp(&search.distance(b)));
    pairs.into_iter().map(|pair| [0, 1].map(|side| search.groups[side][pair[side]].row)).collect()
}

/// The places of two items in their groups.
type Pair = [usize; 2];

struct Search {
    groups: [Vec<Item>; 2],
    spreads: Vec<f64>,
    tolerance: f64,
}

fn pair(side: usize, item: usize, partner: usize) -> Pair {
    if side == 0 { [item, partner] } else { [partner, item] }
}

impl Search {
    /// Squared, in standard deviations.
    fn distance(&self, [first, second]: Pair) -> f64 {
        let (first, second) = (&self.groups[0][first], &self.groups[1][second]);
        if first.stratum != second.stratum {
            return f64::INFINITY;
        }
        let values = first.values.iter().zip(&second.values).zip(&self.spreads);
        values.map(|((first, second), spread)| ((first - second) / spread).powi(2)).sum()
    }

    /// The closest items of the other group, of those that are `allowed`.
    fn nearest(&self, side: usize, item: usize, most: usize, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let others = (0..self.groups[1 - side].len()).filter(|&other| allowed(other));
        let mut near: Vec<(f64, usize)> = Vec::new();
        for (distance, other) in others.map(|other| (self.distance(pair(side, item, other)), other)) {
            if distance < near.get(most - 1).map_or(f64::INFINITY, |last| last.0) {
                near.insert(near.partition_point(|known| known.0 <= distance), (distance, other));
                near.truncate(most);
            }
        }
        near.into_iter().map(|(_, other)| other).collect()
    }

    /// Each item of the smaller group takes the closest free partner, and the closest pairs stay.
    fn start(&self, size: usize) -> Vec<Pair> {
        let side = usize::from(self.groups[1].len() < self.groups[0].len());
        let (mut pairs, mut is_taken) = (Vec::new(), vec![false; self.groups[1 - side].len()]);
        for item in 0..self.groups[side].len() {
            for partner in self.nearest(side, item, 1, |other| !is_taken[other]) {
                is_taken[partner] = true;
                pairs.push(pair(side, item, partner));
            }
        }
        pairs.sort_by(|&a, &b| self.distance(a).total_cmp(&self.distance(b)));
        pairs.truncate(size);
        pairs
    }

    /// Balance beyond the tolerance outweighs all else.
    fn cost(&self, pairs: &[Pair]) -> f64 {
        let of_variable = |(variable, &spread): (usize, &f64)| {
            let values = |side: usize| {
                Vec::from_iter(pairs.iter().map(|pair| self.groups[side][pair[side]].values[variable]))
            };
            let imbalance = imbalance([&values(0), &values(1)], spread);
            imbalance.powi(2) + 1000.0 * (imbalance - self.tolerance).max(0.0)
        };
        // The groups are shuffled, so an item's place is a random number.
        let chance = |pair: Pair, side: usize| CHANCE * pair[side] as f64 / self.groups[side].len() as f64;
        let distances =
            pairs.iter().map(|&pair| self.distance(pair) + chance(pair, 0) + chance(pair, 1)).sum::<f64>();
        distances / pairs.len() as f64 + self.spreads.iter().enumerate().map(of_variable).sum::<f64>()
    }

    /// Tries one change at a time, and keeps it if it helps: a random item takes the place of one in a pair, alone or with
    /// one of its closest partners. If an item is in another pair already, the two change places.
    fn improve(&self, pairs: &mut Vec<Pair>, rng: &mut impl Rng) {
        let mut neighbours = self.groups.each_ref().map(|group| vec![None; group.len()]);
        let mut least = self.cost(pairs);
        for _ in 0..MOVES {
            let (mut next, place, side) =
                (pairs.clone(), rng.random_range(0..pairs.len()), rng.random_range(0..2));
            let mut put = |side: usize, item: usize| {
                if let Some(other) = next.iter().position(|pair| pair[side] == item) {
                    next[other][side] = next[place][side];
                }
                next[place][side] = item;
            };
            let item = rng.random_range(0..self.groups[side].len());
            put(side, item);
            if rng.random_bool(0.5) {
                let near = neighbours[side][item]
                    .get_or_insert_with(|| self.nearest(side, item, NEIGHBOURS, |_| true));
                near.get(rng.random_range(0..NEIGHBOURS) % near.len().max(1))
                    .into_iter()
                    .for_each(|&partner| put(1 - side, partner));
            }
            let cost = self.cost(&next);
            if cost < least {
                (*pairs, least) = (next, cost);
            }
        }
    }
}
