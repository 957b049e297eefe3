//! Tells lists of words, such as frequency lists and sheets of stimuli, from text with a word on each line.

use diathesis_decode::lists;
use diathesis_sheet::label;
use rustc_hash::FxHashSet;

pub(super) const WORD_LIST: &str =
    "it is a table that lists words, with their frequencies or as items, and no text";

/// Headings of a list's columns, of its words and of their tags, as [`label`] spells them.
const OF_LISTS: &str = "count counts rank permillion zipf verb";
const OF_WORDS: &str = "word words token form wordform lemma type";
const OF_TAGS: &str = "tag pos upos xpos postag partofspeech";

/// So many words of running text always hold one twice.
const ALWAYS_REPEATING: usize = 100;

/// Whether a column's heading shows its table to be a list.
pub(super) fn is_heading(heading: &str) -> bool {
    let label = label(&heading[..heading.floor_char_boundary(40)]);
    lists(OF_LISTS, &label)
        || ["freq", "frequency"].iter().any(|end| label.ends_with(end))
        || label.starts_with("freqper")
}

/// Whether a line is the header of a list. A row of running text, such as `form VERB form`, is not.
pub(super) fn is_header(line: &str) -> bool {
    let cells = || line.split(if line.contains('\t') { '\t' } else { ' ' }).take(200);
    let has = |headings| cells().any(|cell| lists(headings, &label(cell)));
    has(OF_WORDS) && has(OF_TAGS) && cells().any(|cell| is_heading(cell) && cell != "VERB")
}

/// Whether unbroken rows list each tagged word once: very many of them, or each with a count.
pub(super) fn lists_each_once<const N: usize>(rows: &[[&str; N]], form: usize, tag: usize) -> bool {
    let holds_counts = |column: usize| {
        let numbers: Option<Vec<u64>> = rows.iter().map(|row| row[column].parse().ok()).collect();
        // Ids and offsets rise.
        numbers.is_some_and(|numbers| !numbers.is_sorted())
    };
    let is_counted = || {
        rows.len() > 2
            && rows.iter().all(|row| !matches!(row[form], "." | "?" | "!"))
            && (0..N).filter(|&column| column != form).any(holds_counts)
    };
    let mut seen = FxHashSet::default();
    rows.iter().all(|row| seen.insert((row[form], row[tag])))
        && (rows.len() >= ALWAYS_REPEATING || is_counted())
}
