//! Which column of a table holds its text.

use diathesis_decode::excerpt;
use diathesis_sheet::{Table, is_text_heading, label, last_name};

use super::cells::unlisted;
use super::concordance;
use crate::own_output::{TEXT_COLUMN, is_own_table};
use crate::refusal::{Reason, Refusal};
use crate::stops::has_stop;

/// How many headings a message lists.
const SHOWN: usize = 12;

/// The column of text.
#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub column: usize,
    /// In a concordance, the columns of the left context, of the key, which is this one, and of the right context.
    pub concordance: Option<[usize; 3]>,
    /// Why the choice may be wrong.
    pub doubt: Option<String>,
}

/// Whether diathesis wrote a table.
pub(crate) fn is_ours(table: &Table) -> bool {
    table.is_ours || is_own_table(&table.columns)
}

pub(crate) fn own_table() -> Refusal {
    Reason::OwnOutput.refusal(format!(
        "it is a table that diathesis wrote, of which only a named column `{TEXT_COLUMN}` is read"
    ))
}

/// The column that is `wanted`, by heading or number, or else the one that evidently holds the text: the one
/// headed `text`, or else the only one with sentences. The latter is a guess, unless its heading is a usual one.
pub(super) fn choose(table: &Table, wanted: Option<&str>) -> Result<Choice, Refusal> {
    let columns = || 0..table.columns.len();
    let sure = |column| Ok(Choice { column, concordance: None, doubt: None });
    if is_ours(table) && wanted.is_none_or(|wanted| wanted != TEXT_COLUMN && is_own_table(&table.columns)) {
        return Err(own_table());
    }
    if let Some(row) = table.sample.iter().find(|row| table.columns.is_empty() && row.fault.is_some()) {
        return Err(Reason::Damaged.refusal(format!(
            "it is damaged JSON: the record that starts on line {} cannot be read; mend it, or save it again",
            row.line
        )));
    }
    let is_wanted =
        |&[_, key, _]: &[usize; 3]| wanted.is_none_or(|_| is_text_heading(&table.columns[key], wanted));
    if let Some(columns) = concordance::columns(table).filter(is_wanted) {
        return Ok(Choice { column: columns[1], concordance: Some(columns), doubt: None });
    } else if let Some(wanted) = wanted {
        let found = (table.columns.iter().position(|heading| heading == wanted))
            .or_else(|| table.columns.iter().position(|heading| is_text_heading(heading, Some(wanted))))
            .or_else(|| {
                wanted.parse::<usize>().ok()?.checked_sub(1).filter(|column| columns().contains(column))
            })
            .or_else(|| {
                let mut inner = columns().filter(|&column| last_name(&table.columns[column]) == wanted);
                inner.next().filter(|_| inner.next().is_none())
            });
        let missing =
            || format!("it has no column `{wanted}`; --text-column can name {}", listed(table, columns()));
        return found.map_or_else(|| Err(Reason::UnclearColumn.refusal(missing())), sure);
    }
    let contents: Vec<Content> = columns().map(|column| Content::of(table, column)).collect();
    let prose: Vec<usize> = columns().filter(|&column| contents[column] == Content::Prose).collect();
    let is_named =
        |&column: &usize| is_text_heading(&table.columns[column], None) && contents[column] != Content::Other;
    let named: Vec<usize> = columns().filter(is_named).collect();
    let plain = named.iter().copied().find(|&column| label(&table.columns[column]) == "text");
    let doubted = |column: usize, doubt: String| {
        let heading = excerpt(&table.columns[column]);
        Ok(Choice {
            column,
            concordance: None,
            doubt: Some(format!(
                "the column {heading} was read as the text{doubt}; --text-column names another"
            )),
        })
    };
    match (plain, &named[..], &prose[..]) {
        (Some(column), _, []) | (_, &[column], []) => sure(column),
        (_, _, &[column]) if named.contains(&column) => sure(column),
        (Some(column), _, _) if prose.contains(&column) => doubted(
            column,
            format!(", and not {}", listed(table, prose.iter().copied().filter(|&other| other != column))),
        ),
        (_, [], &[column]) => doubted(column, String::new()),
        (_, [], []) => Err(Reason::NoColumn.refusal(format!(
            "it is a table without a column of running text; name one of {} with --text-column, or pass --format text",
            listed(table, columns())
        ))),
        _ => {
            let candidates =
                listed(table, columns().filter(|column| prose.contains(column) || named.contains(column)));
            Err(Reason::UnclearColumn.refusal(format!(
                "several of its columns hold text: {candidates}; name one with --text-column"
            )))
        }
    }
}

fn listed(table: &Table, columns: impl Iterator<Item = usize>) -> String {
    let mut headings: Vec<String> =
        columns.take(SHOWN + 1).map(|column| excerpt(&table.columns[column])).collect();
    headings.get_mut(SHOWN).into_iter().for_each(|last| "...".clone_into(last));
    headings.join(", ")
}

/// What the sample of a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Content {
    Prose,
    /// A few words a cell, as in names, titles and very short sentences.
    Phrases,
    Other,
}

impl Content {
    fn of(table: &Table, column: usize) -> Self {
        let (mut cells, mut words, mut small, mut stops, mut several) = (0, 0, 0, 0, 0);
        for cell in table.sample.iter().map(|row| row.cell(column)).filter(|cell| !matches!(*cell, "" | "NA"))
        {
            let cell = &*unlisted(cell);
            let found = || cell.split_whitespace().take(50).filter(|word| word.contains(char::is_alphabetic));
            let count = found().count();
            cells += 1;
            words += count;
            small += found().filter(|word| word.starts_with(char::is_lowercase)).count();
            several += usize::from(count > 1);
            stops += usize::from(has_stop(cell) && count > 0);
        }
        let is_sentences = words >= 2 * cells && stops * 2 >= cells && small * 4 >= words;
        let is_running = words >= 5 * cells && small * 2 >= words;
        if cells > 0 && (is_sentences || is_running) {
            Self::Prose
        } else if cells > 0 && (several * 5 >= cells || stops * 2 >= cells) {
            Self::Phrases
        } else {
            Self::Other
        }
    }
}
