//! What a scan learns about metadata: the keys, the size of each group, and how well a sheet fitted.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use diathesis_artifact::{Format, Versioned};
use diathesis_sentence::Sentence;
use serde::{Deserialize, Serialize};

use super::keys::{BUILT_IN, Origin, group_of, key_name, key_value, standard_value};
use super::matches::Matches;
use crate::limits::{GROUPS, KEYS};
use crate::word_count::word_count;
use crate::{CorpusError, Filter, Source};

/// How many values of a key, and how many unmatched rows and files, are shown.
const SHOWN: usize = 8;

/// How much of a value is shown.
const SHOWN_BYTES: usize = 60;

/// A key of the metadata, with its first values.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Key {
    /// Its name, as it was first spelt.
    pub name: String,
    /// Up to eight of its values, in reading order. Long ones are cut short.
    pub values: Vec<String>,
    /// Whether it has further values.
    pub more: bool,
}

impl Key {
    fn see(&mut self, value: &str) {
        let value = &value[..value.floor_char_boundary(SHOWN_BYTES)];
        if !self.more && !self.values.iter().any(|known| known == value) {
            self.more = self.values.len() == SHOWN;
            self.values.extend((!self.more).then(|| value.to_owned()));
        }
    }

    fn shown(&self) -> String {
        self.values.join(", ") + if self.more { ", ..." } else { "" }
    }
}

/// The words of each group, by its value for each key. A sentence without a value has the empty one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupWords(BTreeMap<Vec<String>, u64>);

impl Versioned for GroupWords {
    const FORMAT: Format = Format::new("group-words", 1);
}

impl GroupWords {
    /// The words of some sentences, grouped by `keys`. `origin` gives the file of a source's key.
    pub fn of<'a>(
        sentences: impl IntoIterator<Item = &'a Sentence>,
        keys: &[String],
        origin: impl Fn(u64) -> Origin<'a>,
    ) -> Self {
        let (mut groups, mut open, mut words) = (Self::default(), Vec::new(), 0);
        for sentence in sentences {
            let origin = origin(sentence.place.source);
            let values = keys.iter().map(|key| group_of(&[key], sentence, origin));
            if !values.clone().eq(open.iter().cloned()) {
                groups.add(&open, std::mem::take(&mut words));
                open = values.collect();
            }
            words += word_count(sentence);
        }
        groups.add(&open, words);
        groups
    }

    fn add(&mut self, values: &[Cow<'_, str>], words: u64) {
        if words > 0 {
            *self.0.entry(values.iter().map(|value| value.to_string()).collect()).or_default() += words;
        }
    }

    /// Each group's values and words, in the order of the values.
    pub fn iter(&self) -> impl Iterator<Item = (&[String], u64)> {
        self.0.iter().map(|(values, &words)| (&values[..], words))
    }

    /// Adds the words of other sentences.
    ///
    /// # Errors
    ///
    /// Fails once there are more than [`GROUPS`] groups.
    pub fn merge(&mut self, other: Self) -> Result<(), CorpusError> {
        other.0.into_iter().for_each(|(values, words)| *self.0.entry(values).or_default() += words);
        if self.0.len() > GROUPS { Err(CorpusError::TooManyGroups(GROUPS)) } else { Ok(()) }
    }
}

/// How a sheet fitted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Joined {
    pub sheet: String,
    pub heading: String,
    pub sheet_rows: u64,
    /// The rows that have matched, until the scan ends.
    #[serde(skip)]
    pub matches: Matches,
    /// Then a bit for each row that has not, and what some of those are called.
    pub unmatched_rows: Vec<u64>,
    pub row_names: BTreeMap<usize, String>,
    /// Each file that has text without a row, with the first id in it that has none.
    pub unmatched_files: BTreeMap<String, String>,
    pub unmatched_sentences: u64,
}

/// What a scan found out about metadata.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    /// By their name in lower case.
    keys: BTreeMap<String, Key>,
    /// The keys to group by.
    by: Vec<String>,
    /// Each filter, with whether any sentence met it.
    filters: Vec<(Filter, bool)>,
    read_sentences: u64,
    kept_sentences: u64,
    groups: GroupWords,
    pub(super) joined: Joined,
}

impl Versioned for Survey {
    const FORMAT: Format = Format::new("corpus-survey", 1);
}

