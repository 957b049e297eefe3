use diathesis_sentence::{Element, FrameInstance, FrameSentence, Layer, Sentence, Tag, WordData, WordRange};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{FrameCandidates, RoleCoverage, extract_candidates};

fn extract(sentence: Sentence, target: u32, gold: &[(u32, u32)]) -> FrameCandidates {
    let element = |&(start, end): &(u32, u32)| Element {
        role: "Role".into(),
        words: WordRange { start, end },
        function: "-".into(),
        phrase_type: "-".into(),
    };
    let (target, elements) =
        (vec![WordRange { start: target, end: target + 1 }], gold.iter().map(element).collect());
    let instance = FrameInstance { id: 1, frame: "Frame".into(), verb: "verb".into(), target, elements };
    extract_candidates(&[FrameSentence { sentence, instance }]).remove(0)
}

/// Reads words written as `form/tag/head/relation`, with heads from 1.
fn parse(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Dependencies);
    for word in text.split_whitespace() {
        let [form, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        let (tag, head) = (Tag::from_penn(tag).unwrap(), head.parse::<u32>().unwrap().checked_sub(1));
        sentence.push(WordData { form, tag, head, relation, ..WordData::default() });
    }
    sentence
}

/// Checks that each expected `text: function, preposition, head` is among the candidates.
fn check(parsed: &str, target: u32, expected: &[&str]) {
    let table = extract(parse(parsed), target, &[]).table().unwrap();
    let [text, function, preposition, head] =
        ["text", "function", "preposition", "head"].map(|name| table.values::<String>(name).unwrap());
    let found: Vec<_> = (0..table.height())
        .map(|row| format!("{}: {}, {}, {}", text[row], function[row], preposition[row], head[row]))
        .collect();
    for candidate in expected {
        assert!(found.iter().any(|other| other == candidate), "no `{candidate}` in {found:#?}");
    }
}

#[test]
fn passives_are_undone_in_both_label_sets() {
    let expected = ["Butter: dobj, , butter", "by Kim: nsubj, by, kim"];
    check(
        "Butter/NN/3/nsubjpass was/VBD/3/auxpass melted/VBN/0/ROOT by/IN/3/agent Kim/NNP/4/pobj ././3/punct",
        2,
        &expected,
    );
    check(
        "Butter/NN/3/nsubj:pass was/VBD/3/aux:pass melted/VBN/0/root by/IN/5/case Kim/NNP/3/obl:agent ././3/punct",
        2,
        &expected,
    );
}

#[test]
fn subjects_are_found_through_control_and_coordination() {
    check(
        "Kim/NNP/2/nsubj told/VBD/0/root Lee/NNP/2/obj to/TO/5/mark run/VB/2/xcomp",
        4,
        &["Lee: nsubj, , lee", "Kim: high nsubj, , kim"],
    );
    check("Kim/NNP/2/nsubj rose/VBD/0/ROOT and/CC/2/cc ran/VBD/2/conj", 3, &["Kim: nsubj, , kim"]);
}

#[test]
fn a_relative_pronoun_and_its_antecedent_are_both_candidates() {
    let expected = ["the horse: nsubj, , horse", "that: nsubj, , horse"];
    check("the/DT/2/det horse/NN/0/root that/WDT/4/nsubj raced/VBD/2/acl:relcl", 3, &expected);
    check(
        "the/DT/2/det butter/NN/0/ROOT she/PRP/4/nsubj melted/VBD/2/relcl",
        3,
        &["the butter: dobj, , butter"],
    );
}

#[test]
fn an_only_object_controls_whatever_ud_calls_it() {
    check(
        "Kim/NNP/2/nsubj told/VBD/0/root Lee/NNP/2/iobj to/TO/5/mark run/VB/2/xcomp",
        4,
        &["Lee: nsubj, , lee", "Kim: high nsubj, , kim"],
    );
    check("Give/VB/0/root Lee/NNP/1/iobj jam/NN/1/obj", 0, &["Lee: dative, , lee"]);
}

#[test]
fn an_antecedent_lacks_the_function_words_that_ud_hangs_under_it() {
    let expected = ["horses: nsubj, , horses"];
    check("Bet/VB/0/root on/IN/3/case horses/NNS/1/obl racing/VBG/3/acl", 3, &expected);
    check("They/PRP/3/nsubj are/VBP/3/cop horses/NNS/0/root racing/VBG/3/acl", 3, &expected);
    check("Men/NNS/0/root and/CC/3/cc horses/NNS/1/conj racing/VBG/3/acl", 3, &expected);
}

#[test]
fn a_misattached_phrase_is_offered_apart() {
    check(
        "Put/VB/0/ROOT jam/NN/1/dobj on/IN/2/prep toast/NN/3/pobj",
        0,
        &["jam: dobj, , jam", "on toast: low prep, on, toast", "jam on toast: dobj, , jam"],
    );
    check(
        "Put/VB/0/root jam/NN/1/obj on/IN/4/case toast/NN/2/nmod",
        0,
        &["jam: dobj, , jam", "on toast: low nmod, on, toast"],
    );
    check("Eat/VB/0/root jam/NN/1/obj and/CC/4/cc rest/NN/2/conj", 0, &["jam: dobj, , jam"]);
}

#[test]
fn punctuation_at_an_edge_is_ignored() {
    let sentence =
        parse("``/``/2/punct Go/VB/6/ccomp !/./2/punct ''/''/6/punct she/PRP/6/nsubj said/VBD/0/ROOT");
    let coverage = RoleCoverage::of(&extract(sentence, 5, &[(0, 4), (1, 3), (1, 5)]));
    assert_eq!((coverage.gold, coverage.covered), (3, 2));
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_parse_gives_candidates_inside_the_sentence(
        words in prop::collection::vec((
            prop::sample::select(vec!["a", ",", "of", "that", "é É", ""]),
            prop::sample::select(vec![Tag::Nn, Tag::Vbn, Tag::In, Tag::To]),
            prop::option::weighted(0.9, 0..9_u32),
            prop::sample::select(vec!["nsubj", "obj", "prep", "pobj", "conj", "relcl", "ccomp", "aux", "punct", ""]),
        ), 0..9),
        target in 0..9_u32,
        gold in prop::collection::vec((0..11_u32, 0..11_u32), 0..3),
    ) {
        let mut sentence = Sentence::new(Layer::Dependencies);
        for &(form, tag, head, relation) in &words {
            sentence.push(WordData { form, tag, head, relation, ..WordData::default() });
        }
        let instance = &extract(sentence, target, &gold).instances[0];
        prop_assert_eq!(instance.gold.len(), gold.len());
        for span in &instance.candidates {
            prop_assert!(span.words.start < span.words.end && span.words.end as usize <= words.len());
        }
    }
}
