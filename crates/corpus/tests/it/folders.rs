//! Archives, links, and what else a folder holds beside its corpus.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use diathesis_artifact::OUTPUT_MARKER;
use diathesis_corpus::Scan;

use crate::support::{
    check, conllu, discover, folder, gzip, options, read, read_in, read_through, read_with, tar, zip,
};

/// What liblzma makes of "It melted.\n".
const XZ: &[u8] = b"\xfd7zXZ\x00\x00\x04\xe6\xd6\xb4F\x02\x00!\x01\x0c\x00\x00\x00\x8f\x98A\x9c\
    \x01\x00\x0aIt\x20melted.\x0a\x00\x00](1T\xc1E\xf7\x9c\
    \x00\x01#\x0b\xc2\x1b\xfd\x09\x1f\xb6\xf3}\x01\x00\x00\x00\x00\x04YZ";

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut writer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

#[test]
fn xz_and_bzip2_are_undone_even_in_several_streams() {
    for whole in [XZ.to_vec(), bzip2(b"It melted.\n")] {
        check(whole.repeat(2), &["1 It melted.", "2 It melted."]);
        let error = read_with(&whole[..whole.len() - 6], Scan::default()).unwrap_err().to_string();
        assert!(error.contains("middle of its compressed data"), "{error}");
    }
}

#[test]
fn a_tar_archive_reads_as_a_folder_does() {
    let long = format!("c/{}/b.gz", "deep".repeat(40));
    let archive = tar(&[
        ("c/z", b"It broke."),
        (&long, &gzip(b"It froze.")),
        ("c/README", b"Read this."),
        ("c/cats.txt", b"z news"),
        ("c/z", b"It melted."),
    ]);
    for bytes in
        [gzip(&archive), bzip2(&archive), zstd::encode_all(&archive[..], 1).unwrap(), archive.clone()]
    {
        let root = folder(&[("release.tar.gz", bytes)]);
        for input in ["release.tar.gz", "release.tar.gz/c", ""] {
            let read = read_in(&root, input, &options(&[])).unwrap();
            assert_eq!(read.texts(), ["It froze.", "It melted."]);
            assert_eq!((read.values("genre")[1], read.catalogue.skipped.len()), ("news", 3));
            assert_eq!(
                read.catalogue.sources[1].content_digest().unwrap(),
                Some(diathesis_artifact::Digest::of(b"It melted."))
            );
        }
    }
    assert!(read_with(&archive[..516], Scan::default()).is_err());
}

#[test]
fn two_zip_members_of_one_name_are_both_read() {
    let mut archive = zip(&[("a.txt", b"It melted."), ("b.txt", b"It froze.")]);
    for at in Vec::from_iter(memchr::memmem::find_iter(&archive, "b.txt")) {
        archive[at] = b'a';
    }
    let read = read(archive);
    assert_eq!(
        (read.texts(), read.values("file")),
        (vec!["It froze.".into(), "It melted.".into()], vec!["in/a (2).txt", "in/a.txt"])
    );
}

#[test]
fn one_text_in_a_folder_is_read_once() {
    let parsed =
        |word: &str| conllu(&format!("1 It PRON PRP 2 nsubj\n2 {word} VERB VBD 0 root\n")).into_bytes();
    let root = folder(&[
        ("a.conllu", parsed("melted")),
        ("a.txt", b"It melted.".to_vec()),
        ("b.conllu", parsed("froze")),
        ("b.txt", b"It ran.".to_vec()),
        ("c.html", b"<p>It fell.</p>".to_vec()),
        ("c.txt", b"It fell.".to_vec()),
        ("d.tgz", gzip(&tar(&[("d/e", b"It rose."), ("d/f", b"It sank.")]))),
        ("d/e", b"It rose.".to_vec()),
        ("parsed.conllu", [&b"# meta::file = texts/b.txt\n"[..], &parsed("ran")].concat()),
        ("not-to-release/a.conllu", parsed("melted")),
    ]);
    let read = read_in(&root, "", &options(&[])).unwrap();
    assert_eq!(
        read.values("file"),
        ["in/a.conllu", "in/b.conllu", "in/b.txt", "in/c.txt", "in/d/e", "in/d.tgz/d/f"]
    );
    assert_eq!(read.catalogue.skipped.len(), 5);
    assert!(read.catalogue.sources.iter().zip(0..).all(|(source, key)| source.key == key));
}

#[test]
fn links_between_folders_do_not_multiply_the_walk() {
    let names = Vec::from_iter((0..12).map(|number| format!("{number}/a")));
    let root = folder(&Vec::from_iter(names.iter().map(|name| (name.as_str(), "It melted."))));
    for (from, to) in (0..12).flat_map(|from| (0..12).map(move |to| (from, to))) {
        symlink(format!("../{to}"), root.path().join(format!("{from}/to{to}"))).unwrap();
    }
    // From inside one folder, all the others lie outside the input.
    for input in ["", "0"] {
        let read = read_in(&root, input, &options(&[])).unwrap();
        assert!(read.sentences.len() == 12 && read.catalogue.skipped.len() <= 144);
    }
}

#[test]
fn a_run_is_never_counted_and_a_stray_marker_hides_nothing() {
    let root = folder(&[
        ("texts/a", "It melted."),
        (&format!("texts/{OUTPUT_MARKER}"), ""),
        ("study/summary.txt", "It ran."),
        (&format!("study/{OUTPUT_MARKER}"), "diathesis"),
    ]);
    for input in ["", "*", "*/*"] {
        assert_eq!(read_in(&root, input, &options(&[])).unwrap().texts(), ["It melted."], "{input}");
    }
}

#[test]
fn a_file_that_shrinks_is_noticed() {
    let root = folder(&[("a", "It melted. We left.")]);
    let catalogue = discover(&[("in".into(), root.path().into())], &[]).unwrap();
    fs::write(root.path().join("a"), "It melted.").unwrap();
    let error = read_through(&catalogue).unwrap_err();
    assert!(error.to_string().starts_with("cannot read in/a: it ends after 10 of its 19 bytes"), "{error}");
}

#[test]
fn a_named_encoding_is_used_and_checked() {
    let root =
        folder(&[("a", &b"The caf\x8e closed."[..]), ("b", b"id,text\n1,It ran.\n2,The caf\x8e closed.")]);
    for (file, line) in [("a", 1), ("b", 3)] {
        let with = |encoding| read_in(&root, file, &options(&[encoding])).unwrap();
        let right = with("encoding=macroman");
        assert_eq!((right.texts().pop().unwrap(), right.problems()), ("The café closed.".into(), vec![]));
        assert_eq!(with("encoding=utf-8").problems(), [("encoding", line)]);
    }
}
