//! The library as a program sees it: observers, cancelling, and options that agree with flags and keys.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use diathesis::options::Options;
use diathesis::{
    BareParticiples, Context, Corpus, Counting, ErrorKind, Note, Observer, Pipeline, Progress, ReadOptions,
    RunSettings, RunsFolder, Style, VerbList,
};

use crate::support::Sandbox;

const TEXT: &str = "She/PRP melted/VBD it/PRP ./.\nButter/NN ,/, melted/VBN slowly/RB ,/, burns/VBZ ./.\n";

/// Keeps the notes, and cancels at the first sign of progress if it is told to.
#[derive(Default)]
struct Recorder {
    notes: Mutex<Vec<Note>>,
    cancels: bool,
    has_started: AtomicBool,
}

impl Observer for Recorder {
    fn note(&self, note: &Note) {
        self.notes.lock().unwrap().push(note.clone());
    }

    fn progress(&self, _: &Progress<'_>) {
        self.has_started.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.cancels && self.has_started.load(Ordering::Relaxed)
    }
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("corpus/a.pos", TEXT);
    sandbox.write("corpus/picture.png", b"\x89PNG\0\0\0");
    sandbox.write("verbs.txt", "melt\n");
    sandbox
}

#[test]
fn a_program_gets_the_table_and_the_notes_of_the_command() {
    let (sandbox, recorder) = (sandbox(), Arc::new(Recorder::default()));
    let (folder, list) = (sandbox.path("corpus"), sandbox.path("verbs.txt").display().to_string());
    let corpus =
        Corpus::open_with([&folder], ReadOptions::default(), Context::new(recorder.clone())).unwrap();
    let counting = Counting::default().rules(diathesis::Rules::Surface);
    let norms = corpus.profile(&counting.verbs(VerbList::read(&list).unwrap())).unwrap();

    let (table, notes) =
        sandbox.ok(&["profile", folder.to_str().unwrap(), "--verbs", &list, "--rules=surface"]);
    assert_eq!(norms.table.values::<u64>("n").unwrap(), [2]);
    assert_eq!(norms.table.render(Style::Csv).unwrap(), table.as_bytes());
    assert_eq!(norms.notes.iter().map(|note| format!("{note}\n")).collect::<String>(), notes);
    assert!(notes.contains("picture.png"), "{notes}");
    assert_eq!(norms.notes, *recorder.notes.lock().unwrap());

    assert_eq!(norms.table.write(&list).unwrap_err().kind(), ErrorKind::Usage);
    norms.table.write(sandbox.path("norms.csv")).unwrap();
    assert_eq!(sandbox.read("norms.csv"), table);
}

#[test]
fn the_observer_cancels_a_question_and_a_run() {
    let sandbox = sandbox();
    let cancelling = || Context::new(Arc::new(Recorder { cancels: true, ..Recorder::default() }));
    let corpus = Corpus::open_with([sandbox.path("corpus")], ReadOptions::default(), cancelling()).unwrap();
    assert_eq!(corpus.profile(&Counting::default()).unwrap_err().kind(), ErrorKind::Cancelled);

    let context = cancelling();
    let runs = RunsFolder::open(sandbox.path("runs"), &context).unwrap();
    let error = runs.run(&Pipeline::load("sample", &context).unwrap(), &RunSettings::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(!sandbox.path("runs/sample").exists());
}

#[test]
fn the_papers_preset_counts_every_token_and_gives_a_bare_participle_no_voice() {
    let sandbox = sandbox();
    let counts = |counting: Counting| {
        let counting = counting.verb(["melt"]).rules(diathesis::Rules::Surface);
        let norms = Corpus::open([sandbox.path("corpus")]).unwrap().profile(&counting).unwrap();
        ["n_bare", "n_passive"].map(|name| norms.table.values::<u64>(name).unwrap()[0])
    };
    let all = Counting::norms().nonverbal(diathesis::Inclusion::Include);
    assert_eq!([Counting::norms(), Counting::replication()].map(counts), [[1, 1], [1, 0]]);
    let overt = all.understood_subjects(diathesis::Inclusion::Exclude);
    assert_eq!(Counting::replication().bare_participles(BareParticiples::Passive), overt);
}

#[test]
fn each_counting_switch_is_a_flag_and_a_pipeline_key_with_the_same_values() {
    let command = diathesis::command();
    let profile = command.find_subcommand("profile").unwrap();
    let set_by_the_study = ["verbs", "verb", "forms", "rules", "passives", "pool"];
    for option in Counting::default().describe() {
        let flag = profile.get_arguments().find(|flag| flag.get_id() == option.name).unwrap();
        let values: Vec<_> =
            flag.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        assert_eq!(values, option.choices);
        for value in values.iter().filter(|_| !set_by_the_study.contains(&option.name)) {
            let pipeline = Pipeline::load("sample", &Context::default()).unwrap();
            pipeline.set(&format!("aggregate.{}={value}", option.name)).unwrap();
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", "[verbs]\ncorpora = ['a']\n[aggregate]\nnames = 'include'\nforms = 'ed'\n");
    assert!(sandbox.fails(&["status", "study.toml"], 2).contains("study.toml:5: "));
}
