//! Encodings, compression, and finding the files of a corpus.

use diathesis_corpus::Scan;

use crate::support::{Read, discover, folder, gzip, read, read_path, read_with, zip};

const TEXT: &str = "Zoë/NNP melted/VBD it/PRP ./.\nIt/PRP ran/VBD ./.\n";

#[test]
fn saved_forms_give_the_clean_result() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let marked = format!("\u{feff}{TEXT}");
    for bytes in [
        marked.replace("\nIt", "\n\u{feff}It").into_bytes(),
        TEXT.replace('\n', "\r\n").into_bytes(),
        TEXT.replace('\n', "\r").into_bytes(),
        TEXT.trim_end().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(TEXT, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        [gzip(&TEXT.as_bytes()[..9]), gzip(&TEXT.as_bytes()[9..])].concat(),
        zstd::encode_all(TEXT.as_bytes(), 1).unwrap(),
        zip(&[("a/b.txt", TEXT.as_bytes())]),
    ] {
        let saved = read(&bytes);
        assert_eq!((&saved.sentences, saved.problems()), (&read(TEXT).sentences, vec![]), "{bytes:?}");
    }
}

#[test]
fn a_file_reached_by_two_paths_is_read_once() {
    let root =
        folder(&[("2020/a.txt", TEXT.as_bytes()), ("2020/b.zip", &zip(&[("b.txt", TEXT.as_bytes())]))]);
    std::os::unix::fs::symlink("2020", root.path().join("latest")).unwrap();
    std::os::unix::fs::symlink("2020/a.txt", root.path().join("1.txt")).unwrap();
    let read = read_path(root.path(), Scan::default()).unwrap();
    assert_eq!((read.sentences.len(), read.catalogue.skipped.len()), (4, 2));
    assert_eq!(read.catalogue.sources[0].name, "in/2020/a.txt");
    let twice = ["2020", "2020/../2020"].map(|name| (name.to_owned(), root.path().join(name)));
    assert_eq!(discover(&twice, &[]).unwrap().sources.len(), 2);
}

#[test]
fn a_guessed_encoding_is_named() {
    let read = read(b"It/PRP\ncaf\xE9/NN closed/VBD");
    assert_eq!(
        (read.texts(), read.problems()),
        (vec!["It".into(), "café closed".into()], vec![("encoding", 2)])
    );
    assert!(read.reading.problems.listed()[0].message.contains("windows-1252"));
}

#[test]
fn damaged_compression_is_an_error() {
    let (whole, mut archive) = (gzip(TEXT.as_bytes()), zip(&[("a", TEXT.as_bytes())]));
    archive[40] ^= 1;
    for bytes in [&whole[..whole.len() - 12], &archive] {
        assert!(read_with(bytes, Scan::default()).unwrap_err().to_string().starts_with("cannot read in"));
    }
}

fn corpus() -> Vec<(&'static str, &'static [u8])> {
    let text = TEXT.as_bytes();
    vec![
        ("c/.git/config", text),
        ("c/README", b"(S (NP (NN Example)))"),
        ("c/cats.txt", b"written/a news\n"),
        ("c/picture", b"\x89PNG\0\0\0\0"),
        ("c/spoken/b", text),
        ("c/written/a", text),
    ]
}

fn genres(read: &Read) -> Vec<(&str, &str)> {
    let read_files =
        read.catalogue.sources.iter().zip(&read.reading.files).filter(|(_, file)| file.words > 0);
    read_files.map(|(source, _)| (&*source.name, &*source.genre)).collect()
}

#[test]
fn a_folder_reads_the_same_inside_an_archive() {
    let (unpacked, packed) = (folder(&corpus()), folder(&[("c.zip", zip(&corpus()))]));
    for path in [unpacked.path().join("c"), packed.path().join("c.zip/c")] {
        let read = read_path(&path, Scan::default()).unwrap();
        assert_eq!(genres(&read), [("in/spoken/b", "spoken"), ("in/written/a", "news")]);
        let skipped = read.catalogue.all_skipped(&read.reading);
        assert_eq!(skipped.len(), 4, "{skipped:?}");
    }
}

#[test]
fn patterns_choose_and_exclude_files() {
    let root = folder(&corpus());
    let names = |inputs: &[&str], exclude: &[String]| {
        let inputs = Vec::from_iter(inputs.iter().map(|input| (input.to_string(), root.path().join(input))));
        let catalogue = discover(&inputs, exclude).map_err(|error| error.to_string())?;
        Ok::<_, String>(Vec::from_iter(catalogue.sources.into_iter().map(|source| source.name)))
    };
    assert_eq!(names(&["c/*/[ab]"], &[]).unwrap(), ["c/spoken/b", "c/written/a"]);
    assert_eq!(names(&["c"], &["spoken".into(), "pic*".into()]).unwrap(), ["c/written/a"]);
    assert_eq!(names(&["c/written", "c/written/a"], &[]).unwrap(), ["c/written/a"]);
    assert_eq!(names(&["c/README"], &[]).unwrap(), ["c/README"]);
    assert!(names(&["c/*.txtt"], &[]).unwrap_err().contains("no such file"));
}

#[test]
fn a_file_that_a_pattern_matches_only_in_another_case_is_shown_as_skipped() {
    let root = folder(&[("a.txt", "It melted."), ("B.TXT", "It broke.")]);
    let catalogue = discover(&[("*.txt".to_owned(), root.path().join("*.txt"))], &[]).unwrap();
    assert_eq!(Vec::from_iter(catalogue.sources.iter().map(|source| &source.name)), ["a.txt"]);
    assert_eq!(Vec::from_iter(catalogue.skipped.iter().map(|skipped| &skipped.file)), ["B.TXT"]);
}

#[test]
fn nothing_readable_names_the_cause() {
    for (bytes, cause) in
        [("", "it is empty"), ("%PDF-1.4", "PDF"), ("<rss><p>Hi</p>", "markup"), ("(S (NP (NN a)", "in:1")]
    {
        let read = read(bytes);
        let error = read.catalogue.require_sentences("in", &read.reading).unwrap_err().to_string();
        assert!(error.starts_with("nothing readable in in: ") && error.contains(cause), "{error}");
    }
}
