//! `--checked`: corrects a table's rates by the tokens that a reader has checked.

mod account;
mod agreement;
mod checker;
mod columns;
mod correction;
mod findings;

pub(crate) use checker::Checker;
pub use correction::{Check, Corrected};
pub(crate) use findings::Findings;
