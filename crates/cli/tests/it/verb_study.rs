use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;

const PIPELINE: &str = r#"
[verbs]
corpora = ["sample:verbs"]

[model-verbs]
repeats = 2
short_repeats = 1
samples = 1
permutations = 0
learners = ["rules"]

[model-verbs.setups.extended]
"#;

/// The steps that ran.
fn run(sandbox: &Sandbox, settings: &[&str]) -> Vec<String> {
    let (_, log) = sandbox.ok(&[&["run-experiment", "study.toml"], settings].concat());
    log.lines().filter_map(|line| Some(line.split_once(": ran ")?.0.to_owned())).collect()
}

#[test]
fn a_learners_parameter_reruns_only_the_model_and_the_report() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", PIPELINE);
    run(&sandbox, &[]);
    let accuracy = sandbox.read("runs/study/tables/accuracy.csv");
    assert!(accuracy.starts_with("task,features,forms,learner,protocol,accuracy,se,baseline,"), "{accuracy}");
    assert!(accuracy.contains("all classes,extended,all,logistic,10-fold x 2,"), "{accuracy}");

    assert_eq!(run(&sandbox, &["--set", "model-verbs.rules.min_cases=12"]), ["model-verbs", "report"]);
    assert_ne!(sandbox.read("runs/study/tables/accuracy.csv"), accuracy);
}

#[test]
fn frequency_bands_give_each_class_as_many_verbs() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", PIPELINE);
    run(&sandbox, &["--set", "sample.per_band=5", "--set", "sample.bands=1"]);
    let (kept, _) = sandbox.ok(&["inspect", "sample/verbs", "study.toml", "--where", "kept=true"]);
    assert_eq!(
        ["unergative", "unaccusative", "object-drop"].map(|class| kept.matches(class).count()),
        [5; 3]
    );
}

type Row = BTreeMap<String, String>;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/verb-classes.md");

/// The figures of the page that differ from a run's, in words.
struct Differences {
    run: PathBuf,
    found: Vec<String>,
}

