//! Reads and overrides a pipeline's keys, and names the nearest valid one when a key is mistyped.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::config::{Config, VERSION};
use crate::error::PipelineError;
use crate::suggest::suggest;

/// Parses the text of the pipeline file called `name`.
pub(crate) fn parse(name: &str, text: &str) -> Result<Config, PipelineError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let refuse = |error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        PipelineError::Usage(format!(
            "{name}:{}: {}",
            before.matches('\n').count() + 1,
            explain(error.message())
        ))
    };
    // The version comes first: a later one may well have keys that are unknown here.
    match toml::from_str::<Versioned>(&text).map_err(refuse)?.version {
        Some(version) if version > VERSION => Err(PipelineError::Usage(format!(
            "{name} is a pipeline file of version {version}, but this diathesis reads up to version {VERSION}; \
             upgrade diathesis"
        ))),
        _ => toml::from_str(&text).map_err(refuse),
    }
}

/// Applies one `KEY=VALUE`. The value is TOML, but text needs no quotes and a list no brackets.
pub(crate) fn assign(config: &Config, assignment: &str) -> Result<Config, PipelineError> {
    let refuse = |reason: &str| PipelineError::Usage(format!("--set {assignment}: {reason}"));
    let (key, text) = assignment.split_once('=').ok_or_else(|| refuse("write KEY=VALUE, as in seed=2"))?;
    let text = text.trim();
    let list = items(text.trim_start_matches('[').trim_end_matches(']')).map(literal).collect();

    let mut first_error = None;
    for value in [literal(text), json!(text), list] {
        let mut tree = json!(config);
        *slot(&mut tree, key.trim()).ok_or_else(|| refuse("a part of that key is not a section"))? = value;
        match Config::deserialize(&tree) {
            Ok(config) => return Ok(config),
            Err(error) => first_error = first_error.or(Some(error.to_string())),
        }
    }
    Err(refuse(&explain(&first_error.unwrap_or_default())))
}

/// The values that `KEY=A,B,C` gives a key that takes one at a time, if it gives several.
///
/// Text may hold commas, so there each value needs its quotes, as each list needs its brackets.
pub(crate) fn alternatives(config: &Config, key: &str, text: &str) -> Option<Vec<String>> {
    let takes = |value: &str| assign(config, &format!("{key}={value}")).is_ok();
    let values = match format!("[{text}]").parse() {
        Ok(toml::Value::Array(values)) if values.iter().any(|value| value.is_str() || value.is_array()) => {
            values.iter().map(ToString::to_string).collect()
        }
        _ if takes(text) => return None,
        _ => Vec::from_iter(items(text).map(String::from)),
    };
    let tree = assign(config, &format!("{key}={text}")).map(|config| json!(config));
    let is_list = tree.is_ok_and(|mut tree| slot(&mut tree, key).is_some_and(|value| value.is_array()));
    (values.len() > 1 && !is_list && values.iter().any(|value| takes(value))).then_some(values)
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

pub(crate) fn literal(text: &str) -> Value {
    text.parse::<toml::Value>().map_or_else(|_| json!(text), |value| json!(value))
}

fn slot<'a>(tree: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    key.split('.').try_fold(tree, |node, part| {
        if node.is_null() {
            *node = json!({});
        }
        Some(node.as_object_mut()?.entry(part).or_insert(Value::Null))
    })
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into advice.
fn explain(message: &str) -> String {
    if message.contains("escape") || message.contains("unicode") {
        return format!("{message}; write a path with forward slashes, or in single quotes");
    }
    let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let Some((typed, valid)) = quoted.split_first() else { return message.to_owned() };
    if message.starts_with("unknown variant") {
        return format!("unknown value `{typed}`; {}", suggest(typed, valid));
    } else if !message.starts_with("unknown field") {
        return message.to_owned();
    }
    let defaults = json!(Config::default());
    let sections = defaults.as_object().into_iter().flatten().filter(|(_, keys)| keys.get(typed).is_some());
    let homes: Vec<_> = sections.map(|(section, _)| format!("`{section}.{typed}`")).collect();
    if homes.is_empty() {
        format!("unknown key `{typed}`; {}", suggest(typed, valid))
    } else {
        format!("`{typed}` is not a key here; did you mean {}?", homes.join(" or "))
    }
}
