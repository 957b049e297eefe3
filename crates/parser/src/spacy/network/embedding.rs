//! All that the encoder works out from one word alone: its embedding, and its shares in the first convolution.

use std::ops::Range;
use std::sync::Arc;

use super::features::{Attribute, Norms};
use super::layer::{Layer, Normaliser, PIECES, Vector, maxout};
use super::tensors::{Maxout, Tensors, vector};
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};
use crate::characters::is_blank;
use crate::spacy::hash::row_hashes;
use crate::spacy::vectors::Vectors;
use crate::token::Token;

/// The seed of the first table. Each further one has the next.
const FIRST_SEED: u64 = 8;

/// The embeddings from this many tables go through the first layer at once.
const JOINED: usize = 4;

/// Words are embedded this many at a time.
const BATCH: usize = 36;

/// How many words ahead the store is asked for. Most of it lies outside the processor's caches.
const PREFETCH: usize = 6;

#[derive(Clone)]
pub(super) struct Embedded<const G: usize, const S: usize> {
    vector: Vector<G>,
    /// What the word adds to the first convolution as the word before, the word itself and the word after.
    shares: [Row<S>; 3],
}

impl<const G: usize, const S: usize> Embedded<G, S> {
    pub const ZERO: Self = Self { vector: [Floats::ZERO; G], shares: [Row::ZERO; 3] };
}

struct Table<const G: usize> {
    attribute: Attribute,
    /// Its place among the tables.
    place: usize,
    rows: Vec<Vector<G>>,
}

impl<const G: usize> Table<G> {
    /// The four rows whose sum stands for an id.
    fn pick(&self, id: u64) -> [&Vector<G>; 4] {
        row_hashes(id, FIRST_SEED + self.place as u64).map(|hash| &self.rows[hash as usize % self.rows.len()])
    }
}

pub(super) struct Embedding<const G: usize, const S: usize, const M: usize> {
    norms: Norms,
    /// The tables of spellings, and for each [`JOINED`] of them the first layer's weights.
    tables: Vec<Table<G>>,
    mixers: Vec<Matrix<M>>,
    /// Static vectors, with the product of their projection and the first layer's weights.
    statics: Option<(Arc<Vectors>, Matrix<M>)>,
    /// The first layer's bias and what the flags add to it, by whether a word is white space and has a space after.
    flagged_bias: [[[Floats; S]; 2]; 2],
    mixer_normaliser: Normaliser<G>,
    convolution: Matrix<G>,
    convolution_bias: [Floats; S],
    convolution_normaliser: Normaliser<G>,
}

pub(super) struct Workspace<const G: usize, const S: usize, const M: usize> {
    features: Vec<Row<M>>,
    totals: Vec<[Floats; S]>,
    vectors: Vec<Row<G>>,
    sums: Vec<Sums>,
}

impl<const G: usize, const S: usize, const M: usize> Default for Workspace<G, S, M> {
    fn default() -> Self {
        let (totals, sums) = (vec![[Floats::ZERO; S]; BATCH], vec![Sums::ZERO; BATCH * S]);
        Self { features: vec![Row::ZERO; BATCH], totals, vectors: vec![Row::ZERO; BATCH], sums }
    }
}

