//! The hashes come from `find . -type f -printf '%P\n' | LC_ALL=C sort | xargs sha256sum | sha256sum`.

use std::fs;
use std::io::Write;
use std::sync::{Arc, Mutex};

use diathesis_assets::{Assets, FetchEvent, WebCorpus};

use crate::machine::{Machine, assert_mentions, zip};
use crate::server::{Server, reply, status, whole};

/// Of `text/a.txt` and `text/sub/b.txt`.
const HASH: &str = "6e96178edf4da751bb144c088599a81584edc635c2134d9256052bb4d30d992e";
const FILES: [(&str, &str); 5] = [
    ("README.md", "about"),
    ("text/sub/b.txt", "two"),
    ("text/a.txt", "one"),
    ("text/huge.txt", "not measured"),
    ("text/.DS_Store", "hidden"),
];

fn machine(address: &str) -> Machine {
    let (mut machine, mut corpus) = (Machine::new(), WebCorpus::new(address, HASH));
    (corpus.files, corpus.exclude) = (vec!["text".into()], vec!["*/huge.*".into()]);
    corpus.terms = Some("CC BY".into());
    machine.assets.web.insert("toy".into(), corpus);
    machine.assets.corpus_folders = vec![machine.path("copies")];
    machine
}

fn toy(machine: &mut Machine) -> &mut WebCorpus {
    machine.assets.web.get_mut("toy").unwrap()
}

/// Names are written as they are, as the builder's own methods would not.
fn tar_gz(top: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, content) in files {
        let mut header = tar::Header::new_ustar();
        write!(&mut header.as_old_mut().name[..], "{top}{name}").unwrap();
        header.set_size(content.len() as u64);
        header.set_cksum();
        tar.append(&header, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[track_caller]
fn assert_whole(machine: &Machine) {
    let corpus = machine.assets.web_corpus("toy").unwrap();
    let files = walkdir::WalkDir::new(&corpus.path).sort_by_file_name().into_iter().flatten();
    let texts: Vec<_> = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
    assert_eq!((texts, corpus.terms()), (vec!["one".into(), "two".into()], "Licence: CC BY".into()));
}

#[test]
fn every_form_of_archive_gives_the_chosen_files_and_is_fetched_once() {
    let gz = tar_gz("toy-1c0f/", &FILES);
    let xz = include_bytes!("toy.tar.xz").to_vec();
    let mut bz2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    std::io::copy(&mut flate2::read::GzDecoder::new(&gz[..]), &mut bz2).unwrap();
    for archive in [gz, xz, bz2.finish().unwrap(), tar_gz("./", &FILES), zip(&FILES)] {
        let server = Server::replying(vec![whole(&archive)]);
        let machine = machine(&server.address);
        assert_whole(&machine);
        assert!(machine.assets.web_corpus("toy/text/sub").unwrap().path.join("b.txt").is_file());
        assert_mentions(machine.assets.web_corpus("toy/../..").unwrap_err(), &["no part"]);
        assert_eq!(server.requests().len(), 1);
    }
}

#[test]
fn a_broken_download_shows_nothing_and_the_next_goes_on_from_there() {
    let archive = tar_gz("toy/", &FILES);
    let (length, rest) = (archive.len(), &archive[40..]);
    let range = format!("Content-Range: bytes 40-{}/{length}\r\n", length - 1);
    let start = reply(200, "ETag: \"v1\"\r\n", length, &archive[..40]);
    let server = Server::replying(vec![start, status(403), reply(206, &range, rest.len(), rest)]);
    let (mut machine, events) = (machine(&server.address), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&events);
    machine.assets = machine.assets.clone().observed_by(move |event| match event {
        FetchEvent::Note(note) => log.lock().unwrap().push(note.to_owned()),
        FetchEvent::Downloading { received, total, .. } => {
            log.lock().unwrap().push(format!("{received} {total:?}"))
        }
        _ => {}
    });
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &["403", "DIATHESIS_CORPORA"]);
    assert!(!machine.path("cache/web").exists());
    assert_whole(&machine);
    assert_eq!(server.requests()[2], "range: bytes=40-, if-range: \"v1\"");
    let events = events.lock().unwrap();
    assert_eq!(events[0], format!("Fetching web:toy from {}. Licence: CC BY", server.address));
    assert_eq!(events.last().unwrap(), &format!("{length} Some({length})"));
}

#[test]
fn other_content_is_refused_and_nothing_is_kept() {
    let changed = [FILES[0], FILES[1], ("text/a.txt", "one\r\n")];
    let renamed = [FILES[0], FILES[1], ("text/c.txt", "one")];
    let added = [FILES[0], FILES[1], FILES[2], ("text/c.txt", "")];
    for files in [&changed[..], &renamed, &added, &FILES[..2]] {
        let machine = machine(&Server::replying(vec![whole(&zip(files))]).address);
        assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &[HASH, "Nothing was kept"]);
        assert!(!machine.path("cache/web").exists());
    }
    let other = machine(&Server::replying(vec![whole(b"Moved")]).address);
    assert_mentions(other.assets.web_corpus("toy").unwrap_err(), &["has no file that matches"]);
}

