//! How many gold spans the candidates reach.

use diathesis_artifact::{Format, Versioned};
use diathesis_table::record;
use serde::{Deserialize, Serialize};

use super::{FrameCandidates, Span};

record! {
    /// How many of a frame's gold spans the candidates reach, over all its instances.
    #[derive(Serialize, Deserialize)]
    RoleCoverage("role-coverage", 1) {
        /// The frame.
        frame: String,
        /// Instances.
        instances: u64,
        /// Candidates.
        candidates: u64,
        /// Gold roles.
        gold: u64,
        /// Gold roles whose span is exactly a candidate's.
        covered: u64,
    }
}

impl RoleCoverage {
    /// The coverage of a frame's instances in one shard.
    pub fn of(part: &FrameCandidates) -> Self {
        let mut row = Self { frame: part.frame.clone(), instances: 0, candidates: 0, gold: 0, covered: 0 };
        for instance in &part.instances {
            let reached = |gold: &Span| instance.candidates.iter().any(|span| span.words == gold.words);
            row.instances += 1;
            row.candidates += instance.candidates.len() as u64;
            row.gold += instance.gold.len() as u64;
            row.covered += instance.gold.iter().filter(|(_, gold)| reached(gold)).count() as u64;
        }
        row
    }

    /// Adds up the rows of each frame, in order of name.
    pub fn pool(rows: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|a, b| a.frame.cmp(&b.frame));
        rows.dedup_by(|row, total| {
            let same = row.frame == total.frame;
            if same {
                total.instances += row.instances;
                total.candidates += row.candidates;
                total.gold += row.gold;
                total.covered += row.covered;
            }
            same
        });
        rows
    }
}

/// One row for each [`FrameCandidates`] of a shard, in the same order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CandidateIndex(pub Vec<RoleCoverage>);

impl Versioned for CandidateIndex {
    const FORMAT: Format = Format::new("role-candidate-index", 1);
}
