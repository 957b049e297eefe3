//! Why a file gives no text.

use std::fmt::Display;
use std::io;

use crate::refusal::{Reason, Refusal};

pub(crate) enum Failure {
    /// Only this file is left out.
    Refused(Refusal),
    /// Reading stops.
    Stopped(io::Error),
}

impl Failure {
    pub fn damaged(cause: impl Display) -> Self {
        Reason::Damaged.refusal(format!("it is damaged or cut short ({cause}); copy or save it again")).into()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Stopped(cause)
    }
}
