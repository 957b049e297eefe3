//! Metadata: joining a sheet to the sentences, filtering by it, and saying what there is.

mod filters;
mod keys;
mod labeller;
mod matches;
mod sheet;
mod survey;

pub use keys::{Origin, group_of, key_name, key_value, keys_of};
pub(crate) use labeller::Labeller;
pub use survey::{GroupWords, Key, Survey};
