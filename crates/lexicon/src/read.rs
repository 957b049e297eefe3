//! Reads a verb list as people save one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use diathesis_sentence::lemma::{is_invariant, lower_case, standard};

use crate::entry::{Entry, Reading};
use crate::grid::{self, Row};
use crate::layout::{self, Heading, Layout};
use crate::{LexiconError, Note, Verb, VerbList};

/// The largest file that is read as a verb list. All the verbs of English fit in a tenth of it.
const MAX_BYTES: u64 = 8 << 20;

/// A list, and the notes on reading it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    /// The verbs, of which there is at least one.
    pub verbs: VerbList,
    /// Every guess, repeat, conflict and skipped row.
    pub notes: Vec<Note>,
}

/// Reads text, CSV, TSV, xlsx, xls or ods, told apart by content. The path may be a pipe.
///
/// The verbs may be lemmas or inflected, in any case, with or without a header, a title and a column
/// of classes. A verb that is given two classes gets none.
///
/// # Errors
///
/// Fails if the file cannot be read, is over 8 MB, holds no verbs, or leaves open which column holds them.
pub fn read_verb_list(path: &Path) -> Result<Listed, LexiconError> {
    read(path, lemmatise)
}

/// As [`read_verb_list`], but each entry is a lemma as it stands, in lower case. This is for other languages:
/// German *fallen* is no English participle.
///
/// # Errors
///
/// As for [`read_verb_list`].
pub fn read_verb_list_as_typed(path: &Path) -> Result<Listed, LexiconError> {
    read(path, |lines, _, _| lines.iter().map(|line| line.verb(line.entry.form.clone())).collect())
}

/// Turns the entries into verbs, each with its line.
type Lemmatiser = fn(&[Line<'_>], Option<Heading>, &mut Vec<Note>) -> Vec<(u64, Verb)>;

fn read(path: &Path, lemmatise: Lemmatiser) -> Result<Listed, LexiconError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(LexiconError::at(path))?;
    parse(&bytes, lemmatise).map_err(LexiconError::within(path))
}

fn parse(bytes: &[u8], lemmatise: Lemmatiser) -> Result<Listed, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("over {} MB is too large for a verb list; is it a corpus?", MAX_BYTES >> 20));
    }
    let mut sheets = grid::sheets(bytes)?;
    if sheets.is_empty() {
        return Err("the verb list is empty".into());
    }
    let mut notes = Vec::new();
    let sheet =
        sheets.remove(sheets.iter().position(|sheet| layout::header(&sheet.rows).is_some()).unwrap_or(0));
    if !sheets.is_empty() {
        let others: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        let message = format!("only the sheet {} is read, not {}", sheet.name, others.join(", "));
        notes.push(Note { line: None, message });
    }
    let rows = down_the_page(sheet.rows);
    let layout = Layout::of(&rows, &mut notes)?;
    let entries = entries(&rows, &layout, &mut notes)?;
    let verbs = merge(lemmatise(&entries, layout.heading, &mut notes), &mut notes);
    notes.sort_by_key(|note| note.line);
    Ok(Listed { verbs, notes })
}

/// Turns a single line such as `melt, open, jump` into a column.
fn down_the_page(rows: Vec<Row>) -> Vec<Row> {
    match &rows[..] {
        [only] if !only.filled().skip(1).any(is_builtin_class) && layout::header(&rows).is_none() => only
            .filled()
            .map(|cell| Row { line: only.line, cells: vec![cell.into()], ..Row::default() })
            .collect(),
        _ => rows,
    }
}

fn is_builtin_class(label: &str) -> bool {
    VerbList::builtin().classes().iter().any(|class| class.eq_ignore_ascii_case(label))
}

struct Line<'a> {
    number: u64,
    entry: Entry,
    class: Option<&'a str>,
    forms: Vec<String>,
}

impl Line<'_> {
    fn verb(&self, lemma: String) -> (u64, Verb) {
        let lemma = self.entry.particle.iter().fold(lemma, |lemma, particle| format!("{lemma} {particle}"));
        (self.number, Verb { lemma, class: self.class.map(String::from), forms: self.forms.clone() })
    }
}

fn entries<'a>(rows: &'a [Row], layout: &Layout, notes: &mut Vec<Note>) -> Result<Vec<Line<'a>>, String> {
    let header = layout.heading.and(layout.start.checked_sub(1)).map(|index| &rows[index].cells);
    let (mut lines, mut skipped) = (Vec::new(), Vec::new());
    for row in rows[layout.start..].iter().filter(|row| Some(&row.cells) != header) {
        let class = layout.class.map(|column| row.cell(column));
        let class = class.filter(|class| !is_missing(class));
        // *Total* is a verb too, but not in the last row, beside numbers and without a class.
        let last = rows.last().is_some_and(|last| std::ptr::eq(last, row));
        let sums = last && class.is_none() && row.filled().count() > 1;
        match Entry::parse(row.cell(layout.verb)).filter(|entry| !(sums && entry.form == "total")) {
            Some(entry) => lines.push(Line { number: row.line, entry, class, forms: forms(row, layout) }),
            None => {
                let text: String = row.filled().collect::<Vec<_>>().join(", ").chars().take(60).collect();
                skipped.push(Note::at(row.line, format!("`{text}` gives no verb; skipped")));
            }
        }
    }
    if lines.is_empty() || lines.len() < skipped.len() {
        let example = skipped.first().map(|note| format!(" ({note})")).unwrap_or_default();
        return Err(format!("this is no list of verbs{example}; put one verb on each row"));
    }
    notes.extend(skipped);
    Ok(lines)
}

