//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use memchr::memmem;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How much of the text that is not UTF-8 the detector sees.
const EVIDENCE_BYTES: usize = 64 << 10;

/// The encoding of the lines that are not UTF-8, and how many lines stand before the first.
pub(crate) struct Guess {
    pub encoding: &'static Encoding,
    pub lines_before: u64,
}

/// The text without byte-order marks. Lines in UTF-8 stay so, since joined files may mix encodings.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<Guess>) {
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let (text, guess) = match str::from_utf8(bytes) {
        Ok(text) => (Cow::Borrowed(text), None),
        Err(_) => {
            let foreign = |line: &&[u8]| str::from_utf8(line).is_err();
            let evidence = lines().filter(foreign).flat_map(from_first_foreign_word).take(EVIDENCE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&evidence.copied().collect::<Vec<_>>(), false);
            let encoding = detector.guess(None, Utf8Detection::Deny);
            let line = |line| {
                str::from_utf8(line)
                    .map_or_else(|_| encoding.decode_without_bom_handling(line).0, Cow::Borrowed)
            };
            let lines_before = lines().take_while(|line| !foreign(line)).count() as u64;
            (Cow::Owned(lines().map(line).collect()), Some(Guess { encoding, lines_before }))
        }
    };
    match memmem::find(text.as_bytes(), BYTE_ORDER_MARK.as_bytes()) {
        Some(_) => (Cow::Owned(text.replace(BYTE_ORDER_MARK, "")), guess),
        None => (text, guess),
    }
}

fn from_first_foreign_word(line: &[u8]) -> &[u8] {
    let first = line.iter().position(|byte| !byte.is_ascii()).unwrap_or_default();
    &line[line[..first].iter().rposition(u8::is_ascii_whitespace).unwrap_or_default()..]
}
