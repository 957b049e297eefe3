//! The rules on small sentences. Expected tuples are worked out by hand from docs/norms.md.

use diathesis_sentence::{Constituent, Layer, Marks, Origin, Sentence, Tag, WordData};
use diathesis_tuples::valency::{Rules, Slot, Standing, each_use};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Words are `form/TAG`, or `form/TAG/head/relation` with heads from 1.
pub fn words(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Tagged);
    for word in text.split_whitespace() {
        let parts: Vec<_> = word.split('/').collect();
        let mut data =
            WordData { form: parts[0], tag: Tag::from_penn(parts[1]).unwrap(), ..WordData::default() };
        if let [_, _, head, relation] = parts[..] {
            (data.head, data.relation) = (head.parse::<u32>().unwrap().checked_sub(1), relation);
            sentence.layer = Layer::Dependencies;
        }
        sentence.push(data);
    }
    sentence.origin = Origin::of_labels(sentence.words().map(|word| word.relation())).unwrap_or_default();
    sentence
}

/// Phrases are `[LABEL ... ]`, words are `form/TAG`, and anything else is an empty element.
pub fn brackets(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Constituents);
    let mut open: Vec<u32> = Vec::new();
    for piece in text.replace(']', " ]").split_whitespace() {
        let at = sentence.len() as u32;
        if piece == "]" {
            sentence.constituents[open.pop().unwrap() as usize].end = at;
        } else if piece.contains('/') {
            sentence.push(words(piece).word(0).unwrap().data());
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
    sentence
}

#[track_caller]
pub fn check(sentence: &Sentence, expected: &str) {
    let mut found = Vec::new();
    each_use(
        sentence,
        Rules::best_for(sentence),
        |_| true,
        |tuple| {
            let mut parts = vec![tuple.lemma.to_string(), tuple.voice.as_str().to_owned()];
            parts.extend(tuple.subject().map(|head| format!("s={}", head.form)));
            parts.extend(tuple.object().map(|head| format!("o={}", head.form)));
            parts.extend(tuple.particle.as_ref().map(|word| format!("prt={word}")));
            parts.extend(tuple.preposition().map(|word| format!("p={word}")));
            let has_any = |slots: &[Slot]| slots.iter().any(|&slot| tuple.valency.has(slot));
            let facts = [
                ("OBJECT", tuple.has_object() && tuple.object().is_none()),
                ("SECOND_OBJECT", !tuple.is_passive() && tuple.valency.count(Slot::Object) > 1),
                ("CLAUSE", tuple.valency.slots().any(Slot::is_clause)),
                ("INFINITIVE", has_any(&[Slot::To])),
                ("OTHER_COMPLEMENT", has_any(&[Slot::Predicate, Slot::Bare, Slot::Ing])),
                ("MEASURE", tuple.measure),
                ("ADJECTIVAL", tuple.standing == Standing::Adjectival),
                ("PROGRESSIVE", tuple.progressive),
                ("NOT_ENGLISH", !tuple.english),
            ];
            parts.extend(facts.into_iter().filter(|fact| fact.1).map(|fact| fact.0.to_owned()));
            found.push(parts.join(" "));
        },
    );
    assert_eq!(found.join("; "), expected, "{}", sentence.text());
}

#[test]
fn surface_voice_follows_the_closest_auxiliary() {
    for (text, expected) in [
        ("She/PRP has/VBZ not/RB yet/RB Melted/VBN it/PRP", "melt active s=She o=it"),
        ("Ice/NN has/VBZ been/VBN melted/VBN by/IN heat/NN", "melt passive s=Ice p=by"),
        (
            "It/PRP was/VBD washed/VBN ,/, dried/VBN and/CC then/RB folded/VBN",
            "wash passive s=It; dry passive s=It; fold passive s=It",
        ),
        ("He/PRP had/VBD a/DT car/NN painted/VBN", "have active s=He o=car; paint bare"),
        ("It/PRP was/VBD late/JJ and/CC closed/VBN", "close bare"),
        ("Has/VBZ the/DT ice/NN melted/VBN ?/.", "melt active s=ice"),
        ("It/PRP 's/VBZ gone/VBN", "go active s=It"),
        ("It/PRP 's/VBZ closed/VBN", "close passive s=It"),
        ("He/PRP 'd/MD jumped/VBN", "jump active s=He"),
        ("the/DT melted/VBN ice/NN", "melt bare o=ice ADJECTIVAL"),
        ("They/PRP are/VBP racing/VBG", "race active s=They PROGRESSIVE"),
        ("They/PRP did/VBD n't/RB race/VB", "race active s=They"),
        ("When/WRB they/PRP race/VB", "race active s=they"),
        ("Let/VB him/PRP race/VB", "let active o=him; race active"),
        ("They/PRP did/VBD it/PRP", "do active s=They o=it"),
        ("There/EX is/VBZ ice/NN", "be active s=ice"),
        ("What/WP has/VBZ the/DT sun/NN melted/VBN", "melt active s=sun"),
        ("He/PRP has/VBZ ,/, however/RB ,/, melted/VBN it/PRP", "melt active s=He o=it"),
        ("What/WP has/VBZ she/PRP melted/VBN", "melt active s=she"),
        ("Well/UH ,/, do/VBP dogs/NNS race/VB", "race active"),
    ] {
        check(&words(text), expected);
    }
}

#[test]
fn a_surface_object_follows_at_once() {
    for (text, expected) in [
        ("We/PRP washed/VBD the/DT man/NN 's/POS very/RB old/JJ dog/NN", "wash active s=We o=dog"),
        ("We/PRP borrowed/VBD $/$ 5/CD", "borrow active s=We o=5"),
        ("We/PRP gave/VBD him/PRP a/DT book/NN", "give active s=We o=book SECOND_OBJECT"),
        ("We/PRP packed/VBD up/RP the/DT tent/NN", "pack active s=We prt=up"),
        ("the/DT boy/NN who/WP raced/VBD to/TO school/NN", "race active s=boy p=to"),
        ("We/PRP hoped/VBD to/TO hop/VB", "hope active s=We INFINITIVE; hop active"),
        ("We/PRP yelled/VBD that/IN it/PRP hurt/VBD", "yell active s=We CLAUSE; hurt active s=it"),
    ] {
        check(&words(text), expected);
    }
}

#[test]
fn a_contraction_is_both_subject_and_auxiliary() {
    let mut sentence = Sentence::new(Layer::Tagged);
    sentence.push(WordData { form: "He'd", tag: Tag::Prp, marks: Marks::CLITIC_HAVE, ..WordData::default() });
    sentence.push(WordData { form: "jumped", tag: Tag::Vbn, ..WordData::default() });
    check(&sentence, "jump active s=He");
}

/// The expected tuples, then one sentence in UD v2, in spaCy's labels and in brackets.
const PARSES: [[&str; 4]; 10] = [
    [
        "sell passive s=It p=by",
        "It/PRP/3/nsubj:pass was/VBD/3/aux:pass sold/VBN/0/root by/IN/5/case us/PRP/3/obl:agent",
        "It/PRP/3/nsubjpass was/VBD/3/auxpass sold/VBN/0/ROOT by/IN/3/agent us/PRP/4/pobj",
        "[S [NP-SBJ-1 It/PRP] [VP was/VBD [VP sold/VBN [NP *-1] [PP by/IN [NP-LGS us/PRP]]]]]",
    ],
    [
        "melt active s=she o=butter",
        "the/DT/2/det butter/NN/0/root she/PRP/4/nsubj melted/VBD/2/acl:relcl",
        "the/DT/2/det butter/NN/0/ROOT she/PRP/4/nsubj melted/VBD/2/relcl",
        "[NP [NP the/DT butter/NN] [SBAR [WHNP-1 0] [S [NP-SBJ she/PRP] [VP melted/VBD [NP *T*-1]]]]]",
    ],
    [
        "leave active s=she",
        "the/DT/2/det day/NN/0/root she/PRP/4/nsubj left/VBD/2/acl:relcl",
        "the/DT/2/det day/NN/0/ROOT she/PRP/4/nsubj left/VBD/2/relcl",
        "[NP [NP the/DT day/NN] [SBAR [WHADVP-1 0] [S [NP-SBJ she/PRP] [VP left/VBD [ADVP-TMP *T*-1]]]]]",
    ],
    [
        "melt active s=ice",
        "ice/NN/0/root which/WDT/3/nsubj melted/VBD/1/acl:relcl",
        "ice/NN/0/ROOT which/WDT/3/nsubj melted/VBD/1/relcl",
        "[NP [NP ice/NN] [SBAR [WHNP-2 which/WDT] [S [NP-SBJ *T*-2] [VP melted/VBD]]]]",
    ],
    [
        "let active s=We o=him OTHER_COMPLEMENT; go active s=him",
        "We/PRP/2/nsubj let/VBD/0/root him/PRP/2/obj go/VB/2/xcomp",
        "We/PRP/2/nsubj let/VBD/0/ROOT him/PRP/4/nsubj go/VB/2/ccomp",
        "[S [NP-SBJ We/PRP] [VP let/VBD [S [NP-SBJ him/PRP] [VP go/VB]]]]",
    ],
    [
        "run active s=We; jump active s=We",
        "We/PRP/3/nsubj have/VBP/3/aux run/VBN/0/root and/CC/5/cc jumped/VBN/3/conj",
        "We/PRP/3/nsubj have/VBP/3/aux run/VBN/0/ROOT and/CC/3/cc jumped/VBN/3/conj",
        "[S [NP-SBJ We/PRP] [VP have/VBP [VP [VP run/VBN] and/CC [VP jumped/VBN]]]]",
    ],
    [
        "give active s=We o=it p=to",
        "We/PRP/2/nsubj gave/VBD/0/root it/PRP/2/obj to/IN/5/case him/PRP/2/obl",
        "We/PRP/2/nsubj gave/VBD/0/ROOT it/PRP/2/dobj to/IN/2/dative him/PRP/4/pobj",
        "[S [NP-SBJ We/PRP] [VP gave/VBD [NP it/PRP] [PP-DTV to/IN [NP him/PRP]]]]",
    ],
    [
        "give active s=We o=tea prt=back SECOND_OBJECT",
        "We/PRP/2/nsubj gave/VBD/0/root him/PRP/2/iobj back/RP/2/compound:prt tea/NN/2/obj",
        "We/PRP/2/nsubj gave/VBD/0/ROOT him/PRP/2/dative back/RP/2/prt tea/NN/2/dobj",
        "[S [NP-SBJ We/PRP] [VP gave/VBD [NP him/PRP] [PRT back/RP] [NP tea/NN]]]",
    ],
    [
        "say active s=We CLAUSE; jump active s=it MEASURE",
        "We/PRP/2/nsubj said/VBD/0/root it/PRP/4/nsubj jumped/VBD/2/ccomp miles/NNS/4/obl:unmarked",
        "We/PRP/2/nsubj said/VBD/0/ROOT it/PRP/4/nsubj jumped/VBD/2/ccomp miles/NNS/4/npadvmod",
        "[S [NP-SBJ We/PRP] [VP said/VBD [SBAR 0 [S [NP-SBJ it/PRP] [VP jumped/VBD [NP-EXT miles/NNS]]]]]]",
    ],
    [
        "melt bare s=ice ADJECTIVAL; try active s=ice INFINITIVE; run active s=ice",
        "Melted/VBN/2/amod ice/NN/4/nsubj has/VBZ/4/aux tried/VBN/0/root to/TO/6/mark run/VB/4/xcomp",
        "Melted/VBN/2/amod ice/NN/4/nsubj has/VBZ/4/aux tried/VBN/0/ROOT to/TO/6/aux run/VB/4/xcomp",
        "[S [NP-SBJ-1 Melted/VBN ice/NN] [VP has/VBZ [VP tried/VBN [S [NP-SBJ *-1] [VP to/TO [VP run/VB]]]]]]",
    ],
];

#[test]
fn every_kind_of_parse_gives_the_same_tuples() {
    for [expected, ud, spacy, penn] in PARSES {
        for sentence in [words(ud), words(spacy), brackets(penn)] {
            check(&sentence, expected);
        }
    }
}

#[test]
fn syntax_rules_read_the_rarer_shapes() {
    check(&words("We/PRP/2/nsubj told/VBD/0/root him/PRP/2/iobj"), "tell active s=We o=him");
    check(
        &words("It/PRP/3/nsubjpass got/VBD/3/auxpass sold/VBN/0/root in/IN/5/case May/NNP/3/nmod"),
        "sell passive s=It p=in",
    );
    check(&words("It/PRP/3/nsubj is/VBZ/3/cop cold/JJ/0/root"), "");
    let shared = "wash active o=cups; dry active o=cups";
    check(&words("Wash/VB/0/root and/CC/3/cc dry/VB/1/conj cups/NNS/1/obj"), shared);
    check(&brackets("[S [NP-SBJ *] [VP Wash/VB and/CC dry/VB [NP cups/NNS]]]"), shared);
    check(&brackets("[VP was/VBD [VP sold/VBN [NP *-1]]]"), "sell passive");
    check(&brackets("[NP [NP cars/NNS] [VP sold/VBN [NP *]]]"), "sell passive s=cars");
    check(&brackets("[S [NP-SBJ she/PRP] [VP melted/VBD [NP *T*-1]]]"), "melt active s=she OBJECT");
    check(&brackets("[S [NP Ice/NN] [VP melted/VBD]]"), "melt active s=Ice");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Config::default() })]

    /// Heads may be out of range or form cycles.
    #[test]
    fn any_mixture_of_words_gives_tuples_inside_the_sentence(picks in prop::collection::vec((0..1000_usize, 0..14_u32), 0..12)) {
        let pool = words(&PARSES.map(|[_, ud, spacy, _]| format!("{ud} {spacy}")).join(" "));
        let mut sentence = Sentence::new(Layer::Dependencies);
        for (pick, head) in picks {
            sentence.push(WordData { head: head.checked_sub(1), ..pool.word(pick % pool.len()).unwrap().data() });
        }
        for rules in [Rules::Surface, Rules::Syntax] {
            each_use(&sentence, rules, |_| true, |verb| assert!(sentence.word(verb.index).unwrap().tag().is_verb()));
        }
    }
}
