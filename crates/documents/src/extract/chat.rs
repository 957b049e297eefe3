//! The CHAT transcripts of CHILDES and TalkBank: the words of the main tiers, with who says them.

use diathesis_decode::{excerpt, lists};
use diathesis_sentence::Metadata;
use rustc_hash::FxHashMap;

use super::blocks::{Extract, spoken_by};
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::limits::{KEYS, UNBROKEN_BYTES};
use crate::problem::Code;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |_, stream| Ok(Inside::Prose(by_line(stream, Transcript::default()))),
};

/// The fields of an `@ID` header.
const ID_FIELDS: [&str; 9] =
    ["language", "corpus", "speaker", "age", "sex", "group", "ses", "role", "education"];

/// The headers that describe a transcript.
const HEADERS: &str = "Date Languages Location Types Situation Activities";

/// What stands for speech that was not transcribed.
const UNTRANSCRIBED: &str = "xxx yyy www xx yy";

/// The ends of utterances that trail off or are interrupted.
const BROKEN_OFF: &str = "+... +..? +/. +/? +//. +//?";

/// What marks the start and end of a link to the recording.
const BULLET: char = '\u{15}';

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
    speakers: FxHashMap<String, Metadata>,
    transcripts: usize,
    /// The first of the transcript's languages.
    language: String,
}

impl ByLine for Transcript {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        match &mut self.tier {
            Some((_, tier)) if !text.starts_with(['@', '*', '%']) && tier.len() < UNBROKEN_BYTES => {
                tier.extend([" ", text])
            }
            _ => {
                self.end(out);
                self.tier = Some((number, text.to_owned()));
            }
        }
    }

    fn end(&mut self, out: &mut Extract) {
        let Some((line, tier)) = self.tier.take() else { return };
        let (name, content) = tier.split_once(':').unwrap_or((&tier, ""));
        if let Some(header) = name.strip_prefix('@') {
            self.header(header.trim(), content.trim(), line, out);
        } else if let Some(speaker) = name.strip_prefix('*') {
            let language = content.trim_start().strip_prefix("[- ").and_then(|rest| rest.split(']').next());
            if language.is_some_and(|language| language != "eng" && language != self.language) {
                return out.leave_out(line, content, "in another language");
            }
            out.start_turn(self.speakers.get(speaker).cloned().unwrap_or_else(|| spoken_by(speaker)));
            let words = utterance(content, line, out);
            out.write_at(line, &words);
            out.end_block();
        } else if !name.starts_with('%') && !tier.trim().is_empty() {
            out.leave_out(line, &tier, "on no tier");
        }
    }
}

impl Transcript {
    fn header(&mut self, name: &str, content: &str, line: u64, out: &mut Extract) {
        match name {
            "Begin" => {
                self.transcripts += 1;
                self.speakers.clear();
                let id = if self.transcripts == 1 { String::new() } else { format!("line {line}") };
                out.start_document(id, Metadata::default());
            }
            "Participants" => {
                for participant in
                    content.split(',').map(|entry| entry.split_whitespace().collect::<Vec<_>>())
                {
                    if let [speaker, .., role] = participant[..] {
                        self.describe(speaker, [("role", role)].into_iter());
                    }
                }
            }
            "ID" => {
                let fields = ID_FIELDS.into_iter().zip(content.split('|').map(str::trim));
                let speaker = content.split('|').nth(2).unwrap_or_default().trim();
                self.describe(speaker, fields.filter(|(_, value)| !value.is_empty()));
            }
            _ if lists(HEADERS, name) => out.describe(&name.to_lowercase(), content),
            _ => {}
        }
        if name == "Languages" {
            content.split([',', ' ']).next().unwrap_or_default().clone_into(&mut self.language);
        }
    }

    fn describe<'a>(&mut self, speaker: &str, fields: impl Iterator<Item = (&'a str, &'a str)>) {
        if self.speakers.len() < KEYS {
            let metadata = self.speakers.entry(speaker.to_owned()).or_insert_with(|| spoken_by(speaker));
            fields.for_each(|(key, value)| metadata.insert(key, value));
        }
    }
}

