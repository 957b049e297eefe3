//! Wires the stage crates into the engine's graph.
//!
//! A step's code is the fingerprint of its stage crate and the text of its own wiring file, so keep
//! one stage to a file: an edit reruns every step that the file wires.

mod aggregate_examples;
mod aggregate_frames;
mod aggregate_verbs;
mod annotate;
mod candidates;
pub(crate) mod catalogue;
mod corpora;
pub(crate) mod corpus_tables;
mod correlate;
mod extract_patterns;
mod extract_verbs;
pub(crate) mod model_roles;
mod model_verbs;
pub(crate) mod parse_frames;
mod parse_verbs;
mod report;
mod sample_frames;
mod sample_verbs;
mod select;
mod uniformity;

use std::sync::Arc;

use diathesis_engine::Step;

use crate::pipeline::Pipeline;

/// The steps of a pipeline, each after those that it reads.
pub(crate) fn build(pipeline: &Arc<Pipeline>) -> Vec<Arc<dyn Step>> {
    let mut steps: Vec<Arc<dyn Step>> = Vec::new();
    // The verb study's text.
    if let Some(verbs) = &pipeline.config.verbs {
        let corpora = corpora::Corpora::new(pipeline, verbs);
        steps.push(Arc::new(parse_verbs::ParseVerbs(corpora.clone())));
        steps.push(Arc::new(catalogue::CatalogueStep(corpora)));
        steps.push(Arc::new(select::SelectRepeats(pipeline.clone())));
        steps.push(Arc::new(select::SelectVerbs { pipeline: pipeline.clone(), list: verbs.list.clone() }));
    }

    // Its parses.
    let parsers = annotate::Parsers::new(pipeline);
    if steps.iter().any(|step| step.spec().id == "select/verbs") {
        steps.push(Arc::new(annotate::AnnotateVerbs(parsers.clone())));
    }

    // Verb counts.
    if pipeline.config.verbs.is_some() {
        steps.push(Arc::new(extract_verbs::ExtractVerbs(pipeline.clone())));
        steps.push(Arc::new(aggregate_verbs::AggregateVerbs(pipeline.clone())));
        steps.push(Arc::new(aggregate_examples::AggregateExamples(pipeline.clone())));
    }

    // Verb models.
    if steps.iter().any(|step| step.spec().id == "aggregate/verbs") {
        steps.push(Arc::new(sample_verbs::SampleVerbs(pipeline.clone())));
        steps.push(Arc::new(model_verbs::ModelVerbs(pipeline.clone())));
    }

    // Frames and their sample.
    if let Some(frames) = &pipeline.config.frames {
        steps.push(Arc::new(parse_frames::ParseFrames::new(frames, &pipeline.base)));
        steps.push(Arc::new(extract_patterns::ExtractPatterns));
        steps.push(Arc::new(aggregate_frames::AggregateFrames));
        steps.push(Arc::new(sample_frames::SampleFrames(pipeline.clone())));
        steps.push(Arc::new(uniformity::Uniformity(pipeline.clone())));
    }

    // Their parses.
    if pipeline.config.frames.is_some() {
        steps.push(Arc::new(annotate::AnnotateFrames::new(parsers)));
    }

    // Role labelling.
    if pipeline.config.frames.is_some() {
        steps.push(Arc::new(candidates::ExtractCandidates));
        steps.extend(model_roles::steps(pipeline));
    }

    // Correlations.
    if pipeline.config.frames.is_some() {
        steps.push(Arc::new(correlate::Correlate(pipeline.clone())));
    }

    // The report.
    steps.push(Arc::new(report::Report::after(&steps, pipeline)));

    steps
}
