//! Whether text looks like prose. Markup, code, logs, tables and word lists would give numbers too, but wrong ones.

use diathesis_documents::Reason;

use super::kind::Kind;
use super::sentence_end::has_stop;
use super::stray_tags::{has_tags, may_have_tags};

/// Text with tags among its words. Reading it as it stands is no remedy.
pub(super) const ANNOTATED: Kind = Kind {
    formats: &[],
    recognises: |head| why_not_prose(head.text) == Some(TAGGED),
    open: |_| {
        let remedy = "write it as word/TAG, or with a word and its tag on each line";
        Err(Reason::StrayTags
            .refusal(format!("it is {TAGGED}; {remedy}. If it is prose after all, pass --format text")))
    },
};

/// How much of the start and of the middle is looked at first.
const GLANCE_BYTES: usize = 1 << 10;

/// How lines of code start.
const CODE_STARTS: [&str; 14] = [
    "#!",
    "#include",
    "#define",
    "//",
    "/*",
    "import ",
    "def ",
    "library(",
    "package ",
    "\\begin{",
    "\\end{",
    "\\usepackage",
    "\\documentclass",
    "\\section",
];

const LOG_LEVELS: [&str; 6] = ["INFO", "DEBUG", "WARN", "WARNING", "ERROR", "TRACE"];

/// What the text is instead, if it is not prose.
pub(crate) fn why_not_prose(text: &str) -> Option<&'static str> {
    let start = text.trim_start();
    if start.starts_with("{\\rtf") {
        return Some("RTF");
    } else if start.starts_with("<?xml")
        || (start.starts_with('<') && (start.contains("</") || start.contains("/>")))
    {
        return Some(MARKUP);
    } else if start
        .strip_prefix(['{', '['])
        .is_some_and(|rest| rest.trim_start().starts_with(['{', '[']) || rest.contains("\":"))
        && start.trim_end().ends_with(['}', ']'])
    {
        return Some("JSON without records");
    } else if start.starts_with("[Script Info]") {
        return Some("SubStation subtitles, which can be saved as SRT");
    } else if ["#!/", "\\documentclass", "\\begin{"].iter().any(|opening| start.starts_with(opening)) {
        return Some(CODE);
    }
    let glance = &text[..text.floor_char_boundary(GLANCE_BYTES)];
    if ["{F ", "{D ", "{C ", "{E "].iter().map(|mark| glance.matches(mark).count()).sum::<usize>() > 1 {
        return Some("speech with Switchboard's marks of disfluency, such as `{F uh }`");
    }
    // A few lines of prose may stand above anything.
    let middle = text.floor_char_boundary(text.len() / 2);
    let middle = &text[middle..text.floor_char_boundary(middle + GLANCE_BYTES)];
    if (may_have_tags(glance) || may_have_tags(middle)) && has_tags(text) {
        return Some(TAGGED);
    }
    let is_plain = is_plainly_prose(glance) && is_plainly_prose(middle);
    if is_plain { None } else { Counts::of(text).verdict() }
}

/// Long lines of short words, with hardly a digit or symbol. It spares most files the closer look.
fn is_plainly_prose(text: &str) -> bool {
    fn count(text: &str, test: impl Fn(u8) -> bool) -> usize {
        // Sums of single bytes are added sixteen at a time.
        let of_part = |part: &[u8]| part.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(test(byte).into()));
        text.as_bytes().chunks(128).map(of_part).map(usize::from).sum()
    }
    let digits = count(text, |byte| byte.is_ascii_digit() | (byte == b':') | (byte == b'('));
    let symbols = count(text, |byte| b"=<{|\t_/\\".iter().fold(false, |is, &symbol| is | (byte == symbol)));
    let (spaces, lines) = (count(text, |byte| byte == b' '), count(text, |byte| byte == b'\n'));
    (digits + 4 * symbols) * 20 < text.len()
        && spaces >= 7 * lines
        && (4..10).contains(&(text.len() / spaces.max(1)))
}

pub(super) const MARKUP: &str = "XML or other markup of an unknown kind";
const CODE: &str = "code, LaTeX or settings";
const TAGGED: &str = "text with part-of-speech tags in an unknown layout";

/// How many tokens and lines there are of each sort.
#[derive(Debug, Default)]
struct Counts {
    /// Tokens that hold a letter or digit, and those of them that are ordinary words.
    tokens: usize,
    words: usize,
    tags: usize,
    lines: usize,
    code: usize,
    logged: usize,
    /// Lines of at most one word or name, and lines of several cells.
    lone: usize,
    celled: usize,
    /// Lines that end in a word in capitals, as a tag is, after fewer than seven others.
    labelled: usize,
}

