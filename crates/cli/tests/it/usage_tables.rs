//! `valency`, `arguments`, `alternations`, metadata and drawn tokens, in commands and in pipelines.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::Sandbox;

/// Each word is form/lemma/UPOS/tag/head/relation.
pub const DOUBLE: &str = "She/she/PRON/PRP/2/nsubj gave/give/VERB/VBD/0/root him/he/PRON/PRP/2/iobj \
                      a/a/DET/DT/5/det book/book/NOUN/NN/2/obj";
pub const WITH_TO: &str = "She/she/PRON/PRP/2/nsubj gave/give/VERB/VBD/0/root the/the/DET/DT/4/det \
                       book/book/NOUN/NN/2/obj to/to/ADP/IN/8/case a/a/DET/DT/8/det young/young/ADJ/JJ/8/amod \
                       teacher/teacher/NOUN/NN/2/obl";
pub const MELTED_ICE: &str = "She/she/PRON/PRP/2/nsubj melted/melt/VERB/VBD/0/root ice/ice/NOUN/NN/2/obj";
pub const ICE_MELTED: &str = "Ice/ice/NOUN/NN/2/nsubj melted/melt/VERB/VBD/0/root";
pub const MODIFIER: &str =
    "Melted/melt/VERB/VBN/2/amod butter/butter/NOUN/NN/3/nsubj burns/burn/VERB/VBZ/0/root";

pub fn document(name: &str, year: u32, sentences: &[&str]) -> String {
    let word = |(id, word): (usize, &str)| {
        let cells: Vec<_> = word.split('/').collect();
        format!("{id}\t{}\t_\t{}\t_\t_\n", cells[..4].join("\t"), cells[4..].join("\t"))
    };
    let sentence = |text: &&str| (1..).zip(text.split_whitespace()).map(word).collect::<String>() + "\n";
    format!("# newdoc id = {name}\n# meta::year = {year}\n")
        + &sentences.iter().map(sentence).collect::<String>()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("corpus/a.conllu", document("a", 990, &[DOUBLE, DOUBLE, WITH_TO, MELTED_ICE, MODIFIER]));
    sandbox.write("corpus/b.conllu", document("b", 1990, &[DOUBLE, ICE_MELTED]));
    sandbox
}

/// The rows that a command line prints, without the header.
fn rows(sandbox: &Sandbox, line: &str) -> Vec<String> {
    sandbox.ok(&line.split(' ').collect::<Vec<_>>()).0.lines().skip(1).map(String::from).collect()
}

fn check(line: &str, expected: &[&str]) {
    assert_eq!(rows(&sandbox(), line), expected, "{line}");
}

#[test]
fn valency_has_two_grains_and_counts_verbal_uses() {
    let columns = "--columns verb,valency,count,n,share";
    check(&format!("valency corpus --verb give {columns}"), &["give,NP+NP,3,4,0.75", "give,NP+PP,1,4,0.25"]);
    check("valency corpus --verb give --grain prepositions --columns valency", &["NP+NP", "NP+PP(to)"]);
    check("valency corpus --verb melt --columns valency,n", &["NP,2", "none,2"]);
    assert!(
        rows(&sandbox(), "valency corpus --verb melt --nonverbal include --columns n")
            .iter()
            .all(|n| n == "3")
    );
    let (_, notes) = sandbox().ok(&["valency", "corpus", "--verb", "melt,fly"]);
    assert!(notes.contains("\"according to\"): 1;") && notes.contains("no use (1): fly"), "{notes}");
}

#[test]
fn an_interval_is_that_of_the_profile_for_the_same_tokens() {
    let sandbox = sandbox();
    let profile =
        "profile corpus --verb melt --adjectival-participles exclude --columns intr,intr_low,intr_high";
    let valency = "valency corpus --verb melt --columns share,share_low,share_high";
    assert_eq!(rows(&sandbox, valency)[1], rows(&sandbox, profile)[0]);
}

#[test]
fn alternations_give_a_bias_and_the_shared_nouns() {
    let columns = "--columns verb,n_first,n_second,bias,shared";
    check(
        &format!("alternations corpus --verb give,fly --alternation dative {columns}"),
        &["give,3,1,0.75,1"],
    );
    check(&format!("alternations corpus --verb melt --alternation causative {columns}"), &["melt,1,1,0.5,1"]);
    check(
        "alternations corpus --verb melt --alternation causative --where year=1990 --columns n_first,n_second",
        &["0,1"],
    );
    assert_eq!(rows(&sandbox(), "alternations corpus --verb melt").len(), 2);
}

