//! End-to-end tests of the `diathesis` binary.
#![allow(clippy::unwrap_used, missing_docs)]

mod corpora;
mod classify;
mod development;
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
mod verb_study;
mod weka;
