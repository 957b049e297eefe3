//! What stands before the words on a line of a transcript: a time and a speaker, in either order.

use std::ops::Range;

use diathesis_decode::lists;

/// A speaker's name ends within this many bytes of a line's start.
const REACH: usize = 64;

/// Words that show capitals before a colon to be said, and not to be a name.
const SPEECH: &str = "I YOU HE SHE IT WE THEY ME US HIM THEM THIS THAT HERE IS ARE WAS SAY SAYS SAID TOLD ASKED \
                      I'M IT'S HERE'S THAT'S";
const CALLS: &str =
    "ok okay note listen look remember warning well yes no so and but example tip step first second";

/// A time at the start of some text.
#[derive(Debug, Clone)]
pub(super) struct Stamp<'a> {
    /// As it is written, without its date and its end.
    pub written: &'a str,
    /// Its start and end in seconds, if it has both.
    pub span: Option<Range<f64>>,
    pub is_dated: bool,
    /// Whether it cannot be chapter and verse: it has brackets, an end, a third number or `PM`, or starts with 0.
    pub is_certain: bool,
}

/// A line, taken apart.
#[derive(Debug, Clone, Default)]
pub(super) struct Prefixed<'a> {
    pub stamp: Option<Stamp<'a>>,
    /// What may name a speaker.
    pub label: Option<&'a str>,
    /// What follows the label.
    pub text: &'a str,
    /// What follows the time, label and all.
    pub unlabelled: &'a str,
}

impl<'a> Prefixed<'a> {
    /// Reads `0:03 Ann: text`, `[21:10] <ann> text`, `Ann (0:03): text` and `Ann  0:03`, or any part of those.
    pub fn of(line: &'a str) -> Self {
        let line = line.trim();
        let (stamp, rest) = stamp(line).map_or((None, line), |(stamp, rest)| (Some(stamp), rest));
        let nick = || rest.strip_prefix('<')?.split_once("> ").filter(|(nick, _)| !nick.contains(' '));
        if let Some((name, stamp, text)) = stamp.is_none().then(|| heading(line)).flatten() {
            return Self { stamp: Some(stamp), label: Some(name), text, unlabelled: line };
        }
        let labelled = stamp.as_ref().and_then(|_| nick()).or_else(|| label(rest));
        let (label, text) = labelled.map_or((None, rest), |(name, text)| (Some(name), text.trim()));
        Self { stamp, label, text, unlabelled: rest }
    }

    /// Also reads `Q. text`, `[Ann] text`, `Ann - text`, `Ann:Text` and `ANN` alone, which prose has too.
    pub fn loosely(line: &'a str) -> Self {
        let strict = Self::of(line);
        let rest = strict.unlabelled;
        let start = &rest[..rest.floor_char_boundary(REACH)];
        let cut = |mark: &str| {
            start.find(mark).map(|at| (rest[..at].trim_start_matches('['), rest[at + mark.len()..].trim()))
        };
        let forms = [
            cut(". ").filter(|(name, _)| matches!(*name, "Q" | "A")),
            cut("] ").filter(|_| rest.starts_with('[')),
            cut(":"),
            cut(" - ").or_else(|| cut(" – ")),
            Some((rest, ""))
                .filter(|_| rest.ends_with(char::is_alphanumeric) && !rest.contains(char::is_lowercase)),
        ];
        match forms.into_iter().flatten().find(|(name, _)| is_name(name)).filter(|_| strict.label.is_none()) {
            Some((name, text)) => Self { label: Some(name), text, ..strict },
            None => strict,
        }
    }
}

/// A number, or the seconds in `01:02:03,500`.
pub(in crate::extract) fn seconds(time: &str) -> Option<f64> {
    time.replace(',', ".").split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}

/// The digits at the start of some text, with the `marks` between them, and what follows.
fn number<'a>(text: &'a str, marks: &str) -> Option<(&'a str, &'a str)> {
    let length =
        text.find(|next: char| !next.is_ascii_digit() && !marks.contains(next)).unwrap_or(text.len());
    let number = text[..length].trim_end_matches(|last: char| !last.is_ascii_digit());
    number.starts_with(|first: char| first.is_ascii_digit()).then(|| text.split_at(number.len()))
}