impl<const G: usize, const S: usize, const M: usize> Embedding<G, S, M> {
    /// `size` is that of the convolutions.
    pub fn take(
        tensors: &mut Tensors,
        size: Maxout,
        attributes: &[Attribute],
        norms: Norms,
        vectors: Option<Arc<Vectors>>,
    ) -> Option<Self> {
        let (width, room) = (size.width, G * LANES);
        let table = |(place, &attribute): (usize, &Attribute)| {
            let filled = |row: &[f32]| vector(|at| row.get(at).copied().unwrap_or(0.0));
            Some(Table {
                attribute,
                place,
                rows: tensors.take_rows("E", width)?.chunks(width).map(filled).collect(),
            })
        };
        let tables: Vec<Table<G>> = attributes.iter().enumerate().map(table).collect::<Option<_>>()?;
        let (flags, tables): (Vec<_>, Vec<_>) =
            tables.into_iter().partition(|table| table.attribute.is_flag());
        let projection = match &vectors {
            Some(vectors) => tensors.take("W", &[width, vectors.width])?,
            None => Vec::new(),
        };
        let inputs = attributes.len() + usize::from(vectors.is_some());
        let mixer = Layer::<G>::take(tensors, Maxout { width, pieces: PIECES }, inputs)?;
        let convolution = Layer::<G>::take(tensors, size, 3)?;
        let flagged_bias = |form, space_after| {
            let mut values = Vec::new();
            for table in &flags {
                let mut total = [Floats::ZERO; G];
                add_up(&table.pick(norms.id(table.attribute, Token { form, space_after })), &mut total);
                let numbers = total.into_iter().flat_map(|floats| floats.0);
                values.extend(numbers.enumerate().map(|(input, value)| (table.place, input, value)));
            }
            vector(|output| {
                let products =
                    values.iter().map(|&(place, input, value)| value * mixer.weight(output, place, input));
                mixer.bias[output / LANES].0[output % LANES] + products.sum::<f32>()
            })
        };
        let joined = |tables: &[Table<G>]| {
            Matrix::new(S, |output, input| {
                tables.get(input / room).map_or(0.0, |table| mixer.weight(output, table.place, input % room))
            })
        };
        let projected = |vectors: Arc<Vectors>| {
            let mut weights = vec![vec![0.0; M * LANES]; S * LANES];
            for (output, weights) in weights.iter_mut().enumerate() {
                for (unit, row) in projection.chunks(vectors.width).enumerate() {
                    let factor = mixer.weight(output, attributes.len(), unit);
                    weights.iter_mut().zip(row).for_each(|(weight, number)| *weight += factor * number);
                }
            }
            (vectors, Matrix::new(S, |output, input| weights[output][input]))
        };
        let share = |output: usize, input: usize| {
            convolution.weight(output % (S * LANES), output / (S * LANES), input)
        };
        Some(Self {
            mixers: tables.chunks(JOINED).map(joined).collect(),
            statics: vectors.map(projected),
            flagged_bias: ["a", " "]
                .map(|form| [false, true].map(|space_after| flagged_bias(form, space_after))),
            mixer_normaliser: mixer.normaliser,
            convolution: Matrix::new(3 * S, share),
            convolution_bias: convolution.bias.try_into().ok()?,
            convolution_normaliser: convolution.normaliser,
            norms,
            tables,
        })
    }

