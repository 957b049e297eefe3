use std::fs;
use std::path::PathBuf;

use diathesis_annotate::Progress;

use crate::mock::{Mock, numbered, raw};

fn segments(mock: &Mock) -> Vec<PathBuf> {
    let folder = fs::read_dir(mock.path("cache/parses")).unwrap().next().unwrap().unwrap().path();
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().unwrap() != "lock").collect()
}

#[test]
fn a_second_run_starts_no_worker() {
    let mock = Mock::new();
    let given = [raw("a b"), raw("c"), raw("a b")];
    let first = mock.pool().parse(&given).unwrap();
    let pool = mock.pool();
    assert_eq!(pool.parse(&given).unwrap(), first);
    assert_eq!(pool.progress(), Progress { cached: 2, queued: 0, parsed: 0 });
    assert_eq!((mock.log("starts").len(), mock.log("words").len()), (1, 3));
}

#[test]
fn threads_with_the_same_sentences_parse_each_once() {
    let mock = Mock::new();
    let pool = &mock.pool();
    std::thread::scope(|scope| {
        for start in [0, 0, 200, 400] {
            scope.spawn(move || {
                assert_eq!(pool.parse(&numbered(start..start + 600)).unwrap()[0].place.line, start)
            });
        }
    });
    assert_eq!(mock.log("words").len(), 1000);
    assert!(mock.log("starts").len() <= 2);
}

#[test]
fn a_new_version_or_script_sets_parses_aside() {
    let mut mock = Mock::new();
    mock.pool().parse(&[raw("a")]).unwrap();
    mock.params.version = Some("2".into());
    mock.pool().parse(&[raw("a")]).unwrap();
    let script = fs::read_to_string(mock.path("parser.sh")).unwrap();
    fs::write(mock.path("parser.sh"), script.replace("VBD", "VBN")).unwrap();
    assert_eq!(mock.pool().parse(&[raw("a")]).unwrap()[0].word(0).unwrap().tag().as_str(), "VBN");
    assert_eq!(mock.log("words").len(), 3);
}

#[test]
fn pools_that_share_a_folder_lose_nothing_to_merges() {
    let mock = &Mock::new();
    std::thread::scope(|scope| {
        for start in [0, 300, 600] {
            scope.spawn(move || {
                let pool = mock.pool();
                numbered(start..start + 300).chunks(10).for_each(|chunk| drop(pool.parse(chunk).unwrap()));
            });
        }
    });
    mock.pool().parse(&numbered(0..901)).unwrap();
    assert_eq!(mock.log("words").len(), 901);
    assert!(segments(mock).len() < 16, "91 batches should have been merged");
}

#[test]
fn damage_anywhere_is_parsed_again_and_repaired() {
    let mock = Mock::new();
    let given = numbered(0..2);
    let clean = mock.pool().parse(&given).unwrap();
    let file = segments(&mock).remove(0);
    let bytes = fs::read(&file).unwrap();
    for at in (20..bytes.len()).step_by(7) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x40;
        for damaged in [&flipped, &bytes[..at]] {
            fs::write(&file, damaged).unwrap();
            assert_eq!(mock.pool().parse(&given).unwrap(), clean);
            assert_eq!(fs::read(&file).unwrap(), bytes);
        }
    }
}

#[test]
fn a_cache_that_cannot_be_written_does_not_fail_the_run() {
    let mock = Mock::new();
    fs::write(mock.path("cache"), "a file, not a folder").unwrap();
    let (sender, notes) = std::sync::mpsc::channel();
    let pool = mock.pool().noted_by(move |note| sender.send(note.to_owned()).unwrap());
    assert_eq!(pool.parse(&numbered(0..600)).unwrap().len(), 600);
    assert!(matches!(&notes.try_iter().collect::<Vec<_>>()[..], [note] if note.contains("DIATHESIS_CACHE")));
}

/// A change to the key or the format throws away every user's parses.
#[test]
fn the_stored_bytes_are_pinned() {
    let mock = Mock::new();
    mock.pool().parse(&[raw("a")]).unwrap();
    let bytes = fs::read(segments(&mock).remove(0)).unwrap();
    let key = blake3::hash(b"a\n\n").as_bytes()[..16].to_vec();
    let record =
        [b"diathesis parses 1\n", &key[..], &[24, 0, 0, 0], b"a\tlemma\tVERB\tVBD\t\t0\tdep\n"].concat();
    assert_eq!(bytes[..record.len()], record);
    assert_eq!(bytes.len(), record.len() + 8 + 24 + 8 + 8);
}
