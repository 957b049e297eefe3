//! Which parser the settings choose.

use std::fs;
use std::os::unix::fs::symlink;

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_sentence::Layer;
use tempfile::TempDir;

use crate::mock::{raw, show};

/// A machine whose only Python has spaCy and these models.
fn pool(command: Option<&str>) -> (Pool, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for package in ["spacy-3.8.2", "en_core_web_sm-3.8.0", "en_core_web_lg-3.8.0", "es_core_news_md-3.8.0"] {
        fs::create_dir(folder.path().join(format!("{package}.dist-info"))).unwrap();
    }
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/python.sh"), folder.path().join("python"))
        .unwrap();
    let mut assets = Assets::new(folder.path().join("cache"));
    (assets.path, assets.may_fetch) = (folder.path().into(), false);
    let params = AnnotateParams { command: command.map(String::from), ..AnnotateParams::default() };
    (Pool::with_assets(params, assets), folder)
}

#[test]
fn the_command_names_the_parser_or_the_remedy() {
    for (command, expect) in [
        (None, "diathesis-english"),
        (Some("fast"), "diathesis fetch parser:en"),
        (Some("spacy:en_core_web_sm"), "spaCy 3.8.2 with en_core_web_sm 3.8.0"),
        (Some(" spacy: en_core_web_lg"), "spaCy 3.8.2 with en_core_web_lg 3.8.0"),
        (Some("spacy:en_core_web_trf"), "python -m spacy download en_core_web_trf"),
        (Some("spacy:"), "write spacy:en_core_web_trf"),
        (Some("spacy:../model"), "names no model's package"),
        (Some("spacy-parse --fast"), "spacy-parse --fast"),
    ] {
        let found = pool(command)
            .0
            .identity(Layer::Raw, "en")
            .map_or_else(|error| error.to_string(), |(name, _)| name);
        assert!(found.contains(expect), "{found}");
    }
}

#[test]
fn a_named_parser_takes_its_own_language_and_a_command_takes_any() {
    for (command, language, expect) in [
        (None, "de", "de_core_news_md 3.8.0, is not to be had"),
        (None, "fi", "no parser for the language `fi`"),
        (Some("spacy:es_core_news_md"), "es", "spaCy 3.8.2 with es_core_news_md"),
        (Some("spacy:es_core_news_md"), "en", "diathesis-english"),
        (Some("spacy:es_core_news_md"), "pt", "pt_core_news_md"),
        (Some("udpipe"), "fi", "udpipe"),
        (Some("./"), "de", "holds no spaCy pipeline\n  check the path"),
        (Some("./no-model"), "de", "./no-model is no folder and no program\n  check the path"),
    ] {
        let found = pool(command).0.identity(Layer::Raw, language);
        let found = found.map_or_else(|error| error.to_string(), |(name, _)| name);
        assert!(found.contains(expect), "{found}");
    }
}

#[test]
fn a_path_that_the_shell_expands_is_left_to_it() {
    for command in ["~/bin/parser", "$TOOLS/parser"] {
        assert_eq!(pool(Some(command)).0.identity(Layer::Raw, "en").unwrap().0, command);
    }
}

#[test]
fn a_model_of_another_language_gives_sentences_that_are_not_english() {
    for (command, expect, english) in
        [("spacy:es_core_news_md", "llovió/VBD>0", false), ("spacy:en_core_web_lg", "llovió/NN>0", true)]
    {
        let (pool, _folder) = pool(Some(command));
        let mut given = raw("llovió");
        if !english {
            given.set_language("es");
        }
        let parsed = pool.parse(&[given]).unwrap().remove(0);
        assert_eq!((show(&parsed).as_str(), parsed.is_english()), (expect, english));
    }
}
