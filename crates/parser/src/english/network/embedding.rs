//! A word's first state: the sum of rows for its pieces, its place, its shape and its endings.

use std::ops::Range;

use super::layer::{Vector, WIDTH, normalise};
use super::weights::Weights;
use crate::arithmetic::{Floats, LANES};
use crate::english::spelling::{MARKS, Pieces, marks, norm_and_shape};
use crate::token::Token;

/// In a longer sentence, the places start again.
const PLACES: usize = 500;

pub(super) struct Embedding {
    pub pieces: Pieces,
    of_pieces: Table,
    of_places: Table,
    of_marks: Table,
    offset: Vector,
}

impl Embedding {
    pub fn decode(weights: &Weights, pieces: &'static str) -> Option<Self> {
        let pieces = Pieces::new(pieces);
        Some(Self {
            of_pieces: Table::decode(weights, "pieces", pieces.len())?,
            of_places: Table::decode(weights, "places", PLACES)?,
            of_marks: Table::decode(weights, "marks", MARKS)?,
            offset: weights.groups("offset")?,
            pieces,
        })
    }

    #[inline(always)]
    pub fn embed(&self, tokens: &[Token<'_>], sentences: &[Range<usize>], states: &mut Vec<Vector>) {
        let (mut norm, mut pieces) = (String::new(), Vec::new());
        states.clear();
        for sentence in sentences {
            for (place, token) in tokens[sentence.clone()].iter().enumerate() {
                let state = states.push_mut(self.offset);
                let shape = norm_and_shape(token.form, &mut norm);
                self.pieces.cut(&norm, &mut pieces);
                for &piece in &pieces {
                    self.of_pieces.add(piece, (pieces.len() as f32).sqrt().recip(), state);
                }
                for mark in marks(&norm, shape) {
                    self.of_marks.add(mark, 1.0, state);
                }
                self.of_places.add(place % PLACES, 1.0, state);
                normalise(state);
            }
        }
    }
}

/// Vectors in four bits a number. A byte holds a number of each half of a group.
struct Table {
    rows: &'static [[[u8; LANES]; WIDTH]],
    /// What one unit of each row is worth.
    units: Vec<f32>,
}

impl Table {
    /// Stands for nothing, between 0 and 15.
    const MIDDLE: f32 = 7.5;

    fn decode(weights: &Weights, name: &str, rows: usize) -> Option<Self> {
        Some(Self {
            rows: weights.bytes(name, rows * WIDTH * LANES)?.as_chunks().0.as_chunks().0,
            units: weights.floats(&format!("{name}.units"), rows)?,
        })
    }

    #[inline(always)]
    fn add(&self, row: usize, weight: f32, sum: &mut Vector) {
        let unit = self.units[row] * weight;
        for ([low, high], bytes) in sum.iter_mut().zip(&self.rows[row]) {
            *low = *low + Floats::from_fn(|lane| f32::from(bytes[lane] & 15) - Self::MIDDLE) * unit;
            *high = *high + Floats::from_fn(|lane| f32::from(bytes[lane] >> 4) - Self::MIDDLE) * unit;
        }
    }
}
