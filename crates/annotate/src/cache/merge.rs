//! Joins small segments, so that their number grows with the logarithm of the cache.

use std::collections::BTreeMap;
use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::key::Key;
use super::segment::{self, Format, Segment};

/// By the names of their files.
pub(super) type Segments = BTreeMap<String, Arc<Segment>>;

/// This many segments of like size become one.
const FAN_IN: usize = 8;
/// Segments of this size are left alone.
const FULL: u64 = 128 << 20;
/// A temporary file this old was left by a killed process.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

/// Merges the smallest class of segments that has enough members.
pub(super) fn tidy(folder: &Path, format: Format, segments: &Segments) -> io::Result<()> {
    let mut classes: BTreeMap<u32, Vec<(&String, &Segment)>> = BTreeMap::new();
    for (name, segment) in segments.iter().filter(|(_, segment)| segment.size < FULL) {
        classes.entry(segment.size.max(1 << 15).ilog(FAN_IN as u64)).or_default().push((name, segment));
    }
    let Some(class) = classes.into_values().find(|class| class.len() >= FAN_IN) else { return Ok(()) };
    // The lock only spares work and dies with its process. Without it, two merges are still both right.
    let lock = diathesis_system::open_to_lock(&folder.join("merge.lock"));
    let busy = lock.as_ref().is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    if busy || class.iter().any(|(name, _)| !folder.join(name).exists()) {
        return Ok(());
    }
    let most_records = class.iter().map(|(_, segment)| segment.filter.room()).sum();
    let merged = segment::write(
        folder,
        format,
        most_records,
        in_order(class.iter().map(|(_, segment)| segment.scan())),
        true,
    )?;
    for (name, _) in class.iter().filter(|(name, _)| **name != merged) {
        let _ = fs::remove_file(folder.join(name));
    }
    for entry in fs::read_dir(folder)?.flatten() {
        let age = entry.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().as_encoded_bytes().starts_with(b".tmp") && age > Some(ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

type Record = io::Result<(Key, Vec<u8>)>;

/// The records of sorted sources in order, each key once. An error comes first.
fn in_order<S: Iterator<Item = Record>>(sources: impl Iterator<Item = S>) -> impl Iterator<Item = Record> {
    let key = |record: &Record| record.as_ref().ok().map(|(key, _)| *key);
    let mut sources: Vec<_> = sources.map(Iterator::peekable).collect();
    std::iter::from_fn(move || {
        let least = sources.iter_mut().filter_map(|source| source.peek().map(key)).min()?;
        sources.iter_mut().filter_map(|source| source.next_if(|record| key(record) == least)).last()
    })
}