/// The words of a main tier as plain text, or none if some are missing.
fn utterance(tier: &str, line: u64, out: &mut Extract) -> String {
    let tier: String = tier.split(BULLET).step_by(2).collect::<Vec<_>>().join(" ");
    let (mut words, mut rest) = (Vec::<String>::new(), tier.trim());
    // Where each open `<` started, and where the word or group starts that a code in brackets would be about.
    let (mut groups, mut scope, mut is_broken_off) = (Vec::new(), 0, false);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '[' => rest.find(']').map_or(rest.len(), |end| end + 1),
            '<' | '>' => 1,
            // `+<` marks an overlap, and opens no group.
            '+' => rest.find(char::is_whitespace).unwrap_or(rest.len()),
            _ => rest
                .find(|next: char| next.is_whitespace() || matches!(next, '[' | '<' | '>'))
                .unwrap_or(rest.len()),
        };
        let token = &rest[..length];
        rest = rest[length..].trim_start();
        match token {
            "<" => groups.push(words.len()),
            ">" => scope = groups.pop().unwrap_or(scope).min(words.len()),
            "[/]" | "[//]" | "[///]" | "[/-]" | "[/?]" | "[e]" => {
                let dropped = words.split_off(scope).join(" ");
                out.report(
                    Code::Disfluency,
                    line,
                    format_args!("{} is taken back or excluded by {token}", excerpt(&dropped)),
                );
            }
            _ if token.starts_with("[:") => {
                words.truncate(scope);
                words.extend(token.trim_matches(['[', ':', ']']).split_whitespace().filter_map(word));
            }
            _ if first == '[' || is_pause(token) => {}
            _ => {
                scope = words.len();
                is_broken_off |= lists(BROKEN_OFF, token);
                words.extend(word(token));
            }
        }
    }
    let is_missing = |word: &String| lists(UNTRANSCRIBED, word.trim_end_matches(['.', '?', '!', ',', ';']));
    let has_gap = words.iter().any(is_missing);
    let has_words = words.iter().any(|word| word.contains(char::is_alphanumeric) && !is_missing(word));
    match (has_words, has_gap, is_broken_off) {
        (true, false, false) => return words.join(" "),
        (true, ..) => {
            let fault = if has_gap { "has words that were not transcribed" } else { "is broken off" };
            out.report(Code::Gap, line, format_args!("{} {fault}", excerpt(tier.trim())));
        }
        (false, true, _) => out.leave_out(line, &tier, "speech that was not transcribed"),
        (false, false, _) => {}
    }
    String::new()
}

/// `(.)`, `(...)` and `(1.5)`.
fn is_pause(token: &str) -> bool {
    token.starts_with('(') && token.ends_with(')') && !token.contains(char::is_alphabetic)
}

/// A token in ordinary spelling, unless it is a sound, a fragment, an unsaid word or a link between utterances.
fn word(token: &str) -> Option<String> {
    match token.chars().next()? {
        '&' | '0' => return None,
        '+' => {
            return token
                .chars()
                .next_back()
                .filter(|last| matches!(last, '.' | '?' | '!'))
                .map(String::from);
        }
        '‡' | '„' => return Some(",".to_owned()),
        _ => {}
    }
    let bare = token.trim_end_matches(['.', '?', '!', ',', ';']);
    // Stuttered sounds stand between arrows, and a form's marker or part of speech follows `@` or `$`.
    let spoken = bare.split(['@', '$']).next().unwrap_or_default().split('↫').step_by(2).flat_map(str::chars);
    let letters = spoken.filter_map(|letter| match letter {
        '+' | '_' => Some(' '),
        '\'' | '’' | '-' | '“' | '”' | '"' => Some(letter),
        // Marks of stress and length count as letters in Unicode.
        'ˈ' | 'ˌ' | 'ː' | 'ʔ' => None,
        _ => letter.is_alphanumeric().then_some(letter),
    });
    Some(letters.chain(token[bare.len()..].chars()).collect::<String>())
        .filter(|word| !matches!(word.trim(), "" | "-"))
}
