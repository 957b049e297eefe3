//! A table of embeddings.

use super::weights::Weights;
use crate::arithmetic::{Floats, Group, LANES};

/// Vectors in four bits a number. A byte holds a number of each half of a group.
pub(crate) struct Table<const WIDTH: usize> {
    rows: &'static [[[u8; LANES]; WIDTH]],
    /// What one unit of each row is worth.
    units: Vec<f32>,
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// Stands for nothing, between 0 and 15.
    const MIDDLE: f32 = 7.5;

    pub fn decode(weights: &Weights, name: &str, rows: usize) -> Option<Self> {
        Some(Self {
            rows: weights.bytes(name, rows * WIDTH * LANES)?.as_chunks().0.as_chunks().0,
            units: weights.floats(&format!("{name}.units"), rows)?,
        })
    }

    #[inline(always)]
    pub fn add(&self, row: usize, weight: f32, sum: &mut [Group; WIDTH]) {
        let unit = self.units[row] * weight;
        for ([low, high], bytes) in sum.iter_mut().zip(&self.rows[row]) {
            *low = *low + Floats::from_fn(|lane| f32::from(bytes[lane] & 15) - Self::MIDDLE) * unit;
            *high = *high + Floats::from_fn(|lane| f32::from(bytes[lane] >> 4) - Self::MIDDLE) * unit;
        }
    }
}
