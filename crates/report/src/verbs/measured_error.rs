//! How often each parser is right, as the manual has it.
//!
//! A row of `measured-error.tsv` holds for every parser whose name contains its `parser`; `tags` stands for the surface
//! rules. Its `value` is a percentage. A test looks for that value on the line of the manual's `page` that holds `row`.

use minijinja::{Value, context};

/// Each `measure` and its `value`.
pub(crate) fn measured_error(parser: &str) -> Vec<Value> {
    let row = |line: &str| match Vec::from_iter(line.split('\t'))[..] {
        [name, measure, value, ..] if parser.contains(name) => Some(context! { measure, value }),
        _ => None,
    };
    include_str!("measured-error.tsv").lines().skip(1).filter_map(row).collect()
}
