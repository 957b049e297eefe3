//! What the columns of a table of tokens are called.

use diathesis_sentence::conllu::Row;

use super::records::{Dialect, Record, integer, unquoted};
use crate::limits::TOKEN_COLUMNS;
use crate::read::tags::universal_name;
use crate::read::word_list;

/// The header is among the first this many lines.
const TITLE_LINES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    /// The numbers that pandas and R give to rows.
    Index,
    Document,
    Paragraph,
    Sentence,
    Id,
    Form,
    Lemma,
    Upos,
    Xpos,
    Features,
    Head,
    Relation,
    Misc,
}

/// The names of each field in lower case and without punctuation, the likeliest first.
const NAMES: [(Field, &str); 13] = [
    (Field::Index, "unnamed0 x 1 indexlevel0"),
    (Field::Document, "docid documentid textid document doc docname filename file"),
    (Field::Paragraph, "paragraphid parid"),
    (
        Field::Sentence,
        "sentenceid sentid sid sentenceindex sentindex sentenceidx sentidx sentencenumber sentnum sentno senti s sent sentence",
    ),
    (Field::Id, "tokenid tid wordid tokeni tokenindex tokenidx tokennumber wordindex id i position index"),
    (Field::Form, "token form word wordform tokentext orth text"),
    (Field::Lemma, "lemma tokenlemma"),
    (Field::Upos, "upos upostag universalpos cpostag cpos pos tokenpos partofspeech"),
    (Field::Xpos, "xpos xpostag tag postag tokentag finepos penn"),
    (Field::Features, "feats features morph morphology"),
    (Field::Head, "headtokenid headid headi headindex headidx tidsource tokenheadi head governor parent"),
    (Field::Relation, "deprel dep relation dependencyrelation dependency deplabel tokendep rel"),
    (Field::Misc, "misc"),
];

/// Columns about single tokens, which are never metadata.
const OF_TOKENS: &str = "deps start end startchar endchar idx termid entity enttype entiob ner nounphrase whitespace \
                         shape isalpha isstop ispunct tokenwithws headtext headpos children sentence text paragraphid";

#[derive(Debug)]
pub(super) struct Header {
    pub line: u64,
    pub dialect: Dialect,
    /// Whether a column names sentences, or the tokens' numbers start again with each.
    pub marks_sentences: bool,
    names: Vec<String>,
    places: [Option<usize>; NAMES.len()],
}

impl Header {
    pub fn find(head: &str) -> Option<Self> {
        let lines = head
            .lines()
            .zip(1..)
            .take(TITLE_LINES)
            .filter(|(text, _)| !text.starts_with(['#', '<', '[', '{']));
        // Every file is asked, so most lines must be given up quickly.
        let lines = lines.filter(|(text, _)| {
            let start = text[..text.floor_char_boundary(4096)].to_ascii_lowercase();
            let holds = |names: &[&str]| names.iter().any(|name| start.contains(name));
            holds(&["pos", "tag", "head", "penn", "speech"])
                && holds(&["token", "form", "word", "text", "orth"])
        });
        let separators = |(text, line)| b"\t,;| ".map(|separator| (text, line, separator));
        lines.flat_map(separators).find_map(|(text, line, separator)| Self::of(text, line, separator))
    }

    fn of(text: &str, line: u64, separator: u8) -> Option<Self> {
        // Only R's quoted names are parted by spaces.
        if !text.as_bytes().contains(&separator) || (separator == b' ' && !text.starts_with('"')) {
            return None;
        }
        let cells = text.split(char::from(separator)).take(TOKEN_COLUMNS + 1);
        let names = Vec::from_iter(cells.map(|name| unquoted(name.trim()).trim().to_owned()));
        let dialect = Dialect { separator, width: names.len() };
        let mut header = Self { line, dialect, marks_sentences: false, names, places: [None; NAMES.len()] };
        header.place_fields();
        let facts = [Field::Lemma, Field::Upos, Field::Xpos, Field::Head, Field::Relation];
        let count = facts.into_iter().filter(|&field| header.has(field)).count();
        // Tables of text also have columns called `text` and `tag`.
        let is_vague = key(header.name(header.places[Field::Form as usize]?)) == "text";
        let is_tagged = header.has(Field::Upos) || header.has(Field::Xpos) || header.has(Field::Head);
        let is_list = header.names.iter().any(|name| word_list::is_heading(name)) && !header.is_in_sequence();
        (is_tagged && count > usize::from(is_vague) && !is_list && dialect.width <= TOKEN_COLUMNS)
            .then_some(header)
    }

    /// Whether the columns show that the words stand in sentences, whatever else is said about them.
    fn is_in_sequence(&self) -> bool {
        let name = |field: Field| self.places[field as usize].map(|column| key(self.name(column)));
        let is_numbered = name(Field::Id).is_some_and(|name| name.starts_with('t'))
            || name(Field::Sentence).is_some_and(|name| name.ends_with("id"));
        (self.has(Field::Head) && self.has(Field::Relation))
            || (is_numbered && !self.names.iter().any(|name| key(name) == "verb"))
    }

