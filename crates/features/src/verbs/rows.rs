//! The groups and verbs that a table is about, in its order.

use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::{KEY_SEPARATOR, STRETCH};
use diathesis_table::{Column, Table, TableError};
use rustc_hash::{FxHashMap, FxHashSet};

use super::counter::{Counter, Seen};
use super::error::VerbsError;
use super::sense_key::SenseKey;
use super::spellings::Spellings;
use super::token::{RowKey, Token};

/// Stands for the name of the column of groups until the other columns are known.
pub const GROUP: &str = "\0";
/// The most pairs of a group and a verb.
const MOST_ROWS: usize = 2_000_000;
/// Sentences take kilobytes a row, so many small groups, such as files, may have fewer rows that keep them.
const MOST_ROWS_WITH_SENTENCES: usize = 100_000;
const FEW_GROUPS: usize = 2_000;
/// The pairs of a group and a verb in one part of a table.
const PART_ROWS: usize = 8192;

/// A part of the corpus that gets its own rows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// The words read in it, including those of sentences with no wanted verb.
    pub words: u64,
}

impl Group {
    /// The order of groups in a table: numbers by their value, then other names by their spelling, key by key.
    pub fn order(a: &str, b: &str) -> Ordering {
        let number =
            |name: &str| name.parse().ok().filter(|value: &f64| value.is_finite()).unwrap_or(f64::INFINITY);
        if a == b {
            return Ordering::Equal;
        }
        let (a, b) =
            a.split(KEY_SEPARATOR).zip(b.split(KEY_SEPARATOR)).find(|(a, b)| a != b).unwrap_or((a, b));
        number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
    }
}

/// One verb in one group.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Empty without groups.
    pub group: CompactString,
    /// The lemma, with its particle where those are split off.
    pub verb: CompactString,
    /// The tokens that count.
    pub tokens: u64,
    /// Those of them that the surface rules read.
    surface: u64,
    /// Those of them that lie in stretches of unmarked text.
    pub stretched: u64,
}

impl Row {
    /// The key that its tokens have.
    pub fn key(&self) -> RowKey {
        RowKey::of_verb(&self.group, &self.verb)
    }

    /// The column `unit`: what its intervals take for documents.
    pub fn unit(&self) -> Option<String> {
        let name = match self.stretched {
            0 => "document",
            all if all == self.tokens => "stretch",
            _ => "mixed",
        };
        (self.tokens > 0).then(|| name.to_owned())
    }

    /// The column `rules`.
    pub(crate) fn rules(&self) -> Option<String> {
        (self.tokens > 0).then(|| rules_name(self.surface, self.tokens).to_owned())
    }
}

/// The name of the rules, if the surface rules read so many of all the tokens.
pub(super) fn rules_name(surface: u64, all: u64) -> &'static str {
    match surface {
        0 => "syntax",
        _ if surface == all => "surface",
        _ => "mixed",
    }
}

/// The rows that have had a token so far.
#[derive(Default)]
pub(super) struct RowCounts {
    rows: Vec<Row>,
    places: FxHashMap<RowKey, u32>,
    /// The first groups that were merged in, until they are more than a few.
    groups: FxHashSet<CompactString>,
    spellings: Spellings,
}

impl RowCounts {
    fn row(&mut self, key: RowKey, group: &str, verb: &str) -> &mut Row {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.rows.push(Row { group: group.into(), verb: verb.into(), ..Row::default() });
            self.rows.len() as u32 - 1
        });
        &mut self.rows[place as usize]
    }

    pub(super) fn add(&mut self, token: &Token<'_>) {
        self.spellings.add(token.verb);
        let row = self.row(token.key, token.group, token.row);
        row.tokens += 1;
        row.surface += u64::from(!token.is_parsed());
        row.stretched += u64::from(token.sentence.document_metadata.get(STRETCH).is_some());
    }

    pub(super) fn require_room_for_sentences(&self) -> Result<(), VerbsError> {
        require_room(
            self.rows.len(),
            if self.groups.len() > FEW_GROUPS { MOST_ROWS_WITH_SENTENCES } else { MOST_ROWS },
        )
    }

    pub(super) fn merge(&mut self, other: Self) -> Result<(), VerbsError> {
        if self.groups.len() <= FEW_GROUPS {
            self.groups
                .extend(other.rows.chunk_by(|a, b| a.group == b.group).map(|run| run[0].group.clone()));
        }
        other.places.iter().for_each(|(&key, &place)| {
            let more = &other.rows[place as usize];
            self.add_row(key, &more.group, more);
        });
        self.spellings.merge(other.spellings);
        require_room(self.rows.len(), MOST_ROWS)
    }

    fn add_row(&mut self, key: RowKey, group: &str, more: &Row) {
        let row = self.row(key, group, &more.verb);
        row.tokens += more.tokens;
        row.surface += more.surface;
        row.stretched += more.stretched;
    }
}

pub(crate) fn require_room(rows: usize, most: usize) -> Result<(), VerbsError> {
    if rows > most { Err(VerbsError::TooManyRows(most)) } else { Ok(()) }
}

/// Group by group, the listed verbs in the list's order, and then the rest by falling frequency.
#[derive(Debug)]
pub struct Rows {
    rows: Vec<Row>,
    is_grouped: bool,
    sense_key: Option<SenseKey>,
    /// Each listed verb's place in the list, and its class.
    listed: FxHashMap<String, (usize, Option<String>)>,
    /// The words of each group of sentences.
    words: FxHashMap<String, u64>,
    /// What became of the tokens.
    pub seen: Seen,
}

