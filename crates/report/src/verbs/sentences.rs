//! The sentences on the verbs' pages. They take the room that the rest of the page leaves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use diathesis_table::{Column, Table, TableError, Value, for_terminal};
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::marked::{self, SENTENCE_BYTES, Span};
use crate::packed::pack_for_template;
use crate::{ReportError, Results};

const TABLE: &str = "use-examples";

/// With the style sheet and the scripts, a page stays under 10 MB.
const PAGE_BYTES: usize = 9_800_000;
/// An example seldom takes fewer, once it is packed.
const LEAST_BYTES: usize = 30;

/// The columns of the examples, which are too many to copy.
struct Examples<'a> {
    verb: &'a Column,
    kind: &'a Column,
    key: &'a Column,
    source: &'a Column,
    text: &'a Column,
    verb_start: &'a Column,
    verb_end: &'a Column,
    heads: &'a Column,
    group: &'a Column,
}

impl<'a> Examples<'a> {
    fn of(table: &'a Table) -> Result<Self, TableError> {
        Ok(Self {
            verb: table.column("verb")?,
            kind: table.column("kind")?,
            key: table.column("key")?,
            source: table.column("source")?,
            text: table.column("text")?,
            verb_start: table.column("verb_start")?,
            verb_end: table.column("verb_end")?,
            heads: table.column("heads")?,
            group: table.column("group")?,
        })
    }

    /// These rows in turn: one for each count, then one for each of its groups, then the second ones. Valencies and
    /// senses go before the rest, and counts with many examples before those with few.
    fn in_turn(&self, rows: &[usize]) -> impl Iterator<Item = usize> {
        let mut needs = Vec::with_capacity(rows.len());
        for count in rows.chunk_by(|&a, &b| are_alike(self.kind, a, b) && are_alike(self.key, a, b)) {
            let is_lesser = !["valency", "sense"].contains(&text(self.kind, count[0]));
            for (group, of_group) in count.chunk_by(|&a, &b| are_alike(self.group, a, b)).enumerate() {
                let rounds = of_group.iter().enumerate();
                needs.extend(
                    rounds.map(|(round, &row)| (round, group > 0, is_lesser, Reverse(count.len()), row)),
                );
            }
        }
        needs.sort_unstable();
        needs.into_iter().map(|(.., row)| row)
    }
}

fn text(column: &Column, row: usize) -> &str {
    if let Value::Text(text) = column.get(row) { text } else { "" }
}

fn offset(column: &Column, row: usize) -> usize {
    if let Value::Int(offset) = column.get(row) { offset as usize } else { 0 }
}

fn are_alike(column: &Column, a: usize, b: usize) -> bool {
    text(column, a) == text(column, b)
}

/// All that the pages could show.
#[derive(Default)]
pub(super) struct Sentences {
    table: Table,
    /// Its rows, the most needed first.
    needed: Vec<usize>,
}

/// One verb's sentences. One that serves several counts is held once.
#[derive(Default, serde::Serialize)]
struct Held<'a> {
    quotes: Vec<Quote<'a>>,
    /// For each count, places in `quotes`.
    examples: BTreeMap<String, Vec<usize>>,
}

impl Sentences {
    /// Those of these verbs, which are in order of falling frequency. Every verb gets a sentence before any gets a
    /// second. After that, a verb's share of the room falls with the root of its rank.
    pub fn of(verbs: &[String], results: &Results) -> Result<Self, ReportError> {
        let Some(table) = results.get(TABLE) else { return Ok(Self::default()) };
        let examples = Examples::of(table).map_err(ReportError::in_table(TABLE))?;
        let ranks = FxHashMap::from_iter(verbs.iter().map(String::as_str).zip(1_usize..));
        let is_filler = |row| text(examples.kind, row) == "filler";
        let (rows, mut needs) = (Vec::from_iter(0..table.height()), Vec::with_capacity(table.height()));
        // A verb's fillers take turns with its other counts.
        for alike in rows.chunk_by(|&a, &b| are_alike(examples.verb, a, b) && is_filler(a) == is_filler(b)) {
            let Some(rank) = ranks.get(text(examples.verb, alike[0])) else { continue };
            let turns = (usize::from(is_filler(alike[0]))..).zip(examples.in_turn(alike));
            needs.extend(turns.map(|(turn, row)| (turn * turn * rank, row)));
        }
        needs.sort_unstable();
        Ok(Self { needed: needs.into_iter().map(|(_, row)| row).collect(), table: table.clone() })
    }