impl Counts {
    fn of(text: &str) -> Self {
        let mut counts = Self::default();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (mut tokens, mut words, mut last) = (0, 0, "");
            for token in line.split_ascii_whitespace() {
                let core = token.trim_matches(|letter: char| letter.is_ascii_punctuation());
                counts.tags +=
                    usize::from(token.contains("</") || token.ends_with("/>") || token.contains("=\""));
                if !core.is_empty() {
                    (tokens, words, last) = (tokens + 1, words + usize::from(is_word(core)), core);
                }
            }
            let is_open = !has_stop(line);
            let is_label = last != "I"
                && last.contains(char::is_uppercase)
                && !last.contains(char::is_lowercase)
                && line.contains(char::is_lowercase);
            let is_name = || {
                line.contains(char::is_lowercase)
                    && !line.split(' ').any(|word| word.starts_with(char::is_lowercase))
            };
            counts.lines += 1;
            counts.tokens += tokens;
            counts.words += words;
            counts.code += usize::from(is_code(line, tokens));
            counts.logged += usize::from(words > 0 && is_logged(line));
            counts.lone +=
                usize::from(is_open && tokens <= 4 && line.len() < 60 && (words <= 1 || is_name()));
            counts.celled += usize::from(line.matches('|').count() > 1 || line.matches('\t').count() > 1);
            counts.labelled += usize::from(is_open && (2..=7).contains(&tokens) && is_label);
        }
        counts
    }

    fn verdict(&self) -> Option<&'static str> {
        let share = |lines: usize, tenths: usize| lines >= 2 && lines * 10 >= self.lines * tenths;
        if self.tags >= 3 && self.tags * 8 >= self.tokens {
            Some(MARKUP)
        } else if share(self.logged, 6) {
            Some("a log, or has a time on each line")
        } else if share(self.code, 4) {
            Some(CODE)
        } else if share(self.celled, 7)
            || (self.lines >= 5 && share(self.labelled + self.lone, 9) && share(self.labelled, 5))
        {
            Some("a table")
        } else if self.lines >= 3 && share(self.lone, if self.lines < 50 { 9 } else { 8 }) {
            Some("a list of words or numbers")
        } else if self.tokens >= 5 && self.words * 6 < self.tokens {
            Some("numbers or symbols, with hardly a word")
        } else {
            None
        }
    }
}

/// Whether a token without its outer punctuation is made of letters, not too many, and perhaps a number.
fn is_word(core: &str) -> bool {
    let is_letter = |byte: u8| {
        byte.is_ascii_alphabetic()
            || matches!(byte, b'-' | b'\'' | b'.' | b',' | b'!' | b'?')
            || !byte.is_ascii()
    };
    let letters = core.trim_end_matches(|last: char| last.is_ascii_digit());
    letters.bytes().all(is_letter)
        && letters.contains(char::is_alphabetic)
        && (core.len() <= 40 || !core.is_ascii())
}

fn is_code(line: &str, tokens: usize) -> bool {
    // A call has no space before its bracket, and verse that ends in a semicolon has no call.
    let has_call = || {
        line.as_bytes()
            .windows(2)
            .any(|pair| pair[1] == b'(' && (pair[0].is_ascii_alphanumeric() || pair[0] == b'!'))
    };
    let is_name = |name: &str| {
        !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.$[]\"".contains(&byte))
    };
    let assigns = || {
        ["=", "<-"].iter().any(|sign| {
            line.split_once(sign).is_some_and(|(name, _)| {
                name.split_whitespace().count() <= 3
                    && name.split_whitespace().next_back().is_some_and(is_name)
            })
        })
    };
    let is_setting = || {
        tokens <= 3
            && line.split_once(':').is_some_and(|(key, _)| {
                is_name(key.trim_start_matches("- "))
                    && !key.contains(char::is_uppercase)
                    && key.contains(char::is_lowercase)
            })
    };
    if has_stop(line) {
        return false;
    }
    line.ends_with(['{', '}'])
        || CODE_STARTS.iter().any(|start| line.starts_with(start))
        || (line.ends_with([';', ')', ':']) && has_call())
        || assigns()
        || is_setting()
}

fn is_logged(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(48)];
    let is_time = |bytes: &[u8]| {
        matches!(bytes, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9'])
    };
    let first = start.trim_start_matches('[').split([' ', ']', ':']).next().unwrap_or_default();
    // Aligned transcripts start each line with two times in seconds.
    let is_seconds =
        |token: &&str| token.contains('.') && token.parse::<f64>().is_ok() && !token.ends_with('.');
    let is_aligned = start.starts_with(|first: char| first.is_ascii_digit())
        && start.split_ascii_whitespace().take(2).filter(is_seconds).count() == 2;
    is_aligned || LOG_LEVELS.contains(&first) || start.as_bytes().windows(7).any(is_time)
}