impl Rows {
    pub(super) fn new(
        mut counts: RowCounts,
        counter: &Counter,
        groups: &[Group],
        seen: Seen,
    ) -> Result<Self, VerbsError> {
        require_room(groups.len().saturating_mul(counter.listed_rows().len()), MOST_ROWS)?;
        let sense_key = counter.sense_key();
        // A verb has rows for its own senses alone, and if it has no token one row without a sense.
        let of_text = |key: SenseKey| {
            counts.rows.iter().map(move |row| RowKey::of_verb(&key.text_group(&row.group), &row.verb))
        };
        let with_senses = FxHashSet::from_iter(sense_key.into_iter().flat_map(of_text));
        for Group { name, .. } in groups {
            let group = sense_key.map_or_else(|| name.clone(), |key| key.group(name, ""));
            for verb in counter.listed_rows() {
                if !with_senses.contains(&RowKey::of_verb(name, &verb.name)) {
                    counts.row(RowKey::of_verb(&group, &verb.name), &group, &verb.name);
                }
            }
        }
        if counter.listed().is_empty() {
            counts.rows.iter_mut().for_each(|row| row.verb = counts.spellings.name(&row.verb).into());
        }
        let listed = counter.listed_rows().iter().enumerate();
        let rows = Self {
            rows: counts.rows,
            is_grouped: counter.by().is_some(),
            sense_key,
            listed: listed.map(|(place, verb)| (verb.name.clone(), (place, verb.class.clone()))).collect(),
            words: groups.iter().map(|group| (group.name.clone(), group.words)).collect(),
            seen,
        };
        Ok(rows.sorted())
    }

    fn sorted(mut self) -> Self {
        let place = |row: &Row| self.listed.get(&*row.verb).map_or(usize::MAX, |&(place, _)| place);
        self.rows.sort_unstable_by(|a, b| {
            let key = |row: &Row| (place(row), Reverse(row.tokens));
            Group::order(&a.group, &b.group)
                .then_with(|| key(a).cmp(&key(b)))
                .then_with(|| a.verb.cmp(&b.verb))
        });
        self
    }

    /// The rows that there would be without groups.
    #[must_use]
    pub fn pooled(&self) -> Self {
        let mut counts = RowCounts::default();
        self.rows.iter().for_each(|row| counts.add_row(RowKey::of_verb("", &row.verb), "", row));
        let words = [(String::new(), self.words.values().sum())].into_iter().collect();
        Self {
            rows: counts.rows,
            is_grouped: false,
            sense_key: None,
            listed: self.listed.clone(),
            words,
            seen: self.seen,
        }
        .sorted()
    }

    /// Every row.
    pub fn all(&self) -> &[Row] {
        &self.rows
    }

    /// The groups, each with its words.
    pub fn groups(&self) -> Vec<Group> {
        let names: FxHashSet<&str> = match self.sense_key {
            Some(_) => self.rows.iter().filter(|row| row.tokens > 0).map(|row| &*row.group).collect(),
            None => self.words.keys().map(String::as_str).collect(),
        };
        let group = |name: &str| Group { name: name.to_owned(), words: self.words(name) };
        let mut groups = Vec::from_iter(names.into_iter().map(group));
        groups.sort_unstable_by(|a, b| Group::order(&a.name, &b.name));
        groups
    }

    /// The group of the sentences that a group's tokens stand in.
    pub fn text_group<'g>(&self, group: &'g str) -> Cow<'g, str> {
        self.sense_key.map_or(group.into(), |key| key.text_group(group).into())
    }

    /// The words of a group's text, which all senses share; 0 if they were not counted.
    pub fn words(&self, group: &str) -> u64 {
        self.words.get(&*self.text_group(group)).copied().unwrap_or_default()
    }

    /// The verb's class in the list.
    pub fn class(&self, verb: &str) -> Option<String> {
        self.listed.get(verb)?.1.clone()
    }

    /// The first columns of a table with these rows: [`GROUP`] if there are groups, `verb`, and `class` if the list
    /// gives classes.
    ///
    /// # Errors
    /// Never: the columns are equally long.
    pub fn key_columns<'r>(&self, rows: impl Iterator<Item = &'r Row> + Clone) -> Result<Table, TableError> {
        let mut table = Table::default();
        if self.is_grouped {
            table = table.with(GROUP, Column::of(rows.clone().map(|row| row.group.to_string())))?;
        }
        table = table.with("verb", Column::of(rows.clone().map(|row| row.verb.to_string())))?;
        if self.listed.values().any(|(_, class)| class.is_some()) {
            table = table.with("class", Column::of(rows.map(|row| self.class(&row.verb))))?;
        }
        Ok(table)
    }

    /// A table whose parts `make` builds from some rows each. There is one part at least.
    pub fn in_parts(
        self: &Arc<Self>,
        mut make: impl FnMut(&Self, &[Row]) -> Result<Table, TableError> + Send + 'static,
    ) -> Box<dyn Iterator<Item = Result<Table, VerbsError>> + Send> {
        let (rows, height) = (Arc::clone(self), self.rows.len());
        let part = move |start: usize| Ok(make(&rows, &rows.rows[start..height.min(start + PART_ROWS)])?);
        Box::new((0..height.max(1)).step_by(PART_ROWS).map(part))
    }
}
