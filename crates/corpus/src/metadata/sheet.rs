//! A sheet of metadata, whose rows are joined to files, documents or speakers.

use std::borrow::Cow;
use std::path::Path;

use diathesis_decode::{Encoding, lists};
use diathesis_documents::{open_sheet, spellings, spelt};
use diathesis_sentence::{Metadata, Sentence};
use diathesis_sheet::{Row, Table, label, whole_number};
use rustc_hash::FxHashMap;

use crate::limits::SHEET_BYTES;
use crate::{CorpusError, Source};

/// Headings, as [`label`] spells them, of a column of file names and of one of document ids, the surest first.
const FILE_HEADINGS: &str = "filename file filepath path fname files textfile";
const DOCUMENT_HEADINGS: &str = "docid documentid textid document doc id xmlid identifier";

/// Those of a column that picks a speaker within a file.
const SPEAKER_HEADINGS: &str = "speaker speakerid who";

/// Endings that mark a column's values as file names.
const ENDINGS: &str = "txt conllu conll pos mrg xml html htm cha srt vtt vrt gz";

/// What stands between a file and one of its documents or speakers, in an id.
const PARTING: &str = ": ";

#[derive(Debug)]
pub(super) struct Sheet {
    pub name: String,
    /// The heading of the column that is joined on.
    pub heading: String,
    pub rows: Vec<SheetRow>,
    /// Whether that column holds file names, and what a second one picks within the file.
    names_files: bool,
    within: Option<Within>,
    /// The heading of the column of speakers, in a sheet of files.
    pub speakers: Option<String>,
    by_id: FxHashMap<String, usize>,
    /// Rows that give a longer path than the input has, by the file's name alone, where that tells them apart.
    by_base_name: FxHashMap<String, Option<usize>>,
    /// Rows by their id without leading zeros, where that tells them apart.
    by_number: FxHashMap<String, Option<usize>>,
}

/// What the ids of the sheet are compared with. One way holds for all the sentences of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Key,
    Genre,
    Document,
    File,
}

impl Way {
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "a key",
            Self::Genre => "its genre",
            Self::Document => "the ids of its documents",
            Self::File => "its name",
        }
    }
}

/// The index of a row, and the id in the input that it fits.
#[derive(Debug, Clone)]
pub(super) struct Match {
    pub row: usize,
    pub id: String,
}

#[derive(Debug, Clone, Copy)]
enum Within {
    Document,
    Speaker,
}

#[derive(Debug)]
pub(super) struct SheetRow {
    pub line: u64,
    pub id: String,
    pub metadata: Metadata,
}

impl Sheet {
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self, CorpusError> {
        let name = path.display().to_string();
        let refuse = |reason: String| CorpusError::Sheet { file: name.clone(), reason };
        let mut table = open_sheet(path, encoding).map_err(|cause| refuse(cause.to_string()))?;
        let rows = all_rows(&mut table).map_err(refuse)?;
        let headed = |headings: &str| {
            let position = |heading| table.columns.iter().position(|column| label(column) == heading);
            headings.split(' ').find_map(position)
        };
        let is_file = |cell: &str| cell.rsplit_once('.').is_some_and(|(_, ending)| lists(ENDINGS, ending));
        let of_files =
            |&column: &usize| rows.iter().filter(|row| is_file(row.cell(column))).count() * 2 > rows.len();
        let file = headed(FILE_HEADINGS).or_else(|| (0..table.columns.len()).find(of_files));
        let document = headed(DOCUMENT_HEADINGS).filter(|&column| Some(column) != file);
        let first = (0..table.columns.len()).find(|&column| table.is_headed(column));
        let Some(column) =
            file.or(document).or(first).filter(|_| table.columns.len() > 1 && !rows.is_empty())
        else {
            return Err(refuse(
                "it needs a header, then rows with a file name or id and something about it".to_owned(),
            ));
        };
        let join = |within| Self::join(&name, &table, &rows, column, file.is_some(), within);
        // A file that has several rows may have one for each of its documents or speakers.
        let speaker = file.and(headed(SPEAKER_HEADINGS));
        let parts = [(file.and(document), Within::Document), (speaker, Within::Speaker)];
        let mut parts = parts.into_iter().filter_map(|(column, within)| Some((column?, within)));
        let sheet = join(None).or_else(|reason| parts.find_map(|part| join(Some(part)).ok()).ok_or(reason));
        Ok(Self { speakers: speaker.map(|column| table.columns[column].clone()), ..sheet.map_err(refuse)? })
    }

