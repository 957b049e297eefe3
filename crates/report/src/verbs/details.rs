//! The counts from which a script draws each verb's page.

use std::collections::BTreeMap;
use std::fmt::Write;

use diathesis_table::{Column, Value, for_terminal};
use rustc_hash::FxHashMap;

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
        let offered = &offered[..offered.len().min(MOST_VERBS)];
        // For each verb and table, the rows as JSON.
        let mut by_verb =
            FxHashMap::from_iter(offered.iter().map(|verb| (&**verb, BTreeMap::<_, Vec<_>>::new())));
        for (name, columns) in TABLES {
            let tables = match name {
                RATES => Vec::from_iter(sets.iter().map(|set| &set.table).chain(results.get("norms"))),
                _ => Vec::from_iter(results.get(name)),
            };
            for table in tables {
                let verbs = table.column("verb").map_err(ReportError::in_table(name))?;
                let (groups, bias) = (view::groups(table).map(Column::of), table.find("bias"));
                let column = |name| (name, if name == "group" { groups.as_ref() } else { table.find(name) });
                let columns = Vec::from_iter(columns.split(' ').map(column));
                // An alternation with no token has no row.
                for row in
                    (0..table.height()).filter(|&row| bias.is_none_or(|bias| bias.get(row) != Value::Null))
                {
                    let Value::Text(verb) = verbs.get(row) else { continue };
                    let Some(tables) = by_verb.get_mut(verb) else { continue };
                    let (held, row) = (tables.entry(name).or_default(), cells(&columns, row));
                    // Two set-ups can count alike.
                    if held.last() != Some(&row) {
                        held.push(row);
                    }
                }
            }
        }
        let (mut verbs, mut pairs, mut room) = (Vec::new(), Vec::new(), MOST_BYTES);
        for verb in offered {
            let tables = by_verb.remove(&**verb).unwrap_or_default().into_iter();
            let tables =
                Vec::from_iter(tables.map(|(name, rows)| format!("\"{name}\":[{}]", rows.join(","))))
                    .join(",");
            let Some(left) = room.checked_sub(tables.len() + "{}".len()) else { continue };
            room = left;
            verbs.push(verb.clone());
            pairs.push(format!("[{},{{{tables}}}]", quoted(verb)));
        }
        let columns =
            serde_json::json!(TABLES.map(|(name, columns)| (name, Vec::from_iter(columns.split(' ')))));
        Ok(Self { verbs, packed: pack(format!("[{columns},[{}]]", pairs.join(",")).as_bytes())? })
    }
}

fn quoted(text: &str) -> String {
    serde_json::to_string(&for_terminal(text)).unwrap_or_default()
}

/// A row as a list in JSON, without the empty cells at its end.
fn cells(columns: &[(&str, Option<&Column>)], row: usize) -> String {
    let (mut json, mut end) = (String::with_capacity(8 * columns.len()), 1);
    for (place, &(name, column)) in columns.iter().enumerate() {
        json.push(if place == 0 { '[' } else { ',' });
        match column.map_or(Value::Null, |column| column.get(row)) {
            Value::Null => {
                json += "null";
                continue;
            }
            Value::Text(text) => json += &quoted(text),
            // Rounded once, and as in the tables.
            Value::Float(number) if name == "log_dice" => json += &numbers::fixed(number, 1),
            Value::Float(number) => {
                json += &numbers::fixed(number, 2);
                json.truncate(json.len() - usize::from(json.ends_with('0')));
            }
            other => _ = write!(json, "{other}"),
        }
        end = json.len();
    }
    json.truncate(end);
    json + "]"
}
