//! What cannot be run, or is not the published model, is refused by name.

use std::fs;
use std::path::Path;

use diathesis_parser::{Error, Model, Parse, Parser, Published};

use crate::support::FOLDER;

fn check(opened: Result<Model, Error>, folder: &Path, expect: &str) {
    let message = opened.unwrap_err().to_string().replace(folder.to_str().unwrap(), "FOLDER");
    assert!(message.contains(expect), "{message}");
}

fn check_published(folder: &Path, expect: &str) {
    check(Model::open_published(folder, Published::of_language("en").unwrap()), folder, expect);
}

#[test]
fn a_wrong_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    check_published(folder.path(), "cannot read FOLDER/meta.json");
    write("meta.json", "{");
    check_published(folder.path(), "FOLDER/meta.json is damaged");
    write("meta.json", r#"{"lang": "en", "name": "core_web_md", "version": "3.8.0"}"#);
    check_published(folder.path(), "FOLDER holds the model en_core_web_md 3.8.0");
    write("meta.json", r#"{"lang": "en", "name": "core_web_sm", "version": "3.7.1"}"#);
    check_published(folder.path(), "FOLDER holds the model en_core_web_sm 3.7.1");
    write("meta.json", r#"{"lang": "en", "name": "core_web_sm", "version": "3.8.0"}"#);
    check_published(folder.path(), "cannot read FOLDER/config.cfg");
    write("config.cfg", "[nlp]");
    check_published(folder.path(), "FOLDER/config.cfg is damaged");
}

#[test]
fn a_part_that_cannot_be_run_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("meta.json"), r#"{"lang": "fi", "name": "own", "version": "1"}"#).unwrap();
    let encoder =
        "factory = \"tok2vec\"\n[components.first.model]\n@architectures = \"spacy.HashEmbedCNN.v2\"";
    for (component, expect) in [
        ("factory = \"transformer\"", "its component `first` is of the kind `transformer`"),
        ("factory = \"ner\"", "it has no tagger and no morphologizer"),
        ("factory = \"lemmatizer\"\nmode = \"rule\"", "[components.first] has mode = \"rule\""),
        (&format!("{encoder}\nwindow_size = 2"), "has window_size = 2, and not 1"),
        (&format!("{encoder}\nwindow_size = 1\nwidth = 512"), "has width = 512, and not 1 to 256"),
    ] {
        let tokeniser = r#"tokenizer = {"@tokenizers":"spacy.Tokenizer.v1"}"#;
        let config = format!("[nlp]\npipeline = [\"first\"]\n{tokeniser}\n[components.first]\n{component}\n");
        fs::write(folder.path().join("config.cfg"), config).unwrap();
        check(Model::open(folder.path()), folder.path(), expect);
    }
}

#[test]
#[ignore = "needs en_core_web_sm in python3 on PATH"]
fn the_listed_files_suffice_and_one_wrong_bit_in_any_is_noticed() {
    let (folder, published) = (tempfile::tempdir().unwrap(), Published::of_language("en").unwrap());
    for name in published.files() {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::copy(FOLDER.join(name), folder.path().join(name)).unwrap();
    }
    Model::open_published(folder.path(), published).unwrap();
    for name in published.files() {
        let mut bytes = fs::read(FOLDER.join(name)).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(folder.path().join(name), &bytes).unwrap();
        check_published(folder.path(), &format!("FOLDER/{name} is damaged"));
        // Without its hash, a file that is cut short is noticed all the same.
        fs::write(folder.path().join(name), &bytes[..bytes.len() / 50]).unwrap();
        assert!(Model::open(folder.path()).is_err(), "{name}");
        fs::copy(FOLDER.join(name), folder.path().join(name)).unwrap();
    }
}

#[test]
fn the_types_can_cross_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(Model, Parser, Parse)>();
}
