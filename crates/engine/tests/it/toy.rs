use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use diathesis_artifact::{Artifact, Format, Versioned};
use diathesis_engine::{
    Control, EngineError, Executor, Graph, Input, Manifest, Planning, RunOptions, Runs, Spec, Step,
    StepError, Task, Work,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Serialize, Deserialize)]
struct Number(usize);

impl Versioned for Number {
    const FORMAT: Format = Format::new("number", 1);
}

#[derive(Clone)]
pub struct Toy {
    pub root: Arc<tempfile::TempDir>,
    pub corpus: &'static str,
    pub runs: &'static str,
    pub factor: usize,
    pub total_code: &'static str,
    log: Arc<Mutex<Vec<String>>>,
}

struct Stage(&'static str, Toy);

impl Step for Stage {
    fn spec(&self) -> Spec {
        let Self(id, toy) = self;
        match *id {
            "count" => Spec { id, ..Spec::default() },
            "total" => Spec {
                id,
                reads: vec![("count", "words")],
                code: vec![toy.total_code],
                parameters: json!({"factor": toy.factor}),
                ..Spec::default()
            },
            _ => Spec { id, reads: vec![("total", "total")], publishes: true, ..Spec::default() },
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        if self.0 != "count" {
            return Ok(vec![planning.whole()]);
        }
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.1.path(self.1.corpus))? {
            let entry = entry?;
            files.insert(entry.file_name().into_string().unwrap(), planning.hashes().digest(&entry.path())?);
        }
        let task = |(name, digest): (&String, _)| Task {
            label: name.clone(),
            data: json!(digest),
            location: json!(self.1.path(self.1.corpus).join(name)),
            ..Task::default()
        };
        let tasks = files.iter().map(task).collect();
        planning.note_input(Input { name: "corpus".into(), licence: None, files });
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        self.1.log.lock().unwrap().push(format!("{} {}", self.0, work.task().label).trim().to_owned());
        match self.0 {
            "count" => {
                let text = fs::read_to_string(work.location::<PathBuf>()?)?;
                work.output("words", &Artifact::pack(&Number(text.split_whitespace().count()))?)?;
            }
            "total" => {
                let counts = work.inputs("words").map(|words| Ok(words?.unpack::<Number>()?.0));
                let total = counts.sum::<Result<usize, StepError>>()? * self.1.factor;
                work.output("total", &Artifact::pack(&Number(total))?)?;
            }
            _ => {
                let Number(total) = work.input("total")?.unpack()?;
                let page = Artifact::new(Format::new("page", 1), "txt", total.to_string().into());
                work.output(&format!("pages/{total}.txt"), &page)?;
            }
        }
        Ok(())
    }
}

impl Toy {
    /// A corpus of two files, with 2 and 3 words.
    pub fn new() -> Self {
        let root = Arc::new(tempfile::tempdir().unwrap());
        let toy = Self {
            root,
            corpus: "corpus",
            runs: "runs",
            factor: 1,
            total_code: "first",
            log: Arc::default(),
        };
        fs::create_dir(toy.path("corpus")).unwrap();
        toy.write("corpus/a", "ice melted");
        toy.write("corpus/b", "she melted it");
        toy
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn open(&self) -> Runs {
        Runs::open(&self.path(self.runs)).unwrap()
    }

    pub fn graph(&self) -> Graph {
        let steps = ["count", "total", "report"].map(|id| Arc::new(Stage(id, self.clone())) as Arc<dyn Step>);
        Graph::new("toy", json!({"factor": self.factor}), steps.into()).unwrap()
    }

    pub fn try_run(&self, stage: Option<&str>) -> Result<Manifest, EngineError> {
        let (stage, on_step) = (stage.map(String::from), Arc::new(|_: &_| {}));
        let options = RunOptions { stage, threads: 1, executor: Executor::Local, on_step };
        self.open().run(&self.graph(), &options, &Control::default())
    }

    /// Runs up to a stage, and gives the tasks that ran.
    pub fn run_to(&self, stage: Option<&str>) -> Vec<String> {
        self.log.lock().unwrap().clear();
        self.try_run(stage).unwrap();
        self.log.lock().unwrap().clone()
    }

    pub fn run(&self) -> Vec<String> {
        self.run_to(None)
    }

    pub fn status(&self) -> Vec<String> {
        self.open().status(&self.graph()).unwrap().iter().map(ToString::to_string).collect()
    }

    /// The names of the published pages, which are the totals.
    pub fn pages(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path(self.runs).join("toy/pages")).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// The stored file of a step's first output in the latest run.
    pub fn artifact(&self, step: &str) -> PathBuf {
        let runs = self.open();
        runs.store().path(&runs.recent("toy").unwrap()[0].step(step).unwrap().tasks[0].outputs[0].1)
    }
}
