//! The sentences behind each verb's voice and transitivity, its valencies and the sides of its alternations.

use std::ops::Range;
use std::sync::Arc;

use diathesis_table::{Column, Table, TableError, record};
use diathesis_tuples::valency::{Alternation, Side, Voice};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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
            source: format!("{}: {}", quote.file, quote.line),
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
        let mark = |bytes: &Range<usize>, name: &str| {
            format!("{}:{}:{}", name.replace(' ', "_"), bytes.start, bytes.end)
        };
        let heads: Vec<_> = match kind {
            SenseKey::NAME => quote.roles.iter().map(|(bytes, role)| mark(bytes, role)).collect(),
            _ => quote.heads.iter().map(|(bytes, slot)| mark(bytes, slot.as_str())).collect(),
        };
        Self {
            verb: verb.to_owned(),
            kind: kind.to_owned(),
            key: key.to_owned(),
            source: format!("{}: {}", quote.file, quote.line),
            text: quote.text.clone(),
            verb_start: quote.verb.start,
            verb_end: quote.verb.end,
            heads: heads.join(" "),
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
    pub(super) fn by(token: &Token<'_>, grain: Grain) -> SmallVec<[Self; 6]> {
        let construction = match token.verb.voice {
            Voice::Active => Some(usize::from(token.is_transitive())),
            _ => token.is_passive().then_some(2),
        };
        let variant = token.verb.alternations();
        let side = |alternation| Some(Self::Side(alternation, variant(alternation)?.side));
        let sides = Alternation::ALL.into_iter().filter_map(side);
        sides
            .chain(construction.map(Self::Construction))
            .chain([Self::Valency(grain.label(token.verb))])
            .chain(token.verb.sense.map(|sense| Self::Sense(sense.frame)))
            .collect()
    }
}

/// The sentences that have been chosen so far.
#[derive(Default)]
pub(super) struct Chosen {
    verbs: FxHashMap<RowKey, Vec<(Shown, Quotes)>>,
    held: usize,
}

/// Sentences for each verb's page.
#[derive(Debug, Default)]
pub struct Examples {
    /// One for each of intransitive, transitive and passive.
    pub constructions: Vec<Example>,
    /// Those of each group for each construction, side of an alternation and valency.
    pub uses: Vec<UseExample>,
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
            let place = kept.binary_search_by(|(known, _)| known.cmp(&shown)).unwrap_or_else(|place| {
                kept.insert(place, (shown, Quotes::default()));
                place
            });
            kept[place].1.offer(quote, most, &mut self.held);
        }
    }

    pub(super) fn finish(mut self, rows: &Rows) -> Examples {
        let mut examples = Examples::default();
        for row in rows.all() {
            for (shown, quotes) in self.verbs.remove(&row.key()).unwrap_or_default() {
                let (kind, key) = match shown {
                    Shown::Construction(place) => {
                        let name = CONSTRUCTIONS[place];
                        examples
                            .constructions
                            .extend(quotes.best().map(|quote| Example::of(&row.verb, name, quote)));
                        ("construction", name.to_owned())
                    }
                    Shown::Side(one, side) => {
                        ("alternation", format!("{one}:{}", one.sides()[usize::from(side == Side::Second)]))
                    }
                    Shown::Valency(label) => ("valency", label.into()),
                    Shown::Sense(frame) => (SenseKey::NAME, frame.to_owned()),
                };
                examples.uses.extend(quotes.iter().map(|quote| UseExample::of(&row.verb, kind, &key, quote)));
            }
        }
        examples
    }
}
