//! A word on each line: the columns of CoNLL-2000 and CoNLL-2012, and the vertical files of CWB, TreeTagger, COCA and COHA.

use std::borrow::Cow;

use diathesis_documents::{Reason, Refusal, text_id};
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Layer, Metadata, WordData};
use diathesis_sheet::whole_number;
use quick_xml::events::attributes::Attributes;

use super::attributes;
use super::kind::{Kind, Reader, SAMPLE_WORDS};
use super::lines::{Passage, after_last, excerpt, lines_holding};
use super::sentence_end::Stops;
use super::tags::universal_name;
use super::tags::{self, Tags};
use super::word_list::{self, WORD_LIST};
use crate::batch::{Batch, Document};
use crate::{Code, Format, Overrides};

pub(super) const KIND: Kind = Kind {
    formats: &[Format::Columns, Format::Vertical],
    recognises: |head| matches(head.text),
    open: |head| Ok(Box::new(layout(head.text, head.overrides)?)),
};

/// Rows with universal tags alone, and rows with unknown tags between elements, which would pass for XML.
pub(super) const UNKNOWN_TAGS: Kind = Kind {
    formats: &[],
    recognises: |head| {
        let has_tabs = || word_lines(head.text).take(SAMPLE_WORDS).all(|line| line.contains('\t'));
        (has_rows(head.text) && has_universal_tags(&sample(head.text)))
            || (head.text.trim_start().starts_with('<') && has_tabs() && is_untagged(head.text))
    },
    open: |head| match has_universal_tags(&sample(head.text)) {
        true => Err(Reason::UniversalTags.refusal(UNIVERSAL_TAGS)),
        false => (UNTAGGED.open)(head),
    },
};

/// Rows in which no column holds known tags.
pub(super) const UNTAGGED: Kind = Kind {
    formats: &[],
    recognises: |head| is_untagged(head.text),
    open: |_| {
        Err(Reason::UnknownTagset.refusal(
            "it is a word list, a table, or rows whose tags fit no known tagset; \
             say which with --format vertical and --tagset, or with --format text",
        ))
    },
};

const NO_WORDS: &str = "the column before its tags that should hold the words is empty, or holds numbers, \
                                   ids or placeholders; put the words first";

const UNIVERSAL_TAGS: &str = "its rows have only universal tags (UPOS), which do not give a verb's form; \
                                         add a column of Penn or CLAWS tags, or convert it to CoNLL-U or to plain sentences";

/// OntoNotes has files without a parse, in which only the annotated predicates have tags.
const NO_TAGS: &str = "most of its tags are `XX`, which stands for none; convert it to plain sentences";

/// What the lines that start or end a document or an utterance hold.
const STRUCTURE_MARKS: [&str; 10] =
    ["@@", "##", "<text", "</text", "<doc", "</doc", "-DOCSTART-", "<u ", "<u>", "</u>"];

/// COCA and COHA put this many `@` in place of as many words, every two hundred words.
const GAP: usize = 10;

/// The word, its tag and its lemma are among this many columns.
const COLUMNS: usize = 5;

/// The header is among the first this many lines.
const TITLE_LINES: usize = 8;

type Row<'a> = [&'a str; COLUMNS];

/// What ends a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Boundary {
    Element,
    BlankLine,
    Stop,
}

/// Which column holds what, and what ends a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Layout {
    format: Format,
    tagset: Tagset,
    form: usize,
    tag: usize,
    lemma: Option<usize>,
    boundary: Boundary,
    /// Whether the first column names each word's text, as COCA's `textID` does.
    names_texts: bool,
}

fn matches(head: &str) -> bool {
    has_rows(head) && tag_column(&sample(head)).is_some()
}

/// Prose, and word/TAG text, have more on a line than a row has, unless it numbers its word as CoNLL-2012 does.
fn has_rows(head: &str) -> bool {
    let is_row = |line: &&str| {
        let cells = || line.split_ascii_whitespace();
        line.contains('\t') || cells().nth(COLUMNS).is_none() || cells().skip(1).take(2).all(is_number)
    };
    let lines = || word_lines(head).take(10);
    lines().filter(is_row).count() * 3 >= lines().count() * 2
}

