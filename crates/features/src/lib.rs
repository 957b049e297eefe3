//! Counts, rates and intervals: the aggregate and uniformity stages.
//!
//! Every table of verbs is a [`Collector`](verbs::Collector) of the tokens that a [`Counter`](verbs::Counter) finds.
//! [`verbs`] has the norms and the learners' vectors, [`usage`] valency and alternations, and [`sketch`] the
//! words that fill slots.
//! [`evidence`] turns valency into features for verb classes.
//! [`frames`] measures how alike the verbs of a FrameNet frame are in their patterns of roles. None
//! reads a file, and every sum is of whole numbers, so no result depends on threads or shards.
//!
//! ```
//! use diathesis_features::verbs::{Collected, Counter, Labels, Norms, Switches};
//! use diathesis_sentence::{Layer, Sentence, Tag, WordData};
//!
//! let mut sentence = Sentence::new(Layer::Tagged);
//! for (form, tag) in [("Ice", Tag::Nn), ("melted", Tag::Vbd)] {
//!     sentence.push(WordData { form, tag, ..WordData::default() });
//! }
//! let (counter, norms, mut sum) = (Counter::new(Switches::DEFAULT), Norms { min_tokens: 10 }, Collected::default());
//! sum.merge(&norms, Collected::part(&counter, &norms, &[sentence], [Labels::default()]))?;
//! let table = sum.finish(&counter, &norms, &[])?.0.next().ok_or("no table")??;
//! assert_eq!(table.values::<String>("verb")?, ["melt"]);
//! assert_eq!(table.values::<f64>("intr")?, [1.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod evidence;
pub mod frames;
pub mod sketch;
pub mod usage;
pub mod verbs;
