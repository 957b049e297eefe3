//! Whether diathesis wrote a file. Such a file is never counted as corpus, and may be written over.

use std::path::Path;

use diathesis_decode::{head_text, lists};
use diathesis_sentence::conllu::GENERATOR;
use diathesis_sheet::Table;

use crate::table;
use crate::unpack::Location;

/// Why such a file is skipped.
pub(crate) const REASON: &str = "it is the output of diathesis";

/// The column of our tables that holds running text.
pub(crate) const TEXT_COLUMN: &str = "context";

/// For each of our tables, the columns that stand together in no table that a user would type, and its others.
const TABLES: [(&str, &str); 9] = [
    (
        "verb n too_few n_vbd n_passive",
        "per_million documents n_bare n_adjectival vbd act intr caus pro rules checked frame frame_none \
         frame_object frame_two_objects frame_preposition frame_that_clause frame_infinitive frame_particle \
         frame_other",
    ),
    (
        "verb form voice adjectival position context",
        "tag passive transitive frame subject object particle preposition measure rules sentence line token \
         valency prepositions verbal",
    ),
    ("verb confidence flag reason listed_class", "class n"),
    ("verb valency share_low share_high", "count n share documents rules checked corrected error"),
    (
        "verb alternation n_first n_second",
        "first second bias overlap shared shared_by_chance nouns_first nouns_second documents rules checked \
         corrected error",
    ),
    (
        "token verb slot definite animate",
        "preposition head lemma words pronoun order case role realised valency passive line",
    ),
    ("verb slot lemma log_dice", "preposition role count pronoun line context"),
    (
        "verb measure difference_low difference_high",
        "a b difference q p count_a n_a documents_a count_b n_b documents_b",
    ),
    // A sheet for review, or a few columns of tokens.
    ("verb file line context", "drawn_from"),
];

/// What makes a further column of one of those.
const SUFFIXES: [&str; 6] = ["_low", "_high", "_count", "_total", "_corrected", "_error"];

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
#[non_exhaustive]
pub enum OwnOutput {
    /// A page, a figure, or a record of provenance.
    Report,
    /// CoNLL-U, which is a corpus too.
    Parse,
    /// A table, with the headings that are not known as that table's: keys of groups, or a user's additions.
    Table(Vec<String>),
}

impl OwnOutput {
    /// What a file is, if it is ours. A table that has just the `chosen` columns is taken to be.
    pub fn of(path: &Path, chosen: &[String]) -> Option<Self> {
        let location = Location::File(path.is_file().then(|| path.to_owned())?);
        let opened = location.open(None).ok()?;
        let (headings, is_marked) = if table::is_binary(&opened.head) {
            let mut tables = table::open_binary(opened, &location, None).ok()?;
            let is_workbook = tables.iter().map(|table| &table.name).eq(["table", "provenance"]);
            let is_marked = tables.first()?.is_ours;
            (is_workbook || is_marked).then(|| (written_headings(tables.swap_remove(0)), is_marked))?
        } else {
            let head = head_text(&opened.head);
            if let Some(own) = Self::by_mark(&head) {
                return Some(own);
            }
            (headings(&head), false)
        };
        let is_chosen = !chosen.is_empty()
            && chosen.len() == headings.len()
            && chosen.iter().all(|name| headings.contains(name));
        match unknown_columns(&headings) {
            _ if is_chosen => Some(Self::Table(Vec::new())),
            None => is_marked.then(|| Self::Table(Vec::new())),
            unknown => unknown.map(Self::Table),
        }
    }

    /// What the text that starts so is, if it is ours.
    pub(crate) fn of_text(head: &str) -> Option<Self> {
        // Every file is asked, and each of our tables names a verb at its start.
        let may_be_table = || head[..head.floor_char_boundary(4096)].contains("verb");
        Self::by_mark(head)
            .or_else(|| may_be_table().then(|| unknown_columns(&headings(head)))?.map(Self::Table))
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
    unknown_columns(headings).is_some()
}

/// The headings that our table of this kind is not known to have, if it is one of ours.
fn unknown_columns(headings: &[String]) -> Option<Vec<String>> {
    let has = |name: &str| headings.iter().any(|heading| heading == name);
    let (signature, others) = TABLES.into_iter().find(|(signature, _)| signature.split(' ').all(has))?;
    let is_known = |heading: &str| {
        let mut stems = std::iter::successors(Some(heading), |name| {
            SUFFIXES.iter().find_map(|end| name.strip_suffix(end))
        });
        stems.any(|name| lists(signature, name) || lists(others, name) || lists("file genre document", name))
    };
    Some(headings.iter().filter(|heading| !is_known(heading)).cloned().collect())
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

/// A column that was added to a sheet without a heading has the empty one.
fn written_headings(table: Table) -> Vec<String> {
    let (mut headings, widest) = (table.columns, table.sample.iter().map(diathesis_sheet::Row::extent).max());
    headings.extend((widest > Some(headings.len())).then(String::new));
    headings
}
