//! A residual maxout convolution over three words, by Winograd's minimal filtering.
//!
//! Four outputs in a row take twelve matrix products when done directly. Seen as a product of polynomials,
//! they take six: one at each of the points 0, ±`NEAR`, ±`FAR` and infinity.

use std::ops::Range;

use super::layer::{Layer, Normaliser, PIECES, Vector};
use crate::arithmetic::{Floats, Instructions, Matrix, Row, Sums};

/// These points magnify rounding errors less than the usual 1 and 2.
const NEAR: f32 = 2.0 / 3.0;
const FAR: f32 = 1.5;
const NEAR_SQUARED: f32 = NEAR * NEAR;
const FAR_SQUARED: f32 = FAR * FAR;

/// The outputs and the inputs of a tile. It has a point for each input.
const OUTPUTS: usize = 4;
const POINTS: usize = OUTPUTS + 2;

/// Tiles are multiplied this many at a time.
const BATCH: usize = 36;

const LOWEST: Floats = Floats::splat(f32::NEG_INFINITY);

pub(super) struct Convolution<const G: usize> {
    matrices: [Matrix<G>; POINTS],
    bias: Vec<Floats>,
    normaliser: Normaliser<G>,
}

pub(super) struct Workspace<const G: usize> {
    /// The vectors that each tile reads: six, or fewer at the end of a run.
    tiles: Vec<Range<usize>>,
    rows: Box<[[Row<G>; BATCH]; POINTS]>,
    sums: Box<[[[Sums; PIECES]; BATCH]; POINTS]>,
    largest: Box<[[Vector<G>; OUTPUTS]; BATCH]>,
}

impl<const G: usize> Default for Workspace<G> {
    fn default() -> Self {
        Self {
            tiles: Vec::new(),
            rows: Box::new([[Row::ZERO; BATCH]; POINTS]),
            sums: Box::new([[[Sums::ZERO; PIECES]; BATCH]; POINTS]),
            largest: Box::new([[[Floats::ZERO; G]; OUTPUTS]; BATCH]),
        }
    }
}

impl<const G: usize> Convolution<G> {
    pub fn new(layer: Layer<G>) -> Self {
        let at = |point: f32, other_squared: f32| {
            let squared = point * point;
            [1.0, point, squared].map(|power| power / (2.0 * squared * (squared - other_squared)))
        };
        let blends = [
            [1.0, 0.0, 0.0],
            at(NEAR, FAR_SQUARED),
            at(-NEAR, FAR_SQUARED),
            at(FAR, NEAR_SQUARED),
            at(-FAR, NEAR_SQUARED),
            [0.0, 0.0, 1.0],
        ];
        let matrices = blends.map(|blend| {
            Matrix::new(G * PIECES, |output, input| {
                (0..3).map(|side| blend[side] * layer.weight(output, side, input)).sum()
            })
        });
        Self { matrices, bias: layer.bias, normaliser: layer.normaliser }
    }

    /// Replaces each run of vectors by the outputs for all but its first and last, and shortens it by two.
    ///
    /// Tiles are counted from the start of their run and read nothing outside it, so that not even the
    /// rounding depends on the other runs.
    pub fn apply(
        &self,
        instructions: Instructions,
        vectors: &mut [Vector<G>],
        runs: &mut [Range<usize>],
        workspace: &mut Workspace<G>,
    ) {
        let mut tiles = std::mem::take(&mut workspace.tiles);
        tiles.clear();
        for run in runs {
            let end = run.end;
            run.end -= 2;
            tiles.extend(run.clone().step_by(OUTPUTS).map(|start| start..end.min(start + POINTS)));
        }
        for tiles in tiles.chunks(BATCH) {
            evaluate(instructions, vectors, tiles, workspace);
            for group in 0..G {
                let strips = group * PIECES..(group + 1) * PIECES;
                for (point, matrix) in self.matrices.iter().enumerate() {
                    let rows = &workspace.rows[point][..tiles.len()];
                    matrix.multiply(
                        instructions,
                        rows,
                        strips.clone(),
                        workspace.sums[point].as_flattened_mut(),
                    );
                }
                self.interpolate(instructions, group, tiles.len(), workspace);
            }
            self.normalise(instructions, vectors, tiles, workspace);
        }
        workspace.tiles = tiles;
    }

