//! The features that rest on valency.

use diathesis_features::evidence::{Evidence, expand_groups};
use diathesis_features::verbs::{FeatureRules, Group, Shares, Vectors, VerbsError};
use diathesis_sentence::{Layer, Sentence, Tag, WordData};
use diathesis_table::Table;

use crate::support::{collect, counter, tagged};

/// Words are `form/TAG/relation/head`, with heads from 1.
fn parsed(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Dependencies);
    for word in text.split_whitespace() {
        let [form, tag, relation, head] = <[_; 4]>::try_from(Vec::from_iter(word.split('/'))).unwrap();
        let (tag, head) = (Tag::from_penn(tag).unwrap(), head.parse::<u32>().unwrap().checked_sub(1));
        sentence.push(WordData {
            form,
            tag,
            relation,
            head: head.map(|head| head as _),
            ..WordData::default()
        });
    }
    sentence
}

fn clause(subject: &str, verb: &str, object: &str) -> Sentence {
    let object = if object.is_empty() { String::new() } else { format!("{object}/NN/obj/2") };
    parsed(&format!("{subject}/NN/nsubj/2 {verb}/VBD/root/0 {object}"))
}

/// The rows of all forms, by falling share and then by verb.
fn vectors(
    verbs: &[&str],
    groups: &[&str],
    shares: Shares,
    sentences: &[Sentence],
) -> Result<Table, VerbsError> {
    let vectors = Vectors::new(counter(verbs), FeatureRules::default(), &shares, 1);
    let evidence = Evidence::new(vectors, &expand_groups(groups), &shares, 1)?;
    let (table, _) = collect(&evidence.vectors.counter, &evidence, sentences, &[Group::default()])?;
    let filled = table.values::<Option<f64>>(&expand_groups(groups)[0])?;
    Ok(table.take(&Vec::from_iter((0..table.height()).filter(|&row| filled[row].is_some()))))
}

/// Undoes the scale of log odds, which is `ln((p + 0.02) / (1.02 - p))` scaled to run from 0 to 1.
fn shares(table: &Table, feature: &str) -> Vec<f64> {
    let share = |value: f64| {
        let odds = 51_f64.powf(2.0 * value - 1.0);
        ((1.02 * odds - 0.02) / (1.0 + odds) * 1e4).round() / 1e4
    };
    table.values::<f64>(feature).unwrap().into_iter().map(share).collect()
}

#[test]
fn rates_count_verbal_uses_and_shrink_towards_the_usual() {
    let sentences = [
        clause("butter", "melted", ""),
        clause("woman", "melted", "butter"),
        parsed("melted/VBN/amod/2 butter/NN/root/0"),
        parsed("boy/NN/nsubj/2 raced/VBD/root/0 quickly/RB/advmod/2 home/RB/advmod/2"),
        parsed("They/PRP/nsubj/2 raced/VBD/root/0 to/IN/case/4 town/NN/obl/2"),
    ];
    let table = vectors(&["melt", "race", "scoot"], &["valency"], Shares::whole(), &sentences).unwrap();
    // Each is (count + 3 × usual) / (total + 3), for melt, race and the unseen scoot.
    assert_eq!(shares(&table, "v_intransitive"), [0.482, 0.682, 0.47]);
    assert_eq!(shares(&table, "v_adjectival"), [0.2017, 0.042, 0.07]);
    assert_eq!(shares(&table, "v_animate_intransitive"), [0.33, 0.58, 0.44]);
    assert_eq!(shares(&table, "v_direction_intransitive"), [0.2325, 0.586, 0.31]);
    assert_eq!(shares(&table, "v_path"), [0.084, 0.284, 0.14]);
    assert_eq!(shares(&table, "v_preposition_to"), [0.018, 0.218, 0.03]);
    assert_eq!(shares(&table, "v_object_is_food"), [0.2725, 0.03, 0.03]);
    // Butter is on both sides, and any deal of its two tokens would put it there.
    assert_eq!(shares(&table, "v_causative_overlap"), [0.6025, 0.47, 0.47]);
}

#[test]
fn shares_of_the_corpus_hold_the_aggregators_tokens() {
    let at_line = |line| {
        let mut sentence = clause("butter", "melted", "");
        sentence.place.line = line;
        sentence
    };
    let shares = Shares::try_from(vec![0.1, 0.5]).unwrap();
    let table = vectors(&["melt"], &["frequency"], shares, &Vec::from_iter((0..200).map(at_line))).unwrap();
    let tokens = table
        .values::<f64>("v_frequency")
        .unwrap()
        .into_iter()
        .map(|log| 10_f64.powf(log).round() as u64 - 1);
    let expected = table.values::<u64>("n").unwrap();
    assert!(expected[0] == 200 && expected[2] < expected[1], "{expected:?}");
    assert_eq!(Vec::from_iter(tokens), expected);
}

#[test]
fn verbs_with_the_same_fillers_lie_together() {
    let pairs = [("baked", "bread"), ("cooked", "bread"), ("painted", "wall"), ("washed", "wall")];
    let sentences = pairs.map(|(verb, object)| clause("woman", verb, object));
    let table =
        vectors(&["bake", "cook", "paint", "wash"], &["fillers"], Shares::whole(), &sentences).unwrap();
    // The shared subject weighs nothing, which leaves two unit vectors at a right angle, √2 apart.
    let first = table.values::<f64>("v_fillers_1").unwrap();
    for (found, sign) in first.iter().zip([1.0, 1.0, -1.0, -1.0]) {
        assert!((found - sign * 0.5_f64.sqrt()).abs() < 1e-9, "{first:?}");
    }
    assert_eq!(table.values::<f64>("v_fillers_2").unwrap(), [0.0; 4]);
}

#[test]
fn too_many_verbs_for_fillers_are_refused() {
    let verbs = Vec::from_iter((0..1001).map(|number| format!("verb{number}")));
    let error =
        vectors(&Vec::from_iter(verbs.iter().map(String::as_str)), &["fillers"], Shares::whole(), &[]);
    assert!(error.unwrap_err().to_string().contains("at most 1000 verbs, and there are 1001"));
}

#[test]
fn tokens_without_a_parse_are_left_out() {
    let sentences = [tagged("Ice/NN melted/VBD"), clause("ice", "melted", "")];
    let table = vectors(&["melt"], &["frequency"], Shares::whole(), &sentences).unwrap();
    assert_eq!(table.values::<f64>("v_frequency").unwrap(), [2_f64.log10()]);
}

#[test]
fn the_groups_have_their_documented_sizes() {
    let sizes = ["valency", "complements", "fillers", "frequency"].map(|group| expand_groups(&[group]).len());
    assert_eq!(sizes, [84, 19, 30, 1]);
}
