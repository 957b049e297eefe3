//! `rules` against Weka's C4.5 (J48), on the same vectors and folds.

use std::process::Command;

use diathesis_learn::dense::{Examples, Learner, Protocol, Settings, cross_validate, stratified_folds};
use diathesis_learn::{rng, stats};
use diathesis_lexicon::VerbList;
use rayon::prelude::*;

use crate::support::Sandbox;

const FEATURES: [&str; 5] = ["vbd", "act", "intr", "caus", "pro"];
const CLASSES: [&str; 3] = ["object-drop", "unaccusative", "unergative"];
const PROTOCOL: Protocol<'static> = Protocol { folds: 10, repeats: 10, seed: 1, name: "weka" };

/// The paper's five features of its 59 verbs.
fn profiled(sandbox: &Sandbox, corpora: &[&str]) -> Examples {
    let (table, _) = sandbox.ok(&[
        &["profile", "--verbs", "builtin", "--forms", "ed", "--rules=surface", "--nonverbal=include"],
        corpora,
    ]
    .concat());
    let (verbs, mut rows, mut labels) = (VerbList::builtin(), Vec::new(), Vec::new());
    for row in csv::Reader::from_reader(table.as_bytes()).deserialize() {
        let row: std::collections::BTreeMap<String, String> = row.unwrap();
        rows.push(FEATURES.map(|feature| row[feature].parse().ok()).to_vec());
        labels.push(CLASSES.iter().position(|&class| verbs.class_of(&row["verb"]) == Some(class)).unwrap());
    }
    assert_eq!(rows.len(), 59);
    Examples::new(rows, labels).unwrap()
}

/// How many held-out verbs J48 gets right. It sees missing values as we do: as the training mean.
fn weka_right(sandbox: &Sandbox, name: &str, examples: &Examples, held_out: &[usize]) -> usize {
    let training: Vec<_> = (0..examples.labels().len()).filter(|at| !held_out.contains(at)).collect();
    let known =
        |feature: usize| training.iter().filter_map(|&at| examples.rows()[at][feature]).collect::<Vec<_>>();
    let write = |part: &str, chosen: &[usize]| {
        let mut text = format!(
            "@relation verbs\n{}",
            FEATURES.map(|name| format!("@attribute {name} numeric\n")).concat()
        );
        text += &format!("@attribute class {{{}}}\n@data\n", CLASSES.join(","));
        for &at in chosen {
            for (feature, value) in examples.rows()[at].iter().enumerate() {
                text += &format!("{},", value.or_else(|| stats::mean(known(feature))).unwrap());
            }
            text += &format!("{}\n", CLASSES[examples.labels()[at]]);
        }
        sandbox.write(&format!("{name}-{part}.arff"), text);
        sandbox.path(&format!("{name}-{part}.arff"))
    };
    let mut weka = Command::new("weka");
    weka.args(["-c", "weka.classifiers.trees.J48", "--", "-v", "-t"]).arg(write("train", &training));
    let report =
        String::from_utf8(weka.arg("-T").arg(write("test", held_out)).output().unwrap().stdout).unwrap();
    let line = report.lines().rev().find_map(|line| line.strip_prefix("Correctly Classified Instances"));
    line.unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

fn check(corpora: &[&str]) {
    let sandbox = Sandbox::new();
    let examples = profiled(&sandbox, corpora);
    let draw = |repeat| {
        stratified_folds(examples.labels(), PROTOCOL.folds, &mut rng(1, &format!("weka/folds/{repeat}")))
    };
    let folds: Vec<_> = (0..PROTOCOL.repeats).flat_map(draw).collect();
    let right =
        folds.par_iter().enumerate().map(|(at, fold)| weka_right(&sandbox, &at.to_string(), &examples, fold));
    let theirs = right.sum::<usize>() as f64 / (59 * PROTOCOL.repeats) as f64;
    for learner in [Learner::RulesTree, Learner::Rules] {
        let repeats = cross_validate(learner, &Settings::default(), &examples, PROTOCOL).unwrap();
        let ours = stats::mean(repeats.iter().map(|repeat| repeat.accuracy)).unwrap();
        println!("{learner} {ours:.3}, J48 {theirs:.3}");
        assert!((ours - theirs).abs() <= 0.03);
    }
}

#[test]
#[ignore = "needs Debian's weka on PATH, and NLTK_DATA"]
fn rules_come_within_three_points_of_weka_on_real_verbs() {
    check(&["nltk:brown", "nltk:masc_tagged", "nltk:conll2000", "nltk:treebank"]);
}

#[test]
#[ignore = "needs Debian's weka on PATH"]
fn rules_come_within_three_points_of_weka_on_the_synthetic_sample() {
    check(&["sample:verbs"]);
}
