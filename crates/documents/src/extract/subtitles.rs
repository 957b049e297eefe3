//! SubRip, WebVTT and SubViewer: what is said, without times, styles, sounds and songs.
//!
//! A sentence may run from one cue into the next.

use std::mem::take;

use diathesis_decode::{excerpt, lists};

use super::blocks::{Extract, spoken_by};
use super::rolling::{Line, Rolling};
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |start, stream| {
        let mut subtitles = Subtitles { is_labelled: is_labelled(start.text), ..Subtitles::default() };
        subtitles.rolling.is_rolling = is_rolling(start.text);
        Ok(Inside::Prose(by_line(stream, subtitles)))
    },
};

/// No sentence runs over a silence of this many seconds.
pub(super) const LONGEST_PAUSE: f64 = 5.0;

/// A cue is dealt with once it has this many lines, even if it goes on.
const CUE_LINES: usize = 50;

/// The words that stand before `by` in a credit.
const CREDITS: &str = "subtitle subtitles subtitled subs caption captions captioned captioning sync synced \
                       synchronized resync resynced corrected corrections english original and & /";

/// Words that show capitals before a colon to be said, and not to be a name.
const SPEECH: &str = "I YOU HE SHE IT WE THEY ME US HIM THEM THIS THAT HERE IS ARE WAS SAY SAYS SAID TOLD ASKED \
                      I'M IT'S HERE'S THAT'S";
const CALLS: &str = "OK NOTE LISTEN LOOK REMEMBER WARNING";

fn recognises(start: &Start<'_>) -> bool {
    let mut lines = start.text.lines().filter(|line| !line.trim().is_empty());
    start.text.trim_start().starts_with("WEBVTT") || lines.by_ref().take(3).any(|line| times(line).is_some())
}

/// Whether the cues show words again throughout. YouTube's automatic captions, which time each word, do.
fn is_rolling(head: &str) -> bool {
    let (mut subtitles, mut out) = (Subtitles::default(), Extract::default());
    head.lines().zip(1..).for_each(|(text, number)| subtitles.line(number, text, &mut out));
    subtitles.end(&mut out);
    head.contains("><c>") || subtitles.rolling.has_mostly_rolled()
}

/// The start and end on a cue's line of times, in seconds.
fn times(line: &str) -> Option<(f64, f64)> {
    let seconds = |time: &str| {
        let time = time
            .split_whitespace()
            .next()
            .filter(|time| time.contains(':') && time.starts_with(|first: char| first.is_ascii_digit()))?;
        time.replace(',', ".")
            .split(':')
            .try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
    };
    let is_bare = || line.len() < 30 && line.matches('.').count() == 2 && !line.trim().contains(' ');
    let (start, end) = line.split_once("-->").or_else(|| line.split_once(',').filter(|_| is_bare()))?;
    seconds(start).zip(seconds(end))
}

#[derive(Default)]
struct Subtitles {
    rolling: Rolling,
    /// Whether each cue starts with its speaker's name and a colon, as in transcripts of meetings.
    is_labelled: bool,
    /// The lines since the last times, each with whether a blank line came before it.
    lines: Vec<(u64, String, bool)>,
    after_blank: bool,
    /// Whether the lines are a header, a note or a style, until the next times.
    is_aside: bool,
    /// When the last cue ends.
    last_end: Option<f64>,
    /// Whether the last text ended in dots, which are held back in case the sentence goes on.
    dots: Option<u64>,
    /// The bracket that will end the open caption.
    closer: Option<char>,
}

