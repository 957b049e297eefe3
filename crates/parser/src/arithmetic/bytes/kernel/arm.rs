//! The kernel in Neon.

use std::arch::aarch64::{int8x8_t, int16x8_t, int32x4_t};

use pulp::aarch64::Neon;
use pulp::cast;

use super::{Block, Kernel};

impl Kernel for Neon {
    type Partial = [int16x8_t; 8];
    type Sums = [int32x4_t; 4];

    #[inline(always)]
    fn add_products(self, mut partial: Self::Partial, block: &Block, inputs: [u8; 4]) -> Self::Partial {
        for (sum, weights) in partial.iter_mut().zip(cast::<_, [int8x8_t; 8]>(block.0)) {
            *sum = self.neon.vmlal_s8(*sum, weights, cast([inputs; 2]));
        }
        partial
    }

    #[inline(always)]
    fn add_partial(self, mut sums: Self::Sums, partial: Self::Partial) -> Self::Sums {
        let neon = self.neon;
        for (sum, [first, second]) in sums.iter_mut().zip(partial.as_chunks().0) {
            *sum = neon.vaddq_s32(*sum, neon.vpaddq_s32(neon.vpaddlq_s16(*first), neon.vpaddlq_s16(*second)));
        }
        sums
    }
}
