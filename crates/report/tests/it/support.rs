use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use diathesis_report::{Provenance, ReportParams, Results, Study, report};
use diathesis_table::{Column, Table, record};

record! {
    Example("verb-examples", 1) {
        verb: String, construction: String, source: String, text: String, verb_start: usize, verb_end: usize,
        subject_start: Option<usize>, subject_end: Option<usize>, object_start: Option<usize>, object_end: Option<usize>,
    }
}

const FRAMES: [&str; 8] =
    ["none", "object", "two_objects", "preposition", "that_clause", "infinitive", "particle", "other"];

/// A profile of these verbs, all of one class. Each has three examples: `She VERB TAIL`.
pub fn profile(verbs: &[String], class: &str, tail: &str) -> Results {
    let rate = |step: usize| Column::of((0..verbs.len()).map(|row| (row * step % 1009) as f64 / 1009.0));
    let count = |least: usize| Column::of(least..least + verbs.len());
    let mut columns = vec![
        ("verb".to_owned(), Column::of(verbs.to_vec())),
        ("class".to_owned(), Column::of(vec![class.to_owned(); verbs.len()])),
        ("too_few".to_owned(), Column::of(vec![false; verbs.len()])),
        ("rules".to_owned(), Column::of(vec!["surface".to_owned(); verbs.len()])),
    ];
    columns.extend(["n", "n_passive", "documents", "per_million"].map(|name| (name.to_owned(), count(10))));
    for (step, name) in [(7, "vbd"), (31, "act"), (101, "intr"), (211, "caus"), (401, "pro")] {
        columns.extend(["", "_low", "_high"].map(|end| (format!("{name}{end}"), rate(step))));
        columns.extend([(format!("{name}_count"), count(5)), (format!("{name}_total"), count(10))]);
    }
    columns.extend(FRAMES.map(|name| (format!("frame_{name}"), rate(3))));
    let table =
        columns.into_iter().try_fold(Table::default(), |table, (name, column)| table.with(&name, column));
    let example = |verb: &String| Example {
        verb: verb.clone(),
        construction: "transitive".into(),
        source: format!("{class}.txt: line 1"),
        text: format!("She {verb} {tail}"),
        verb_start: 4,
        verb_end: 4 + verb.len(),
        subject_start: Some(0),
        subject_end: Some(3),
        object_start: Some(5 + verb.len()),
        object_end: Some(5 + verb.len() + tail.len()),
    };
    let examples: Vec<_> = verbs.iter().flat_map(|verb| [verb; 3]).map(example).collect();
    let mut results = Results::default();
    results.add(Study::Verbs, "profile", table.unwrap()).unwrap();
    results.add(Study::Verbs, "verb-examples", Table::from_rows(&examples)).unwrap();
    results
}

/// The report's files, by path.
pub fn files(results: Results, params: &ReportParams) -> BTreeMap<String, String> {
    let files = report(results, &Provenance::default(), params).unwrap().into_iter();
    files.map(|file| (file.path, String::from_utf8(file.artifact.bytes().to_vec()).unwrap())).collect()
}

/// The data that is packed in the element with this attribute.
pub fn unpacked(page: &str, attribute: &str) -> serde_json::Value {
    let packed = page.split_once(attribute).unwrap().1.split_once("data-packed=\"").unwrap().1;
    let bytes = BASE64_STANDARD.decode(packed.split_once('"').unwrap().0).unwrap();
    let json = std::io::read_to_string(flate2::read::ZlibDecoder::new(&bytes[..])).unwrap();
    serde_json::from_str(&json).unwrap()
}