impl Survey {
    /// Every key that some sentence has, before any filter, by name. `file`, `genre` and `document` are among them.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.values()
    }

    /// The words of each group: those that pass the filters and are no repeats, with or without a listed verb.
    pub fn group_words(&self) -> &GroupWords {
        &self.groups
    }

    /// How many sentences the filters left out.
    pub fn filtered_sentences(&self) -> u64 {
        self.read_sentences - self.kept_sentences
    }

    /// Adds the survey of other files that were read with the same options.
    ///
    /// # Errors
    ///
    /// Fails once there are more than [`GROUPS`] groups, or a row of the sheet fits two things.
    pub fn merge(&mut self, other: Self) -> Result<(), CorpusError> {
        for key in other.keys.into_values() {
            let Some(known) = self.key(&key.name) else { continue };
            key.values.iter().for_each(|value| known.see(value));
            known.more |= key.more;
        }
        for (filter, met) in other.filters {
            match self.filters.iter_mut().find(|(known, _)| *known == filter) {
                Some((_, known)) => *known |= met,
                None => self.filters.push((filter, met)),
            }
        }
        if self.by.is_empty() {
            self.by = other.by;
        }
        self.read_sentences += other.read_sentences;
        self.kept_sentences += other.kept_sentences;
        self.joined.merge(other.joined)?;
        self.groups.merge(other.groups)
    }

    /// Checks that the keys of the scan's groups and filters exist, and that the filters and the sheet fit.
    /// It passes if nothing was read.
    ///
    /// # Errors
    ///
    /// Fails, listing the keys, if no sentence has one; listing the values, if the filters keep nothing; and
    /// if no row of the sheet matches anything.
    pub fn require_keys(&self) -> Result<(), CorpusError> {
        let joined = &self.joined;
        if self.read_sentences > 0 && joined.unmatched_sentences == self.read_sentences {
            let (heading, rows, files) = (&joined.heading, joined.shown_rows(), joined.shown_files());
            let reason = format!(
                "no row matches a file or document: its column `{heading}` has {rows}, and the input has {files}; \
                 head the column of names `file` or `document`"
            );
            return Err(CorpusError::Sheet { file: joined.sheet.clone(), reason });
        }
        self.require(self.by.iter().chain(self.filters.iter().map(|(filter, _)| &filter.key)))?;
        if self.read_sentences > 0 && self.kept_sentences == 0 {
            let wanted =
                Vec::from_iter(self.filters.iter().map(|(filter, _)| filter.to_string())).join(" and ");
            let values =
                BTreeSet::from_iter(self.filters.iter().map(|(filter, _)| self.values_of(&filter.key)));
            return Err(CorpusError::NothingKept { wanted, values: Vec::from_iter(values).join("; ") });
        }
        Ok(())
    }

    /// Checks that some sentence has each of these keys. It passes if nothing was read.
    ///
    /// # Errors
    ///
    /// [`CorpusError::UnknownKey`], which lists the keys.
    pub fn require(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), CorpusError> {
        let is_missing =
            |key: &str| self.read_sentences > 0 && !self.keys.contains_key(&key.to_ascii_lowercase());
        match keys.into_iter().find(|key| is_missing(key_name(key.as_ref()).0)) {
            Some(key) => {
                let keys = self.keys().map(|key| key.name.clone()).collect();
                Err(CorpusError::UnknownKey { key: key_name(key.as_ref()).0.to_owned(), keys })
            }
            None => Ok(()),
        }
    }

    /// What the user should be told: rows and files that the join left over, and values that nothing has.
    pub fn notes(&self) -> Vec<String> {
        let (joined, mut notes) = (&self.joined, Vec::new());
        let (sheet, rows) = (&joined.sheet, joined.unmatched_row_count());
        if rows > 0 {
            let (all, shown) = (joined.sheet_rows, joined.shown_rows());
            notes.push(format!("{sheet}: no file or document matches {rows} of its {all} rows: {shown}"));
        }
        if !joined.unmatched_files.is_empty() {
            let (sentences, files) = (joined.unmatched_sentences, joined.unmatched_files.len());
            let plural = |count: u64| if count == 1 { "" } else { "s" };
            notes.push(format!(
                "{sheet} has no row for {sentences} sentence{} in {files} file{}: {}",
                plural(sentences),
                plural(files as u64),
                joined.shown_files()
            ));
        }
        let unmet = self.filters.iter().filter(|&&(_, met)| !met);
        notes.extend(unmet.map(|(filter, _)| {
            let wanted = filter.to_string().replacen("!=", "=", 1);
            format!("no sentence has {wanted}: {}", self.values_of(&filter.key))
        }));
        notes
    }

    fn values_of(&self, key: &str) -> String {
        format!("{key} is {}", self.keys.get(&key.to_ascii_lowercase()).map(Key::shown).unwrap_or_default())
    }

    pub(super) fn new(filters: &[Filter], by: &[String]) -> Self {
        let filters = filters.iter().map(|filter| (filter.clone(), false)).collect();
        Self { filters, by: by.to_vec(), ..Self::default() }
    }

    pub(super) fn see(&mut self, key: &str, value: &str) {
        let value = standard_value(key, value);
        if let Some(known) = self.keys.get_mut(key) {
            known.see(value);
        } else if let Some(known) = self.key(key) {
            known.see(value);
        }
    }

    /// The entry for a key, while there is room for one.
    fn key(&mut self, name: &str) -> Option<&mut Key> {
        let lower = name.to_ascii_lowercase();
        let has_room = self.keys.len() < KEYS || self.keys.contains_key(&lower);
        has_room.then(|| {
            self.keys.entry(lower).or_insert_with(|| Key { name: name.to_owned(), ..Key::default() })
        })
    }

    pub(super) fn see_document(&mut self, sentence: &Sentence, source: &Source) {
        BUILT_IN
            .into_iter()
            .for_each(|key| self.see(key, key_value(key, sentence, source).unwrap_or_default()));
    }

    pub(super) fn see_unmatched(&mut self, file: &str, id: &str) {
        self.joined.unmatched_files.entry(file.to_owned()).or_insert_with(|| id.to_owned());
    }

    pub(super) fn count<'a>(&mut self, read: u64, kept: u64, met: impl Iterator<Item = &'a Filter>) {
        self.read_sentences += read;
        self.kept_sentences += kept;
        for filter in met {
            self.filters.iter_mut().filter(|(known, _)| known == filter).for_each(|(_, met)| *met = true);
        }
    }

    pub(crate) fn add_groups(&mut self, groups: GroupWords) -> Result<(), CorpusError> {
        self.groups.merge(groups)
    }

    /// Forgets the values that came from names of files, which a stored survey must not hold.
    pub(crate) fn forget_names(&mut self) {
        for key in BUILT_IN {
            self.keys.entry(key.to_owned()).and_modify(|key| (key.values, key.more) = (Vec::new(), true));
        }
    }
}

