//! The valency set-up in `classify` and in a pipeline, and the verbs that go with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use diathesis_lexicon::{VerbList, VerbNet};

use crate::development::frequencies;
use crate::support::Sandbox;

const PIPELINE: &str = "\
version = 1
[verbs]
list = 'train.csv'
corpora = ['text.conllu']
[aggregate]
shares = [1.0]
[model-verbs]
paper = false
repeats = 2
permutations = 0
learners = []
[model-verbs.setups.valency]
features = ['valency']
";

/// Every verb is as often transitive as not. Only the animacy of the subjects of intransitives tells the classes apart.
fn sandbox() -> Sandbox {
    let word =
        |id, form, tag, head, relation| format!("{id}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n");
    let mut text = String::new();
    for (verbs, subject) in
        [("melted cooled widened boiled", "wax"), ("painted carved washed kicked", "plumber")]
    {
        for verb in verbs.split(' ') {
            let clause = |subject| word(1, subject, "NN", 2, "nsubj") + &word(2, verb, "VBD", 0, "root");
            text +=
                &format!("{}\n{}{}\n", clause(subject), clause("plumber"), word(3, "wax", "NN", 2, "obj"))
                    .repeat(6);
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("text.conllu", text);
    sandbox.write(
        "train.csv",
        "verb,class\nmelt,change\ncool,change\nwiden,change\npaint,act\ncarve,act\nwash,act\n",
    );
    sandbox.write("new.txt", "boil\nkick\nscoot\n");
    sandbox.write("p.toml", PIPELINE);
    sandbox
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    reader.deserialize::<BTreeMap<String, String>>().map(|row| row.unwrap()[name].clone()).collect()
}

#[test]
fn classify_takes_the_valency_set_up_and_its_groups() {
    let (sandbox, command) =
        (sandbox(), ["classify", "text.conllu", "--verbs", "new.txt", "--train", "train.csv"]);
    for more in [["--setup", "valency"], ["--features", "fillers"]] {
        let (table, _) = sandbox.ok(&[&command[..], &more].concat());
        assert_eq!(column(&table, "class"), ["change", "act", ""], "{table}");
        assert!(column(&table, "reason")[0].contains(" v_"), "{table}");
    }
    assert!(
        sandbox.fails(&[&command[..], &["--features", "valence"]].concat(), 2).contains("groups valency")
    );
}

#[test]
fn the_valency_set_up_learns_from_typical_verbs_too_unless_told_otherwise() {
    let sandbox = sandbox();
    sandbox.write("new.txt", "stroll\nmelt\n");
    let command = ["classify", "text.conllu", "--verbs", "new.txt", "--setup", "valency"];
    assert_eq!(column(&sandbox.ok(&command).0, "listed_class"), ["unergative", "unaccusative"]);
    let (table, _) = sandbox.ok(&[&command[..], &["--train", "builtin"]].concat());
    assert_eq!(column(&table, "listed_class"), ["", "unaccusative"]);
}

#[test]
fn a_pipeline_scores_the_set_up_and_refuses_what_it_cannot_count() {
    let sandbox = sandbox();
    sandbox.ok(&["run-experiment", "p.toml"]);
    let (table, _) = sandbox.ok(&["inspect", "model-verbs", "p.toml", "--table", "accuracy"]);
    assert_eq!(column(&table, "setup"), ["valency"]);
    assert_eq!(column(&table, "accuracy")[0].parse(), Ok(1.0));

    sandbox.write("p.toml", format!("{PIPELINE}forms = 'ed'\n"));
    assert!(sandbox.fails(&["run-experiment", "p.toml"], 2).contains("since it has features of valency"));
    sandbox.write("text.pos", "Wax/NN melted/VBD ./.\n");
    sandbox
        .write("p.toml", PIPELINE.replace("text.conllu", "text.pos") + "[annotate]\nparse_tagged = false\n");
    assert!(sandbox.fails(&["run-experiment", "p.toml"], 1).contains("annotate.parse_tagged = true"));
}

#[test]
fn features_were_chosen_on_no_verb_or_class_that_they_are_scored_on() {
    let (paper, classes) = (VerbList::builtin(), VerbList::verbnet_classes());
    let development = VerbList::verbnet_development();
    assert!(VerbList::typical().lemmas().chain(development.lemmas()).all(|lemma| paper.get(lemma).is_none()));
    assert!(development.classes().iter().all(|class| !classes.classes().contains(class)));
}

#[test]
#[ignore = "needs NLTK_DATA with brown and verbnet3"]
fn the_verbnet_classes_follow_their_rule() {
    let verbnet =
        VerbNet::open(&Path::new(&std::env::var("NLTK_DATA").unwrap()).join("corpora/verbnet3")).unwrap();
    let tops = verbnet.classes().iter().filter(|class| class.parent.is_none());
    let tops: BTreeMap<_, _> = tops.map(|class| (&class.id, verbnet.members(&class.id).unwrap())).collect();
    let paper = VerbList::builtin();
    let is_clear = |verb: &&str| {
        paper.get(verb).is_none() && tops.values().filter(|class| class.contains(*verb)).count() == 1
    };
    let clear: BTreeSet<_> = tops.values().flatten().map(String::as_str).filter(is_clear).collect();
    let counts = frequencies(&clear);

    for (list, sizes) in
        [(VerbList::verbnet_classes(), 12..usize::MAX), (VerbList::verbnet_development(), 8..12)]
    {
        let mut drawn = BTreeSet::new();
        for (&class, members) in &tops {
            let members = members.iter().filter(|verb| clear.contains(verb.as_str()));
            let mut ranked: Vec<_> =
                members.filter(|verb| counts.get(*verb).is_some_and(|&n| n >= 3)).collect();
            ranked.sort_by_key(|verb| std::cmp::Reverse(counts[*verb]));
            if sizes.contains(&ranked.len()) {
                drawn.extend(ranked[..sizes.start].iter().map(|&verb| (class, verb)));
            }
        }
        let listed = list.verbs().iter().map(|verb| (verb.class.as_ref().unwrap(), &verb.lemma));
        assert_eq!(BTreeSet::from_iter(listed), drawn);
    }
}
