//! Dividing role labelling into jobs that each read one frame.

use std::collections::BTreeMap;

use diathesis_artifact::{Format, Versioned};
use diathesis_tuples::roles::RoleCoverage;
use serde::{Deserialize, Serialize};

use super::{Draws, RoleParams};

/// One experiment on one frame.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    /// The frame.
    pub frame: String,
    /// The positions of the frame's candidates among those of all shards.
    pub parts: Vec<usize>,
    /// In Experiment 2, the position of the frame's draws.
    pub draws: Option<usize>,
}

/// Every job, the longest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The jobs.
    pub jobs: Vec<Job>,
}

impl Versioned for Plan {
    const FORMAT: Format = Format::new("role-plan", 1);
}

impl Plan {
    /// Plans both experiments, from a row for each part of the candidates and the draws by frame.
    pub fn new(parts: &[RoleCoverage], sample: &BTreeMap<String, Draws>, params: &RoleParams) -> Self {
        let mut frames = BTreeMap::<&str, (u64, Vec<usize>)>::new();
        for (position, part) in parts.iter().enumerate() {
            let (instances, positions) = frames.entry(&part.frame).or_default();
            *instances += part.instances;
            positions.push(position);
        }
        let mut jobs = Vec::new();
        for (position, (frame, draws)) in sample.iter().enumerate() {
            let parts = frames.get(frame.as_str()).map(|(_, parts)| parts.clone()).unwrap_or_default();
            let instances = draws.0.values().map(|ids| ids.len() as u64).sum();
            jobs.push((instances, Job { frame: frame.clone(), parts, draws: Some(position) }));
        }
        for (frame, (instances, parts)) in frames {
            if params.experiment_1 && instances >= params.min_instances {
                jobs.push((instances, Job { frame: frame.to_owned(), parts, draws: None }));
            }
        }
        jobs.sort_by_key(|&(instances, _)| std::cmp::Reverse(instances));
        Self { jobs: jobs.into_iter().map(|(_, job)| job).collect() }
    }
}