impl Joined {
    fn merge(&mut self, mut other: Self) -> Result<(), CorpusError> {
        self.matches.merge(other.matches);
        if let Some(reason) = self.matches.conflict.take() {
            return Err(CorpusError::Sheet { file: other.sheet, reason });
        }
        if self.sheet_rows == 0 && other.sheet_rows > 0 {
            (self.sheet, self.heading) = (other.sheet, other.heading);
            (self.sheet_rows, self.unmatched_rows) = (other.sheet_rows, other.unmatched_rows);
        } else {
            self.unmatched_rows.iter_mut().zip(other.unmatched_rows).for_each(|(bits, other)| *bits &= other);
        }
        self.row_names.append(&mut other.row_names);
        let bits = &self.unmatched_rows;
        self.row_names
            .retain(|index, _| bits.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1));
        for (file, id) in other.unmatched_files {
            self.unmatched_files.entry(file).or_insert(id);
        }
        self.unmatched_sentences += other.unmatched_sentences;
        Ok(())
    }

    fn unmatched_row_count(&self) -> usize {
        self.unmatched_rows.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    fn shown_rows(&self) -> String {
        shown(self.row_names.values().cloned(), self.unmatched_row_count())
    }

    fn shown_files(&self) -> String {
        let name = |(file, id): (&String, &String)| {
            if id.is_empty() { file.clone() } else { format!("{file} (`{id}`)") }
        };
        shown(self.unmatched_files.iter().map(name), self.unmatched_files.len())
    }
}

fn shown(names: impl Iterator<Item = String>, count: usize) -> String {
    let mut names: Vec<String> = names.take(SHOWN).collect();
    if count > names.len() {
        names.push(format!("and {} more", count - names.len()));
    }
    names.join(", ")
}
