//! Example sentences, cut into plain and marked pieces.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

/// How much of a verb's sentence, and of its source, a page shows.
pub(crate) const SENTENCE_BYTES: usize = 240;
pub(crate) const SOURCE_BYTES: usize = 80;

/// Of a long path, the end says most.
pub(crate) fn short_source(source: &str) -> Cow<'_, str> {
    let cut = source.ceil_char_boundary(source.len().saturating_sub(SOURCE_BYTES));
    if cut > 0 { format!("…{}", &source[cut..]).into() } else { source.into() }
}

/// A marked stretch of a sentence.
#[derive(Debug, Clone)]
pub(crate) struct Span<'a> {
    pub bytes: Range<usize>,
    /// What to call it. The verb has no label.
    pub label: Cow<'a, str>,
}

/// A stretch that lies within the same spans throughout.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    pub marked: bool,
    pub verb: bool,
    /// The labels of the spans that end here.
    pub label: Cow<'a, str>,
}

/// Cuts `text` at the edges of the spans, which may overlap. Of a longer text, about `most` bytes around
/// the verb are kept. A span that does not lie in the text is left unmarked.
pub(crate) fn pieces<'a>(text: &'a str, spans: &'a [Span<'a>], most: usize) -> Vec<Piece<'a>> {
    let spans = || spans.iter().filter(|span| text.get(span.bytes.clone()).is_some());
    let verb = spans().find(|span| span.label.is_empty()).map_or(0, |span| span.bytes.start);
    let kept = window(text, verb, most);
    let inside = |edge: usize| edge.clamp(kept.start, kept.end);
    let mut edges = Vec::with_capacity(16);
    edges.extend(spans().flat_map(|span| [span.bytes.start, span.bytes.end]).map(inside));
    edges.extend([kept.start, kept.end]);
    edges.sort_unstable();
    edges.dedup();
    let piece = |edges: &[usize]| {
        let (start, end) = (edges[0], edges[1]);
        let mut piece = Piece { text: &text[start..end], ..Piece::default() };
        for Span { bytes, label } in spans().filter(|span| span.bytes.start <= start && end <= span.bytes.end)
        {
            (piece.marked, piece.verb) = (true, piece.verb || label.is_empty());
            if inside(bytes.end) == end && !label.is_empty() {
                piece.label += if piece.label.is_empty() { "" } else { ", " };
                piece.label += &**label;
            }
        }
        piece
    };
    let gap = |cut: bool, text| cut.then(|| Piece { text, ..Piece::default() });
    let before = gap(kept.start > 0, "… ");
    before.into_iter().chain(edges.windows(2).map(piece)).chain(gap(kept.end < text.len(), " …")).collect()
}

/// Up to `most` bytes around `centre`, ending at spaces where there are any.
fn window(text: &str, centre: usize, most: usize) -> Range<usize> {
    let start =
        text.floor_char_boundary(centre.saturating_sub(most / 2).min(text.len().saturating_sub(most)));
    let end = text.ceil_char_boundary(start + most).max(centre);
    let first = text[start..centre].find(' ').filter(|_| start > 0).map_or(start, |space| start + space + 1);
    let last = text[centre..end].rfind(' ').filter(|_| end < text.len()).map_or(end, |space| centre + space);
    first..last
}

/// The bytes of these words of a text that has one space between each two.
pub(crate) fn bytes_of_words(text: &str, words: Range<usize>) -> Range<usize> {
    let before = |word: usize| text.split(' ').take(word).map(|form| form.len() + 1).sum::<usize>();
    before(words.start)..before(words.end).saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn check(text: &str, spans: &[(Range<usize>, &str)], most: usize, expected: &str) {
        let span = |(words, label): &(Range<usize>, &str)| Span {
            bytes: bytes_of_words(text, words.clone()),
            label: (*label).to_owned().into(),
        };
        let show = |piece: Piece| match piece {
            Piece { verb: true, text, label, .. } => format!("*{text}*{label}"),
            Piece { marked: true, text, label, .. } => format!("[{text}]{label}"),
            plain => plain.text.to_owned(),
        };
        let spans: Vec<_> = spans.iter().map(span).collect();
        assert_eq!(pieces(text, &spans, most).into_iter().map(show).collect::<String>(), expected);
    }

    #[test]
    fn spans_are_marked_and_labelled_where_they_end() {
        check(
            "Zoë melted the butter .",
            &[(1..2, ""), (0..1, "S"), (2..4, "O")],
            99,
            "[Zoë]S *melted* [the butter]O .",
        );
        check("the melted butter", &[(1..2, ""), (0..3, "Patient")], 99, "[the ]*melted*[ butter]Patient");
    }

    #[test]
    fn a_long_sentence_keeps_the_words_around_its_verb() {
        check("one two three four ran five six seven eight", &[(4..5, "")], 20, "… four *ran* five …");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_offsets_give_back_the_text(
            text in "[aé語 ]{0,30}",
            edges in prop::collection::vec((0..70usize, 0..70usize, "x?"), 0..4),
            most in 0..120usize,
        ) {
            let spans: Vec<_> = edges.into_iter().map(|(start, end, label)| Span { bytes: start..end, label: label.into() }).collect();
            let joined: String = pieces(&text, &spans, most).into_iter().map(|piece| piece.text).collect();
            prop_assert!(text.contains(joined.trim_start_matches("… ").trim_end_matches(" …")));
            prop_assert!(text.len() > most || joined == text);
        }
    }
}