    /// Turns the products at the six points into four outputs, and keeps the largest piece of each.
    fn interpolate(
        &self,
        instructions: Instructions,
        group: usize,
        tiles: usize,
        workspace: &mut Workspace<G>,
    ) {
        let Workspace { rows, sums, largest, .. } = workspace;
        instructions.run(
            #[inline(always)]
            || {
                for piece in 0..PIECES {
                    let strip = group * PIECES + piece;
                    let (mut units, bias) = ([Floats::ZERO; POINTS], self.bias[strip]);
                    for (units, matrix) in units.iter_mut().zip(&self.matrices) {
                        *units = matrix.units(strip);
                    }
                    for (tile, largest) in largest.iter_mut().enumerate().take(tiles) {
                        let mut at = [Floats::ZERO; POINTS];
                        for (point, at) in at.iter_mut().enumerate() {
                            *at = sums[point][tile][piece].floats() * units[point] * rows[point][tile].unit;
                        }
                        let (near_even, near_odd) = (at[1] + at[2], at[1] - at[2]);
                        let (far_even, far_odd) = (at[3] + at[4], at[3] - at[4]);
                        let outputs = [
                            at[0] + near_even + far_even,
                            near_odd * NEAR + far_odd * FAR,
                            near_even * NEAR_SQUARED + far_even * FAR_SQUARED,
                            near_odd * (NEAR * NEAR_SQUARED) + far_odd * (FAR * FAR_SQUARED) + at[5],
                        ];
                        for (largest, output) in largest.iter_mut().zip(outputs) {
                            let earlier = if piece == 0 { &LOWEST } else { &largest[group] };
                            largest[group] = (output + bias).max(*earlier);
                        }
                    }
                }
            },
        );
    }

    /// An output takes the place of the first of its three inputs, which no later tile reads.
    fn normalise(
        &self,
        instructions: Instructions,
        vectors: &mut [Vector<G>],
        tiles: &[Range<usize>],
        workspace: &Workspace<G>,
    ) {
        instructions.run(
            #[inline(always)]
            || {
                for (tile, largest) in tiles.iter().zip(workspace.largest.iter()) {
                    for (position, largest) in (tile.start..tile.end - 2).zip(largest) {
                        let (before, after) = vectors.split_at_mut(position + 1);
                        self.normaliser.add(largest, &after[0], &mut before[position]);
                    }
                }
            },
        );
    }
}

