//! `roles`, `linking` and `--by sense`. Each frame and role is the one that FrameNet 1.7 gives to such a sentence.

use crate::constructions::assert_close;
use crate::norms::{Row, cells, rows};
use crate::support::Sandbox;
use crate::usage_tables::document;

const DISMISSED: &str = "The/the/DET/DT/2/det company/company/NOUN/NN/3/nsubj fired/fire/VERB/VBD/0/root \
                         the/the/DET/DT/5/det manager/manager/NOUN/NN/3/obj ././PUNCT/./3/punct";
const WAS_DISMISSED: &str = "The/the/DET/DT/2/det manager/manager/NOUN/NN/4/nsubj:pass was/be/AUX/VBD/4/aux:pass \
                             fired/fire/VERB/VBN/0/root from/from/ADP/IN/7/case his/his/PRON/PRP$/7/nmod:poss \
                             job/job/NOUN/NN/4/obl ././PUNCT/./4/punct";
const SHOT: &str = "The/the/DET/DT/2/det soldier/soldier/NOUN/NN/3/nsubj fired/fire/VERB/VBD/0/root \
                    three/three/NUM/CD/5/nummod bullets/bullet/NOUN/NNS/3/obj ././PUNCT/./3/punct";
const UNKNOWN: &str = "They/they/PRON/PRP/2/nsubj zorbled/zorble/VERB/VBD/0/root it/it/PRON/PRP/2/obj";

/// *Fire* is `Firing` 60 times, 20 of them passive, and `Shoot_projectiles` 20 times, all of them in 1990.
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for index in 0..10 {
        let shots = if index % 2 == 0 { 4 } else { 0 };
        let sentences = [&[DISMISSED; 4][..], &[WAS_DISMISSED; 2], &vec![SHOT; shots], &[UNKNOWN]].concat();
        let name = format!("d{index}");
        sandbox.write(&format!("corpus/{name}.conllu"), document(&name, 1990 + index % 2, &sentences));
    }
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn check(sandbox: &Sandbox, line: &str, columns: &str, expected: &str) {
    assert_eq!(cells(&rows(sandbox, line), columns), expected, "{line}");
}

fn sorted(sandbox: &Sandbox, line: &str, columns: &str) -> Vec<String> {
    let mut found = Vec::from_iter(rows(sandbox, line).chunks(1).map(|row| cells(row, columns)));
    found.sort();
    found
}

#[test]
fn a_role_has_its_slot_and_its_place_in_the_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        "Zoë  sold the farm to a neighbour. The house was\nsold by her father.\n\nHe zorbled it.\n",
    );
    let table = rows(&sandbox, "roles a.txt");
    let expected = [
        "1,2,Commerce_sell,Seller,Zoë,0,3,SUBJ",
        "1,2,Commerce_sell,Goods,the farm,10,18,NP",
        "1,2,Commerce_sell,Buyer,to a neighbour,19,33,PP",
        "1,4,Commerce_sell,Goods,The house,35,44,NP",
        "1,4,Commerce_sell,Seller,by her father,54,67,SUBJ",
        "4,2,other,,,,,",
    ];
    assert_eq!(cells(&table, "line position frame role text start end slot"), expected.join(" "));
    assert_eq!(cells(&table[..1], "form verb_start verb_end core"), "sold,5,9,true");
    let number = |row: &Row, name: &str| row[name].parse::<f64>().unwrap();
    let is_likely =
        |row| 0.5 < number(row, "confidence") && number(row, "confidence") <= number(row, "frame_confidence");
    assert!(table.iter().all(is_likely), "{table:?}");
    let mut tokens = Vec::from_iter(table.iter().map(|row| row["token"].as_str()));
    tokens.dedup();
    assert_eq!(tokens.join(" "), cells(&rows(&sandbox, "tuples a.txt"), "token"));
}

