//! Tells transcripts and chat logs whose lines start with a time, or stand under one.
//!
//! Chapter and verse look like minutes and seconds, but count up by one and are not padded with a zero.

use diathesis_decode::lists;

use super::sentence_end::has_stop;

/// A line's time lies within this many bytes of its start.
const REACH: usize = 64;

/// Fewer whole sentences than this may start with rising numbers and be prose, as chosen verses or a diary's entries do.
const FEW: usize = 10;

/// The words that may stand beside a time, apart from names.
const BESIDE_TIMES: &str = "am pm a.m. p.m. at";

/// Two numbers around a colon.
struct Stamp {
    numbers: (u32, u32),
    /// Whether a clock could show it.
    fits_clock: bool,
    /// Whether it cannot be a verse: it has a date, a third number, `AM` or `PM`, or starts with 0.
    is_certain: bool,
}

/// Whether there is a colon between digits, so that [`is_timed`] is worth asking.
pub(super) fn may_be_timed(glance: &str) -> bool {
    glance.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'9']))
}

/// Whether three lines in ten have a time. A message or a turn may take several lines.
pub(super) fn is_timed(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let stamps = Vec::from_iter(lines().filter_map(stamp));
    if stamps.len() < 3 || stamps.len() * 10 < lines().count() * 3 {
        return false;
    }
    let count = |holds: fn(&Stamp) -> bool| stamps.iter().filter(|stamp| holds(stamp)).count();
    let steps = |holds: fn((u32, u32), (u32, u32)) -> bool| {
        stamps.windows(2).filter(|pair| holds(pair[0].numbers, pair[1].numbers)).count()
    };
    let may_be_prose = stamps.len() < FEW && lines().filter(|line| stamp(line).is_some()).all(has_stop);
    let runs_as_clock = !may_be_prose
        && count(|stamp| !stamp.fits_clock) * 10 < stamps.len()
        && steps(|last, next| next < last) * 4 < stamps.len()
        && steps(|last, next| next == (last.0, last.1 + 1)) * 3 < (stamps.len() - 1) * 2;
    runs_as_clock || count(|stamp| stamp.fits_clock && stamp.is_certain) * 2 > stamps.len()
}

/// The time that starts a line, perhaps after a date, or that ends a short heading such as a speaker's name.
fn stamp(line: &str) -> Option<Stamp> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut colons = line[..line.floor_char_boundary(REACH)].match_indices(':').map(|(at, _)| at);
    let colon = colons.find(|&at| line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit))?;
    let before = line[..colon].trim_end_matches(is_digit);
    let rest = line[colon + 1..].trim_start_matches(is_digit);
    let (first, second) = (&line[before.len()..colon], &line[colon + 1..line.len() - rest.len()]);
    let third = rest.strip_prefix([':', '.']).filter(|third| third.starts_with(is_digit));
    let after = third.unwrap_or(rest).trim_start_matches(|mark: char| is_digit(mark) || mark == '.');
    let is_beside = |word: &str| lists(BESIDE_TIMES, word.trim_end_matches([']', ')', ':', ',']));
    let has_no_word = |text: &str| !text.contains(char::is_alphabetic);
    let is_heading = || {
        before.split_whitespace().nth(5).is_none()
            && before.split_whitespace().all(|word| !word.starts_with(char::is_lowercase) || is_beside(word))
            && (after.starts_with("):")
                || after.starts_with("]:")
                || after.split_whitespace().all(|word| has_no_word(word) || is_beside(word)))
    };
    if !has_no_word(before) && !is_heading() {
        return None;
    }
    let numbers: (u16, u16) = (first.parse().ok()?, second.parse().ok()?);
    let is_dated = before.split(|letter| !is_digit(letter)).filter(|number| !number.is_empty()).count() >= 3;
    let has_half_day = after
        .split_whitespace()
        .next()
        .is_some_and(|word| lists("am pm a.m. p.m.", word.trim_end_matches([']', ')', ':', ','])));
    Some(Stamp {
        numbers: (numbers.0.into(), numbers.1.into()),
        fits_clock: second.len() == 2 && numbers.1 < 60,
        is_certain: is_dated || third.is_some() || has_half_day || numbers.0 == 0,
    })
}
