//! Joins the sheet to a file's sentences as they are read, surveys their keys, and applies the filters.

use diathesis_sentence::{Metadata, Sentence};

use super::filters::Filters;
use super::keys::group_of;
use super::sheet::{FileName, Sheet, Way};
use super::survey::Survey;
use crate::batch::Batch;
use crate::{CorpusError, Filter, ReadOptions, Source};

/// How many of the rows that match nothing a survey knows by their id.
const NAMED_ROWS: usize = 1_000;

#[derive(Debug, Default)]
pub(crate) struct Labeller {
    sheet: Option<Sheet>,
    filters: Vec<Filter>,
}

impl Labeller {
    pub fn new(options: &ReadOptions) -> Result<Self, CorpusError> {
        Ok(Self {
            sheet: options.metadata.as_deref().map(|path| Sheet::read(path, options.encoding)).transpose()?,
            filters: options.filters.clone(),
        })
    }

    /// The value that a key has throughout a file, as far as the file's name tells.
    pub fn value_of_file(&self, key: &str, source: &Source) -> String {
        let mut blank = Sentence::default();
        blank.document_metadata.clone_from(&source.keys);
        if let Some((sheet, row)) =
            self.sheet.as_ref().and_then(|sheet| Some((sheet, sheet.file_name(source).row?)))
        {
            blank.document_metadata = source.keys.iter().chain(sheet.rows[row].metadata.iter()).collect();
        }
        group_of(&[key], &blank, source.into()).into_owned()
    }

    /// The survey of a scan that has read nothing yet.
    pub fn blank_survey(&self, by: &[String]) -> Survey {
        Survey::new(&self.filters, by)
    }

    /// Deals with the sentences of a batch from index `first` on, which come from `source`.
    pub fn label(&self, batch: &mut Batch, first: usize, source: &Source, survey: &mut Survey) {
        if !source.keys.is_empty() {
            add_path_keys(batch, first, &source.keys);
        }
        let sentences = &batch.sentences()[first..];
        let mut join = self.sheet.as_ref().map(|sheet| Join::new(sheet, sentences, source, survey));
        let mut filters = Filters::new(&self.filters, source);
        let (mut last, mut last_document) = ([Metadata::default(), Metadata::default()], None::<String>);
        let mut read = 0;
        batch.retain_from(first, |sentence| {
            read += 1;
            if let Some(join) = &mut join {
                join.label(sentence, source, survey);
            }
            if last_document.as_ref() != Some(&sentence.document) {
                survey.see_document(sentence, source);
                last_document = Some(sentence.document.clone());
            }
            for (last, metadata) in last.iter_mut().zip([&sentence.document_metadata, &sentence.metadata]) {
                if last != metadata {
                    metadata.iter().for_each(|(key, value)| survey.see(key, value));
                    last.clone_from(metadata);
                }
            }
            self.filters.is_empty() || filters.keeps(sentence)
        });
        survey.count(read, (batch.sentences().len() - first) as u64, filters.ever_met());
    }

    /// Completes the survey of a whole scan.
    pub fn finish(&self, survey: &mut Survey) {
        let Some(sheet) = &self.sheet else { return };
        let matched = std::mem::take(&mut survey.joined.matches);
        let unmatched = || sheet.rows.iter().enumerate().filter(|&(index, _)| !matched.has_row(index));
        let joined = &mut survey.joined;
        (joined.sheet, joined.heading) = (sheet.name.clone(), sheet.heading.clone());
        joined.sheet_rows = sheet.rows.len() as u64;
        joined.unmatched_rows = vec![0; sheet.rows.len().div_ceil(64)];
        unmatched().for_each(|(index, _)| joined.unmatched_rows[index / 64] |= 1 << (index % 64));
        let names = unmatched()
            .take(NAMED_ROWS)
            .map(|(index, row)| (index, format!("`{}` (line {})", row.id, row.line)));
        joined.row_names = names.collect();
    }
}

/// They replace the values that the file gives, and a sheet replaces them.
fn add_path_keys(batch: &mut Batch, first: usize, keys: &Metadata) {
    // The sentences of a document share their metadata.
    let mut last = (Metadata::default(), keys.clone());
    batch.retain_from(first, |sentence| {
        let before = &sentence.document_metadata;
        if last.0 != *before {
            last = (before.clone(), before.iter().chain(keys.iter()).collect());
        }
        sentence.document_metadata.clone_from(&last.1);
        for (key, value) in keys.iter() {
            if sentence.metadata.get(key).is_some() {
                sentence.metadata.insert(key, value);
            }
        }
        true
    });
}

struct Join<'a> {
    sheet: &'a Sheet,
    file: FileName<'a>,
    way: Option<Way>,
    last: Option<Last>,
}

/// What the last sentence had, and what it got. Most sentences get the same.
struct Last {
    document: String,
    key: Option<String>,
    speaker: Option<String>,
    row: Option<usize>,
    before: Metadata,
    after: Option<Metadata>,
}

impl<'a> Join<'a> {
    fn new(sheet: &'a Sheet, sentences: &[Sentence], source: &'a Source, survey: &mut Survey) -> Self {
        let file = sheet.file_name(source);
        let way = sheet.way(sentences, &file);
        survey.joined.sheet.clone_from(&sheet.name);
        way.into_iter().for_each(|way| survey.joined.matches.see_way(source.name.clone(), way));
        Self { sheet, file, way, last: None }
    }

    fn label(&mut self, sentence: &mut Sentence, source: &Source, survey: &mut Survey) {
        let key = sentence.metadata_value(&self.sheet.heading);
        let speaker = self.sheet.speakers.as_ref().and_then(|_| sentence.metadata.get("speaker"));
        self.last.take_if(|last| {
            last.document != sentence.document
                || last.key.as_deref() != key
                || last.speaker.as_deref() != speaker
                || last.before != sentence.document_metadata
        });
        let last = self.last.get_or_insert_with(|| {
            let found = self.way.and_then(|way| self.sheet.find(way, sentence, &self.file));
            let (row, before) = (found.as_ref().map(|found| found.row), sentence.document_metadata.clone());
            match found {
                Some(found) => survey.joined.matches.see_row(found),
                None => survey.see_unmatched(&source.name, key.unwrap_or(&sentence.document)),
            }
            let after = row.map(|index| match &self.sheet.rows[index].metadata {
                added if before.is_empty() => added.clone(),
                added => before.iter().chain(added.iter()).collect(),
            });
            let [key, speaker] = [key, speaker].map(|value| value.map(str::to_owned));
            Last { document: sentence.document.clone(), key, speaker, row, before, after }
        });
        match &last.after {
            Some(after) => sentence.document_metadata.clone_from(after),
            None => survey.joined.unmatched_sentences += 1,
        }
        // A sentence's own keys come before its document's, so the sheet must replace those too.
        let Some(row) = last.row.filter(|_| !sentence.metadata.is_empty()) else { return };
        for (key, value) in self.sheet.rows[row].metadata.iter() {
            let is_joined = || key == self.sheet.heading || Some(key) == self.sheet.speakers.as_deref();
            if sentence.metadata.get(key).is_some_and(|own| own != value) && !is_joined() {
                sentence.metadata.insert(key, value);
            }
        }
    }
}