    fn join(
        name: &str,
        table: &Table,
        rows: &[Row],
        column: usize,
        names_files: bool,
        within: Option<(usize, Within)>,
    ) -> Result<Self, String> {
        let mut sheet = Self {
            name: name.to_owned(),
            heading: table.columns[column].clone(),
            rows: Vec::new(),
            names_files,
            within: within.map(|(_, within)| within),
            speakers: None,
            by_id: FxHashMap::default(),
            by_base_name: FxHashMap::default(),
            by_number: FxHashMap::default(),
        };
        for row in rows {
            let name = whole_number(row.cell(column));
            let id = within.map_or(name.to_owned(), |(within, _)| both(name, row.cell(within)));
            // The column of names must not shadow the key `file`, which every sentence has.
            let metadata: Metadata =
                table.values(row, (label(&sheet.heading) == "file").then_some(column)).into();
            let (key, index) = (spelt(&id), sheet.rows.len());
            match sheet.by_id.get(&key).map(|&earlier| &sheet.rows[earlier]) {
                Some(earlier) if earlier.metadata == metadata => continue,
                Some(earlier) => {
                    return Err(format!(
                        "lines {} and {} both describe `{id}`; keep one",
                        earlier.line, row.line
                    ));
                }
                None if key.is_empty() => {}
                None => {
                    if let Some((_, base)) = key.rsplit_once('/').filter(|_| names_files) {
                        sheet
                            .by_base_name
                            .entry(base.to_owned())
                            .and_modify(|row| *row = None)
                            .or_insert(Some(index));
                    }
                    if key.split(PARTING).any(is_number) {
                        let number = sheet.by_number.entry(unpadded(&key).into_owned());
                        number.and_modify(|row| *row = None).or_insert(Some(index));
                    }
                    sheet.by_id.insert(key, index);
                }
            }
            sheet.rows.push(SheetRow { line: row.line, id, metadata });
        }
        Ok(sheet)
    }

    /// How some sentences of a file are joined: by the key if any has it, else in the first way that fits any.
    pub fn way(&self, sentences: &[Sentence], file: &FileName<'_>) -> Option<Way> {
        let fits = |way, is_exact| {
            let runs = sentences.chunk_by(|last, next| {
                last.document == next.document
                    && last.metadata == next.metadata
                    && last.document_metadata == next.document_metadata
            });
            runs.filter_map(<[_]>::first)
                .any(|sentence| self.look_up(way, sentence, file, is_exact).is_some())
        };
        // `parse` gives every document the key `file`, so that one must also fit.
        let has_key = sentences.iter().any(|sentence| sentence.metadata_value(&self.heading).is_some())
            && (!self.heading.eq_ignore_ascii_case("file") || fits(Way::Key, false));
        let ways: &[Way] = match (self.names_files, has_key) {
            (true, true) if fits(Way::File, true) => return Some(Way::File),
            // A column `id` may name the files, although their documents have ids too.
            (_, true)
                if lists(DOCUMENT_HEADINGS, &label(&self.heading))
                    && !fits(Way::Key, false)
                    && fits(Way::File, true) =>
            {
                return Some(Way::File);
            }
            (_, true) => return Some(Way::Key),
            (true, false) => &[Way::File, Way::Document],
            _ if self.heading.eq_ignore_ascii_case("genre") => &[Way::Genre, Way::Document, Way::File],
            _ => &[Way::Document, Way::File],
        };
        let first = |is_exact| ways.iter().copied().find(|&way| fits(way, is_exact));
        first(true).or_else(|| first(false))
    }

