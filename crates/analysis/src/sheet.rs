//! The sheet on which a reader checks a sample of tokens: how it is written, and read back.

mod grid;
mod read;
mod site;
mod verdict;
mod workbook;

pub(crate) use read::{Entry, Sheet};
pub(crate) use site::Site;
pub(crate) use verdict::{Reading, Verdict};
pub(crate) use workbook::{REVIEW, review_sheets};
