//! Matrix products in 8-bit and 16-bit integers, and the steps in floating point between them.
//!
//! Integer sums are exact, and the rest uses only correctly rounded operations in a fixed order. So
//! every set of instructions gives the same bits.

mod bytes;
mod floats;
mod instructions;
mod kernel;
mod matrix;
mod row;

pub(crate) use bytes::{ByteLayer, ByteRow, GROUP, Group};
pub(crate) use floats::{Floats, LANES};
pub use instructions::Instructions;
pub(crate) use kernel::Sums;
pub(crate) use matrix::Matrix;
pub(crate) use row::Row;
