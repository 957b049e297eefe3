//! Attention between the words of one sentence. A head is one group of numbers.

use std::ops::Range;

use crate::arithmetic::{Floats, GROUP, Group, LANES};

/// A word sees, and can depend on, no word further away than this. So time grows linearly with a sentence's length.
const REACH: usize = 80;

/// The blocks of sixteen words that a reach can touch.
const BLOCKS: usize = 2 * REACH / LANES + 2;

#[inline(always)]
pub(super) fn reach(word: usize, length: usize) -> Range<usize> {
    word.saturating_sub(REACH)..length.min(word + REACH + 1)
}

/// Rotary positions, by which the scorer of heads tells how far apart two words are: the cosine and sine of the
/// angle by which each pair of a head's numbers turns from one word to the next.
pub(super) struct Turns(pub Group);

impl Turns {
    /// Turns some groups of each word by its place in the sentence.
    #[inline(always)]
    pub fn apply<const N: usize>(&self, words: &mut [[Group; N]], groups: Range<usize>) {
        let mut angle = [Floats::splat(1.0), Floats::ZERO];
        for word in words {
            for group in &mut word[groups.clone()] {
                *group = turned(group, &angle);
            }
            angle = turned(&angle, &self.0);
        }
    }
}

#[inline(always)]
fn turned(&[first, second]: &Group, &[cosine, sine]: &Group) -> Group {
    [first * cosine - second * sine, first * sine + second * cosine]
}

/// One group of each word, laid out so that a query meets a block of sixteen words at once.
#[derive(Default)]
pub(super) struct Keys(Vec<[Floats; GROUP]>);

impl Keys {
    #[inline(always)]
    pub fn set<const N: usize>(&mut self, words: &[[Group; N]], group: usize) {
        self.0.resize(words.len().div_ceil(LANES), [Floats::ZERO; GROUP]);
        for (block, words) in self.0.iter_mut().zip(words.chunks(LANES)) {
            for (lane, word) in (0..LANES).zip(words) {
                for (number, floats) in block.iter_mut().enumerate() {
                    floats.0[lane] = word[group][number / LANES].0[number % LANES];
                }
            }
        }
    }

    /// The lanes past the last word hold nothing of use.
    #[inline(always)]
    pub fn products(&self, block: usize, query: &Group) -> Floats {
        let (keys, mut sums) = (&self.0[block], [Floats::ZERO; 2]);
        for number in 0..LANES {
            sums[0] = sums[0] + keys[number] * query[0].0[number];
            sums[1] = sums[1] + keys[LANES + number] * query[1].0[number];
        }
        sums[0] + sums[1]
    }

    /// The mean of one group of the words in a range, each weighted by how well its key fits the query.
    #[inline(always)]
    pub fn attend<const N: usize>(
        &self,
        query: &Group,
        words: &[[Group; N]],
        range: Range<usize>,
        group: usize,
    ) -> Group {
        let (first, scale) = (range.start / LANES, (GROUP as f32).sqrt().recip());
        let mut shares = [Floats::ZERO; BLOCKS];
        let shares = &mut shares[..range.end.div_ceil(LANES) - first];
        let mut largest = Floats::splat(f32::NEG_INFINITY);
        for (block, scores) in (first..).zip(shares.iter_mut()) {
            let products = self.products(block, query) * scale;
            let [start, end] = [range.start, range.end].map(|word| word as f32 - (block * LANES) as f32);
            let is_inside = |lane| (lane as f32 >= start) & ((lane as f32) < end);
            *scores =
                Floats::from_fn(|lane| if is_inside(lane) { products.0[lane] } else { f32::NEG_INFINITY });
            largest = largest.max(*scores);
        }
        let (largest, mut total) = (Floats::splat(largest.largest()), Floats::ZERO);
        for share in shares.iter_mut() {
            *share = (*share - largest).exp();
            total = total + *share;
        }
        let mut sum = [Floats::ZERO; 2];
        for (place, word) in (range.start % LANES..).zip(&words[range]) {
            let share = shares[place / LANES].0[place % LANES];
            sum = [sum[0] + word[group][0] * share, sum[1] + word[group][1] * share];
        }
        let factor = total.sum().recip();
        [sum[0] * factor, sum[1] * factor]
    }
}
