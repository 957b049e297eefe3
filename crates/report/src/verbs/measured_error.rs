//! How often each parser is right, as the manual has it.
//!
//! A row of `measured-error.tsv` holds for every parser whose name contains its `parser`; `tags` stands for the surface
//! rules. Its `value` is a percentage. A test looks for that value on the line of the manual's `page` that holds `row`.

/// Each measure of the parser with this name, and its value as a percentage.
pub fn measured_error(parser: &str) -> Vec<(&'static str, &'static str)> {
    let row = |line: &'static str| match Vec::from_iter(line.split('\t'))[..] {
        [name, measure, value, ..] if parser.contains(name) => Some((measure, value)),
        _ => None,
    };
    include_str!("measured-error.tsv").lines().skip(1).filter_map(row).collect()
}