fn has_universal_tags(rows: &[Row<'_>]) -> bool {
    (1..COLUMNS).any(|column| {
        let cells = || rows.iter().map(|row| row[column]);
        cells().filter(|cell| universal_name(cell).is_some()).count() * 10 > rows.len() * 7
            && cells().any(|cell| matches!(cell, "VERB" | "NOUN"))
            && rows.len() > 1
    })
}

/// Whether the file has one word a line, or one word and then tabs, although no column holds known tags.
fn is_untagged(head: &str) -> bool {
    let rows = sample(head);
    let lone =
        |line: &&str| !line.split('\t').next().unwrap_or_default().contains(' ') && !line.contains(' ');
    let tabbed = word_lines(head).take(SAMPLE_WORDS).all(|line| line.contains('\t'));
    (rows.len() >= 20 || (tabbed && !rows.is_empty()))
        && word_lines(head).take(SAMPLE_WORDS).filter(lone).count() * 10 >= rows.len() * 9
}

fn layout(head: &str, overrides: Overrides) -> Result<Layout, Refusal> {
    let rows = sample(head);
    let form = form_column(&rows);
    let tag = match tag_column(&rows) {
        None if has_universal_tags(&rows) => return Err(Reason::UniversalTags.refusal(UNIVERSAL_TAGS)),
        tag => tag.unwrap_or(form + 1),
    };
    let is_unbroken =
        || head.trim_ascii().lines().take(SAMPLE_WORDS).all(|line| is_word_line(line.trim_ascii()));
    if overrides.format.is_none()
        && (word_lines(head).take(TITLE_LINES).any(word_list::is_header)
            || (word_list::lists_each_once(&rows, form, tag) && is_unbroken()))
    {
        return Err(Reason::WordList.refusal(WORD_LIST));
    }
    let tagset = tags::choose(&pairs(&rows, form, tag), overrides.tagset)
        .map_err(|why| Reason::UnknownTagset.refusal(why))?;
    let is_wordless = |row: &&Row<'_>| row[form].is_empty() || is_number(row[form]);
    let wordless = || rows.iter().filter(is_wordless);
    // Words change about as often as their tags do, and an id is no stop.
    let is_constant = changes(&rows, tag) > 2 * changes(&rows, form) + 2
        && !rows.iter().any(|row| matches!(row[form], "." | "?" | "!"));
    if is_constant
        || (wordless().count() * 2 > rows.len() && wordless().any(|row| row[tag].starts_with(['v', 'V'])))
    {
        return Err(Reason::NoWords.refusal(NO_WORDS));
    }
    if tagset == Tagset::Penn && rows.iter().filter(|row| row[tag] == "XX").count() * 2 > rows.len() {
        return Err(Reason::UnknownLayout.refusal(NO_TAGS));
    }
    let is_marked_otherwise = |row: Row<'_>| text_id(row[form]).is_some_and(|id| id != whole_number(row[0]));
    let names_texts = form == 2
        && !word_lines(head).take(SAMPLE_WORDS).map(columns).any(is_marked_otherwise)
        && rows.iter().filter(|row| is_number(row[0])).count() * 2 > rows.len()
        && (tagset == Tagset::Claws7
            || word_lines(head).take(TITLE_LINES).any(|line| line.starts_with("textID")));
    let lemma = lemma_column(&rows, form, tag);
    let lines = || head.trim_ascii().lines().map(str::trim_ascii);
    let blank_lines = lines().filter(|line| line.is_empty()).count();
    let stops = lines().filter(|line| is_stop_row(line.as_bytes(), form)).count();
    let boundary = if lines().filter_map(element).any(|(name, _)| name == "s") {
        Boundary::Element
    } else if (lemma.is_none() && blank_lines == 0 && stops <= 1) || blank_lines * 2 >= stops.max(1) {
        Boundary::BlankLine
    } else {
        Boundary::Stop
    };
    let vertical = lemma.is_some() || boundary != Boundary::BlankLine;
    let format = overrides.format.unwrap_or(if vertical { Format::Vertical } else { Format::Columns });
    Ok(Layout { format, tagset, form, tag, lemma, boundary, names_texts })
}

/// Follows a line that starts or ends a document or an utterance.
fn follow(text: &str, line: u64, form: usize, document: &mut Document) {
    let unnamed = || format!("line {line}");
    let slot = |name: &str| usize::from(name.ends_with("text"));
    match element(text) {
        Some((name @ ("doc" | "text"), attributes)) => {
            let mut elements = std::mem::take(&mut document.elements);
            elements[slot(name)] = attributes::of_attributes(attributes);
            let metadata = elements[1 - slot(name)].iter().chain(elements[slot(name)].iter()).collect();
            let id = attribute(attributes, "id").map_or_else(unnamed, Cow::into_owned);
            *document = Document { metadata, elements, ..id.into() };
        }
        Some((name @ ("/doc" | "/text"), _)) => document.elements[slot(name)] = Metadata::default(),
        Some(("u", attributes)) => document.utterance = attributes::of_attributes(attributes),
        Some(("/u", _)) => document.utterance = Metadata::default(),
        None if text.starts_with("-DOCSTART-") => *document = unnamed().into(),
        None => {
            if let Some(id) = text_id(columns(text)[form]) {
                *document = id.to_owned().into();
            }
        }
        _ => {}
    }
}

/// Whether a row of COCA's is a paragraph's mark or a speaker's name, and no word.
fn is_break(form: &str, tag: &str) -> bool {
    matches!(form, "<p>" | "<P>" | "<h>" | "</p>") || (form == "#" && tag == "null") || form.starts_with("@!")
}

/// The comments of CoNLL-2012 and of files made from CoNLL-U. A word can be `#` too.
fn is_comment(line: &str) -> bool {
    line.starts_with('#')
        && (line.contains(" = ")
            || ["#begin ", "#end ", "#begin\tdocument", "#end\tdocument"]
                .iter()
                .any(|start| line.starts_with(start)))
}

impl Reader for Layout {
    fn format(&self) -> Format {
        self.format
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.tagset)
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        match self.boundary {
            Boundary::Element => after_last(bytes, |line| line == b"</s>"),
            Boundary::BlankLine => after_last(bytes, <[u8]>::is_empty),
            Boundary::Stop => None,
        }
        .or_else(|| after_last(bytes, |line| is_stop_row(line, self.form)))
    }

    fn carry(&self, bytes: &[u8], last_line: u64, open: &mut Document) {
        lines_holding(bytes, last_line, &STRUCTURE_MARKS)
            .for_each(|(text, line)| follow(&text, line, self.form, open));
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        let (mut stops, mut at_signs) = (Stops::default(), 0);
        for Passage { text, line, .. } in passage.lines() {
            let text = text.trim_ascii();
            if text.is_empty() {
                if self.boundary != Boundary::Element {
                    batch.finish(Layer::Tagged);
                }
            } else if let Some((name, attributes)) = element(text) {
                self.markup(name, attributes, batch);
                follow(text, line, self.form, &mut batch.document);
            } else if text.starts_with("-DOCSTART-") {
                batch.finish(Layer::Tagged);
                follow(text, line, self.form, &mut batch.document);
            } else if !is_comment(text) {
                let row = columns(text);
                if self.names_texts && batch.document.id != whole_number(row[0]) && is_number(row[0]) {
                    batch.finish(Layer::Tagged);
                    (batch.document, stops) = (whole_number(row[0]).to_owned().into(), Stops::default());
                }
                at_signs = if row[self.form] == "@" { at_signs + 1 } else { 0 };
                if at_signs == GAP {
                    let message = format_args!("ten @ stand for missing words, so this sentence is left out");
                    batch.spoil(Code::Gap, line + 1 - GAP as u64, message);
                } else if text_id(row[self.form]).is_some() || is_break(row[self.form], row[self.tag]) {
                    batch.finish(Layer::Tagged);
                    follow(text, line, self.form, &mut batch.document);
                    stops = Stops::default();
                } else if row[self.tag].is_empty() {
                    batch.spoil(Code::BadRow, line, format_args!("{} has no tag column", excerpt(text)));
                } else if line <= TITLE_LINES as u64 && is_heading(row[self.form], row[self.tag]) {
                    // Whatever stands above a header is no part of the first sentence.
                    batch.finish(Layer::Tagged);
                } else {
                    let form = html_escape::decode_html_entities(row[self.form]);
                    let lemma = self.lemma.map(|column| row[column]).filter(|lemma| is_lemma(lemma));
                    let word = tags.word(&form, row[self.tag], line, batch);
                    if self.boundary == Boundary::Stop && stops.end_before(&word, &batch.open) {
                        batch.finish(Layer::Tagged);
                    }
                    if batch.open.is_empty() {
                        batch.place(line, 0);
                    }
                    batch.push(WordData { lemma: lemma.unwrap_or_default(), ..word });
                }
            }
        }
        batch.finish(Layer::Tagged);
    }
}

