//! Animacy against the senses and kinds of name that people marked in SemCor.

use std::path::Path;
use std::{env, fs};

use diathesis_sentence::{Layer, Sentence, Tag, WordData};
use diathesis_tuples::valency::Rules;
use diathesis_tuples::valency::each_use;

/// Whether a phrase is called animate as the object of *see*. Its last word is its head.
fn is_animate(determiner: Option<&str>, words: &[&str], tag: Tag) -> bool {
    let mut sentence = Sentence::new(Layer::Dependencies);
    let head = Some((words.len() + determiner.iter().len()) as u32);
    sentence.push(WordData { form: "see", tag: Tag::Vb, relation: "root", ..WordData::default() });
    if let Some(form) = determiner {
        sentence.push(WordData { form, tag: Tag::Dt, relation: "det", head, ..WordData::default() });
    }
    for (place, form) in words.iter().enumerate() {
        let (relation, head) = if place + 1 == words.len() { ("obj", Some(0)) } else { ("compound", head) };
        sentence.push(WordData { form, tag, relation, head, ..WordData::default() });
    }
    let mut animate = false;
    each_use(&sentence, Rules::Syntax, |_| true, |usage| animate = usage.arguments[0].animate == Some(true));
    animate
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// For each noun with a sense: whether it is a name, whether it is a person or an animal, and whether it is called one.
fn judged() -> Vec<(bool, bool, bool)> {
    let folder = Path::new(&env::var("NLTK_DATA").unwrap()).join("corpora/semcor/brown2/tagfiles");
    let mut found = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let mut determiner = None;
        for line in text.lines() {
            let form = line.split(['>', '<']).nth(2).unwrap_or_default();
            if let Some(sense) = attribute(line, "lexsn").filter(|sense| sense.starts_with("1:")) {
                // WordNet's files 5 and 18 hold animals and people, and file 3 the top concepts.
                let is_top = ["person", "individual", "someone", "animal", "creature"]
                    .map(Some)
                    .contains(&attribute(line, "lemma"));
                let gold = matches!(&sense[2..4], "05" | "18") || (&sense[2..4] == "03" && is_top);
                let is_name = attribute(line, "pn").is_some()
                    || (form.starts_with(char::is_uppercase) && attribute(line, "pos") != Some("NNS"));
                let words: Vec<_> = form.split('_').collect();
                found.push((
                    is_name,
                    gold,
                    is_animate(determiner, &words, if is_name { Tag::Nnp } else { Tag::Nn }),
                ));
            }
            determiner = Some(form).filter(|_| attribute(line, "pos") == Some("DT"));
        }
    }
    found
}

#[test]
#[ignore = "needs nltk:semcor"]
fn animacy_agrees_with_semcor_as_the_manual_says() {
    let nouns = judged();
    let row = |(label, names): (&str, bool)| {
        let count = |wanted: fn(bool, bool) -> bool| {
            nouns.iter().filter(|noun| noun.0 == names && wanted(noun.1, noun.2)).count()
        };
        let [all, right, gold, called, both] =
            [|_, _| true, |a, b| a == b, |a, _| a, |_, b| b, |a, b| a && b].map(count);
        let [accuracy, precision, recall] =
            [(right, all), (both, called), (both, gold)].map(|(part, whole)| part as f64 / whole as f64);
        format!("| {label} | {all} | {accuracy:.2} | {precision:.2} | {recall:.2} |")
    };
    let rows = [("Common nouns", false), ("Names", true)].map(row).join("\n");
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/valency.md")).unwrap();
    assert!(manual.contains(&rows), "docs/valency.md should have\n{rows}");
}
