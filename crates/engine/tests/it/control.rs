//! Following a run, and cancelling it.

use std::fs;
use std::sync::{Arc, Mutex};

use diathesis_engine::{Cancellation, Control, EngineError, Event, RunOptions};

use crate::toy::Toy;

#[test]
fn progress_and_warnings_reach_the_caller() {
    let toy = Toy::new();
    toy.run();
    toy.write("corpus/b", "it froze");
    toy.write("runs/toy/pages/4.txt", "mine");
    let (events, heard) = std::sync::mpsc::channel();
    let control = Control::default().on_event(move |event| events.send(event.to_string()).unwrap());
    toy.open().run(&toy.graph(), &RunOptions::default(), &control).unwrap();
    let heard: Vec<_> = heard.try_iter().collect();
    assert_eq!(heard[..3], ["count: 1 of 2 tasks", "count: 2 of 2 tasks", "total: 0 of 1 tasks"]);
    assert!(heard.last().unwrap().ends_with("is kept as \"pages/4.txt.yours\""));
}

#[test]
fn a_cancelled_run_starts_no_more_tasks_and_the_next_resumes() {
    let (toy, cancellation, ended) = (Toy::new(), Cancellation::default(), Arc::new(Mutex::new(0)));
    let count = ended.clone();
    let control = Control::default().cancellation(cancellation.clone()).on_event(move |event| {
        if let &Event::Progress { done: done @ 1.., .. } = event {
            *count.lock().unwrap() = done;
            cancellation.cancel();
        }
    });
    let result = toy.open().run(&toy.graph(), &RunOptions { threads: 1, ..RunOptions::default() }, &control);
    assert!(matches!(result, Err(EngineError::Interrupted)));
    assert_eq!((*ended.lock().unwrap(), fs::exists(toy.path("runs/toy")).unwrap()), (1, false));
    assert_eq!(toy.run(), ["count b", "total", "report"]);
}
