//! Cells that hold a list of tokens or sentences, as Python, NumPy, R and JSON print one.

use std::borrow::Cow;

use crate::table::join_items;

/// The text of a cell. The items of a list are parted by spaces or, if they are sentences, by blank lines.
/// A pair such as `('ice', 'NN')` becomes `ice/NN`.
pub(super) fn unlisted(cell: &str) -> Cow<'_, str> {
    let inner = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let inner = inner.or_else(|| cell.strip_prefix("c(")?.strip_suffix(')'));
    inner.and_then(items).map_or(Cow::Borrowed(cell), Cow::Owned)
}

fn items(mut rest: &str) -> Option<String> {
    let (mut items, mut in_pair) = (Vec::<String>::new(), None);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            '\'' | '"' => {
                let item;
                (item, rest) = string(rest, first)?;
                match items.last_mut().filter(|_| in_pair == Some(true)) {
                    Some(word) => word.extend(["/", &item]),
                    None => items.push(item),
                }
                in_pair = in_pair.map(|_| true);
            }
            '(' => in_pair = Some(false),
            ')' => in_pair = None,
            ']' => items.last_mut().into_iter().for_each(|last| last.push_str("\n\n")),
            '[' | ',' | ' ' | '\n' => {}
            _ => return None,
        }
    }
    Some(join_items(&items))
}

/// The string that runs up to `mark`, and what follows it.
fn string(text: &str, mark: char) -> Option<(String, &str)> {
    let (mut item, mut letters) = (String::new(), text.chars());
    loop {
        match letters.next()? {
            '\\' => item.push(match letters.next()? {
                'n' | 'r' | 't' => ' ',
                kind @ ('x' | 'u') => {
                    let digits: String = letters.by_ref().take(if kind == 'x' { 2 } else { 4 }).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?).unwrap_or(' ')
                }
                other => other,
            }),
            letter if letter == mark => return Some((item, letters.as_str())),
            letter => item.push(letter),
        }
    }
}