#[test]
fn every_table_can_be_by_sense() {
    let (sandbox, fire) = (sandbox(), "corpus --verb fire --by sense");
    let profile = rows(&sandbox, &format!("profile {fire}"));
    assert_eq!(cells(&profile, "sense n documents"), "Firing,60,10 Shoot_projectiles,20,5");
    let words: f64 = cells(&rows(&sandbox, "profile corpus --verb fire"), "per_million").parse().unwrap();
    assert_close(&profile[0], "act per_million", &[40.0 / 60.0, words * 0.75]);
    for (command, columns, expected) in [
        (
            "valency --pattern passive=false",
            "sense valency count n",
            "Firing,NP,40,40 Shoot_projectiles,NP,20,20",
        ),
        (
            "alternations --alternation passive",
            "sense n_first n_second",
            "Firing,20,40 Shoot_projectiles,0,20",
        ),
        ("constructions --pattern passive=true", "sense count n", "Firing,20,60 Shoot_projectiles,0,20"),
        ("compare --measure passive", "count_a n_a count_b n_b", "20,60,0,20"),
        ("trend --over year --measure passive --points", "sense count n", "Firing,10,30 Firing,10,30"),
        ("tuples --sample 1", "sense verb", "Firing,fire Shoot_projectiles,fire"),
    ] {
        check(&sandbox, &format!("{command} {fire}"), columns, expected);
    }
    let mut fillers = rows(&sandbox, &format!("sketch {fire}"));
    fillers.retain(|row| row["slot"] == "NP");
    assert_eq!(cells(&fillers, "sense lemma count"), "Firing,manager,60 Shoot_projectiles,bullet,20");
    assert_eq!(
        sorted(&sandbox, "profile corpus --by year,sense", "year sense verb n"),
        [
            "1990,Firing,fire,30",
            "1990,Shoot_projectiles,fire,20",
            "1990,other,zorble,5",
            "1991,Firing,fire,30",
            "1991,other,zorble,5"
        ]
    );
    check(
        &sandbox,
        "profile corpus --verb zorble,melt --by sense",
        "sense verb n",
        ",melt,0 other,zorble,10",
    );
}

#[test]
fn patterns_name_senses_and_roles() {
    let sandbox = sandbox();
    check(&sandbox, "profile corpus --pattern sense=shoot_projectiles", "verb n", "fire,20");
    check(&sandbox, "profile corpus --pattern sense=other", "verb n", "zorble,10");
    check(
        &sandbox,
        "constructions corpus --verb fire --pattern NP[semantic_role=Employee]+...",
        "count n",
        "60,80",
    );
    let line = "arguments corpus --verb fire --pattern sense=Shoot_projectiles --sample 1";
    check(
        &sandbox,
        line,
        "sense slot semantic_role",
        "Shoot_projectiles,SUBJ,Agent Shoot_projectiles,NP,Projectile",
    );
    let error = sandbox.fails(&words("profile corpus --pattern sense=Sacking"), 2);
    assert!(error.contains("FrameNet has no frame `sacking`"), "{error}");
    let error = sandbox.fails(&words("profile corpus --pattern NP[semantic_role!=Recepient]"), 2);
    assert!(error.contains("FrameNet has no role `recepient`"), "{error}");
    for keys in ["sense,sense", "year,file,Year"] {
        assert!(sandbox.fails(&["profile", "corpus", "--by", keys], 2).contains("twice"), "{keys}");
    }
}