impl ByLine for Subtitles {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        let text = text.trim();
        let after_blank = std::mem::replace(&mut self.after_blank, text.is_empty());
        if let Some((start, end)) = times(text) {
            // The line above the times names the cue.
            let is_name = |(_, text, after_blank): &mut (u64, String, bool)| {
                *after_blank || text.parse::<u64>().is_ok()
            };
            if !after_blank {
                self.lines.pop_if(is_name);
            }
            self.cue(out);
            let pause = self.last_end.replace(end).map_or(0.0, |last| start - last);
            if pause > LONGEST_PAUSE {
                self.end_sentence(out);
            }
            self.rolling.start_cue(pause, end - start);
            self.is_aside = false;
        } else if after_blank
            && matches!(text.split_whitespace().next(), Some("NOTE" | "STYLE" | "REGION" | "WEBVTT"))
        {
            self.is_aside = true;
        } else if !text.is_empty() && !self.is_aside && self.last_end.is_some() {
            if self.lines.len() == CUE_LINES {
                self.cue(out);
            }
            // Automatic captions start with a line of white space.
            self.lines.push((
                number,
                text.to_owned(),
                after_blank && !(self.rolling.is_rolling && self.lines.is_empty()),
            ));
        }
    }

    fn end(&mut self, out: &mut Extract) {
        self.lines.pop_if(|(_, text, after_blank)| *after_blank && text.parse::<u64>().is_ok());
        self.cue(out);
        self.end_sentence(out);
    }
}

impl Subtitles {
    fn cue(&mut self, out: &mut Extract) {
        let mut in_song = false;
        self.closer = None;
        let (numbers, lines): (Vec<u64>, Vec<Line>) = (take(&mut self.lines).into_iter())
            .map(|(number, styled, _)| (number, Line { text: without_styles(&styled), styled }))
            .filter(|(_, line)| !line.text.is_empty() || voice(&line.styled).is_some())
            .unzip();
        let (shown, is_doubtful) = self.rolling.shown(&lines);
        for (index, (number, line)) in numbers.into_iter().zip(&lines).enumerate() {
            if index < shown.lines {
                out.leave_out(number, &line.text, "shown again");
                continue;
            }
            let (old, text) = line.text.split_at(if index == shown.lines { shown.bytes } else { 0 });
            if !old.is_empty() {
                out.leave_out(number, old, "shown again");
            } else if is_doubtful && index == 0 {
                let text = excerpt(text);
                out.report(
                    Code::Guess,
                    number,
                    format_args!("{text} repeats the last cue, and was read as said again"),
                );
            }
            let notes = line.text.matches(['♪', '♫']).count()
                + usize::from(line.text.starts_with("# "))
                + usize::from(line.text.ends_with(" #"));
            if notes > 0 || in_song {
                out.leave_out(number, text, "music");
            } else if is_credit(text) {
                out.leave_out(number, text, "a credit");
            } else {
                let is_closed_below =
                    |closer| lines[index + 1..].iter().any(|line| line.text.contains(closer));
                let said = self.without_captions(text, is_closed_below, number, out);
                self.say(&said, voice(&line.styled), index == 0 && old.is_empty(), number, out);
            }
            in_song ^= notes % 2 == 1;
        }
        self.rolling.end_cue(lines);
    }

    fn say(&mut self, text: &str, voice: Option<&str>, starts_cue: bool, line: u64, out: &mut Extract) {
        let unmarked = text.trim().trim_start_matches(['-', '–', '—', '>', ' ']);
        let is_new_turn = unmarked.len() < text.trim().len() && !text.trim().starts_with("--");
        let label = label(unmarked).filter(|(name, _)| is_name(name) || (self.is_labelled && starts_cue));
        let said = label.map_or(unmarked, |(_, said)| said).trim_start_matches(':').trim();
        let speaker = voice.or(label.map(|(name, _)| name));
        if is_new_turn || speaker.is_some_and(|speaker| !out.is_turn_of(speaker.trim())) {
            self.end_sentence(out);
            out.start_turn(spoken_by(speaker.unwrap_or_default()));
        }
        let resumed = said.trim_start_matches(['.', '…', ' ']);
        if resumed.is_empty() {
            return;
        }
        if self.dots.is_some() && resumed.len() == said.len() && !said.starts_with(char::is_lowercase) {
            self.end_sentence(out);
        }
        let kept = resumed.strip_suffix("...").or_else(|| resumed.strip_suffix('…'));
        out.end_line();
        out.write_at(line, kept.unwrap_or(resumed));
        self.dots = kept.map(|_| line);
    }

