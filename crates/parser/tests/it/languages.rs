//! Compares the models of other languages, and pipelines of other sizes, with real spaCy.

use std::path::{Path, PathBuf};

use diathesis_parser::{Input, Model, Parser, Published};

use crate::support::{SENTENCES, python, spacy_with, words};

/// Sentences written for these tests, each after its language's code.
const OTHER_SENTENCES: &str = include_str!("languages.txt");

const CODES: [&str; 7] = ["de", "es", "fr", "it", "nl", "pt", "sv"];

/// Expects spaCy's tokens, and nearly all its lemmas. Gives the share of words that have all its other columns.
fn check(model: &Model, folder: &Path, texts: &[&str]) -> f64 {
    let inputs = Vec::from_iter(texts.iter().map(|text| Input::Text(text)));
    let found = Vec::from_iter(Parser::new(model).parse(&inputs).iter().map(words));
    let expected = spacy_with(folder.to_str().unwrap(), "parses", &inputs);
    for (found, expected) in found.iter().zip(&expected) {
        assert!(found.iter().map(|word| &word[0]).eq(expected.iter().map(|word| &word[0])), "{found:?}");
    }
    let pairs = Vec::from_iter(found.iter().flatten().zip(expected.iter().flatten()));
    let share = |columns: std::ops::Range<usize>| {
        let same =
            pairs.iter().filter(|(found, expected)| found[columns.clone()] == expected[columns.clone()]);
        same.count() as f64 / pairs.len() as f64
    };
    let (parses, lemmas) = (share(2..7), share(1..2));
    println!(
        "{model}: of {} words {:.2}% agree, and {:.2}% of lemmas",
        pairs.len(),
        100.0 * parses,
        100.0 * lemmas
    );
    assert!(lemmas >= if model.language() == "es" { 0.85 } else { 0.99 });
    parses
}

fn check_published(code: &str, texts: &[&str]) -> f64 {
    let published = Published::of_language(code).unwrap();
    let package = PathBuf::from(std::env::var("DIATHESIS_MODELS").unwrap()).join(published.name);
    let folder = package.join(format!("{}-{}", published.name, published.version));
    check(&Model::open_published(&folder, published).unwrap(), &folder, texts)
}

#[test]
#[ignore = "needs spaCy on PATH, and DIATHESIS_MODELS"]
fn each_language_is_parsed_as_by_spacy() {
    let shares = CODES.map(|code| {
        let own = OTHER_SENTENCES.lines().filter_map(|line| line.strip_prefix(code)?.strip_prefix(' '));
        check_published(code, &Vec::from_iter(own.chain(SENTENCES.lines())))
    });
    assert!(shares.iter().sum::<f64>() / CODES.len() as f64 >= 0.995);
}

#[test]
#[ignore = "needs spaCy on PATH, DIATHESIS_MODELS and DIATHESIS_UD_OTHER"]
fn development_sets_are_parsed_as_by_spacy_ud_other() {
    let files = std::fs::read_dir(std::env::var("DIATHESIS_UD_OTHER").unwrap()).unwrap();
    let mut checked = 0;
    for path in files.map(|file| file.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let Some(code) = CODES.into_iter().find(|code| name.starts_with(&format!("{code}_"))) else {
            continue;
        };
        let file = std::fs::read_to_string(&path).unwrap();
        let texts = Vec::from_iter(file.lines().filter_map(|line| line.strip_prefix("# text = ")));
        assert!(check_published(code, &texts) >= 0.995);
        checked += 1;
    }
    assert_eq!(checked, CODES.len());
}

/// Their weights are random, so that near ties are more common than in a trained model.
#[test]
#[ignore = "needs spaCy on PATH"]
fn pipelines_of_other_sizes_are_run_as_by_spacy() {
    let folder = tempfile::tempdir().unwrap();
    let names = python(&["-c", include_str!("pipelines.py"), folder.path().to_str().unwrap()], "");
    assert_eq!(names.lines().count(), 4);
    for path in names.lines().map(|name| folder.path().join(name)) {
        assert!(check(&Model::open(&path).unwrap(), &path, &Vec::from_iter(SENTENCES.lines())) >= 0.97);
    }
}