#[test]
fn a_pipeline_draws_the_tokens_that_a_command_with_a_pattern_on_senses_does() {
    let sandbox = sandbox();
    sandbox.write("verbs.txt", "fire\n");
    sandbox.write(
        "study.toml",
        "[verbs]\ncorpora = ['corpus']\nlist = 'verbs.txt'\n[select]\ndedupe = false\nmax_tokens = 40\n\
         [tables.shots]\ncommand = 'tuples'\npattern = 'sense=Shoot_projectiles'\n",
    );
    sandbox.ok(&words("run-stage tables study.toml"));
    let line = "tuples corpus --verbs verbs.txt --max-tokens 40 --pattern sense=Shoot_projectiles";
    let drawn = sorted(&sandbox, line, "token");
    // Half of the 80 tokens are drawn, and 20 of those 80 match.
    assert!((2..=18).contains(&drawn.len()), "{drawn:?}");
    assert_eq!(sorted(&sandbox, "inspect tables study.toml --table shots", "token"), drawn);
}

#[test]
fn linking_undoes_passives() {
    let sandbox = sandbox();
    let mut table = rows(&sandbox, "linking corpus");
    table.retain(|row| row["slot"] == "SUBJ" || row["slot"] == "NP");
    assert_eq!(
        cells(&table, "verb frame role slot count n"),
        "fire,Firing,Employee,NP,60,60 fire,Firing,Employer,SUBJ,40,40 \
         fire,Shoot_projectiles,Agent,SUBJ,20,20 fire,Shoot_projectiles,Projectile,NP,20,20"
    );
    assert!(sandbox.ok(&words("linking corpus")).1.contains("FrameNet lacks: 10"));
    assert!(sandbox.ok(&words("roles corpus")).1.contains("only plain text without markup has: 90"));
}

#[test]
fn linking_gives_each_slots_share_of_a_role() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        "She gave him a book. He gave the keys to his sister. They gave some money to the church.",
    );
    let mut table = rows(&sandbox, "linking a.txt --grain prepositions");
    table.retain(|row| row["role"] == "Recipient");
    assert_eq!(cells(&table, "frame slot count n"), "Giving,PP(to),2,3 Giving,NP,1,3");
    // Wilson's interval for 2 of 3, from statsmodels.
    assert_close(&table[0], "share share_low share_high", &[2.0 / 3.0, 0.207660, 0.938508]);
}

#[test]
fn a_role_that_fills_two_slots_has_both() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "The plan allowed me to leave.");
    check(
        &sandbox,
        "linking a.txt --verb allow --columns role,slot",
        "role slot",
        "Event,NP+TO Potential_hindrance,SUBJ",
    );
}

#[test]
fn the_model_runs_only_if_it_is_needed_or_the_text_is_small() {
    let sandbox = sandbox();
    let uses_model = |line: &str| {
        sandbox.ok(&words(&format!("{line} -o out.csv --methods"))).0.contains("FrameNet 1.7 (Baker")
    };
    for line in ["valency corpus", "profile corpus", "sketch corpus", "tuples corpus --senses exclude"] {
        assert!(!uses_model(line), "{line}");
    }
    for line in ["valency corpus --by sense", "tuples corpus", "valency corpus --report page.html"] {
        assert!(uses_model(line), "{line}");
    }
    let remark = format!("# note = {}\n", "long ".repeat(200));
    let padded = document("long", 1990, &[UNKNOWN; 1000]).replace("\n1\t", &format!("\n{remark}1\t"));
    sandbox.write("long.conllu", padded);
    let (table, notes) = sandbox.ok(&words("tuples long.conllu --sample 1 --columns verb,sense"));
    assert!(table == "verb,sense\nzorble,\n" && notes.contains("--senses include"), "{table}{notes}");
    for flag in ["--senses include", "--verb zorble"] {
        check(&sandbox, &format!("tuples long.conllu --sample 1 {flag}"), "sense", "other");
    }
}

