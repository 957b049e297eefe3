//! The table that stimuli are picked from, and its columns.

use std::collections::HashMap;

use diathesis_sentence::lemma::standard;
use diathesis_table::{Column, Table};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::norms::{ALL, Norms};

const MOST_CELLS: usize = 20_000_000;
/// What statistics programs write in an empty cell.
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "-"];
/// Headings of the column of verbs, the surest first.
const VERB_HEADINGS: [&str; 6] = ["verb", "verbs", "lemma", "word", "stimulus", "item"];

/// The built-in norms of one kind of text.
pub(super) fn built_in(kind: Option<&str>, context: &Context) -> Result<Table> {
    let norms = Norms::open(context)?;
    norms.table(&Vec::from_iter(&norms.entries(&[kind.unwrap_or(ALL).to_owned()])?))
}

/// Any table that a person saved. A column is of numbers if all its filled cells are.
pub(super) fn read(name: &str, context: &Context) -> Result<Table> {
    let path = context.locate(name)?.path;
    let mut sheet = diathesis_documents::open_sheet(&path, None).map_err(Error::at(&path))?;
    let mut rows = Vec::new();
    while let Some(row) = sheet.next_row().map_err(Error::at(&path))? {
        let size = ((rows.len() + 1) * sheet.columns.len() > MOST_CELLS).then(|| {
            format!("the table is over the limit of {MOST_CELLS} cells; keep the columns that you need")
        });
        if let Some(problem) = row.fault.clone().or_else(|| sheet.overflow(&row)).or(size) {
            return Err(Error::Sheet { place: format!("{name}, line {}", row.line), problem });
        }
        rows.extend((row.extent() > 0).then_some(row));
    }
    let mut table = Table::default();
    for (place, heading) in sheet.columns.iter().enumerate() {
        let cells = Vec::from_iter(rows.iter().map(|row| row.cell(place).trim()));
        let is_filled = |cell: &&str| !MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell));
        // In 1,250 the comma may part thousands or decimals, unless another cell shows which.
        let has_decimal_commas = cells.iter().filter_map(|cell| cell.split_once(',')).any(|(whole, rest)| {
            rest.trim_end_matches(['%', ' ']).len() != 3 || whole.trim_start_matches('-') == "0"
        });
        let number = |cell: &str| {
            let plain =
                cell.trim_end_matches(['%', ' ']).replace(',', if has_decimal_commas { "." } else { "," });
            let number = plain.parse().ok().filter(|number: &f64| number.is_finite())?;
            Some(if cell.ends_with('%') { number / 100.0 } else { number })
        };
        let filled = || cells.iter().map(|&cell| Some(cell).filter(is_filled));
        let numbers: Option<Vec<_>> =
            filled().map(|cell| cell.map_or(Some(None), |cell| number(cell).map(Some))).collect();
        let column =
            numbers.map_or_else(|| Column::of(filled().map(|cell| cell.map(String::from))), Column::of);
        table = table.with(heading.trim(), column)?;
    }
    Ok(table)
}

/// The verbs of the rows: those of a column so headed, or else of the first column of text.
pub(super) fn verbs(table: &Table) -> Result<Vec<Option<String>>> {
    let texts =
        || table.columns().filter(|(_, cells)| matches!(cells, Column::Text(_))).map(|(name, _)| name);
    let headed =
        VERB_HEADINGS.iter().find_map(|heading| texts().find(|name| name.eq_ignore_ascii_case(heading)));
    let name =
        headed.or(texts().next()).ok_or_else(|| Error::Usage("the table has no column `verb`".into()))?;
    Ok(table.values(name)?)
}

/// The heading that a typed name stands for. `clause` will do for `clause_bias`.
pub(super) fn heading(table: &Table, typed: &str) -> Option<String> {
    let (names, typed) = (table.names(), typed.trim());
    let exact = [typed.to_owned(), format!("{typed}_bias")].into_iter().find(|name| names.contains(name));
    exact.or_else(|| names.into_iter().find(|name| name.to_lowercase() == typed.to_lowercase()))
}

/// Adds `length` or `frequency` if the table lacks it, and gives the column's heading.
pub(super) fn provide(table: &mut Table, typed: &str, context: &Context) -> Result<String> {
    if let Some(heading) = heading(table, typed) {
        return Ok(heading);
    }
    let (name, verbs) = (typed.trim().to_lowercase(), verbs(table)?);
    let column = match name.as_str() {
        "length" => {
            let letters = |verb: &String| verb.chars().filter(|letter| letter.is_alphabetic()).count();
            Column::of(verbs.iter().map(|verb| verb.as_ref().map(letters)))
        }
        "frequency" => {
            context.note("frequency is on the Zipf scale: 3 is once in a million words, and 4 is ten times");
            let rates =
                table.values::<Option<f64>>("per_million").or_else(|_| per_million(&verbs, context))?;
            Column::of(rates.into_iter().map(|rate| rate.map(|rate| rate.log10() + 3.0)))
        }
        _ => {
            let names =
                table.names().into_iter().filter(|name| !name.ends_with("_low") && !name.ends_with("_high"));
            let names = Vec::from_iter(names).join(", ");
            return Err(Error::Usage(format!(
                "the table has no column `{typed}`; choose from frequency, length, {names}"
            )));
        }
    };
    *table = std::mem::take(table).with(&name, column)?;
    Ok(name)
}

fn per_million(verbs: &[Option<String>], context: &Context) -> Result<Vec<Option<f64>>> {
    let norms = built_in(None, context)?;
    let known: HashMap<_, _> =
        norms.values::<String>("verb")?.into_iter().zip(norms.values::<f64>("per_million")?).collect();
    Ok(verbs
        .iter()
        .map(|verb| known.get(&*standard(verb.as_ref()?.to_lowercase().into())).copied())
        .collect())
}
