//! What the fuzz targets do with their bytes. Any input may be refused, but what is read must be sound.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Once;

use diathesis_artifact::{Artifact, Digest, Versioned};
use diathesis_corpus::framenet::{FrameShard, read_unit};
use diathesis_corpus::{
    Catalogue, CorpusError, Format, Overrides, ReadOptions, Scan, Scanner, SentenceShard,
};
use diathesis_lexicon::{VerbNet, read_verb_list};
use diathesis_sentence::Sentence;
use tempfile::NamedTempFile;

/// Reads a corpus file in this format, or in the one that is detected.
pub fn corpus(bytes: &[u8], format: Option<Format>) {
    read(saved(bytes).path(), format, &ReadOptions::default());
}

/// Reads the bytes as a file, and again after the `start` by which their wrapper is recognised.
pub fn wrapped(start: &str, bytes: &[u8]) {
    corpus(bytes, None);
    corpus(&[start.as_bytes(), bytes].concat(), None);
}

/// Reads a table as a corpus, and again with its column named and with itself as the sheet of metadata.
pub fn table(bytes: &[u8]) {
    let (file, mut options) = (saved(bytes), ReadOptions::default());
    read(file.path(), None, &options);
    (options.text_column, options.metadata) = (Some("text".into()), Some(file.path().into()));
    read(file.path(), None, &options);
}

/// Reads a workbook as a corpus and as a verb list: the bytes themselves, and the bytes as the sheet of an
/// xlsx and of an ods file, since no mutation gets past a checksum by chance.
pub fn workbook(bytes: &[u8]) {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book =
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets><sheet name="A" r:id="r"/></sheets></workbook>"#);
    let xlsx = zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml").as_bytes()),
        ("xl/worksheets/1.xml", bytes),
    ]);
    let ods =
        zipped(&[("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", bytes)]);
    for file in [bytes, &xlsx, &ods] {
        table(file);
        verb_list(file);
    }
}

/// Reads the bytes as the text of a Word file.
pub fn word(bytes: &[u8]) {
    corpus(&zipped(&[("_rels/.rels", b""), ("word/document.xml", bytes)]), None);
}

/// Reads the bytes as the text of an OpenDocument file.
pub fn odt(bytes: &[u8]) {
    corpus(
        &zipped(&[("mimetype", b"application/vnd.oasis.opendocument.text"), ("content.xml", bytes)]),
        None,
    );
}

/// Reads the bytes as the description of an e-book, and as its page `a`.
pub fn epub(bytes: &[u8]) {
    let container = br#"<rootfile full-path="book"/>"#;
    corpus(&zipped(&[("META-INF/container.xml", container), ("book", bytes), ("a", bytes)]), None);
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in parts {
        archive.start_file(*name, stored).expect("a new part");
        archive.write_all(content).expect("room in memory");
    }
    archive.finish().expect("room in memory").into_inner()
}

fn read(path: &Path, format: Option<Format>, options: &ReadOptions) {
    static ONE_THREAD: Once = Once::new();
    ONE_THREAD
        .call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("a new pool"));
    let Ok(found) = Catalogue::discover(&[("input".into(), path.into())], &[], options, &|| false) else {
        return;
    };
    let scan = Scan { overrides: Overrides { format, tagset: None }, dedupe: true, ..Scan::default() };
    let check = |sentences: &[Sentence]| {
        sentences.iter().for_each(assert_sound);
        Ok::<_, CorpusError>(())
    };
    let Ok(scanner) = Scanner::new(scan, options) else { return };
    if let Ok(scanned) = scanner.by(&["document"]).run(&found.sources, check, Ok) {
        let grouped: u64 = scanned.survey.group_words().iter().map(|(_, words)| words).sum();
        assert_eq!(grouped, scanned.reading.total(|file| file.kept_words()));
    }
}

/// Reads the bytes repeated past the megabyte at which files are cut, to reach the search for a boundary.
pub fn large(bytes: &[u8]) {
    corpus(&bytes.repeat(1_200_000 / bytes.len().max(1)), None);
}

/// Reads a verb list.
pub fn verb_list(bytes: &[u8]) {
    if let Ok(listed) = read_verb_list(saved(bytes).path()) {
        assert!(!listed.verbs.verbs().is_empty());
        assert!(listed.verbs.lemmas().all(|lemma| !lemma.is_empty()), "{listed:?}");
    }
}

/// Reads a VerbNet class, and asks for the members of each class in it.
pub fn verbnet(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join("class.xml"), bytes).expect("room for the input");
    let Ok(verbnet) = VerbNet::open(folder.path()) else { return };
    for class in verbnet.classes().iter().take(8) {
        let _ = verbnet.verb_list(&class.id);
    }
    verbnet.with_frame("object");
}

/// A scratch file with these bytes.
pub fn saved(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("a scratch file");
    file.write_all(bytes).expect("room for the input");
    file
}

/// Reads a file as FrameNet's, or else as PropBank's.
pub fn framenet(bytes: &[u8]) {
    let Ok(reading) = read_unit("lu1.xml", bytes).or_else(|_| read_unit("a.conllu", bytes)) else { return };
    for one in reading.shard.instances {
        assert_sound(&one.sentence);
        let spans = one.instance.elements.iter().map(|element| &element.words).chain(&one.instance.target);
        for span in spans {
            assert!(span.start < span.end && span.end as usize <= one.sentence.len(), "{one:?}");
        }
    }
}

/// Decodes the bytes as a whole file, and as the inside of one: no mutation gets past a checksum by chance.
pub fn artifact(bytes: &[u8]) {
    let compressed = zstd::bulk::compress(bytes, 1).unwrap_or_default();
    for file in [bytes.to_vec(), sealed::<SentenceShard>(bytes), sealed::<SentenceShard>(&compressed)] {
        unpack::<SentenceShard>(file).iter().flat_map(|shard| &shard.sentences).for_each(touch);
    }
    let frames = unpack::<FrameShard>(sealed::<FrameShard>(&compressed));
    frames.iter().flat_map(|shard| &shard.instances).for_each(|one| touch(&one.sentence));
}

fn sealed<T: Versioned>(inside: &[u8]) -> Vec<u8> {
    [T::FORMAT.stamp().as_bytes(), Digest::of(inside).as_ref(), inside].concat()
}

fn unpack<T: Versioned>(file: Vec<u8>) -> Option<T> {
    Artifact::from_bytes("input", file).and_then(|artifact| artifact.unpack()).ok()
}

fn touch(sentence: &Sentence) {
    for word in sentence.words() {
        std::hint::black_box(word.data());
    }
}

/// What later stages rely on: there are words, heads lead to a root, and nodes nest in preorder.
pub fn assert_sound(sentence: &Sentence) {
    touch(sentence);
    assert!(!sentence.is_empty());
    for word in sentence.words() {
        let upwards = std::iter::successors(Some(word), |word| {
            word.head().map(|head| sentence.word(head).expect("head"))
        });
        assert!(upwards.take(sentence.len() + 1).count() <= sentence.len(), "a cycle in {sentence:?}");
    }
    for (index, node) in sentence.constituents.iter().enumerate() {
        assert!(node.start <= node.end && node.end as usize <= sentence.len(), "{sentence:?}");
        if let Some(parent) = node.parent {
            let parent = &sentence.constituents[..index][parent as usize];
            assert!(parent.start <= node.start && node.end <= parent.end, "{sentence:?}");
        }
    }
}