#[test]
fn tuples_lists_the_tokens_behind_a_count() {
    check(
        "tuples corpus --alternation dative:second --columns valency,prepositions,side",
        &["NP+PP,to,prepositional"],
    );
    check("tuples corpus --alternation dative:double_object --columns document", &["a", "a", "b"]);
    check("tuples corpus --valency pp(to)+np --columns verb", &["give"]);
    check("tuples corpus --verb melt --columns verbal --nonverbal exclude", &["true", "true"]);
    check("tuples corpus --verb melt --columns verbal", &["true", "false", "true"]);
    assert!(sandbox().fails(&["tuples", "corpus", "--valency", "NP+XP"], 2).contains("is no valency"));
    assert!(
        sandbox().fails(&["tuples", "corpus", "--alternation", "dative:third"], 2).contains("double_object")
    );
}

#[test]
fn arguments_are_ready_for_a_regression() {
    check(
        "arguments corpus --valency NP+PP --columns slot,preposition,head,words,pronoun,definite,animate,order",
        &[
            "SUBJ,,She,1,true,true,true,-1",
            "NP,,book,2,false,true,false,1",
            "PP,to,teacher,3,false,false,true,2",
        ],
    );
    check(
        "arguments corpus/a.conllu --alternation dative --paired --columns side,theme_definite,recipient_words",
        &["double_object,false,1", "double_object,false,1", "prepositional,true,3"],
    );
}

#[test]
fn a_token_with_no_spoken_argument_keeps_its_paired_row() {
    let sandbox = Sandbox::new();
    sandbox.write("a.conllu", document("a", 1, &["Melt/melt/VERB/VB/0/root", MELTED_ICE]));
    let line = "arguments a.conllu --alternation causative --paired --columns side,theme_head";
    assert_eq!(rows(&sandbox, line), ["intransitive,", "transitive,ice"]);
}

#[test]
fn a_switch_leaves_out_what_the_valency_shows() {
    let sandbox = Sandbox::new();
    let quote = "Ice/ice/NOUN/NN/2/nsubj melts/melt/VERB/VBZ/0/root ,/,/PUNCT/,/5/punct I/I/PRON/PRP/5/nsubj \
                 believe/believe/VERB/VBP/2/parataxis";
    sandbox.write("a.conllu", document("a", 2000, &[quote]));
    assert_eq!(rows(&sandbox, "valency a.conllu --columns verb,valency"), ["believe,QUOTE", "melt,none"]);
    let without = "a.conllu --clausal-complements exclude --columns verb";
    assert_eq!(rows(&sandbox, &format!("valency {without}")), ["melt"]);

    assert_eq!(rows(&sandbox, &format!("tuples {without}")), ["melt"]);
}

#[test]
fn a_czech_passive_counts_for_its_verb_although_it_is_called_an_adjective() {
    let sandbox = Sandbox::new();
    let sentence = "1 Byl být AUX _ VerbForm=Part|Voice=Act 2 aux:pass _ _
                    2 zatčen zatčený ADJ _ Gender=Masc|VerbForm=Part|Voice=Pass 0 root _ LDeriv=zatknout
                    3 a a CCONJ _ _ 4 cc _ _
                    4 zemřel zemřít VERB _ Gender=Masc|VerbForm=Part|Voice=Act 2 conj _ _";
    let lines = sentence.lines().map(|line| line.trim().replace(' ', "\t") + "\n");
    sandbox.write("cs.conllu", (String::from_iter(lines) + "\n").repeat(10));
    sandbox.ok(&["parse", "cs.conllu", "-o", "again.conllu"]);
    for file in ["cs.conllu", "again.conllu"] {
        let found = rows(&sandbox, &format!("tuples {file} --columns verb,voice,valency"));
        assert_eq!(found, ["zatknout,passive,NP", "zemřít,active,none"].repeat(10), "{file}");
    }
}

#[test]
fn a_switch_that_would_be_ignored_is_refused() {
    let refusal = sandbox().fails(&["alternations", "corpus", "--passives=intransitive"], 2);
    assert!(refusal.contains("is for `profile`"), "{refusal}");
}

#[test]
fn ids_and_samples_survive_a_move_and_another_order() {
    let sandbox = sandbox();
    sandbox.write("moved/z.conllu", sandbox.read("corpus/a.conllu"));
    sandbox.write("moved/y.conllu", sandbox.read("corpus/b.conllu"));
    let ids =
        |line: &str| BTreeSet::from_iter(rows(&sandbox, &format!("{line} --verb give --columns token")));
    assert_eq!(ids("tuples corpus").len(), 4);
    assert_eq!(ids("tuples corpus"), ids("arguments moved"));
    for seed in 1..5 {
        assert_eq!(
            ids(&format!("tuples corpus --sample 2 --seed {seed}")),
            ids(&format!("tuples moved --sample 2 --seed {seed}"))
        );
    }
}

