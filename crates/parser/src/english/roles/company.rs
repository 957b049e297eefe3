//! The company that each frame keeps: the mean vectors of the words around its verbs.
//!
//! `xtask/training/roles/company.py` must score the same.

use super::network::{Verb, product, sum};
use crate::english::network::embedding::{Vector, WIDTH};
use crate::english::network::layer::zeros;
use crate::english::network::table::Table;
use crate::english::network::weights::Weights;

/// The subject, the object, the words that may head a role, and the whole sentence.
const KINDS: usize = 4;

/// For each kind that a verb has, how its words differ from those of all verbs.
pub(super) type Around = [Option<Vector>; KINDS];

pub(super) struct Company {
    means: [Vector; KINDS],
    of_frames: Table<WIDTH>,
}

impl Company {
    pub fn decode(weights: &Weights, frames: usize) -> Option<Self> {
        Some(Self {
            means: weights.vectors("company.means")?,
            of_frames: Table::decode(weights, "company", KINDS * frames)?,
        })
    }

    #[inline(always)]
    pub fn around(&self, verb: &Verb<'_>, heads: &[usize]) -> Around {
        let meaning = |at: usize| &verb.meanings[at];
        let mut around = [
            sum(verb.tree.dependents(verb.at, &["nsubj"]).map(meaning)),
            sum(verb.tree.dependents(verb.at, &["obj", "nsubj:pass"]).map(meaning)),
            sum(heads.iter().copied().filter(|&at| at != verb.at).map(meaning)),
            Some(*verb.topic),
        ];
        for (vector, mean) in around.iter_mut().zip(&self.means) {
            let Some(vector) = vector else { continue };
            for (floats, mean) in vector.as_flattened_mut().iter_mut().zip(mean.as_flattened()) {
                *floats = *floats - *mean;
            }
        }
        around
    }

    #[inline(always)]
    pub fn fit(&self, frame: usize, around: &Around) -> f32 {
        let mut fit = 0.0;
        for (kind, vector) in around.iter().enumerate() {
            let Some(vector) = vector else { continue };
            let mut usual = zeros();
            self.of_frames.add(KINDS * frame + kind, 1.0, &mut usual);
            fit += product(vector, &usual);
        }
        fit
    }
}
