//! All that the encoder works out from one word alone: its embedding, and its shares in the first convolution.

use std::ops::Range;

use super::features::Norms;
use super::layer::{GROUPS, Layer, Normaliser, STRIPS, Vector, WIDTH, ZERO, maxout};
use super::tensors::{Tensors, vector};
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};
use crate::characters::is_blank;
use crate::spacy::hash::row_hashes;
use crate::token::Token;

/// The rows in the tables for norms, prefixes, suffixes, shapes, a space after, and being white space.
const TABLE_ROWS: [usize; 6] = [5000, 1000, 2500, 2500, 50, 50];
const FIRST_SEED: u64 = 8;

/// The first tables are for spelling, and the other two for flags.
const SPELLINGS: usize = 4;

/// Words are embedded this many at a time.
const BATCH: usize = 36;

/// How many words ahead the store is asked for. Most of it lies outside the processor's caches.
const PREFETCH: usize = 6;

#[derive(Clone)]
pub(super) struct Embedded {
    vector: Vector,
    /// What the word adds to the first convolution as the word before, the word itself and the word after.
    shares: [Row<STRIPS>; 3],
}

impl Embedded {
    pub const ZERO: Self = Self { vector: ZERO, shares: [Row::ZERO; 3] };
}

pub(super) struct Embedding {
    norms: Norms,
    tables: Vec<Vec<f32>>,
    mixer: Matrix<{ SPELLINGS * GROUPS }>,
    /// The mixer's bias and what the flags add to it, by whether a word is white space and has a space after.
    flagged_bias: [[[Floats; STRIPS]; 2]; 2],
    mixer_normaliser: Normaliser,
    convolution: Matrix<GROUPS>,
    convolution_bias: [Floats; STRIPS],
    convolution_normaliser: Normaliser,
}

pub(super) struct Workspace {
    features: Vec<Row<{ SPELLINGS * GROUPS }>>,
    vectors: Vec<Row<GROUPS>>,
    sums: Vec<Sums>,
}

impl Default for Workspace {
    fn default() -> Self {
        let sums = vec![Sums::ZERO; BATCH * STRIPS];
        Self { features: vec![Row::ZERO; BATCH], vectors: vec![Row::ZERO; BATCH], sums }
    }
}

impl Embedding {
    pub fn take(tensors: &mut Tensors, norms: Norms) -> Option<Self> {
        let tables: Vec<_> =
            TABLE_ROWS.iter().map(|rows| tensors.take("E", &[*rows, WIDTH])).collect::<Option<_>>()?;
        let mixer = Layer::take(tensors, TABLE_ROWS.len() * WIDTH)?;
        let convolution = Layer::take(tensors, 3 * WIDTH)?;
        let flagged_bias = |blank, space_after| {
            let mut flags = [ZERO; 2];
            add_up(&pick_rows(&tables, SPELLINGS, space_after), &mut flags[0]);
            add_up(&pick_rows(&tables, SPELLINGS + 1, blank), &mut flags[1]);
            vector(|output| {
                let inputs = flags.as_flattened().iter().flat_map(|floats| floats.0).zip(SPELLINGS * WIDTH..);
                let added: f32 = inputs.map(|(value, input)| value * mixer.weight(output, input)).sum();
                mixer.bias[output / LANES].0[output % LANES] + added
            })
        };
        let share = |output: usize, input: usize| {
            convolution.weight(output % (STRIPS * LANES), output / (STRIPS * LANES) * WIDTH + input)
        };
        Some(Self {
            norms,
            mixer: Matrix::new(STRIPS, |output, input| mixer.weight(output, input)),
            flagged_bias: [0, 1].map(|blank| [0, 1].map(|space_after| flagged_bias(blank, space_after))),
            mixer_normaliser: mixer.normaliser,
            convolution: Matrix::new(3 * STRIPS, share),
            convolution_bias: convolution.bias,
            convolution_normaliser: convolution.normaliser,
            tables,
        })
    }

