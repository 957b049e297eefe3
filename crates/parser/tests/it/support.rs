use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use diathesis_parser::{Input, Model, Parse, Parser};
use serde_json::Value;

pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let script = "from importlib.util import find_spec; print(find_spec('en_core_web_sm').origin)";
    PathBuf::from(python(&["-c", script], "").trim_end()).with_file_name("en_core_web_sm-3.8.0")
});

pub static MODEL: LazyLock<Model> = LazyLock::new(|| Model::open(&*FOLDER).unwrap());

/// Sentences written for these tests, one a line.
pub const SENTENCES: &str = include_str!("sentences.txt");

/// Each word's form with its space, lemma, UPOS, XPOS, features, head and relation.
pub type Words = Vec<Vec<String>>;

pub fn python(arguments: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = Command::new("python3").args(arguments).stdin(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What spaCy gives. `mode` is `tokens` or `parses`.
pub fn spacy(mode: &str, inputs: &[Input<'_>]) -> Vec<Words> {
    spacy_with("en_core_web_sm", mode, inputs)
}

/// Likewise with another package or folder.
pub fn spacy_with(model: &str, mode: &str, inputs: &[Input<'_>]) -> Vec<Words> {
    let sentences = inputs.iter().map(|input| match *input {
        Input::Text(text) => Value::from(text),
        Input::Tokens(tokens) => Value::from(tokens),
    });
    let answer =
        python(&["-c", include_str!("oracle.py"), model, mode], &Value::from_iter(sentences).to_string());
    serde_json::from_str(&answer).unwrap()
}

pub fn parse(inputs: &[Input<'_>]) -> Vec<Parse> {
    Parser::new(&MODEL).parse(inputs)
}

pub fn words(parse: &Parse) -> Words {
    let words = parse.words().map(|word| {
        let form = format!("{}{}", word.form, if word.space_after { " " } else { "" });
        let head = word.head.map_or(0, |head| head + 1).to_string();
        [&form, word.lemma, word.upos, word.xpos, word.features, &head, word.relation]
            .map(String::from)
            .into()
    });
    words.collect()
}

/// A repeatable choice among `count` things.
pub fn choose(state: &mut u64, count: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 33) as usize % count
}