impl Layout {
    fn markup(self, name: &str, attributes: &str, batch: &mut Batch) {
        let block = || matches!(name.trim_start_matches('/'), "p" | "u" | "head" | "text" | "doc");
        if matches!(name, "s" | "/s" | "text" | "doc") || (self.boundary != Boundary::Element && block()) {
            batch.finish(Layer::Tagged);
        }
        if name == "s" {
            batch.open.id.extend(attribute(attributes, "id").or_else(|| attribute(attributes, "n")));
            attributes::add_attributes(&mut batch.open.metadata, attributes);
        }
    }
}

/// The name and attributes of a line of markup.
fn element(line: &str) -> Option<(&str, &str)> {
    let inner = line.strip_prefix('<')?.strip_suffix('>').filter(|inner| !inner.contains('\t'))?;
    Some(inner.split_once(' ').unwrap_or((inner, ""))).filter(|(name, _)| !name.is_empty())
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<Cow<'a, str>> {
    let mut attributes = Attributes::html(attributes, 0);
    let mut valid = attributes.with_checks(false).map_while(Result::ok);
    valid.find(|attribute| attribute.key.0 == name).map(|attribute| attribute.value)
}

/// Tabs part the columns of a row that has any, and spaces those of other rows.
fn columns(row: &str) -> Row<'_> {
    let separator = if row.contains('\t') { '\t' } else { ' ' };
    let mut columns =
        row.split(separator).map(str::trim_ascii).filter(|column| separator == '\t' || !column.is_empty());
    std::array::from_fn(|_| columns.next().unwrap_or_default())
}

