//! Seeded property tests for every reader.

use diathesis_corpus::{Format, Overrides, ReadOptions, Scan, read_str};
use diathesis_sentence::Sentence;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{conllu, folder, read, read_in, read_with};

/// Penn tags, each with its CLAWS 5 equivalent.
const TAGS: [(&str, &str); 5] = [("NN", "NN1"), ("VBD", "VVD"), ("VBN", "VVN"), ("JJ", "AJ0"), ("RB", "AV0")];

/// Pieces of every format's syntax, and of none.
const PIECES: [&str; 40] = [
    "(",
    ")",
    "( (S ",
    "(NN a)",
    "(-NONE- *)",
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    "/",
    "_",
    "|",
    "a/NN",
    "._.",
    "1",
    "0",
    "1-2",
    "2.1",
    "# newdoc",
    "# sent_id",
    "1\ta\t_\tX\tNN\t_\t",
    "\tdep\t_\t_\n",
    "a\tNN\ta\n",
    "<s>",
    "</s>",
    "<text id=",
    "<w c5=\"NN1\">",
    "</w>",
    "<",
    ">",
    "\"",
    "&",
    "&#0;",
    "<!--",
    "é",
    "…",
    "\u{feff}",
    "Mr.",
    "The",
];

type Words = Vec<(String, (&'static str, &'static str))>;

/// Writes sentence `number`, which is a document of its own where the format has documents.
fn write(format: Format, number: usize, words: &Words) -> String {
    let each = |show: &dyn Fn(usize, &str, &str, &str) -> String| {
        String::from_iter(
            words.iter().enumerate().map(|(at, (form, (penn, claws)))| show(at, form, penn, claws)),
        )
    };
    match format {
        Format::Tagged => each(&|_, form, tag, _| format!("{form}/{tag} ")) + "./.\n",
        Format::Columns => each(&|_, form, tag, _| format!("{form} {tag} O\n")) + ". . O\n\n",
        Format::Brackets => {
            format!("( (S{}\n  (. .)))\n", each(&|_, form, tag, _| format!(" (X ({tag} {form}))")))
        }
        Format::Conllu => {
            let rows = each(&|at, form, tag, _| format!("{} {form} X {tag} {at} conj\n", at + 1));
            let start = if number.is_multiple_of(100) { "# newdoc\n" } else { "" };
            conllu(&format!("{start}{rows}{} . PUNCT . 1 punct\n\n", words.len() + 1))
        }
        Format::Vertical => {
            let start =
                if number.is_multiple_of(100) { format!("<text id=\"{number}\">\n") } else { String::new() };
            format!(
                "{start}<s>\n{}.\tPUN\t.\n</s>\n",
                each(&|_, form, _, tag| format!("{form}\t{tag}\t{form}\n"))
            )
        }
        Format::Bnc => {
            let elements = each(&|_, form, _, tag| format!("<w c5=\"{tag}\">{form} </w>"));
            format!("<s n=\"{number}\">{elements}<c c5=\"PUN\">.</c></s>\n")
        }
        Format::Text => each(&|_, form, _, _| format!("{form} ")) + ".\n",
    }
}

fn sentences() -> impl Strategy<Value = Vec<Words>> {
    vec(vec(("[a-zé]{4,7}", select(&TAGS[..])), 1..12), 1..8)
}

fn is_sound(sentence: &Sentence) -> bool {
    let words = sentence.words().all(|word| word.head().is_none_or(|head| head < sentence.len()));
    let nodes = sentence.constituents.iter().zip(0..).all(|(node, index)| {
        node.start <= node.end
            && node.end as usize <= sentence.len()
            && node.parent.is_none_or(|parent| parent < index)
    });
    !sentence.is_empty() && sentence.place.line > 0 && words && nodes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_detected_and_read_back(sentences in sentences(), format in select(&Format::ALL[..])) {
        let text = String::from_iter(sentences.iter().enumerate().map(|(number, words)| write(format, number, words)));
        // The words are made up, and of no language.
        let mut options = ReadOptions::default();
        options.language = diathesis_corpus::TextLanguage::Given("en".into());
        let read = read_in(&folder(&[("file", &text)]), "file", &options).unwrap();
        prop_assert_eq!((read.reading.files[0].format, read.problems()), (Some(format), vec![]));
        let expected = sentences.iter().map(|words| write(if format == Format::Text { format } else { Format::Tagged }, 0, words));
        let found = if format == Format::Text { read.texts() } else { read.tagged() };
        prop_assert_eq!(found, Vec::from_iter(expected.map(|line| line.trim_end().to_owned())));
    }

    #[test]
    fn damage_never_gives_an_unsound_sentence(
        sentences in sentences(),
        written in select(&Format::ALL[..]),
        edits in vec((any::<prop::sample::Index>(), 0..4_usize, select(&PIECES[..])), 1..40),
        bytes in vec(any::<u8>(), 0..3),
    ) {
        let mut text = Vec::from_iter(sentences.iter().flat_map(|words| write(written, 0, words).into_bytes()));
        for (at, length, piece) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), piece.bytes());
        }
        text.extend(bytes);
        for format in Format::ALL.map(Some).into_iter().chain([None]) {
            let overrides = Overrides { format, tagset: format.map(|_| Default::default()) };
            let read = read_with(&text, Scan { overrides, dedupe: true, ..Scan::default() }).unwrap();
            prop_assert!(read.sentences.iter().all(is_sound));
        }
    }
}

#[test]
fn chunks_and_threads_change_nothing() {
    for format in Format::ALL {
        let (mut text, mut number) = (String::new(), 0);
        while text.len() < 3 << 20 {
            let words =
                (0..=number % 17).map(|at| (format!("word{number}"), TAGS[(number + at) % TAGS.len()]));
            text += &write(format, number, &words.collect());
            number += 1;
        }
        let whole = read_str(&text, format).unwrap();
        assert_eq!(whole.len(), number, "{format}");
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert!(pool.install(|| read(&text)).sentences == whole, "{format} on {threads} threads");
        }
    }
}
