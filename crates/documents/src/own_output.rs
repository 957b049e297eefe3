//! Whether a file looks as if diathesis wrote it. Such a file is never counted as corpus.

use diathesis_sentence::conllu::GENERATOR;

/// Why such a file is skipped.
pub(crate) const REASON: &str = "it is the output of diathesis";

/// The column of our tables that holds running text.
pub(crate) const TEXT_COLUMN: &str = "context";

/// For each of our tables, the columns that stand together in no table that a user would type.
const TABLES: [&str; 9] = [
    "verb n too_few n_vbd n_passive",
    "verb form voice adjectival position context",
    "verb confidence flag reason listed_class",
    "verb valency share_low share_high",
    "verb alternation n_first n_second",
    "token verb slot definite animate",
    "verb slot lemma log_dice",
    "verb measure difference_low difference_high",
    // A sheet for review, or a few columns of tokens.
    "verb file line context",
];

/// Our pages say this in their head. Those of release 0.1.0 have only their policy.
const PAGE_MARKS: [&str; 2] = [
    r#"<meta name="generator" content="diathesis"#,
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'",
];

/// Our figures have this in their first tag.
const FIGURE_MARK: &str = r#" class="diathesis">"#;

/// How the second to fourth lines of a file of provenance start.
const PROVENANCE_KEYS: [&str; 3] = [r#"  "diathesis": "#, r#"  "code": "#, r#"  "command": "#];

/// A file that diathesis wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum OwnOutput {
    /// A page, a figure, or a record of provenance.
    Report,
    /// CoNLL-U, which is a corpus too.
    Parse,
    Table,
}

impl OwnOutput {
    /// What the text that starts so is, if it is ours.
    pub(crate) fn of_text(head: &str) -> Option<Self> {
        // Every file is asked, and each of our tables names a verb at its start.
        let may_be_table = || head[..head.floor_char_boundary(4096)].contains("verb");
        Self::by_mark(head)
            .or_else(|| (may_be_table() && is_own_table(&headings(head))).then_some(Self::Table))
    }

    fn by_mark(head: &str) -> Option<Self> {
        let lines = || head.lines();
        let is_page = || lines().take(20).any(|line| PAGE_MARKS.iter().any(|mark| line.contains(mark)));
        let is_figure = || head.starts_with("<svg ") && lines().take(1).any(|tag| tag.ends_with(FIGURE_MARK));
        let is_provenance =
            || lines().skip(1).zip(PROVENANCE_KEYS).filter(|(line, key)| line.starts_with(key)).count() == 3;
        match head.as_bytes().first()? {
            b'<' => (is_page() || is_figure()).then_some(Self::Report),
            b'{' => is_provenance().then_some(Self::Report),
            b'#' => {
                (lines().next()? == format!("# {} = {}", GENERATOR.0, GENERATOR.1)).then_some(Self::Parse)
            }
            _ => None,
        }
    }
}

/// Whether these headings are those of one of our tables, whatever has been added to it.
pub(crate) fn is_own_table(headings: &[String]) -> bool {
    TABLES.iter().any(|names| names.split(' ').all(|name| headings.iter().any(|heading| heading == name)))
}

/// The headings of a table in CSV, TSV, JSON Lines or LaTeX.
fn headings(head: &str) -> Vec<String> {
    let first = head.lines().next().unwrap_or_default();
    if first.starts_with('{') {
        let record: Option<serde_json::Map<_, _>> = serde_json::from_str(first).ok();
        record.into_iter().flatten().map(|(key, _)| key).collect()
    } else if first.starts_with(['\\', '%']) {
        let header = head.lines().skip_while(|&line| line != r"\toprule").nth(1).unwrap_or_default();
        header.split('&').map(|cell| cell.replace('\\', "").trim().to_owned()).collect()
    } else {
        first.split([',', '\t', ';']).map(|cell| cell.trim_matches('"').to_owned()).collect()
    }
}