    /// Embeds each token at its position in `store`.
    pub fn embed(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded<G, S>],
        workspace: &mut Workspace<G, S, M>,
    ) {
        for tokens in tokens.chunks(BATCH) {
            for ((token, position), totals) in tokens.iter().zip(&mut workspace.totals) {
                *totals =
                    self.flagged_bias[usize::from(is_blank(token.form))][usize::from(token.space_after)];
                instructions.prefetch(&store[*position]);
            }
            for (tables, mixer) in self.tables.chunks(JOINED).zip(&self.mixers) {
                self.spell(instructions, tables, tokens, &mut workspace.features);
                workspace.mix(instructions, mixer, tokens.len());
            }
            if let Some((vectors, mixer)) = &self.statics {
                look_up(instructions, vectors, tokens, &mut workspace.features);
                workspace.mix(instructions, mixer, tokens.len());
            }
            self.normalise(instructions, tokens, store, workspace);
            self.share(instructions, tokens, store, workspace);
        }
    }

    /// Sets each token's features to its embeddings from some tables, end to end.
    fn spell(
        &self,
        instructions: Instructions,
        tables: &[Table<G>],
        tokens: &[(Token<'_>, usize)],
        features: &mut [Row<M>],
    ) {
        let zero = [Floats::ZERO; G];
        let mut picked = [[[&zero; 4]; JOINED]; BATCH];
        for ((token, _), picked) in tokens.iter().zip(&mut picked) {
            for (table, picked) in tables.iter().zip(picked) {
                *picked = table.pick(self.norms.id(table.attribute, *token));
                picked.iter().for_each(|row| instructions.prefetch(*row));
            }
        }
        instructions.run(
            #[inline(always)]
            || {
                let mut joined = [Floats::ZERO; M];
                for (picked, row) in picked.iter().zip(&mut features[..tokens.len()]) {
                    for (part, rows) in joined.as_chunks_mut().0.iter_mut().zip(picked) {
                        add_up(rows, part);
                    }
                    row.set(&joined);
                }
            },
        );
    }

    fn normalise(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded<G, S>],
        workspace: &mut Workspace<G, S, M>,
    ) {
        instructions.run(
            #[inline(always)]
            || {
                let mut mixed = [Floats::ZERO; G];
                for (((_, position), totals), row) in
                    tokens.iter().zip(&workspace.totals).zip(&mut workspace.vectors)
                {
                    for (group, mixed) in mixed.iter_mut().enumerate() {
                        *mixed = maxout(
                            group,
                            #[inline(always)]
                            |strip| totals[strip],
                        );
                    }
                    self.mixer_normaliser.add(&mixed, &[Floats::ZERO; G], &mut store[*position].vector);
                    row.set(&store[*position].vector);
                }
            },
        );
    }

    fn share(
        &self,
        instructions: Instructions,
        tokens: &[(Token<'_>, usize)],
        store: &mut [Embedded<G, S>],
        workspace: &mut Workspace<G, S, M>,
    ) {
        let (rows, sums) = (&workspace.vectors[..tokens.len()], &mut workspace.sums);
        instructions.run(
            #[inline(always)]
            || {
                let mut share = [Floats::ZERO; S];
                for side in 0..3 {
                    let first = side * S;
                    self.convolution.multiply(instructions, rows, first..first + S, sums);
                    for (((_, position), row), sums) in tokens.iter().zip(rows).zip(sums.as_chunks::<S>().0) {
                        for strip in 0..S {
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
        store: &[Embedded<G, S>],
        positions: &[usize],
        runs: &mut [Range<usize>],
        outputs: &mut Vec<Vector<G>>,
    ) {
        outputs.resize(outputs.len().max(positions.len()), [Floats::ZERO; G]);
        runs.iter_mut().for_each(|run| run.end -= 2);
        instructions.run(
            #[inline(always)]
            || {
                let mut largest = [Floats::ZERO; G];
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

impl<const G: usize, const S: usize, const M: usize> Workspace<G, S, M> {
    /// Adds to the totals of so many words what a part of the first layer makes of their features.
    fn mix(&mut self, instructions: Instructions, mixer: &Matrix<M>, words: usize) {
        let rows = &self.features[..words];
        mixer.multiply(instructions, rows, 0..S, &mut self.sums);
        instructions.run(
            #[inline(always)]
            || {
                for ((row, totals), sums) in
                    rows.iter().zip(&mut self.totals).zip(self.sums.as_chunks::<S>().0)
                {
                    for (strip, total) in totals.iter_mut().enumerate() {
                        *total = mixer.outputs(row, strip, &sums[strip]) + *total;
                    }
                }
            },
        );
    }
}

/// Sets each token's features to its static vector.
fn look_up<const M: usize>(
    instructions: Instructions,
    vectors: &Vectors,
    tokens: &[(Token<'_>, usize)],
    features: &mut [Row<M>],
) {
    instructions.run(
        #[inline(always)]
        || {
            let mut numbers = [[0.0; LANES]; M];
            for ((token, _), row) in tokens.iter().zip(features) {
                vectors.find(token.form, &mut numbers.as_flattened_mut()[..vectors.width]);
                row.set(&numbers.map(Floats));
            }
        },
    );
}

#[inline(always)]
fn add_up<const G: usize>(rows: &[&Vector<G>; 4], total: &mut Vector<G>) {
    for (group, total) in total.iter_mut().enumerate() {
        *total = rows[0][group] + rows[1][group] + rows[2][group] + rows[3][group];
    }
}
