//! What the annotation of a frame says about it: how alike its verbs are in their patterns, how easily its
//! roles are confused, and how well a labeller will do on it.

mod confusability;
mod difficulty;
mod measure;
mod patterns;
mod records;
mod uniformity;

use std::collections::{BTreeMap, BTreeSet};

use diathesis_sentence::FrameInstance;
use diathesis_table::{Table, TableError};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use difficulty::{Predictor, TERMS};
pub use records::{
    CoreRole, Dropped, FrameMeasures, FrameTraits, InstancePattern, RoleConfusability, SampleUniformity,
    Unit, VerbPattern,
};
pub use uniformity::{Grain, UniformityParams, frame_measures, sample_uniformity, top_patterns};

/// Instances that cannot be counted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UniformityError {
    /// Two instances have one id.
    #[error("annotation set {id} occurs twice, in {first} and {second}; remove the file that is a copy")]
    Repeated {
        /// The id.
        id: u64,
        /// One lexical unit that has it.
        first: String,
        /// The other.
        second: String,
    },
}

/// The annotation of all frames, in order of name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Aggregated {
    /// Each instance, by frame, verb and id.
    pub patterns: Vec<InstancePattern>,
    /// Each role of each frame.
    pub roles: Vec<RoleConfusability>,
    /// Each frame.
    pub traits: Vec<FrameTraits>,
    /// The frames of which no role is said to be core, so that all were taken for arguments.
    frames_without_core: usize,
}

impl Aggregated {
    /// Describes the instances of all shards, in whatever order they come.
    ///
    /// # Errors
    ///
    /// [`UniformityError::Repeated`] if two instances have one id.
    pub fn new(mut instances: Vec<FrameInstance>, core_roles: &[CoreRole]) -> Result<Self, UniformityError> {
        instances.sort_by(|a, b| (&a.frame, &a.verb, a.id).cmp(&(&b.frame, &b.verb, b.id)));
        let mut seen = FxHashMap::default();
        for instance in &instances {
            if let Some(earlier) = seen.insert(instance.id, instance) {
                let [first, second] = [earlier, instance].map(|one| format!("{} ({})", one.verb, one.frame));
                return Err(UniformityError::Repeated { id: instance.id, first, second });
            }
        }
        let mut core = BTreeMap::<&str, BTreeSet<&str>>::new();
        core_roles.iter().for_each(|row| _ = core.entry(&row.frame).or_default().insert(&row.role));
        let describe = |frame: &[FrameInstance]| {
            let core = core.get(frame[0].frame.as_str());
            let arguments = patterns::arguments(frame, core);
            let roles = confusability::of_roles(frame, &arguments);
            let patterns = patterns::of_instances(frame, &arguments);
            let traits = difficulty::traits(frame, &patterns, &roles);
            (patterns, traits, roles, core.is_none())
        };
        let frames = Vec::from_iter(instances.chunk_by(|a, b| a.frame == b.frame));
        let mut all = Self::default();
        for (patterns, traits, roles, lacks_core) in frames.into_par_iter().map(describe).collect::<Vec<_>>()
        {
            all.patterns.extend(patterns);
            all.traits.push(traits);
            all.roles.extend(roles);
            all.frames_without_core += usize::from(lacks_core);
        }
        Ok(all)
    }

    /// What a user must know before trusting the measures.
    pub fn warning(&self) -> Option<String> {
        match self.frames_without_core {
            _ if self.patterns.is_empty() => {
                Some("no annotation set is a usable instance of a verb".to_owned())
            }
            0 => None,
            frames => Some(format!(
                "the annotation names no core role for {frames} of {} frames, so all their roles count as arguments",
                self.traits.len()
            )),
        }
    }
}

/// Sums the drops of all shards by reason.
///
/// # Errors
///
/// If the table library fails to group the rows.
pub fn aggregate_drops(drops: &[Dropped]) -> Result<Vec<Dropped>, TableError> {
    Table::from_rows(drops).sum_by(&["reason"], &["count"])?.to_rows()
}

#[cfg(test)]
mod tests;
