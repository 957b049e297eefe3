//! A word's first state: the sum of rows for its pieces, its place, its shape and its endings.

use std::ops::Range;

use super::layer::{normalise, zeros};
use super::table::Table;
use super::weights::Weights;
use crate::arithmetic::Group;
use crate::english::spelling::{MARKS, Pieces, marks, norm_and_shape};
use crate::token::Token;

pub(crate) const WIDTH: usize = 12;
pub(crate) type Vector = [Group; WIDTH];

/// In a longer sentence, the places start again.
const PLACES: usize = 500;

pub(crate) struct Embedding {
    pub(super) pieces: Pieces,
    of_pieces: Table<WIDTH>,
    of_places: Table<WIDTH>,
    of_marks: Table<WIDTH>,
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

    /// A word's vector, whatever its context.
    #[inline(always)]
    pub fn meaning(&self, form: &str, norm: &mut String, pieces: &mut Vec<usize>) -> Vector {
        norm_and_shape(form, norm);
        self.pieces.cut(norm, pieces);
        let mut sum = zeros();
        for &piece in pieces.iter() {
            self.of_pieces.add(piece, 1.0, &mut sum);
        }
        normalise(&mut sum);
        sum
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
