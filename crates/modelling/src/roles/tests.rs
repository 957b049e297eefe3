use std::collections::BTreeMap;

use diathesis_sentence::{Element, FrameInstance, FrameSentence, Layer, Sentence, Tag, WordData, WordRange};
use diathesis_tuples::roles::{FrameCandidates, RoleCoverage, extract_candidates};

use super::data::{Frame, Spans, assign_folds};
use super::labeller::{Features, Learner, Setting};
use super::*;

fn element(role: &str, start: u32, end: u32) -> Element {
    Element {
        role: role.into(),
        words: WordRange { start, end },
        function: "-".into(),
        phrase_type: "-".into(),
    }
}

/// "cookN melted the butterM often ." with a Cook and a Food.
fn instance(id: u64) -> FrameSentence {
    let (cook, food) = (format!("cook{id}"), format!("butter{}", id % 3));
    let mut sentence = Sentence::new(Layer::Dependencies);
    for (form, tag, head, relation) in [
        (cook.as_str(), Tag::Nn, Some(1), "nsubj"),
        ("melted", Tag::Vbd, None, "root"),
        ("the", Tag::Dt, Some(3), "det"),
        (&food, Tag::Nn, Some(1), "obj"),
        ("often", Tag::Rb, Some(1), "advmod"),
        (".", Tag::Stop, Some(1), "punct"),
    ] {
        sentence.push(WordData { form, tag, head, relation, ..WordData::default() });
    }
    let (target, elements) =
        (vec![WordRange { start: 1, end: 2 }], vec![element("Cook", 0, 1), element("Food", 2, 4)]);
    FrameSentence {
        sentence,
        instance: FrameInstance { id, frame: "Heat".into(), verb: "melt".into(), target, elements },
    }
}

fn corpus() -> Vec<FrameSentence> {
    (0..30).map(instance).collect()
}

fn sampled(parts: &[FrameCandidates]) -> FrameResults {
    let draws = Draws(BTreeMap::from([(1, (0..30).collect())]));
    model_sampled_frame(parts, &draws, &RoleParams::default(), 1).unwrap()
}

#[test]
fn a_test_sentences_gold_labels_cannot_change_its_candidates_features_or_predictions() {
    let observe = |elements: Vec<Element>, victim: usize| {
        let mut corpus = corpus();
        // Noise in the training labels keeps the predictions sensitive to every feature.
        corpus
            .iter_mut()
            .step_by(2)
            .for_each(|other| other.instance.elements = vec![element("Time", 4, 5), element("Food", 0, 1)]);
        corpus[victim].instance.elements = elements;
        let parts = extract_candidates(&corpus);
        let candidates = parts[0].instances[victim].candidates.iter();
        let candidates: Vec<_> = candidates
            .map(|span| (span.words, span.features.map(|value| parts[0].values[value as usize].clone())))
            .collect();
        let frame = Frame::new(&parts).unwrap();
        let instances: Vec<_> = frame.instances.values().collect();
        let folds = assign_folds(&instances, 10, diathesis_learn::rng(1, "folds"));
        let mut predictions = Vec::new();
        for (learner, features) in Learner::ALL
            .into_iter()
            .flat_map(|learner| [(learner, Features::Full), (learner, Features::Reduced)])
        {
            let setting = Setting { learner, spans: Spans::Parsed, features };
            let predicted = setting.cross_validate(&instances, &folds, &RoleParams::default()).unwrap();
            predictions.extend(predicted[victim].iter().map(|label| (label.words, frame.role(label.class))));
        }
        (candidates, folds, predictions)
    };
    for victim in [0, 7, 29] {
        let original = observe(vec![element("Cook", 0, 1), element("Food", 2, 4)], victim);
        assert!(!original.0.is_empty() && !original.2.is_empty());
        for elements in [
            vec![],
            vec![element("Food", 0, 1), element("Cook", 2, 4)],
            vec![Element { function: "Obj".into(), phrase_type: "NP".into(), ..element("A_new_role", 3, 5) }],
        ] {
            assert_eq!(observe(elements, victim), original);
        }
    }
}

