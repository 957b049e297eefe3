//! Tests of the parser. The ignored ones need spaCy and `en_core_web_sm` in the `python3` on `PATH`.
#![allow(clippy::unwrap_used)]

mod agreement;
mod english;
mod independence;
mod languages;
mod opening;
mod roles;
mod support;
