//! The inner loops of a product of bytes, for any set of instructions.

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::arithmetic::floats::{Floats, LANES};
use crate::arithmetic::instructions::{Instructions, Set};

/// A group of 32 inputs is taken four at a time.
pub(super) const STEPS: usize = 8;

/// `N` groups of inputs, each rounded to a number of steps above the least.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ByteRow<const N: usize> {
    pub(super) integers: [[[u8; 4]; STEPS]; N],
    pub(super) least: f32,
    pub(super) step: f32,
}

/// The weights of four neighbouring inputs for sixteen outputs.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [[i8; 4]; LANES]);

/// All that makes sixteen outputs.
pub(super) struct Strip<const N: usize> {
    pub blocks: [[Block; STEPS]; N],
    /// What one unit of each output's weights is worth, and what all its weights are worth together.
    pub units: Floats,
    pub totals: Floats,
    pub bias: Floats,
}

/// Whether one output's partial sums fit in 16 bits. One of them takes the first two of each four inputs of a group,
/// and another the last two.
pub(super) fn fits(weights: &[[i8; 4]], largest_input: u8) -> bool {
    weights.chunks(STEPS).all(|group| {
        let mut sums = [[0_i32; 2]; 2];
        for four in group {
            for (at, weight) in four.iter().copied().map(i32::from).enumerate() {
                sums[at / 2] = [sums[at / 2][0] + weight.max(0), sums[at / 2][1] - weight.min(0)];
            }
        }
        sums.as_flattened().iter().all(|sum| sum * i32::from(largest_input) <= i32::from(i16::MAX))
    })
}

/// The steps that differ between processors.
trait Kernel: Copy {
    /// Sixteen outputs' sums over part of one group, in registers.
    type Partial: pulp::bytemuck::Pod;
    /// Sixteen 32-bit sums.
    type Sums: pulp::bytemuck::Pod;

    fn add_products(self, partial: Self::Partial, block: &Block, inputs: [u8; 4]) -> Self::Partial;
    fn add_partial(self, sums: Self::Sums, partial: Self::Partial) -> Self::Sums;
}

/// Multiplies each row by each pair of strips. The outputs of a row lie side by side.
#[inline(never)]
pub(super) fn multiply<const N: usize>(
    instructions: Instructions,
    rows: &[ByteRow<N>],
    strips: &[[Strip<N>; 2]],
    outputs: &mut [[Floats; 2]],
) {
    let (strips, outputs) = (strips.as_flattened(), outputs.as_flattened_mut());
    match instructions.0 {
        #[cfg(target_arch = "x86_64")]
        Set::Avx2(avx2) => avx2.vectorize(
            #[inline(always)]
            || in_tiles::<_, N, 6, 1>(avx2, rows, strips, outputs),
        ),
        #[cfg(target_arch = "x86_64")]
        Set::Avx512(avx512) => avx512.vectorize(
            #[inline(always)]
            || in_tiles::<_, N, 6, 2>(avx512, rows, strips, outputs),
        ),
        #[cfg(target_arch = "x86_64")]
        Set::Vnni(_, vnni) => vnni.vectorize(
            #[inline(always)]
            || in_tiles::<_, N, 6, 2>(vnni, rows, strips, outputs),
        ),
        #[cfg(target_arch = "aarch64")]
        Set::Neon(neon) => in_tiles::<_, N, 3, 1>(neon, rows, strips, outputs),
        _ => in_tiles::<_, N, 2, 1>(Portable, rows, strips, outputs),
    }
}

#[inline(always)]
fn in_tiles<K: Kernel, const N: usize, const ROWS: usize, const STRIPS: usize>(
    kernel: K,
    rows: &[ByteRow<N>],
    strips: &[Strip<N>],
    outputs: &mut [Floats],
) {
    let (width, (whole, rest)) = (strips.len(), rows.as_chunks::<ROWS>());
    for (column, strips) in (0..).step_by(STRIPS).zip(strips.as_chunks::<STRIPS>().0) {
        for (row, rows) in (0..).step_by(ROWS).zip(whole) {
            tile(kernel, rows, strips, &mut outputs[row * width + column..], width);
        }
        for (row, one) in (whole.len() * ROWS..).zip(rest) {
            tile(kernel, std::array::from_ref(one), strips, &mut outputs[row * width + column..], width);
        }
    }
}

/// As many rows and strips as the registers hold the partial sums of.
#[inline(always)]
fn tile<K: Kernel, const N: usize, const ROWS: usize, const STRIPS: usize>(
    kernel: K,
    rows: &[ByteRow<N>; ROWS],
    strips: &[Strip<N>; STRIPS],
    outputs: &mut [Floats],
    width: usize,
) {
    let mut sums = [[pulp::bytemuck::Zeroable::zeroed(); STRIPS]; ROWS];
    for group in 0..N {
        let mut partials = [[pulp::bytemuck::Zeroable::zeroed(); STRIPS]; ROWS];
        for step in 0..STEPS {
            for (row, partials) in rows.iter().zip(&mut partials) {
                for (strip, partial) in strips.iter().zip(partials) {
                    *partial =
                        kernel.add_products(*partial, &strip.blocks[group][step], row.integers[group][step]);
                }
            }
        }
        for (sum, partial) in sums.as_flattened_mut().iter_mut().zip(partials.as_flattened()) {
            *sum = kernel.add_partial(*sum, *partial);
        }
    }
    for (number, (row, sums)) in rows.iter().zip(sums).enumerate() {
        for (column, (strip, sums)) in strips.iter().zip(sums).enumerate() {
            let sums: [i32; LANES] = pulp::cast(sums);
            let above_least = Floats::from_fn(|lane| sums[lane] as f32) * strip.units * row.step;
            outputs[number * width + column] = above_least + strip.totals * row.least + strip.bias;
        }
    }
}

/// Plain Rust, for any processor.
#[derive(Debug, Clone, Copy)]
struct Portable;

impl Kernel for Portable {
    type Partial = [[i16; 4]; LANES];
    type Sums = [i32; LANES];

    #[inline(always)]
    fn add_products(self, mut partial: Self::Partial, block: &Block, inputs: [u8; 4]) -> Self::Partial {
        for (at, (sum, weight)) in
            partial.as_flattened_mut().iter_mut().zip(block.0.as_flattened()).enumerate()
        {
            *sum = sum.wrapping_add(i16::from(*weight).wrapping_mul(i16::from(inputs[at % 4])));
        }
        partial
    }

    #[inline(always)]
    fn add_partial(self, mut sums: Self::Sums, partial: Self::Partial) -> Self::Sums {
        for (sum, four) in sums.iter_mut().zip(partial) {
            *sum += four.into_iter().map(i32::from).sum::<i32>();
        }
        sums
    }
}
