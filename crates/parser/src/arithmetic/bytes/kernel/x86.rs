//! The kernel in AVX2, AVX-512 and VNNI.

use std::arch::x86_64::{__m256i, __m512i};

use pulp::cast;
use pulp::x86::{V3, V4};

use super::{Block, Kernel};
use crate::arithmetic::kernel::x86::Vnni;

impl Kernel for V3 {
    type Partial = [__m256i; 2];
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn add_products(self, mut partial: Self::Partial, block: &Block, inputs: [u8; 4]) -> Self::Partial {
        let inputs = self.avx._mm256_set1_epi32(cast(inputs));
        for (sum, weights) in partial.iter_mut().zip(cast::<_, [__m256i; 2]>(block.0)) {
            *sum = self.avx2._mm256_add_epi16(*sum, self.avx2._mm256_maddubs_epi16(inputs, weights));
        }
        partial
    }

    #[inline(always)]
    fn add_partial(self, mut sums: Self::Sums, partial: Self::Partial) -> Self::Sums {
        for (sum, pairs) in sums.iter_mut().zip(partial) {
            *sum = self.avx2._mm256_add_epi32(*sum, self.avx2._mm256_madd_epi16(pairs, cast([1_i16; 16])));
        }
        sums
    }
}

impl Kernel for V4 {
    type Partial = __m512i;
    type Sums = __m512i;

    #[inline(always)]
    fn add_products(self, partial: __m512i, block: &Block, inputs: [u8; 4]) -> __m512i {
        let inputs = self.avx512f._mm512_set1_epi32(cast(inputs));
        self.avx512bw._mm512_add_epi16(partial, self.avx512bw._mm512_maddubs_epi16(inputs, cast(block.0)))
    }

    #[inline(always)]
    fn add_partial(self, sums: __m512i, partial: __m512i) -> __m512i {
        self.avx512f._mm512_add_epi32(sums, self.avx512bw._mm512_madd_epi16(partial, cast([1_i16; 32])))
    }
}

impl Kernel for Vnni {
    type Partial = __m512i;
    type Sums = __m512i;

    #[inline(always)]
    #[expect(unsafe_code, reason = "pulp does not wrap this instruction")]
    fn add_products(self, partial: __m512i, block: &Block, inputs: [u8; 4]) -> __m512i {
        let inputs = self.avx512f._mm512_set1_epi32(cast(inputs));
        // SAFETY: a `Vnni` exists only if the processor has the instruction.
        unsafe { std::arch::x86_64::_mm512_dpbusd_epi32(partial, inputs, cast(block.0)) }
    }

    #[inline(always)]
    fn add_partial(self, sums: __m512i, partial: __m512i) -> __m512i {
        self.avx512f._mm512_add_epi32(sums, partial)
    }
}
