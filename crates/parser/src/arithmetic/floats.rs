//! Sixteen numbers that move together. The compiler turns each loop here into vector instructions.

use std::hint::black_box;
use std::ops::{Add, Mul, Sub};

pub(crate) const LANES: usize = 16;

/// Adding this leaves the nearest integer in a number's low bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;

#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Floats(pub [f32; LANES]);

impl Floats {
    pub const ZERO: Self = Self::splat(0.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut floats = Self::ZERO;
        for lane in 0..LANES {
            floats.0[lane] = value(lane);
        }
        floats
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| larger(self.0[lane], other.0[lane]))
    }

    /// e to the power of numbers that are not positive, to four digits and no less than e^-40. The system's
    /// own function differs between machines.
    #[inline(always)]
    pub fn exp(self) -> Self {
        let power = self.max(Self::splat(-40.0)) * std::f32::consts::LOG2_E;
        let whole = power + Self::splat(ROUNDER);
        let rest = (power - (whole - Self::splat(ROUNDER))) * std::f32::consts::LN_2;
        let mut series = Self::splat(1.0 / 24.0);
        for factor in [1.0 / 6.0, 0.5, 1.0, 1.0] {
            series = series * rest + Self::splat(factor);
        }
        series * Self::from_fn(|lane| f32::from_bits((whole.0[lane].to_bits() + 127) << 23))
    }

    /// The natural logarithm of positive numbers, to four decimals, and the same on every machine.
    #[inline(always)]
    pub fn ln(self) -> Self {
        Self::from_fn(|lane| {
            let bits = self.0[lane].to_bits();
            let (power, rest) = ((bits >> 23) as f32 - 127.0, f32::from_bits(bits & 0x7f_ffff | 0x3f80_0000));
            let ratio = (rest - 1.0) / (rest + 1.0);
            let square = ratio * ratio;
            power * std::f32::consts::LN_2
                + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square * (1.0 / 7.0))))
        })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        self.fold(|left, right| left + right)
    }

    #[inline(always)]
    pub fn largest(self) -> f32 {
        self.fold(larger)
    }

    /// Folds the upper half onto the lower until one number is left.
    #[inline(always)]
    fn fold(self, join: impl Fn(f32, f32) -> f32) -> f32 {
        // Seeing only one number come out, the compiler would do all the work that led here in narrow vectors.
        let lanes = &black_box(&self).0;
        let mut quarter = [0.0; 4];
        for (lane, joined) in quarter.iter_mut().enumerate() {
            *joined = join(join(lanes[lane], lanes[lane + 8]), join(lanes[lane + 4], lanes[lane + 12]));
        }
        let quarter = black_box(&quarter);
        join(join(quarter[0], quarter[2]), join(quarter[1], quarter[3]))
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn larger(left: f32, right: f32) -> f32 {
    if left > right { left } else { right }
}

impl Add for Floats {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] + other.0[lane])
    }
}

impl Sub for Floats {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] - other.0[lane])
    }
}

impl Mul for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] * other.0[lane])
    }
}

impl Mul<f32> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_take_in_every_lane() {
        let floats = Floats::from_fn(|lane| lane as f32 - 3.0);
        assert_eq!((floats.sum(), floats.largest()), (72.0, 12.0));
    }

    #[test]
    fn logarithms_are_right_to_four_decimals() {
        let numbers = Floats::from_fn(|lane| 1.99e-5 * 3.7_f32.powi(lane as i32));
        for (found, number) in numbers.ln().0.into_iter().zip(numbers.0) {
            assert!((found - number.ln()).abs() < 1e-4, "{number}");
        }
    }

    #[test]
    fn powers_of_e_are_right_to_four_digits() {
        let powers = Floats::from_fn(|lane| lane as f32 * -2.37);
        for (found, power) in powers.exp().0.into_iter().zip(powers.0) {
            assert!((found / power.exp() - 1.0).abs() < 1e-4, "{power}");
        }
        assert!(Floats::splat(f32::NEG_INFINITY).exp().sum() < 1e-16);
    }
}
