//! Says in words how two records differ.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{Input, StepRecord};

/// One `key old -> new` for each differing leaf of two JSON objects. Nested keys are joined by dots.
pub fn value_changes(old: &Value, new: &Value) -> Vec<String> {
    let mut changes = Vec::new();
    compare("", old, new, &mut changes);
    changes
}

fn compare(path: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match (old, new) {
        _ if old == new => {}
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                compare(&below(key), &old[key], &new[key], changes);
            }
        }
        (Value::Array(before), Value::Array(after))
            if before.len() == after.len() && after.iter().any(Value::is_object) =>
        {
            for (index, (old, new)) in before.iter().zip(after).enumerate() {
                compare(&below(&(index + 1).to_string()), old, new, changes);
            }
        }
        _ => changes.push(format!("{path} {} -> {}", shown(old), shown(new)).trim_start().to_owned()),
    }
}

fn shown(value: &Value) -> String {
    const LONGEST: usize = 120;
    let text = match value {
        Value::Null => return "unset".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// How a step's parameters and code have changed.
pub fn step_changes(old: &StepRecord, new: &StepRecord) -> Vec<String> {
    let mut changes = value_changes(&old.parameters, &new.parameters);
    if old.code != new.code {
        changes.push(format!("code {} -> {}", old.code.short(), new.code.short()));
    }
    changes
}

/// How the tools and files that a step read from outside have changed.
pub fn input_changes(old: &StepRecord, new: &StepRecord) -> Vec<String> {
    let mut changes = value_changes(&serde_json::json!(old.versions), &serde_json::json!(new.versions));
    let by_name = |inputs: &'_ [Input]| -> BTreeMap<String, Input> {
        inputs.iter().map(|input| (input.name.clone(), input.clone())).collect()
    };
    let (before, after) = (by_name(&old.inputs), by_name(&new.inputs));
    for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        match (before.get(name), after.get(name)) {
            (Some(old), Some(new)) => changes.extend(file_changes(old, new)),
            (Some(_), None) => changes.push(format!("{name} removed")),
            (None, _) => changes.push(format!("{name} added")),
        }
    }
    changes
}

fn file_changes(old: &Input, new: &Input) -> Vec<String> {
    const NAMED: usize = 3;
    let mut by_kind: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for file in old.files.keys().chain(new.files.keys()).collect::<BTreeSet<_>>() {
        let kind = match (old.files.get(file), new.files.get(file)) {
            (before, after) if before == after => continue,
            (Some(_), Some(_)) => "changed",
            (Some(_), None) => "removed",
            (None, _) => "added",
        };
        by_kind.entry(kind).or_default().push(file);
    }
    let describe = |(kind, files): (&str, Vec<&str>)| match files.split_at_checked(NAMED) {
        Some((first, rest @ [_, ..])) => {
            format!("{} and {} more {kind} in {}", first.join(", "), rest.len(), new.name)
        }
        _ => format!("{} {kind} in {}", files.join(", "), new.name),
    };
    by_kind.into_iter().map(describe).collect()
}
