use std::collections::BTreeMap;

use diathesis_lexicon::VerbList;

use crate::support::Sandbox;

fn rows(table: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A corpus in which four verbs always have an object and five never do. `hop` occurs just once.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let transitive = ["kicked", "painted", "washed", "carved"]
        .map(|verb| format!("She/PRP {verb}/VBD the/DT box/NN ./.\n"));
    let intransitive =
        ["jumped", "marched", "floated", "raced"].map(|verb| format!("She/PRP {verb}/VBD ./.\n"));
    sandbox.write(
        "text.pos",
        [transitive, intransitive].concat().concat().repeat(12) + "She/PRP hopped/VBD ./.\n",
    );
    sandbox.write(
        "train.csv",
        "verb,class\nkick,hit\npaint,hit\nwash,hit\njump,go\nmarch,go\nfloat,go\nglide,go\n",
    );
    // These classes are wrong, and must be ignored.
    sandbox.write("new.csv", "verb,class\nrace,hit\ncarve,go\nhop,hit\nmelt,go\n");
    sandbox
}

const COMMAND: [&str; 6] =
    ["classify", "text.pos", "--verbs=new.csv", "--train=train.csv", "--setup=extended", "--rules=surface"];

#[test]
fn new_verbs_get_the_users_classes_and_thin_evidence_is_flagged() {
    let (table, notes) =
        sandbox().ok(&[&COMMAND[..], &["--learner", "rules", "--features", "intr"]].concat());
    let expected = "\
verb,class,confidence,n,flag,reason,listed_class
race,go,0.8,12,,intr > 0,
carve,hit,0.8,12,,intr <= 0,
hop,go,0.8,1,few tokens,intr > 0,
melt,,,0,no tokens,,
";
    assert_eq!(table, expected);
    assert!(notes.contains("training verbs with no tokens (1): glide"), "{notes}");
    assert!(notes.contains("learnt go (3 verbs), hit (3 verbs)"), "{notes}");
}

#[test]
fn by_default_it_learns_the_papers_classes() {
    let (table, _) = Sandbox::new().ok(&["classify", "sample:verbs", "--verbs", "builtin"]);
    let (rows, verbs) = (rows(&table), VerbList::builtin());
    let right = rows.iter().filter(|row| verbs.class_of(&row["verb"]) == Some(&row["class"])).count();
    assert!(rows.len() == 59 && right > 40, "{table}");
    assert!(rows.iter().all(|row| row["n"] == "0" || !row["reason"].is_empty()), "{table}");
}

#[test]
fn mistakes_are_named() {
    let sandbox = sandbox();
    let error = |more: &[&str], code| sandbox.fails(&[&COMMAND[..], more].concat(), code);
    assert!(error(&["--features", "intransitive"], 2).contains("the features are vbd, act, intr"));
    assert!(error(&["--learner", "svm"], 2).contains("possible values: rules"));
    sandbox.write("train.csv", "verb,class\nkick,hit\nglide,go\n");
    assert!(error(&[], 1).contains("two classes that occur in the text"));
    sandbox.write("train.csv", "kick\njump\n");
    assert!(error(&[], 2).contains("fewer than two classes"));
}
