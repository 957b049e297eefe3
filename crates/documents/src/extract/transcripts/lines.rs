//! Transcripts in plain text, whose turns start with a speaker or a time: interviews, meetings, chat logs,
//! conversation analysis and the Santa Barbara corpus.

use std::borrow::Cow;
use std::ops::Range;

use diathesis_decode::lists;
use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::has_comment;
use super::notation::Notation;
use super::prefix::{Prefixed, Stamp, is_name, seconds};
use super::turns::{DANGLING, Link, Talk, Turn};
use crate::extract::blocks::Extract;
use crate::extract::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::limits::CHUNK_BYTES;
use crate::stops::has_stop;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| start.column.is_none() && Layout::of(start).is_some(),
    open: |start, stream| {
        let layout = Layout::of(start).unwrap_or_default();
        let talk = Talk::new(layout.notation);
        Ok(Inside::Prose(by_line(stream, Transcript { layout, talk, ..Transcript::default() })))
    },
};

/// Labels of what a header says, or a letter's, an article's, a review's or a recipe's. They name no speaker.
const FIELDS: &str = "title date time location place duration length file filename recording transcript transcriber \
                      participants attendees speakers keywords summary subject from to cc sent re source author \
                      note notes id url category topic pros cons verdict rating ingredients method directions \
                      tip problem solution definition";

/// Words that open an answer or a greeting.
const RESPONSES: &str = "yes yeah no oh ok okay well um uh mhm thanks hi hello";

/// Labels that only a speaker has.
const ROLES: &str = "speaker interviewer interviewee moderator respondent participant";

const LOG_LEVELS: &str = "info debug warn warning error trace";

/// Text above the first turn is a header if it has at most this many words.
const HEADER_WORDS: usize = 60;

/// A turn that prompts an answer has at most this many words.
const PROMPT_WORDS: usize = 30;

/// What the head of a file shows about its lines.
#[derive(Default)]
struct Layout {
    notation: Notation,
    form: Form,
    /// The labels that come more than once.
    speakers: FxHashSet<String>,
    /// Whether nearly every line has a label, so that one in small letters is a name too.
    is_dense: bool,
    /// Whether names stand without a colon, on a line of their own beside a time.
    has_bare_names: bool,
    has_header: bool,
    /// Whether a time may stand in the middle of a sentence.
    is_cut_anywhere: bool,
}

/// How lines are taken apart.
#[derive(Clone, Copy, Default)]
struct Form {
    is_numbered: bool,
    is_loose: bool,
}

impl Form {
    fn parse(self, line: &str) -> Prefixed<'_> {
        let line = if self.is_numbered { without_number(line) } else { line };
        if self.is_loose { Prefixed::loosely(line) } else { Prefixed::of(line) }
    }
}

impl Layout {
    /// The layout of a file, if it is a transcript.
    fn of(start: &Start<'_>) -> Option<Self> {
        let lines = || start.text.lines().map(str::trim).filter(|line| !line.is_empty()).take(400);
        let may_have_prefix = |line: &&str| {
            line.bytes().take(64).any(|byte| byte == b':')
                || line.trim_start_matches('[').starts_with(char::is_numeric)
        };
        let prefixed = lines().filter(may_have_prefix).count();
        let may_be_strict = prefixed >= 2 && prefixed * 30 >= lines().count();
        let may_be_marked = |line: &&str| {
            matches!(line.as_bytes(), [b'Q' | b'A', b'.', ..] | [b'[', ..])
                || line.bytes().take(40).any(|byte| matches!(byte, b':' | b'-') || !byte.is_ascii())
                || !line.bytes().any(|byte| byte.is_ascii_lowercase())
        };
        let may_be_loose = || {
            let marked = lines().take(8).filter(may_be_marked);
            marked.clone().nth(2).is_some()
                && marked.filter(|line| Prefixed::loosely(line).label.is_some()).nth(2).is_some()
        };
        let layout =
            |is_loose| Self::of_lines(&Vec::from_iter(lines().map(with_plain_spaces)), is_loose, start);
        may_be_strict.then(|| layout(false)).flatten().or_else(|| may_be_loose().then(|| layout(true))?)
    }

