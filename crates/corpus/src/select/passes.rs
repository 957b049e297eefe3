//! Finds the repeats of a stored corpus in several passes, so that only a part of its hashes is in memory.

use std::collections::BTreeMap;

use diathesis_artifact::{Format, Versioned};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::ShardPrints;

/// How many sentences one pass looks at: tables of about 18 MB.
const PASS_SENTENCES: usize = 850_000;

/// Every pass reads all the hashes. Past some 250 million words, the tables grow instead of the passes.
const MOST_PASSES: usize = 16;

/// The threads that share a pass. Each looks at every hash, and keeps its own part of them.
const MOST_TABLES: usize = 8;

/// The number of the first sentence with each hash.
type Firsts = FxHashMap<u64, usize>;

/// Takes the fingerprints of each shard, in order.
type Visit<'a> = &'a mut dyn FnMut(&ShardPrints);

/// A chunk's place in the order in which copies are kept.
#[derive(Clone, Copy, Default)]
struct Chunk {
    /// How many sentences come before it.
    start: usize,
    /// Whether an earlier chunk is the same.
    is_copy: bool,
}

/// The sentences of one shard that repeat earlier text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeated {
    /// Their indices, in order.
    pub(super) sentences: Vec<usize>,
}

impl Versioned for Repeated {
    const FORMAT: Format = Format::new("repeated-sentences", 1);
}

/// The repeats of each shard, and the repeated words of each source. `read` goes through the shards anew on every call.
///
/// Of several copies, the one kept is in the source of lowest `rank`, and then of lowest key. So the
/// result depends neither on file names nor on how files were packed into shards.
///
/// # Errors
///
/// Fails when `read` does.
pub fn find_repeats<E>(
    read: impl FnMut(Visit<'_>) -> Result<(), E>,
    rank: impl Fn(u64) -> usize,
) -> Result<(Vec<Repeated>, BTreeMap<u64, u64>), E> {
    in_passes(read, rank, PASS_SENTENCES)
}

fn in_passes<E>(
    mut read: impl FnMut(Visit<'_>) -> Result<(), E>,
    rank: impl Fn(u64) -> usize,
    pass_sentences: usize,
) -> Result<(Vec<Repeated>, BTreeMap<u64, u64>), E> {
    let (chunks, sentences) = order(&mut read, rank)?;
    let mut known = vec![0_u64; sentences.div_ceil(64)];
    let passes = sentences.div_ceil(pass_sentences).min(MOST_PASSES);
    let mut tables = vec![Firsts::default(); rayon::current_num_threads().min(MOST_TABLES)];
    let (width, parts) = (tables.len(), (passes * tables.len()) as u64);
    for pass in 0..passes {
        tables.iter_mut().for_each(Firsts::clear);
        let mut rest = &chunks[..];
        read(&mut |shard| {
            let shard_chunks = rest.split_off(..shard.chunks.len()).unwrap_or_default();
            let numbered = || {
                shard
                    .chunks
                    .iter()
                    .zip(shard_chunks)
                    .flat_map(|(prints, chunk)| prints.hashes().iter().copied().zip(chunk.start..))
            };
            let later = tables.par_iter_mut().enumerate().flat_map_iter(|(table, firsts)| {
                let part = (pass * width + table) as u64;
                let within = numbered().filter(move |(hash, _)| ((hash >> 32) * parts) >> 32 == part);
                within.filter_map(|(hash, number)| later_copy(firsts, hash, number))
            });
            later.collect::<Vec<_>>().into_iter().for_each(|number| known[number / 64] |= 1 << (number % 64));
        })?;
    }
    let is_known = |number: usize| known[number / 64] >> (number % 64) & 1 == 1;
    let (mut repeated, mut words, mut chunks) = (Vec::new(), BTreeMap::new(), chunks.iter());
    read(&mut |shard| {
        let (mut in_shard, mut first) = (Repeated::default(), 0);
        for (prints, chunk) in shard.chunks.iter().zip(&mut chunks) {
            let found = prints.repeats(chunk.is_copy, |index| is_known(chunk.start + index));
            *words.entry(prints.source).or_default() += prints.words_at(&found);
            in_shard.sentences.extend(found.iter().map(|index| first + index));
            first += prints.sentences();
        }
        repeated.push(in_shard);
    })?;
    Ok((repeated, words))
}

/// Notes a sentence. If another has its hash, gives the number of the later one.
fn later_copy(firsts: &mut Firsts, hash: u64, number: usize) -> Option<usize> {
    let first = firsts.entry(hash).or_insert(number);
    (*first != number).then(|| std::mem::replace(first, number.min(*first)).max(number))
}

/// The chunks as they are stored, and the number of their sentences.
fn order<E>(
    read: &mut impl FnMut(Visit<'_>) -> Result<(), E>,
    rank: impl Fn(u64) -> usize,
) -> Result<(Vec<Chunk>, usize), E> {
    let mut outlines = Vec::new();
    read(&mut |shard| {
        for prints in &shard.chunks {
            let place = (rank(prints.source), prints.source, outlines.len());
            outlines.push((place, prints.sentences(), prints.whole()));
        }
    })?;
    outlines.sort_unstable();
    let (mut chunks, mut seen, mut start) = (vec![Chunk::default(); outlines.len()], FxHashSet::default(), 0);
    for ((_, _, index), sentences, whole) in outlines {
        chunks[index] = Chunk { start, is_copy: !seen.insert(whole) };
        start += sentences;
    }
    Ok((chunks, start))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Format, Prints, read_str};

    #[test]
    fn the_number_of_passes_does_not_matter() {
        let shard = |source, numbers: std::ops::Range<u32>| {
            let line = |number| format!("This is the long sentence that has the number {number} in it.\n");
            let mut prints =
                Prints::of(&read_str(&String::from_iter(numbers.map(line)), Format::Text).unwrap());
            prints.source = source;
            ShardPrints { chunks: vec![prints] }
        };
        // Source 1 ranks first, so source 2 loses its first 30 sentences, of 12 words each.
        let shards = [shard(2, 70..200), shard(1, 0..100)];
        for pass_sentences in [1, 7, 229, 230] {
            let read = |visit: Visit<'_>| {
                shards.iter().for_each(visit);
                Ok::<_, ()>(())
            };
            let (repeated, words) = in_passes(read, |_| 0, pass_sentences).unwrap();
            assert_eq!(repeated, [Repeated { sentences: (0..30).collect() }, Repeated::default()]);
            assert_eq!(words, [(1, 0), (2, 360)].into());
        }
    }
}
