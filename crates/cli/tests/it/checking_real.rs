//! How often the intervals of `--checked` hold the labelled rate. Each row must be the one in docs/checking.md.

use std::collections::{BTreeMap, BTreeSet};

use diathesis::{Check, Corrected, DocumentShare};
use rand::seq::IndexedRandom;

use crate::valency_real::{Case, Figures, scored};

const CHECKED: usize = 40;
const DRAWS: usize = 200;
/// A verb's rate is measured if it lies between this and its complement, by the labels or by the parser.
const RARE: f64 = 0.05;

/// Whether a valency counts for a rate, against it, or not at all.
type Rate<'a> = Box<dyn Fn(&str) -> Option<bool> + 'a>;

fn share(sides: impl Iterator<Item = Option<bool>>) -> DocumentShare {
    let mut share = DocumentShare::default();
    sides.flatten().for_each(|side| share.add_document(side.into(), 1));
    share
}

fn valencies<'a>(cases: &[&'a Case]) -> Vec<Rate<'a>> {
    let labels: BTreeSet<_> = cases.iter().flat_map(|case| [&case.gold, &case.found]).collect();
    labels
        .into_iter()
        .map(|label| Box::new(move |valency: &str| Some(valency == label)) as Rate<'a>)
        .collect()
}

fn biases<'a>(_: &[&'a Case]) -> Vec<Rate<'a>> {
    let has = |valency: &str, slots: &[&str]| valency.split('+').any(|slot| slots.contains(&slot));
    let causative = move |valency: &str| {
        (has(valency, &["NP"]) || !has(valency, &["CLAUSE", "TO", "BARE", "ING"]))
            .then(|| has(valency, &["NP"]))
    };
    let clause = |valency: &str| {
        ["NP", "NP+PP", "CLAUSE", "PP+CLAUSE"].contains(&valency).then(|| valency.starts_with("NP"))
    };
    vec![Box::new(causative), Box::new(clause)]
}

/// For each rate: how often the corrected and the plain interval hold it, and the mean error and width of each.
///
/// A corpus is `size` tokens drawn with replacement from the verb's labelled ones. A token that the parser misses
/// counts towards the true rate, and is in no corpus.
fn simulate(verb: &str, cases: &[&Case], rates: &[Rate<'_>], size: usize) -> Vec<[f64; 6]> {
    let mut rng = diathesis_learn::rng(1, verb);
    let found: Vec<_> = cases.iter().filter(|case| case.found != "missing").collect();
    let simulate = |rate: &Rate<'_>| {
        let checks: Vec<_> =
            found.iter().map(|case| Check::new(rate(&case.found), rate(&case.gold))).collect();
        let truth = share(cases.iter().map(|case| rate(&case.gold))).share()?;
        let automatic = share(checks.iter().map(|check| check.automatic)).share()?;
        [truth, automatic].iter().find(|rate| (RARE..=1.0 - RARE).contains(rate))?;
        let mut sums = [0.0; 6];
        for _ in 0..DRAWS {
            let corpus: Vec<_> = (0..size).map(|_| *checks.choose(&mut rng).unwrap()).collect();
            let plain = share(corpus.iter().map(|check| check.automatic));
            let corrected = Corrected::of_strata(plain, &[(size as u64, corpus[..CHECKED].to_vec())]);
            let both = [
                corrected.map(|corrected| (corrected.share, (corrected.low, corrected.high))),
                plain.share().zip(plain.interval()),
            ];
            for (place, estimate) in both.into_iter().enumerate() {
                // To give no rate is to miss.
                let (share, (low, high)) = estimate.unwrap_or((0.5, (2.0, 2.0)));
                sums[place] += f64::from((low..=high).contains(&truth));
                sums[2 + place] += (share - truth).abs();
                sums[4 + place] += high - low;
            }
        }
        Some(sums.map(|sum| sum / DRAWS as f64))
    };
    rates.iter().filter_map(simulate).collect()
}

#[test]
#[ignore = "needs DIATHESIS_GOLD"]
fn forty_checked_tokens_give_intervals_that_hold_the_labelled_rate_on_gold() {
    let tables = ["valency-general", "valency-environment"].map(|name| scored(name, &mut Figures::default()));
    let mut verbs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    tables.iter().flatten().for_each(|case| verbs.entry(case.verb.as_str()).or_default().push(case));
    let manual = include_str!("../../../../docs/checking.md");
    let mut wrong = Vec::new();
    for (name, rates) in
        [("Valencies", valencies as for<'a> fn(&[&'a Case]) -> Vec<Rate<'a>>), ("Biases", biases)]
    {
        for size in [200, 5000] {
            let results: Vec<_> =
                verbs.iter().flat_map(|(verb, cases)| simulate(verb, cases, &rates(cases), size)).collect();
            let means: Vec<_> = (0..6)
                .map(|place| results.iter().map(|result| result[place]).sum::<f64>() / results.len() as f64)
                .collect();
            let lowest = results.iter().map(|result| result[0]).fold(1.0, f64::min);
            let under = results.iter().filter(|result| result[0] < 0.9).count();
            let start = format!("| {name} | {size} |");
            let row =
                format!("{start}{}", String::from_iter(means.iter().map(|mean| format!(" {mean:.2} |"))));
            println!("{row} {} rates, {under} under 0.9, the lowest {lowest}", results.len());
            assert!(means[0] >= 0.9, "{row}");
            let stated = manual.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or_default();
            let stated: Vec<f64> = stated.split('|').filter_map(|cell| cell.trim().parse().ok()).collect();
            let agrees = stated.len() == 6 && stated.iter().zip(&means).all(|(a, b)| (a - b).abs() < 0.025);
            wrong.extend((!agrees).then_some(row));
        }
    }
    assert!(wrong.is_empty(), "docs/checking.md should have\n{}", wrong.join("\n"));
}