#[test]
fn any_key_groups_and_filters() {
    // The documents have 24 and 7 words.
    let sandbox = sandbox();
    let by_year = rows(&sandbox, "profile corpus --verb give --by year --columns year,n,per_million");
    assert!(by_year[0] == "990,3,125000.0" && by_year[1].starts_with("1990,1,142857.1"), "{by_year:?}");
    check("valency corpus --verb give --by year --columns year,count", &["990,2", "990,1", "1990,1"]);
    check("tuples corpus --verb give --where year=1990 --by document --columns by_document", &["b"]);
    sandbox.write("sheet.csv", "file,register\na.conllu,spoken\nb.conllu,written\n");
    assert_eq!(
        rows(&sandbox, "profile corpus --verb give --metadata sheet.csv --by register --columns register,n"),
        ["spoken,3", "written,1"]
    );
    assert!(sandbox.fails(&["profile", "corpus", "--by", "decade"], 2).contains("year"));
    assert!(sandbox.ok(&["check", "corpus"]).0.contains("  year: 990, 1990\n"));
}

#[test]
fn a_sketch_ranks_each_slots_fillers_by_log_dice() {
    let columns = "--columns slot,preposition,role,lemma,count,slot_count,lemma_count,pronoun";
    check(
        &format!("sketch corpus --verb give {columns}"),
        &[
            "SUBJ,,subject,she,4,4,5,true",
            "NP,,object,book,4,4,4,false",
            "NP,,indirect_object,he,3,3,3,true",
            "PP,to,oblique,teacher,1,1,1,false",
        ],
    );
    // Melt has two subjects. "Ice" is one of them and one other argument, and "she" one and four others:
    // 14 + log2(2 * 1 / (2 + 2)) and 14 + log2(2 * 1 / (2 + 5)).
    let scores = rows(&sandbox(), "sketch corpus --verb melt --columns lemma,log_dice");
    assert!(scores[0] == "ice,13.0" && scores[1].starts_with("she,12.192645"), "{scores:?}");
    check(
        "sketch corpus --verb melt --top 1 --columns lemma,context",
        &["ice,Ice [melted]", "ice,She [melted] ice"],
    );
    check("sketch corpus --verb give --min-count 2 --pronouns exclude --columns lemma", &["book"]);
}

#[test]
fn a_verbs_sketch_does_not_depend_on_the_verbs_listed_with_it() {
    let sandbox = sandbox();
    let all = rows(&sandbox, "sketch corpus").into_iter().filter(|row| row.starts_with("melt,"));
    assert_eq!(rows(&sandbox, "sketch corpus --verb melt"), Vec::from_iter(all));
}

#[test]
fn a_sketch_scores_each_group_alone() {
    let columns = "--columns year,slot,lemma,lemma_count";
    let expected = ["990,SUBJ,she,4", "990,NP,ice,1", "1990,SUBJ,ice,1"];
    check(&format!("sketch corpus --verb melt --by year {columns}"), &expected);
    check("sketch corpus --verb melt --where year=1990 --columns lemma,log_dice", &["ice,14.0"]);
}

#[test]
fn a_sketch_of_drawn_tokens_has_no_log_dice_and_says_why() {
    let (table, notes) =
        sandbox().ok(&["sketch", "corpus", "--verb=melt,fly", "--max-tokens=9", "--columns=lemma,log_dice"]);
    assert_eq!(table, "lemma,log_dice\nice,\nshe,\nice,\n");
    assert!(notes.contains("log_dice is empty") && notes.contains("no filler (1): fly"), "{notes}");
}

#[test]
fn tuples_lists_the_sentences_behind_a_filler() {
    let sandbox = sandbox();
    for (filler, tokens) in [
        ("ice", 2),
        ("SUBJ:Ice", 1),
        ("NP:he", 3),
        ("object:he", 0),
        ("PP(to):teacher", 1),
        ("PP(at):teacher", 0),
    ] {
        assert_eq!(rows(&sandbox, &format!("tuples corpus --filler {filler}")).len(), tokens, "{filler}");
    }
    assert!(sandbox.fails(&["tuples", "corpus", "--filler", "OBJ:ice"], 2).contains("`obj` is no slot"));
}

#[test]
fn a_report_shows_valency_by_group() {
    let sandbox = sandbox();
    sandbox.ok(&["alternations", "corpus", "--by", "year", "--report", "page.html"]);
    let page = sandbox.read("page.html");
    assert!(["NP+NP", "double_object", ">1990<"].iter().all(|text| page.contains(text)));
}

