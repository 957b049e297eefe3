//! The committed sample, and the default run on it.

use xtask::rows::rows;
use xtask::{files, fixtures};

use crate::support::{Desk, number};

#[test]
fn the_committed_sample_is_what_the_generator_writes() {
    let (committed, generated) = (files::read(&fixtures::folder()).unwrap(), fixtures::sample());
    let stale =
        committed.keys().chain(generated.keys()).find(|&path| committed.get(path) != generated.get(path));
    assert_eq!(stale, None, "run `cargo xtask fixtures`");
    assert!(generated.values().map(Vec::len).sum::<usize>() < 1_500_000, "the binary embeds the sample");
}

#[test]
fn the_default_run_finds_the_planted_classes_and_says_that_they_are_synthetic() {
    let desk = Desk::new();
    assert!(desk.run(&["run-experiment"]).to_lowercase().contains("synthetic"));
    let read = |name: &str| std::fs::read_to_string(desk.path().join("runs/sample").join(name)).unwrap();
    for name in ["report.html", "results.json", "manifest.json"] {
        assert!(read(name).to_lowercase().contains("synthetic"), "{name}");
    }
    let accuracy = rows(&read("tables/accuracy.csv")).unwrap();
    let headlines: Vec<_> = accuracy.iter().filter(|row| row["headline"] == "true").collect();
    assert!(!headlines.is_empty());
    for row in headlines {
        assert!(number(row, "accuracy") > 2.0 * number(row, "baseline"), "{row:?}");
    }
    let scores = rows(&read("tables/frame-scores.csv")).unwrap();
    for frame in xtask::synthetic::FRAMES {
        assert!(scores.iter().any(|row| row["frame"] == frame.name), "{}", frame.name);
    }
}

#[test]
fn the_kill_test_passes_a_few_kills() {
    assert!(Desk::new().run(&["kill-test", "--kills", "2"]).starts_with("2 kills"));
}
