//! One layer of a transformer: a block of attention, and then one of hidden units.

use std::ops::Range;

use super::attention::{Keys, reach};
use super::weights::Weights;
use crate::arithmetic::{ByteLayer, ByteRow, Floats, GROUP, Group, Instructions};

pub(crate) const fn zeros<const WIDTH: usize>() -> [Group; WIDTH] {
    [[Floats::ZERO; 2]; WIDTH]
}

/// `PARTS` is three times the width: each head's query, then each head's key, then each head's value.
pub(crate) struct Layer<const WIDTH: usize, const PARTS: usize, const HIDDEN: usize> {
    attention: Block<WIDTH, PARTS, WIDTH>,
    hidden: Block<WIDTH, HIDDEN, HIDDEN>,
}

#[derive(Default)]
pub(crate) struct Workspace<const WIDTH: usize, const PARTS: usize, const HIDDEN: usize> {
    pub rows: Vec<ByteRow<WIDTH>>,
    hidden_rows: Vec<ByteRow<HIDDEN>>,
    vectors: Vec<[Group; WIDTH]>,
    parts: Vec<[Group; PARTS]>,
    hidden: Vec<[Group; HIDDEN]>,
    keys: Keys,
}

impl<const WIDTH: usize, const PARTS: usize, const HIDDEN: usize> Layer<WIDTH, PARTS, HIDDEN> {
    pub fn decode(weights: &Weights, number: usize) -> Option<Self> {
        Some(Self {
            attention: Block::decode(weights, 2 * number)?,
            hidden: Block::decode(weights, 2 * number + 1)?,
        })
    }

    #[inline(always)]
    pub fn apply(
        &self,
        instructions: Instructions,
        sentences: &[Range<usize>],
        states: &mut [[Group; WIDTH]],
        workspace: &mut Workspace<WIDTH, PARTS, HIDDEN>,
    ) {
        let Workspace { rows, hidden_rows, vectors, parts, hidden, keys } = workspace;
        self.attention.blend(sentences, states, rows);
        parts.resize(states.len(), zeros());
        self.attention.first.fill(instructions, rows, parts);
        rows.clear();
        for sentence in sentences {
            let words = &parts[sentence.clone()];
            vectors.resize(words.len(), zeros());
            for head in 0..WIDTH {
                keys.set(words, WIDTH + head);
                for (word, mixed) in vectors.iter_mut().enumerate() {
                    mixed[head] =
                        keys.attend(&words[word][head], words, reach(word, words.len()), 2 * WIDTH + head);
                }
            }
            for mixed in vectors.iter() {
                rows.push(ByteRow::new(mixed));
            }
        }
        self.attention.finish(instructions, rows, states, vectors);

        self.hidden.blend(sentences, states, rows);
        hidden_rows.clear();
        self.hidden.first.each(
            instructions,
            rows,
            hidden,
            #[inline(always)]
            |_, hidden| {
                for floats in hidden.as_flattened_mut() {
                    *floats = hard_swish(*floats);
                }
                hidden_rows.push(ByteRow::new(hidden));
            },
        );
        self.hidden.finish(instructions, hidden_rows, states, vectors);
    }
}

#[inline(always)]
fn hard_swish(floats: Floats) -> Floats {
    let share = (floats * (1.0 / 6.0) + Floats::splat(0.5)).max(Floats::ZERO);
    floats * Floats::from_fn(|lane| if share.0[lane] < 1.0 { share.0[lane] } else { 1.0 })
}

/// Widens each word's state, and adds what the layer makes of that to what it keeps of the state.
struct Block<const WIDTH: usize, const WIDE: usize, const NARROW: usize> {
    /// The shares that each number takes from the word before, from its own word, and from the word after.
    blend: [[Group; WIDTH]; 3],
    first: ByteLayer<WIDTH, WIDE>,
    second: ByteLayer<NARROW, WIDTH>,
    kept: [Group; WIDTH],
}

impl<const WIDTH: usize, const WIDE: usize, const NARROW: usize> Block<WIDTH, WIDE, NARROW> {
    fn decode(weights: &Weights, number: usize) -> Option<Self> {
        let name = |part| format!("blocks.{number}.{part}");
        Some(Self {
            blend: weights.vectors(&name("blend"))?,
            first: weights.layer(&name("first"))?,
            second: weights.layer(&name("second"))?,
            kept: weights.groups(&name("kept"))?,
        })
    }

    /// Fills `rows` with each word's state, blended with its neighbours'.
    #[inline(always)]
    fn blend(&self, sentences: &[Range<usize>], states: &[[Group; WIDTH]], rows: &mut Vec<ByteRow<WIDTH>>) {
        let zero = zeros();
        rows.clear();
        for sentence in sentences {
            let states = &states[sentence.clone()];
            for word in 0..states.len() {
                let words = [word.wrapping_sub(1), word, word + 1].map(|at| states.get(at).unwrap_or(&zero));
                let mut blended = zero;
                for (at, floats) in blended.as_flattened_mut().iter_mut().enumerate() {
                    for (state, shares) in words.iter().zip(&self.blend) {
                        *floats = *floats + state.as_flattened()[at] * shares.as_flattened()[at];
                    }
                }
                rows.push(ByteRow::new(&blended));
            }
        }
    }

    #[inline(always)]
    fn finish(
        &self,
        instructions: Instructions,
        rows: &[ByteRow<NARROW>],
        states: &mut [[Group; WIDTH]],
        room: &mut Vec<[Group; WIDTH]>,
    ) {
        self.second.each(
            instructions,
            rows,
            room,
            #[inline(always)]
            |word, added| {
                let state = states[word].as_flattened_mut().iter_mut();
                for ((floats, kept), added) in state.zip(self.kept.as_flattened()).zip(added.as_flattened()) {
                    *floats = *floats * *kept + *added;
                }
                normalise(&mut states[word]);
            },
        );
    }
}

/// Gives the numbers a mean of 0 and a variance of 1.
#[inline(always)]
pub(crate) fn normalise<const WIDTH: usize>(vector: &mut [Group; WIDTH]) {
    let (count, mut sum, mut squares) = ((WIDTH * GROUP) as f32, Floats::ZERO, Floats::ZERO);
    for floats in vector.as_flattened() {
        sum = sum + *floats;
    }
    let mean = Floats::splat(sum.sum() / count);
    for floats in vector.as_flattened_mut() {
        *floats = *floats - mean;
        squares = squares + *floats * *floats;
    }
    let factor = (squares.sum() / count + 1e-6).sqrt().recip();
    for floats in vector.as_flattened_mut() {
        *floats = *floats * factor;
    }
}
