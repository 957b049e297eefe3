//! Turns rows of words with heads into sentences that the rules can trust, whichever file they come from.

mod builder;
mod functions;
mod relabel;
mod repair;
mod scheme;

pub(super) use builder::{Attachment, Builder};
pub(super) use scheme::Scheme;
