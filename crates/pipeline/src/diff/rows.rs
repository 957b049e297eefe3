//! Matches the rows of two result tables, for `diff`.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{change, without_fold_counts};

/// Numeric columns that name a row rather than measure it.
const NUMERIC_NAMES: [&str; 10] =
    ["seed", "draw", "fold", "band", "share", "experiment", "line", "rank", "instance", "more_than"];

/// How a table differs between two runs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableChange {
    /// Only the later run has it.
    Added,
    /// Only the earlier run has it.
    Removed,
    /// These rows differ. A first line may name columns that only one run has.
    Rows(Vec<String>),
    /// It differs, and is too large to compare row by row.
    Large,
}

/// A row's cells, in the columns that both tables have.
type Cells = Vec<String>;

/// One line for each row that differs by more than rounding error.
pub(super) fn row_changes(old: &[u8], new: &[u8]) -> Result<Vec<String>, csv::Error> {
    let (old_columns, new_columns) = (columns(old)?, columns(new)?);
    let (shared, added): (Vec<_>, Vec<_>) =
        new_columns.iter().cloned().partition(|name| old_columns.contains(name));
    let removed = Vec::from_iter(old_columns.into_iter().filter(|name| !new_columns.contains(name)));
    let unshared =
        [("added", added), ("removed", removed)].into_iter().filter(|(_, names)| !names.is_empty());
    let mut lines =
        Vec::from_iter(unshared.map(|(how, names)| format!("columns {how}: {}", names.join(", "))));

    let (old, new) = (rows(old, &shared)?, rows(new, &shared)?);
    let naming = naming_columns(&shared, [&old, &new]);
    let mut unmatched: BTreeMap<_, Vec<&Cells>> = BTreeMap::new();
    old.iter().rev().for_each(|row| unmatched.entry(name(row, &naming)).or_default().push(row));
    let label = |mut name: Vec<&str>| {
        name.retain(|cell| !cell.is_empty());
        name.join(", ")
    };
    for (row, number) in new.iter().zip(1..) {
        let name = name(row, &naming);
        let mut changes = match unmatched.get_mut(&name).and_then(Vec::pop) {
            Some(before) => {
                Vec::from_iter((0..shared.len()).filter_map(|at| change(&shared[at], &before[at], &row[at])))
            }
            None => vec!["added".to_owned()],
        };
        // A verdict comes before the sentences that explain it.
        changes.sort_by_key(|change| !change.starts_with("verdict "));
        if !changes.is_empty() {
            let label = Some(label(name))
                .filter(|label| !label.is_empty())
                .unwrap_or_else(|| format!("row {number}"));
            lines.push(format!("{label}: {}", changes.join("; ")));
        }
    }
    lines.extend(
        unmatched.into_iter().flat_map(|(name, rows)| vec![format!("{}: removed", label(name)); rows.len()]),
    );
    Ok(lines)
}

/// Tables put the columns that name a row first. So a row is named by as few text columns from the left as
/// tell all rows apart, and any later text, such as a verdict, is a result. Rows with one name match by order.
fn naming_columns(columns: &[String], tables: [&[Cells]; 2]) -> Vec<usize> {
    let mut naming = Vec::new();
    for (at, column) in columns.iter().enumerate() {
        let is_text = |row: &Cells| !row[at].is_empty() && row[at].parse::<f64>().is_err();
        if NUMERIC_NAMES.contains(&column.as_str()) || tables.into_iter().flatten().any(is_text) {
            naming.push(at);
            let are_distinct = |rows: &[Cells]| {
                BTreeSet::from_iter(rows.iter().map(|row| name(row, &naming))).len() == rows.len()
            };
            if tables.into_iter().all(are_distinct) {
                break;
            }
        }
    }
    naming
}

fn name<'a>(row: &'a Cells, naming: &[usize]) -> Vec<&'a str> {
    naming.iter().map(|&at| row[at].as_str()).collect()
}

fn columns(bytes: &[u8]) -> Result<Vec<String>, csv::Error> {
    Ok(csv::Reader::from_reader(bytes).headers()?.iter().map(String::from).collect())
}

fn rows(bytes: &[u8], wanted: &[String]) -> Result<Vec<Cells>, csv::Error> {
    let columns = columns(bytes)?;
    let places =
        Vec::from_iter(wanted.iter().filter_map(|name| columns.iter().position(|column| column == name)));
    let row = |record: csv::StringRecord| {
        places.iter().map(|&at| without_fold_counts(&columns[at], &record[at])).collect()
    };
    csv::Reader::from_reader(bytes).into_records().map(|record| record.map(row)).collect()
}

#[cfg(test)]
mod tests {
    #[track_caller]
    fn check(old: &str, new: &str, expected: &[&str]) {
        assert_eq!(super::row_changes(old.as_bytes(), new.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn rows_are_matched_by_name_whatever_their_order() {
        check(
            "seed,frame,f,held\n1,Cure,0.5,true\n2,Cure,0.6,true\n1,Motion,0.7,true\n",
            "seed,frame,f,held\n2,Cure,0.6,true\n1,Cure,0.4,false\n1,Impact,0.7,true\n",
            &["1, Cure: f 0.5 -> 0.4; held true -> false", "1, Impact: added", "1, Motion: removed"],
        );
    }

    #[test]
    fn an_experiment_is_the_same_with_other_folds() {
        check(
            "learner,protocol,f\na,10-fold x 50,0.5\na,leave-one-out,0.6\na,\"10-fold x 2 x 2 samples, b\",0.7\n",
            "learner,protocol,f\na,5-fold x 50,0.55\na,leave-one-out,0.6\na,\"5-fold x 2, b\",0.75\n",
            &["a, cross-validated: f 0.5 -> 0.55", "a, cross-validated, b: f 0.7 -> 0.75"],
        );
    }

    #[test]
    fn a_finding_is_named_by_its_claim_and_shows_both_verdicts() {
        let claim =
            "The more alike the verbs of a frame are in their patterns the better its roles are labelled.";
        check(
            &format!("finding,evidence,verdict\n{claim},8 pass,supported\nOther,none,supported\n"),
            &format!("finding,evidence,verdict\n{claim},2 pass,undecided\nOther,none,supported\n"),
            &[&format!("{claim}: verdict supported -> undecided; evidence 8 pass -> 2 pass")],
        );
    }

    #[test]
    fn rounding_error_is_no_change_and_a_new_column_is_named_once() {
        check(
            "verb,a,b,c,n\nmelt,0.30000000000000004,0.6666666666666666,0.12341,12345\nhop,1e-17,1,1,1\n",
            "verb,a,b,c,n,new\nmelt,0.3,0.75,0.12349,12346,1\nhop,0.0,1,1,1,1\n",
            &["columns added: new", "melt: b 0.667 -> 0.75; c 0.1234 -> 0.1235; n 12345 -> 12346"],
        );
    }
}