    fn place_fields(&mut self) {
        let keys = Vec::from_iter(self.names.iter().map(|name| key(name)));
        for (field, names) in NAMES {
            self.places[field as usize] =
                names.split(' ').find_map(|name| keys.iter().position(|key| key == name));
        }
        if keys[0].is_empty() {
            self.places[Field::Index as usize] = Some(0);
        }
        self.marks_sentences = self.has(Field::Sentence);
    }

    /// Settles from the first rows what the names leave open.
    pub fn fit(&mut self, records: &[Record<'_>]) {
        let most = |holds: &dyn Fn(&Record<'_>) -> bool| {
            records.iter().filter(|record| holds(record)).count() * 2 > records.len()
        };
        // R's `write.table` gives its row names no heading.
        if most(&|record| record.cells.len() == self.dialect.width + 1 && integer(&record.cells[0]).is_some())
        {
            self.names.insert(0, String::new());
            self.dialect.width += 1;
            self.place_fields();
        }
        // `pos` and `tag` are each used for both kinds of tag.
        let is_universal = |field| most(&|record| universal_name(self.cell(record, field)).is_some());
        if !is_universal(Field::Upos)
            && (is_universal(Field::Xpos) || !self.has(Field::Xpos) || self.is_entities(records))
        {
            self.places.swap(Field::Upos as usize, Field::Xpos as usize);
        }
        if !most(&|record| self.first_id(record).is_some()) {
            self.places[Field::Id as usize] = None;
        }
        let ids = || records.iter().filter_map(|record| self.integer(record, Field::Id));
        let restarts = ids().zip(ids().skip(1)).any(|(last, id)| id <= last);
        // Numbers that start again only with a document run through its sentences.
        self.marks_sentences |= restarts && !self.has(Field::Document);
    }

    /// Whether `tag` holds the labels of named entities, and so `pos` the tags.
    fn is_entities(&self, records: &[Record<'_>]) -> bool {
        records.iter().filter(|record| self.cell(record, Field::Xpos) == "O").count() * 3 > records.len()
    }

    /// Whether it could be the heading of a vertical file, or COCA's.
    pub fn may_head_vertical_file(&self) -> bool {
        let starts_with_word = self.places[Field::Form as usize] == Some(0) || key(self.name(0)) == "textid";
        self.dialect.separator == b'\t'
            && starts_with_word
            && !self.has(Field::Sentence)
            && !self.has(Field::Head)
    }

    pub fn has(&self, field: Field) -> bool {
        self.places[field as usize].is_some()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.names[column]
    }

    /// The columns that may hold metadata.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        let is_file = |column: usize| self.places[Field::Document as usize] == Some(column);
        (0..self.names.len()).filter(move |&column| {
            (!self.places.contains(&Some(column)) || is_file(column))
                && !self.name(column).is_empty()
                && !is_among(self.name(column), OF_TOKENS)
        })
    }

    pub fn cell<'a>(&self, record: &'a Record<'_>, field: Field) -> &'a str {
        self.places[field as usize].map_or("", |column| record.cell(column))
    }

    pub fn integer(&self, record: &Record<'_>, field: Field) -> Option<i64> {
        integer(self.cell(record, field))
    }

    /// A word's number, or the first of a multiword token's: `1-2`, `1 2`, `(1, 2)` or `[1, 2]`.
    pub fn first_id(&self, record: &Record<'_>) -> Option<i64> {
        let id = self.cell(record, Field::Id);
        integer(id).or_else(|| integer(id.trim_start_matches(['(', '[']).split_once(['-', ',', ' '])?.0))
    }

    pub fn is_whole(&self, record: &Record<'_>) -> bool {
        record.cells.len() == self.dialect.width
    }

    /// Whether the record is whole, and no multiword token or empty node.
    pub fn is_word(&self, record: &Record<'_>) -> bool {
        let id = self.cell(record, Field::Id);
        self.is_whole(record) && (integer(id).is_some() || !id.contains(['-', ',', '.', ' ']))
    }

    /// Whether the record is the header again, as in joined files.
    pub fn is_repeated(&self, record: &Record<'_>) -> bool {
        record.cells.len() + 1 >= self.names.len()
            && record.cells.iter().rev().zip(self.names.iter().rev()).all(|(cell, name)| cell.trim() == name)
    }

    pub fn row<'a>(&self, record: &'a Record<'_>) -> Row<'a> {
        let mut row = Row::default();
        // A token can be `NA`.
        let form = self.places[Field::Form as usize].and_then(|column| record.cells.get(column));
        row.form = form.map_or("", |form| form.trim_ascii());
        let fields = [Field::Lemma, Field::Upos, Field::Xpos, Field::Features, Field::Relation, Field::Misc];
        [row.lemma, row.upos, row.xpos, row.features, row.relation, row.misc] =
            fields.map(|field| self.cell(record, field));
        row
    }
}

fn key(name: &str) -> String {
    name.chars()
        .take(40)
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

fn is_among(name: &str, names: &str) -> bool {
    let key = key(name);
    names.split_ascii_whitespace().any(|name| name == key)
}