    fn of_lines(lines: &[Cow<'_, str>], is_loose: bool, start: &Start<'_>) -> Option<Self> {
        let all = lines.len();
        let is_numbered =
            lines.iter().filter(|line| without_number(line).len() < line.len()).count() * 5 >= all * 3;
        let form = Form { is_numbered, is_loose };
        let lines = Vec::from_iter(lines.iter().map(|line| form.parse(line)));
        let is_header_of_table =
            lines[0].stamp.is_none() && lines[0].label.is_none() && lines[0].text.contains('\t');
        if is_header_of_table || lines.iter().filter(|line| line.text.contains('\t')).count() * 2 > all {
            return None;
        }
        let mut counts = FxHashMap::<&str, usize>::default();
        let may_name = |label: &str| !lists(FIELDS, label) && !label.ends_with(" said");
        let labels =
            Vec::from_iter(lines.iter().filter_map(|line| line.label).filter(|label| may_name(label)));
        labels.iter().for_each(|label| *counts.entry(label).or_default() += 1);
        let stamps = Vec::from_iter(lines.iter().filter(|line| line.stamp.is_some()));
        let mut layout = Self {
            form,
            speakers: counts
                .iter()
                .filter(|&(_, &count)| count > 1)
                .map(|(&label, _)| label.into())
                .collect(),
            is_dense: labels.len() * 10 >= all * 9,
            ..Self::default()
        };
        let is_timed = has_times(&stamps, all);
        if !is_timed && !layout.has_speakers(&labels, all) {
            return None;
        }
        layout.notation = Notation::of(lines.iter().map(|line| line.text));
        if !(is_timed
            || stamps.len() * 2 >= labels.len()
            || layout.notation.is_detailed()
            || layout.is_talk(&lines))
        {
            return None;
        }
        layout.is_cut_anywhere = is_cut_anywhere(&lines);
        let bare = lines.iter().filter(|line| line.label.is_none() && is_bare_name(line.text)).count();
        layout.has_bare_names = labels.len() < bare && bare * 3 >= stamps.len().max(3) * 2 && bare * 2 <= all;
        let first = lines.iter().position(|line| line.stamp.is_some() || layout.speaker(line).is_some())?;
        let above = lines[..first].iter().filter(|line| line.label.is_none());
        layout.has_header = above.flat_map(|line| line.text.split_whitespace()).count() <= HEADER_WORDS;
        let is_prose = || {
            let said = lines.iter().filter(|line| !(layout.has_bare_names && is_bare_name(line.text)));
            let said = String::from_iter(
                said.flat_map(|line| [line.text.split(" #0").next().unwrap_or_default(), "\n"]),
            );
            layout.notation != Notation::Plain
                || said.trim().is_empty()
                || matches!((start.readers.layout)(&said), Ok(crate::readers::Layout::Plain))
        };
        (first < 30 && is_prose()).then_some(layout)
    }

    /// Speakers come again. Where labels are few among the lines, they must also take turns.
    fn has_speakers(&self, labels: &[&str], lines: usize) -> bool {
        let again = Vec::from_iter(labels.iter().filter(|&&label| self.speakers.contains(label)));
        let changes = again.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let is_brief =
            (2..=4).contains(&lines) && labels.len() == lines && labels.iter().all(|label| is_name(label));
        if self.form.is_loose {
            return changes >= 3 && again.len() * 5 >= lines * 2;
        }
        is_brief
            || (again.len() >= 2 && again.len() * 2 >= labels.len() && labels.len() * 5 >= lines * 2)
            || (changes >= 3 && again.len() * 4 >= labels.len() * 3 && again.len() * 30 >= lines)
    }

    /// Whether labelled lines are addressed to each other, which the entries of a diary or a textbook's examples are
    /// not. One change of label in twelve must stand beside a question, a response or a transcriber's comment, or
    /// lead from a short turn with *you* to one with *I*. Labels that can only be speakers', such as `P1` and
    /// `Speaker 2`, need not show this.
    fn is_talk(&self, lines: &[Prefixed<'_>]) -> bool {
        let is_code = |label: &str| {
            let word = label.split(|mark: char| !mark.is_alphabetic()).next().unwrap_or_default();
            lists(ROLES, word) || (word.len() <= 2 && !word.contains(char::is_lowercase))
        };
        let mut turns = Vec::<(&str, String)>::new();
        for line in lines {
            match (self.speaker(line), turns.last_mut()) {
                (Some((name, text)), _) => turns.push((name, text.to_owned())),
                (None, Some((_, said))) => said.extend([" ", line.unlabelled]),
                (None, None) => {}
            }
        }
        let responds = |said: &str| {
            let (word, rest) = said.trim().split_once(' ').unwrap_or((said.trim(), ""));
            let bare = word.trim_end_matches([',', '.', '!']);
            // In *no one* and *well known*, the word is no response.
            lists(RESPONSES, bare) && (bare != word || rest.is_empty() || !lists("no well", bare))
        };
        let changes = || turns.windows(2).filter(|pair| pair[0].0 != pair[1].0);
        let exchanges = changes().filter(|pair| {
            pair.iter().any(|(_, said)| said.contains('?') || has_comment(said))
                || responds(&pair[1].1)
                || is_answered(&pair[0].1, &pair[1].1)
        });
        turns.iter().filter(|(name, _)| is_code(name)).count() * 3 > turns.len()
            || exchanges.count() * 12 >= changes().count().max(1)
    }

    /// The speaker whose turn a line starts, and their words.
    fn speaker<'a>(&self, line: &Prefixed<'a>) -> Option<(&'a str, &'a str)> {
        let Some(label) = line.label else {
            return (self.has_bare_names && is_bare_name(line.text)).then_some((line.text, ""));
        };
        // In `So: I left`, the colon may only lengthen the word.
        let is_likely = match self.notation.is_detailed() {
            true => label.len() > 1 && !label.contains(char::is_lowercase),
            false => self.is_dense || is_name(label),
        };
        let is_known = self.speakers.contains(label)
            && !(self.notation.is_detailed() && label.starts_with(char::is_lowercase));
        (is_known || (is_likely && !lists(FIELDS, label))).then_some((label, line.text))
    }
}

/// Whether a short turn speaks to a listener, who then speaks for themselves.
fn is_answered(first: &str, second: &str) -> bool {
    let has = |said: &str, words: &str| {
        said.split(|mark: char| !mark.is_alphabetic()).any(|word| lists(words, word))
    };
    first.split_whitespace().nth(PROMPT_WORDS).is_none()
        && (has(first, "you your") || first.to_lowercase().contains("tell me"))
        && has(second, "i me my we our")
}

/// Whether three lines in ten have a time. Chapter and verse look like minutes and seconds, but count up by one
/// or have no order. A few whole sentences after rising numbers may be chosen verses too.
fn has_times(timed: &[&Prefixed<'_>], lines: usize) -> bool {
    let count = |holds: &dyn Fn(&Prefixed<'_>, &Stamp<'_>) -> bool| {
        timed.iter().filter(|line| line.stamp.as_ref().is_some_and(|stamp| holds(line, stamp))).count()
    };
    let is_logged = |line: &Prefixed<'_>, stamp: &Stamp<'_>| {
        let first = line.unlabelled.trim_start_matches('[').split([' ', ']', ':']).next().unwrap_or_default();
        (stamp.is_dated && line.label.is_none()) || lists(LOG_LEVELS, first)
    };
    if timed.len() < 2 || timed.len() * 10 < lines * 3 || count(&is_logged) * 2 > timed.len() {
        return false;
    }
    let times = Vec::from_iter(timed.iter().filter_map(|line| seconds(line.stamp.as_ref()?.written)));
    let steps = |holds: fn(f64) -> bool| times.windows(2).filter(|pair| holds(pair[1] - pair[0])).count();
    let fits_clock = |stamp: &Stamp<'_>| matches!(stamp.written.as_bytes(), [.., b':', b'0'..=b'5', _]);
    let runs_as_clock = timed.len() >= 3
        && (timed.len() >= 10 || !timed.iter().all(|line| has_stop(line.text)))
        && count(&|_, stamp| !fits_clock(stamp)) * 10 < timed.len()
        && steps(|step| step < 0.0) * 4 < timed.len()
        && steps(|step| step == 1.0) * 3 < (timed.len() - 1) * 2;
    runs_as_clock || count(&|_, stamp| stamp.is_certain) * 2 > timed.len()
}

/// Lines that have stops show where their sentences end. Without stops, each line is a sentence, unless words such as
/// *the* end some of them, as in automatic captions.
fn is_cut_anywhere(lines: &[Prefixed<'_>]) -> bool {
    let said = || lines.iter().map(|line| line.text).filter(|text| !text.is_empty());
    let stops = said().filter(|text| text.split(' ').any(has_stop)).count();
    let dangling = said().filter(|text| lists(DANGLING, text.rsplit(' ').next().unwrap_or_default())).count();
    stops * 5 >= said().count() || dangling * 25 >= said().count()
}

fn with_plain_spaces(line: &str) -> Cow<'_, str> {
    if line.contains('\u{a0}') { line.replace('\u{a0}', " ").into() } else { line.into() }
}

fn is_bare_name(text: &str) -> bool {
    is_name(text) && !has_stop(text) && !text.ends_with(',')
}

/// A line without its number, and the arrow that draws attention to it.
fn without_number(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after = rest.strip_prefix(['.', ')']).unwrap_or(rest);
    match rest.len() < line.trim_start().len() && (after.is_empty() || after.starts_with([' ', '\t', '→']))
    {
        true => after.trim_start().trim_start_matches("->").trim_start_matches("=>").trim_start_matches('→'),
        false => line,
    }
}

#[derive(Default)]
struct Transcript {
    layout: Layout,
    talk: Talk,
    /// None until the first turn.
    speaker: Option<String>,
    /// The open turn.
    time: Option<Range<f64>>,
    line: u64,
    text: String,
    link: Link,
}

impl ByLine for Transcript {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        let text = &*with_plain_spaces(text);
        let line = self.layout.form.parse(text);
        let labelled = self.layout.speaker(&line);
        let text = labelled.map_or(line.unlabelled, |(_, text)| text);
        if labelled.is_some() || line.stamp.is_some() {
            self.say(out);
            let is_cut = labelled.is_none() && self.layout.is_cut_anywhere;
            self.link = if is_cut { Link::Continued } else { Link::IfUnfinished };
            self.time = line.stamp.and_then(|stamp| stamp.span);
            let speaker = self.speaker.get_or_insert_default();
            labelled.into_iter().for_each(|(name, _)| name.clone_into(speaker));
        } else if self.speaker.is_none() && self.layout.has_header && !text.is_empty() {
            return match line.label {
                Some(key) => out.describe(&key.to_lowercase(), line.text),
                None => out.leave_out(number, text, "above the first turn"),
            };
        } else if (text.is_empty() && !self.text.is_empty()) || self.text.len() > CHUNK_BYTES {
            self.say(out);
            self.link = Link::IfUnfinished;
        }
        if self.text.is_empty() {
            self.line = number;
        } else {
            self.text.push('\n');
        }
        self.text.push_str(text);
    }

    fn end(&mut self, out: &mut Extract) {
        self.say(out);
        self.talk.finish(out);
    }
}

impl Transcript {
    fn say(&mut self, out: &mut Extract) {
        let (speaker, text) = (self.speaker.as_deref().unwrap_or_default(), std::mem::take(&mut self.text));
        // The Santa Barbara corpus names sources of noise so, as in `>ENV`, and starts its notes with `$`.
        if speaker.starts_with('>') || (self.layout.notation == Notation::DuBois && text.starts_with('$')) {
            return out.leave_out(self.line, &text, "a sound or a transcriber's comment");
        }
        let (time, line, link) = (self.time.clone(), self.line, self.link);
        self.talk.say(Turn { speaker: Some(speaker), time, line, text: &text, link }, out);
    }
}
