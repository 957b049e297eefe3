//! The model-patterns stage, after Padó and Boleda Torrent (2003): rules predict an instance's pattern from its
//! verb's tag and the functions of its arguments. Are they wrong more often in uneven frames, or in small ones?

mod published;
mod records;

use std::collections::{BTreeMap, HashMap};

use diathesis_features::frames::{FrameMeasures, InstancePattern};
use diathesis_learn::correlation::kendall;
use diathesis_learn::dense::{Examples, LearnError, Learner, Protocol, Settings, cross_validate};
use diathesis_learn::stats::standard_error;
use diathesis_sentence::Tag;
use rayon::prelude::*;

pub use records::{PatternError, PatternTest};

const FOLDS: usize = 10;
/// A frame that is not the paper's needs more instances than this.
const SMALL: u64 = 20;
const TAGS: [Tag; 6] = [Tag::Vb, Tag::Vbd, Tag::Vbg, Tag::Vbn, Tag::Vbp, Tag::Vbz];

/// Cross-validates the rules on each frame. The `instances` come frame by frame, and `tags` has their verbs' tags.
///
/// # Errors
///
/// If the learner fails.
pub fn pattern_errors(
    instances: &[InstancePattern],
    tags: &HashMap<u64, Tag>,
    measures: &[FrameMeasures],
    seed: u64,
) -> Result<Vec<PatternError>, LearnError> {
    let published = |frame: &str| published::FRAMES.into_iter().find(|(name, ..)| *name == frame);
    let score = |instances: &[InstancePattern]| {
        let (frame, mut classes) = (&instances[0].frame, BTreeMap::new());
        let label = |instance| {
            let next = classes.len();
            *classes.entry(instance).or_insert(next)
        };
        let labels = instances.iter().map(|instance| &instance.pattern).map(label).collect();
        let row = |instance: &InstancePattern| {
            let tag = TAGS.map(|tag| tags.get(&instance.instance) == Some(&tag));
            let functions = [instance.has_subject, instance.has_complement, instance.has_modifier];
            tag.into_iter().chain(functions).map(|holds| Some(f64::from(holds))).collect()
        };
        let examples = Examples::new(instances.iter().map(row).collect(), labels)?;
        let protocol = Protocol { folds: FOLDS, repeats: 1, seed, name: &format!("patterns/{frame}") };
        let tested = cross_validate(Learner::Rules, &Settings::default(), &examples, protocol)?.remove(0);
        let (commonest, published) =
            (examples.class_sizes().into_iter().max().unwrap_or(0), published(frame));
        Ok(PatternError {
            frame: frame.clone(),
            instances: instances.len() as u64,
            patterns: classes.len(),
            error: 1.0 - tested.accuracy,
            se: standard_error(&tested.fold_accuracies),
            baseline: 1.0 - commonest as f64 / instances.len() as f64,
            wu: measures.iter().find(|row| row.frame == *frame).and_then(|row| row.wu),
            published_instances: published.map(|(_, instances, ..)| instances),
            published_error: published.map(|(_, _, error, _)| error),
            published_wu: published.and_then(|(.., wu)| wu),
        })
    };
    let is_wanted =
        |frame: &&[InstancePattern]| frame.len() as u64 > published(&frame[0].frame).map_or(SMALL, |_| 1);
    Vec::from_iter(instances.chunk_by(|a, b| a.frame == b.frame).filter(is_wanted))
        .into_par_iter()
        .map(score)
        .collect()
}

/// The paper's tests, on its own frames and on all.
pub fn pattern_tests(errors: &[PatternError]) -> Vec<PatternTest> {
    let test = |is_paper: bool, (more_than, tau_wu, tau_size): (u64, f64, f64)| {
        let is_wanted =
            |row: &&PatternError| row.instances > more_than && (!is_paper || row.published_error.is_some());
        let frames = Vec::from_iter(errors.iter().filter(is_wanted));
        let instances =
            Some(frames.iter().map(|row| row.instances as f64).sum::<f64>()).filter(|&sum| sum > 0.0)?;
        let pooled = |error: fn(&PatternError) -> f64| {
            frames.iter().map(|row| error(row) * row.instances as f64).sum::<f64>() / instances
        };
        let tau = |cause: fn(&PatternError) -> Option<f64>| {
            let (x, y): (Vec<_>, Vec<_>) =
                frames.iter().filter_map(|row| Some((cause(row)?, row.error))).unzip();
            kendall(&x, &y).map(|found| (found.r, 1.0 - found.p)).unzip()
        };
        let (wu, size) = (tau(|row| row.wu), tau(|row| Some(row.instances as f64)));
        let (published_error, published_baseline) =
            (is_paper && more_than == 0).then_some(published::ERRORS).unzip();
        Some(PatternTest {
            selection: if is_paper { "paper" } else { "all" }.to_owned(),
            more_than,
            frames: frames.len(),
            error: pooled(|row| row.error),
            baseline: pooled(|row| row.baseline),
            tau_wu: wu.0,
            p_wu: wu.1,
            tau_size: size.0,
            p_size: size.1,
            published_error,
            published_baseline,
            published_tau_wu: is_paper.then_some(tau_wu),
            published_tau_size: is_paper.then_some(tau_size),
        })
    };
    let paper = published::TAUS.into_iter().filter_map(|limit| test(true, limit));
    paper
        .chain(
            published::TAUS
                .into_iter()
                .filter(|limit| limit.0 >= SMALL)
                .filter_map(|limit| test(false, limit)),
        )
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The taus are SciPy's for the paper's Table 1. They are not those of its Table 2.
    #[test]
    fn the_papers_table_of_frames_gives_its_mean_error() {
        let row = |(frame, instances, error, wu): (&str, u64, f64, Option<f64>)| PatternError {
            frame: frame.into(),
            instances,
            patterns: 1,
            error,
            se: None,
            baseline: 0.0,
            wu,
            published_instances: None,
            published_error: Some(error),
            published_wu: wu,
        };
        let tests = pattern_tests(&published::FRAMES.map(row));
        let found =
            [Some(tests[0].error), tests[0].tau_wu, tests[0].p_wu, tests[0].tau_size, tests[3].tau_wu];
        assert_eq!(
            found.map(|figure| (1000.0 * figure.unwrap()).round()),
            [228.0, -402.0, 19.0, -59.0, -286.0]
        );
    }

    #[test]
    fn the_rules_learn_the_passive_but_cannot_see_the_verb() {
        // Of 100 instances, 30 are passives. In the uneven frame, another verb has the reverse pattern in 20 actives.
        let instance = |frame: &str, id: u64| InstancePattern {
            frame: frame.into(),
            verb: if id < 80 { "like" } else { "please" }.into(),
            instance: id,
            pattern: if id < 30 {
                "passive"
            } else if id >= 80 && frame == "Uneven" {
                "reverse"
            } else {
                "active"
            }
            .into(),
            fine_pattern: String::new(),
            has_subject: true,
            has_complement: true,
            has_modifier: false,
        };
        let instances =
            ["Even", "Uneven"].map(|frame| Vec::from_iter((0..100).map(|id| instance(frame, id)))).concat();
        let tags = (0..100).map(|id| (id, if id < 30 { Tag::Vbn } else { Tag::Vbd })).collect();
        let errors = pattern_errors(&instances, &tags, &[], 1).unwrap();
        let found = Vec::from_iter(
            errors.iter().map(|row| [row.error, row.baseline].map(|error| (100.0 * error).round())),
        );
        assert_eq!(found, [[0.0, 30.0], [20.0, 50.0]]);
    }
}
