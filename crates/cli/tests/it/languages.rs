//! Text in other languages than English, and in several.

use std::collections::HashMap;

use crate::support::Sandbox;

/// A treebank with a sentence for each verb, in which the subject does it to the object. Words are `form/lemma`.
fn treebank(subject: &str, verbs: &str, [article, noun]: [&str; 2]) -> String {
    let sentence = |verb: &str| {
        let (form, lemma) = verb.split_once('/').unwrap();
        format!(
            "1\t{subject}\t{subject}\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\t{form}\t{lemma}\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_\n\
             3\t{article}\t{article}\tDET\t_\t_\t4\tdet\t_\t_\n4\t{noun}\t{noun}\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
        )
    };
    verbs.split(' ').map(sentence).collect()
}

fn two_languages() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("both/es.conllu", treebank("ella", &["come/comer"; 6].join(" "), ["el", "pan"]));
    sandbox.write("both/pt.conllu", treebank("ela", "come/comer come/comer quer/querer", ["um", "pão"]));
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn verbs_of_two_languages_never_share_a_row() {
    let sandbox = two_languages();
    for (line, expect) in [
        (
            "valency both --columns language,verb,count",
            "language,verb,count\nes,comer,6\npt,comer,2\npt,querer,1\n",
        ),
        ("valency both --by genre --verb querer --columns language,count", "language,count\npt,1\n"),
        (
            "valency both --where language=es --grain case --columns verb,valency",
            "verb,valency\ncomer,NP(Acc)\n",
        ),
    ] {
        assert_eq!(sandbox.ok(&words(line)).0, expect, "{line}");
    }
}

#[test]
fn english_without_a_listed_verb_is_still_counted_apart() {
    let sandbox = two_languages();
    sandbox.write("en.conllu", treebank("she", "eats/eat buys/buy", ["the", "bread"]));
    let line = "profile both/es.conllu en.conllu --verb comer --columns language,per_million";
    let table = sandbox.ok(&words(line)).0;
    assert!(table.contains("\nes,250000"), "{table}");
}

#[test]
fn every_name_of_a_language_is_its_code() {
    let sandbox = Sandbox::new();
    for (name, verb) in [("eng", "eats/eat"), ("en-BR", "ate/eat"), ("English", "eat/eat")] {
        let trees = treebank("she", verb, ["the", "bread"]);
        sandbox.write(&format!("all/{name}.conllu"), format!("# language = {name}\n{trees}"));
    }
    for name in ["en", "English"] {
        let line = format!("valency all --by language --where language={name} --columns language,verb,count");
        assert_eq!(sandbox.ok(&words(&line)).0, "language,verb,count\nen,eat,3\n", "{line}");
    }
}

#[test]
fn a_list_of_tokens_names_their_language_when_asked() {
    let sandbox = two_languages();
    for command in ["tuples", "arguments"] {
        let line = format!("{command} both --keys language --columns language,verb");
        let table = sandbox.ok(&words(&line)).0;
        assert!(table.contains("\nes,comer\n") && table.contains("\npt,comer\n"), "{table}");
    }
}

#[test]
fn two_languages_are_compared_by_pairs_of_verbs_or_as_wholes() {
    let sandbox = two_languages();
    sandbox.write("pairs.csv", "pt;es\nquerer;comer\ncomer;comer\n");
    let rest = "--min-tokens 1 --measure NP --columns verb,n_a,n_b";
    for (start, expect) in [
        ("compare both/es.conllu both/pt.conllu --verbs pairs.csv", "comer/comer,6,2\ncomer/querer,6,1\n"),
        ("compare both --by language --verbs pairs.csv", "comer/comer,6,2\ncomer/querer,6,1\n"),
        ("compare both --by language --pool all", "(all),6,3\n"),
    ] {
        assert_eq!(
            sandbox.ok(&words(&format!("{start} {rest}"))).0,
            format!("verb,n_a,n_b\n{expect}"),
            "{start}"
        );
    }
    for (line, expect) in [
        ("compare both --by language", "different languages (es, pt)"),
        ("compare both both/es.conllu", "several languages (es, pt)"),
        ("compare both/pt.conllu both/pt.conllu --verbs pairs.csv", "in one language (pt)"),
    ] {
        assert!(sandbox.fails(&words(line), 2).contains(expect), "{line}");
    }
}

#[test]
fn the_header_says_whose_verbs_a_column_has() {
    let sandbox = two_languages();
    sandbox.write("es.conllu", treebank("ella", "come/comer come/comer quer/querer", ["el", "pan"]));
    sandbox.write("pairs.csv", "pt,es\nquerer,comer\n");
    let line = "compare es.conllu both/pt.conllu --verbs pairs.csv --min-tokens 1 --measure NP --columns verb,n_a,n_b";
    assert_eq!(sandbox.ok(&words(line)).0, "verb,n_a,n_b\ncomer/querer,2,1\n");
}

#[test]
fn a_list_with_a_second_column_of_another_kind_pairs_nothing() {
    let sandbox = two_languages();
    for list in [
        "class,verb\nbody,comer\nmind,querer\n",
        "verb,verb_type\ncomer,body\nquerer,mind\n",
        "lemma,past\ncomer,comeu\nquerer,quis\n",
        "verb,notes\ncomer,common\nquerer,rare\n",
    ] {
        sandbox.write("list.csv", list);
        let line = "compare both/pt.conllu both/pt.conllu --verbs list.csv --min-tokens 2 --measure NP --columns verb,n_a";
        assert_eq!(sandbox.ok(&words(line)).0, "verb,n_a\ncomer,2\n", "{list}");
    }
}

