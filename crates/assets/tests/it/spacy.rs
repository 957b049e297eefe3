use diathesis_assets::{Assets, MODEL};

use crate::machine::{Machine, assert_mentions};

/// Answers the question about its import path with the folder `site` beside its `bin`.
const PYTHON: &str = r#"printf '%s\n\n%s\n' "$0" "${0%/bin/*}/site""#;
const PACKAGES: [&str; 3] = ["spacy_legacy-3.0.12", "spacy-3.8.2", "en_core_web_sm-3.8.0"];

pub fn environment(machine: &Machine, prefix: &str, packages: &[&str]) {
    machine.program(&format!("{prefix}/bin/python"), PYTHON);
    packages.iter().for_each(|name| machine.write(&format!("{prefix}/site/{name}.dist-info/METADATA"), ""));
}

#[test]
fn the_first_python_with_both_packages_is_used_without_importing_them() {
    let mut machine = Machine::new();
    environment(&machine, "a", &PACKAGES[..2]);
    environment(&machine, "b", &PACKAGES);
    machine.assets.path = std::env::join_paths([machine.path("a/bin"), machine.path("b/bin")]).unwrap();
    let found = machine.assets.spacy(MODEL).unwrap();
    assert_eq!(found.python, machine.path("b/bin/python"));
    assert_eq!([found.version, found.model_version], ["3.8.2", "3.8.0"]);
    assert!(!machine.log().contains("spacy"));
    machine.assets.python = Some(machine.path("a/bin/python"));
    assert_mentions(machine.assets.spacy(MODEL).unwrap_err(), &["DIATHESIS_PYTHON", "a/bin/python"]);
}

#[test]
fn another_model_is_found_or_its_remedy_is_given_and_nothing_is_installed() {
    let mut machine = Machine::new();
    machine.program("bin/conda", "");
    let error = machine.assets.spacy("en_core_web_lg").unwrap_err();
    assert_mentions(error, &["pip install spacy && python -m spacy download en_core_web_lg"]);
    environment(&machine, "a", &PACKAGES);
    environment(&machine, "b", &["spacy-3.7.5", "en_core_web_trf-3.7.3"]);
    machine.assets.path =
        std::env::join_paths(["bin", "a/bin", "b/bin"].map(|name| machine.path(name))).unwrap();
    let found = machine.assets.spacy("en_core_web_trf").unwrap();
    assert_eq!((found.python, found.model_version), (machine.path("b/bin/python"), "3.7.3".into()));
    let error = machine.assets.spacy("en_core_web_lg").unwrap_err();
    assert_mentions(error, &["a/bin/python -m spacy download en_core_web_lg", "DIATHESIS_PYTHON"]);
    assert!(!machine.log().contains("conda"));
}

#[test]
#[ignore = "needs spaCy on PATH, and Brown under NLTK_DATA"]
fn the_real_parser_and_corpus_are_found() {
    let mut assets = Assets::from_env();
    assets.may_fetch = false;
    assert!(assets.spacy(MODEL).unwrap().version.starts_with("3."));
    assert_mentions(assets.corpus("brown").unwrap().terms().to_lowercase(), &["non-commercial"]);
}
