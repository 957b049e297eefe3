//! What is defined for English only is empty in another language.

use diathesis_features::verbs::{Doubt, FeatureRules, Norms, Shares, Soundness, Vectors};
use diathesis_sentence::{Layer, Marks, Sentence, Tag, WordData};
use diathesis_table::Table;

use crate::support::{collect, counter};

fn german() -> Vec<Sentence> {
    let mut sentence = Sentence::new(Layer::Dependencies);
    let marks = Marks::NOT_ENGLISH;
    sentence.push(WordData {
        form: "Er",
        lemma: "er",
        relation: "nsubj",
        tag: Tag::Prp,
        marks,
        head: Some(1),
        ..WordData::default()
    });
    sentence.push(WordData {
        form: "lachte",
        lemma: "lachen",
        relation: "root",
        tag: Tag::Vbd,
        marks,
        head: None,
        ..WordData::default()
    });
    vec![sentence; 30]
}

/// Whether the first row has a value in each of these columns.
fn filled<const N: usize>(table: &Table, columns: [&str; N]) -> [bool; N] {
    columns.map(|name| !table.column(name).unwrap().get(0).to_string().is_empty())
}

#[test]
fn a_profile_has_no_tense_and_no_pronouns() {
    let table =
        collect(&counter(&[]), &Norms { min_tokens: 1 }, &german(), &[]).unwrap().next().unwrap().unwrap();
    assert_eq!(table.values::<f64>("intr").unwrap(), [1.0]);
    assert_eq!(filled(&table, ["n_vbd", "vbd", "pro"]), [false; 3]);
}

#[test]
fn a_treebank_without_lemmas_or_passives_is_doubted() {
    let soundness = Soundness::of(&german());
    assert_eq!((soundness.not_english(), soundness.doubts()), (30, vec![Doubt::NoObjects]));
    let mut bare = Sentence::new(Layer::Dependencies);
    bare.push(WordData { form: "lachte", tag: Tag::Vbd, marks: Marks::NOT_ENGLISH, ..WordData::default() });
    assert_eq!(
        Soundness::of(&vec![bare; 100]).doubts(),
        [Doubt::NoObjects, Doubt::NoLemmas, Doubt::NoPassives]
    );
}

#[test]
fn vectors_come_from_the_parse_and_have_no_animacy() {
    let vectors = Vectors::new(counter(&[]), FeatureRules::default(), &Shares::default(), 1);
    let (table, _) = collect(&vectors.counter, &vectors, &german(), &[]).unwrap();
    assert_eq!(table.values::<u64>("n").unwrap()[0], 30);
    assert_eq!(
        filled(&table, ["act", "x_intr", "vbd", "pro", "x_animate"]),
        [true, true, false, false, false]
    );
}
