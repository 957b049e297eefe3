//! With default settings, every way to a figure gives the same one.

use std::collections::BTreeMap;

use crate::support::Sandbox;

/// Each sentence is `form/TAG/relation/head`, with heads from 1.
const SENTENCES: [&str; 9] = [
    "Ice/NN/nsubj/2 melted/VBD/root/0",
    "Snow/NN/nsubj/2 melts/VBZ/root/0",
    "She/PRP/nsubj/2 melted/VBD/root/0 butter/NN/obj/2",
    "Wax/NN/nsubj:pass/3 was/VBD/aux:pass/3 melted/VBN/root/0",
    // A bare participle is a passive, and an adjective is no use at all.
    "Lead/NN/nsubj/5 melted/VBN/acl/1 in/IN/case/4 pans/NNS/obl/2 shines/VBZ/root/0",
    "Melted/VBN/amod/2 cheese/NN/nsubj/3 shines/VBZ/root/0",
    "They/PRP/nsubj/2 know/VBP/root/0 it/PRP/obj/2",
    "They/PRP/nsubj/2 know/VBP/root/0 that/IN/mark/5 gold/NN/nsubj/5 shines/VBZ/ccomp/2",
    "They/PRP/nsubj/2 know/VBP/root/0 how/WRB/advmod/5 gold/NN/nsubj/5 shines/VBZ/ccomp/2",
];

fn study() -> Sandbox {
    let word = |(index, word): (usize, &str)| {
        let [form, tag, relation, head] = <[_; 4]>::try_from(Vec::from_iter(word.split('/'))).unwrap();
        format!("{}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n", index + 1)
    };
    let text = SENTENCES.map(|sentence| sentence.split(' ').enumerate().map(word).collect::<String>() + "\n");
    let sandbox = Sandbox::new();
    sandbox.write("c/a.conllu", text.concat());
    sandbox.write("verbs.txt", "know\nmelt\n");
    sandbox
}

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// These cells of the rows of *melt* that pass the tests, such as `valency=NP`.
fn melt(csv: &str, tests: &str, columns: &str) -> Vec<String> {
    let passes = |row: &&BTreeMap<String, String>| {
        tests
            .split_whitespace()
            .filter_map(|test| test.split_once('='))
            .all(|(name, value)| row[name] == value)
    };
    let cells =
        |row: &BTreeMap<String, String>| Vec::from_iter(columns.split(' ').map(|name| &*row[name])).join(" ");
    rows(csv).iter().filter(|row| row["verb"] == "melt").filter(passes).map(cells).collect()
}

fn ask(sandbox: &Sandbox, command: &str) -> String {
    let words = Vec::from_iter(command.split(' ').chain(["c", "--verbs", "verbs.txt"]));
    sandbox.ok(&words).0
}

#[test]
fn all_commands_and_the_report_find_two_intransitives_among_five_uses() {
    let sandbox = study();
    assert_eq!(melt(&ask(&sandbox, "profile --report a.html"), "", "n intr_count n_passive"), ["5 2 2"]);
    assert_eq!(melt(&ask(&sandbox, "valency"), "", "valency count n"), ["NP 3 5", "none 2 5"]);
    let biases = melt(&ask(&sandbox, "alternations"), "", "alternation n_first n_second coverage");
    assert_eq!(biases, ["causative 3 2 1.0", "passive 2 1 0.6"]);
    assert_eq!(
        melt(&ask(&sandbox, "tuples"), "verbal=true", "transitive").concat(),
        "falsefalsetruetruetrue"
    );
    assert_eq!(melt(&ask(&sandbox, "review"), "valency=none", "drawn_from"), ["5", "5"]);
    assert_eq!(melt(&ask(&sandbox, "arguments"), "slot=NP", "lemma"), ["butter", "wax", "lead"]);
    assert_eq!(melt(&ask(&sandbox, "sketch"), "slot=NP", "slot_count"), ["3", "3", "3"]);
    assert_eq!(melt(&ask(&sandbox, "compare c --min-tokens 1"), "measure=intr", "count_a n_a"), ["2 5"]);
    let page = sandbox.read("a.html");
    assert!(page.contains("5 tokens: vbd 2 of 4, act 3 of 5, intr 2 of 5"));
    for command in ["valency", "alternations", "tuples", "sketch"] {
        ask(&sandbox, &format!("{command} --report {command}.html"));
        assert!(sandbox.read(&format!("{command}.html")).contains("intr 2 of 5"), "{command}");
    }
}

#[test]
fn an_alternation_needs_a_sign_and_says_what_it_rests_on() {
    let sandbox = study();
    let all = ask(&sandbox, "alternations --columns verb,alternation,bias,coverage");
    assert!(
        all.contains("know,clause,0.5,0.666") && !all.contains("conative") && !all.contains("melt,clause"),
        "{all}"
    );
    assert_eq!(
        melt(&ask(&sandbox, "alternations --alternation conative"), "", "alternation bias"),
        ["conative 1.0"]
    );
}

#[test]
fn a_pipeline_from_init_gives_the_tables_of_the_commands() {
    let (sandbox, commands) = (study(), ["profile", "valency", "alternations", "arguments", "tuples"]);
    sandbox.ok(&["init", "c", "--verbs", "verbs.txt"]);
    let own = commands.map(|command| format!("\n[tables.my-{command}]\ncommand = \"{command}\"\n"));
    sandbox.write("study.toml", sandbox.read("study.toml") + &own.concat());
    sandbox.ok(&["run-experiment", "study.toml"]);
    let table = |name: &str| sandbox.read(&format!("runs/study/tables/{name}.csv"));
    let inspect = |stage| sandbox.ok(&["inspect", stage, "study.toml"]).0;
    for command in commands {
        assert_eq!(table(&format!("my-{command}")), ask(&sandbox, command), "{command}");
    }
    assert_eq!(table("valency"), ask(&sandbox, "valency"));
    assert_eq!(table("alternations"), ask(&sandbox, "alternations"));
    assert_eq!(inspect("valency/arguments"), ask(&sandbox, "arguments --senses exclude"));
    let whole = "forms=all passive_is_transitive=true share=1.0";
    assert_eq!(melt(&table("verb-vectors"), whole, "n intr_count n_passive"), ["5 2 2"]);
    let shown = "file context valency token";
    assert_eq!(melt(&inspect("extract"), "", shown), melt(&ask(&sandbox, "tuples"), "", shown));
}

#[test]
fn a_pipelines_own_table_is_checked_before_any_work() {
    let sandbox = study();
    for (keys, expected) in [
        ("command = \"valancy\"", "`valency`"),
        ("command = \"valency\"\ngrian = \"slots\"", "`grain`"),
        ("command = \"valency\"\nverb = [\"run\"]", "verb"),
        ("grain = \"slots\"", "needs a command"),
    ] {
        sandbox.write("p.toml", format!("[verbs]\ncorpora = [\"c\"]\n[tables.mine]\n{keys}\n"));
        let said = sandbox.fails(&["run-experiment", "p.toml"], 2);
        assert!(said.contains(expected), "{said}");
    }
}
