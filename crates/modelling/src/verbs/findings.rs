//! The published findings, each with its lenient rule and its intervals.

use diathesis_learn::dense::Learner;

use super::comparisons::{TREE_AGAINST_RULES, pairs, values_by_class};
use super::design::{Experiment, Task};
use super::intervals::{gain, in_points, newcombe, standardised};
use super::outcome::{Outcome, find};
use super::paper::{
    CLASSES, FEATURE_SETS, FIVE, FOUR, UNERGATIVE, WITHOUT_ACT, WITHOUT_CAUS, WITHOUT_INTR, WITHOUT_VBD,
};
use super::published::{self, PAIR_WITH_PRO};
use super::{Accuracy, Comparison, FeatureTest};
use crate::verdicts::{Claim, ClaimInterval, Estimate, Findings, Seen};

const ALPHA: f64 = 0.05;
/// About one standard error of an accuracy on 59 verbs.
const TOLERANCE: f64 = 0.05;
const NO_GAIN: Claim = Claim::NoDifference(100.0 * TOLERANCE);
/// A difference between classes of up to this many pooled standard deviations counts as none: Cohen's "large".
const DEVIATIONS_MARGIN: f64 = 0.8;
const REACHES: &str = "Our accuracy is at most 5 points below the published one.";
const RAISES: &str = "Accuracy is higher with the feature, at p < 0.05 by the paper's t-test.";

fn significant(p: Option<f64>) -> bool {
    p.is_some_and(|p| p < ALPHA)
}

fn points(rate: f64) -> String {
    format!("{:.1}", 100.0 * rate)
}

fn stated(p: f64) -> String {
    if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") }
}

struct Evidence<'a> {
    outcomes: &'a [Outcome],
    comparisons: &'a [Comparison],
    tests: &'a [FeatureTest],
}

pub(super) fn findings(outcomes: &[Outcome], comparisons: &[Comparison], tests: &[FeatureTest]) -> Findings {
    let seen = Evidence { outcomes, comparisons, tests };
    let comparable = outcomes.iter().any(|outcome| outcome.verbs.has_classes(&CLASSES));
    let untested =
        if comparable { "This run could not test it." } else { "The classes are not the paper's." };
    let mut findings = Findings::default();
    let mut add = |finding: &str, rule: &str, seen: Option<Seen>| {
        findings.add(finding, rule, seen.filter(|_| comparable).ok_or_else(|| untested.to_owned()));
    };

    let rule = "Accuracy is above the baseline, at p < 0.05 against shuffled labels.";
    add("Four frequency features classify verbs better than chance.", rule, seen.above_chance());
    let (other, pair) = (Task::UnergativeVsOther, Task::UnaccusativeVsObjectDrop);
    for (what, experiment) in [
        ("Rules on four features reach", Experiment::paper(FOUR, Learner::Rules)),
        ("With pro, they reach", Experiment::paper(FIVE, Learner::Rules)),
        ("Unergatives are told from other verbs at", Experiment::pair(other, FOUR)),
        ("Unaccusatives are told from object-drop verbs at", Experiment::pair(pair, FOUR)),
        ("The principal-components network reaches", Experiment::paper(FOUR, Learner::PcaNet)),
        ("The feature-map network reaches", Experiment::paper(FOUR, Learner::MapNet)),
    ] {
        if let Some(figure) = published::figure(&experiment) {
            add(
                &format!("{what} {}%.", points(figure.accuracy)),
                REACHES,
                seen.reaches(&experiment, figure.accuracy, TOLERANCE),
            );
        }
    }
    let claim = "With pro, unaccusatives are told from object-drop verbs at over 68%.";
    let with_pro = Experiment::pair(pair, FIVE);
    add(claim, REACHES, seen.reaches(&with_pro, PAIR_WITH_PRO, 0.0));
    for (feature, with, without) in [
        ("pro", FIVE, FOUR),
        ("vbd", FOUR, WITHOUT_VBD),
        ("intr", FOUR, WITHOUT_INTR),
        ("caus", FOUR, WITHOUT_CAUS),
    ] {
        add(&format!("The feature {feature} raises accuracy."), RAISES, seen.effect(with, without, true));
    }
    let rule = "The paper's t-test gives p of 0.05 or more.";
    add("The feature act makes no difference.", rule, seen.effect(FOUR, WITHOUT_ACT, false));
    add(
        "The tree and the rules never differ.",
        "The paper's t-test gives p of 0.05 or more for every set of features.",
        seen.same_forms(),
    );
    add(
        "Unergatives are the easiest class.",
        "They score highest when one verb is left out at a time.",
        seen.easiest(),
    );
    for (feature, claim) in [
        ("vbd", "separates unergatives from both other classes, but not those two"),
        ("act", "separates unergatives from both other classes, but not those two"),
        ("intr", "separates all three classes"),
        ("caus", "separates all three classes"),
        ("pro", "separates unaccusatives from both other classes, but not those two"),
    ] {
        let rule = "The same pairs of classes differ, at p < 0.05 by Student's t-test.";
        add(&format!("The feature {feature} {claim}."), rule, seen.separation(feature));
    }
    findings
}

