//! Describes an artifact: what it is and what made it.

use std::collections::BTreeSet;
use std::path::Path;

use diathesis_analysis::Context;
use diathesis_artifact::{Artifact, Digest, Handle};
use diathesis_engine::{Manifest, Runs, StepRecord, in_stage};
use indicatif::HumanBytes;

use crate::error::PipelineError;

/// For one named output of a step, which may be many shards.
pub(super) fn of_output(
    runs: &Runs,
    run: &Manifest,
    step: &StepRecord,
    name: &str,
    handles: &[&Handle],
) -> String {
    let mut lines = Vec::new();
    if let Some(first) = handles.first() {
        let size = HumanBytes(handles.iter().map(|handle| handle.bytes).sum());
        let more = if handles.len() > 1 { format!(" and {} more", handles.len() - 1) } else { String::new() };
        lines.push(("schema", format!("{}, version {}", first.schema, first.version)));
        lines.push(("file", format!("{}{more} ({size})", runs.store().path(first).display())));
    }
    lines.extend(origin(run, step, name));

    let stage = step.id.split('/').next().unwrap_or_default();
    for sibling in run.steps.iter().filter(|sibling| in_stage(&sibling.id, stage)) {
        let outputs = sibling.outputs().map(|(name, _)| name.as_str());
        let names: BTreeSet<_> = outputs.filter(|name| !run.files.contains_key(*name)).collect();
        if !names.is_empty() {
            lines.push(("tables", format!("{}: {}", sibling.id, Vec::from_iter(names).join(", "))));
        }
    }
    layout(lines)
}

/// Artifacts hold no provenance, so that equal results are equal files. The runs on record supply it.
pub(super) fn of_file(
    runs: &Runs,
    path: &Path,
    artifact: &Artifact,
    digest: Digest,
) -> Result<String, PipelineError> {
    let label = artifact.label();
    let mut lines = vec![
        ("schema", format!("{}, version {}", label.schema, label.version)),
        ("file", format!("{} ({})", path.display(), HumanBytes(artifact.bytes().len() as u64))),
        ("hash", digest.to_string()),
    ];
    for entry in runs.entries()? {
        let Some(run) = entry.manifest()? else { continue };
        for step in &run.steps {
            for (name, handle) in step.outputs() {
                if handle.digest == digest {
                    lines.extend(origin(&run, step, name));
                    return Ok(layout(lines));
                } else if path.file_stem().is_some_and(|stem| *stem == *handle.digest.to_string()) {
                    label.refuse_newer(&path.display().to_string(), handle.version)?;
                    return Err(artifact.damaged("its checksum does not match".to_owned()).into());
                }
            }
        }
    }
    lines.push(("made by", "no stage of a run on record here".to_owned()));
    Ok(layout(lines))
}

/// Records the run behind an output, for the file that it is exported to.
pub(super) fn trace(run: &Manifest, step: &StepRecord, name: &str, context: &Context) {
    context.trace_option("pipeline", run.pipeline.clone().into());
    context.trace_option("run", run.id.clone().into());
    context.trace_option("run_by", format!("diathesis {}, code {}", run.diathesis, step.code.short()).into());
    context.trace_option("step", step.id.clone().into());
    context.trace_option("table", name.into());
    context.trace_option("settings", run.settings["config"].clone());
    // Several steps read the same list of verbs.
    let mut seen = BTreeSet::new();
    for step in &run.steps {
        for input in &step.inputs {
            if seen.insert((&input.name, &input.files)) {
                context.trace_hashed(&input.name, input.licence.clone(), &input.files);
            }
        }
        let parsers = step.versions.iter().filter(|(tool, _)| tool.starts_with("parser"));
        let names = Vec::from_iter(BTreeSet::from_iter(parsers.map(|(_, name)| name.as_str())));
        if !names.is_empty() {
            context.trace_parser(names.join("; "));
        }
    }
}

fn origin(run: &Manifest, step: &StepRecord, name: &str) -> Vec<(&'static str, String)> {
    let mut lines = vec![
        (
            "made by",
            format!("{} as `{name}`; diathesis {}, code {}", step.id, run.diathesis, step.code.short()),
        ),
        ("run", format!("{} of {}, finished {}", run.id, run.pipeline, run.finished)),
    ];
    if step.parameters.as_object().is_some_and(|parameters| !parameters.is_empty()) {
        lines.push(("settings", step.parameters.to_string()));
    }
    lines.extend((!step.after.is_empty()).then(|| ("from", step.after.join(", "))));
    lines.extend(step.versions.iter().map(|(tool, version)| ("tool", format!("{tool} {version}"))));
    lines.extend(
        step.inputs.iter().map(|input| ("input", format!("{} ({} files)", input.name, input.files.len()))),
    );
    if run.settings["config"]["synthetic"] == true {
        let real = "for real data, run `cargo xtask run-experiment verb-classes` (`diathesis` for `cargo xtask` once installed)";
        lines.push(("note", format!("this data is synthetic; {real}")));
    }
    lines
}

fn layout(lines: Vec<(&str, String)>) -> String {
    lines.iter().map(|(name, text)| format!("{name:9} {text}")).collect::<Vec<_>>().join("\n")
}
