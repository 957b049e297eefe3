//! The built-in model of frames and roles.

use std::collections::BTreeMap;
use std::thread;

use diathesis_parser::{Instructions, Labeller, Passage, Sense};

/// A line for each verb: its sentence, its position, its lemma, its frame, and each role. The last two kinds of
/// cell end in a confidence.
const ANSWERS: &str = include_str!("../../src/english/roles/trained/answers.tsv");

fn passages() -> Vec<Passage<'static>> {
    let rows = Vec::from_iter(ANSWERS.lines().map(|line| Vec::from_iter(line.split('\t'))));
    let passage = |rows: &[Vec<&'static str>]| Passage {
        forms: rows[0][0].split(' ').collect(),
        verbs: rows.iter().map(|cells| (cells[1].parse().unwrap(), cells[2])).collect(),
    };
    rows.chunk_by(|a, b| a[0] == b[0]).map(passage).collect()
}

fn sense(text: &str, position: usize, lemma: &str) -> Sense {
    let passage = Passage { forms: text.split(' ').collect(), verbs: vec![(position, lemma)] };
    Labeller::new().unwrap().label(&[passage]).remove(0).remove(0)
}

fn shown(text: &str, position: usize, lemma: &str) -> String {
    let (sense, forms) = (sense(text, position, lemma), Vec::from_iter(text.split(' ')));
    let roles =
        sense.roles.iter().map(|role| format!(" [{}: {}]", role.name, forms[role.words.clone()].join(" ")));
    format!("{}{}", sense.frame.unwrap_or("other"), String::from_iter(roles))
}

/// The training code works in floating point, where the labeller rounds each layer's inputs to 7 bits. So a near tie
/// may fall the other way.
#[test]
fn it_gives_the_answers_of_the_training_code() {
    let (mut same, mut other) = (0, Vec::new());
    for (sense, line) in Labeller::new().unwrap().label(&passages()).concat().iter().zip(ANSWERS.lines()) {
        let roles = sense.roles.iter();
        let mut found: BTreeMap<_, _> = roles
            .map(|role| (format!("{} {} {}", role.name, role.words.start, role.words.end), role.confidence))
            .collect();
        found.insert(sense.frame.unwrap_or("other").into(), sense.confidence);
        for (label, confidence) in line.split('\t').skip(3).filter_map(|cell| cell.rsplit_once(' ')) {
            match found.remove(label) {
                Some(found) if (found - confidence.parse::<f32>().unwrap()).abs() < 0.05 => same += 1,
                found => other.push(format!("{label} has {found:?} in {line}")),
            }
        }
        other.extend(found.keys().map(|label| format!("{label} is not in {line}")));
    }
    assert!(same > 100 && other.len() * 25 <= same, "{same} are the same: {other:#?}");
}

#[test]
fn a_verb_has_the_frame_and_roles_of_its_sense() {
    assert_eq!(
        shown("She loaded the cart with hay .", 1, "load"),
        "Filling [Agent: She] [Goal: the cart] [Theme: with hay]"
    );
    assert_eq!(
        shown("She loaded the hay onto the cart .", 1, "load"),
        "Placing [Agent: She] [Theme: the hay] [Goal: onto the cart]"
    );
    assert_eq!(
        shown("The prize was given to a nurse by the mayor .", 3, "give"),
        "Giving [Theme: The prize] [Recipient: to a nurse] [Donor: by the mayor]"
    );
    assert_eq!(
        sense("The army carried the attack out at dawn .", 2, "carry").frame,
        Some("Intentionally_act")
    );
}

#[test]
fn what_framenet_lacks_has_no_frame() {
    let unknown = Sense { frame: None, confidence: 1.0, roles: Vec::new() };
    assert_eq!(sense("They zorbled the cart .", 1, "zorble"), unknown);
    assert_eq!(sense("They sold it .", 9, "sell"), unknown);
    // FrameNet has *zonk* only with *out*, and *be* alone only for playing a part.
    assert_eq!(sense("They zonked the cart .", 1, "zonk"), unknown);
    assert_eq!(shown("The soup is cold .", 2, "be"), "other");
    let empty = [Passage::default(), Passage { forms: Vec::new(), verbs: vec![(0, "sell")] }];
    assert_eq!(Labeller::new().unwrap().label(&empty), [vec![], vec![unknown]]);
}

#[test]
fn the_lexicon_is_that_of_framenet() {
    let labeller = Labeller::new().unwrap();
    assert_eq!(labeller.frames_of("donate"), ["Giving"]);
    assert!(labeller.frames_of("give").contains(&"Surrendering_possession"));
    assert!(labeller.frame_names().contains(&"Giving"));
    assert_eq!(["Donor", "Time", "Buyer"].map(|role| labeller.is_core("Giving", role)), [true, false, false]);
}

#[test]
fn an_answer_depends_on_neither_batch_nor_thread_nor_processor() {
    let passages = passages();
    let expected = Labeller::new().unwrap().label(&passages);
    thread::scope(|scope| {
        for instructions in Instructions::available() {
            let (passages, expected) = (&passages, &expected);
            scope.spawn(move || {
                let mut labeller = Labeller::with_instructions(instructions).unwrap();
                for (some, expected) in passages.chunks(3).zip(expected.chunks(3)).rev() {
                    assert_eq!(labeller.label(some), expected, "{instructions}");
                }
            });
        }
    });
    let frames =
        |senses: Vec<Vec<Sense>>| Vec::from_iter(senses.concat().iter().map(|it| (it.frame, it.confidence)));
    assert_eq!(frames(Labeller::new().unwrap().frames(&passages)), frames(expected));
}

#[test]
fn every_verb_of_a_sentence_of_400_words_has_its_roles() {
    let text = ["a farmer sold his horse"; 69].join(" , and ") + " .";
    let verbs = Vec::from_iter((0..69).map(|clause| (7 * clause + 2, "sell")));
    let passage = Passage { forms: text.split(' ').collect(), verbs: verbs.clone() };
    for (sense, (at, _)) in Labeller::new().unwrap().label(&[passage])[0].iter().zip(verbs) {
        // Where a role starts is a matter of accuracy: in so long a sentence it may take in earlier clauses.
        let nouns = |words: &std::ops::Range<usize>| [at - 1, at + 2].map(|noun| words.contains(&noun));
        let roles = Vec::from_iter(sense.roles.iter().map(|role| (role.name, nouns(&role.words))));
        assert_eq!(roles, [("Seller", [true, false]), ("Goods", [false, true])]);
    }
}

#[test]
fn roles_stay_inside_any_sentence_and_apart() {
    let odd = ["", " ", "\t", "😀", "(", "gave", "up", "İ", "and", "that", ",", "of", "\u{0}"];
    let forms = |length: usize| Vec::from_iter((0..length).map(|at| odd[(at * at + length) % odd.len()]));
    let passage =
        |length| Passage { forms: forms(length), verbs: (0..length).map(|at| (at, "give")).collect() };
    let passages = [1, 2, 3, 7, 30, 200].map(passage);
    for senses in Labeller::new().unwrap().label(&passages) {
        for (at, sense) in senses.iter().enumerate() {
            assert!(sense.roles.is_sorted_by(|a, b| a.words.end <= b.words.start));
            for role in &sense.roles {
                assert!(
                    !role.words.is_empty() && role.words.end <= senses.len() && !role.words.contains(&at)
                );
                assert!(
                    0.0 < role.confidence && role.confidence <= sense.confidence && sense.confidence <= 1.0
                );
            }
        }
    }
}