/// Blends each tile's inputs into a row for each point.
fn evaluate<const G: usize>(
    instructions: Instructions,
    vectors: &[Vector<G>],
    tiles: &[Range<usize>],
    workspace: &mut Workspace<G>,
) {
    instructions.run(
        #[inline(always)]
        || {
            let zero = [Floats::ZERO; G];
            let mut blends = [zero; POINTS];
            for (index, tile) in tiles.iter().enumerate() {
                let mut inputs = [&zero; POINTS];
                for (input, vector) in inputs.iter_mut().zip(&vectors[tile.clone()]) {
                    *input = vector;
                }
                for group in 0..G {
                    let mut at = [Floats::ZERO; POINTS];
                    for (at, input) in at.iter_mut().zip(inputs) {
                        *at = input[group];
                    }
                    let (near_even, near_odd) = (at[4] - at[2] * FAR_SQUARED, at[3] * NEAR - at[1] * FAR);
                    let (far_even, far_odd) = (at[4] - at[2] * NEAR_SQUARED, at[3] * FAR - at[1] * NEAR);
                    blends[0][group] = at[0] + at[4] - at[2] * (NEAR_SQUARED + FAR_SQUARED);
                    blends[1][group] = near_even + near_odd;
                    blends[2][group] = near_even - near_odd;
                    blends[3][group] = far_even + far_odd;
                    blends[4][group] = far_even - far_odd;
                    blends[5][group] = at[1] + at[5] - at[3] * (NEAR_SQUARED + FAR_SQUARED);
                }
                let mut lengths = [0.0; POINTS];
                for (length, blend) in lengths.iter_mut().zip(&blends) {
                    *length = Row::length(blend);
                }
                for ((rows, blend), length) in workspace.rows.iter_mut().zip(&blends).zip(lengths) {
                    rows[index].set_with_length(blend, length);
                }
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::super::tensors::{Maxout, vector};
    use super::*;

    const WIDTH: usize = 96;

    fn noise(count: usize, seed: u64) -> Vec<f32> {
        (0..count as u64)
            .map(|at| crate::spacy::hash::row_hashes(at, seed)[0] as f32 / u32::MAX as f32 - 0.5)
            .collect()
    }

    fn layer() -> Layer<6> {
        Layer::new(
            Maxout { width: WIDTH, pieces: 3 },
            noise(288 * 288, 1),
            &noise(288, 2),
            &noise(96, 3),
            &noise(96, 4),
        )
    }

    /// One output by the definition, from the 288 numbers of three words.
    fn direct(window: &[f32]) -> Vec<f32> {
        let (weights, bias, gain, shift) = (noise(288 * 288, 1), noise(288, 2), noise(96, 3), noise(96, 4));
        let product = |row: &[f32]| row.iter().zip(window).map(|(weight, input)| weight * input).sum::<f32>();
        let outputs: Vec<f32> =
            weights.chunks(288).zip(bias).map(|(row, bias)| product(row) + bias).collect();
        let largest: Vec<f32> =
            outputs.chunks(3).map(|pieces| pieces[0].max(pieces[1]).max(pieces[2])).collect();
        let mean = largest.iter().sum::<f32>() / 96.0;
        let deviation = (largest.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / 96.0).sqrt();
        (0..96).map(|at| window[96 + at] + (largest[at] - mean) / deviation * gain[at] + shift[at]).collect()
    }

    fn convolve(instructions: Instructions, inputs: &[f32], runs: &[Range<usize>]) -> Vec<f32> {
        let mut vectors: Vec<Vector<6>> = inputs.chunks(WIDTH).map(|input| vector(|at| input[at])).collect();
        let mut runs = runs.to_vec();
        Convolution::new(layer()).apply(instructions, &mut vectors, &mut runs, &mut Workspace::default());
        runs.into_iter().flat_map(|run| vectors[run].as_flattened()).flat_map(|floats| floats.0).collect()
    }

    const RUNS: [Range<usize>; 6] = [0..3, 3..7, 7..12, 12..18, 18..25, 25..170];

    #[test]
    fn tiles_give_what_the_definition_gives() {
        let inputs = noise(170 * WIDTH, 5);
        let starts = RUNS.into_iter().flat_map(|run| run.start..run.end - 2);
        let expected: Vec<f32> =
            starts.flat_map(|start| direct(&inputs[start * WIDTH..][..3 * WIDTH])).collect();
        let found = convolve(Instructions::default(), &inputs, &RUNS);
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.002));
    }

    #[test]
    fn neither_other_runs_nor_the_instructions_change_a_bit() {
        let inputs = noise(170 * WIDTH, 5);
        let alone = RUNS.into_iter().flat_map(|run| {
            let whole = 0..run.len();
            convolve(Instructions::default(), &inputs[run.start * WIDTH..run.end * WIDTH], &[whole])
        });
        let alone: Vec<f32> = alone.collect();
        for instructions in Instructions::available() {
            assert!(convolve(instructions, &inputs, &RUNS) == alone, "{instructions}");
        }
    }
}
