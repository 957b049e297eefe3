//! Praat's TextGrid, in its long and its short text form.
//!
//! Both are the same run of strings and free-standing numbers. All else, such as `xmin =` and `[1]`, is comment.

use super::tiers::{self, Annotation, Tier};
use crate::extract::blocks::Extract;
use crate::extract::wrapper::Wrapper;
use crate::problem::Code;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| {
        let start = &start.text[..start.text.floor_char_boundary(100)];
        start.contains("\"ooTextFile") && start.contains("\"TextGrid\"")
    },
    open: |start, stream| tiers::open(start, stream, read),
};

fn read(text: &str, out: &mut Extract) -> Vec<Tier> {
    let (mut values, mut tiers) = (Values { rest: text, line: 1 }, Vec::new());
    if read_tiers(&mut values, &mut tiers).is_none() {
        let message = format_args!("the TextGrid breaks off here, so the rest of it is not read");
        out.report(Code::BadRow, values.line, message);
    }
    tiers
}

fn read_tiers(values: &mut Values<'_>, tiers: &mut Vec<Tier>) -> Option<()> {
    let [_file_type, _class, _start, _end] = [(); 4].map(|()| values.next());
    for _ in 0..values.number().unwrap_or_default() as u64 {
        let has_intervals = values.string()? == "IntervalTier";
        tiers.push(Tier { name: values.string()?, ..Tier::default() });
        let [_start, _end, size] = [values.number()?, values.number()?, values.number()?];
        for _ in 0..size as u64 {
            let start = values.number()?;
            let end = if has_intervals { values.number()? } else { start };
            let text = values.string()?;
            let line = values.line - text.matches('\n').count() as u64;
            tiers.last_mut()?.annotations.push(Annotation { time: Some(start..end), line, text });
        }
    }
    values.next().is_none().then_some(())
}

struct Values<'a> {
    rest: &'a str,
    line: u64,
}

impl<'a> Values<'a> {
    fn number(&mut self) -> Option<f64> {
        self.next()?.parse().ok()
    }

    fn string(&mut self) -> Option<String> {
        Some(self.next()?.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""))
    }

    /// The next number, or the next string with its quotation marks, which are doubled within it.
    fn next(&mut self) -> Option<&'a str> {
        loop {
            let first = self.rest.chars().next()?;
            let length = match first {
                '"' => {
                    let mut marks = self.rest.match_indices('"').map(|(at, _)| at + 1).skip(1).step_by(2);
                    marks.find(|&end| !self.rest[end..].starts_with('"'))
                }
                '!' => self.rest.find('\n'),
                _ if first.is_whitespace() => Some(first.len_utf8()),
                _ => self.rest.find(|next: char| next.is_whitespace() || next == '"'),
            };
            let token;
            (token, self.rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            self.line += token.matches('\n').count() as u64;
            if first == '"' || first.is_ascii_digit() || (first == '-' && token.len() > 1) {
                return Some(token);
            }
        }
    }
}