#[test]
fn a_language_without_a_table_is_said_to_count_any_oblique() {
    let sandbox = Sandbox::new();
    sandbox.write("ru.conllu", treebank("она", "ест/есть пьёт/пить", ["этот", "суп"]));
    assert!(sandbox.ok(&["valency", "ru.conllu"]).1.contains("PP is any oblique"));
    assert!(!two_languages().ok(&["valency", "both"]).1.contains("any oblique"));
}

#[test]
fn plain_text_goes_to_the_parser_of_its_language() {
    let sandbox = Sandbox::new();
    sandbox.write("es.txt", "El sol derritió la nieve del camino, y los niños salieron a jugar.");
    sandbox.write("verbs.txt", "derretir\nsalir\n");
    sandbox.write("study.toml", "[verbs]\ncorpora = ['es.txt']\nlist = 'verbs.txt'\n");
    sandbox.write("english.toml", "[verbs]\ncorpora = ['es.txt']\nlist = 'builtin'\n");
    for (line, code, expect) in [
        ("valency es.txt", 1, "diathesis fetch parser:es"),
        ("run-experiment study.toml", 1, "diathesis fetch parser:es"),
        ("run-experiment english.toml", 1, "looks like Spanish"),
        ("valency es.txt --language Portuguese", 1, "pt_core_news_md"),
        ("valency es.txt --language fi", 1, "no parser for the language `fi`"),
        ("valency es.txt --parser spacy:es_absent", 1, "the model es_absent"),
        ("valency es.txt --parser spacy:es_absent --language de", 2, "is one for es"),
        ("valency es.txt --parser false", 1, "looks like Spanish"),
        ("valency es.txt --language es --parser false", 1, "the parser (false)"),
    ] {
        // A model that is installed for a Python would be found.
        let output = sandbox.command(&words(line)).env("PATH", "/bin").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && said.contains(expect), "{line}: {said}");
    }
    sandbox.ok(&["check", "es.txt", "--language", "en"]);
}

fn with_models(sandbox: &Sandbox, line: &str) -> String {
    let models = std::env::var("DIATHESIS_MODELS").unwrap();
    let output =
        sandbox.command(&words(line)).env("DIATHESIS_MODELS", models).env("PATH", "").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs DIATHESIS_MODELS"]
fn german_text_gives_case_frames_with_no_python() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "novels/a.txt",
        "Der Vater gab dem Kind einen Apfel. „Ich helfe dir nicht“, sagte die Frau. Das Haus wurde im Sommer verkauft. \
         Er wartete auf den Zug.",
    );
    let table = with_models(
        &sandbox,
        "valency novels --grain case --verb geben,helfen,verkaufen,warten --columns valency",
    );
    assert_eq!(table, "valency\nNP(Dat)+NP(Acc)\nNP(Dat)\nNP(Acc)\nPP(auf:Acc)\n");
}

/// Each verbal token's sentence, verb and valency, with how often it comes. `sentence` numbers a line's.
fn tokens(
    table: &str,
    sentence: impl Fn(usize) -> usize,
    with_valency: bool,
) -> HashMap<(usize, String), usize> {
    let mut tokens = HashMap::new();
    for row in csv::Reader::from_reader(table.as_bytes())
        .records()
        .map(Result::unwrap)
        .filter(|row| &row[3] == "true")
    {
        let name = format!("{} {}", &row[1], if with_valency { &row[2] } else { "" });
        *tokens.entry((sentence(row[0].parse().unwrap()), name)).or_default() += 1;
    }
    tokens
}

#[test]
#[ignore = "needs DIATHESIS_MODELS and DIATHESIS_UD_OTHER"]
fn plain_text_agrees_with_its_treebank_as_documented_ud_other() {
    let (sandbox, page) = (Sandbox::new(), include_str!("../../../../docs/languages.md"));
    let rows = page.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim)));
    let rows = Vec::from_iter(rows.filter(|cells| cells.len() > 5 && cells[2].ends_with("-ud-dev`")));
    assert_eq!(rows.len(), 7);
    for cells in rows {
        let path =
            format!("{}/{}.conllu", std::env::var("DIATHESIS_UD_OTHER").unwrap(), cells[2].trim_matches('`'));
        let trees = std::fs::read_to_string(path).unwrap();
        let texts = trees.lines().filter_map(|line| line.strip_prefix("# text = "));
        sandbox.write("text.txt", texts.flat_map(|text| [text, "\n\n"]).collect::<String>());
        sandbox.write("trees.conllu", &trees);
        let ends = Vec::from_iter(
            (1..).zip(trees.lines()).filter(|(_, line)| line.is_empty()).map(|(number, _)| number),
        );
        let [gold, found] = ["trees.conllu", "text.txt --format text"].map(|input| {
            with_models(&sandbox, &format!("tuples {input} --columns line,verb,valency,verbal"))
        });
        for (with_valency, documented) in [(false, cells[4]), (true, cells[5])] {
            let gold = tokens(&gold, |line| ends.partition_point(|end| *end <= line), with_valency);
            let found = tokens(&found, |line| line / 2, with_valency);
            let shared: usize =
                gold.iter().map(|(token, count)| found.get(token).copied().unwrap_or(0).min(*count)).sum();
            let score = 2.0 * shared as f64 / gold.values().chain(found.values()).sum::<usize>() as f64;
            println!("{}: {score:.3}", cells[1]);
            assert!((score - documented.parse::<f64>().unwrap()).abs() < 0.005, "{}: {score}", cells[1]);
        }
    }
}
