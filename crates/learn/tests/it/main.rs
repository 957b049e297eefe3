#![allow(clippy::unwrap_used, missing_docs)]

mod dense;
mod stats;