    /// As many as fit beside `taken` bytes, as pairs of a verb and its sentences.
    pub fn packed(&self, taken: usize) -> Result<String, minijinja::Error> {
        let room = PAGE_BYTES.saturating_sub(taken);
        let mut count = self.needed.len().min(room / LEAST_BYTES);
        let Ok(examples) = Examples::of(&self.table) else { return pack_for_template(&[(); 0]) };
        loop {
            let packed = pack_for_template(&by_verb(&examples, &self.needed[..count]))?;
            if packed.len() <= room || count == 0 {
                return Ok(packed);
            }
            count = (count as f64 * 0.95 * room as f64 / packed.len() as f64) as usize;
        }
    }
}

fn by_verb<'a>(examples: &'a Examples<'a>, rows: &[usize]) -> Vec<(String, Held<'a>)> {
    let (mut rows, mut verbs) = (rows.to_vec(), BTreeMap::<_, Vec<usize>>::new());
    rows.sort_unstable();
    for alike in rows.chunk_by(|&a, &b| are_alike(examples.verb, a, b)) {
        verbs.entry(text(examples.verb, alike[0])).or_default().extend(alike);
    }
    let mut places = FxHashMap::default();
    let hold = |(verb, rows): (&str, Vec<usize>)| {
        let mut held = Held::default();
        places.clear();
        for count in rows.chunk_by(|&a, &b| are_alike(examples.kind, a, b) && are_alike(examples.key, a, b)) {
            let (kind, key) = (text(examples.kind, count[0]), for_terminal(text(examples.key, count[0])));
            held.examples.entry([kind, &key].join(" ")).or_default().extend(count.iter().map(|&row| {
                // A sense's sentence has its roles marked, and any other its slots.
                let sentence =
                    (text(examples.group, row), text(examples.text, row), offset(examples.verb_start, row));
                *places.entry((sentence, kind == "sense")).or_insert_with(|| {
                    held.quotes.push(Quote(examples, row));
                    held.quotes.len() - 1
                })
            }));
        }
        (for_terminal(verb).into_owned(), held)
    };
    verbs.into_iter().map(hold).collect()
}

/// A row of the examples.
struct Quote<'a>(&'a Examples<'a>, usize);

/// The group, the source, then the pieces of the sentence. A marked piece is a pair of its text and its slots.
impl Serialize for Quote<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(examples, row) = *self;
        let heads = text(examples.heads, row).split_ascii_whitespace().filter_map(|head| {
            let mut parts = head.split([':']);
            let (label, start, end) = (parts.next()?.into(), parts.next()?, parts.next()?);
            Some(Span { bytes: start.parse().ok()?..end.parse().ok()?, label })
        });
        let verb = offset(examples.verb_start, row)..offset(examples.verb_end, row);
        let spans = Vec::from_iter(heads.chain([Span { bytes: verb, label: "".into() }]));
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&for_terminal(text(examples.group, row)))?;
        list.serialize_element(&for_terminal(&marked::short_source(text(examples.source, row))))?;
        for piece in marked::pieces(text(examples.text, row), &spans, SENTENCE_BYTES) {
            match (for_terminal(piece.text), piece.marked) {
                (text, true) => {
                    list.serialize_element(&(text, if piece.verb { "" } else { &piece.label }))?
                }
                (text, false) => list.serialize_element(&text)?,
            }
        }
        list.end()
    }
}
