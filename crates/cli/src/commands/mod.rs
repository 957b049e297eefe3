//! One file for each command: its flags and what it does with them.

pub(crate) mod completions;
