//! `frames`: the uniformity, confusability and predicted difficulty of each annotated frame.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use diathesis_corpus::framenet::{Release, Selection};
use diathesis_features::frames::{
    Aggregated, Dropped, FrameMeasures, Grain, Predictor, RoleConfusability, UniformityParams,
    aggregate_drops, frame_measures,
};
use diathesis_table::{Record, Table};
use rayon::prelude::*;

use crate::answer::Answer;
use crate::context::Context;
use crate::corpus_tables::census;
use crate::error::Result;
use crate::inputs::Named;
use crate::observer::Level;
use crate::options::choices;
use crate::provenance::Method;

const METHOD: Method = Method {
    statistics: "Uniformity follows Padó and Boleda Torrent (2003), the precursor of Padó and Boleda (2004), and \
                 confusability Erk and Padó (2005).",
    works: &[
        "Padó and Boleda (2004). The Influence of Argument Structure on Semantic Role Assignment. EMNLP.",
    ],
    ..Method::NONE
};

options! {
    /// How alike the verbs of each frame are in argument structure, and how hard its roles will be to label.
    pub struct Frames("") {
        /// Count only verbs with at least this many annotated sentences.
        min_instances: NonZeroUsize = UniformityParams::default().min_instances => "N";
        /// Patterns of core roles as subject, complement or modifier, or of all roles with their phrase types.
        grain: Grain = UniformityParams::default().grain => "GRAIN" in choices::<Grain>();
        /// Read FrameNet's running text in place of its lexical units.
        fulltext: bool = false;
        /// A table with the columns sense and frame, which groups senses into frames; others are dropped.
        senses: Option<PathBuf> = None => "FILE";
        /// Give a row for each role, with its confusability.
        roles: bool = false;
    }
}

impl Frames {
    /// One row for each frame of a FrameNet 1.5 or 1.7 release, or of CoNLL-U with PropBank's columns: a file, a
    /// folder, a zip or `nltk:NAME`.
    ///
    /// # Errors
    /// If the release cannot be found or read, or the observer cancels.
    pub fn measure(&self, framenet: &str, context: &Context) -> Result<Answer> {
        let context = context.for_one_question();
        context.trace_command("frames", self);
        context.trace_method(METHOD);
        let located = context.locate(framenet)?;
        self.senses.iter().for_each(|table| context.protect(table));
        let selection = Selection { fulltext: self.fulltext, senses: self.senses.clone() };
        let release = Arc::new(Release::open(&located.path, &selection)?);
        context.trace_release(Named { name: framenet.to_owned(), licence: located.licence }, &release);
        let read = |shard: u64| {
            context.stop_if_cancelled()?;
            let reading = release.read_labels(shard)?;
            Ok((census(&reading), reading.shard.instances))
        };
        let parts: Vec<Result<_>> = release.shards().into_par_iter().map(read).collect();
        let (mut instances, mut units, mut core_roles, mut drops) =
            (Vec::new(), BTreeSet::new(), Vec::new(), Vec::new());
        for part in parts {
            let ((shard_units, shard_roles, shard_drops), sentences) = part?;
            instances.extend(sentences.into_iter().map(|found| found.instance));
            units.extend(shard_units);
            core_roles.extend(shard_roles);
            drops.extend(shard_drops);
        }
        let found = Aggregated::new(instances, &core_roles)?;

        let tell = |text: String| context.tell(Level::Status, text);
        let (verbs, usable) = (units.iter().filter(|unit| unit.is_verb).count(), found.patterns.len());
        tell(format!("Lexical units: {}, of which verbs: {verbs}. Usable instances: {usable}.", units.len()));
        for Dropped { reason, count } in aggregate_drops(&drops)? {
            tell(format!("Dropped annotation sets {reason}: {count}"));
        }
        found.warning().into_iter().for_each(|warning| context.warn(warning));
        if self.roles {
            return Ok(Answer::new(Table::from_rows(&found.roles), RoleConfusability::FORMAT, &context));
        }
        let params = UniformityParams {
            grain: self.grain,
            min_instances: self.min_instances,
            ..UniformityParams::default()
        };
        let rows = frame_measures(&params, &found.patterns, &found.traits);
        tell(format!(
            "Shown: {} frames and {} instances. Uniformity needs two verbs, which {} frames have; \
             a predicted F needs {} instances, and is calibrated on FrameNet alone.",
            rows.len(),
            rows.iter().map(|row| row.sentences).sum::<u64>(),
            rows.iter().filter(|row| row.wu.is_some()).count(),
            Predictor::FEWEST_INSTANCES,
        ));
        Ok(Answer::new(Table::from_rows(&rows), FrameMeasures::FORMAT, &context))
    }
}
