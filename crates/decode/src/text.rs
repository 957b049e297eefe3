//! Bytes to text.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::encoding::Encoding;

/// How much of the text that is not UTF-8 the detector sees.
const EVIDENCE_BYTES: usize = 64 << 10;

/// Text, and the guess that it rests on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without a leading byte-order mark. Bytes that fit no character are U+FFFD.
    pub text: Cow<'a, str>,
    /// The encoding, if it had to be guessed.
    pub guess: Option<Guess>,
}

/// The likeliest encoding of the lines that are not UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The encoding.
    pub encoding: Encoding,
    /// How many lines stand before the first such line.
    pub lines_before: u64,
}

/// The text of some bytes.
///
/// A byte-order mark decides, and then `encoding`. Without either, lines in UTF-8 stay so, since joined
/// files mix encodings, and the encoding of the other lines is guessed.
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Decoded<'_> {
    if let Some(known) = known(bytes, encoding) {
        return Decoded { text: known.decode(bytes).0, guess: None };
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        return Decoded { text, guess: None };
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let is_foreign = |line: &&[u8]| str::from_utf8(line).is_err();
    let evidence = lines().filter(is_foreign).flat_map(from_first_foreign_word).take(EVIDENCE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&evidence.copied().collect::<Vec<_>>(), false);
    let guessed = detector.guess(None, Utf8Detection::Deny);
    let line = |line| {
        str::from_utf8(line).map_or_else(|_| guessed.decode_without_bom_handling(line).0, Cow::Borrowed)
    };
    let lines_before = lines().take_while(|line| !is_foreign(line)).count() as u64;
    let guess = Guess { encoding: Encoding(guessed), lines_before };
    Decoded { text: Cow::Owned(lines().map(line).collect()), guess: Some(guess) }
}

/// Converts a stream to UTF-8, where the user or its first bytes say what it is in.
///
/// A stream that needs none is in some encoding that extends ASCII. Either way it can then be cut at line
/// ends, and each piece can go to [`decode`] with no encoding.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Transcoder(&'static encoding_rs::Encoding);

impl Transcoder {
    /// The transcoder that a stream starting with `head` needs, if any.
    pub fn new(head: &[u8], encoding: Option<Encoding>) -> Option<Self> {
        known(head, encoding).map(Self)
    }

    /// The whole stream, head and all, in UTF-8.
    pub fn read<R: Read>(self, stream: R) -> impl Read + use<R> {
        DecodeReaderBytesBuilder::new().encoding(Some(self.0)).bom_override(true).build(stream)
    }
}

/// The encoding that is given, or UTF-16, which has a byte-order mark or a zero beside each ASCII letter.
fn known(head: &[u8], given: Option<Encoding>) -> Option<&'static encoding_rs::Encoding> {
    given.map(|given| given.0).or(match head {
        // The mark of UTF-32.
        [0xff, 0xfe, 0, 0, ..] => None,
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, 1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, 0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    })
}

fn from_first_foreign_word(line: &[u8]) -> &[u8] {
    let first = line.iter().position(|byte| !byte.is_ascii()).unwrap_or_default();
    &line[line[..first].iter().rposition(u8::is_ascii_whitespace).unwrap_or_default()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes give `expect`, both whole and as a stream.
    #[track_caller]
    fn check(bytes: &[u8], encoding: &str, expect: &str) {
        let encoding = encoding.parse().ok();
        assert_eq!(decode(bytes, encoding).text, expect);
        let mut streamed = Vec::new();
        match Transcoder::new(bytes, encoding) {
            Some(transcoder) => _ = transcoder.read(bytes).read_to_end(&mut streamed).unwrap(),
            None => streamed.extend(bytes),
        }
        assert_eq!(decode(&streamed, None).text, expect);
    }

    #[test]
    fn marks_decide_then_the_user_then_the_detector() {
        check(b"\xef\xbb\xbfcaf\xc3\xa9", "", "café");
        check(b"\xef\xbb\xbfcaf\xc3\xa9", "latin1", "café");
        check(b"\xfe\xff\0c\0a\0f\0\xe9", "utf-16", "café");
        check(b"c\0a\0f\0\xe9\0", "", "café");
        check(b"caf\x8e", "macintosh", "café");
        check(b"caf\xe9 noir", "utf-8", "caf\u{fffd} noir");
        check(b"caf\xc3\xa9\ncaf\xe9 noir", "", "café\ncafé noir");
    }
}
