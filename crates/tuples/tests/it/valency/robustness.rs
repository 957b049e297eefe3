//! Any heads, tags and labels, circles included, give a consistent answer.

use diathesis_tuples::valency::Rules;
use diathesis_tuples::valency::{Alternation, Argument, Role, Slot, each_use};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::sentence;

const WORDS: &str = "give/VB called/VBN melted/VBD said/VBD making/VBG requires/VBZ was/VBD to/TO to/IN by/IN on/IN up/RP \
    that/IN which/WDT what/WP him/PRP it/PRP dogs/NNS Ann/NNP day/NN the/DT easy/JJ and/CC ,/, -/HYPH \"/`` 5/CD gehen/VERB";
const LABELS: &str = "ROOT nsubj nsubjpass csubj dobj dative iobj obl obl:arg case prep agent pobj pcomp ccomp xcomp advcl \
    relcl acl conj aux auxpass mark oprd amod compound prt npadvmod parataxis det dep";
const PHRASES: &str = "[S [VP [VP [NP [NP-SBJ-1 [PP [SBAR [WHNP [ADJP ] ] ] *T*-1 * 0";

fn one_of(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split_whitespace().collect::<Vec<_>>())
}

fn check(text: &str) {
    let sentence = sentence(text);
    for rules in [Rules::Syntax, Rules::Surface] {
        each_use(
            &sentence,
            rules,
            |_| true,
            |usage| {
                assert_eq!(usage.valency.to_string().parse(), Ok(usage.valency));
                assert_eq!(
                    usage.filling(Slot::Prepositional).count(),
                    usage.valency.count(Slot::Prepositional)
                );
                assert!(
                    usage
                        .arguments
                        .iter()
                        .all(|argument| argument.head < sentence.len() && argument.order != 0)
                );
                let is_direct =
                    |argument: &&Argument<'_>| sentence.is_english() || argument.role != Role::IndirectObject;
                let spoken = Vec::from_iter(usage.filling(Slot::Object));
                let has_direct =
                    spoken.iter().any(is_direct) || spoken.len() < usage.valency.count(Slot::Object);
                assert_eq!(usage.alternation(Alternation::Passive).is_some(), has_direct);
            },
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_dependencies(words in prop::collection::vec((one_of(WORDS), 0..9_usize, one_of(LABELS)), 1..12)) {
        check(&words.iter().map(|(word, head, label)| format!("{word}/{head}/{label} ")).collect::<String>());
    }

    #[test]
    fn any_brackets(pieces in prop::collection::vec(prop_oneof![one_of(WORDS), one_of(PHRASES)], 1..30)) {
        let (mut text, mut depth) = ("[S".to_owned(), 1);
        for piece in pieces {
            if piece != "]" || depth > 1 {
                depth = depth + usize::from(piece.starts_with('[')) - usize::from(piece == "]");
                text = format!("{text} {piece}");
            }
        }
        check(&(text + &"]".repeat(depth)));
    }
}
