//! The CHAT transcripts of CHILDES and TalkBank: the words of the main tiers, with who says them.

use diathesis_decode::lists;
use diathesis_sentence::Metadata;

use super::notation::Notation;
use super::turns::{Link, Talk, Turn};
use crate::extract::blocks::Extract;
use crate::extract::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::limits::UNBROKEN_BYTES;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |_, stream| {
        Ok(Inside::Prose(by_line(
            stream,
            Transcript { talk: Talk::new(Notation::Chat), ..Transcript::default() },
        )))
    },
};

/// The fields of an `@ID` header.
const ID_FIELDS: [&str; 9] =
    ["language", "corpus", "speaker", "age", "sex", "group", "ses", "role", "education"];

/// The headers that describe a transcript.
const HEADERS: &str = "Date Languages Location Types Situation Activities";

fn recognises(start: &Start<'_>) -> bool {
    let lines = || start.text.lines().filter(|line| !line.trim().is_empty()).take(200);
    let is_main_tier = |line: &str| {
        let speaker =
            line.strip_prefix('*').and_then(|line| line.split_once(':')).map(|(speaker, _)| speaker);
        speaker.is_some_and(|speaker| {
            (1..8).contains(&speaker.len())
                && speaker.chars().all(|letter| letter.is_ascii_uppercase() || letter.is_ascii_digit())
        })
    };
    let first = lines().next().unwrap_or_default();
    ["@UTF8", "@Begin"].contains(&first.trim())
        || ((first.starts_with('@') || is_main_tier(first)) && lines().any(is_main_tier))
}

#[derive(Default)]
struct Transcript {
    /// The open tier, with its line. Its further lines start with a tab.
    tier: Option<(u64, String)>,
    talk: Talk,
    /// The speaker of the last utterance, if that was part of reported speech.
    last: Option<(String, Role)>,
    transcripts: usize,
    /// The first of the transcript's languages.
    language: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Introduction,
    Quotation,
}

impl ByLine for Transcript {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        match &mut self.tier {
            Some((_, tier)) if !text.starts_with(['@', '*', '%']) && tier.len() < UNBROKEN_BYTES => {
                tier.extend(["\n", text])
            }
            _ => {
                self.end_tier(out);
                self.tier = Some((number, text.to_owned()));
            }
        }
    }

    fn end(&mut self, out: &mut Extract) {
        self.end_tier(out);
        self.talk.finish(out);
    }
}

impl Transcript {
    fn end_tier(&mut self, out: &mut Extract) {
        let Some((line, tier)) = self.tier.take() else { return };
        let (name, content) = tier.split_once(':').unwrap_or((&tier, ""));
        if let Some(header) = name.strip_prefix('@') {
            self.header(header.trim(), content.trim(), line, out);
        } else if let Some(speaker) = name.strip_prefix('*') {
            let language = content.trim_start().strip_prefix("[- ").and_then(|rest| rest.split(']').next());
            if language.is_some_and(|language| language != "eng" && language != self.language) {
                return out.leave_out(line, content, "in another language");
            }
            self.utterance(speaker.trim(), content, line, out);
        } else if !name.starts_with('%') && !tier.trim().is_empty() {
            out.leave_out(line, &tier, "on no tier");
        }
    }

    fn header(&mut self, name: &str, content: &str, line: u64, out: &mut Extract) {
        self.talk.finish(out);
        match name {
            "Begin" => {
                self.transcripts += 1;
                self.talk = Talk::new(Notation::Chat);
                let id = if self.transcripts == 1 { String::new() } else { format!("line {line}") };
                out.start_document(id, Metadata::default());
            }
            "Participants" => {
                for participant in
                    content.split(',').map(|entry| entry.split_whitespace().collect::<Vec<_>>())
                {
                    if let [speaker, .., role] = participant[..] {
                        self.talk.describe(speaker, [("role", role)].into_iter());
                    }
                }
            }
            "ID" => {
                let fields = ID_FIELDS.into_iter().zip(content.split('|').map(str::trim));
                let speaker = content.split('|').nth(2).unwrap_or_default().trim();
                self.talk.describe(speaker, fields.filter(|(_, value)| !value.is_empty()));
            }
            _ if lists(HEADERS, name) => out.describe(&name.to_lowercase(), content),
            _ => {}
        }
        if name == "Languages" {
            content.split([',', ' ']).next().unwrap_or_default().clone_into(&mut self.language);
        }
    }

    /// `+"` starts a quotation. `+"/.` ends the words that introduce one, and `+".` those that follow one.
    fn utterance(&mut self, speaker: &str, text: &str, line: u64, out: &mut Extract) {
        let ends_in = |terminator| text.split_whitespace().any(|token| token == terminator);
        let last = std::mem::take(&mut self.last).filter(|(last, _)| last == speaker).map(|(_, role)| role);
        let mut turn = Turn { speaker: Some(speaker), line, text, ..Turn::default() };
        let is_quoted = text.split_whitespace().take(3).any(|token| token == "+\"");
        if is_quoted {
            self.talk.quote(turn, last == Some(Role::Introduction), out);
        } else {
            if ends_in("+\".") && last == Some(Role::Quotation) {
                self.talk.run_on(",\"");
                turn.link = Link::Continued;
            }
            self.talk.say(turn, out);
        }
        let role = ends_in("+\"/.").then_some(Role::Introduction).or(is_quoted.then_some(Role::Quotation));
        self.last = role.map(|role| (speaker.to_owned(), role));
    }
}
