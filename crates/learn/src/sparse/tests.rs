use linfa::prelude::{Dataset, Fit};
use linfa_logistic::MultiLogisticRegression;
use ndarray::{Array1, Array2};
use rand::Rng;

use super::*;

type Rows = Vec<(Vec<u64>, u32)>;

fn examples(rows: &Rows) -> Vec<Example<'_>> {
    rows.iter().map(|(symbols, class)| Example { symbols, class: *class }).collect()
}

/// Five noisy classes. The last feature's symbols are rare, and most occur once.
fn random_rows(count: usize, name: &str) -> Rows {
    let mut rng = crate::rng(1, name);
    let row = |_| {
        let symbols = [3, 4, 6, 90, 90].map(|symbols| rng.random_range(0..symbols)).to_vec();
        let class = (symbols[0] + symbols[1] / 2 + rng.random_range(0..2)) as u32;
        (symbols, class)
    };
    (0..count).map(row).collect()
}

#[test]
fn maxent_gives_the_probabilities_of_linfa_logistic() {
    let (train, test) = (random_rows(80, "train"), random_rows(30, "test"));
    let one_hot = |rows: &Rows| {
        Array2::from_shape_fn((rows.len(), 5 * 90), |(row, column)| {
            f64::from(rows[row].0[column / 90] == column as u64 % 90)
        })
    };
    let classes: Array1<usize> = train.iter().map(|row| row.1 as usize).collect();
    let oracle = MultiLogisticRegression::default().alpha(0.5).max_iterations(500);
    let oracle = oracle.fit(&Dataset::new(one_hot(&train), classes)).unwrap();
    let params = MaxentParams { l2: 0.5, iterations: 500, tolerance: 0.0 };
    let model = Maxent::fit(&examples(&train), &params).unwrap();
    for rows in [&train, &test] {
        let expected = oracle.predict_probabilities(&one_hot(rows));
        for (index, (symbols, _)) in rows.iter().enumerate() {
            for (class, share) in model.predict(symbols).shares {
                let column = oracle.classes().iter().position(|&other| other == class as usize).unwrap();
                assert!(
                    (share - expected[[index, column]]).abs() < 2e-3,
                    "row {index}, class {class}: {share}"
                );
            }
        }
    }
}

fn mbl(rows: &[(&[u64], u32)], k: usize, metric: Metric, voting: Voting) -> Mbl {
    let examples: Vec<_> = rows.iter().map(|&(symbols, class)| Example { symbols, class }).collect();
    Mbl::fit(&examples, &MblParams { k, metric, voting }).unwrap()
}

#[test]
fn all_examples_at_one_distance_vote() {
    let model =
        mbl(&[(&[1], 7), (&[1], 8), (&[1], 8), (&[2], 7), (&[2], 7)], 1, Metric::Overlap, Voting::Majority);
    assert_eq!(model.predict(&[1]), Prediction { class: 8, shares: vec![(7, 1.0 / 3.0), (8, 2.0 / 3.0)] });
}

#[test]
fn a_tie_goes_to_the_next_distance_then_to_the_frequent_class() {
    let winner = |rows| mbl(rows, 1, Metric::Overlap, Voting::Majority).predict(&[1]).class;
    assert_eq!(winner(&[(&[1], 7), (&[1], 8), (&[2], 9), (&[2], 9), (&[2], 9)]), 9);
    // Classes 8 and 9 tie again, so 7 and 8 are compared by frequency.
    assert_eq!(winner(&[(&[1], 7), (&[1], 8), (&[2], 8), (&[2], 9), (&[2], 9)]), 8);
    assert_eq!(winner(&[(&[1], 8), (&[1], 7)]), 8);
}

#[test]
fn mvdm_and_linear_votes_follow_a_hand_calculation() {
    // Symbols 2 and 3 lie 1/2 and 1 from symbol 1, so their votes count 1/2 and 0.
    let model = mbl(&[(&[1], 7), (&[2], 7), (&[2], 8), (&[3], 8)], 3, Metric::Mvdm, Voting::InverseLinear);
    assert_eq!(model.predict(&[1]).shares, [(7, 0.75), (8, 0.25)]);
    assert_eq!(model.predict(&[99]).shares, [(7, 0.5), (8, 0.5)]);
}

#[test]
fn gain_ratio_follows_quinlans_weather_example() {
    // Outlook: gain 0.246, split information 1.577 (Quinlan 1993, chapter 2).
    let days = [(0, 1, 2), (0, 0, 3), (1, 1, 4), (2, 1, 3), (2, 0, 2)];
    let rows: Rows = days.iter().flat_map(|&(outlook, play, n)| vec![(vec![outlook], play); n]).collect();
    let mut coded = coding::Coded::new(&examples(&rows)).unwrap();
    let space = metric::Space::new(coded.features.remove(0), &coded.classes, Metric::Overlap);
    assert!((space.gain_ratio - 0.156).abs() < 1e-3);
}

#[test]
fn the_trie_finds_what_a_full_scan_finds() {
    let rows = random_rows(400, "trie");
    let points: Vec<u32> = rows.iter().flat_map(|row| &row.0).map(|&symbol| symbol as u32).collect();
    let memory = neighbours::Memory::new(5, &points, &rows.iter().map(|row| row.1).collect::<Vec<_>>());
    for (k, (query, _)) in (1..8).cycle().zip(random_rows(50, "queries")) {
        let ruler = |(&point, weight)| metric::Ruler::Overlap { point: point as u32, weight };
        let rulers: Vec<_> = query.iter().zip([9, 7, 4, 2, 2]).map(ruler).collect();
        let distance =
            |row: &[u64]| rulers.iter().zip(row).map(|(ruler, &x)| ruler.to(x as u32)).sum::<u32>();
        let mut expected: Vec<_> = rows.iter().map(|row| (distance(&row.0), row.1)).collect();
        expected.sort_unstable();
        let expected = expected.chunk_by(|a, b| a.0 == b.0).take(k).collect::<Vec<_>>().concat();
        let found = memory.nearest(&rulers, k).into_iter();
        let mut found: Vec<_> =
            found.flat_map(|(distance, class, n)| vec![(distance, class); n as usize]).collect();
        found.sort_unstable();
        assert_eq!(found, expected);
    }
}

#[test]
fn odd_training_sets_give_an_answer_or_an_error() {
    let (maxent, mbl) = (MaxentParams::default(), MblParams::default());
    for rows in [vec![(vec![], 4)], vec![(vec![1, 2], 4); 9]] {
        let certain = Prediction { class: 4, shares: vec![(4, 1.0)] };
        assert_eq!(Maxent::fit(&examples(&rows), &maxent).unwrap().predict(&[1]), certain);
        assert_eq!(Mbl::fit(&examples(&rows), &mbl).unwrap().predict(&[1]), certain);
    }
    assert!(matches!(Maxent::fit(&[], &maxent), Err(SparseError::Empty)));
    let ragged = vec![(vec![1], 0), (vec![1, 2], 1)];
    assert!(matches!(Mbl::fit(&examples(&ragged), &mbl), Err(SparseError::Ragged { expected: 1, found: 2 })));
    assert!(MaxentParams { l2: f64::NAN, ..maxent }.validate().is_err());
    assert!(MblParams { k: 0, ..mbl }.validate().is_err());
}
