//! The manual's worked studies run, and so do its examples in other languages.

use std::path::Path;
use std::process::Command;

use crate::support::Sandbox;

#[test]
#[ignore = "needs DIATHESIS_EXAMPLES, a conda environment with pandas, pyarrow and R's nanoparquet"]
fn the_pandas_and_r_examples_count_each_token_once() {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/pipelines.md"))
        .unwrap();
    let block = |language: &str| page.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    let sandbox = Sandbox::new();
    sandbox
        .write("corpus/a.mrg", "(S (NP (NN Ice)) (VP (VBD melted)))\n(S (NP (NN Snow)) (VP (VBD melted)))\n");
    sandbox.write("corpus/b.mrg", "(S (NP (NN Butter)) (VP (VBD melted)))\n");
    sandbox.ok(&["init", "corpus"]);
    sandbox.ok(&["run-stage", "extract", "study.toml"]);
    sandbox.ok(&["inspect", "extract", "study.toml", "--output", "tuples.parquet"]);
    let programs = Path::new(&std::env::var("DIATHESIS_EXAMPLES").unwrap()).join("bin");
    for (language, program) in [("python\n", "python"), ("r\n", "Rscript")] {
        sandbox.write("example", block(language));
        let output = Command::new(programs.join(program))
            .arg("example")
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let melt = printed
            .lines()
            .find(|line| line.contains("melt"))
            .map(|line| Vec::from_iter(line.split_whitespace()));
        assert_eq!(melt, Some(vec!["melt", "3"]), "{printed}{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
#[ignore = "needs nltk:state_union and nltk:brown"]
fn the_two_worked_studies_run() {
    let (page, sandbox) = (include_str!("../../../../docs/studies.md"), Sandbox::new());
    for block in page.split("```").filter_map(|block| block.strip_prefix("sh\n")) {
        for line in block.replace("\\\n", " ").lines() {
            // The odd pieces are those in quotes.
            let pieces = line.strip_prefix("diathesis ").unwrap().split('\'').enumerate();
            let words = pieces.flat_map(|(place, piece)| match place % 2 {
                0 => piece.split_whitespace().collect(),
                _ => vec![piece],
            });
            sandbox.ok(&Vec::from_iter(words));
        }
    }
    let lines = |name: &str| sandbox.read(name).lines().count() - 1;
    assert_eq!(["help.csv", "decades.csv", "stimuli.csv"].map(lines), [1, 7, 32]);
    assert!(lines("tokens.csv") > 300 && lines("biases.csv") > 20);
    assert_eq!(sandbox.read("help.svg").matches("<circle").count(), 7);
    assert!(sandbox.read("biases.svg").contains("clause"));
}
