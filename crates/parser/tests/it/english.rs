//! The built-in model.

use diathesis_parser::{Input, Model, Parse, Parser};

fn parse(input: Input<'_>) -> Parse {
    Parser::new(&Model::english().unwrap()).parse(&[input]).remove(0)
}

/// The training code works in floating point, where the parser rounds each layer's inputs to 7 bits. So a near tie
/// may fall the other way.
#[test]
fn it_gives_the_answers_of_the_training_code() {
    let answers = include_str!("../../src/english/trained/answers.tsv").replace('\r', "");
    let (mut words, mut other) = (0, Vec::new());
    for answer in answers.trim_end().split("\n\n") {
        let forms: Vec<String> = answer.lines().map(|line| line.split('\t').next().unwrap().into()).collect();
        for (place, (word, expected)) in parse(Input::Tokens(&forms)).words().zip(answer.lines()).enumerate()
        {
            let found =
                format!("{}\t{}\t{}\t{}", word.form, word.xpos, word.head.unwrap_or(place), word.relation);
            other.extend((found != expected).then(|| format!("{found} is not {expected}")));
            words += 1;
        }
    }
    assert!(words > 250 && other.len() * 100 <= words, "of {words} words: {other:#?}");
}

#[test]
fn a_word_has_its_lemma_and_universal_labels() {
    let parse = parse(Input::Text("The children weren't shown to them."));
    let words: Vec<_> = parse.words().map(|word| (word.lemma, word.upos, word.xpos, word.relation)).collect();
    let expected = [
        ("the", "DET", "DT", "det"),
        ("child", "NOUN", "NNS", "nsubj:pass"),
        ("", "AUX", "VBD", "aux:pass"),
        ("not", "PART", "RB", "advmod"),
        ("", "VERB", "VBN", "root"),
        ("to", "ADP", "IN", "case"),
        ("they", "PRON", "PRP", "obl"),
        (".", "PUNCT", ".", "punct"),
    ];
    assert_eq!(words, expected);
}

#[test]
fn every_clause_of_a_sentence_of_400_words_keeps_its_arguments() {
    let clauses = ["the girl opened the door", "a farmer sold his horse", "my aunt wrote a letter"];
    let text = clauses.iter().cycle().take(69).copied().collect::<Vec<_>>().join(", and ") + ".";
    let parse = parse(Input::Text(&text));
    let words: Vec<_> = parse.words().collect();
    assert!(text.split(' ').count() > 400);
    for verb in (0..69).map(|clause| 7 * clause + 2) {
        let arguments = [verb - 1, verb + 2].map(|noun| (words[noun].relation, words[noun].head));
        assert_eq!(arguments, [("nsubj", Some(verb)), ("obj", Some(verb))]);
    }
}
