//! The choice of vector instructions, made at run time.

use std::{fmt, ptr};

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V1, V3, V4};

#[cfg(target_arch = "x86_64")]
use super::kernel::x86::Vnni;
use super::kernel::{Portable, Strip, Sums, multiply};
use super::row::Row;

/// A set of vector instructions that this processor has. All of them give the same parses.
///
/// The default is the fastest.
#[derive(Debug, Clone, Copy)]
pub struct Instructions(pub(super) Set);

#[derive(Debug, Clone, Copy)]
pub(super) enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse2(V1),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "x86_64")]
    Vnni(V4, Vnni),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Instructions {
    /// The sets that this processor has, from the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            V1::try_new().map(Set::Sse2),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().zip(Vnni::try_new()).map(|(avx512, vnni)| Set::Vnni(avx512, vnni)),
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(Set::Neon),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// Does `work` with these instructions. Only what is inlined into it gets to use them.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(avx2) => avx2.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(avx512) | Set::Vnni(avx512, _) => avx512.vectorize(work),
            _ => work(),
        }
    }

    /// Asks the processor to start loading a value that will soon be read.
    #[inline(always)]
    pub(crate) fn prefetch<T>(self, value: &T) {
        let lines = (0..size_of::<T>())
            .step_by(64)
            .map(|offset| ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(V3 { sse, .. }) | Set::Avx512(V4 { sse, .. }) | Set::Vnni(V4 { sse, .. }, _) => {
                lines.for_each(|line| sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(line));
            }
            _ => drop(lines),
        }
    }

    #[inline(never)]
    pub(super) fn multiply<const N: usize>(self, rows: &[Row<N>], strips: &[Strip<N>], sums: &mut [Sums]) {
        match self.0 {
            Set::Portable => multiply::<_, N, 2>(Portable, rows, strips, sums),
            #[cfg(target_arch = "x86_64")]
            Set::Sse2(sse2) => multiply::<_, N, 2>(sse2, rows, strips, sums),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(avx2) => avx2.vectorize(
                #[inline(always)]
                || multiply::<_, N, 6>(avx2, rows, strips, sums),
            ),
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(avx512) => avx512.vectorize(
                #[inline(always)]
                || multiply::<_, N, 12>(avx512, rows, strips, sums),
            ),
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(avx512, vnni) => vnni.vectorize(
                #[inline(always)]
                || multiply::<_, N, 12>(avx512, rows, strips, sums),
            ),
            #[cfg(target_arch = "aarch64")]
            Set::Neon(neon) => multiply::<_, N, 6>(neon, rows, strips, sums),
        }
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self(Set::Portable))
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Sse2(_) => "SSE2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Set::Vnni(..) => "AVX-512 VNNI",
            #[cfg(target_arch = "aarch64")]
            Set::Neon(_) => "Neon",
        })
    }
}