#[test]
fn a_page_in_a_files_place_is_not_offered_for_pinning() {
    let page = "\n<!-- portal -->\n<!DOCTYPE HTML><title>Sign in</title>";
    for (name, sent, expect) in [
        ("toy.zip", page, "an HTML page"),
        ("toy.tar.xz?dl=0", page, "an HTML page"),
        ("download", page, "an HTML page"),
        ("toy.tar.gz", "{\"error\": \"expired\"}", "but is none"),
        ("story.html", page, "Add that to its section"),
    ] {
        let mut machine =
            machine(&format!("{}/{name}", Server::replying(vec![whole(sent.as_bytes())]).address));
        (toy(&mut machine).files, toy(&mut machine).sha256) = Default::default();
        assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &[expect]);
    }
}

#[test]
fn a_name_that_leads_out_of_the_archive_is_not_written() {
    let archive = tar_gz("", &[FILES[0], FILES[1], FILES[2], ("text/../../../../out.txt", "x")]);
    let machine = machine(&Server::replying(vec![whole(&archive)]).address);
    assert_whole(&machine);
    assert!(!machine.path("cache/partial/out.txt").exists());
}

#[test]
fn a_local_copy_stands_in_offline_and_mends_a_changed_cache() {
    let mut machine = machine("http://127.0.0.1/never-asked");
    machine.assets.may_fetch = false;
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &["DIATHESIS_OFFLINE", "toy.zip"]);
    machine.write("elsewhere.tgz", tar_gz("top/", &FILES));
    let cached = machine.assets.web_corpus_from("toy", Some(&machine.path("elsewhere.tgz"))).unwrap().path;
    assert_whole(&machine);

    fs::remove_file(cached.join("text/a.txt")).unwrap();
    assert!(machine.assets.web_corpus("toy").is_err());
    FILES.iter().for_each(|(name, content)| machine.write(&format!("copies/toy/{name}"), content));
    assert_whole(&machine);
    toy(&mut machine).exclude.clear();
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &["the 3 chosen from"]);
}

#[test]
fn a_single_file_keeps_its_name_and_a_missing_hash_is_told() {
    let mut machine = machine(&format!("{}/a.txt?raw=1", Server::replying(vec![whole(b"one")]).address));
    (toy(&mut machine).files, toy(&mut machine).sha256) = Default::default();
    let hash = "982a5d10047b29469903cfc18b452414bda71c1dae9126f777f3d9c78ecb453c";
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &[&format!("sha256 = \"{hash}\"")]);
    toy(&mut machine).sha256 = hash.to_uppercase();
    assert!(machine.assets.web_corpus("toy").unwrap().path.join("a.txt").is_file());
}

#[test]
fn wrong_keys_and_names_are_explained() {
    let mut machine = machine("ftp://127.0.0.1/toy.zip");
    assert_mentions(machine.assets.web_corpus("tyo").unwrap_err(), &["none of toy", "[web.tyo]"]);
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &["`address`"]);
    *toy(&mut machine) = WebCorpus::new("http://127.0.0.1/never-asked", "abc");
    assert_mentions(machine.assets.web_corpus("toy").unwrap_err(), &["64 hexadecimal digits"]);
}

#[test]
fn each_built_in_corpus_has_sound_keys_and_terms() {
    let mut machine = Machine::new();
    (machine.assets.web, machine.assets.may_fetch) = (Assets::from_env().web, false);
    assert_eq!(Vec::from_iter(machine.assets.web.keys()), ["beige-book", "clic", "eltec", "wikipedia"]);
    for (name, corpus) in &machine.assets.web {
        assert!(corpus.terms.is_some() && !corpus.sha256.is_empty(), "{name}");
        assert_mentions(machine.assets.web_corpus(name).unwrap_err(), &["nothing is fetched"]);
    }
}
