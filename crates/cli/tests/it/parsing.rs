//! Plain text through a parser written in sh, verb lists, and `fetch`.

use crate::support::Sandbox;

/// Parses every sentence as subject, verb and objects, and logs it. It dies at the word *poison*.
const PARSER: &str = r#"
while read -r line; do
  [ -n "$line" ] || continue
  set -- ${line%.} .; subject=$1 verb=$2; shift 2; objects=$*
  echo "$subject $verb $objects" >> parsed.log
  case $objects in *poison*) echo choked >&2; exit 1 ;; esac
  printf '1\t%s\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t%s\t_\tVERB\tVBD\t_\t0\troot\t_\t_\n' "$subject" "$verb"
  n=2
  for word in $objects; do
    n=$((n + 1)); tag=NN; relation=obj
    [ "$word" = . ] && tag=. relation=punct
    printf '%s\t%s\t_\t_\t%s\t_\t2\t%s\t_\t_\n' $n "$word" $tag $relation
  done
  echo
done
"#;
const TEXT: &str = "Ice melted.\n\nHeat melted wax.\n\nDogs barked.\n\nSnow melted.\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("parser.sh", PARSER);
    sandbox.write("texts/a.txt", TEXT);
    sandbox.write("verbs.csv", "\u{feff}My verbs;\r\nVerb;Class\r\nMelted;a\r\nmelt;a\r\n");
    sandbox
}

#[test]
fn only_sentences_with_a_listed_verb_are_parsed_and_only_once() {
    let sandbox = sandbox();
    let profile = ["profile", "texts", "--verbs", "verbs.csv", "--parser", "sh parser.sh"];
    let (table, notes) = sandbox.ok(&profile);
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let cell = |name| rows[1][rows[0].iter().position(|column| *column == name).unwrap()];
    assert_eq!([cell("verb"), cell("n"), cell("intr_count")], ["melt", "3", "2"]);
    assert!(notes.contains("verbs.csv: line 4: melt is already on line 3"), "{notes}");
    assert_eq!(sandbox.ok(&profile).0, table);
    assert_eq!(sandbox.read("parsed.log").lines().count(), 3);
}

#[test]
fn parsed_text_keeps_its_frequencies_when_read_back() {
    let sandbox = sandbox();
    sandbox.ok(&["parse", "texts", "--parser", "sh parser.sh", "-o", "all.conllu"]);
    // Three of nine words, which the parser cut into thirteen tokens.
    let (table, _) = sandbox.ok(&["profile", "all.conllu", "--verb=melt", "--columns=per_million"]);
    assert!(table.starts_with("per_million\n333333.3"), "{table}");
}

#[test]
fn the_methods_of_a_stored_parse_name_its_parser() {
    let sandbox = sandbox();
    sandbox.ok(&["parse", "texts", "--parser", "sh parser.sh", "-o", "all.conllu"]);
    let (methods, _) = sandbox.ok(&["valency", "all.conllu", "-o", "valency.csv", "--methods"]);
    assert!(methods.contains("Parses came from sh parser.sh"), "{methods}");
}

#[test]
fn a_parser_s_death_names_the_file_and_the_sentence() {
    let sandbox = sandbox();
    sandbox.write("texts/b.txt", "Wax melted.\n\nHeat melted poison.\n");
    let error = sandbox.fails(&["profile", "texts", "--parser", "sh parser.sh"], 1);
    for part in ["b.txt", "line 3", "Heat melted poison", "choked"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn english_needs_no_download_unless_the_fast_parser_is_asked_for() {
    let sandbox = sandbox();
    sandbox.write("tagged.txt", "Ice/NN melted/VBD ./.\n");
    let run = |args: &[&str]| {
        sandbox.command(args).env("PATH", "").env_remove("DIATHESIS_PYTHON").output().unwrap()
    };
    sandbox.write("plain.txt", "The sun melted the ice.\n");
    assert!(run(&["profile", "tagged.txt", "--rules=surface", "--parser=fast"]).status.success());
    for (input, valency) in [("plain.txt", "NP"), ("tagged.txt", "none")] {
        let found = run(&["tuples", input, "--columns=verb,valency"]).stdout;
        assert_eq!(String::from_utf8(found).unwrap(), format!("verb,valency\nmelt,{valency}\n"));
        let refusal = run(&["profile", input, "--parser=fast"]).stderr;
        assert!(String::from_utf8(refusal).unwrap().contains("diathesis fetch parser"));
    }
}

#[test]
fn a_pipeline_runs_its_parser_in_its_own_folder_and_notices_a_change_to_it() {
    let sandbox = sandbox();
    sandbox.write("study/parser.sh", PARSER);
    let pipeline =
        "[verbs]\ncorpora = ['../texts']\nlist = '../verbs.csv'\n[annotate]\ncommand = 'sh parser.sh'\n";
    sandbox.write("study/p.toml", pipeline);
    let parsed = |runs| {
        sandbox.ok(&["run-stage", "extract", "study/p.toml", "--runs", runs]);
        sandbox.read("study/parsed.log").lines().count()
    };
    assert_eq!([parsed("one"), parsed("one"), parsed("two")], [3, 3, 3]);
    sandbox.write("study/parser.sh", format!("{PARSER}# a new model\n"));
    assert_eq!(parsed("one"), 6);
}

#[test]
fn fetch_shows_what_a_pipeline_names_with_its_licence() {
    let sandbox = Sandbox::new();
    sandbox.write(".cache/nltk_data/corpora/toy/a.txt", "Ice/NN melted/VBD\n");
    sandbox.write(".cache/nltk_data/corpora/toy.xml", "<package license='Teaching only'/>");
    sandbox.write("p.toml", "[verbs]\ncorpora = ['nltk:toy']\n");
    assert!(sandbox.ok(&["fetch", "p.toml"]).0.contains("Licence: Teaching only"));
    assert!(sandbox.fails(&["fetch", "nltk:absent"], 1).contains("python -m nltk.downloader absent"));
}
