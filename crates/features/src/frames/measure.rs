//! Uniformity (Padó and Boleda Torrent 2003) of one frame, and its controls.

use diathesis_learn::Rng;
use diathesis_learn::stats::{entropy, mean};
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

/// The mean cosine over all pairs of different verbs, whose vectors count their patterns.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Uniformity {
    /// With equal weights.
    pub(super) nu: Option<f64>,
    /// With each pair weighted by the product of its vectors' lengths.
    pub(super) wu: Option<f64>,
}

/// A frame's instances as numbered patterns, verb after verb.
#[derive(Debug, Default)]
pub(super) struct Frame {
    patterns: Vec<usize>,
    /// The instances of each verb; never 0.
    sizes: Vec<usize>,
    /// The count of each pattern. Shuffling leaves it as it is.
    counts: Vec<u64>,
}

impl Frame {
    /// From each verb's patterns.
    pub(super) fn new<'a>(verbs: impl IntoIterator<Item: IntoIterator<Item = &'a str>>) -> Self {
        let (mut frame, mut numbers) = (Self::default(), FxHashMap::default());
        for verb in verbs {
            let before = frame.patterns.len();
            for pattern in verb {
                let next = numbers.len();
                frame.patterns.push(*numbers.entry(pattern).or_insert(next));
            }
            frame.sizes.push(frame.patterns.len() - before);
        }
        frame.counts = vec![0; numbers.len()];
        frame.patterns.iter().for_each(|&pattern| frame.counts[pattern] += 1);
        frame
    }

    pub(super) fn verbs(&self) -> u64 {
        self.sizes.len() as u64
    }

    pub(super) fn instances(&self) -> u64 {
        self.patterns.len() as u64
    }

    /// A frame with one verb has none.
    pub(super) fn uniformity(&self) -> Uniformity {
        self.uniformity_of(&self.patterns)
    }

    /// The mean over some shuffles of the instances among the verbs, each of which keeps its size.
    pub(super) fn shuffled(&self, shuffles: u32, rng: &mut Rng) -> Uniformity {
        let mut patterns = self.patterns.clone();
        let all = Vec::from_iter((0..shuffles).map(|_| {
            patterns.shuffle(rng);
            self.uniformity_of(&patterns)
        }));
        Uniformity {
            nu: mean(all.iter().filter_map(|one| one.nu)),
            wu: mean(all.iter().filter_map(|one| one.wu)),
        }
    }

    /// The entropy of the patterns, in bits.
    pub(super) fn entropy(&self) -> f64 {
        entropy(self.counts.iter().copied())
    }

    /// Each verb meets all earlier ones at once, through the sums of their vectors and of their unit vectors.
    fn uniformity_of(&self, mut patterns: &[usize]) -> Uniformity {
        let [mut vector, mut earlier, mut earlier_units] = [(); 3].map(|()| vec![0.0_f64; self.counts.len()]);
        let (mut cosines, mut products, mut weights, mut lengths) = (0.0, 0.0, 0.0, 0.0);
        for &size in &self.sizes {
            let (of_verb, rest) = patterns.split_at(size);
            patterns = rest;
            // Each pattern recurs as often as its count, which supplies the verb's factor of a dot product.
            let dot = |other: &[f64]| of_verb.iter().map(|&pattern| other[pattern]).sum::<f64>();
            of_verb.iter().for_each(|&pattern| vector[pattern] += 1.0);
            let length = dot(&vector).sqrt();
            cosines += dot(&earlier_units) / length;
            products += dot(&earlier);
            weights += length * lengths;
            lengths += length;
            for &pattern in of_verb {
                let count = std::mem::take(&mut vector[pattern]);
                earlier[pattern] += count;
                earlier_units[pattern] += count / length;
            }
        }
        let pairs = (self.sizes.len() * self.sizes.len().saturating_sub(1) / 2) as f64;
        let share = |sum: f64, whole: f64| (whole > 0.0).then(|| (sum / whole).min(1.0));
        Uniformity { nu: share(cosines, pairs), wu: share(products, weights) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_measures_match_a_hand_calculation() {
        // The vectors (3, 4), (0, 2) and (1, 0) have lengths 5, 2 and 1, and their pairs the cosines 0.8, 0.6 and 0.
        let Uniformity { nu, wu } =
            Frame::new([vec!["a", "b", "a", "b", "a", "b", "b"], vec!["b", "b"], vec!["a"]]).uniformity();
        assert!((nu.unwrap() - 1.4 / 3.0).abs() < 1e-12);
        assert!((wu.unwrap() - (10.0 * 0.8 + 5.0 * 0.6) / 17.0).abs() < 1e-12);
        let apart = Frame::new([["a", "a"], ["b", "b"]]);
        assert_eq!((apart.uniformity(), apart.entropy()), (Uniformity { nu: Some(0.0), wu: Some(0.0) }, 1.0));
        assert_eq!(Frame::new([["a", "b"]]).uniformity(), Uniformity { nu: None, wu: None });
    }

    #[test]
    fn shuffling_approaches_the_mean_over_all_deals() {
        // Of the six deals of aabb to two verbs, two keep the patterns apart and four mix them evenly.
        let shuffled =
            Frame::new([["a", "a"], ["b", "b"]]).shuffled(20_000, &mut diathesis_learn::rng(1, ""));
        assert!((shuffled.nu.unwrap() - 4.0 / 6.0).abs() < 0.015);
    }
}