    /// Sounds stand in square or round brackets, which may close on the cue's next line.
    fn without_captions(
        &mut self,
        mut text: &str,
        is_closed_below: impl Fn(char) -> bool,
        line: u64,
        out: &mut Extract,
    ) -> String {
        let mut said = String::new();
        loop {
            if let Some(closer) = self.closer {
                let Some((_, rest)) = text.split_once(closer) else { return said };
                (text, self.closer) = (rest, None);
            }
            let Some(start) = text.find(['[', '(']) else { return said + text };
            said.push_str(&text[..start]);
            let closer = if text[start..].starts_with('[') { ']' } else { ')' };
            if !text[start..].contains(closer) && !is_closed_below(closer) {
                return said + &text[start..];
            }
            out.leave_out(
                line,
                text[start..].split_inclusive(closer).next().unwrap_or_default(),
                "a sound caption",
            );
            (text, self.closer) = (&text[start..], Some(closer));
        }
    }

    fn end_sentence(&mut self, out: &mut Extract) {
        if let Some(line) = self.dots.take() {
            out.write_at(line, "...");
        }
        out.end_block();
    }
}

/// Whether the text before a colon is a speaker's name, which subtitles write in capitals.
fn is_name(text: &str) -> bool {
    text.len() < 30
        && text.starts_with(char::is_uppercase)
        && !text.contains(char::is_lowercase)
        && !lists(CALLS, text)
        && !(text.contains(' ') && text.split(' ').any(|word| lists(SPEECH, word)))
}

/// The few words before a colon that may name a speaker, and what follows.
fn label(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(':')?;
    let is_short =
        name.len() < 60 && name.split_whitespace().nth(5).is_none() && name.contains(char::is_alphabetic);
    (is_short && (rest.is_empty() || rest.starts_with(' '))).then_some((name.trim(), rest))
}

fn is_labelled(head: &str) -> bool {
    let firsts = || head.lines().zip(head.lines().skip(1)).filter(|(above, _)| times(above.trim()).is_some());
    let labelled = firsts().filter(|(_, first)| label(first.trim_end()).is_some()).count();
    labelled > 1 && labelled * 3 >= firsts().count() * 2
}

/// Whether a line names the makers of the subtitles, as `Synced and corrected by ...` does.
fn is_credit(line: &str) -> bool {
    let line = line.trim_start_matches(|mark: char| !mark.is_alphabetic());
    let lower = line.to_lowercase();
    let is_work = |(work, _): (&str, &str)| {
        work.split([' ', ',']).all(|word| word.is_empty() || lists(CREDITS, word))
            && (line.starts_with(char::is_uppercase) || work.contains("sync") || work.contains("sub"))
    };
    lower.contains("opensubtitles")
        || lower.split_once(" by ").or_else(|| lower.split_once(" by:")).is_some_and(is_work)
}

/// The speaker in WebVTT's `<v Name>`.
fn voice(line: &str) -> Option<&str> {
    let (_, tag) = line.split_once("<v").filter(|(_, tag)| tag.starts_with([' ', '.']))?;
    Some(tag.split_once('>')?.0.split_once(' ')?.1)
}

/// A line without `<i>`, `<00:01.000>`, `{\an8}` and the like, and without the readings in `<rt>`.
fn without_styles(line: &str) -> String {
    let (mut text, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(['<', '{']) {
        let (before, tag) = rest.split_at(start);
        text.push_str(before);
        let length = tag[1..]
            .find(['<', '{', '>', '}'])
            .map(|end| end + 2)
            .filter(|&length| tag[..length].ends_with(['>', '}']));
        rest = match length.filter(|_| !tag[1..].starts_with(' ')) {
            Some(length) if tag.starts_with("<rt>") => {
                &tag[tag[length..].find('<').map_or(tag.len(), |end| length + end)..]
            }
            Some(length) => &tag[length..],
            None => {
                text.push_str(&tag[..1]);
                &tag[1..]
            }
        };
    }
    let text =
        (text + rest).replace("\\N", " ").replace("\\h", " ").replace("&gt;", ">").replace("&nbsp;", " ");
    text.trim().to_owned()
}
