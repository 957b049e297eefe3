//! The record of each verb token, [`VerbUse`], with its voice, valency and arguments and the alternations that it shows.
//!
//! Any parse is first copied into one shape of tree. English is then read by rules that consult a lexicon and repair
//! a parser's usual mistakes; other languages by their UD relations and features alone. The paper's surface rules
//! fill the same record from tags alone. A result depends on nothing but its sentence.
//!
//! ```
//! use diathesis_sentence::{Layer, Sentence, Tag, WordData};
//! use diathesis_tuples::valency::{Alternation, Rules, Side, each_use};
//!
//! let mut sentence = Sentence::new(Layer::Dependencies);
//! for (form, tag, head, relation) in [
//!     ("Give", Tag::Vb, None, "root"),
//!     ("it", Tag::Prp, Some(0), "obj"),
//!     ("to", Tag::In, Some(3), "case"),
//!     ("her", Tag::Prp, Some(0), "obl"),
//! ] {
//!     sentence.push(WordData { form, tag, head, relation, ..WordData::default() });
//! }
//! let mut found = Vec::new();
//! each_use(&sentence, Rules::Syntax, |_| true, |verb| {
//!     found.push((verb.detailed(), verb.alternation(Alternation::Dative).map(|variant| variant.side)));
//! });
//! assert_eq!(found, [("NP+PP(to)".to_owned(), Some(Side::Second))]);
//! ```

mod alternation;
mod analysis;
mod argument;
mod auxiliaries;
mod cases;
mod describe;
mod english;
mod frame;
mod graph;
mod groups;
mod lemmas;
mod lexicon;
mod pattern;
mod reading;
mod record;
mod sense;
mod slot;
mod surface;
mod universal;
mod verb_group;
mod word_set;
mod words;

pub use alternation::{Alternation, ParseAlternationError, Variant};
pub use analysis::{each_outline, each_use};
pub use argument::{Argument, Position, Role};
pub use frame::Frame;
pub use lexicon::known_verbs;
pub use pattern::{Contrast, Counted, Pattern, PatternError, Side};
pub use record::{Phrase, Rules, Standing, VerbUse, Voice};
pub use sense::{RoleSpan, Sense, SenseNeed};
pub use slot::{ParseValencyError, Slot, Valency};
