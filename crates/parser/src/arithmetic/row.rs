//! A vector rounded to 16-bit integers.

use super::floats::{Floats, LANES, ROUNDER};

/// The Euclidean length of a row's integers, with room for rounding below 2^15.
const LENGTH: f32 = 32_750.0;

/// `N` times sixteen integers, and what one unit of them is worth.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row<const N: usize> {
    pub(super) integers: [[i16; LANES]; N],
    pub unit: f32,
}

impl<const N: usize> Row<N> {
    pub const ZERO: Self = Self { integers: [[0; LANES]; N], unit: 0.0 };

    #[inline(always)]
    pub fn set(&mut self, vector: &[Floats; N]) {
        self.set_with_length(vector, Self::length(vector));
    }

    /// Apart from [`Row::set_with_length`] so that the slow square roots of several vectors can overlap.
    #[inline(always)]
    pub fn length(vector: &[Floats; N]) -> f32 {
        let mut squares = vector[0] * vector[0];
        for floats in &vector[1..] {
            squares = squares + *floats * *floats;
        }
        (squares.sum() + 1e-20).sqrt()
    }

    #[inline(always)]
    pub fn set_with_length(&mut self, vector: &[Floats; N], length: f32) {
        let factor = LENGTH / length;
        self.unit = length * (1.0 / LENGTH);
        for (integers, floats) in self.integers.iter_mut().zip(vector) {
            let (scaled, mut rounded) = (*floats * factor, [0; LANES]);
            for (integer, float) in rounded.iter_mut().zip(scaled.0) {
                *integer = round(float);
            }
            *integers = rounded;
        }
    }

    #[inline(always)]
    pub fn floats(&self, group: usize) -> Floats {
        let integers = &self.integers[group];
        Floats::from_fn(|lane| f32::from(integers[lane])) * self.unit
    }
}

/// The nearest integer to a number that fits in 16 bits.
#[inline(always)]
pub(super) fn round(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_scaled_to_a_fixed_length() {
        let (mut row, mut floats) = (Row::ZERO, Floats::ZERO);
        row.set(&[floats]);
        assert_eq!(row.floats(0), Floats::ZERO);
        (floats.0[0], floats.0[15]) = (3.0, -4.0);
        row.set(&[floats]);
        assert_eq!([0, 1, 15].map(|lane| row.integers[0][lane]), [19_650, 0, -26_200]);
        assert!((row.floats(0).0[15] + 4.0).abs() < 1e-6);
    }

    #[test]
    fn rounding_is_to_the_nearest() {
        assert_eq!([0.4, 0.6, -0.6, -7.4, 32_767.0, -32_767.0].map(round), [0, 1, -1, -7, 32_767, -32_767]);
    }
}
