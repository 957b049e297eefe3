//! Which experiments a study runs.

use diathesis_features::verbs::Forms;
use diathesis_learn::dense::Learner;
use diathesis_learn::rng;
use rand::seq::IndexedRandom;

use super::paper::{CLASSES, FEATURE_SETS, FIVE, FOUR, OBJECT_DROP, PAPER, UNACCUSATIVE, UNERGATIVE};
use super::vectors::{Labelled, Vector};
use super::{Params, Setup, Skipped};

/// Leaving one out trains a model for every verb and every shuffle.
const MOST_LEFT_OUT: usize = 300;

/// Which classes are to be told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    All,
    UnergativeVsOther,
    UnaccusativeVsObjectDrop,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all classes",
            Self::UnergativeVsOther => "unergative vs other",
            Self::UnaccusativeVsObjectDrop => "unaccusative vs object-drop",
        }
    }

    /// The sets of verbs that the task is scored on.
    pub fn samples(self, verbs: &[Vector], count: usize, seed: u64) -> Vec<Vec<Vector>> {
        let of = |class| verbs.iter().filter(|verb| verb.class.as_deref() == Some(class)).cloned().collect();
        let [unergative, unaccusative, object_drop]: [Vec<_>; 3] =
            [UNERGATIVE, UNACCUSATIVE, OBJECT_DROP].map(of);
        let balanced = |sample| {
            let mut rng = rng(seed, &format!("other verbs/{sample}"));
            let mut drawn = unergative.clone();
            for class in [&unaccusative, &object_drop] {
                let chosen = class.choose_multiple(&mut rng, unergative.len().div_ceil(2));
                drawn.extend(chosen.map(|verb| Vector { class: Some("other".to_owned()), ..verb.clone() }));
            }
            drawn
        };
        match self {
            Self::All => vec![verbs.to_vec()],
            Self::UnergativeVsOther => (0..count).map(balanced).collect(),
            Self::UnaccusativeVsObjectDrop => vec![[unaccusative, object_drop].concat()],
        }
    }
}

/// How the verbs are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scheme {
    Full,
    Short,
    LeaveOneOut,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Experiment {
    pub setup_name: String,
    pub setup: Setup,
    pub task: Task,
    pub scheme: Scheme,
    pub headline: bool,
}

impl Experiment {
    fn headline(name: &str, setup: Setup) -> Self {
        Self { setup_name: name.to_owned(), setup, task: Task::All, scheme: Scheme::Full, headline: true }
    }

    /// One of the paper's experiments on all classes.
    pub fn paper(features: &str, learner: Learner) -> Self {
        let mut experiment = Self::headline(PAPER, Setup::paper()).by(learner);
        experiment.setup.features = features.split(' ').map(String::from).collect();
        experiment.headline &= features == FIVE;
        experiment
    }

    /// The paper's rules on two classes.
    pub fn pair(task: Task, features: &str) -> Self {
        Self { task, scheme: Scheme::Short, headline: false, ..Self::paper(features, Learner::Rules) }
    }

    pub fn leave_one_out() -> Self {
        Self { scheme: Scheme::LeaveOneOut, ..Self::paper(FOUR, Learner::Rules) }
    }

    fn by(mut self, learner: Learner) -> Self {
        if learner != self.setup.learner {
            self.setup.learner = learner;
            self.headline = false;
            self.scheme = if learner.is_net() { Scheme::Short } else { Scheme::Full };
        }
        self
    }

    fn counted(self, forms: Forms, passive_is_transitive: bool) -> Self {
        Self { setup: Setup { forms, passive_is_transitive, ..self.setup }, headline: false, ..self }
    }

    /// The features as tables name them.
    pub fn features(&self) -> String {
        if self.setup_name == PAPER { self.setup.features.join(" ") } else { self.setup_name.clone() }
    }
}

/// The headline experiment of each set-up.
pub(super) fn headlines(params: &Params) -> Vec<Experiment> {
    let paper = params.paper.then(|| Experiment::headline(PAPER, Setup::paper()));
    paper
        .into_iter()
        .chain(params.setups.iter().map(|(name, setup)| Experiment::headline(name, setup.clone())))
        .collect()
}

/// The experiments that can be run on these verbs, and those that cannot.
pub(super) fn design(params: &Params, verbs: &Labelled) -> (Vec<Experiment>, Vec<Skipped>) {
    let (mut experiments, mut skipped) = if params.paper { replication(verbs) } else { Default::default() };
    for headline in headlines(params).into_iter().filter(|headline| headline.setup_name != PAPER) {
        experiments.extend(Learner::ALL.map(|learner| headline.clone().by(learner)));
    }
    experiments
        .retain(|experiment| experiment.headline || params.learners.contains(&experiment.setup.learner));
    skipped.extend(Learner::ALL.iter().filter(|learner| !params.learners.contains(learner)).map(|learner| {
        Skipped {
            experiments: format!("comparisons with {learner}"),
            reason: "`model-verbs.learners` leaves it out".to_owned(),
        }
    }));
    (experiments, skipped)
}

fn replication(verbs: &Labelled) -> (Vec<Experiment>, Vec<Skipped>) {
    let (mut experiments, mut skipped) = (Vec::new(), Vec::new());
    for features in FEATURE_SETS {
        let learners =
            Learner::ALL.into_iter().filter(|learner| !learner.is_net() || [FOUR, FIVE].contains(&features));
        experiments.extend(learners.map(|learner| Experiment::paper(features, learner)));
    }
    experiments
        .extend([FIVE, FOUR].map(|set| Experiment::paper(set, Learner::Rules).counted(Forms::Ed, false)));
    let all_forms = |learner| Experiment::paper(FIVE, learner).counted(Forms::All, true);
    experiments.extend([Learner::Rules, Learner::Logistic].map(all_forms));

    if verbs.verbs.len() <= MOST_LEFT_OUT {
        experiments.push(Experiment::leave_one_out());
    } else {
        let reason = format!("there are more than {MOST_LEFT_OUT} verbs");
        skipped.push(Skipped { experiments: "leave-one-out".to_owned(), reason });
    }
    if verbs.has_classes(&CLASSES) {
        experiments.push(Experiment::pair(Task::UnergativeVsOther, FOUR));
        experiments
            .extend([FOUR, FIVE].map(|features| Experiment::pair(Task::UnaccusativeVsObjectDrop, features)));
    } else {
        skipped.push(Skipped {
            experiments: "the two-class tasks, and comparisons with published results".to_owned(),
            reason: format!(
                "they need the classes {}, and these are {}",
                CLASSES.join(", "),
                verbs.classes.join(", ")
            ),
        });
    }
    (experiments, skipped)
}
