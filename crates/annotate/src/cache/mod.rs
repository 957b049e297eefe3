//! The parses of one parser, in a folder of immutable segments.
//!
//! Files appear by rename and never change, so processes on any number of machines share the folder
//! without locks, and a kill leaves it valid. Whatever cannot be read is a miss, and whatever cannot
//! be written is a warning: the cache never fails a run.

mod filter;
mod key;
mod merge;
mod packed;
mod segment;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::{fs, io};

pub(crate) use key::{Key, key_of};
use merge::Segments;
use rustc_hash::FxHashMap;
pub(crate) use segment::Format;
use segment::Segment;

use crate::answer::{Row, rows};
use crate::request::Request;

/// How often a lookup starts over because a merge has replaced the files.
const ATTEMPTS: usize = 8;
/// A packed cache grows no further than this many gigabytes, so that its indexes take about 100 MB of memory.
const MOST_PACKED_GIGABYTES: u64 = 8;

pub(crate) struct Cache {
    folder: PathBuf,
    format: Format,
    open: Mutex<Segments>,
    warning: Once,
}

impl Cache {
    pub fn new(folder: PathBuf, format: Format) -> Self {
        Self { folder, format, open: Mutex::default(), warning: Once::new() }
    }

    /// Calls `found` once with each of the answers that is here.
    pub fn get(
        &self,
        requests: &[(Key, &Request)],
        note: &dyn Fn(&str),
        found: &mut dyn FnMut(Key, &[Row<'_>]),
    ) {
        let mut requests: FxHashMap<Key, &Request> = requests.iter().copied().collect();
        let mut wanted: Vec<Key> = requests.keys().copied().collect();
        wanted.sort_unstable();
        let mut searched = BTreeSet::new();
        // A listing made during a merge can miss a file, so a miss stands only once a new listing
        // shows nothing that has not been searched.
        for attempt in 0..ATTEMPTS {
            if wanted.is_empty() {
                break;
            }
            let before = searched.len();
            for (name, segment) in
                self.segments(note).into_iter().filter(|(name, _)| searched.insert(name.clone()))
            {
                let outcome = segment.find(&wanted, |key, answer| {
                    if let Some(rows) = requests.get(&key).and_then(|request| self.decode(answer, request)) {
                        requests.remove(&key);
                        found(key, &rows);
                    }
                });
                if let Err(error) = outcome {
                    tracing::debug!(name, %error, "cannot read cached parses");
                }
                if wanted.len() > requests.len() {
                    wanted.retain(|key| requests.contains_key(key));
                }
            }
            if attempt > 0 && searched.len() == before {
                break;
            }
        }
    }

    /// Adds the answers to the first of the requests, whose keys are distinct.
    pub fn put(&self, requests: &[(Key, &Request)], answers: &[String], note: &dyn Fn(&str)) {
        let pairs = requests.iter().zip(answers);
        let mut records: Vec<_> = pairs
            .filter_map(|((key, request), answer)| Some((*key, self.encode(answer, request)?)))
            .collect();
        if records.is_empty() {
            return;
        }
        records.sort_unstable();
        let written = self.check_room().and_then(|()| {
            segment::write(&self.folder, self.format, records.len(), records.into_iter().map(Ok), false)
        });
        // The file may have replaced a damaged one of the same name.
        let outcome =
            written.map(|name| self.open.lock().unwrap_or_else(PoisonError::into_inner).remove(&name));
        if let Err(error) = outcome {
            let folder = self.folder.display();
            return self.warning.call_once(|| {
                note(&format!(
                    "cannot save parses in {folder}: {error}. The results stand, but the next run will parse \
                     again. Free some space, delete that folder, or set DIATHESIS_CACHE to another folder"
                ));
            });
        }
        if let Err(error) = merge::tidy(&self.folder, self.format, &self.segments(note)) {
            tracing::debug!(%error, "cannot merge cached parses");
        }
    }

    fn encode(&self, answer: &str, request: &Request) -> Option<Vec<u8>> {
        match self.format {
            Format::Text => Some(answer.into()),
            Format::Packed => packed::pack(answer, &request.text),
        }
    }

    fn decode<'a>(&self, stored: &'a [u8], request: &'a Request) -> Option<Vec<Row<'a>>> {
        match self.format {
            Format::Text => str::from_utf8(stored).ok().map(rows),
            Format::Packed => packed::unpack(stored, &request.text),
        }
    }

    /// Fails if the segments that the last lookup saw have reached the limit.
    fn check_room(&self) -> io::Result<()> {
        let open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let size: u64 = open.values().map(|segment| segment.size).sum();
        if self.format == Format::Packed && size >= MOST_PACKED_GIGABYTES << 30 {
            return Err(io::Error::other(format!("it has reached its limit of {MOST_PACKED_GIGABYTES} GB")));
        }
        Ok(())
    }

    /// The segments in the folder now.
    fn segments(&self, note: &dyn Fn(&str)) -> Segments {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = std::mem::take(&mut *open);
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if path.extension().is_none_or(|extension| extension != self.format.extension()) {
                continue;
            }
            match known.remove(&name).map_or_else(|| Segment::open(&path, self.format).map(Arc::new), Ok) {
                Ok(segment) => drop(open.insert(name, segment)),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    note(&format!("{} is damaged; its sentences will be parsed again", path.display()));
                    let _ = fs::remove_file(&path);
                }
                Err(error) => tracing::debug!(name, %error, "cannot open cached parses"),
            }
        }
        open.clone()
    }
}
