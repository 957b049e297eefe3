//! A linear layer.

use super::tensors::Tensors;
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};

/// Rows are multiplied this many at a time, by this many strips.
const BATCH: usize = 24;
const STRIPS: usize = 8;

const LOWEST: Floats = Floats::splat(f32::NEG_INFINITY);

/// From `INPUTS` times sixteen numbers to strips of sixteen.
pub(super) struct Linear<const INPUTS: usize> {
    matrix: Matrix<INPUTS>,
    bias: Vec<Floats>,
}

/// A layer's weights as published.
pub(super) struct Weights {
    weights: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Weights {
    /// A layer that chooses among its outputs. The rest of its last strip can never be the largest.
    pub fn for_choice<const INPUTS: usize>(&self) -> Linear<INPUTS> {
        self.layer(self.bias.len().div_ceil(LANES), f32::NEG_INFINITY)
    }

    /// A layer whose outputs are filled up with zeros to so many strips.
    pub fn with_zeros_to<const INPUTS: usize>(&self, strips: usize) -> Linear<INPUTS> {
        self.layer(strips, 0.0)
    }

    /// Of the layer's outputs the first `used` count.
    pub fn take(tensors: &mut Tensors, inputs: usize, used: usize) -> Option<Self> {
        let mut weights = tensors.take_rows("W", inputs).filter(|weights| weights.len() >= used * inputs)?;
        let mut bias = tensors.take("b", &[weights.len() / inputs])?;
        weights.truncate(used * inputs);
        bias.truncate(used);
        Some(Self { weights, bias, inputs })
    }

    fn layer<const INPUTS: usize>(&self, strips: usize, filler: f32) -> Linear<INPUTS> {
        let weight = |output: usize, input: usize| {
            self.weights
                .get(output * self.inputs + input)
                .filter(|_| input < self.inputs)
                .copied()
                .unwrap_or(0.0)
        };
        let bias =
            |strip| Floats::from_fn(|lane| self.bias.get(strip * LANES + lane).copied().unwrap_or(filler));
        Linear { matrix: Matrix::new(strips, weight), bias: (0..strips).map(bias).collect() }
    }
}

impl<const INPUTS: usize> Linear<INPUTS> {
    /// Appends the outputs for each row. The layer has `OUTPUTS` strips.
    pub fn apply<const OUTPUTS: usize>(
        &self,
        instructions: Instructions,
        rows: &[Row<INPUTS>],
        outputs: &mut Vec<Row<OUTPUTS>>,
    ) {
        instructions.run(
            #[inline(always)]
            || {
                let (mut sums, mut vector) = ([[Sums::ZERO; OUTPUTS]; BATCH], [Floats::ZERO; OUTPUTS]);
                for rows in rows.chunks(BATCH) {
                    self.matrix.multiply(instructions, rows, 0..OUTPUTS, sums.as_flattened_mut());
                    for (row, sums) in rows.iter().zip(&sums) {
                        for (strip, output) in vector.iter_mut().enumerate() {
                            *output = self.output(row, strip, &sums[strip]);
                        }
                        outputs.push_mut(Row::ZERO).set(&vector);
                    }
                }
            },
        );
    }

    /// Appends the position of each row's largest output.
    pub fn choose(&self, instructions: Instructions, rows: &[Row<INPUTS>], choices: &mut Vec<usize>) {
        instructions.run(
            #[inline(always)]
            || {
                let mut sums = [Sums::ZERO; BATCH * STRIPS];
                for rows in rows.chunks(BATCH) {
                    let mut best = [Best::NONE; BATCH];
                    for first in (0..self.bias.len()).step_by(STRIPS) {
                        let strips = first..self.bias.len().min(first + STRIPS);
                        self.matrix.multiply(instructions, rows, strips.clone(), &mut sums);
                        for ((row, best), sums) in rows.iter().zip(&mut best).zip(sums.chunks(strips.len())) {
                            let mut found = *best;
                            for (strip, sums) in strips.clone().zip(sums) {
                                found.meet(strip, self.output(row, strip, sums));
                            }
                            *best = found;
                        }
                    }
                    for best in &best[..rows.len()] {
                        choices.push(best.position());
                    }
                }
            },
        );
    }

    /// The position of a row's largest output, once `penalties` are added to the first sixteen.
    #[inline(always)]
    pub fn choose_for_one(
        &self,
        instructions: Instructions,
        row: &Row<INPUTS>,
        mut penalties: Floats,
    ) -> usize {
        let (mut sums, mut best) = ([Sums::ZERO; STRIPS], Best::NONE);
        for first in (0..self.bias.len()).step_by(STRIPS) {
            let strips = first..self.bias.len().min(first + STRIPS);
            self.matrix.multiply(instructions, std::slice::from_ref(row), strips.clone(), &mut sums);
            for (strip, sums) in strips.zip(&sums) {
                best.meet(strip, self.output(row, strip, sums) + penalties);
                penalties = Floats::ZERO;
            }
        }
        best.position()
    }

    #[inline(always)]
    fn output(&self, row: &Row<INPUTS>, strip: usize, sums: &Sums) -> Floats {
        self.bias[strip] + self.matrix.outputs(row, strip, sums)
    }
}

/// In each lane the largest score so far, and the first strip that had it.
#[derive(Clone, Copy)]
struct Best {
    scores: Floats,
    strips: Floats,
}

impl Best {
    const NONE: Self = Self { scores: LOWEST, strips: Floats::ZERO };

    #[inline(always)]
    fn meet(&mut self, strip: usize, scores: Floats) {
        let (old, strip) = (*self, strip as u16);
        let is_better =
            Floats::from_fn(|lane| if scores.0[lane] > old.scores.0[lane] { f32::from(strip) } else { 0.0 });
        *self = Self { scores: scores.max(old.scores), strips: is_better.max(old.strips) };
    }

    #[inline(always)]
    fn position(&self) -> usize {
        let largest = self.scores.largest();
        let below_zero = Floats::ZERO - self.strips * LANES as f32 - Floats::from_fn(|lane| lane as f32);
        let of_largest = Floats::from_fn(|lane| {
            if self.scores.0[lane] < largest { f32::NEG_INFINITY } else { below_zero.0[lane] }
        });
        -of_largest.largest() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_the_largest_outputs_is_chosen_among_any_number() {
        for (outputs, largest) in [(1, vec![0]), (20, vec![19]), (300, vec![135, 140, 151, 299])] {
            let bias =
                (0..outputs).map(|output| if largest.contains(&output) { -1.0 } else { -2.0 }).collect();
            let layer = Weights { weights: vec![0.0; outputs], bias, inputs: 1 }.for_choice::<1>();
            let mut choices = vec![layer.choose_for_one(Instructions::default(), &Row::ZERO, Floats::ZERO)];
            layer.choose(Instructions::default(), &[Row::ZERO; 30], &mut choices);
            assert_eq!(choices, [largest[0]; 31]);
        }
    }
}
