//! What reruns, and what `status` says about it.

use std::fs;

use crate::toy::Toy;

const NOTHING: [&str; 0] = [];

#[test]
fn a_second_run_does_nothing() {
    let toy = Toy::new();
    assert_eq!(toy.run(), ["count a", "count b", "total", "report"]);
    assert_eq!(toy.pages(), ["5.txt"]);
    assert_eq!(toy.run(), NOTHING);
    assert_eq!(toy.status(), ["count: up to date", "total: up to date", "report: up to date"]);
    assert_eq!(toy.open().entries().unwrap().len(), 1);
}

#[test]
fn a_code_change_reruns_its_step_and_an_equal_output_stops_there() {
    let mut toy = Toy::new();
    toy.run();
    toy.total_code = "second";
    assert!(toy.status()[1].starts_with("total: code "));
    assert_eq!(toy.run(), ["total"]);
}

#[test]
fn status_gives_old_and_new_values_and_going_back_is_a_cache_hit() {
    let mut toy = Toy::new();
    toy.run();
    toy.factor = 2;
    assert_eq!(
        toy.status(),
        ["count: up to date", "total: factor 1 -> 2", "report: stale if the output of total changes"]
    );
    assert_eq!(toy.run(), ["total", "report"]);
    assert_eq!(toy.pages(), ["10.txt"]);
    toy.factor = 1;
    assert_eq!(toy.status()[1], "total: factor 2 -> 1 (cached; nothing to compute)");
    assert_eq!(toy.run(), NOTHING);
    assert_eq!(toy.pages(), ["5.txt"]);
}

#[test]
fn one_changed_file_redoes_only_its_task() {
    let toy = Toy::new();
    toy.run();
    toy.write("corpus/b", "she melted the ice");
    assert_eq!(toy.status()[0], "count: b changed in corpus (1 of 2 tasks)");
    assert_eq!(toy.run(), ["count b", "total", "report"]);
    fs::remove_file(toy.path("corpus/a")).unwrap();
    assert_eq!(toy.run(), ["total", "report"]);
    assert_eq!(toy.pages(), ["4.txt"]);
}

#[test]
fn moving_the_corpus_and_the_runs_folder_redoes_nothing() {
    let mut toy = Toy::new();
    toy.run();
    fs::rename(toy.path("corpus"), toy.path("moved")).unwrap();
    fs::rename(toy.path("runs"), toy.path("elsewhere")).unwrap();
    (toy.corpus, toy.runs) = ("moved", "elsewhere");
    assert_eq!(toy.run(), NOTHING);
}

#[test]
fn one_stage_reruns_by_force_and_leaves_the_last_finished_run_showing() {
    let mut toy = Toy::new();
    toy.run();
    assert_eq!(toy.run_to(Some("total")), ["total"]);
    toy.factor = 3;
    assert_eq!(toy.run_to(Some("total")), ["total"]);
    assert_eq!(toy.pages(), ["5.txt"]);
    assert_eq!(toy.status()[1..], ["total: up to date", "report: the output of total changed"]);
}

#[test]
fn status_writes_nothing() {
    let toy = Toy::new();
    assert_eq!(toy.status()[0], "count: has not run yet (2 of 2 tasks)");
    assert!(!toy.path("runs").exists());
}

#[test]
fn a_failed_run_keeps_its_finished_tasks_and_the_last_result() {
    let toy = Toy::new();
    toy.run();
    toy.write("corpus/a", "ice");
    toy.write("corpus/b", b"\xff");
    assert!(toy.try_run(None).unwrap_err().to_string().starts_with("count: "));
    assert_eq!(toy.pages(), ["5.txt"]);
    toy.write("corpus/b", "it froze");
    assert_eq!(toy.run(), ["count b", "total", "report"]);
}
