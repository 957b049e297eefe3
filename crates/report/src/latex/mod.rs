//! The main tables as a paper would print them: chosen columns, readable headings, and a width that fits the page.
//!
//! They need `booktabs` and no other package. A long table comes in parts, between which a page can break.

mod fit;
mod layouts;

use diathesis_table::{LatexParts, Table, for_latex};
use minijinja::Value;

use crate::{ReportError, html, view};
use fit::{Fit, Printed};
use layouts::Field;

/// The table for print, if it is one of the main ones.
pub(crate) fn readable(name: &str, table: &Table) -> Result<Option<String>, ReportError> {
    let Some(fields) = layouts::of(name) else { return Ok(None) };
    let table = layouts::shown(name, table).map_err(ReportError::in_table(name))?;
    let group = if fields[0].0 == "verb" { view::group_keys(&table) } else { Vec::new() };
    let group = group.iter().map(|group| (group.as_str(), group.as_str(), "text"));
    let is_there = |(keys, ..): &Field<'_>| keys.split('|').all(|key| table.column(key).is_ok());
    let rows = view::rows(&table);
    let fields = group.chain(fields.iter().copied()).filter(is_there);
    let mut columns = fields.map(|field| printed(field, &rows)).collect::<Result<Vec<_>, _>>()?;
    columns.retain(|column| {
        rows.is_empty() || column.cells.iter().any(|cell| cell != html::NOTHING && !cell.is_empty())
    });
    let fit = Fit::of(&columns);

    let mut latex = format!("% The main columns of {name}.csv, rounded. Needs \\usepackage{{booktabs}}.\n");
    latex += &format!("\\begingroup\\{}\\setlength{{\\tabcolsep}}{{{}pt}}\n", fit.size, fit::PADDING);
    let start = start(&columns, &fit);
    let mut parts = LatexParts::new(&start);
    latex += &start;
    for row in 0..table.height() {
        latex += parts.before_row(fit.lines(&columns, row));
        let cells =
            columns.iter().zip(&fit.shares).map(|(column, share)| cell(&column.cells[row], share.is_some()));
        latex += &format!("{} \\tabularnewline\n", Vec::from_iter(cells).join(" & "));
    }
    Ok(Some(latex + LatexParts::END + "\\endgroup\n"))
}

fn printed((keys, heading, format): Field<'_>, rows: &[Value]) -> Result<Printed, minijinja::Error> {
    let cell = |row: &Value| {
        let parts = keys.split('|').map(|key| html::show(&row.get_attr(key)?, format));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        Ok(match &parts[..] {
            [low, high] if low != html::NOTHING => format!("[{low}, {high}]"),
            _ if keys == "first" || keys == "second" => parts[0].replace('_', " "),
            _ => parts[0].clone(),
        })
    };
    let cells = rows.iter().map(cell).collect::<Result<_, minijinja::Error>>()?;
    Ok(Printed { heading: heading.to_owned(), is_text: matches!(format, "text" | "yes"), cells })
}

fn start(columns: &[Printed], fit: &Fit) -> String {
    let (mut alignment, mut headings) = (String::new(), Vec::new());
    for (column, share) in columns.iter().zip(&fit.shares) {
        let side = if column.is_text { 'l' } else { 'r' };
        alignment += &share.map_or(side.to_string(), |share| format!("p{{{share:.3}\\linewidth}}"));
        let lines = Vec::from_iter(column.heading.split('\n').map(escaped));
        headings.push(match &lines[..] {
            [line] => line.clone(),
            _ => format!("\\shortstack[{side}]{{{}}}", lines.join("\\strut\\\\")),
        });
    }
    let headings = headings.join(" & ");
    format!(
        "\\noindent\\begin{{tabular}}{{@{{}}{alignment}@{{}}}}\n\\toprule\n{headings} \\tabularnewline\n\\midrule\n"
    )
}

fn cell(text: &str, wraps: bool) -> String {
    if wraps {
        format!("\\raggedright {}", escaped(text).replace("\\_", "\\_\\allowbreak{}"))
    } else {
        escaped(text)
    }
}

/// Also sets a negative number's sign, and the signs that pdfLaTeX does not know, as mathematics.
fn escaped(text: &str) -> String {
    let signs = [
        ("≥", r"$\ge$"),
        ("≤", r"$\le$"),
        ("−", "$-$"),
        ("±", r"$\pm$"),
        (html::NOTHING, "--"),
        ("{[}-", "{[}$-$"),
        (", -", ", $-$"),
    ];
    let latex = signs.into_iter().fold(for_latex(text), |latex, (sign, set)| latex.replace(sign, set));
    match latex.strip_prefix('-').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        Some(rest) => format!("$-${rest}"),
        None => latex,
    }
}
