//! Wires the stage crates into the engine's graph.
//!
//! A step's code is the fingerprint of its stage crate and the text of its own wiring file, so keep
//! one stage to a file: an edit reruns every step that the file wires.

mod aggregate_frames;
mod annotate;
mod annotate_frames;
mod annotate_verbs;
mod candidates;
mod catalogue;
mod collect;
mod compact;
mod corpora;
mod correlate;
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
mod stored_text;
mod uniformity;
mod verb_tables;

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
        steps.extend(verb_tables::steps(settings).into_iter().map(|step| Arc::new(step) as _));
        steps.push(Arc::new(sample_verbs::SampleVerbs(settings.clone())));
        steps.push(Arc::new(model_verbs::ModelVerbs(settings.clone())));
        if let Some(parts) = verb_tables::parts(settings) {
            steps.push(Arc::new(parts));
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