    /// Embeds each token at its position in `store`.
    pub fn embed(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded],
        workspace: &mut Workspace,
    ) {
        for tokens in tokens.chunks(BATCH) {
            self.mix(instructions, tokens, store, workspace);
            self.share(instructions, tokens, store, workspace);
        }
    }

    fn mix(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded],
        workspace: &mut Workspace,
    ) {
        let Workspace { features, vectors, sums } = workspace;
        instructions.run(
            #[inline(always)]
            || {
                let mut picked = [[[&[[0.0; LANES]; GROUPS]; 4]; SPELLINGS]; BATCH];
                for ((token, position), picked) in tokens.iter().zip(&mut picked) {
                    for (table, id) in self.norms.features(token.form).into_iter().enumerate() {
                        picked[table] = pick_rows(&self.tables, table, id);
                        picked[table].iter().for_each(|row| instructions.prefetch(*row));
                    }
                    instructions.prefetch(&store[*position]);
                }
                let mut joined = [Floats::ZERO; SPELLINGS * GROUPS];
                for (picked, row) in picked.iter().zip(&mut features[..tokens.len()]) {
                    for (part, rows) in joined.as_chunks_mut().0.iter_mut().zip(picked) {
                        add_up(rows, part);
                    }
                    row.set(&joined);
                }
                self.mixer.multiply(instructions, &features[..tokens.len()], 0..STRIPS, sums);
                for (index, (token, position)) in tokens.iter().enumerate() {
                    let bias =
                        &self.flagged_bias[usize::from(is_blank(token.form))][usize::from(token.space_after)];
                    let (row, sums) = (&features[index], &sums.as_chunks::<STRIPS>().0[index]);
                    let mut mixed = ZERO;
                    for (group, mixed) in mixed.iter_mut().enumerate() {
                        *mixed = maxout(
                            group,
                            #[inline(always)]
                            |strip| self.mixer.outputs(row, strip, &sums[strip]) + bias[strip],
                        );
                    }
                    self.mixer_normaliser.add(&mixed, &ZERO, &mut store[*position].vector);
                    vectors[index].set(&store[*position].vector);
                }
            },
        );
    }

    fn share(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded],
        workspace: &mut Workspace,
    ) {
        let (rows, sums) = (&workspace.vectors[..tokens.len()], &mut workspace.sums);
        instructions.run(
            #[inline(always)]
            || {
                let mut share = [Floats::ZERO; STRIPS];
                for side in 0..3 {
                    let first = side * STRIPS;
                    self.convolution.multiply(instructions, rows, first..first + STRIPS, sums);
                    for (((_, position), row), sums) in
                        tokens.iter().zip(rows).zip(sums.as_chunks::<STRIPS>().0)
                    {
                        for strip in 0..STRIPS {
                            share[strip] = self.convolution.outputs(row, first + strip, &sums[strip]);
                        }
                        store[*position].shares[side].set(&share);
                    }
                }
            },
        );
    }

    /// Does for runs of the words at `positions` what a later convolution does for runs of vectors.
    pub fn convolve(
        &self,
        instructions: Instructions,
        store: &[Embedded],
        positions: &[usize],
        runs: &mut [Range<usize>],
        outputs: &mut Vec<Vector>,
    ) {
        outputs.resize(outputs.len().max(positions.len()), ZERO);
        runs.iter_mut().for_each(|run| run.end -= 2);
        instructions.run(
            #[inline(always)]
            || {
                let mut largest = ZERO;
                for index in runs.iter().cloned().flatten() {
                    if let Some(position) = positions.get(index + PREFETCH) {
                        instructions.prefetch(&store[*position]);
                    }
                    let window = &positions[index..index + 3];
                    let (before, word, after) = (&store[window[0]], &store[window[1]], &store[window[2]]);
                    for (group, largest) in largest.iter_mut().enumerate() {
                        *largest = maxout(
                            group,
                            #[inline(always)]
                            |strip| {
                                before.shares[0].floats(strip)
                                    + word.shares[1].floats(strip)
                                    + (after.shares[2].floats(strip) + self.convolution_bias[strip])
                            },
                        );
                    }
                    self.convolution_normaliser.add(&largest, &word.vector, &mut outputs[index]);
                }
            },
        );
    }
}

type TableRow = [[f32; LANES]; GROUPS];

/// The four rows of a table whose sum stands for an id.
fn pick_rows(tables: &[Vec<f32>], table: usize, id: u64) -> [&TableRow; 4] {
    let rows = tables[table].as_chunks::<LANES>().0.as_chunks::<GROUPS>().0;
    row_hashes(id, FIRST_SEED + table as u64).map(|hash| &rows[hash as usize % rows.len()])
}

#[inline(always)]
fn add_up(rows: &[&TableRow; 4], total: &mut Vector) {
    for (group, total) in total.iter_mut().enumerate() {
        *total =
            Floats(rows[0][group]) + Floats(rows[1][group]) + Floats(rows[2][group]) + Floats(rows[3][group]);
    }
}