#[test]
fn a_role_that_no_candidate_covers_is_a_miss() {
    let mut corpus = corpus();
    corpus[4].instance.elements[1] = element("Food", 3, 4);
    let parts = extract_candidates(&corpus);
    let coverage = RoleCoverage::of(&parts[0]);
    assert_eq!((coverage.gold, coverage.covered), (60, 59));
    let results = sampled(&parts);
    for (spans, features, exact) in [("parsed", "full", 59), ("parsed", "reduced", 59), ("gold", "full", 60)]
    {
        for learner in ["maxent", "mbl"] {
            let rows = results
                .counts
                .iter()
                .filter(|row| row.spans == spans && row.features == features && row.learner == learner);
            let totals = rows.fold([0; 5], |[folds, gold, predicted, exact, overlap], row| {
                [
                    folds + 1,
                    gold + row.gold,
                    predicted + row.predicted,
                    exact + row.exact,
                    overlap + row.overlap,
                ]
            });
            assert_eq!(totals, [10, 60, 60, exact, 60], "{spans} {features} {learner}");
        }
    }
    // Three sentences, each with its target and two roles from gold and from each learner.
    assert_eq!(results.examples.len(), 3 * 7);
}

#[test]
fn roles_that_only_their_words_tell_apart_need_lexical_features() {
    // The ten objects that are `butter0` bear another role than the twenty others.
    let mut corpus = corpus();
    corpus.iter_mut().step_by(3).for_each(|one| one.instance.elements[1].role = "Tool".into());
    let (_, roles) = model_whole_frame(&extract_candidates(&corpus), &RoleParams::default(), 1).unwrap();
    let f = |features: &str| {
        Vec::from_iter(
            roles
                .iter()
                .filter(|row| row.learner == "maxent" && row.features == features)
                .map(|row| (&*row.role, row.gold, row.f)),
        )
    };
    assert_eq!(f("full"), [("Cook", 30, 1.0), ("Food", 20, 1.0), ("Tool", 10, 1.0)]);
    assert_eq!(f("syntactic"), [("Cook", 30, 1.0), ("Food", 20, 40.0 / 50.0), ("Tool", 10, 0.0)]);
}

#[test]
fn sharding_and_order_change_nothing() {
    let mut corpus = corpus();
    corpus[3].instance.elements[0].role = "Food".into();
    let whole = sampled(&extract_candidates(&corpus));
    assert_eq!(whole.confusions[0].gold_role.as_deref(), Some("Food"));
    assert_eq!(whole.confusions[0].predicted_role.as_deref(), Some("Cook"));
    corpus.reverse();
    assert_eq!(sampled(&corpus.chunks(7).flat_map(extract_candidates).collect::<Vec<_>>()), whole);
}

#[test]
fn the_same_text_is_never_on_both_sides() {
    let mut corpus = corpus();
    corpus.extend(self::corpus());
    corpus.iter_mut().zip(0..).for_each(|(member, id)| member.instance.id = id);
    let parts = extract_candidates(&corpus);
    let frame = Frame::new(&parts).unwrap();
    let folds =
        assign_folds(&frame.instances.values().collect::<Vec<_>>(), 10, diathesis_learn::rng(1, "folds"));
    assert_eq!(folds[..30], folds[30..]);
    assert!((0..10).all(|fold| folds.iter().filter(|&&other| other == fold).count() == 6));
}

#[test]
fn a_frame_too_small_to_train_on_scores_nothing() {
    let (results, _) =
        model_whole_frame(&extract_candidates(&[instance(1)]), &RoleParams::default(), 1).unwrap();
    assert_eq!(results.counts.len(), 6);
    assert!(
        results
            .counts
            .iter()
            .all(|row| (row.experiment, row.seed, row.gold, row.predicted) == (1, None, 2, 0))
    );
}

#[test]
fn missing_and_repeated_instances_are_named() {
    let (params, draws) = (RoleParams::default(), Draws(BTreeMap::from([(1, vec![99])])));
    let error = model_sampled_frame(&extract_candidates(&corpus()), &draws, &params, 1).unwrap_err();
    assert!(matches!(error, RoleError::Missing { id: 99, .. }));
    let error = model_whole_frame(&extract_candidates(&[instance(1), instance(1)]), &params, 1).unwrap_err();
    assert!(matches!(error, RoleError::Repeated { id: 1, .. }));
}

#[test]
fn experiment_1_takes_large_frames_and_can_be_switched_off() {
    let part = |frame: &str, instances| RoleCoverage {
        frame: frame.into(),
        instances,
        candidates: 0,
        gold: 0,
        covered: 0,
    };
    let parts = [part("A", 30), part("B", 49), part("A", 20)];
    let sample = BTreeMap::from([("B".to_owned(), Draws(BTreeMap::from([(1, vec![5])])))]);
    let jobs =
        |experiment_1| Plan::new(&parts, &sample, &RoleParams { experiment_1, ..RoleParams::default() }).jobs;
    let (whole, drawn) = (
        Job { frame: "A".into(), parts: vec![0, 2], draws: None },
        Job { frame: "B".into(), parts: vec![1], draws: Some(0) },
    );
    assert_eq!(jobs(true), [whole, drawn.clone()]);
    assert_eq!(jobs(false), [drawn]);
}