impl Differences {
    fn table(&self, name: &str) -> Vec<Row> {
        let path = self.run.join(format!("tables/{name}.csv"));
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn check(&mut self, words: &str, found: &[f64]) {
        self.cell(words, 0, found);
    }

    /// So many cells after `words`, the page's next numbers must be `found`, to the digits that it gives.
    fn cell(&mut self, words: &str, column: usize, found: &[f64]) {
        let page = std::fs::read_to_string(PAGE).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(rest) = page.split_once(words).and_then(|(_, rest)| rest.splitn(column + 1, '|').last())
        else {
            return self.found.push(format!("the page does not say {words:?}"));
        };
        let pieces =
            rest.split(|c: char| !c.is_ascii_digit() && c != '.').map(|piece| piece.trim_matches('.'));
        let stated: Vec<_> = pieces.filter(|piece| !piece.is_empty()).take(found.len()).collect();
        let rounds_to = |(stated, found): (&&str, &f64)| {
            let decimals = stated.split_once('.').map_or(0, |(_, digits)| digits.len() as i32);
            (stated.parse::<f64>().unwrap() - found).abs() <= 0.500_001 * 0.1_f64.powi(decimals)
        };
        if stated.len() < found.len() || !stated.iter().zip(found).all(rounds_to) {
            self.found
                .push(format!("after {words:?} the page has {}, and the run {found:.3?}", stated.join(", ")));
        }
    }
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn percent(row: &Row, column: &str) -> f64 {
    100.0 * number(row, column)
}

/// Checks a run's column of the tables that both runs share.
fn check_results(run: &Path, column: usize) -> Differences {
    let mut page = Differences { run: run.into(), found: Vec::new() };
    let scores = page.table("accuracy");
    let score = |key: &str| scores.iter().find(|row| row["experiment"] == key).ok_or(key).unwrap();
    let rules = |features: &str| score(&format!("all classes / {features} / ed / rules / 10-fold x 50"));
    let (four, five) = ("vbd act intr caus", "vbd act intr caus pro");
    let pair =
        |features| score(&format!("unaccusative vs object-drop / {features} / ed / rules / 10-fold x 10"));
    let net = |learner| score(&format!("all classes / {four} / ed / {learner} / 10-fold x 10"));
    for (label, row) in [
        ("`vbd act intr caus`, `rules`", rules(four)),
        ("With `pro`", rules(five)),
        (
            "Four features, leaving one out",
            score(&format!("all classes / {four} / ed / rules / leave-one-out")),
        ),
        (
            "Unergative against other",
            score(&format!("unergative vs other / {four} / ed / rules / 10-fold x 10 x 10 samples")),
        ),
        ("Unaccusative against object-drop", pair(four)),
        ("The same with `pro`", pair(five)),
        ("`pca-net`, four features", net("pca-net")),
        ("`map-net`, four features", net("map-net")),
        ("**Extended set-up**", score("all classes / extended / all / logistic / 10-fold x 50")),
    ] {
        let mut figures = ["accuracy", "low", "high"].map(|column| percent(row, column)).to_vec();
        figures.push(number(row, "permutation_p"));
        page.cell(&format!("| {label} |"), column, &figures);
        page.cell(
            &format!("| {label} |"),
            2,
            &Vec::from_iter(row["published"].parse().map(|rate: f64| 100.0 * rate)),
        );
    }

    let without = ["vbd intr caus", "act intr caus", "vbd act caus", "vbd act intr"].map(rules);
    page.cell("/ `caus` |", column, &without.map(|row| percent(row, "accuracy")));
    page.cell("/ `caus` |", 2, &without.map(|row| percent(row, "published")));
    page.check("the baseline for three classes is", &[percent(rules(four), "baseline")]);
    let as_in_1999 = |features| {
        score(&format!("all classes / {features} / ed / rules / 10-fold x 50, passives not transitive"))
    };
    page.cell(
        "four / five features |",
        column,
        &[four, five].map(|set| percent(as_in_1999(set), "accuracy")),
    );

    let whole = page.table("size-curve").into_iter().rfind(|row| row["setup"] == "paper").unwrap();
    page.cell("| Million words of text |", column, &[number(&whole, "words") / 1e6]);
    let mut verbs = page.table("verb-predictions");
    verbs.retain(|row| row["setup"] == "paper" && number(row, "n") < 10.0);
    page.cell("verbs with under 10 |", column, &[number(&whole, "median_tokens"), verbs.len() as f64]);

    let findings = page.table("verb-findings");
    let count = |name: &str, value: &str| findings.iter().filter(|row| row[name] == value).count() as f64;
    let verdicts = ["supported", "contradicted", "undecided"].map(|verdict| count("verdict", verdict));
    page.cell("contradicted / undecided |", column, &verdicts);
    page.cell("by the lenient rules |", column, &[count("held", "true")]);
    page
}

#[test]
#[ignore = "needs NLTK's corpora"]
fn the_real_study_gives_the_documented_figures() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run-experiment", "verb-classes"]);
    let page = check_results(&sandbox.path("runs/verb-classes"), 1);
    let key = "all classes / linking / all / logistic / 10-fold x 50";
    let linking = page.table("accuracy").into_iter().find(|row| row["experiment"] == key).unwrap();
    let [accuracy, low, high] = ["accuracy", "low", "high"].map(|column| percent(&linking, column));
    let figures = format!("its accuracy is {accuracy:.1}% ({low:.0} to {high:.0})");
    assert!(
        include_str!("../../../../docs/roles.md").contains(&figures),
        "docs/roles.md should say: {figures}"
    );
    assert!(page.found.is_empty(), "docs/verb-classes.md is out of date:\n{}", page.found.join("\n"));
}

#[test]
#[ignore = "needs DIATHESIS_FULL_RUN, the folder of a finished run of verb-classes-full"]
fn the_documented_figures_are_those_of_the_full_run() {
    let mut page = check_results(Path::new(&std::env::var("DIATHESIS_FULL_RUN").unwrap()), 0);
    let (sizes, kinds) = (page.table("size-spread"), page.table("kind-accuracy"));
    let columns = ["vbd act intr caus", "vbd act intr caus pro", "extended", "valency", "frequency"];
    for (column, features) in columns.into_iter().enumerate() {
        for size in sizes.iter().filter(|row| row["features"] == features) {
            let figures = ["mean", "lowest", "highest"].map(|name| percent(size, name));
            let shown = if size["draws"] == "1" { 1 } else { 3 };
            page.cell(&format!("| {:.1}M |", number(size, "words") / 1e6), column, &figures[..shown]);
        }
        for kind in kinds.iter().filter(|row| row["features"] == features) {
            let label = format!("| `{}` |", kind["kind"]);
            page.cell(&label, 2 + column, &[percent(kind, "accuracy")]);
            if column == 0 {
                page.check(&label, &[number(kind, "words") / 1e6, number(kind, "unseen_verbs")]);
            }
        }
    }
    assert_eq!((sizes.len(), kinds.len()), (5 * 8, 5 * 5));
    assert!(page.found.is_empty(), "docs/verb-classes.md is out of date:\n{}", page.found.join("\n"));
}
