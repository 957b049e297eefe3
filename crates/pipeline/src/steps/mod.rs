//! Wires the stage crates into the engine's graph.
//!
//! A step's code is the fingerprint of its stage crate and the text of its own wiring file, so keep
//! one stage to a file: an edit reruns every step that the file wires.

mod aggregate_examples;
mod aggregate_frames;
mod aggregate_groups;
mod aggregate_parts;
mod aggregate_verbs;
mod annotate;
mod annotate_frames;
mod annotate_verbs;
mod candidates;
mod catalogue;
mod compact;
mod corpora;
mod correlate;
mod counted;
mod extract_verbs;
mod model_parts;
mod model_patterns;
mod model_roles;
mod model_verbs;
mod parse_frames;
mod parse_verbs;
mod report;
mod sample_frames;
mod sample_verbs;
mod select;
mod select_draw;
mod uniformity;
mod valency;
mod valency_vectors;

use std::sync::Arc;

use diathesis_engine::Step;

use crate::settings::Settings;

/// The steps of a pipeline, each after those that it reads.
pub(crate) fn build(settings: &Arc<Settings>) -> Vec<Arc<dyn Step>> {
    let parsers = annotate::Parsers::new(settings);
    let mut steps: Vec<Arc<dyn Step>> = Vec::new();
    if let Some(verbs) = &settings.config.verbs {
        let corpora = corpora::Corpora::new(settings, verbs);
        steps.push(Arc::new(parse_verbs::ParseVerbs(corpora.clone())));
        steps.push(Arc::new(catalogue::CatalogueStep(corpora)));
        steps.push(Arc::new(select::SelectRepeats(settings.clone())));
        if settings.config.select.counting.max_tokens.is_some() {
            steps.push(Arc::new(select_draw::SelectDraw(parsers.clone())));
        }
        steps.push(Arc::new(select::SelectVerbs { settings: settings.clone(), list: verbs.list.clone() }));
        steps.push(Arc::new(annotate_verbs::AnnotateVerbs(parsers.clone())));
        steps.push(Arc::new(extract_verbs::ExtractVerbs(settings.clone())));
        steps.push(Arc::new(aggregate_verbs::AggregateVerbs(settings.clone())));
        steps.push(Arc::new(aggregate_examples::AggregateExamples(settings.clone())));
        if settings.config.aggregate.counting.by.is_some() {
            steps.push(Arc::new(aggregate_groups::AggregateGroups(settings.clone())));
        }
        steps.push(Arc::new(valency::ValencyVerbs(settings.clone())));
        steps.push(Arc::new(valency::ValencyArguments(settings.clone())));
        steps.extend(valency_vectors::ValencyVectors::if_wanted(settings));
        steps.push(Arc::new(sample_verbs::SampleVerbs(settings.clone())));
        steps.push(Arc::new(model_verbs::ModelVerbs(settings.clone())));
        if aggregate_parts::is_wanted(&settings.config) {
            steps.push(Arc::new(aggregate_parts::AggregateParts(settings.clone())));
            steps.push(Arc::new(model_parts::ModelParts(settings.clone())));
        }
    }
    if let Some(frames) = &settings.config.frames {
        steps.push(Arc::new(parse_frames::ParseFrames::new(settings, frames)));
        steps.push(Arc::new(aggregate_frames::AggregateFrames));
        steps.push(Arc::new(sample_frames::SampleFrames(settings.clone())));
        steps.push(Arc::new(uniformity::Uniformity(settings.clone())));
        steps.push(Arc::new(annotate_frames::AnnotateFrames::new(parsers)));
        steps.push(Arc::new(candidates::ExtractCandidates));
        steps.push(Arc::new(model_patterns::ModelPatterns(settings.clone())));
        steps.extend(model_roles::steps(settings));
        steps.push(Arc::new(correlate::Correlate(settings.clone())));
    }
    steps.push(Arc::new(report::Report::after(&steps, settings)));
    steps
}
