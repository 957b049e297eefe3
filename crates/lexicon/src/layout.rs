//! Which rows are verbs, and which columns hold the verb and its class.

use std::collections::BTreeSet;

use crate::entry::Entry;
use crate::grid::Row;
use crate::{Note, VerbList};

/// A header is looked for in this many rows.
const TOP: usize = 20;
/// Up to this many verbs may each have a class of their own without a header to say so.
const FEW: usize = 6;

/// What a header says of its column. Of several verb columns, the earliest kind here is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heading {
    Lemma,
    Verb,
    Past,
    /// A name for a verb column that could also be a verb.
    Word,
    /// Further spellings and forms.
    Forms,
    Class,
    /// A looser name for a class column.
    Kind,
}

impl Heading {
    fn of(cell: &str) -> Option<Self> {
        let cell = cell.to_lowercase();
        let words: Vec<&str> =
            cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let filler = ["english", "target", "list", "of", "the", "my", "name", "simple", "tense", "form", "s"];
        let core: Vec<&str> = words.iter().copied().filter(|word| !filler.contains(word)).collect();
        let core = match &core[..] {
            ["verb", rest @ ..] | [rest @ .., "verb"] if !rest.is_empty() => rest,
            core => core,
        };
        Some(match core {
            ["lemma" | "lemmas" | "lemmata" | "infinitive" | "lexeme" | "headword"] => Self::Lemma,
            ["base" | "stem" | "root"] if words.len() > 1 => Self::Lemma,
            ["verb" | "verbs" | "verbo" | "verbe" | "verben" | "verbum"] => Self::Verb,
            ["past" | "preterite" | "vbd"] | ["past", "participle"] => Self::Past,
            ["word" | "words" | "item" | "items" | "stimulus" | "stimuli" | "predicate" | "targets"] => {
                Self::Word
            }
            [] if words == ["target"] => Self::Word,
            [.., "class" | "classes" | "verbclass" | "klasse" | "classe" | "clase"] if core.len() <= 2 => {
                Self::Class
            }
            [.., "forms" | "spellings" | "variants"] if core.len() <= 2 => Self::Forms,
            ["class", "label"] => Self::Class,
            ["category" | "label" | "type" | "group" | "condition"] => Self::Kind,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    /// The index of the first row after any title and header.
    pub start: usize,
    pub verb: usize,
    pub heading: Option<Heading>,
    pub class: Option<usize>,
    /// The columns of further spellings and forms.
    pub forms: Vec<usize>,
}

/// The headings of a row, each with its column.
fn headings(row: &Row) -> impl Iterator<Item = (Heading, usize)> {
    row.cells.iter().enumerate().filter_map(|(index, cell)| Some((Heading::of(cell)?, index)))
}

/// Whether a verb is among the first values of a column.
fn has_verbs(rows: &[Row], column: usize) -> bool {
    values(&rows[..rows.len().min(TOP)], column).any(|cell| Entry::parse(cell).is_some())
}

/// Whether a row names several classes and nothing else, as one over a column for each class does.
fn names_classes(row: &Row) -> bool {
    let builtin = VerbList::builtin();
    let mut classes = builtin.classes();
    classes.extend(["transitive", "intransitive", "ergative", "causative"]);
    let is_class = |cell: &str| {
        let name = letters(cell);
        classes.iter().any(|class| name.starts_with(&letters(class)))
    };
    row.filled().count() > 1 && row.filled().all(is_class)
}

/// A name without its case, numbers and punctuation.
fn letters(cell: &str) -> String {
    cell.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect()
}

/// The header's row, and its verb column. A title such as "Verbs" loses to a fuller row under it.
pub(crate) fn header(rows: &[Row]) -> Option<(usize, Heading, usize)> {
    let candidates = rows.iter().take(TOP).enumerate().filter_map(|(index, row)| {
        let body = &rows[index + 1..];
        // `Item` over numbers loses to `Target` over verbs.
        let (heading, verb) = headings(row)
            .filter(|&(heading, _)| heading <= Heading::Word)
            .min_by_key(|&(heading, column)| (!has_verbs(body, column), heading, column))?;
        // In `melt,verb` over `jump,verb`, the second column is a part of speech.
        let repeats = rows.get(index + 1).is_some_and(|next| next.cell(verb) == row.cell(verb));
        let follows_verb = index > 0 && Entry::parse(rows[index - 1].cell(verb)).is_some();
        let above = index > 0 && rows[index - 1].cell(verb) == row.cell(verb);
        // In `melt,target` over `jump,filler` and `run,target`, the second column is a class.
        let recurs = body.iter().any(|other| other.cell(verb) == row.cell(verb) && other.cells != row.cells);
        let doubtful = heading == Heading::Word && (follows_verb || recurs || body.is_empty());
        (!repeats && !above && !doubtful).then_some((index, heading, verb))
    });
    candidates.min_by_key(|&(index, ..)| (rows[index].filled().count() == 1, index))
}

fn values(rows: &[Row], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

fn width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

/// The columns that hold neither numbers nor other forms of the verb.
fn label_columns(rows: &[Row], verb: usize) -> Vec<usize> {
    let stem = |cell: &str| Entry::parse(cell).map(|entry| entry.stem());
    let is_label = |row: &&Row, column| {
        let cell = row.cell(column);
        cell.contains(char::is_alphabetic) && (stem(cell).is_none() || stem(cell) != stem(row.cell(verb)))
    };
    let mostly_labels = |&column: &usize| {
        column != verb
            && rows.iter().filter(|row| is_label(row, column)).count() * 2 > values(rows, column).count()
    };
    (0..width(rows)).filter(mostly_labels).collect()
}

impl Layout {
    pub fn of(rows: &[Row], notes: &mut Vec<Note>) -> Result<Self, String> {
        let Some((index, heading, verb)) = header(rows) else { return Self::without_header(rows, notes) };
        let (names, body) = (&rows[index], &rows[index + 1..]);
        let name = names.cell(verb);
        let is_twin = |column| column != verb && letters(names.cell(column)) == letters(name);
        if (0..names.cells.len()).any(|column| is_twin(column) && has_verbs(body, column)) {
            return Err(format!(
                "line {}: several columns are headed `{name}`; move all the verbs into one column",
                names.line
            ));
        }
        if letters(name) == "target" {
            let note = format!("`{name}` is read as a header; if it is a verb, put `verb` above it");
            notes.push(Note::at(names.line, note));
        }
        let mut class =
            headings(names).filter(|&(heading, _)| heading >= Heading::Class).min().map(|(_, column)| column);
        if class.is_none() {
            let mut labels = label_columns(body, verb);
            labels.retain(|&column| Heading::of(names.cell(column)).is_none());
            let note = match labels[..] {
                [] => None,
                [only] if repeats(body, only) => {
                    class = Some(only);
                    Some(format!("column {} (`{}`) is read as the class", only + 1, names.cell(only)))
                }
                _ => Some("no column is headed `class`, so the verbs have none".to_owned()),
            };
            notes.extend(note.map(|note| Note::at(names.line, note)));
        }
        // Verbs above a header would be lost without a word.
        for row in rows[..index].iter().filter(|row| Heading::of(row.cell(verb)).is_none()) {
            if Entry::parse(row.cell(verb)).is_some() {
                notes.push(Note::at(row.line, format!("`{}` is above the header; skipped", row.cell(verb))));
            }
        }
        let forms =
            headings(names).filter(|column| column.0 == Heading::Forms).map(|column| column.1).collect();
        Ok(Self { start: index + 1, verb, heading: Some(heading), class, forms })
    }

    fn without_header(rows: &[Row], notes: &mut Vec<Note>) -> Result<Self, String> {
        if let Some(row) = rows.iter().find(|row| row.filled().count() > 1).filter(|row| names_classes(row)) {
            return Err(format!(
                "line {}: each class has a column of its own; put one verb on each row, under a header \
                 that names the columns `verb` and `class`",
                row.line
            ));
        }
        let distinct =
            |column| values(rows, column).filter_map(Entry::parse).map(|e| e.form).collect::<BTreeSet<_>>();
        let counts: Vec<usize> = (0..width(rows)).map(|column| distinct(column).len()).collect();
        let most = counts.iter().copied().max().unwrap_or(0);
        let verb = counts.iter().position(|count| count * 3 > most * 2).unwrap_or(0);
        let labels = label_columns(rows, verb);
        let is_title = |row: &&Row| Entry::parse(row.cell(verb)).is_none();
        let mut start = rows.iter().take_while(is_title).count();
        let labels = if start > 0 { label_columns(&rows[start..], verb) } else { labels };
        let class = match labels[..] {
            [] => None,
            [only] if repeats(&rows[start..], only) => Some(only),
            _ => {
                let line = rows.get(start).map_or(1, |row| row.line);
                return Err(format!(
                    "line {line}: cannot tell which columns hold verbs and which a class; put one verb on \
                     each row, under a header that names the columns `verb` and `class`"
                ));
            }
        };
        if let Some((class, row)) = class.zip(rows.get(start)) {
            let alone_without_class =
                row.cell(class).is_empty() && values(&rows[start..], class).count() == rows.len() - start - 1;
            if alone_without_class || Heading::of(row.cell(class)) >= Some(Heading::Class) {
                start += 1;
            } else {
                let note = format!(
                    "no header: column {} is read as the verb and {} as its class",
                    verb + 1,
                    class + 1
                );
                notes.push(Note::at(row.line, note));
            }
        }
        for row in rows[..start].iter().filter(|row| !row.cell(verb).is_empty()) {
            notes.push(Note::at(row.line, format!("`{}` is read as a title", row.cell(verb))));
        }
        Ok(Self { start, verb, heading: None, class, forms: Vec::new() })
    }
}

/// Whether a column's values recur as classes do.
fn repeats(rows: &[Row], column: usize) -> bool {
    let distinct: BTreeSet<String> = values(rows, column).map(str::to_lowercase).collect();
    rows.len() <= FEW || distinct.len() * 3 <= values(rows, column).count() * 2
}