impl Evidence<'_> {
    fn rules(&self, features: &str) -> Option<&Outcome> {
        find(self.outcomes, &Experiment::paper(features, Learner::Rules))
    }

    fn above_chance(&self) -> Option<Seen> {
        let score = &self.rules(FOUR)?.score;
        let p = score.permutation_p?;
        let evidence = format!(
            "{}% against a baseline of {}%; {}.",
            points(score.accuracy),
            points(score.baseline),
            stated(p)
        );
        seen(evidence, score.accuracy > score.baseline && p < ALPHA, "", above(score, score.baseline))
    }

    /// The interval must lie above the published figure less the `margin`.
    fn reaches(&self, experiment: &Experiment, published: f64, margin: f64) -> Option<Seen> {
        let score = &find(self.outcomes, experiment)?.score;
        let [accuracy, low, high, baseline] =
            [score.accuracy, score.low, score.high, score.baseline].map(points);
        let held = score.accuracy >= published - TOLERANCE;
        let note = match (held, score.high >= published) {
            (true, _) if score.permutation_p.is_some_and(|p| p >= ALPHA) => {
                "Shuffled labels often do as well."
            }
            (false, true) => "The published figure lies inside our interval.",
            _ => "",
        };
        let mut evidence = format!("{accuracy}% (95% interval {low} to {high}; baseline {baseline}).");
        if margin > 0.0 {
            let (points_less, bound) = (100.0 * margin, points(published - margin));
            evidence +=
                &format!(" With a margin of {points_less:.0} points, the interval must lie above {bound}.");
        }
        seen(evidence, held, note, above(score, published - margin))
    }

    /// Whether one feature set beats another if it `raises` accuracy, or else ties with it.
    fn effect(&self, with: &str, without: &str, raises: bool) -> Option<Seen> {
        let claim = if raises { Claim::Above(0.0) } else { NO_GAIN };
        let parts = gain(self.rules(with)?, self.rules(without)?)
            .map(|gain| vec![gain.against("The gain in accuracy", claim)]);
        let (with, without) = (&self.rules(with)?.score, &self.rules(without)?.score);
        let between = |test: &&Comparison| {
            test.first_experiment == with.experiment && test.second_experiment == without.experiment
        };
        let test = self.comparisons.iter().find(between)?;
        let evidence = format!(
            "{}% with it and {}% without (published: {} and {}); {}, and {} once corrected.",
            points(with.accuracy),
            points(without.accuracy),
            points(with.published?),
            points(without.published?),
            stated(test.p?),
            stated(test.holm_p?),
        );
        let differs = significant(test.p);
        seen(
            evidence,
            if raises { differs && test.difference > 0.0 } else { !differs },
            caveat(&[test]),
            parts,
        )
    }

    fn same_forms(&self) -> Option<Seen> {
        let tests: Vec<_> = self
            .comparisons
            .iter()
            .filter(|test| test.family == TREE_AGAINST_RULES && test.p.is_some())
            .collect();
        let widest = tests.iter().map(|test| test.difference.abs()).reduce(f64::max)?;
        let differ = tests.iter().filter(|test| significant(test.p)).count();
        let evidence = format!(
            "They differ on {differ} of {} sets; the widest gap is {} points.",
            tests.len(),
            points(widest)
        );
        let part = |&set: &&str| {
            let lead =
                gain(self.rules(set)?, find(self.outcomes, &Experiment::paper(set, Learner::RulesTree))?)?;
            Some(lead.against(format!("The rules' lead with {set}"), NO_GAIN))
        };
        seen(evidence, differ == 0, caveat(&tests), FEATURE_SETS.iter().map(part).collect())
    }

    fn easiest(&self) -> Option<Seen> {
        let classes = find(self.outcomes, &Experiment::leave_one_out())?.by_class();
        let unergative = classes.iter().find(|row| row.class == UNERGATIVE)?;
        let shown = classes.iter().map(|row| {
            Some(format!("{} {}% (published: {})", row.class, points(row.accuracy), points(row.published?)))
        });
        let evidence = format!("Accuracy is {}.", shown.collect::<Option<Vec<_>>>()?.join(", "));
        let others = || classes.iter().filter(|row| row.class != UNERGATIVE);
        let parts = others().map(|other| {
            let lead = newcombe((unergative.accuracy, unergative.verbs), (other.accuracy, other.verbs));
            in_points(lead).against(format!("Their lead over {} verbs", other.class), Claim::Above(0.0))
        });
        let note = "This is with the four features. With others, the classes can rank differently.";
        seen(evidence, others().all(|row| row.accuracy < unergative.accuracy), note, Some(parts.collect()))
    }

    fn separation(&self, feature: &str) -> Option<Seen> {
        let tests: Vec<_> = self
            .tests
            .iter()
            .filter(|test| test.feature == feature && test.published_differs.is_some())
            .collect();
        let shown = tests
            .iter()
            .map(|test| Some(format!("{} against {}, {}", test.first, test.second, stated(test.p?))));
        let evidence = format!("For {}.", shown.collect::<Option<Vec<_>>>()?.join("; "));
        let held = tests.iter().all(|test| test.published_differs == Some(significant(test.p)));
        let fragile = tests.iter().any(|test| significant(test.p) && !significant(test.holm_p));
        let outcome = self.rules(FIVE)?;
        let column = outcome.experiment.setup.features.iter().position(|name| name == feature)?;
        let classes = values_by_class(&outcome.verbs, column);
        let parts = pairs(&classes).map(|((first, first_values), (second, second_values))| {
            let differs = published::separates(feature, [first.as_str(), second.as_str()])?;
            let claim = if differs {
                Claim::Difference(DEVIATIONS_MARGIN)
            } else {
                Claim::NoDifference(DEVIATIONS_MARGIN)
            };
            Some(
                standardised(first_values, second_values)?
                    .against(format!("In SDs, {first} less {second}"), claim),
            )
        });
        seen(
            evidence,
            held,
            if fragile { "Not every difference survives Holm's adjustment." } else { "" },
            parts.collect(),
        )
    }
}

fn seen(evidence: String, held: bool, note: &str, parts: Option<Vec<ClaimInterval>>) -> Option<Seen> {
    Some(Seen { held, evidence, note: note.to_owned(), parts })
}

fn above(score: &Accuracy, bound: f64) -> Option<Vec<ClaimInterval>> {
    let accuracy = in_points(Estimate { value: score.accuracy, low: score.low, high: score.high });
    Some(vec![accuracy.against("Accuracy", Claim::Above(100.0 * bound))])
}

fn caveat(tests: &[&Comparison]) -> &'static str {
    let only_uncorrected =
        tests.iter().any(|test| significant(test.p)) && !tests.iter().any(|test| significant(test.holm_p));
    if only_uncorrected {
        "The corrected test, which allows for repeats sharing their verbs, finds no difference."
    } else {
        ""
    }
}
