//! The verb study on planted vectors: only `intr` tells the classes apart, and only in the whole corpus.

use diathesis_learn::dense::Learner;
use diathesis_learn::rng;
use diathesis_modelling::verbs::{Accuracy, Params, Results, Setup, classify, study};
use diathesis_table::{Table, record};
use rand::Rng;

const PAPER_CLASSES: [&str; 3] = ["unergative", "unaccusative", "object-drop"];

record! {
    /// The columns that the study reads.
    Row("test", 1) {
        verb: String, class: Option<String>, forms: String, passive_is_transitive: bool, share: f64, words: u64,
        n: u64, vbd: Option<f64>, act: Option<f64>, intr: Option<f64>, caus: Option<f64>, pro: Option<f64>,
    }
}

/// Verbs `v00` to `v58`, which take the classes in turn.
fn planted(classes: &[&str]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (forms, passive_is_transitive, share) in
        [("ed", true, 1.0), ("ed", false, 1.0), ("all", true, 1.0), ("ed", true, 0.5)]
    {
        for at in 0..59 {
            let (label, mut rng) = (at % classes.len(), rng(1, &format!("{at}")));
            let [vbd, act, noise, caus, pro] = [(); 5].map(|()| Some(rng.random::<f64>()));
            let intr = if share == 1.0 { Some(0.8 - 0.2 * label as f64) } else { noise };
            let (verb, class, words) =
                (format!("v{at:02}"), Some(classes[label].to_owned()), (1e6 * share) as u64);
            let forms = forms.to_owned();
            rows.push(Row {
                verb,
                class,
                forms,
                passive_is_transitive,
                share,
                words,
                n: 50,
                vbd,
                act,
                intr,
                caus,
                pro,
            });
        }
    }
    rows
}

fn quick() -> Params {
    let learners = vec![Learner::Rules, Learner::RulesTree];
    Params { repeats: 4, short_repeats: 2, samples: 2, permutations: 24, learners, ..Params::default() }
}

fn run(rows: &[Row], params: &Params) -> Results {
    study(&Table::from_rows(rows), params, 1).unwrap()
}

fn score<'a>(results: &'a Results, key: &str) -> &'a Accuracy {
    results.accuracy.iter().find(|row| row.experiment == key).unwrap()
}

fn held(results: &Results, claim: &str) -> Option<bool> {
    results.findings.rows.iter().find(|row| row.finding.contains(claim)).unwrap().held
}

#[test]
fn the_study_finds_the_planted_feature_and_no_other() {
    let results = run(&planted(&PAPER_CLASSES), &quick());
    let four = score(&results, "all classes / vbd act intr caus / ed / rules / 10-fold x 4");
    assert_eq!((four.accuracy, four.baseline, four.permutation_p), (1.0, 20.0 / 59.0, Some(1.0 / 25.0)));
    assert_eq!((four.published, four.published_se), (Some(0.637), Some(0.006)));
    let blind = score(&results, "all classes / vbd act caus / ed / rules / 10-fold x 4");
    assert!(blind.accuracy < 0.5 && blind.low < blind.accuracy && blind.accuracy < blind.high, "{blind:?}");

    let other =
        score(&results, "unergative vs other / vbd act intr caus / ed / rules / 10-fold x 2 x 2 samples");
    assert_eq!((other.verbs, other.baseline, other.accuracy), (40, 0.5, 1.0));
    let pair = score(&results, "unaccusative vs object-drop / vbd act intr caus / ed / rules / 10-fold x 2");
    assert_eq!((pair.verbs, pair.baseline), (39, 20.0 / 39.0));

    let verdicts = ["intr raises", "caus raises", "act makes no", "feature-map"];
    assert_eq!(verdicts.map(|claim| held(&results, claim)), [Some(true), Some(false), Some(true), None]);
    assert!(
        results.models.iter().all(|line| line.condition.starts_with("intr") || line.condition == "otherwise")
    );
    assert!(results.confusion.iter().all(|cell| cell.share == f64::from(cell.class == cell.predicted)));
    assert!(results.predictions.len() == 59 && results.predictions.iter().all(|verb| verb.error_rate == 0.0));
    let curve: Vec<_> = results.size_curve.iter().map(|point| (point.words, point.accuracy > 0.6)).collect();
    assert_eq!(curve, [(500_000, false), (1_000_000, true)]);
}

