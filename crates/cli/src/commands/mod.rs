//! One file for each command: its flags and what it does with them.

pub(crate) mod check;
pub(crate) mod classify;
pub(crate) mod completions;
pub(crate) mod counting;
pub(crate) mod diff;
mod diff_rows;
pub(crate) mod fetch;
pub(crate) mod frames;
pub(crate) mod init;
pub(crate) mod inspect;
pub(crate) mod profile;
mod profile_models;
mod profile_report;
pub(crate) mod run;
pub(crate) mod runs;
pub(crate) mod tuples;
pub(crate) mod worker;
