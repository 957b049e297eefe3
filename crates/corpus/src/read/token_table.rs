//! Tables with a row for each token, as spacyr, udpipe, cleanNLP and pandas write them.

mod header;
mod heads;
mod order;
mod records;

use std::borrow::Cow;

use diathesis_documents::Reason;
use diathesis_sentence::conllu::Row;
use diathesis_sentence::tagset::{Tagset, punctuation};
use diathesis_sentence::{Metadata, Tag};
use diathesis_sheet::whole_number;

use self::header::{Field, Header};
use self::heads::Numbering;
use self::order::{Order, Seen};
use self::records::{Record, Records, integer};
use super::kind::{Head, Kind, Opening, Reader, SAMPLE_WORDS};
use super::lines::{Passage, excerpt};
use super::parses::{Attachment, Builder, Scheme};
use super::tags::Tags;
use super::{attributes, vertical};
use crate::batch::Batch;
use crate::limits::SENTENCE_WORDS;
use crate::{Code, Format};

pub(super) const KIND: Kind = Kind { formats: &[Format::Conllu], recognises, open };

#[derive(Debug)]
struct Table {
    header: Header,
    /// How the heads point to words, if they can be made to.
    numbering: Option<Numbering>,
    /// The columns that are the same throughout each sentence.
    described: Vec<usize>,
    order: Order,
    scheme: Scheme,
}

fn recognises(head: &Head<'_>) -> bool {
    Header::find(head.text)
        .is_some_and(|header| !(header.may_head_vertical_file() && (vertical::KIND.recognises)(head)))
}

fn open(head: &Head<'_>) -> Opening {
    let mut header =
        Header::find(head.text).ok_or_else(|| Reason::UnknownLayout.refusal("it has no header"))?;
    let passage = Passage { text: head.text, line: 1, column: 0 };
    header.fit(&Vec::from_iter(
        Records::new(passage, header.dialect)
            .skip_while(|record| record.line <= header.line)
            .take(SAMPLE_WORDS),
    ));
    let mut sentences = Vec::new();
    let mut words = 0;
    each_sentence(&header, passage, |records| {
        if words < 5 * SAMPLE_WORDS {
            sentences.push(Vec::from_iter(records.iter().filter(|record| header.is_word(record)).cloned()));
            words += records.len();
        }
    });
    let rows = Vec::from_iter(sentences.iter().flatten().take(SAMPLE_WORDS).map(|record| header.row(record)));
    if !rows.is_empty() && rows.iter().all(|row| row.upos.is_empty() && row.xpos.is_empty()) {
        return Err(Reason::UnknownLayout
            .refusal("it is a table of tokens with no tags; add a column `tag` or `upos`"));
    }
    let scheme =
        Scheme::of(&rows, head.overrides.tagset, false).map_err(|why| Reason::UnknownTagset.refusal(why))?;
    let is_constant = |&column: &usize| {
        sentences.iter().all(|records| {
            records.iter().all(|record| {
                record.cell(column).is_empty() || record.cell(column) == records[0].cell(column)
            })
        })
    };
    let described = header.others().filter(is_constant).collect();
    let numbering = Numbering::of(&header, &sentences);
    let order = Order::of(&header, &sentences);
    Ok(Box::new(Table { header, numbering, described, order, scheme }))
}

impl Reader for Table {
    fn format(&self) -> Format {
        Format::Conllu
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.scheme.tagset.unwrap_or_default())
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        // One character for each byte keeps the offsets, whatever the encoding.
        let text = match std::str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => bytes
                .iter()
                .map(|&byte| if byte.is_ascii() { byte } else { b'a' + byte % 26 })
                .map(char::from)
                .collect(),
        };
        let passage = Passage { text: &text[..text.rfind('\n')?], line: self.header.line + 1, column: 0 };
        let mut starts = [0; 2];
        each_sentence(&self.header, passage, |records| starts = [starts[1], records[0].start]);
        // The last record may be cut short inside a cell, and so seem to start a sentence.
        starts.into_iter().find(|&start| start > 0)
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        let header = &self.header;
        if passage.line == 1 && self.numbering.is_none() && header.has(Field::Head) {
            let message =
                format_args!("its heads are not the numbers of its tokens, so only its tags are used");
            batch.report(Code::UnknownLabels, header.line, message);
        }
        if let Some(doubt) = self.order.doubt.filter(|_| passage.line == 1) {
            let message = format_args!("{doubt}; if its rows were sorted or filtered, verbs are miscounted");
            batch.report(Code::MissingWords, header.line, message);
        }
        let mut seen = Seen::default();
        let mut builder = Builder::new(&self.scheme, passage.line, tags, batch);
        let mut metadata = Metadata::default();
        each_sentence(header, passage, |records| {
            let words = Vec::from_iter(records.iter().filter(|record| header.is_word(record)));
            self.check(records, &words, &mut seen, builder.batch);
            let Some(first) = words.first() else { return builder.finish(None) };
            self.describe(first, &mut metadata, builder.batch);
            let mut attachments = vec![Attachment::Unparsed; words.len()];
            match self
                .numbering
                .filter(|_| !builder.batch.is_spoilt())
                .map(|numbering| numbering.attach(header, &words))
            {
                Some(Ok(found)) => attachments = found,
                Some(Err(record)) => {
                    let head = excerpt(header.cell(record, Field::Head));
                    builder.batch.spoil(
                        Code::BadHead,
                        record.line,
                        format_args!("head {head} is no token of its sentence"),
                    );
                }
                None => {}
            }
            for (record, attachment) in words.iter().zip(attachments) {
                let mut row: Row<'_> = header.row(record);
                row.relation = if attachment == Attachment::Unparsed { "" } else { row.relation };
                builder.push(&row, attachment, false, record.line);
            }
            builder.finish(None);
        });
    }
}

