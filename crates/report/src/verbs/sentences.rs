//! The sentences on the verbs' pages. They take the room that the rest of the page leaves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use diathesis_table::{for_terminal, record};
use serde::Serialize;
use serde_json::{Value, json};

use crate::marked::{self, SENTENCE_BYTES, Span};
use crate::packed::pack_for_template;
use crate::{ReportError, Results};

record! {
    Example("use-examples", 2) {
        verb: String, kind: String, key: String, source: String, text: String, verb_start: usize, verb_end: usize, heads: String,
        group: String,
    }
}

/// With the style sheet and the scripts, a page stays under 10 MB.
const PAGE_BYTES: usize = 9_800_000;
/// An example seldom takes fewer, once it is packed.
const LEAST_BYTES: usize = 30;

/// All that the pages could show.
pub(super) struct Sentences {
    examples: Vec<Example>,
    /// Places in `examples`, the most needed first.
    needed: Vec<usize>,
}

/// One verb's sentences. One that serves several counts is held once.
#[derive(Default, Serialize)]
struct Held<'a> {
    quotes: Vec<Value>,
    /// For each count, places in `quotes`.
    examples: BTreeMap<String, Vec<usize>>,
    #[serde(skip)]
    places: HashMap<(&'a str, &'a str, usize, bool), usize>,
}

impl Sentences {
    /// Those of these verbs, which are in order of falling frequency. Every verb gets a sentence before any gets a
    /// second. After that, a verb's share of the room falls with the root of its rank.
    pub fn of(verbs: &[String], results: &Results) -> Result<Self, ReportError> {
        let ranks: HashMap<_, _> = verbs.iter().zip(1_usize..).collect();
        let mut examples = results.rows::<Example>()?;
        examples.retain(|example| ranks.contains_key(&example.verb));
        let (mut start, mut needs) = (0, Vec::new());
        let is_filler = |example: &Example| example.kind == "filler";
        // A verb's fillers take turns with its other counts.
        for alike in examples.chunk_by(|a, b| a.verb == b.verb && is_filler(a) == is_filler(b)) {
            let turns = (usize::from(is_filler(&alike[0]))..).zip(in_turn(alike));
            needs.extend(turns.map(|(turn, place)| (turn * turn * ranks[&alike[0].verb], start + place)));
            start += alike.len();
        }
        needs.sort_unstable();
        Ok(Self { needed: needs.into_iter().map(|(_, place)| place).collect(), examples })
    }

    /// As many as fit beside `taken` bytes, as pairs of a verb and its sentences.
    pub fn packed(&self, taken: usize) -> Result<String, minijinja::Error> {
        let room = PAGE_BYTES.saturating_sub(taken);
        let mut count = self.needed.len().min(room / LEAST_BYTES);
        loop {
            let packed = pack_for_template(&self.first(count))?;
            if packed.len() <= room || count == 0 {
                return Ok(packed);
            }
            count = (count as f64 * 0.95 * room as f64 / packed.len() as f64) as usize;
        }
    }

    fn first(&self, count: usize) -> Vec<(String, Held<'_>)> {
        let (mut chosen, mut verbs) = (self.needed[..count].to_vec(), BTreeMap::<_, Held<'_>>::new());
        chosen.sort_unstable();
        for example in chosen.into_iter().map(|place| &self.examples[place]) {
            let Held { quotes, examples, places } = verbs.entry(&example.verb).or_default();
            // A sense's sentence has its roles marked, and any other its slots.
            let key = (&*example.group, &*example.text, example.verb_start, example.kind == "sense");
            let place = places.entry(key).or_insert_with(|| {
                quotes.push(quote(example));
                quotes.len() - 1
            });
            examples
                .entry(format!("{} {}", example.kind, for_terminal(&example.key)))
                .or_default()
                .push(*place);
        }
        verbs.into_iter().map(|(verb, held)| (for_terminal(verb).into_owned(), held)).collect()
    }
}

/// The places of these examples: one for each count, then one for each of its groups, then the second ones. Valencies
/// and senses go before the rest, and counts with many examples before those with few.
fn in_turn(examples: &[Example]) -> Vec<usize> {
    let mut needs = Vec::new();
    for count in examples.chunk_by(|a, b| (&a.kind, &a.key) == (&b.kind, &b.key)) {
        for (group, of_group) in count.chunk_by(|a, b| a.group == b.group).enumerate() {
            for round in 0..of_group.len() {
                needs.push((
                    round,
                    group > 0,
                    !["valency", "sense"].contains(&&*count[0].kind),
                    Reverse(count.len()),
                    needs.len(),
                ));
            }
        }
    }
    needs.sort_unstable();
    needs.into_iter().map(|(.., place)| place).collect()
}

/// The group, the source, then the pieces of the sentence. A marked piece is a pair of its text and its slots.
fn quote(example: &Example) -> Value {
    let head = |head: &str| {
        let [slot, start, end] = Vec::from_iter(head.split(':'))[..] else { return None };
        Some(Span { bytes: start.parse().ok()?..end.parse().ok()?, label: slot.to_owned() })
    };
    let verb = Span { bytes: example.verb_start..example.verb_end, label: String::new() };
    let spans = Vec::from_iter(example.heads.split(' ').filter_map(head).chain([verb]));
    let pieces = marked::pieces(&example.text, &spans, SENTENCE_BYTES).into_iter().map(|piece| {
        let text = for_terminal(&piece.text);
        if piece.marked {
            json!([text, if piece.verb { "" } else { piece.label.as_str() }])
        } else {
            json!(text)
        }
    });
    let origin =
        [&example.group, &marked::short_source(&example.source)].map(|text| json!(for_terminal(text)));
    origin.into_iter().chain(pieces).collect()
}
