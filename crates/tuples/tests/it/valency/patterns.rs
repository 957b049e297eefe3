//! Patterns, and the facts that only they and the tables of tokens ask for.

use diathesis_tuples::valency::{Alternation, Pattern};
use proptest::prelude::*;

use super::described;

const GIVES: &str = "She/PRP/2/nsubj gave/VBD/0/root him/PRP/2/iobj a/DT/5/det book/NN/2/obj";
const GIVES_TO: &str =
    "She/PRP/2/nsubj gave/VBD/0/root it/PRP/2/obj to/IN/6/case the/DT/6/det boys/NNS/2/obl";
const ELBOWS: &str =
    "She/PRP/2/nsubj elbowed/VBD/0/root her/PRP$/4/nmod:poss way/NN/2/obj through/IN/6/case crowds/NNS/2/obl";
const TALKS: &str = "We/PRP/2/nsubj talked/VBD/0/ROOT her/PRP/2/dobj into/IN/2/prep leaving/VBG/4/pcomp";
const GETS: &str = "He/PRP/3/nsubj:pass got/VBD/3/aux:pass/get arrested/VBN/0/root";
const MELTS: &str = "Ice/NN/2/nsubj melts/VBZ/0/root";

fn read(text: &str) -> Result<Pattern, String> {
    let named = |name: &str| match name {
        "two" => Some("NP+NP".to_owned()),
        "either" => Some("two | NP+PP".to_owned()),
        "circle" => Some("NP circle".to_owned()),
        _ => None,
    };
    Pattern::parse(text, &named).map_err(|error| error.to_string())
}

#[test]
fn a_pattern_picks_its_tokens() {
    let sentences = [GIVES, GIVES_TO, ELBOWS, TALKS, GETS, MELTS];
    for (text, expected) in [
        ("NP+NP", "x....."),
        ("NP", "....x."),
        ("NP+...", "xxxxx."),
        ("pp + np", ".xxx.."),
        ("NP+PP?", ".xxxx."),
        ("NP*", "x...xx"),
        ("NP+PP[preposition=to,into]+...", ".x.x.."),
        ("NP+PP(to)", ".x...."),
        ("NP+PP[preposition!=to]?", "..xxx."),
        ("NP[lemma=way possessor=true]+PP+...", "..x..."),
        ("NP+PP[preposition=into tag=VBG]", "...x.."),
        ("NP[pronoun=true]+NP[pronoun=false]", "x....."),
        ("NP[pronoun=true]+NP[pronoun=true]", "......"),
        ("NP[words<PP]+PP[tag=NN*]", ".x...."),
        ("NP[words>=2]+...", "x.x..."),
        ("passive=true auxiliary=get", "....x."),
        ("auxiliary!=*", "xxxx.x"),
        ("SUBJ[animate=false] none", ".....x"),
        ("SUBJ[lemma=she]+NP+NP", "x....."),
        ("none | verb=GIVE not (two)", ".x...x"),
        ("either form=*ed", "..xx.."),
    ] {
        let pattern = read(text).unwrap();
        let mark =
            |sentence| described(sentence, |verb| if pattern.matches(verb) { "x" } else { "." }.into());
        assert_eq!(sentences.map(|sentence| mark(sentence)[..1].to_owned()).concat(), expected, "{text}");
    }
}

#[test]
fn a_pattern_displays_with_its_names_spelt_out() {
    assert_eq!(read(" either  passive=true").unwrap().to_string(), "((NP+NP) | NP+PP)  passive=true");
}

#[test]
fn a_mistake_has_a_caret_and_a_remedy() {
    let error = read("NP+PP[prep=to]").unwrap_err();
    assert!(error.starts_with("`prep` is no key; within a slot's brackets, the keys are preposition, head,"));
    assert!(error.ends_with("\n  NP+PP[prep=to]\n        ^"), "{error}");
    for (text, expected) in [
        ("", "is missing here"),
        ("NP+", "a slot is missing"),
        ("NP PP", "join slots with +"),
        ("NP+NP+NP", "only NP and PP can come twice"),
        ("NP[lemma=way", "is not closed"),
        ("NP[lemma=way,possessor=true]", "put spaces between conditions"),
        ("NP)", "closes nothing"),
        ("lemma=way", "outside a slot's brackets, the keys are verb,"),
        ("passive=yes", "true or false"),
        ("tag=gerund", "a Penn tag"),
        ("voice=middle", "one of active, passive, bare"),
        ("verb>give", "is no number"),
        ("circle", "defined by itself"),
        (&"(".repeat(10_000), "nested too deeply"),
    ] {
        assert!(read(text).unwrap_err().contains(expected), "{text}: {:?}", read(text));
    }
}

#[test]
fn the_built_in_alternations_are_patterns() {
    for text in Alternation::ALL.into_iter().flat_map(Alternation::patterns) {
        assert_eq!(read(text).unwrap().to_string(), text);
    }
}

#[test]
fn the_verb_group_gives_auxiliary_negation_and_mood() {
    for (text, expected) in [
        (
            "It/PRP/5/nsubj:pass has/VBZ/5/aux never/RB/5/advmod been/VBN/5/aux:pass seen/VBN/0/root",
            "be negated",
        ),
        ("I/PRP/4/nsubj wo/MD/4/aux n't/RB/4/neg go/VB/0/ROOT", "will negated"),
        ("Do/VB/3/aux n't/RB/3/advmod go/VB/0/root", "do negated imperative"),
        ("Stop/VB/0/root and/CC/3/cc think/VB/1/conj", "imperative; imperative"),
        ("We/PRP/2/nsubj want/VBP/0/root to/TO/4/mark go/VB/2/xcomp", "; "),
        ("She/PRP/4/nsubj not/RB/3/advmod only/RB/4/advmod sang/VBD/0/root", ""),
        ("I/PRP/3/nsubj:pass got/VBD/3/aux:pass paid/VBN/0/root and/CC/5/cc fed/VBN/3/conj", "get; get"),
        ("[S [NP He/PRP] [VP was/VBD not/RB [VP seen/VBN]]]", "be negated"),
        ("He/PRP was/VBD not/RB seen/VBN", "be negated"),
        ("Geh/VERB/0/root/gehen/Mood=Imp nicht/PART/1/advmod/nicht/Polarity=Neg", "negated imperative"),
    ] {
        let found = described(text, |verb| {
            let facts = [
                verb.auxiliary.as_deref(),
                verb.negated.then_some("negated"),
                verb.imperative.then_some("imperative"),
            ];
            Vec::from_iter(facts.into_iter().flatten()).join(" ")
        });
        assert_eq!(found, expected, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_or_refused(text in r#"(NP|PP|SUBJ|not|two|lemma|words|verb|é|\.\.\.|[\[\]()|+=!<*?," “1]){0,12}"#) {
        if let Ok(pattern) = read(&text) {
            let again = Pattern::parse(&pattern.to_string(), &|_| None).unwrap();
            let matches = |pattern: &Pattern| described(GIVES_TO, |verb| pattern.matches(verb).to_string());
            prop_assert_eq!(matches(&pattern), matches(&again));
        }
    }
}
