//! Each command's flags, and how its answer is printed.

pub(crate) mod check;
mod corpus;
pub(crate) mod fetch;
pub(crate) mod frames;
pub(crate) mod history;
pub(crate) mod init;
pub(crate) mod inspect;
pub(crate) mod parse;
pub(crate) mod questions;
pub(crate) mod run;