#[test]
fn parse_gives_the_same_norms_when_read_back() {
    let sandbox = sandbox();
    sandbox.ok(&["parse", "corpus", "-o", "all.conllu"]);
    for command in ["profile", "valency"] {
        let by_year = |input: &str| rows(&sandbox, &format!("{command} {input} --by year"));
        assert_eq!(by_year("all.conllu"), by_year("corpus"));
    }
}

#[test]
fn a_treebank_in_another_language_keeps_its_own_lemmas() {
    let (sandbox, text) = (
        Sandbox::new(),
        "Die/der/DET/ART/2/det Blätter/Blatt/NOUN/NN/3/nsubj fielen/fallen/VERB/VVFIN/0/root",
    );
    sandbox.write("de.conllu", document("de", 2000, &[text; 30]));
    sandbox.write("verbs.txt", "fallen\n");
    for list in ["--verb fallen", "--verbs verbs.txt"] {
        assert_eq!(
            rows(&sandbox, &format!("valency de.conllu {list} --columns verb,valency,n")),
            ["fallen,none,30"]
        );
    }
}

const STUDY: &str = "[verbs]\ncorpora = ['corpus']\nlist = 'verbs.txt'\n[select]\ndedupe = false\n";

#[test]
fn a_pipeline_gives_the_tables_of_the_commands() {
    let sandbox = sandbox();
    sandbox.write("verbs.txt", "give\nmelt\n");
    sandbox.write("study.toml", format!("{STUDY}[aggregate]\nby = 'year'\nbare_participles = 'passive'\n"));
    ["valency", "aggregate"].iter().for_each(|stage| drop(sandbox.ok(&["run-stage", stage, "study.toml"])));
    let stored =
        |stage: &str, table: &str| rows(&sandbox, &format!("inspect {stage} study.toml --table {table}"));
    let direct = |command: &str| rows(&sandbox, &format!("{command} corpus --verbs verbs.txt --by year"));
    assert_eq!(stored("valency", "valency"), direct("valency"));
    assert_eq!(stored("valency", "alternations"), direct("alternations"));
    assert_eq!(stored("aggregate", "norms"), direct("profile"));
    let heads =
        |line: &str| BTreeSet::from_iter(rows(&sandbox, &format!("{line} --columns token,slot,head,year")));
    assert_eq!(
        heads("inspect valency/arguments study.toml"),
        heads("arguments corpus --verbs verbs.txt --by year")
    );

    sandbox.write("late.toml", STUDY.replace("'corpus'", "{ path = 'corpus', where = ['year=1990'] }"));
    sandbox.ok(&["run-stage", "valency", "late.toml"]);
    assert_eq!(rows(&sandbox, "inspect valency late.toml --columns verb,n"), ["give,1", "melt,1"]);
}

#[test]
fn drawn_tokens_are_spread_over_the_corpus_and_scaled_back() {
    // 2,000 tokens of *melt*, transitive in the first half alone, and 10 of *give*, in 5,050 words.
    let sandbox = Sandbox::new();
    let sentences = [&[MELTED_ICE; 1000][..], &[ICE_MELTED; 1000], &[DOUBLE; 10]].concat();
    sandbox.write("corpus/a.conllu", document("a", 2000, &sentences));
    sandbox.write("verbs.txt", "give\nmelt\n");
    let (table, _) = sandbox.ok(&["profile", "corpus", "--verbs", "verbs.txt", "--max-tokens", "400"]);
    let table: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect();
    let (give, melt) = (&table[0], |column: &str| table[1][column].parse::<f64>().unwrap());
    assert_eq!([&give["n"], &give["estimated"], &table[1]["estimated"]], ["10", "false", "true"]);
    // Each bound is four standard deviations.
    assert!((melt("n") - 400.0).abs() < 72.0 && (melt("intr") - 0.5).abs() < 0.1, "{:?}", table[1]);
    assert!((melt("per_million") / (2000.0 / 5050.0 * 1e6) - 1.0).abs() < 0.18);

    sandbox.write("study.toml", format!("{STUDY}max_tokens = 400\n"));
    sandbox.ok(&["run-stage", "valency", "study.toml"]);
    assert_eq!(
        rows(&sandbox, "inspect valency study.toml"),
        rows(&sandbox, "valency corpus --verbs verbs.txt --max-tokens 400")
    );
    assert!(sandbox.fails(&["profile", "corpus", "--max-tokens", "9"], 2).contains("--verbs"));
}
