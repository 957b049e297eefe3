use std::fs;
use std::io::{Cursor, Write};

use diathesis_assets::Assets;
use diathesis_parser::Published;
use zip::write::SimpleFileOptions;

use crate::machine::{Machine, assert_mentions};
use crate::server::{Server, status, whole};
use crate::spacy::environment;

type Files = Vec<(String, Vec<u8>)>;

const CACHED: &str = "cache/models/en_core_web_sm-3.8.0";

/// A package that calls itself `en_NAME VERSION`, and has no weights.
fn imitation(name: &str, version: &str) -> Files {
    let meta = format!(r#"{{"lang": "en", "name": "{name}", "version": "{version}"}}"#);
    let folder = format!("en_{name}/en_{name}-{version}");
    vec![(format!("{folder}/meta.json"), meta.into()), (format!("{folder}/config.cfg"), "[nlp]".into())]
}

fn real() -> Files {
    let mut assets = Assets::from_env();
    assets.may_fetch = false;
    let folder = assets.native_model("en").unwrap().folder;
    let file =
        |name| (format!("en_core_web_sm/en_core_web_sm-3.8.0/{name}"), fs::read(folder.join(name)).unwrap());
    Published::of_language("en").unwrap().files().map(file).collect()
}

fn install(machine: &Machine, site: &str, files: &Files) {
    files.iter().for_each(|(name, content)| machine.write(&format!("{site}/{name}"), content));
}

fn wheel(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in files {
        zip.start_file(name.as_str(), stored).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn conda_package(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, format!("site-packages/{name}"), &content[..]).unwrap();
    }
    let content = zstd::encode_all(&tar.into_inner().unwrap()[..], 1).unwrap();
    wheel(&vec![("metadata.json".into(), "{}".into()), ("pkg-model.tar.zst".into(), content)])
}

#[test]
fn a_named_model_is_refused_by_name_and_nothing_takes_its_place() {
    let (mut machine, server) = (Machine::new(), Server::replying(vec![status(404)]));
    machine.assets.model_wheel = Some(server.address.clone());
    install(&machine, "other", &imitation("core_web_md", "3.8.0"));
    install(&machine, "env/lib/python3.12/site-packages", &imitation("core_web_sm", "3.7.1"));
    install(&machine, "damaged", &imitation("core_web_sm", "3.8.0"));
    for (named, cause) in [
        ("other/en_core_web_md/en_core_web_md-3.8.0", "the model en_core_web_md 3.8.0"),
        ("other/en_core_web_md", "the model en_core_web_md 3.8.0"),
        ("env", "the model en_core_web_sm 3.7.1"),
        ("damaged", "config.cfg is damaged"),
        ("missing", "missing is no folder"),
    ] {
        machine.assets.model = Some(machine.path(named));
        assert_mentions(
            machine.assets.native_model("en").unwrap_err(),
            &[cause, "DIATHESIS_MODEL", "spacy:MODEL"],
        );
    }
    assert!(server.requests().is_empty());
}

#[test]
fn a_damaged_copy_in_the_cache_is_named_and_left() {
    let machine = Machine::new();
    machine.write(&format!("{CACHED}/meta.json"), "{");
    assert_mentions(
        machine.assets.native_model("en").unwrap_err(),
        &["meta.json is damaged", "Delete", CACHED],
    );
    assert!(machine.path(CACHED).exists());
}

#[test]
fn installed_models_of_other_versions_are_named_and_offline_nothing_is_fetched() {
    let (mut machine, server) = (Machine::new(), Server::replying(vec![status(404)]));
    (machine.assets.model_wheel, machine.assets.may_fetch) = (Some(server.address.clone()), false);
    environment(&machine, "a", &[]);
    install(&machine, "a/lib/python3.9/site-packages", &imitation("core_web_sm", "3.6.0"));
    install(&machine, "a/site", &imitation("core_web_sm", "3.7.1"));
    machine.assets.path = machine.path("a/bin").into();
    let parts = ["sm 3.6.0", "sm 3.7.1", "DIATHESIS_OFFLINE", "diathesis fetch parser"];
    assert_mentions(machine.assets.native_model("en").unwrap_err(), &parts);
    assert!(server.requests().is_empty());
}

#[test]
fn a_download_that_is_not_the_model_is_named_and_not_kept() {
    for (sent, cause) in [
        (wheel(&imitation("core_web_sm", "3.7.1")), "it holds the model en_core_web_sm 3.7.1"),
        (conda_package(&imitation("core_web_sm", "3.8.0")), ": config.cfg is damaged"),
        (wheel(&vec![("README".into(), Vec::new())]), "no spaCy model"),
        (b"<html>".to_vec(), "/file: "),
    ] {
        let mut machine = Machine::new();
        machine.assets.model_package = Some(Server::replying(vec![whole(&sent)]).address);
        assert_mentions(machine.assets.native_model("en").unwrap_err(), &[cause, "wheel: turned off"]);
        assert!(!machine.path(CACHED).exists());
    }
}

#[test]
fn another_languages_model_is_asked_for_by_its_own_name_with_its_terms() {
    let (mut machine, server) = (Machine::new(), Server::replying(vec![status(404)]));
    machine.assets.model_package = Some(format!("{}-en_core_web_sm.conda", server.address));
    (machine.assets.model_wheel, machine.assets.model) =
        (Some("other.whl".into()), Some(machine.path("english")));
    let notes = std::sync::Arc::new(std::sync::Mutex::new(String::new()));
    let told = notes.clone();
    let assets =
        machine.assets.clone().observed_by(move |event| *told.lock().unwrap() += &format!("{event:?}"));
    let parts =
        ["it_core_news_md 3.8.0", "file-it_core_news_md.conda", "wheel: turned off", "fetch parser:it"];
    assert_mentions(assets.native_model("it").unwrap_err(), &parts);
    assert!(notes.lock().unwrap().contains("37 MB, CC BY-NC-SA 3.0"));
    assert_mentions(assets.native_model("fi").unwrap_err(), &["no parser for the language `fi`"]);
}

#[test]
#[ignore = "needs en_core_web_sm"]
fn the_real_model_comes_from_either_source_once_for_all_callers() {
    let files = real();
    for (first, requests) in [(whole(&conda_package(&files)), [1, 0]), (status(404), [1, 1])] {
        let mut machine = Machine::new();
        let servers = [first, whole(&wheel(&files))].map(|reply| Server::replying(vec![reply]));
        machine.assets.model_package = Some(servers[0].address.clone());
        machine.assets.model_wheel = Some(servers[1].address.clone());
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    assert_eq!(machine.assets.native_model("en").unwrap().folder, machine.path(CACHED))
                });
            }
        });
        assert_eq!(servers.map(|server| server.requests().len()), requests);
    }
}

#[test]
#[ignore = "needs en_core_web_sm"]
fn the_real_model_is_found_in_an_environment_without_running_its_python() {
    let mut machine = Machine::new();
    environment(&machine, "a", &[]);
    install(&machine, "a/lib/python3.12/site-packages", &real());
    machine.assets.path = machine.path("a/bin").into();
    assert!(machine.assets.native_model("en").unwrap().folder.starts_with(machine.path("a")));
    assert_eq!(machine.log(), "");
}