#[test]
fn only_english_has_senses() {
    let sandbox = sandbox();
    let sentence = "Das/der/DET/ART/2/det Eis/Eis/NOUN/NN/3/nsubj schmilzt/schmelzen/VERB/VVFIN/0/root \
                    nicht/nicht/PART/PTKNEG/3/advmod";
    sandbox.write("german.conllu", document("a", 1990, &[sentence; 40]));
    for command in ["roles", "linking", "valency --by sense", "profile --pattern sense!=Firing"] {
        let error = sandbox.fails(&words(&format!("{command} german.conllu")), 2);
        assert!(error.contains("known for English alone"), "{error}");
    }
    check(&sandbox, "tuples german.conllu --sample 1", "verb sense", "schmelzen,");
    let (_, notes) = sandbox.ok(&words("roles corpus german.conllu"));
    assert!(notes.contains("known for English alone: 40"), "{notes}");
}

/// Writes a sheet of ten tokens of each sense. `label` gives `checked` and `checked_sense`, from a sense and a row's place in it.
fn fill(sandbox: &Sandbox, label: impl Fn(&str, usize) -> [&'static str; 2]) {
    let tokens = rows(sandbox, "review corpus --verb fire --by sense --sample 10 --pattern passive=false");
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(tokens[0].keys()).unwrap();
    for (place, mut row) in tokens.into_iter().enumerate() {
        assert!(row["senses"].contains("Firing ") && row["senses"].ends_with(" other"), "{row:?}");
        let labels = label(&row["sense"], place % 10).map(String::from);
        row.extend(["checked", "checked_sense"].map(String::from).into_iter().zip(labels));
        sheet.write_record(row.values()).unwrap();
    }
    sandbox.write("sheet.csv", sheet.into_inner().unwrap());
}

#[test]
fn a_sheet_moves_tokens_between_senses() {
    let (sandbox, line) =
        (sandbox(), "valency corpus --verb fire --pattern passive=false --by sense --checked sheet.csv");
    fill(
        &sandbox,
        |sense, place| {
            if sense == "Firing" && place < 3 { ["none", "shoot projectiles"] } else { ["ok", "ok"] }
        },
    );
    // The three checks stand for 12 of the 40 tokens of `Firing`, which join the 20 of the other sense.
    let table = rows(&sandbox, line);
    assert_eq!(
        cells(&table, "sense valency count"),
        "Firing,NP,40 Shoot_projectiles,NP,20 Shoot_projectiles,none,0"
    );
    assert_close(&table[0], "corrected error", &[1.0, 0.3]);
    assert_close(&table[1], "corrected error", &[20.0 / 32.0, 0.0]);
    assert_close(&table[2], "corrected", &[12.0 / 32.0]);
    assert!(sandbox.ok(&words(line)).1.contains("the sense of 15.0% of 20 checked tokens was wrong"));

    fill(&sandbox, |_, _| ["", "ok"]);
    assert!(sandbox.ok(&words(line)).1.contains("whose valency is unchecked, and so is taken as right: 20"));
    fill(&sandbox, |_, _| ["ok", "Sacking"]);
    assert!(sandbox.fails(&words(line), 1).contains("sheet.csv, row 2: `Sacking` is no sense"));
}

#[test]
fn a_sheet_corrects_the_share_of_a_sense() {
    let sandbox = sandbox();
    let tokens = rows(&sandbox, "review corpus --verb fire --sample 80");
    let lines =
        tokens.iter().filter(|row| row["sense"] == "Firing").enumerate().map(|(place, row)| (row, place < 4));
    let lines = lines.chain(tokens.iter().filter(|row| row["sense"] != "Firing").map(|row| (row, false)));
    let lines = lines.map(|(row, is_wrong)| {
        let right = if is_wrong { "other" } else { "ok" };
        format!("{},{},{},{},ok,{right}\n", row["token"], row["valency"], row["prepositions"], row["sense"])
    });
    sandbox.write(
        "sheet.csv",
        format!("token,valency,prepositions,sense,checked,checked_sense\n{}", String::from_iter(lines)),
    );
    let table = rows(&sandbox, "constructions corpus --verb fire --pattern sense=Firing --checked sheet.csv");
    assert_close(&table[0], "share corrected", &[60.0 / 80.0, 56.0 / 80.0]);
    let (_, notes) = sandbox.ok(&words("valency corpus --verb fire --checked sheet.csv"));
    let line = "constructions corpus --verb fire --pattern NP[semantic_role=Employee] --checked sheet.csv";
    assert!(sandbox.fails(&words(line), 2).contains("a corrected sense has no roles"));
    assert!(notes.contains("its senses correct only a count --by sense"), "{notes}");
}

#[test]
fn a_pipeline_gives_the_tables_of_the_commands() {
    let sandbox = sandbox();
    sandbox.write("corpus/more.txt", "  He left. The company fired the manager.\n");
    sandbox.write("verbs.txt", "fire\nzorble\n");
    sandbox.write(
        "study.toml",
        "verbs = { corpora = ['corpus'], list = 'verbs.txt' }\n\
         select.dedupe = false\n\
         aggregate.senses = 'include'\n\
         tables.links = { command = 'linking' }\n\
         tables.senses = { command = 'valency', by = 'sense' }\n",
    );
    sandbox.ok(&words("run-experiment study.toml"));
    // Offsets are stored only now, when a table needs them.
    sandbox.write("study.toml", sandbox.read("study.toml") + "tables.spans = { command = 'roles' }\n");
    sandbox.ok(&words("run-experiment study.toml"));
    for (name, command, columns) in [
        ("links", "linking", "verb frame role slot count n share_low"),
        ("senses", "valency --by sense", "sense verb valency count n share_low"),
        ("spans", "roles", "token frame role text start end slot confidence"),
    ] {
        let [ours, commands] = [
            format!("inspect tables study.toml --table {name}"),
            format!("{command} corpus --verbs verbs.txt"),
        ];
        assert_eq!(sorted(&sandbox, &ours, columns), sorted(&sandbox, &commands, columns));
    }
    assert!(sandbox.read("runs/study/tables/spans.csv").contains(",the manager,29,40,NP,"));
    let line = "inspect valency study.toml --table verb-senses";
    check(&sandbox, line, "verb sense count", "fire,Firing,61 fire,Shoot_projectiles,20 zorble,other,10");
    check(&sandbox, "inspect extract study.toml --where verb=zorble", "sense", &["other"; 10].join(" "));
}

#[test]
fn the_features_of_linking_are_the_kinds_of_role_of_the_subjects_of_intransitives() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        "The boy walked to the shop. She walked home. He walked the dog. The price increased. He ate.",
    );
    sandbox.write("verbs.csv", "verb,class\nwalk,a\nincrease,b\neat,c\nzorble,c\n");
    sandbox.write(
        "study.toml",
        "verbs = { corpora = ['a.txt'], list = 'verbs.csv' }\n\
         aggregate.shares = [1.0]\n\
         model-verbs.setups.linking.features = ['linking']\n",
    );
    sandbox.ok(&words("run-stage aggregate study.toml"));
    let mut table = rows(&sandbox, "inspect aggregate/verbs study.toml --table vectors");
    table.retain(|row| !row["v_role_is_mover"].is_empty());
    // A rate is (count + 3 × usual) / (total + 3), on a scale of log odds.
    let scaled = |share: f64| 0.5 + ((share + 0.02) / (1.02 - share)).ln() / (2.0 * 51_f64.ln());
    for (verb, shares) in [
        ("walk", [2.9 / 5.0, 0.75 / 5.0, 1.05 / 5.0]),
        ("increase", [0.9 / 4.0, 1.75 / 4.0, 1.05 / 4.0]),
        ("eat", [0.9 / 4.0, 0.75 / 4.0, 2.05 / 4.0]),
        ("zorble", [0.3, 0.25, 0.35]),
    ] {
        let row = table.iter().find(|row| row["verb"] == verb).unwrap();
        assert_close(row, "v_role_is_mover v_role_is_undergoer v_role_is_agent", &shares.map(scaled));
    }
}
