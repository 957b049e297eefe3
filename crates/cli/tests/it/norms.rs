//! `profile` and `tuples` on small corpora. Expected values are worked out by hand.

use std::collections::BTreeMap;

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{forms, lemma};

use crate::support::Sandbox;

pub type Row = BTreeMap<String, String>;

/// Runs a command line with no spaces in its arguments, and gives the rows that it prints.
pub fn rows(sandbox: &Sandbox, line: &str) -> Vec<Row> {
    let (csv, _) = sandbox.ok(&line.split(' ').collect::<Vec<_>>());
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The named cells of each row.
pub fn cells(rows: &[Row], columns: &str) -> String {
    let cells = |row: &Row| columns.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(",");
    rows.iter().map(cells).collect::<Vec<_>>().join(" ")
}

/// Counts every token, from its tags.
const ALL_TAGS: &str = "--rules surface --nonverbal include";

/// Eight tokens of *melt* in 40 words.
fn corpus() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "text/news/a.txt",
        "Ice/NN melted/VBD ./.\nThe/DT ice/NN melted/VBD away/RP ./.\nIce/NN melts/VBZ in/IN May/NNP ./.\n\
         Snow/NN has/VBZ melted/VBN ./.\nThey/PRP said/VBD that/IN it/PRP hurt/VBD ./.\n",
    );
    sandbox.write(
        "text/tales/b.txt",
        "She/PRP melted/VBD the/DT ice/NN ./.\nIt/PRP was/VBD melted/VBN ./.\n\
         The/DT melted/VBN wax/NN ran/VBD ./.\nIt/PRP melted/VBD ./.\n",
    );
    sandbox
}

#[test]
fn a_profile_has_the_five_features_with_their_counts() {
    let melt = rows(&corpus(), &format!("profile text --verb melt {ALL_TAGS}"));
    assert_eq!(
        cells(&melt, "n per_million documents too_few n_vbd n_passive n_bare"),
        "8,200000.0,2,true,4,2,1"
    );
    assert_eq!(cells(&melt, "vbd_count vbd_total act intr pro_count pro_total"), "4,7,0.75,0.625,1,6");
    // The subjects are {ice, ice, ice, snow} and the objects {ice}: the method's own example.
    assert_eq!(cells(&melt, "caus caus_count caus_total"), "0.6,3,5");
    // *In May* is no argument.
    assert_eq!(
        cells(&melt, "frame_none frame_object frame_preposition frame_particle"),
        "0.5,0.375,0.0,0.125"
    );
}

#[test]
fn each_switch_changes_the_counts_as_documented() {
    let sandbox = corpus();
    for (switch, expected) in [
        ("--forms ed", "melt,7,2,4 say,1,0,1"),
        ("--passives intransitive", "melt,8,2,6 say,1,0,1"),
        ("--passives exclude", "melt,6,0,5 say,1,0,1"),
        ("--bare-participles neither", "melt,8,1,5 say,1,0,1"),
        ("--adjectival-participles exclude", "melt,7,1,5 say,1,0,1"),
        ("--particle-verbs split", "melt,7,2,4 say,1,0,1 melt away,1,0,1"),
        ("--particle-verbs exclude", "melt,7,2,4 say,1,0,1"),
        ("--clausal-complements transitive", "melt,8,2,5 say,1,0,0"),
        ("--clausal-complements exclude", "melt,8,2,5 say,0,0,0"),
    ] {
        let table = rows(&sandbox, &format!("profile text --verb melt,say {ALL_TAGS} {switch}"));
        assert_eq!(cells(&table, "verb n n_passive intr_count"), expected, "{switch}");
    }
}

#[test]
fn understood_subjects_can_be_left_out_of_the_features() {
    let sandbox = Sandbox::new();
    let words = "1 She she PRON PRP _ 2 nsubj _ _\n2 tried try VERB VBD _ 0 root _ _\n\
                 3 to to PART TO _ 4 mark _ _\n4 go go VERB VB _ 2 xcomp _ _\n\
                 5 and and CCONJ CC _ 6 cc _ _\n6 won win VERB VBD _ 2 conj _ _\n\n";
    sandbox.write("a.conllu", words.replace(' ', "\t"));
    for (how, expected) in [("include", "go,1,1 try,1,1 win,1,1"), ("exclude", "go,0,0 try,1,1 win,1,1")] {
        let table =
            rows(&sandbox, &format!("profile a.conllu --verb go,try,win --understood-subjects {how}"));
        assert_eq!(cells(&table, "verb pro_total pro_count"), expected);
    }
}

#[test]
fn a_listed_verb_keeps_its_row_in_every_group() {
    let sandbox = corpus();
    sandbox.write("verbs.csv", "verb,class\nrun,motion\ntiptoe,motion\n");
    let table = rows(&sandbox, "profile text --verbs verbs.csv --by genre --rules surface");
    assert_eq!(
        cells(&table, "genre verb class n intr intr_high too_few"),
        "news,run,motion,0,,,true news,tiptoe,motion,0,,,true tales,run,motion,1,1.0,1.0,true tales,tiptoe,motion,0,,,true"
    );
}

