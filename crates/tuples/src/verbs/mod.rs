//! One tuple for each verb token, by rules that read tags or rules that read a parse.
//!
//! ```
//! use diathesis_sentence::{Layer, Sentence, Tag, WordData};
//! use diathesis_tuples::verbs::{Rules, Voice, each_tuple};
//!
//! let mut sentence = Sentence::new(Layer::Tagged);
//! for (form, tag) in [("Ice", Tag::Nn), ("was", Tag::Vbd), ("melted", Tag::Vbn)] {
//!     sentence.push(WordData { form, tag, ..WordData::default() });
//! }
//! let mut found = Vec::new();
//! each_tuple(&sentence, Rules::Surface, |tuple| found.push((tuple.lemma.to_string(), tuple.voice)));
//! assert_eq!(found, [("melt".to_owned(), Voice::Passive)]);
//! ```

mod brackets;
mod dependencies;
mod groups;
mod relation;
mod row;
mod surface;
mod tree;
mod tuple;
mod words;

use diathesis_sentence::{Layer, Sentence};

pub use row::{TupleRow, extract};
pub use tuple::{Argument, Nominal, Rules, Tuple, Uses, Voice};

/// Calls `found` with each verb token in order. Syntax rules find nothing in a sentence without a parse.
pub fn each_tuple<'a>(sentence: &'a Sentence, rules: Rules, mut found: impl FnMut(Tuple<'a>)) {
    match (rules, sentence.layer) {
        (Rules::Surface, _) => surface::tuples(sentence, &mut found),
        (Rules::Syntax, Layer::Dependencies) => dependencies::tuples(sentence, &mut found),
        (Rules::Syntax, Layer::Constituents) => brackets::tuples(sentence, &mut found),
        (Rules::Syntax, Layer::Raw | Layer::Tagged) => {}
    }
}
