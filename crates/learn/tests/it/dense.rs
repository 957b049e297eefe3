use diathesis_learn::dense::{
    Examples, Learner, Line, Model, Protocol, Settings, cross_validate, plane, shuffled_accuracies,
    stratified_folds,
};
use diathesis_learn::{rng, stats};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Three classes in turn. Each of four features is uniform noise, and feature `c` is raised by
/// `shift` thousandths in class `c`. The generator is MINSTD, so other tools can be given the same data.
fn generated(count: usize, shift: u64) -> Examples {
    let mut state = 1_u64;
    let mut value = |raised: bool| {
        state = state * 48_271 % 2_147_483_647;
        Some((state % 1000 + if raised { shift } else { 0 }) as f64 / 1000.0)
    };
    let rows = (0..count).map(|at| (0..4).map(|feature| value(feature == at % 3)).collect()).collect();
    Examples::new(rows, (0..count).map(|at| at % 3).collect()).unwrap()
}

fn nine() -> Examples {
    let rows =
        [[1, 9, 3], [2, 7, 1], [3, 8, 6], [6, 4, 2], [5, 5, 9], [7, 6, 4], [9, 1, 5], [8, 3, 8], [4, 2, 7]];
    Examples::new(rows.map(tenths).to_vec(), vec![0, 0, 0, 1, 1, 1, 2, 2, 2]).unwrap()
}

fn tenths(row: [u8; 3]) -> Vec<Option<f64>> {
    row.map(|value| Some(f64::from(value) / 10.0)).to_vec()
}

fn names() -> Vec<String> {
    (0..4).map(|feature| format!("f{feature}")).collect()
}

fn fit(learner: Learner, examples: &Examples) -> Model {
    Model::fit(learner, &Settings::default(), examples).unwrap()
}

fn protocol(repeats: usize) -> Protocol<'static> {
    Protocol { folds: 10, repeats, seed: 1, name: "test" }
}

fn printed(lines: &[Line]) -> String {
    let line = |line: &Line| {
        let leaf = line.outcome.map(|leaf| format!(": {} ({}/{})", leaf.class, line.cases, line.errors));
        format!("{}{}{}\n", "| ".repeat(line.depth), line.condition, leaf.unwrap_or_default())
    };
    lines.iter().map(line).collect()
}

/// The expected tree is what J48 of Weka 3.6.14 prints for the same vectors.
#[test]
fn the_pruned_tree_is_the_one_that_weka_grows() {
    let expected = "\
f2 <= 0.979
| f0 <= 0.455: 1 (18/3)
| f0 > 0.455
| | f1 <= 0.996
| | | f1 <= 0.413: 0 (16/5)
| | | f1 > 0.413
| | | | f0 <= 0.589: 0 (5/0)
| | | | f0 > 0.589
| | | | | f0 <= 0.895
| | | | | | f0 <= 0.761
| | | | | | | f1 <= 0.765: 1 (2/0)
| | | | | | | f1 > 0.765: 0 (4/2)
| | | | | | f0 > 0.761: 1 (5/0)
| | | | | f0 > 0.895: 0 (13/1)
| | f1 > 0.996: 1 (7/0)
f2 > 0.979: 2 (20/0)
";
    assert_eq!(printed(&fit(Learner::RulesTree, &generated(90, 450)).lines(&names())), expected);
}

/// Class 1 is "f0 or f1". The tree's path to the second disjunct also asks for `f0 <= 0`, needlessly.
#[test]
fn rules_lose_the_conditions_that_do_no_work() {
    let cells = [([0, 0, 0], 10), ([10, 0, 0], 8), ([0, 10, 0], 4), ([10, 10, 0], 2)];
    let rows: Vec<_> = cells.iter().flat_map(|&(row, count)| vec![row; count]).collect();
    let labels = rows.iter().map(|row| usize::from(row[0] + row[1] > 0)).collect();
    let model = fit(Learner::Rules, &Examples::new(rows.into_iter().map(tenths).collect(), labels).unwrap());
    let expected = "f0 <= 0 and f1 <= 0: 0 (10/0)\nf0 > 0: 1 (10/0)\nf1 > 0: 1 (6/0)\notherwise: 1 (24/10)\n";
    assert_eq!(printed(&model.lines(&names())), expected);
    assert_eq!(model.predict(&tenths([0, 10, 0])).confidence, 7.0 / 8.0);
    assert_eq!(model.explain(&tenths([0, 10, 0]), &names()), "f1 > 0");
}

/// From scikit-learn 1.9: `StandardScaler`, then `LogisticRegression(C=1)`.
#[test]
fn logistic_probabilities_match_scikit_learn() {
    let model = fit(Learner::Logistic, &nine());
    for (row, class, probability) in
        [([2, 8, 5], 0, 0.786295), ([6, 5, 3], 1, 0.587757), ([7, 2, 6], 2, 0.690287)]
    {
        let prediction = model.predict(&tenths(row));
        assert_eq!(prediction.class, class);
        assert!((prediction.confidence - probability).abs() < 1e-3, "{prediction:?}");
    }
    let reasons = model.explain(&tenths([2, 8, 5]), &names());
    assert!(reasons.contains("low f0 (0.20)") && reasons.contains("high f1 (0.80)"), "{reasons}");
}