fn is_word_line(line: &str) -> bool {
    !line.is_empty() && element(line).is_none() && !line.starts_with("-DOCSTART-") && !is_comment(line)
}

fn word_lines(head: &str) -> impl Iterator<Item = &str> {
    head.lines().map(str::trim_ascii).filter(|line| is_word_line(line))
}

fn is_number(cell: &str) -> bool {
    whole_number(cell).parse::<u64>().is_ok()
}

fn sample(head: &str) -> Vec<Row<'_>> {
    let lines = Vec::from_iter(word_lines(head).take(SAMPLE_WORDS));
    // Titles may stand above the rows, or above their header.
    let is_tabbed = lines.iter().filter(|line| line.contains('\t')).count() * 2 > lines.len();
    let titles =
        lines.iter().take_while(|line| is_tabbed && !line.trim_end_matches('\t').contains('\t')).count();
    let mut rows: Vec<_> = lines[titles..].iter().map(|line| columns(line)).collect();
    let is_header = |row: &Row<'_>| row.windows(2).any(|pair| is_heading(pair[0], pair[1]));
    if let Some(header) = rows.iter().take(TITLE_LINES).position(is_header) {
        rows.drain(..=header);
    }
    rows.retain(|row| !is_heading(row[0], row[1]) && !row.iter().any(|cell| text_id(cell).is_some()));
    // A gap's rows would pass for a column that never changes.
    rows.dedup_by(|row, last| row.contains(&"@") && last.contains(&"@"));
    rows
}

