//! The sentences behind each verb's voice and transitivity, its valencies and the sides of its alternations.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use diathesis_table::{Column, Table, TableError, record};
use diathesis_tuples::valency::{Alternation, Side, Voice};
use rustc_hash::FxHashMap;

use super::quote::{Quote, Quotes};
use crate::usage::{Grain, Label};
use crate::verbs::{KEY_SEPARATOR, RowKey, Rows, SenseKey, Token};

const CONSTRUCTIONS: [&str; 3] = ["intransitive", "transitive", "passive"];

record! {
    /// A sentence that shows one use of a verb. Offsets count the bytes of `text`; ends are exclusive.
    Example("verb-examples", 1) {
        /// The lemma.
        verb: String,
        /// `intransitive`, `transitive` or `passive`.
        construction: String,
        /// The file, and the line on which the sentence starts.
        source: String,
        /// The sentence, cut short if it is long.
        text: String,
        /// Where the verb starts.
        verb_start: usize,
        /// Where it ends.
        verb_end: usize,
        /// Where the subject's head starts.
        subject_start: Option<usize>,
        /// Where it ends.
        subject_end: Option<usize>,
        /// Where the object's head starts.
        object_start: Option<usize>,
        /// Where it ends.
        object_end: Option<usize>,
    }
}

record! {
    /// A sentence behind one count. Offsets count the bytes of `text`; ends are exclusive.
    UseExample("use-examples", 2, add_group) {
        /// The verb.
        verb: String,
        /// What it is an example of: a `valency`, an `alternation`, a `construction`, a `sense` or a `filler`.
        kind: String,
        /// Which one: `NP+PP`, `dative:double_object`, `passive`, or a slot, role, preposition and lemma joined by colons.
        key: String,
        /// The file, and the line on which the sentence starts.
        source: String,
        /// The sentence, cut short if it is long.
        text: String,
        /// Where the verb starts.
        verb_start: usize,
        /// Where it ends.
        verb_end: usize,
        /// The slot, start and end of each argument's head, as in `SUBJ:0:3 NP:13:17`. For a sense, those of each role.
        heads: String,
        /// Its group; empty without groups.
        group: String,
    }
}

fn add_group(table: Table) -> Result<Table, TableError> {
    let groups = Column::of(vec![String::new(); table.height()]);
    table.with("group", groups)
}

impl Example {
    fn of(verb: &str, construction: &str, quote: &Quote) -> Self {
        let span = |place: Option<u8>| {
            quote.heads.get(usize::from(place?)).map(|(bytes, _)| (bytes.start, bytes.end))
        };
        let [(subject_start, subject_end), (object_start, object_end)] =
            quote.subject_and_object.map(|place| span(place).unzip());
        Self {
            verb: verb.to_owned(),
            construction: construction.to_owned(),
            source: quote.source(),
            text: quote.text.clone(),
            verb_start: quote.verb.start,
            verb_end: quote.verb.end,
            subject_start,
            subject_end,
            object_start,
            object_end,
        }
    }
}

impl UseExample {
    pub(super) fn of(verb: &str, kind: &str, key: &str, quote: &Quote) -> Self {
        let mut heads = String::with_capacity(32);
        let mut mark = |Range { start, end }: &Range<usize>, name: &str| {
            heads.extend((!heads.is_empty()).then_some(' '));
            heads.extend(name.chars().map(|letter| if letter == ' ' { '_' } else { letter }));
            _ = write!(heads, ":{start}:{end}");
        };
        match kind {
            SenseKey::NAME => quote.roles.iter().for_each(|(bytes, role)| mark(bytes, role)),
            _ => quote.heads.iter().for_each(|(bytes, slot)| mark(bytes, slot.as_str())),
        }
        Self {
            verb: verb.to_owned(),
            kind: kind.to_owned(),
            key: key.to_owned(),
            source: quote.source(),
            text: quote.text.clone(),
            verb_start: quote.verb.start,
            verb_end: quote.verb.end,
            heads,
            group: quote.group.replace(KEY_SEPARATOR, ", "),
        }
    }
}

/// Something that a token is an example of.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shown {
    /// A place in [`CONSTRUCTIONS`].
    Construction(usize),
    Side(Alternation, Side),
    Valency(Label),
    Sense(&'static str),
}

impl Shown {
    /// Adds all that a token shows.
    pub(super) fn by(token: &Token<'_>, grain: Grain, shown: &mut Vec<Self>) {
        let construction = match token.verb.voice {
            Voice::Active => Some(usize::from(token.is_transitive())),
            _ => token.is_passive().then_some(2),
        };
        let variant = token.verb.alternations();
        for alternation in Alternation::ALL {
            shown.extend(variant(alternation).map(|variant| Self::Side(alternation, variant.side)));
        }
        shown.extend(construction.map(Self::Construction));
        shown.push(Self::Valency(grain.label(token.verb)));
        shown.extend(token.verb.sense.map(|sense| Self::Sense(sense.frame)));
    }
}

/// The sentences that have been chosen so far.
#[derive(Default)]
pub(super) struct Chosen {
    verbs: FxHashMap<RowKey, Vec<(Shown, Quotes)>>,
    held: usize,
}

/// Sentences for each verb's page.
pub struct Examples {
    chosen: Chosen,
    rows: Arc<Rows>,
}

impl Chosen {
    pub(super) fn offer(
        &mut self,
        row: RowKey,
        shown: impl IntoIterator<Item = Shown>,
        quote: &Arc<Quote>,
        most: usize,
    ) {
        let kept = self.verbs.entry(row).or_default();
        for shown in shown {
            let most = if matches!(shown, Shown::Construction(_)) { 1 } else { most };
            let place = kept.iter().position(|(known, _)| *known == shown).unwrap_or_else(|| {
                let place = kept.partition_point(|(known, _)| *known < shown);
                kept.insert(place, (shown, Quotes::default()));
                place
            });
            kept[place].1.offer(quote, most, &mut self.held);
        }
    }

    pub(super) fn finish(self, rows: Arc<Rows>) -> Examples {
        Examples { chosen: self, rows }
    }
}

impl Examples {
    fn each(&self) -> impl Iterator<Item = (&str, &Shown, &Quotes)> {
        self.rows.all().iter().flat_map(|row| {
            let counts = self.chosen.verbs.get(&row.key()).into_iter().flatten();
            counts.map(|(shown, quotes)| (&*row.verb, shown, quotes))
        })
    }

    /// One for each of intransitive, transitive and passive.
    pub fn constructions(&self) -> impl Iterator<Item = Example> {
        self.each().filter_map(|(verb, shown, quotes)| match shown {
            Shown::Construction(place) => Some(Example::of(verb, CONSTRUCTIONS[*place], quotes.best()?)),
            _ => None,
        })
    }

    /// Those of each group for each construction, side of an alternation and valency.
    pub fn uses(&self) -> impl Iterator<Item = UseExample> {
        self.each().flat_map(|(verb, shown, quotes)| {
            let (kind, key) = match shown {
                Shown::Construction(place) => ("construction", CONSTRUCTIONS[*place].to_owned()),
                Shown::Side(one, side) => {
                    ("alternation", [one.as_str(), one.sides()[*side as usize]].join(":"))
                }
                Shown::Valency(label) => ("valency", label.to_string()),
                Shown::Sense(frame) => (SenseKey::NAME, (*frame).to_owned()),
            };
            quotes.iter().map(move |quote| UseExample::of(verb, kind, &key, quote))
        })
    }
}
