//! Reads bytes and folders as the commands do.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use diathesis_corpus::{
    Catalogue, CorpusError, PackedShard, ReadOptions, Reading, Repeated, Scan, Scanned, Scanner,
    SentenceShard, ShardPrints, Survey, find_repeats, key_value,
};
use diathesis_sentence::Sentence;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

#[derive(Debug)]
pub struct Read {
    pub catalogue: Catalogue,
    pub reading: Reading,
    pub survey: Survey,
    pub sentences: Vec<Sentence>,
}

impl Read {
    pub fn texts(&self) -> Vec<String> {
        self.sentences.iter().map(Sentence::text).collect()
    }

    /// Each sentence after its line.
    pub fn placed(&self) -> Vec<String> {
        self.sentences.iter().map(|sentence| format!("{} {}", sentence.place.line, sentence.text())).collect()
    }

    /// Each sentence's value for a key.
    pub fn values(&self, key: &str) -> Vec<&str> {
        let source = |sentence: &Sentence| &self.catalogue.sources[sentence.place.source as usize];
        self.sentences
            .iter()
            .map(|sentence| key_value(key, sentence, source(sentence)).unwrap_or_default())
            .collect()
    }

    /// Each sentence as `word/TAG`, with Penn tags.
    pub fn tagged(&self) -> Vec<String> {
        let words = |sentence: &Sentence| {
            Vec::from_iter(sentence.words().map(|word| format!("{}/{}", word.form(), word.tag().as_str())))
        };
        self.sentences.iter().map(|sentence| words(sentence).join(" ")).collect()
    }

    /// Each problem's code and line.
    pub fn problems(&self) -> Vec<(&str, u64)> {
        self.reading.problems.listed().iter().map(|problem| (problem.code.name(), problem.line)).collect()
    }

    /// The first file's format and tagset.
    pub fn dialect(&self) -> String {
        let file = &self.reading.files[0];
        let tagset = file.tagset.map_or("-", |tagset| tagset.name());
        file.format
            .map_or_else(|| file.unread.clone().unwrap().message, |format| format!("{format} {tagset}"))
    }
}

pub fn folder<B: AsRef<[u8]>>(files: &[(&str, B)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

pub fn read_path(path: &Path, scan: Scan<'_>) -> Result<Read, CorpusError> {
    read_all(path, scan, &ReadOptions::default())
}

/// Reads a path or pattern within a folder.
pub fn read_in(root: &TempDir, input: &str, options: &ReadOptions) -> Result<Read, CorpusError> {
    read_all(&root.path().join(input), Scan::default(), options)
}

/// Options from `text=COLUMN`, `encoding=NAME` and filters.
pub fn options(settings: &[&str]) -> ReadOptions {
    let mut options = ReadOptions::default();
    for setting in settings {
        match setting.split_once('=').unwrap() {
            ("text", column) => options.text_column = Some(column.to_owned()),
            ("encoding", name) => options.encoding = Some(name.parse().unwrap()),
            _ => options.filters.push(setting.parse().unwrap()),
        }
    }
    options
}

fn read_all(path: &Path, scan: Scan<'_>, options: &ReadOptions) -> Result<Read, CorpusError> {
    let catalogue = Catalogue::discover(&[("in".to_owned(), path.to_owned())], &[], options, &|| false)?;
    let mut sentences = Vec::new();
    let Scanned { reading, survey, .. } = Scanner::new(scan, options)?.run(
        &catalogue.sources,
        |batch| Ok::<_, CorpusError>(batch.to_vec()),
        |batch| {
            sentences.extend(batch);
            Ok(())
        },
    )?;
    Ok(Read { catalogue, reading, survey, sentences })
}

pub fn read_with(bytes: impl AsRef<[u8]>, scan: Scan<'_>) -> Result<Read, CorpusError> {
    read_path(&folder(&[("file", bytes)]).path().join("file"), scan)
}

pub fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_with(bytes, Scan::default()).unwrap()
}

/// The file gives these sentences, each after its line.
#[track_caller]
pub fn check(bytes: impl AsRef<[u8]>, expect: &[&str]) {
    let read = read(&bytes);
    assert_eq!(read.placed(), expect, "{}: {}", String::from_utf8_lossy(bytes.as_ref()), read.dialect());
}

/// The file gives no sentence, and the error names this cause.
#[track_caller]
pub fn check_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let result = read_with(&bytes, Scan::default())
        .and_then(|read| read.catalogue.require_sentences("in", &read.reading));
    let error = result.map_or_else(|error| error.to_string(), |()| "it was read".to_owned());
    assert!(
        error.contains(cause),
        "{}: {error}",
        String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(300)])
    );
}

/// CoNLL-U from rows of `ID FORM UPOS XPOS HEAD DEPREL`. Other lines stay as they are.
pub fn conllu(short: &str) -> String {
    let row = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [id, form, upos, xpos, head, relation] => {
            format!("{id}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_")
        }
        _ => line.to_owned(),
    };
    short.split('\n').map(row).collect::<Vec<_>>().join("\n")
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, *content).unwrap();
    }
    archive.into_inner().unwrap()
}

/// An xlsx file of these sheets. Cells that are numbers are stored as numbers.
pub fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (cells, row) in rows.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, *cell).unwrap(),
                };
            }
        }
    }
    book.save_to_buffer().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn discover(inputs: &[(String, PathBuf)], exclude: &[String]) -> Result<Catalogue, CorpusError> {
    Catalogue::discover(inputs, exclude, &ReadOptions::default(), &|| false)
}

/// Reads a catalogue's files, and keeps nothing.
pub fn read_through(catalogue: &Catalogue) -> Result<Scanned, CorpusError> {
    Scanner::new(Scan::default(), &ReadOptions::default())?.run(&catalogue.sources, |_| Ok(()), Ok)
}

pub fn repeats(prints: &[ShardPrints], rank: impl Fn(u64) -> usize) -> (Vec<Repeated>, BTreeMap<u64, u64>) {
    let read = |visit: &mut dyn FnMut(&ShardPrints)| {
        prints.iter().for_each(visit);
        Ok::<_, ()>(())
    };
    find_repeats(read, rank).unwrap()
}

pub fn unpacked(shard: &PackedShard) -> SentenceShard {
    SentenceShard::unpack(&shard.pack().unwrap()).unwrap()
}
