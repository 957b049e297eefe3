//! The README's example is true, and the manual's examples in other languages run.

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
fn the_readme_shows_what_its_first_count_gives() {
    let mut blocks = include_str!("../../../../README.md").split("```");
    let script = blocks.find_map(|block| block.strip_prefix("sh\necho \"")).unwrap();
    let shown = blocks.find_map(|block| block.strip_prefix("text\n")).unwrap();
    let (text, command) = script.split_once("\" > few.txt\ndiathesis ").unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("few.txt", text);
    let printed = sandbox.ok(&Vec::from_iter(command.split_whitespace())).0.replace(',', " ");
    // A terminal shows three decimals of what a pipe gets.
    let cell = |cell: &str| cell.parse().map_or(cell.to_owned(), |number: f64| format!("{number:.3}"));
    let cells = |table: &str| Vec::from_iter(table.split_whitespace().map(cell));
    assert_eq!(cells(&printed), cells(shown));
}