#[test]
fn a_verb_that_is_wrong_in_half_of_the_repeats_is_not_taken_for_its_own_class() {
    let mut rows = planted(&PAPER_CLASSES);
    rows.iter_mut().for_each(|row| row.intr = row.caus);
    let verbs = run(&rows, &quick()).predictions;
    assert!(verbs.iter().any(|verb| verb.error_rate == 0.5));
    assert!(verbs.iter().all(|verb| (verb.predicted == verb.class) == (verb.error_rate < 0.5)), "{verbs:?}");
}

#[test]
fn feature_tests_are_judged_against_the_published_pattern() {
    let mut rows = planted(&PAPER_CLASSES);
    for row in &mut rows {
        row.intr = row.intr.zip(row.vbd).map(|(planted, noise)| planted + noise / 10.0);
    }
    let results = run(&rows, &quick());
    assert_eq!(results.feature_tests.len(), 5 * 3);
    assert_eq!(
        ["intr separates", "caus separates"].map(|claim| held(&results, claim)),
        [Some(true), Some(false)]
    );
}

#[test]
fn results_depend_on_neither_threads_nor_the_order_of_verbs() {
    let setups = [("mine".to_owned(), Setup { learner: Learner::Tree, ..Setup::paper() })].into();
    let params = Params {
        setups,
        learners: Learner::ALL.to_vec(),
        permutations: 0,
        repeats: 2,
        short_repeats: 1,
        ..quick()
    };
    let mut rows = planted(&PAPER_CLASSES);
    let on = |threads, rows: &[Row]| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(rows, &params))
    };
    let first = on(1, &rows);
    rows.reverse();
    assert_eq!(on(4, &rows), first);
    let headlines = first.accuracy.iter().filter(|row| row.headline).map(|row| row.learner.as_str());
    assert_eq!(headlines.collect::<Vec<_>>(), ["rules", "tree"]);
    assert_eq!(first.comparisons.iter().filter(|test| test.family == "set-ups").count(), 1);
}

#[test]
fn other_classes_get_no_published_figures() {
    let results = run(&planted(&["motion", "speech", "sound", "change"]), &quick());
    assert!(results.accuracy.iter().all(|row| row.task == "all classes" && row.published.is_none()));
    assert!(results.findings.rows.iter().all(|finding| finding.held.is_none()));
    assert!(results.skipped[0].reason.ends_with("these are change, motion, sound, speech"));
    assert_eq!(results.confusion.len(), 16);

    let alone = run(&planted(&["motion"]), &quick());
    assert!(alone.accuracy.is_empty() && alone.skipped[0].experiments == "all");
}

#[test]
fn a_wrong_parameter_is_named() {
    let table = Table::from_rows(&planted(&PAPER_CLASSES));
    let error = |params| study(&table, &params, 1).unwrap_err().to_string();
    assert_eq!(error(Params { folds: 1, ..quick() }), "`folds` must be from 2 to 1000");
    let setups = [("mine".to_owned(), Setup { features: vec!["n".into()], ..Setup::paper() })].into();
    assert_eq!(
        error(Params { setups, ..quick() }),
        "there is no feature `n`; the features are vbd, act, intr, caus, pro, and the groups valency, complements, fillers and frequency"
    );
}

#[test]
fn classify_flags_thin_evidence_and_never_learns_from_the_verb_in_hand() {
    let mut rows = planted(&PAPER_CLASSES);
    (rows[0].class, rows[1].class, rows[1].n, rows[2].n) = (None, None, 3, 0);
    rows[3].class = Some("alone".to_owned());
    rows[3].intr = Some(9.0);
    let targets = ["v00", "v01", "v02", "v03", "absent"].map(String::from);
    let found = classify(&Table::from_rows(&rows), &targets, &Setup::paper(), 10).unwrap();
    let seen: Vec<_> = found.verbs.iter().map(|verb| (verb.class.as_deref(), verb.flag.as_deref())).collect();
    let none = (None, Some("no tokens"));
    let unergative = (Some("unergative"), None);
    assert_eq!(seen, [unergative, (Some("unaccusative"), Some("few tokens")), none, unergative, none]);
    assert_eq!(found.verbs[0].reason.as_deref(), Some("intr > 0.6"));
    assert_eq!(found.unseen, ["v02"]);

    let setup = Setup { learner: Learner::Logistic, ..Setup::paper() };
    let found = classify(&Table::from_rows(&rows), &targets, &setup, 10).unwrap();
    assert_ne!(found.verbs[3].class, found.verbs[3].listed_class);
}
