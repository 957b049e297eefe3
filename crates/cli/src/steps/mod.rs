//! Wires the stage crates into the engine's graph.
//!
//! A step's code is the fingerprint of its stage crate and the text of its own wiring file, so keep
//! one stage to a file: an edit reruns every step that the file wires.

mod aggregate_examples;
mod aggregate_frames;
mod aggregate_verbs;
mod annotate;
mod annotate_frames;
mod annotate_verbs;
mod candidates;
pub(crate) mod catalogue;
mod compact;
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
    let parsers = annotate::Parsers::new(pipeline);
    let mut steps: Vec<Arc<dyn Step>> = Vec::new();
    if let Some(verbs) = &pipeline.config.verbs {
        let corpora = corpora::Corpora::new(pipeline, verbs);
        steps.push(Arc::new(parse_verbs::ParseVerbs(corpora.clone())));
        steps.push(Arc::new(catalogue::CatalogueStep(corpora)));
        steps.push(Arc::new(select::SelectRepeats(pipeline.clone())));
        steps.push(Arc::new(select::SelectVerbs { pipeline: pipeline.clone(), list: verbs.list.clone() }));
        steps.push(Arc::new(annotate_verbs::AnnotateVerbs(parsers.clone())));
        steps.push(Arc::new(extract_verbs::ExtractVerbs(pipeline.clone())));
        steps.push(Arc::new(aggregate_verbs::AggregateVerbs(pipeline.clone())));
        steps.push(Arc::new(aggregate_examples::AggregateExamples(pipeline.clone())));
        steps.push(Arc::new(sample_verbs::SampleVerbs(pipeline.clone())));
        steps.push(Arc::new(model_verbs::ModelVerbs(pipeline.clone())));
    }
    if let Some(frames) = &pipeline.config.frames {
        steps.push(Arc::new(parse_frames::ParseFrames::new(frames, &pipeline.base)));
        steps.push(Arc::new(extract_patterns::ExtractPatterns));
        steps.push(Arc::new(aggregate_frames::AggregateFrames));
        steps.push(Arc::new(sample_frames::SampleFrames(pipeline.clone())));
        steps.push(Arc::new(uniformity::Uniformity(pipeline.clone())));
        steps.push(Arc::new(annotate_frames::AnnotateFrames::new(parsers)));
        steps.push(Arc::new(candidates::ExtractCandidates));
        steps.extend(model_roles::steps(pipeline));
        steps.push(Arc::new(correlate::Correlate(pipeline.clone())));
    }
    steps.push(Arc::new(report::Report::after(&steps, pipeline)));
    steps
}
