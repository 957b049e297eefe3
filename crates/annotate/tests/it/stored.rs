//! Caches that earlier releases wrote.

use std::fs;
use std::path::{Path, PathBuf};

use diathesis_annotate::{AnnotateParams, Pool, Progress};
use diathesis_assets::Assets;
use diathesis_sentence::Layer;
use tempfile::TempDir;

use crate::mock::{raw, sentence, show};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/stored").join(name)
}

/// A copy of a stored cache.
fn copy_of(name: &str) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for parser in fs::read_dir(stored(name).join("parses")).unwrap().flatten() {
        let folder = copy.path().join("parses").join(parser.file_name());
        fs::create_dir_all(&folder).unwrap();
        for file in fs::read_dir(parser.path()).unwrap().flatten() {
            fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
    }
    copy
}

#[test]
fn a_commands_released_parses_are_not_made_again() {
    let cache = copy_of("parse-cache-1");
    let command = Some(". ./parser.sh".into());
    let params = AnnotateParams { parse_tagged: true, command, ..AnnotateParams::default() };
    let pool =
        Pool::with_assets(params, Assets::new(cache.path().into())).working_in(stored("parse-cache-1"));
    let expect = [
        "The/VBD>0 butter/VBD>1 wasn't/VBD>2 melted./VBD>3",
        "THE/VBD>0 COMPANY/VBD>1 OPENED/VBD>2 A/VBD>3 NEW/VBD>4 PLANT/VBD>5",
        "She/PRP>0 opened/VBD>1 the/DT>2 door/NN>3 ./.>4",
    ];
    let tagged = sentence(Layer::Tagged, "She/PRP opened/VBD the/DT door/NN ./.");
    let parsed =
        pool.parse(&[raw("The butter wasn't melted."), raw("THE COMPANY OPENED A NEW PLANT"), tagged]);
    assert_eq!(parsed.unwrap().iter().map(show).collect::<Vec<_>>(), expect);
    assert_eq!(pool.progress(), Progress { cached: 3, queued: 0, parsed: 0 });
}