/// Some files number their words in a first column, and COCA and OntoNotes name their texts before that.
fn form_column(rows: &[Row<'_>]) -> usize {
    let holds_numbers =
        |column: usize| rows.iter().filter(|row| is_number(row[column])).count() * 10 > rows.len() * 9;
    let has_names =
        || holds_numbers(1) && changes(rows, 0) * if holds_numbers(2) { 2 } else { 5 } < rows.len();
    let is_numbering = |&column: &usize| {
        // A word and a tag must follow, or the numbers are themselves the words.
        let followed =
            rows.iter().filter(|row| row[column + 2..].iter().any(|cell| !cell.is_empty())).count();
        rows.len() > 1 && followed * 2 > rows.len() && (holds_numbers(column) || (column == 0 && has_names()))
    };
    (0..COLUMNS - 2).take_while(is_numbering).count()
}

/// How often a column differs from the row above.
fn changes(rows: &[Row<'_>], column: usize) -> usize {
    rows.windows(2).filter(|pair| pair[0][column] != pair[1][column]).count()
}

/// A column that only repeats the word in lower case is the lemma only if no other could be.
fn lemma_column(rows: &[Row<'_>], form: usize, tag: usize) -> Option<usize> {
    let repeats_form = |column: usize| rows.iter().filter(|row| resembles(row[form], row[column])).count();
    let differs = |column: usize| {
        rows.iter().any(|row| {
            let lemma = row[column];
            !lemma.is_empty() && is_lemma(lemma) && lemma.to_lowercase() != row[form].to_lowercase()
        })
    };
    (form + 1..COLUMNS)
        .filter(|&column| column != tag && repeats_form(column) * 2 > rows.len())
        .min_by_key(|&column| !differs(column))
}

fn tag_column(rows: &[Row<'_>]) -> Option<usize> {
    let form = form_column(rows);
    // Punctuation, and words such as *to* and *in*, are tags too, but a few of them prove nothing.
    let telling = |tag: &str| {
        let is_no_word = tag.starts_with("vv") || tag.ends_with(|last: char| last.is_ascii_digit());
        tag.starts_with(if rows.len() < 10 && !is_no_word { char::is_uppercase } else { char::is_alphabetic })
    };
    let has_letters =
        |&column: &usize| rows.iter().filter(|row| telling(row[column])).count() * 3 >= rows.len();
    (form + 1..COLUMNS).filter(has_letters).find(|&column| tags::are_tags(&pairs(rows, form, column)))
}

fn pairs<'a>(rows: &[Row<'a>], form: usize, tag: usize) -> Vec<(&'a str, &'a str)> {
    rows.iter().map(|row| (row[form], row[tag])).collect()
}

/// Whether `lemma` could be the form without an ending. `melt-v` and `B-NP` could not.
fn resembles(form: &str, lemma: &str) -> bool {
    !lemma.is_empty() && form.get(..lemma.len()).is_some_and(|start| start.eq_ignore_ascii_case(lemma))
}

/// TreeTagger writes `<unknown>`, `@card@` and `lay|lie` where it has no single lemma.
pub(super) fn is_lemma(lemma: &str) -> bool {
    lemma != "_" && !lemma.contains(['<', '@', '|'])
}

fn is_heading(form: &str, tag: &str) -> bool {
    let is = |text: &str, names: [&str; 3]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    is(form, ["word", "token", "form"]) && is(tag, ["tag", "pos", "lemma"])
}

fn is_stop_row(line: &[u8], form: usize) -> bool {
    let mut columns = line.split(|byte| matches!(byte, b'\t' | b' ')).filter(|column| !column.is_empty());
    matches!(columns.nth(form), Some([b'.' | b'?' | b'!'])) && columns.next().is_some()
}