/// The time with which some text starts, and what follows. Seconds alone need an end, or they could be any number.
fn stamp(text: &str) -> Option<(Stamp<'_>, &str)> {
    let inner = text.strip_prefix(['[', '(']).unwrap_or(text);
    let date = number(inner, "/.-").filter(|(date, _)| date.matches(['/', '.', '-']).count() == 2);
    let (written, rest) =
        number(date.map_or(inner, |(_, rest)| rest.trim_start_matches([',', ' ', 'T'])), ":.,")?;
    let (start, is_clock) = (seconds(written)?, written.contains(':'));
    let is_time = |time: &str| if is_clock { time.contains(':') } else { time.contains('.') };
    let end = number(rest.trim_start_matches(['s', ' ', '\t', '-', '–', '>']), ":.,")
        .filter(|(end, _)| is_time(end));
    let span = end.and_then(|(end, _)| Some(start..seconds(end)?)).filter(|_| is_time(written));
    let rest = end.map_or(rest, |(_, rest)| rest.strip_prefix('s').unwrap_or(rest));
    let half_day = ["AM", "PM", "am", "pm", "a.m.", "p.m."].into_iter().find_map(|half| {
        rest.trim_start().strip_prefix(half).filter(|rest| !rest.starts_with(char::is_alphabetic))
    });
    let (rest, is_bracketed) = (half_day.unwrap_or(rest), inner.len() < text.len());
    let rest = if is_bracketed { rest.strip_prefix([']', ')'])? } else { rest };
    let rest = rest.strip_prefix(':').unwrap_or(rest);
    let is_whole = is_bracketed || rest.is_empty() || rest.starts_with(char::is_whitespace);
    let is_certain = is_bracketed
        || span.is_some()
        || half_day.is_some()
        || written.starts_with('0')
        || written.matches([':', '.']).count() > 1;
    let rest = rest.trim_start();
    let rest = ["- ", "– ", "| "].into_iter().find_map(|dash| rest.strip_prefix(dash)).unwrap_or(rest);
    (is_whole && (is_clock || span.is_some()))
        .then_some((Stamp { written, span, is_dated: date.is_some(), is_certain }, rest))
}

/// A name and then a time. Text may follow only if a colon or a wide space sets the time off.
fn heading(line: &str) -> Option<(&str, Stamp<'_>, &str)> {
    let start = &line[..line.floor_char_boundary(REACH)];
    start.find(':')?;
    start.match_indices([' ', '\t']).find_map(|(at, _)| {
        let ((stamp, text), before) = (stamp(&line[at + 1..])?, &line[..=at]);
        let name = bare_name(before.trim_end().trim_end_matches([':', ',', '-', '|']));
        let is_set_off = text.is_empty()
            || before.ends_with("  ")
            || before.ends_with('\t')
            || line[at..].starts_with(" (")
            || line[at..].starts_with(" [");
        (is_set_off && is_name(name) && !name.contains(':') && stamp.written.contains(':'))
            .then_some((name, stamp, text))
    })
}

/// The few words before a colon that may name a speaker, and what follows.
pub(super) fn label(line: &str) -> Option<(&str, &str)> {
    let start = &line[..line.floor_char_boundary(REACH)];
    let (colon, _) =
        start.match_indices(':').find(|&(at, _)| !line[at + 1..].starts_with(char::is_numeric))?;
    let (name, rest) = (bare_name(&line[..colon]), line[colon + 1..].trim_start_matches("**"));
    let is_short = name.split_whitespace().nth(5).is_none() && name.contains(char::is_alphabetic);
    let is_code =
        name.len() > 1 && !name.contains(char::is_lowercase) && rest.starts_with(char::is_lowercase);
    (is_short && (rest.is_empty() || rest.starts_with(char::is_whitespace) || is_code))
        .then_some((name, rest))
}

/// A name without bold type, brackets, remarks such as `(she/her)`, and the turn's number in Switchboard's `A.12`.
fn bare_name(label: &str) -> &str {
    let label = label.trim().trim_matches('*');
    let after_sound = label.strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    let label =
        after_sound.map_or(label, |(inside, after)| if after.trim().is_empty() { inside } else { after });
    let name = label.split(['(', '[']).next().unwrap_or_default().trim();
    name.split_once('.').filter(|(_, turn)| turn.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}

/// Whether a label looks like a name by itself: up to four words, with capitals or numbers.
pub(super) fn is_name(label: &str) -> bool {
    let is_said =
        || lists(CALLS, label) || (label.contains(' ') && label.split(' ').any(|word| lists(SPEECH, word)));
    label.starts_with(char::is_uppercase)
        && label.split_whitespace().nth(4).is_none()
        && !label.split_whitespace().any(|word| word.starts_with(char::is_lowercase))
        && !label.contains(['?', '!', '"', ';'])
        && !is_said()
}
