//! Verb lists as people save them, and VerbNet.
#![allow(clippy::unwrap_used, missing_docs)]

mod lists;
mod verbnet;

use std::io::{Cursor, Write};

use diathesis_lexicon::VerbList;

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `lemma:class` for each verb.
fn show(verbs: &VerbList) -> String {
    let show = |verb: &diathesis_lexicon::Verb| match &verb.class {
        Some(class) => format!("{}:{class}", verb.lemma),
        None => verb.lemma.clone(),
    };
    verbs.verbs().iter().map(show).collect::<Vec<_>>().join(" ")
}