#[test]
fn every_count_can_be_traced_to_its_tokens() {
    let sandbox = Sandbox::new();
    let selection = "sample:verbs --verb melt --particle-verbs exclude";
    let profile = &rows(&sandbox, &format!("profile {selection}"))[0];
    for (column, construction) in [
        ("n_vbd", "vbd"),
        ("vbd_total", "past"),
        ("n_passive", "passive"),
        ("act_count", "active"),
        ("intr_count", "intransitive"),
        ("pro_count", "pronoun_subject"),
        ("pro_total", "subject"),
        ("frame_object_count", "frame_object"),
    ] {
        let tokens = rows(&sandbox, &format!("tuples {selection} --construction {construction}"));
        assert!(!tokens.is_empty(), "{construction}");
        assert_eq!(tokens.len().to_string(), profile[column], "{construction}");
    }
}

#[test]
fn tuples_show_the_verb_in_context() {
    let tokens = rows(&corpus(), "tuples text --construction active,transitive --context 1 --rules surface");
    assert_eq!(
        cells(&tokens, "verb subject object line position context"),
        "melt,She,ice,1,2,She [melted] the …"
    );
    assert!(
        corpus().ok(&["tuples", "text", "--verb", "tiptoe", "--rules=surface"]).0.starts_with("verb,form,")
    );
}

#[test]
fn a_sample_depends_on_its_seed_and_not_on_threads() {
    let sandbox = Sandbox::new();
    let draw = |flags| rows(&sandbox, &format!("tuples sample:verbs --verb melt,race --sample 3 {flags}"));
    assert_eq!(cells(&draw("-j 1"), "verb"), "melt melt melt race race race");
    assert_eq!(draw("-j 1"), draw("-j 3"));
    assert_ne!(draw("-j 1"), draw("--seed 2"));
}

#[test]
fn a_parsers_slip_does_not_move_hoped_to_hop() {
    let sandbox = Sandbox::new();
    let parse = "1\tWe\twe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\thoped\thop\tVERB\tVBD\t_\t0\troot\t_\t_\n";
    sandbox.write("a.conllu", parse);
    assert_eq!(cells(&rows(&sandbox, "profile a.conllu --verb hop,hope"), "verb n"), "hop,0 hope,1");
}

#[test]
fn mixed_rules_are_named_and_syntax_rules_need_a_parse() {
    let sandbox = corpus();
    sandbox.write("tree.mrg", "( (S (NP-SBJ (NN Ice)) (VP (VBD melted))) (. .) )\n");
    let study = "[verbs]\ncorpora = ['text', 'tree.mrg']\n[annotate]\nparse_tagged = false\n[tables.mine]\ncommand = 'profile'\n";
    sandbox.write("p.toml", study);
    let run = |rules: &'static str| ["run-stage", "tables", "p.toml", rules];
    let (_, notes) = sandbox.ok(&run("--set=seed=1"));
    let (table, _) = sandbox.ok(&["inspect", "tables", "p.toml"]);
    assert!(table.contains(",mixed,") && notes.contains("mixes two rule sets"), "{notes}");
    assert!(!sandbox.ok(&run("--set=tables.mine.rules=surface")).1.contains("mixes"));
    assert!(sandbox.fails(&run("--set=tables.mine.rules=syntax"), 1).contains("needs a parse"));
}

#[test]
fn a_sample_does_not_depend_on_the_order_of_the_inputs() {
    let sandbox = corpus();
    for seed in 1..4 {
        let draw = |inputs| {
            rows(&sandbox, &format!("tuples {inputs} --rules surface --verb melt --sample 3 --seed {seed}"))
        };
        assert_eq!(draw("text/news text/tales"), draw("text/tales text/news"));
    }
}

#[test]
fn participles_in_names_are_left_out_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("ca01", "The/at United/vbn-tl States/nns-tl was/bedz united/vbn ./.\n");
    assert!(sandbox.ok(&["profile", "ca01", "--rules=surface"]).1.contains("names were left out: 1"));
    assert_eq!(cells(&rows(&sandbox, "profile ca01 --rules surface"), "verb n"), "unite,1");
    assert_eq!(cells(&rows(&sandbox, "profile ca01 --rules surface --names include"), "verb n"), "unite,2");
}

