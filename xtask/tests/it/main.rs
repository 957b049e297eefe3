//! The product on the generator's text, whose true counts are known.
#![allow(clippy::unwrap_used, missing_docs)]

mod formats;
mod guide;
mod links;
mod modules;
mod planted;
mod reference;
mod sample;
mod support;
mod timbl;
