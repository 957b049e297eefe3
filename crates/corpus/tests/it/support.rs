//! Reads bytes and folders as the commands do.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use diathesis_corpus::{Catalogue, CorpusError, Reading, Scan};
use diathesis_sentence::Sentence;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

#[derive(Debug)]
pub struct Read {
    pub catalogue: Catalogue,
    pub reading: Reading,
    pub sentences: Vec<Sentence>,
}

impl Read {
    pub fn texts(&self) -> Vec<String> {
        self.sentences.iter().map(Sentence::text).collect()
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
        file.format.map_or_else(|| file.unread.clone().unwrap(), |format| format!("{format} {tagset}"))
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
    let catalogue = Catalogue::discover(&[("in".to_owned(), path.to_owned())], &[])?;
    let mut sentences = Vec::new();
    let reading = scan.run(
        &catalogue.sources,
        |batch| Ok::<_, CorpusError>(batch.to_vec()),
        |batch| {
            sentences.extend(batch);
            Ok(())
        },
    )?;
    Ok(Read { catalogue, reading, sentences })
}

pub fn read_with(bytes: impl AsRef<[u8]>, scan: Scan<'_>) -> Result<Read, CorpusError> {
    read_path(&folder(&[("file", bytes)]).path().join("file"), scan)
}

pub fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_with(bytes, Scan::default()).unwrap()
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

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
