//! Transcripts of speech.
//!
//! Each format only finds the turns in its files: who speaks, when, and what is written down. `turns` joins those
//! into utterances, and `marks` takes the transcriber's marks out of them.

pub(super) mod chat;
pub(super) mod elan;
pub(super) mod ice;
pub(super) mod lines;
mod marks;
mod notation;
pub(super) mod praat;
mod prefix;
mod rolling;
mod spelling;
pub(super) mod subtitles;
mod tiers;
mod turns;

pub(super) use marks::{anonymous, without_marks};
pub(super) use notation::Notation;
pub(super) use prefix::seconds;
pub(super) use turns::{LONGEST_PAUSE, Talk, Turn};
