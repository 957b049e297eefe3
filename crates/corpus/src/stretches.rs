//! The unit of intervals for text that has no marks of documents.
//!
//! A file among many is a fair unit. One that is much of its corpus is not: it may be a treebank's training part, or
//! six novels end to end. Such a file is cut into stretches of neighbouring sentences, so that the corpus is worth
//! about [`UNITS`] equal ones, however it is divided into files. They are few and long on purpose, since an
//! author's habits last for a whole book, and short stretches would count them many times.
//!
//! A file's length in sentences is not known until its end. So each stretch is a fixed share of all before it, which
//! makes them worth the same number of equal units wherever the file ends.

use std::collections::{BTreeMap, HashMap};

use diathesis_sentence::{Metadata, STRETCH, Sentence};

use crate::batch::Batch;
use crate::metadata::Labeller;
use crate::{CorpusError, ReadOptions, Source};

/// Of 5, 7 and 10, the most at which intervals on a few very unlike books still cover well over 90% of the time.
const UNITS: f64 = 7.0;
/// A file of fewer sentences is one passage.
const FEWEST_SENTENCES: u64 = 100;
/// No such file has fewer bytes.
const FEWEST_BYTES: u64 = 1_000;
/// The bounds of a stretch, in sentences. The upper one is that of a very long book.
const LENGTHS: (u64, u64) = (10, 25_000);

/// For the key of each file that is to be cut, how many equal units it is to be worth.
pub type Stretches = BTreeMap<u64, u8>;

/// Chooses the files to cut, by their share of the bytes of their group. Groups have one value for each key in `by`.
///
/// # Errors
///
/// Fails if a sheet of metadata cannot be read.
pub fn plan_stretches(
    corpora: &[(&[Source], &ReadOptions)],
    by: &[impl AsRef<str>],
) -> Result<Stretches, CorpusError> {
    let mut groups = HashMap::<Vec<String>, Vec<&Source>>::new();
    for &(sources, options) in corpora {
        let labeller = if by.is_empty() { Labeller::default() } else { Labeller::new(options)? };
        for source in sources {
            let values = by.iter().map(|key| labeller.value_of_file(key.as_ref(), source));
            groups.entry(values.collect()).or_default().push(source);
        }
    }
    let mut plan = Stretches::new();
    for sources in groups.values() {
        let total: u64 = sources.iter().filter_map(|source| source.size).sum();
        for source in sources.iter().filter(|source| source.size.is_none_or(|size| size >= FEWEST_BYTES)) {
            let units = (UNITS * source.size.map_or(1.0, |size| size as f64 / total as f64)).round() as u8;
            plan.extend((units > 1).then_some((source.key, units)));
        }
    }
    Ok(plan)
}

/// What `parse` wrote has the stretches of a whole corpus. Where it is now a part of one, neighbours are joined until
/// the file is worth its share of the units, and a file that is not to be cut is one document again.
pub(crate) fn join_earlier_stretches(batch: &mut Batch, plan: &Stretches) {
    // The sentences of a stretch share their metadata.
    let mut last: Option<(u64, Metadata, Metadata)> = None;
    batch.retain_from(0, |sentence: &mut Sentence| {
        let (source, metadata) = (sentence.place.source, &mut sentence.document_metadata);
        let Some(Ok(number)) = metadata.get(STRETCH).map(str::parse::<u64>) else { return true };
        last.take_if(|(known, before, _)| *known != source || *before != *metadata);
        let (.., after) = last.get_or_insert_with(|| {
            let mut after: Metadata = metadata.iter().filter(|&(key, _)| key != STRETCH).collect();
            if let Some(&units) = plan.get(&source) {
                let joined = number.saturating_mul(u64::from(units)).div_ceil(UNITS as u64);
                after.insert(STRETCH, joined.to_string());
            }
            (source, metadata.clone(), after)
        });
        metadata.clone_from(after);
        true
    });
}

/// How far the cutting of a file has come.
#[derive(Debug, Default)]
pub(crate) struct Cutter {
    source: u64,
    sentences: u64,
    /// The number of the open stretch, and how many sentences there will be at its end.
    open: (u64, u64),
}

impl Cutter {
    /// Numbers the stretches of the planned files in a batch, which follows the one before. Marked documents stay whole.
    pub fn cut(&mut self, batch: &mut Batch, plan: &Stretches) {
        let mut coming = HashMap::<u64, u64>::new();
        for run in batch.sentences().chunk_by(|a, b| a.place.source == b.place.source) {
            *coming.entry(run[0].place.source).or_default() += run.len() as u64;
        }
        *coming.entry(self.source).or_default() += self.sentences;
        // The sentences of a stretch share their metadata.
        let mut last: Option<(u64, Metadata, Metadata)> = None;
        batch.retain_from(0, |sentence: &mut Sentence| {
            let source = sentence.place.source;
            let Some(&units) = plan.get(&source) else { return true };
            let number = self.next(source, units.into());
            if sentence.document.is_empty() && coming.get(&source) >= Some(&FEWEST_SENTENCES) {
                last.take_if(|(known, before, _)| *known != number || *before != sentence.document_metadata);
                let (.., after) = last.get_or_insert_with(|| {
                    let mut after = sentence.document_metadata.clone();
                    after.insert(STRETCH, number.to_string());
                    (number, sentence.document_metadata.clone(), after)
                });
                sentence.document_metadata.clone_from(after);
            }
            true
        });
    }

    /// Lengths that grow by the factor (units + 1) / (units - 1) are worth `units` equal ones.
    fn next(&mut self, source: u64, units: u64) -> u64 {
        if source != self.source {
            *self = Self { source, ..Self::default() };
        }
        if self.sentences == self.open.1 {
            let length = (2 * self.sentences / units.saturating_sub(1).max(1)).clamp(LENGTHS.0, LENGTHS.1);
            self.open = (self.open.0 + 1, self.sentences + length);
        }
        self.sentences += 1;
        self.open.0
    }
}
