//! The comparison of each two groups, for a page on which the reader chooses the pair.

use std::cmp::Reverse;
use std::collections::HashMap;

use diathesis_sentence::KEY_SEPARATOR;
use diathesis_table::{Column, Table};
use rayon::prelude::*;

use super::comparison::Compared;
use super::measures::Measures;
use super::side::Side;
use crate::context::Context;
use crate::error::Result;

const MOST_GROUPS: usize = 20;
/// For all pairs together: what a table on a page holds.
const MOST_ROWS: usize = 30_000;

/// The first rows that `compare` gives for each two of the largest groups, with the names `group_a` and `group_b`,
/// the numbers of all the pair's `rates` and of those `found` to differ, and whether a side is `one_document`.
pub(crate) fn group_pairs(
    sides: &HashMap<String, Side>,
    measures: &Measures,
    min_tokens: u64,
    context: &Context,
) -> Result<Table> {
    let mut groups = Vec::from_iter(sides.iter().filter(|(name, _)| !name.is_empty()));
    groups.sort_by_key(|&(name, side)| (Reverse(side.tokens), name));
    groups.truncate(MOST_GROUPS);
    let pairs = Vec::from_iter((0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b))));
    let compare = |&(a, b): &(usize, usize)| -> Result<Table> {
        let compared = Compared::of([groups[a].1, groups[b].1], measures, false, min_tokens, context)?;
        let rows = &compared.rows[..compared.rows.len().min(MOST_ROWS / pairs.len())];
        let name = |group: usize| Column::of(vec![groups[group].0.replace(KEY_SEPARATOR, ", "); rows.len()]);
        let number = |number: usize| Column::of(vec![number; rows.len()]);
        Ok(Table::from_rows(rows)
            .with("group_a", name(a))?
            .with("group_b", name(b))?
            .with("rates", number(compared.rows.len()))?
            .with("found", number(compared.found().count()))?
            .with(
                "one_document",
                Column::of(vec![groups[a].1.is_one_document || groups[b].1.is_one_document; rows.len()]),
            )?)
    };
    let mut table = Table::default();
    for part in pairs.par_iter().map(compare).collect::<Result<Vec<_>>>()? {
        table.append(part)?;
    }
    Ok(table)
}