    /// The row for a sentence of a file.
    pub fn find(&self, way: Way, sentence: &Sentence, file: &FileName<'_>) -> Option<Match> {
        // A row that names a speaker is not about the others in its file.
        let is_about_speaker = |found: &Match| {
            let named = self.speakers.as_ref().and_then(|heading| self.rows[found.row].metadata.get(heading));
            let speaker = sentence.metadata.get("speaker");
            named.zip(speaker).is_none_or(|(named, speaker)| named.eq_ignore_ascii_case(speaker))
        };
        let look_up = |is_exact| self.look_up(way, sentence, file, is_exact);
        look_up(true).or_else(|| look_up(false)).filter(is_about_speaker)
    }

    /// Unless the match must be exact, leading zeros do not count, since spreadsheets drop them.
    fn look_up(&self, way: Way, sentence: &Sentence, file: &FileName<'_>, is_exact: bool) -> Option<Match> {
        let by_id = |id: &str| {
            let id = spelt(whole_number(id));
            let by_number = || *self.by_number.get(&*unpadded(&id)).filter(|_| !is_exact)?;
            let row = self.by_id.get(&id).copied().or_else(by_number)?;
            Some(Match { row, id })
        };
        let by_part = |part: &str| file.spellings.iter().find_map(|name| by_id(&both(name, part)));
        match (way, self.within) {
            (Way::Key, _) => by_id(sentence.metadata_value(&self.heading)?),
            (Way::Genre, _) => by_id(file.genre),
            (Way::Document, _) => by_id(&sentence.document),
            (Way::File, None) if is_exact => file.row.map(|row| Match { row, id: self.rows[row].id.clone() }),
            (Way::File, None) => file.spellings.iter().find_map(|name| by_id(name)),
            (Way::File, Some(Within::Document)) => by_part(&sentence.document),
            (Way::File, Some(Within::Speaker)) => by_part(sentence.metadata.get("speaker")?),
        }
    }

    /// Looks a file up, once for all its sentences.
    pub fn file_name<'a>(&self, source: &'a Source) -> FileName<'a> {
        let name = &*source.name;
        let spellings = spellings(name);
        // A row for `news/a.txt` is not about `fiction/a.txt`, unless the input starts below both.
        let is_longer = |&index: &usize| {
            let path = spelt(&self.rows[index].id);
            spellings.iter().any(|spelling| {
                path.ends_with(&format!("/{spelling}")) && (spelling.contains('/') || !name.contains('/'))
            })
        };
        let by_base = || spellings.iter().find_map(|name| *self.by_base_name.get(name)?).filter(is_longer);
        let row = spellings.iter().find_map(|name| self.by_id.get(name).copied()).or_else(by_base);
        FileName { spellings, row, genre: &source.genre }
    }
}

/// The ways to write a file's name, and the row that one of them heads.
pub(super) struct FileName<'a> {
    genre: &'a str,
    spellings: Vec<String>,
    pub row: Option<usize>,
}

fn both(file: &str, part: &str) -> String {
    format!("{file}{PARTING}{}", whole_number(part))
}

fn is_number(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// An id without the leading zeros of its numbers.
pub(super) fn unpadded(id: &str) -> Cow<'_, str> {
    fn part(id: &str) -> &str {
        if is_number(id) { &id[id.find(|digit| digit != '0').unwrap_or(id.len() - 1)..] } else { id }
    }
    match id.split_once(PARTING) {
        Some((file, within)) => [part(file), part(within)].join(PARTING).into(),
        None => part(id).into(),
    }
}

fn all_rows(table: &mut Table) -> Result<Vec<Row>, String> {
    let (mut rows, mut bytes) = (Vec::new(), 0);
    while let Some(row) = table.next_row().map_err(|cause| cause.to_string())? {
        if let Some(fault) = row.fault.clone().or_else(|| table.overflow(&row)) {
            return Err(format!("line {}: {fault}", row.line));
        }
        bytes += row.bytes();
        if bytes > SHEET_BYTES {
            return Err(format!(
                "it is over the limit of {} MB; keep only the columns that you need",
                SHEET_BYTES >> 20
            ));
        }
        rows.push(row);
    }
    Ok(rows)
}
