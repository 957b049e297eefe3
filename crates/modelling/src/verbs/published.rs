//! What Stevenson, Merlo, Kariaeva and Whitehouse (1999) report.

use diathesis_features::verbs::Forms;
use diathesis_learn::dense::Learner;

use super::design::{Experiment, Scheme, Task};
use super::paper::{
    CLASSES, FIVE, FOUR, PAPER, UNACCUSATIVE, UNERGATIVE, WITHOUT_ACT, WITHOUT_CAUS, WITHOUT_INTR,
    WITHOUT_VBD,
};

/// "Unaccusative vs object-drop" with `pro` is reported only as being above this.
pub(super) const PAIR_WITH_PRO: f64 = 0.68;

/// One published accuracy.
#[derive(Debug, Clone, Copy)]
pub(super) struct Figure {
    pub accuracy: f64,
    pub se: Option<f64>,
    /// In the order of [`CLASSES`].
    by_class: Option<[f64; 3]>,
}

impl Figure {
    pub fn of_class(self, class: &str) -> Option<f64> {
        Some(self.by_class?[CLASSES.iter().position(|&name| name == class)?])
    }
}

/// The published result of an experiment on the paper's classes.
pub(super) fn figure(experiment: &Experiment) -> Option<Figure> {
    let setup = &experiment.setup;
    if experiment.setup_name != PAPER || setup.forms != Forms::Ed || !setup.passive_is_transitive {
        return None;
    }
    let features = experiment.features();
    let (accuracy, se, by_class) =
        match (experiment.task, experiment.scheme, setup.learner, features.as_str()) {
            (Task::All, Scheme::Full, Learner::Rules, FIVE) => (0.707, Some(0.004), None),
            (Task::All, Scheme::Full, Learner::Rules, FOUR) => (0.637, Some(0.006), None),
            (Task::All, Scheme::Full, Learner::Rules, WITHOUT_ACT) => (0.627, None, None),
            (Task::All, Scheme::Full, Learner::Rules, WITHOUT_VBD) => (0.599, None, None),
            (Task::All, Scheme::Full, Learner::Rules, WITHOUT_INTR) => (0.568, None, None),
            (Task::All, Scheme::Full, Learner::Rules, WITHOUT_CAUS) => (0.545, None, None),
            (Task::All, Scheme::LeaveOneOut, Learner::Rules, FOUR) => {
                (0.610, None, Some([0.750, 0.579, 0.500]))
            }
            (Task::All, _, Learner::PcaNet, FOUR) => (0.650, None, Some([0.850, 0.600, 0.500])),
            (Task::All, _, Learner::MapNet, FOUR) => (0.639, None, Some([0.717, 0.550, 0.650])),
            (Task::UnergativeVsOther, _, Learner::Rules, FOUR) => (0.785, Some(0.008), None),
            (Task::UnaccusativeVsObjectDrop, _, Learner::Rules, FOUR) => (0.583, Some(0.018), None),
            _ => return None,
        };
    Some(Figure { accuracy, se, by_class })
}

/// Whether two feature sets gave different accuracies.
pub(super) fn sets_differ(first: &str, second: &str) -> bool {
    !matches!((first, second), (FOUR, WITHOUT_ACT) | (WITHOUT_ACT, FOUR))
}

/// Whether a feature differed between two classes.
pub(super) fn separates(feature: &str, classes: [&str; 2]) -> Option<bool> {
    match feature {
        "vbd" | "act" => Some(classes.contains(&UNERGATIVE)),
        "intr" | "caus" => Some(true),
        "pro" => Some(classes.contains(&UNACCUSATIVE)),
        _ => None,
    }
}
