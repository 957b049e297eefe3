//! End-to-end tests of the `diathesis` binary.
#![allow(clippy::unwrap_used, missing_docs)]

mod frames;
mod support;
