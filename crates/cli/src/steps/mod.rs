//! Wires the stage crates into the engine's graph.
//!
//! A step's code is the fingerprint of its stage crate and the text of its own wiring file, so keep
//! one stage to a file: an edit reruns every step that the file wires.

use std::sync::Arc;

use diathesis_engine::Step;

use crate::pipeline::Pipeline;

/// The steps of a pipeline, each after those that it reads.
pub(crate) fn build(pipeline: &Arc<Pipeline>) -> Vec<Arc<dyn Step>> {
    let mut steps: Vec<Arc<dyn Step>> = Vec::new();
    // The verb study's text.

    // Its parses.

    // Verb counts.

    // Verb models.

    // Frames and their sample.

    // Their parses.

    // Role labelling.

    // Correlations.

    // The report.

    steps
}