#[test]
fn the_pipeline_counts_as_the_profile_does() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "[verbs]\ncorpora = [\"sample:verbs\"]\n");
    sandbox.ok(&["run-stage", "aggregate", "p.toml"]);
    sandbox.ok(&["inspect", "aggregate/verbs", "p.toml", "--output", "vectors.csv"]);
    let vectors = sandbox.read("vectors.csv");
    let vectors: Vec<Row> =
        csv::Reader::from_reader(vectors.as_bytes()).deserialize().map(Result::unwrap).collect();
    let setting = |wanted: &str| -> Vec<Row> {
        let is_it = |row: &&Row| cells(&[(*row).clone()], "forms passive_is_transitive share") == wanted;
        vectors.iter().filter(is_it).cloned().collect()
    };
    for (flags, wanted) in [("--forms ed", "ed,true,1.0"), ("--passives intransitive", "all,false,1.0")] {
        let line = format!("profile sample:verbs --verbs builtin --dedupe {flags}");
        let mut profile = rows(&sandbox, &line);
        profile.sort_by_key(|row| row["verb"].clone());
        let columns = "verb class n n_vbd n_passive vbd act intr caus pro";
        assert_eq!(cells(&setting(wanted), columns), cells(&profile, columns));
    }
    let tokens = |row: &Row| row["n"].parse::<u32>().unwrap();
    let (half, whole) = (setting("all,true,0.5"), setting("all,true,1.0"));
    assert!(half.iter().zip(&whole).all(|(half, whole)| tokens(half) <= tokens(whole)));
    let share =
        f64::from(half.iter().map(tokens).sum::<u32>()) / f64::from(whole.iter().map(tokens).sum::<u32>());
    assert!((share - 0.5).abs() < 0.03, "{share}");
}

#[test]
fn every_form_of_the_papers_verbs_has_the_right_lemma() {
    let pasts = "jumped rushed marched leaped floated raced hurried wandered vaulted paraded galloped glided hiked
        hopped jogged scooted scurried skipped tiptoed trotted opened exploded flooded dissolved cracked hardened
        boiled melted fractured solidified collapsed cooled folded widened changed cleared divided simmered
        stabilized played painted kicked carved reaped washed danced yelled typed knitted borrowed inherited
        organized rented sketched cleaned packed studied swallowed called";
    let verbs = diathesis_lexicon::VerbList::builtin();
    assert_eq!(pasts.split_whitespace().count(), verbs.len());
    for (verb, past) in verbs.lemmas().zip(pasts.split_whitespace()) {
        let stem = past.strip_suffix("ed").unwrap();
        let (third, ing) = match stem.strip_suffix('i') {
            Some(_) => (format!("{stem}es"), format!("{verb}ing")),
            None if verb == "tiptoe" => ("tiptoes".into(), "tiptoeing".into()),
            None => (format!("{verb}{}", if verb.ends_with('h') { "es" } else { "s" }), format!("{stem}ing")),
        };
        for (form, tag) in
            [(verb, Tag::Vb), (past, Tag::Vbd), (past, Tag::Vbn), (&third, Tag::Vbz), (&ing, Tag::Vbg)]
        {
            assert_eq!(lemma(form, tag), verb, "{form}");
            assert!(forms(verb).iter().any(|inflected| inflected == form), "{form}");
        }
    }
    assert_eq!(
        [lemma("leapt", Tag::Vbd), lemma("knit", Tag::Vbn), lemma("molten", Tag::Vbn)],
        ["leap", "knit", "melt"]
    );
}

#[test]
fn a_listed_phrase_takes_a_preposition_and_hidden_objects_are_announced() {
    let sandbox = Sandbox::new();
    sandbox.write("verbs.txt", "look for\nlook\npick up\nlay\n");
    sandbox.write(
        "a.pos",
        "We/PRP looked/VBD for/IN it/PRP ./.\nWe/PRP looked/VBD at/IN it/PRP ./.\nWe/PRP looked/VBD ./.\n\
         We/PRP picked/VBD up/RP the/DT ball/NN ./.\n\
         We/PRP have/VBP swept/VBN it/PRP and/CC laid/VBN the/DT floor/NN ./.\n",
    );
    let profile = rows(&sandbox, "profile a.pos --verbs verbs.txt --rules surface");
    assert_eq!(
        cells(&profile, "verb n frame_two_objects_count"),
        "look for,1,0 look,2,0 pick up,1,0 lay,1,0"
    );
    assert!(
        sandbox
            .ok(&["profile", "a.pos", "--rules=surface"])
            .1
            .contains("up to 1 tokens are wrongly intransitive")
    );
}

#[test]
fn spellings_of_one_verb_share_a_row() {
    let sandbox = Sandbox::new();
    let forms = [
        "realised/VBD",
        "realizes/VBZ",
        "realising/VBG",
        "fulfilled/VBD",
        "fulfils/VBZ",
        "axed/VBD",
        "asked/VBD",
    ];
    sandbox.write("a.pos", forms.map(|verb| format!("She/PRP {verb} it/PRP ./.\n")).concat());
    sandbox.write("list.csv", "verb,forms\nrealize,\nask,axed\nrealise,\n");
    let table = |line: &str, columns| cells(&rows(&sandbox, &format!("{line} --rules surface")), columns);
    assert_eq!(table("profile a.pos", "verb n"), "realise,3 fulfil,2 ask,1 axe,1");
    assert_eq!(table("valency a.pos", "verb count"), "realise,3 fulfil,2 ask,1 axe,1");
    assert_eq!(table("tuples a.pos", "verb"), "realise realise realise fulfil fulfil axe ask");
    assert_eq!(table("profile a.pos --verb realize,fulfill", "verb n"), "realize,3 fulfill,2");
    assert_eq!(table("profile a.pos --verbs list.csv", "verb n"), "realize,3 ask,2");
}