impl Table {
    fn check(&self, records: &[Record<'_>], words: &[&Record<'_>], seen: &mut Seen, batch: &mut Batch) {
        if let Some(record) = records.iter().find(|record| !self.header.is_whole(record)) {
            let message = format_args!("this row does not have {} cells", self.header.dialect.width);
            return batch.spoil(Code::BadRow, record.line, message);
        }
        let ids = || words.iter().filter_map(|word| Some((self.header.integer(word, Field::Id)?, word.line)));
        let steps = || ids().zip(ids().skip(1)).map(|((last, _), (id, line))| (last, id, line));
        if let Some((last, id, line)) = steps().find(|(last, id, _)| id <= last) {
            batch.spoil(Code::BadRow, line, format_args!("token {id} follows token {last}; sort the rows"));
        } else if words.first().is_some_and(|first| !self.order.check_start(&self.header, first, seen, batch))
            && let Some((last, id, line)) = steps().find(|(last, id, _)| id - last > 1)
        {
            let message = format_args!(
                "token {id} follows token {last}; verbs may be miscounted without the words between"
            );
            batch.report(Code::MissingWords, line, message);
        }
    }

    /// `last` is the metadata of the sentence before, which is shared if it has not changed.
    fn describe(&self, first: &Record<'_>, last: &mut Metadata, batch: &mut Batch) {
        let pairs =
            self.described.iter().map(|&column| (self.header.name(column), whole_number(first.cell(column))));
        let pairs = pairs.filter(|(_, value)| !value.is_empty());
        let is_same = last.iter().count() == pairs.clone().count()
            && pairs.clone().all(|(key, value)| last.get(key) == Some(value));
        if !is_same {
            *last = Metadata::default();
            pairs.for_each(|(key, value)| attributes::set(last, key, value));
        }
        batch.open.metadata = last.clone();
        self.header.cell(first, Field::Sentence).clone_into(&mut batch.open.id);
        whole_number(self.header.cell(first, Field::Document)).clone_into(&mut batch.document.id);
    }
}

/// Calls `found` with the records of each sentence, of which there is at least one.
fn each_sentence<'a>(header: &Header, passage: Passage<'a>, mut found: impl FnMut(&[Record<'a>])) {
    let (mut open, mut last_id) = (Vec::<Record<'a>>::new(), None);
    let mut hand_over = |records: &mut Vec<Record<'a>>| {
        match header.marks_sentences {
            true => Some(&records[..]).filter(|records| !records.is_empty()).into_iter().for_each(&mut found),
            false => unmarked_sentences(header, records).into_iter().for_each(&mut found),
        }
        records.clear();
    };
    for record in Records::new(passage, header.dialect).filter(|record| record.line > header.line) {
        if record.cells.iter().all(|cell| cell.trim().is_empty()) || header.is_repeated(&record) {
            if !header.has(Field::Id) && !header.has(Field::Sentence) {
                hand_over(&mut open);
            }
            continue;
        }
        if header.is_whole(&record) {
            let id = header.first_id(&record);
            let restarts = id.zip(last_id).is_some_and(|(id, last)| id <= 1 && id <= last);
            // Some tables name a sentence in its first row only.
            let differs = |field| {
                let first = open.iter().find(|first| header.is_whole(first));
                let name = header.cell(&record, field);
                !name.is_empty() && first.is_some_and(|first| header.cell(first, field) != name)
            };
            if restarts || [Field::Document, Field::Paragraph, Field::Sentence].into_iter().any(differs) {
                hand_over(&mut open);
            }
            last_id = header.integer(&record, Field::Id);
        }
        if open.len() > 2 * SENTENCE_WORDS && header.marks_sentences {
            continue;
        }
        if open.is_empty()
            || header.is_whole(&record)
            || open.last().is_some_and(|last| header.is_whole(last))
        {
            open.push(record);
        }
    }
    hand_over(&mut open);
}

/// Cuts where no head lies on the other side, or, without heads, after stops.
fn unmarked_sentences<'a, 'b>(header: &Header, records: &'b [Record<'a>]) -> Vec<&'b [Record<'a>]> {
    let field = if header.has(Field::Id) { Field::Id } else { Field::Index };
    let is_root = |record| header.cell(record, Field::Relation).eq_ignore_ascii_case("root");
    let span = |record: &'b Record<'a>| {
        let (id, head) = (header.integer(record, field)?, integer(header.cell(record, Field::Head))?);
        Some(if is_root(record) || head < 0 { (id, id, id) } else { (id.min(head), id, id.max(head)) })
    };
    let mut ends = vec![false; records.len()];
    if let Some(spans) = records.iter().map(span).collect::<Option<Vec<_>>>() {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for (end, (low, id, _)) in ends.iter_mut().zip(&spans).rev() {
            (*end, lowest) = (lowest > *id, lowest.min(*low));
        }
        for (end, (_, id, high)) in ends.iter_mut().zip(&spans) {
            highest = highest.max(*high);
            *end &= highest <= *id;
        }
    } else {
        let mark =
            |at: usize| records.get(at).and_then(|record| punctuation(header.cell(record, Field::Form)));
        let mut stopped = false;
        for (at, end) in ends.iter_mut().enumerate() {
            stopped |= mark(at) == Some(Tag::Stop);
            *end = stopped && !matches!(mark(at + 1), Some(Tag::Stop | Tag::CloseQuote | Tag::CloseBracket));
            stopped &= !*end;
        }
    }
    let mut ends = ends.into_iter();
    records.split_inclusive(|_| ends.next() == Some(true)).collect()
}