/// From scikit-learn 1.9: `StandardScaler`, then `PCA`.
#[test]
fn principal_components_match_scikit_learn() {
    let plane = plane(&nine());
    let found = plane.variance.into_iter().chain(plane.points[0]);
    for (found, expected) in found.zip([0.67296184, 0.24995311, 2.30643481, 0.28345962]) {
        assert!((found - expected).abs() < 1e-7, "{plane:?}");
    }
}

#[test]
fn every_learner_finds_classes_that_are_there() {
    for learner in Learner::ALL {
        let repeats =
            cross_validate(learner, &Settings::default(), &generated(60, 1200), protocol(1)).unwrap();
        assert!(repeats[0].accuracy >= 0.9, "{learner}: {}", repeats[0].accuracy);
    }
}

#[test]
fn no_learner_is_above_chance_on_shuffled_labels() {
    for learner in Learner::ALL {
        let scores =
            shuffled_accuracies(learner, &Settings::default(), &generated(60, 1200), protocol(30)).unwrap();
        let (mean, error) = (stats::mean(&scores).unwrap(), stats::standard_error(&scores).unwrap());
        assert!(mean < 1.0 / 3.0 + 2.5 * error, "{learner}: {mean} ± {error}");
    }
}

/// Coarse values and small classes give many ties, which linfa-trees would break in hash order.
#[test]
fn the_cart_trees_are_the_same_every_time() {
    let noisy = generated(48, 0);
    let coarse =
        noisy.rows().iter().map(|row| row.iter().map(|value| value.map(|v| (v * 3.0).floor())).collect());
    let examples = Examples::new(coarse.collect(), noisy.labels().to_vec()).unwrap();
    let run = || cross_validate(Learner::Tree, &Settings::default(), &examples, protocol(5)).unwrap();
    let first = run();
    assert!((0..10).all(|_| run() == first));
}

/// If held-out rows shaped the means or deviations, the outlier would move its fold's other predictions.
#[test]
fn a_held_out_example_has_no_say_in_its_fold() {
    let examples = generated(60, 450);
    let mut rows = examples.rows().to_vec();
    rows.iter_mut().skip(1).step_by(4).for_each(|row| row[0] = None);
    let run = |rows| {
        let examples = Examples::new(rows, examples.labels().to_vec()).unwrap();
        let halves = Protocol { folds: 2, ..protocol(1) };
        cross_validate(Learner::Logistic, &Settings::default(), &examples, halves)
            .unwrap()
            .remove(0)
            .predicted
    };
    let before = run(rows.clone());
    rows[0][0] = Some(1000.0);
    let after = run(rows);
    let folds = stratified_folds(examples.labels(), 2, &mut rng(1, "test/folds/0"));
    let fold = folds.iter().find(|fold| fold.contains(&0)).unwrap();
    assert!(fold.iter().all(|&example| example == 0 || before[example] == after[example]));
    assert_ne!(before, after);
}

#[test]
fn bad_examples_and_settings_are_refused() {
    assert!(Examples::new(vec![], vec![]).is_err());
    assert!(Examples::new(vec![vec![Some(f64::NAN)]], vec![0]).is_err());
    assert!(Examples::new(vec![vec![None], vec![None, None]], vec![0, 1]).is_err());
    let mut settings = Settings::default();
    settings.rules.confidence = 0.9;
    let error = Model::fit(Learner::Rules, &settings, &nine()).unwrap_err();
    assert_eq!(error.to_string(), "`rules.confidence` must be from 0.001 to 0.5");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn folds_hold_each_example_once_and_share_out_each_class(
        labels in prop::collection::vec(0..4_usize, 1..80), count in 2..12_usize,
    ) {
        let folds = stratified_folds(&labels, count, &mut rng(1, "test"));
        let mut all = folds.concat();
        all.sort_unstable();
        prop_assert!(all.into_iter().eq(0..labels.len()));
        for class in 0..4 {
            let shares = folds.iter().map(|fold| fold.iter().filter(|&&at| labels[at] == class).count());
            prop_assert!(shares.clone().max().unwrap() - shares.min().unwrap() <= 1);
        }
    }

    /// Constant and empty features, absent classes and single examples all occur here.
    #[test]
    fn every_learner_copes_with_degenerate_examples(
        cases in prop::collection::vec((prop::array::uniform2(prop::option::of(0..3_u8)), 0..4_usize), 1..9),
    ) {
        let (rows, labels) = cases.iter().map(|(row, label)| (row.map(|v| v.map(f64::from)).to_vec(), *label)).unzip();
        let examples = Examples::new(rows, labels).unwrap();
        for learner in Learner::ALL {
            let model = fit(learner, &examples);
            let prediction = model.predict(&[Some(1.0), None]);
            prop_assert!((0.0..=1.0).contains(&prediction.confidence), "{learner}: {prediction:?}");
            prop_assert!(!model.explain(&[Some(1.0), None], &names()).is_empty());
        }
    }
}
