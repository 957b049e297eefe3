//! Damage, later versions, sharing and `gc`.

use std::{fs, thread};

use diathesis_engine::{EngineError, Retention};

use crate::toy::Toy;

#[test]
fn a_damaged_or_missing_artifact_is_rebuilt() {
    let toy = Toy::new();
    toy.run();
    let (path, whole) = (toy.artifact("total"), fs::read(toy.artifact("total")).unwrap());
    fs::write(&path, &whole[..whole.len() - 1]).unwrap();
    assert_eq!(toy.status()[1], "total: an output is missing or damaged");
    assert_eq!(toy.run(), ["total"]);
    assert_eq!(fs::read(&path).unwrap(), whole);
    fs::remove_file(toy.artifact("count")).unwrap();
    assert_eq!(toy.run(), ["count a"]);
}

#[test]
fn an_artifact_of_a_later_version_is_refused_by_name_and_left_alone() {
    let toy = Toy::new();
    toy.run();
    let path = toy.artifact("total");
    fs::write(&path, "diathesis-format number 2\nanything").unwrap();
    let message = toy.try_run(None).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{} holds number version 2", path.display())), "{message}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "diathesis-format number 2\nanything");
}

#[test]
fn an_edited_result_is_restored_and_the_users_own_files_stay() {
    let mut toy = Toy::new();
    toy.run();
    toy.write("runs/toy/pages/5.txt", "6");
    toy.write("runs/toy/notes.md", "mine");
    toy.run();
    assert_eq!(fs::read_to_string(toy.path("runs/toy/pages/5.txt")).unwrap(), "5");
    assert_eq!(fs::read_to_string(toy.path("runs/toy/pages/5.txt.yours")).unwrap(), "6");
    toy.factor = 2;
    toy.run();
    assert_eq!(fs::read_to_string(toy.path("runs/toy/notes.md")).unwrap(), "mine");
}

#[test]
fn a_linked_folder_stays_a_link_and_its_target_shows_the_run() {
    let mut toy = Toy::new();
    toy.run();
    fs::rename(toy.path("runs/toy"), toy.path("site")).unwrap();
    std::os::unix::fs::symlink("../site", toy.path("runs/toy")).unwrap();
    toy.factor = 2;
    toy.run();
    assert!(toy.path("runs/toy").is_symlink() && toy.path("site/pages/10.txt").exists());
}

#[test]
fn runs_can_share_a_store() {
    let toy = Toy::new();
    thread::scope(|scope| {
        for factor in 1..=4 {
            let mut toy = toy.clone();
            toy.factor = factor;
            scope.spawn(move || toy.try_run(None).unwrap());
        }
    });
    let shown = toy.open().shown("toy").unwrap().unwrap();
    assert_eq!(toy.pages(), [format!("{}.txt", 5 * shown.settings["factor"].as_u64().unwrap())]);
    assert_eq!(toy.open().entries().unwrap().len(), 4);
}

#[test]
fn gc_keeps_all_that_kept_runs_need() {
    let mut toy = Toy::new();
    toy.run();
    let first_total = toy.artifact("total");
    toy.factor = 2;
    toy.run();
    assert_eq!(toy.open().collect(&Retention::default(), false).unwrap().dropped.len(), 0);
    assert!(first_total.exists());

    let newest_only = Retention { keep: Some(1), drop: Vec::new() };
    let foreseen = toy.open().collect(&newest_only, true).unwrap();
    assert!(first_total.exists());
    let done = toy.open().collect(&newest_only, false).unwrap();
    // The manifest, and a record and an artifact for each of `total` and `report`.
    assert_eq!((foreseen.files, done.files, done.dropped.len(), done.kept), (5, 5, 1, 1));
    assert!(toy.run().is_empty());
    toy.factor = 1;
    assert_eq!(toy.run(), ["total", "report"]);
}

#[test]
fn gc_never_drops_the_latest_run_and_waits_for_no_live_one() {
    let toy = Toy::new();
    let id = toy.try_run(None).unwrap().id;
    assert_eq!(toy.open().collect(&Retention { keep: None, drop: vec![id] }, false).unwrap().kept, 1);

    let running = fs::File::open(toy.path("runs/store/in-use")).unwrap();
    running.lock_shared().unwrap();
    assert!(matches!(toy.open().collect(&Retention::default(), false), Err(EngineError::Busy(_))));
}
