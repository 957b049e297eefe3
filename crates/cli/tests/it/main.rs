//! End-to-end tests of the `diathesis` binary.
#![allow(clippy::unwrap_used, missing_docs)]

mod corpora;
mod frames;
mod norms;
mod norms_real;
mod pipeline;
mod roles;
mod browser;
mod frames;
mod norms;
mod norms_real;
mod report;
mod slurm;
mod support;
