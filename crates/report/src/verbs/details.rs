//! The counts from which a script draws each verb's page.

use std::collections::BTreeMap;

use diathesis_table::{Table, TableError, Value as Cell, for_terminal};
use serde_json::{Value, json};

use super::features::FeatureSet;
use crate::packed::pack;
use crate::{ReportError, Results, numbers, view};

/// Before packing, which leaves about a fifth.
const MOST_BYTES: usize = 14_000_000;
const MOST_VERBS: usize = 12_000;

/// The rows of the verb table, and of a pipeline's norms by group.
const RATES: &str = "rates";

/// Each table, and the columns that the script reads. One that the table lacks is empty.
const TABLES: [(&str, &str); 6] = [
    (
        RATES,
        "group n n_passive too_few intr intr_count intr_total intr_low intr_high act act_count act_total act_low act_high \
         vbd vbd_count vbd_total vbd_low vbd_high caus caus_count caus_total caus_low caus_high \
         pro pro_count pro_total pro_low pro_high class forms",
    ),
    ("valency", "valency count n share share_low share_high group corrected corrected_low corrected_high"),
    (
        "alternations",
        "alternation first second n_first n_second bias bias_low bias_high group corrected corrected_low corrected_high",
    ),
    ("verb-senses", "sense count n share share_low share_high group"),
    ("fillers", "slot role preposition lemma count slot_count log_dice"),
    ("verb-predictions", "setup predicted error_rate"),
];

/// The verbs that have a page, and their counts.
pub(super) struct Details {
    /// In the order in which they were offered.
    pub verbs: Vec<String>,
    /// The names of each table's cells, and pairs of a verb and its rows of each table.
    pub packed: String,
}

impl Details {
    /// Of as many of these verbs as there is room for. Earlier ones come first.
    pub fn of(offered: &[String], results: &Results, sets: &[FeatureSet]) -> Result<Self, ReportError> {
        let mut by_verb = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (name, columns) in TABLES {
            let tables = match name {
                RATES => Vec::from_iter(sets.iter().map(|set| &set.table).chain(results.get("norms"))),
                _ => Vec::from_iter(results.get(name)),
            };
            for table in tables {
                for (verb, row) in rows(table, columns).map_err(ReportError::in_table(name))? {
                    let held = by_verb.entry(verb).or_default().entry(name).or_default();
                    // Two set-ups can count alike.
                    if held.last() != Some(&row) {
                        held.push(row);
                    }
                }
            }
        }
        let (mut verbs, mut pairs, mut room) = (Vec::new(), Vec::new(), MOST_BYTES);
        for verb in offered.iter().take(MOST_VERBS) {
            let tables = by_verb.remove(verb).unwrap_or_default();
            let bytes = serde_json::to_vec(&tables).map_err(std::io::Error::from)?.len();
            let Some(left) = room.checked_sub(bytes) else { continue };
            room = left;
            verbs.push(verb.clone());
            pairs.push((for_terminal(verb), tables));
        }
        let columns = TABLES.map(|(name, columns)| (name, Vec::from_iter(columns.split(' '))));
        Ok(Self { verbs, packed: pack(&(columns, pairs))? })
    }
}

/// Each row's verb and cells, without the empty cells at its end. An alternation with no token has no row.
fn rows(table: &Table, columns: &str) -> Result<Vec<(String, Value)>, TableError> {
    let (groups, bias) = (view::groups(table), table.column("bias").ok());
    let columns = Vec::from_iter(columns.split(' ').map(|name| (name, table.column(name).ok())));
    let cell = |row: usize, name: &str, found: Option<Cell<'_>>| match found {
        _ if name == "group" => json!(groups.as_ref().map(|groups| for_terminal(&groups[row]))),
        // Rounded once, and as in the tables.
        Some(Cell::Float(number)) => {
            json!(numbers::fixed(number, if name == "log_dice" { 1 } else { 2 }).parse::<f64>().ok())
        }
        Some(Cell::Text(text)) => json!(for_terminal(text)),
        other => other.map_or(Value::Null, Cell::to_json),
    };
    let row = |(row, verb): (usize, String)| {
        let cells =
            columns.iter().map(|(name, column)| cell(row, name, column.map(|column| column.get(row))));
        let mut cells = Vec::from_iter(cells);
        while cells.pop_if(|cell| cell.is_null()).is_some() {}
        (verb, cells.into())
    };
    let has_tokens = |(row, _): &(usize, String)| bias.is_none_or(|bias| bias.get(*row) != Cell::Null);
    Ok(table.values::<String>("verb")?.into_iter().enumerate().filter(has_tokens).map(row).collect())
}
