//! A layer of a network in 8-bit integers.
//!
//! Libraries for such products either let 16-bit sums saturate, which makes a result depend on the processor,
//! or widen each pair of products, which doubles the multiplications where there is no VNNI. Here the weights
//! are rounded so that sixteen products fit in 16 bits.

mod kernel;

pub(crate) use self::kernel::ByteRow;
use self::kernel::{Block, STEPS, Strip};
use super::floats::{Floats, LANES, ROUNDER};
use super::instructions::Instructions;

/// Inputs and outputs come in groups of this many.
pub(crate) const GROUP: usize = 2 * LANES;
pub(crate) type Group = [Floats; 2];

/// The largest integer of an input. With seven bits, signed and unsigned instructions agree.
const LARGEST: u8 = 127;

/// So many rows are multiplied at a time, so that they and their outputs stay in the processor's cache.
const ROWS: usize = 48;

impl<const N: usize> ByteRow<N> {
    #[inline(always)]
    pub fn new(vector: &[Group; N]) -> Self {
        let (mut largest, mut opposite) = (vector[0][0], Floats::ZERO - vector[0][0]);
        for floats in vector.as_flattened() {
            (largest, opposite) = (largest.max(*floats), opposite.max(Floats::ZERO - *floats));
        }
        let least = -opposite.largest();
        let step = (largest.largest() - least + 1e-20) / f32::from(LARGEST);
        let (factor, mut integers) = (step.recip(), [[[0; 4]; STEPS]; N]);
        for (integers, group) in integers.iter_mut().zip(vector) {
            for (at, integer) in integers.as_flattened_mut().iter_mut().enumerate() {
                *integer = ((group[at / LANES].0[at % LANES] - least) * factor + ROUNDER).to_bits() as u8;
            }
        }
        Self { integers, least, step }
    }
}

/// Weights and biases from `IN` groups of inputs to `OUT` groups of outputs.
pub(crate) struct ByteLayer<const IN: usize, const OUT: usize>(Vec<[Strip<IN>; 2]>);

impl<const IN: usize, const OUT: usize> ByteLayer<IN, OUT> {
    /// Takes each output's integers in turn, and what one unit of them is worth. Nothing if a sum could overflow.
    pub fn new(integers: &[i8], units: [Group; OUT], bias: [Group; OUT]) -> Option<Self> {
        let mut strips = Vec::with_capacity(OUT);
        let mut outputs = integers.as_chunks::<4>().0.chunks_exact(IN * STEPS);
        for (units, bias) in units.into_iter().zip(bias) {
            let blocks = [[Block([[0; 4]; LANES]); STEPS]; IN];
            let pair = [0, 1].map(|half| Strip {
                blocks,
                units: units[half],
                totals: Floats::ZERO,
                bias: bias[half],
            });
            for strip in strips.push_mut(pair) {
                for lane in 0..LANES {
                    let weights = outputs.next().filter(|weights| kernel::fits(weights, LARGEST))?;
                    for (block, four) in strip.blocks.as_flattened_mut().iter_mut().zip(weights) {
                        block.0[lane] = *four;
                    }
                    let total: i32 = weights.as_flattened().iter().copied().map(i32::from).sum();
                    strip.totals.0[lane] = total as f32 * strip.units.0[lane];
                }
            }
        }
        Some(Self(strips))
    }

    /// Writes each row's outputs.
    pub fn fill(&self, instructions: Instructions, rows: &[ByteRow<IN>], outputs: &mut [[Group; OUT]]) {
        for (rows, outputs) in rows.chunks(ROWS).zip(outputs.chunks_mut(ROWS)) {
            kernel::multiply(instructions, rows, &self.0, outputs.as_flattened_mut());
        }
    }

    /// Gives `take` each row's number and outputs, for which `room` is the memory.
    #[inline(always)]
    pub fn each(
        &self,
        instructions: Instructions,
        rows: &[ByteRow<IN>],
        room: &mut Vec<[Group; OUT]>,
        mut take: impl FnMut(usize, &mut [Group; OUT]),
    ) {
        room.resize(rows.len().min(ROWS), [[Floats::ZERO; 2]; OUT]);
        for (start, rows) in (0..).step_by(ROWS).zip(rows.chunks(ROWS)) {
            self.fill(instructions, rows, room);
            for (row, outputs) in room[..rows.len()].iter_mut().enumerate() {
                take(start + row, outputs);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUTS: usize = 2 * GROUP;

    fn layer(weight: impl Fn(usize, usize) -> i8) -> Option<ByteLayer<2, 3>> {
        let integers: Vec<_> = (0..3 * GROUP * INPUTS).map(|at| weight(at / INPUTS, at % INPUTS)).collect();
        ByteLayer::new(&integers, [[Floats::splat(0.5); 2]; 3], [[Floats::splat(3.0); 2]; 3])
    }

    /// Each row's inputs must run from -7 to 120, so that they are not rounded, and the outputs are exact.
    fn check(rows: usize, input: impl Fn(usize, usize) -> f32, weight: impl Fn(usize, usize) -> i8) {
        let vector = |row| {
            [0, 2].map(|first| {
                [first, first + 1].map(|half| Floats::from_fn(|lane| input(row, half * LANES + lane)))
            })
        };
        let rounded: Vec<_> = (0..rows).map(|row| ByteRow::new(&vector(row))).collect();
        for instructions in Instructions::available() {
            let mut seen = 0;
            layer(&weight).unwrap().each(instructions, &rounded, &mut Vec::new(), |row, outputs| {
                for (output, found) in outputs.as_flattened().iter().flat_map(|floats| floats.0).enumerate() {
                    let sum: f32 = (0..INPUTS).map(|at| input(row, at) * f32::from(weight(output, at))).sum();
                    assert_eq!(
                        found,
                        0.5 * sum + 3.0,
                        "{instructions}: row {row} of {rows}, output {output}"
                    );
                }
                seen += 1;
            });
            assert_eq!(seen, rows);
        }
    }

    #[test]
    fn products_of_any_number_of_rows_are_exact() {
        let input = |row: usize, at: usize| {
            [0, 127].get(at).map_or((row * 97 + at * at) % 128, |end| *end) as f32 - 7.0
        };
        for rows in (0..=13).chain([ROWS + 5]) {
            check(rows, input, |output, at| ((output * at + output + 3 * at) % 31) as i8 - 15);
        }
    }

    #[test]
    fn the_largest_sums_do_not_overflow_and_larger_ones_are_refused() {
        let input = |_, at| if at == INPUTS - 1 { -7.0 } else { 120.0 };
        let sign = |output: usize| if output.is_multiple_of(2) { 1 } else { -1 };
        let weight =
            |last, output, at: usize| sign(output) * [127, 127, 127, 127, last].get(at % GROUP).unwrap_or(&0);
        check(7, input, |output, at| weight(4, output, at));
        assert!(layer(|output, at| weight(5, output, at)).is_none());
    }
}