/// The words in a row's columns of forms, whatever parts them.
fn forms(row: &Row, layout: &Layout) -> Vec<String> {
    let cells = layout.forms.iter().map(|&column| row.cell(column)).filter(|cell| !is_missing(cell));
    let words = cells.flat_map(|cell| cell.split(|sign: char| sign.is_whitespace() || ",;/|".contains(sign)));
    words
        .filter(|word| word.contains(char::is_alphabetic))
        .map(|word| lower_case(word).into_owned())
        .collect()
}

fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "N/A" | "n/a" | "#N/A")
}

/// Forms such as *found* follow the header, or else the rest of the list.
fn lemmatise(lines: &[Line<'_>], heading: Option<Heading>, notes: &mut Vec<Note>) -> Vec<(u64, Verb)> {
    let readings: Vec<Reading> = lines.iter().map(|line| line.entry.reading()).collect();
    let inflected = readings.iter().filter(|reading| matches!(reading, Reading::Inflected(_))).count();
    // *Put* is as much a past as a base form, so it has no vote.
    let votes = lines.iter().zip(&readings).filter(|(line, _)| !is_invariant(&line.entry.form));
    let bases = votes.filter(|(_, reading)| **reading == Reading::Base).count();
    let declared = matches!(heading, Some(Heading::Lemma | Heading::Past));
    let past = if declared { heading == Some(Heading::Past) } else { inflected > bases };
    let mut changes = Vec::new();
    let mut verbs = Vec::new();
    for (line, reading) in lines.iter().zip(readings) {
        let form = &line.entry.form;
        let lemma = match reading {
            Reading::Base => form.clone(),
            Reading::Inflected(other) if heading == Some(Heading::Lemma) => {
                let note = format!("`{form}` is kept as a lemma; for {other}, head the column `verb`");
                notes.push(Note::at(line.number, note));
                form.clone()
            }
            Reading::Inflected(lemma) => {
                changes.push(format!("{form} as {lemma}"));
                lemma
            }
            Reading::Either(other) => {
                let (chosen, not, fix) = if past { (&other, form, "lemma") } else { (form, &other, "past") };
                let note =
                    format!("`{form}` is read as the verb {chosen}; for {not}, head the column `{fix}`");
                notes.extend((!declared).then(|| Note::at(line.number, note)));
                chosen.clone()
            }
        };
        verbs.push(line.verb(lemma));
    }
    if !changes.is_empty() && heading != Some(Heading::Past) {
        let more = if changes.len() > 5 { format!(" and {} more", changes.len() - 5) } else { String::new() };
        changes.truncate(5);
        notes.push(Note { line: None, message: format!("read {}{more}", changes.join(", ")) });
    }
    verbs
}

/// One verb a lemma, and one spelling a class: that of its first mention.
fn merge(lines: Vec<(u64, Verb)>, notes: &mut Vec<Note>) -> VerbList {
    let builtin = VerbList::builtin();
    let mut spellings: BTreeMap<String, String> =
        builtin.classes().into_iter().map(|class| (class.to_owned(), class.to_owned())).collect();
    let mut verbs: Vec<(u64, Verb, Vec<String>)> = Vec::new();
    let mut positions = BTreeMap::new();
    for (line, Verb { lemma, class, forms }) in lines {
        let class = class.map(|class| {
            spellings.entry(class.trim_end_matches('.').to_lowercase()).or_insert(class).clone()
        });
        let position = *positions.entry(standard(lemma.as_str().into()).into_owned()).or_insert(verbs.len());
        let Some((first, known, classes)) = verbs.get_mut(position) else {
            verbs.push((line, Verb { lemma, class: None, forms }, class.into_iter().collect()));
            continue;
        };
        let new = class.filter(|class| !classes.contains(class));
        let message = match (&new, classes.first()) {
            (Some(new), Some(old)) => {
                format!("{lemma} is {new} here but {old} above, so it is given no class")
            }
            _ => format!("{lemma} is already on line {first}; counted once"),
        };
        classes.extend(new);
        known.forms.extend(forms);
        notes.push(Note::at(line, message));
    }
    let verb = |(_, verb, mut classes): (u64, Verb, Vec<String>)| Verb {
        class: classes.pop().filter(|_| classes.is_empty()),
        ..verb
    };
    verbs.into_iter().map(verb).collect()
}
