//! Valency on small trees. Expected values are worked out by hand from docs/valency.md.

mod animacy;
mod arguments;
mod brackets;
mod english;
mod languages;
mod patterns;
mod repairs;
mod robustness;

use diathesis_sentence::{
    Constituent, Layer, Marks, Morphology, Origin, Sentence, Tag, Upos, WordData, tagset,
};
use diathesis_tuples::valency::Rules;
use diathesis_tuples::valency::{VerbUse, each_use};

/// Words are `form/TAG`, or `form/TAG/head/relation` with heads from 1. Other languages have
/// `form/UPOS/head/relation/lemma/features`, perhaps after a code and a colon.
/// Brackets are `[LABEL ... ]`, and a bare piece is an empty element.
fn sentence(text: &str) -> Sentence {
    let mut sentence = Sentence::new(if text.starts_with('[') { Layer::Constituents } else { Layer::Tagged });
    let mut open: Vec<u32> = Vec::new();
    let (code, text) = text.split_once(": ").filter(|(code, _)| code.len() == 2).unwrap_or(("", text));
    for piece in text.replace(']', " ]").split_whitespace() {
        let at = sentence.len() as u32;
        if piece == "]" {
            sentence.constituents[open.pop().unwrap() as usize].end = at;
        } else if piece.contains('/') {
            push_word(&mut sentence, piece);
        } else {
            let (label, empty_element) =
                piece.strip_prefix('[').map_or((piece, true), |label| (label, false));
            let parent = open.last().copied();
            open.extend((!empty_element).then_some(sentence.constituents.len() as u32));
            sentence.constituents.push(Constituent {
                label: label.into(),
                parent,
                start: at,
                end: at,
                empty_element,
            });
        }
    }
    if !code.is_empty() {
        sentence.set_language(code);
    }
    sentence.origin = Origin::of_labels(sentence.words().map(|word| word.relation())).unwrap_or_default();
    sentence
}

fn push_word(sentence: &mut Sentence, piece: &str) {
    let parts: Vec<_> = piece.split('/').collect();
    let part = |place: usize| parts.get(place).copied().unwrap_or_default();
    let morphology = Morphology::new(Upos::from_name(part(1)), part(5));
    let mut word = WordData { form: part(0), relation: part(3), lemma: part(4), ..WordData::default() };
    word.tag = Tag::from_penn(part(1)).or_else(|| tagset::universal(part(0), part(1), part(5))).unwrap();
    word.marks.set(Marks::NOT_ENGLISH, morphology.upos.is_some());
    if let Ok(head) = part(2).parse::<u32>() {
        (word.head, sentence.layer) = (head.checked_sub(1), Layer::Dependencies);
    }
    sentence.push(WordData { morphology, ..word });
}

/// What `describe` says of each token.
fn described(text: &str, describe: impl Fn(&VerbUse<'_>) -> String) -> String {
    let (sentence, mut found) = (sentence(text), Vec::new());
    each_use(&sentence, Rules::best_for(&sentence), |_| true, |usage| found.push(describe(&usage)));
    found.join("; ")
}

/// Expects each token's verb and valency, and a star after one that is no verbal use.
#[track_caller]
fn check(text: &str, expected: &str) {
    let star = |usage: &VerbUse<'_>| if usage.is_verbal() { "" } else { "*" };
    let found = described(text, |usage| format!("{}{} {}", usage.lemma, star(usage), usage.detailed()));
    assert_eq!(found, expected, "{}", sentence(text).text());
}
