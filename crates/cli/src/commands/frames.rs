//! `frames`: the uniformity of each frame of a FrameNet release.

use std::num::NonZeroUsize;

use clap::Args;
use diathesis_corpus::framenet::Release;
use diathesis_features::frames::{
    Dropped, FrameUniformity, UniformityParams, Unit, aggregate_drops, aggregate_patterns, frame_uniformity,
};
use diathesis_table::{Record, Table};
use diathesis_tuples::patterns::InstancePattern;
use rayon::prelude::*;

use crate::error::CliError;
use crate::locate::Locator;
use crate::output::OutputArgs;
use crate::steps::parse_frames::census;

const AFTER_HELP: &str = "\
nu is the mean cosine between each verb's pattern counts and the frame's; wu weights that mean by the
verbs' sentences. Both are 1 when all verbs use their patterns in the same proportions.

Examples:
  diathesis frames nltk:framenet_v17
  diathesis frames fndata-1.5.zip --min-instances 10 --output frames.csv";

/// Measure how alike the verbs of each FrameNet frame are in argument structure
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Frames {
    /// A FrameNet 1.5 or 1.7 release: a folder, a zip or nltk:NAME
    framenet: String,
    /// Count only verbs with at least this many annotated sentences
    #[arg(long, value_name = "N", default_value_t = UniformityParams::default().min_instances)]
    min_instances: NonZeroUsize,
    #[command(flatten)]
    output: OutputArgs,
}

impl Frames {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let release = Release::open(&Locator::here().corpus(&self.framenet)?.path)?;
        let read = |shard: u64| {
            let reading = release.read_labels(shard)?;
            let instances = reading.shard.instances.iter();
            Ok((instances.map(|found| InstancePattern::from(&found.instance)).collect(), census(&reading)))
        };
        let parts: Vec<Result<_, CliError>> = release.shards().into_par_iter().map(read).collect();
        let (mut shards, mut units, mut drops) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let (patterns, (own_units, own_drops)) = part?;
            shards.push(patterns);
            units.extend(own_units);
            drops.extend(own_drops);
        }
        let instances = aggregate_patterns(shards)?;
        let rows = frame_uniformity(&instances, self.min_instances.get());
        self.account(&units, &aggregate_drops(&drops)?, &instances, &rows);
        self.output.print(Table::from_rows(&rows), FrameUniformity::FORMAT)
    }

    /// Says what was read and what the table leaves out.
    fn account(
        &self,
        units: &[Unit],
        drops: &[Dropped],
        instances: &[InstancePattern],
        rows: &[FrameUniformity],
    ) {
        let verbs = units.iter().filter(|unit| unit.is_verb).count();
        note!(
            "Lexical units: {}, of which verbs: {verbs}. Usable instances: {}.",
            units.len(),
            instances.len()
        );
        for Dropped { reason, count } in drops {
            note!("Dropped annotation sets {reason}: {count}");
        }
        let frames = instances.chunk_by(|a, b| a.frame == b.frame).count();
        note!(
            "Shown: {} of {frames} frames and {} instances. A verb needs {} instances, and a frame two such verbs.",
            rows.len(),
            rows.iter().map(|row| row.sentences).sum::<u64>(),
            self.min_instances,
        );
    }
}
