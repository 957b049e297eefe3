//! Keeps users' text plain text wherever it is shown.

use std::borrow::Cow;

/// Control characters, and the overrides that reorder what follows them.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spell_out(text: &str, keep: fn(char) -> bool) -> Cow<'_, str> {
    let spelt = |c| is_unsafe(c) && !keep(c);
    let is_printable = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
    if is_printable || !text.contains(spelt) {
        return text.into();
    }
    text.chars().map(|c| if spelt(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Spells out control characters, line breaks aside, so that text cannot drive the terminal.
pub fn for_terminal(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| c == '\n')
}

/// As [`for_terminal`], for a cell that must stay on one line.
pub(crate) fn for_one_line(text: &str) -> Cow<'_, str> {
    spell_out(text, |_| false)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, which a negative number is not. CSV also reaches
/// terminals through pipes, so control characters are spelt out.
pub(crate) fn for_spreadsheet(text: &str) -> Cow<'_, str> {
    let text = spell_out(text, |c| matches!(c, '\n' | '\t'));
    let start = text.trim_start();
    let is_number = || {
        start.ends_with(|last: char| last.is_ascii_digit())
            && start.starts_with('-')
            && start.parse::<f64>().is_ok()
    };
    if start.len() > 1 && start.starts_with(['=', '+', '-', '@']) && !is_number() {
        format!("'{text}").into()
    } else {
        text
    }
}

/// Escapes text for a LaTeX paragraph or table cell.
pub fn for_latex(text: &str) -> String {
    let mut escaped = String::new();
    for c in for_one_line(text).chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // At the start of a row these would be read as an option of the `\\` before it.
            '[' | ']' | '*' => escaped.extend(['{', c, '}']),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            _ => escaped.push(c),
        }
    }
    escaped
}
