//! The few pieces of HTML that are not in templates: escaped text, and table cells, of which a page can
//! hold a hundred thousand.

use std::borrow::Cow;

use diathesis_table::for_terminal;
use minijinja::{Error, ErrorKind, Value, context};

use crate::packed::pack_for_template;
use crate::{numbers, view};

/// What an empty cell shows.
pub(crate) const NOTHING: &str = "–";

/// The rows of a table that are markup. A script unpacks the rest.
const PLAIN_ROWS: usize = 300;

/// Text that stays text in a page, with control characters spelt out.
pub(crate) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&for_terminal(text)).into_owned()
}

/// Data for a script, as the value of an attribute in single quotes.
pub(crate) fn json_attribute(data: &impl serde::Serialize) -> String {
    html_escape::encode_single_quoted_attribute(&serde_json::to_string(data).unwrap_or_default()).into_owned()
}

/// What follows `#` in the link to a verb's or frame's page, such as `verb/pick%20up`.
pub(crate) fn page_id(kind: &str, name: &str) -> String {
    let encoded = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => char::from(byte).to_string(),
        other => format!("%{other:02X}"),
    };
    format!("{kind}/{}", name.bytes().map(encoded).collect::<String>())
}

/// A value in one of the formats that templates name.
pub(crate) fn show(value: &Value, format: &str) -> Result<String, Error> {
    if value.is_undefined() {
        return Err(Error::new(ErrorKind::UndefinedError, "a result table lacks a column"));
    }
    if value.is_none() {
        return Ok(NOTHING.to_owned());
    }
    let number = || f64::try_from(value.clone());
    Ok(match format {
        "text" | "long" | "link" => value.as_str().map_or_else(|| value.to_string(), String::from),
        "yes" => if value.is_true() { "yes" } else { "no" }.to_owned(),
        "count" => numbers::count(number()?),
        "size" => numbers::size(number()?),
        "percent" => numbers::percent(number()?),
        "points" => numbers::points(number()?),
        "p" => numbers::p_value(number()?),
        "0" => numbers::fixed(number()?, 0),
        "1" => numbers::fixed(number()?, 1),
        "2" => numbers::fixed(number()?, 2),
        "3" => numbers::fixed(number()?, 3),
        "4" => numbers::fixed(number()?, 4),
        other => return Err(Error::new(ErrorKind::InvalidOperation, format!("no format `{other}`"))),
    })
}

/// The class attribute of a cell in this format.
pub(crate) fn cell_class(format: &str) -> &'static str {
    match format {
        "text" | "link" | "yes" => " class=t",
        "long" => " class=\"t long\"",
        _ => "",
    }
}

/// The first rows of a table as `html`, and the cells of the `rest` packed, column by column. Each column is a list:
/// its key, or the two keys of a range, then a heading and a format.
pub(crate) fn table_rows(rows: &Value, columns: &Value, cards: &Value) -> Result<Value, Error> {
    let layout = |column: Value| -> Result<(Vec<Value>, String), Error> {
        let key = column.get_item_by_index(0)?;
        let keys = if key.as_str().is_some() { vec![key] } else { key.try_iter()?.collect() };
        Ok((keys, column.get_item_by_index(2)?.to_string()))
    };
    let columns = columns.try_iter()?.map(layout).collect::<Result<Vec<_>, _>>()?;
    let (mut html, mut rest) = (String::new(), vec![Vec::new(); columns.len()]);
    for (place, row) in rows.try_iter()?.take(view::MOST_ROWS).enumerate() {
        let cells = columns.iter().map(|(keys, format)| cell(&row, keys, format));
        if place >= PLAIN_ROWS {
            for (column, text) in rest.iter_mut().zip(cells) {
                let text = text?;
                column.push(if let Cow::Owned(spelt) = for_terminal(&text) { spelt } else { text });
            }
            continue;
        }
        html.push_str("<tr>");
        for ((_, format), text) in columns.iter().zip(cells) {
            let text = text?;
            let card = if format == "link" {
                cards.get_item(&Value::from(text.as_str()))?
            } else {
                Value::UNDEFINED
            };
            // A cell's end tag is optional, and leaving it out saves a quarter of a table.
            html.extend(["<td", cell_class(format), ">"]);
            match card.as_str() {
                Some(id) => html.extend(["<a href=\"#", id, "\">", &escaped(&text), "</a>"]),
                None => html.push_str(&escaped(&text)),
            }
        }
        html.push_str("</tr>\n");
    }
    let rest = rest.iter().any(|column| !column.is_empty()).then(|| pack_for_template(&rest)).transpose()?;
    Ok(context! { html => Value::from_safe_string(html), rest })
}

fn cell(row: &Value, keys: &[Value], format: &str) -> Result<String, Error> {
    let part = |key: &Value| {
        let failed =
            |error| Error::new(ErrorKind::InvalidOperation, format!("column `{key}`")).with_source(error);
        show(&row.get_item(key)?, format).map_err(failed)
    };
    if let [key] = keys {
        return part(key);
    }
    let mut parts = keys.iter().map(part).collect::<Result<Vec<_>, _>>()?;
    if parts.iter().all(|part| part == NOTHING) {
        parts.truncate(1);
    }
    Ok(parts.join(" to "))
}
