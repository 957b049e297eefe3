//! SubRip, WebVTT and SubViewer: what is said, without times, styles, sounds and songs.
//!
//! A sentence may run from one cue into the next.

use std::mem::take;
use std::ops::Range;

use diathesis_decode::{excerpt, lists};

use super::notation::Notation;
use super::prefix::{is_name, label, seconds};
use super::rolling::{Line, Rolling};
use super::turns::{Link, Talk, Turn};
use crate::extract::blocks::Extract;
use crate::extract::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |start, stream| {
        let mut subtitles = Subtitles { talk: Talk::new(Notation::Captions), ..Subtitles::default() };
        (subtitles.is_labelled, subtitles.has_name_lines) = labels(start.text);
        subtitles.rolling.is_rolling = is_rolling(start.text);
        Ok(Inside::Prose(by_line(stream, subtitles)))
    },
};

/// A cue is dealt with once it has this many lines, even if it goes on.
const CUE_LINES: usize = 50;

/// The words that stand before `by` in a credit.
const CREDITS: &str = "subtitle subtitles subtitled subs caption captions captioned captioning sync synced \
                       synchronized resync resynced corrected corrections english original and & /";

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
        let is_clock =
            |time: &&str| time.contains(':') && time.starts_with(|first: char| first.is_ascii_digit());
        seconds(time.split_whitespace().next().filter(is_clock)?)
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
    /// Whether that name stands on a line of its own, without a colon.
    has_name_lines: bool,
    /// The lines since the last times, each with whether a blank line came before it.
    lines: Vec<(u64, String, bool)>,
    after_blank: bool,
    /// Whether the lines are a header, a note or a style, until the next times.
    is_aside: bool,
    /// The times of the open cue.
    time: Option<Range<f64>>,
    talk: Talk,
    /// Who was named after the last `>>`, which marks every change of speaker where it is used.
    announced: Option<String>,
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
            let pause = self.time.replace(start..end).map_or(0.0, |last| start - last.end);
            self.rolling.start_cue(pause, end - start);
            self.is_aside = false;
        } else if after_blank
            && matches!(text.split_whitespace().next(), Some("NOTE" | "STYLE" | "REGION" | "WEBVTT"))
        {
            self.is_aside = true;
        } else if !text.is_empty() && !self.is_aside && self.time.is_some() {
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
        self.talk.finish(out);
    }
}

impl Subtitles {
    fn cue(&mut self, out: &mut Extract) {
        let (mut in_song, mut turns) = (false, Vec::new());
        let (numbers, lines): (Vec<u64>, Vec<Line>) = (take(&mut self.lines).into_iter())
            .flat_map(|(number, styled, _)| by_voice(&styled).into_iter().map(move |styled| (number, styled)))
            .map(|(number, styled)| (number, Line { text: without_styles(&styled), styled }))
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
                self.add(&mut turns, number, text, line, index == 0 && old.is_empty());
            }
            in_song ^= notes % 2 == 1;
        }
        for Said { speaker, line, text, link, .. } in &turns {
            let (speaker, time) = (speaker.as_deref(), self.time.clone());
            self.talk.say(Turn { speaker, time, line: *line, text, link: *link }, out);
        }
        self.rolling.end_cue(lines);
    }

    /// Adds the new `text` of a line to the turns of its cue. A name holds to the end of the cue and of its sentence.
    fn add(&mut self, turns: &mut Vec<Said>, number: u64, text: &str, line: &Line, starts_cue: bool) {
        let unmarked = text.trim().trim_start_matches(['-', '–', '—', '>', ' ']);
        let has_dash = unmarked.len() < text.trim().len() && !text.trim().starts_with("--");
        let is_speaker = |name: &str| {
            (is_name(name) && !name.contains(char::is_lowercase)) || (self.is_labelled && starts_cue)
        };
        let label = label(unmarked).filter(|(name, _)| is_speaker(name));
        let label = label.or((self.has_name_lines && starts_cue).then_some((unmarked, "")));
        let (named, text) =
            (voice(&line.styled).or(label.map(|(name, _)| name)), label.map_or(unmarked, |(_, said)| said));
        if line.text.starts_with(">>") || named.is_some() {
            self.announced = named.filter(|_| line.text.starts_with(">>")).map(String::from);
        }
        let closes_voice = line.styled.contains("</v>");
        let is_other = has_dash || !turns.is_empty();
        match turns.last_mut() {
            Some(last) if !has_dash && named.is_none() && !last.is_closed => {
                last.text.extend([if number > last.last_line { "\n" } else { " " }, text]);
                (last.last_line, last.is_closed) = (number, closes_voice);
            }
            _ => turns.push(Said {
                speaker: named
                    .or(self.announced.as_deref())
                    .or(is_other.then_some(""))
                    .map(|name| name.trim().into()),
                link: if has_dash { Link::New } else { Link::Continued },
                line: number,
                last_line: number,
                text: text.into(),
                is_closed: closes_voice,
            }),
        }
    }
}

/// A turn within a cue.
struct Said {
    speaker: Option<String>,
    link: Link,
    line: u64,
    last_line: u64,
    text: String,
    is_closed: bool,
}

/// Whether two thirds of the cues start with a name and a colon, and whether with a recurring name alone on its line.
fn labels(head: &str) -> (bool, bool) {
    let lines = Vec::from_iter(head.lines().map(str::trim).take(400));
    let cues = || {
        lines
            .windows(2)
            .zip(2..)
            .filter(|(pair, _)| times(pair[0]).is_some())
            .map(|(pair, next)| (pair[1], next))
    };
    let is_most = |count: usize| count > 1 && count * 3 >= cues().count() * 2;
    let is_name_line = |&(first, next): &(&str, usize)| {
        is_name(first)
            && first.contains(char::is_lowercase)
            && first.ends_with(char::is_alphanumeric)
            && lines.get(next).is_some_and(|next| !next.is_empty())
            && cues().filter(|(other, _)| *other == first).count() > 1
    };
    (
        is_most(cues().filter(|(first, _)| label(first).is_some()).count()),
        is_most(cues().filter(is_name_line).count()),
    )
}

/// A line, cut before each voice that it opens after the first words.
fn by_voice(line: &str) -> Vec<String> {
    let starts = line
        .match_indices("<v")
        .map(|(at, _)| at)
        .filter(|&at| at > 0 && line[at + 2..].starts_with([' ', '.']));
    let cuts = Vec::from_iter([0].into_iter().chain(starts).chain([line.len()]));
    cuts.windows(2).map(|cut| line[cut[0]..cut[1]].to_owned()).collect()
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
