//! `review`, and `--checked` on `valency`, `alternations` and `profile`.

use std::io::Read;

use crate::norms::{Row, rows};
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, ICE_MELTED, MELTED_ICE, MODIFIER, WITH_TO, document};

/// *Give* is `NP` here, though its sentence goes on with *to*.
const MISATTACHED: &str = "She/she/PRON/PRP/2/nsubj gave/give/VERB/VBD/0/root books/book/NOUN/NNS/2/obj \
                           to/to/ADP/IN/5/case teachers/teacher/NOUN/NNS/3/xcomp";

/// *Melt* is `NP` 60 times and `none` 40 times, and *give* is `NP+NP` 6 times and `NP+PP` 4 times.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for index in 0..10 {
        let give = if index < 6 { DOUBLE } else { WITH_TO };
        let sentences = [&[MELTED_ICE; 6][..], &[ICE_MELTED; 4], &[give]].concat();
        let name = format!("d{index}");
        sandbox.write(&format!("corpus/{name}.conllu"), document(&name, 1990 + index % 2, &sentences));
    }
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Writes `name` from a fresh sheet of `drawn` rows. `label` sees a row's valency, and how many like it came before.
fn fill(sandbox: &Sandbox, name: &str, drawn: &str, label: impl Fn(&str, usize) -> &'static str) {
    let tokens = rows(sandbox, &format!("review corpus {drawn}"));
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(tokens[0].keys()).unwrap();
    for (place, row) in tokens.iter().enumerate() {
        let before = tokens[..place].iter().filter(|other| other["valency"] == row["valency"]).count();
        let mut row = row.clone();
        row.insert("checked".into(), label(&row["valency"], before).into());
        sheet.write_record(row.values()).unwrap();
    }
    sandbox.write(name, sheet.into_inner().unwrap());
}

#[track_caller]
fn check(sandbox: &Sandbox, line: &str, columns: &str, expected: &[&str]) {
    let cell = |text: &str| {
        text.parse::<f64>().map_or(text.to_owned(), |number| format!("{}", (number * 1e4).round() / 1e4))
    };
    let cells = |row: &Row| columns.split(' ').map(|name| cell(&row[name])).collect::<Vec<_>>().join(" ");
    assert_eq!(rows(sandbox, line).iter().map(cells).collect::<Vec<_>>(), expected, "{line}");
}

/// Of 20 checked tokens of *melt*, two `NP` are `none` and one is `NP+PRED`.
fn three_errors(valency: &str, before: usize) -> &'static str {
    match (valency, before) {
        ("NP", 0 | 1) => "none",
        ("NP", 2) => "pred + np",
        ("NP", 3..12) | ("none", 0..8) => "OK",
        _ => "",
    }
}

#[test]
fn a_sheet_is_a_seeded_sample_of_each_verb_with_an_empty_column() {
    let sandbox = sandbox();
    let sheet = rows(&sandbox, "review corpus");
    let count = |verb| sheet.iter().filter(|row| row["verb"] == verb).count();
    assert_eq!((count("give"), count("melt")), (10, 40));
    assert!(sheet.iter().all(|row| row["checked"].is_empty() && row["position"] == "2"));
    assert_eq!(sheet, rows(&sandbox, "review corpus"));
    assert_ne!(sheet, rows(&sandbox, "review corpus --seed 2"));
    let tokens = rows(&sandbox, "tuples corpus");
    let is_alike =
        |a: &Row, b: &Row| ["token", "line", "context", "valency"].iter().all(|name| a[*name] == b[*name]);
    assert!(sheet.iter().all(|row| tokens.iter().any(|token| is_alike(row, token))));
}

#[test]
fn a_workbook_has_the_verb_in_bold_a_list_and_a_frozen_header() {
    let sandbox = sandbox();
    sandbox.ok(&words("review corpus --verb melt --sample 5 -o sheet.xlsx"));
    let mut book = zip::ZipArchive::new(std::fs::File::open(sandbox.path("sheet.xlsx")).unwrap()).unwrap();
    let mut part = |name| {
        let mut text = String::new();
        book.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    let (sheet, strings) = (part("xl/worksheets/sheet1.xml"), part("xl/sharedStrings.xml"));
    assert!(sheet.contains(r#"state="frozen""#) && sheet.contains(r#"sqref="M2:M6""#), "{sheet}");
    assert!(sheet.contains(r#"<formula1>"ok,x,none,NP,"#) && !sheet.contains("showErrorMessage"));
    let bold = strings.split("<r>").filter(|run| run.contains("<b/>"));
    assert!(
        bold.clone().count() > 0 && bold.into_iter().all(|run| run.contains("<t>[melted]</t>")),
        "{strings}"
    );
    assert!(sandbox.ok(&words("valency corpus --checked sheet.xlsx")).1.contains("`checked` is empty"));
}

#[test]
fn each_rate_gets_the_samples_mean_correction() {
    let sandbox = sandbox();
    fill(&sandbox, "sheet.csv", "--verb melt --sample 100", three_errors);
    let valencies = ["melt NP 60 20 0.45 0.15", "melt none 40 20 0.5 0.15", "melt NP+PRED 0 20 0.05 0.15"];
    let all = [&valencies[..], &["give NP+NP 6 0  ", "give NP+PP 4 0  "]].concat();
    check(&sandbox, "valency corpus --checked sheet.csv", "verb valency count checked corrected error", &all);
    let melt = "corpus --verb melt --checked sheet.csv";
    check(
        &sandbox,
        &format!("alternations {melt} --alternation causative"),
        "bias corrected error",
        &["0.6 0.5 0.1"],
    );
    let columns = "intr intr_corrected frame_object_corrected frame_none_corrected intr_error";
    check(&sandbox, &format!("profile {melt}"), columns, &["0.4 0.5 0.5 0.5 0.1"]);
    let (methods, notes) = sandbox.ok(&words(&format!("valency {melt} -o out.csv --methods")));
    assert!([notes, methods].iter().all(|text| text.contains("15.0% of 20 checked tokens was wrong")));
}

#[test]
fn a_sheet_from_a_part_of_the_text_is_no_random_sample() {
    let sandbox = sandbox();
    fill(&sandbox, "sheet.csv", "--verb melt --where document=d3", |_, _| "ok");
    let (methods, notes) = sandbox.ok(&words("valency corpus --checked sheet.csv -o out.csv --methods"));
    assert!(notes.contains("tokens of melt are too unlike the rest"), "{notes}");
    assert!(methods.contains("A sample, which may not be random, of some verbs' tokens"), "{methods}");
}

#[test]
fn a_sheet_that_was_drawn_from_fewer_tokens_is_doubted() {
    let sandbox = sandbox();
    // Half of the documents, so the tokens are like the rest and do not crowd.
    fill(&sandbox, "sheet.csv", "--verb melt --where year=1990 --sample 8", |_, _| "ok");
    assert!(
        rows(&sandbox, "review corpus --verb melt --where year=1990")
            .iter()
            .all(|row| row["drawn_from"] == "50")
    );
    let notes = |flags| sandbox.ok(&words(&format!("valency corpus --checked sheet.csv {flags}"))).1;
    assert!(notes("--verb melt").contains("tokens of melt are too unlike the rest"));
    sandbox.write("sheet.csv", sandbox.read("sheet.csv").replace(",50,", ",50.0,"));
    assert!(notes("--verb melt").contains("tokens of melt are too unlike the rest"));
    assert!(!notes("--where year=1990").contains("too unlike the rest"));
}

#[test]
fn a_token_that_is_no_use_leaves_the_total() {
    let sandbox = sandbox();
    let label = |valency: &str, before| if valency == "NP" && before < 20 { "x" } else { "ok" };
    fill(&sandbox, "sheet.csv", "--verb melt --sample 100", label);
    // 40 of 80, and Wilson's interval is 0.5 ± 1.96 sqrt(0.25 / 80 + 0.96 / 6400) / 1.048. The documents are
    // alike, and few: (2.2622 / 1.9842)² widens it to that of 61.55 tokens.
    let columns = "corrected corrected_low corrected_high";
    check(&sandbox, "valency corpus --verb melt --checked sheet.csv", columns, &["0.5 0.3788 0.6212"; 2]);
}

#[test]
fn a_profile_keeps_its_count_of_what_no_sheet_shows() {
    let sandbox = sandbox();
    sandbox.write("corpus/more.conllu", document("more", 1990, &[MODIFIER; 100]));
    fill(&sandbox, "sheet.csv", "--verb melt --sample 100", three_errors);
    // The two errors stand for 10 of the 100 verbal uses, and for none of the 100 participles.
    check(
        &sandbox,
        "profile corpus --verb melt --checked sheet.csv --nonverbal include",
        "n intr intr_corrected",
        &["200 0.2 0.25"],
    );
}

#[test]
fn a_label_decides_the_side_of_an_alternation_by_its_preposition() {
    let sandbox = sandbox();
    let line = "alternations corpus --verb give --alternation dative --checked sheet.csv";
    for (label, expected) in [("NP+PP(to)", "0.5"), ("NP+PP(for)", "0.5556")] {
        fill(&sandbox, "sheet.csv", "--verb give", |valency, before| {
            if (valency, before) == ("NP+NP", 0) { label } else { "ok" }
        });
        check(&sandbox, line, "corrected", &[expected]);
    }
    sandbox.write("corpus/more.conllu", document("more", 1990, &[MISATTACHED; 2]));
    fill(&sandbox, "sheet.csv", "--verb give", |valency, _| if valency == "NP+NP" { "ok" } else { "NP+PP" });
    check(&sandbox, line, "bias corrected", &["0.6 0.5"]);
    assert!(sandbox.ok(&words(line)).1.contains("without naming its preposition: 2"));
}

#[test]
fn an_object_that_a_label_adds_makes_a_german_verb_transitive() {
    let sandbox = Sandbox::new();
    let sentence = "Das/der/DET/ART/2/det Eis/Eis/NOUN/NN/3/nsubj schmilzt/schmelzen/VERB/VVFIN/0/root \
                    nicht/nicht/PART/PTKNEG/3/advmod";
    sandbox.write("corpus/a.conllu", document("a", 1990, &[sentence; 40]));
    fill(&sandbox, "sheet.csv", "--verb schmelzen", |_, before| if before < 10 { "NP" } else { "ok" });
    let line = "alternations corpus --alternation causative --checked sheet.csv";
    assert!(sandbox.ok(&words(line)).1.contains("not English"));
    check(&sandbox, line, "bias corrected", &["0 0.25"]);
}

#[test]
fn rows_that_are_ok_leave_a_german_profile_as_it_is() {
    let sandbox = Sandbox::new();
    let sentence = "Das/der/DET/ART/2/det Eis/Eis/NOUN/NN/3/nsubj gefällt/gefallen/VERB/VVFIN/0/root \
                    ihm/er/PRON/PPER/3/obl:arg";
    sandbox.write("corpus/a.conllu", document("a", 1990, &[sentence; 40]));
    fill(&sandbox, "sheet.csv", "--verb gefallen", |_, _| "ok");
    check(&sandbox, "profile corpus --checked sheet.csv", "intr intr_corrected intr_error", &["1 1 0"]);
}

#[test]
fn a_sheet_is_read_as_a_spreadsheet_saves_it() {
    let sandbox = sandbox();
    fill(&sandbox, "sheet.csv", "--verb melt --sample 100", three_errors);
    let valency = |name: &str| sandbox.ok(&["valency", "corpus", "--checked", name]).0;
    let (clean, expected) = (sandbox.read("sheet.csv"), valency("sheet.csv"));
    let (header, body) = clean.split_once('\n').unwrap();
    let sorted: String = body.lines().rev().map(|line| format!("{line},\"seen,\ntwice\"\n\n")).collect();
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 4] = [
        format!("\u{feff}sep=;\r\n{}", clean.replace(',', ";").replace('\n', "\r\n")).into(),
        format!("My verbs,,\n\n{},Notes\n{sorted},,done on Monday\n", header.to_uppercase()).into(),
        utf16(clean.replace(',', "\t")),
        format!("{clean}{clean}").replace("OK", "\u{a0}ok ").into(),
    ];
    for variant in variants {
        sandbox.write("saved.csv", variant);
        assert_eq!(valency("saved.csv"), expected);
    }
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Notes").unwrap();
    book.add_worksheet().write_row_matrix(2, 1, clean.lines().map(|line| line.split(','))).unwrap();
    book.save(sandbox.path("saved.xlsx")).unwrap();
    assert_eq!(valency("saved.xlsx"), expected);
}

#[test]
fn a_fault_is_refused_with_its_row() {
    let sandbox = sandbox();
    fill(&sandbox, "sheet.csv", "--verb give", |_, _| "ok");
    let clean = sandbox.read("sheet.csv");
    let third = clean.lines().nth(2).unwrap();
    let token = third.split(',').find(|cell| cell.len() == 17 && cell.starts_with('t')).unwrap();
    for (faulty, message) in [
        (third.replacen("ok", "transitive", 1), "row 3: `transitive` is no label"),
        (third.replace(token, "t0123456789abcdef"), "row 3: the token t0123456789abcdef is not in this text"),
        (third.replace(token, ""), "row 3: it has the label `ok`, but `` is no token"),
        (format!("{third}\n{}", third.replacen("ok", "x", 1)), "row 4: row 3 has the same token"),
        (format!("{token},\"ok\n{token},ok\""), "row 3: a quotation mark is not closed"),
    ] {
        sandbox.write("faulty.csv", clean.replace(third, &faulty));
        let error = sandbox.fails(&words("valency corpus --checked faulty.csv"), 1);
        assert!(error.contains(&format!("faulty.csv, {message}")), "{error}");
    }
    sandbox.write("other.conllu", document("d0", 1990, &[DOUBLE]));
    for command in ["valency", "alternations", "profile", "valency --where year=1990"] {
        let error = sandbox.fails(&words(&format!("{command} other.conllu --checked sheet.csv")), 1);
        assert!(error.contains("sheet.csv, row 2: the token"), "{error}");
    }
    assert!(sandbox.fails(&words("valency corpus --checked other.conllu"), 1).contains("no header"));
}

#[test]
fn rows_that_the_options_leave_out_are_counted() {
    let sandbox = sandbox();
    fill(&sandbox, "sheet.csv", "--sample 100", |_, _| "ok");
    std::fs::rename(sandbox.path("corpus"), sandbox.path("moved")).unwrap();
    let notes = sandbox.ok(&words("valency moved --verb give --where year=1990 --checked sheet.csv")).1;
    assert!(notes.contains("not listed: 100") && notes.contains("do not count their tokens: 5"), "{notes}");
}

#[test]
fn a_sample_that_is_not_random_is_refused_or_doubted() {
    let sandbox = sandbox();
    let line = "valency corpus --verb melt --checked sheet.csv";
    fill(&sandbox, "sheet.csv", "--verb melt --sample 10 --by year", |_, _| "ok");
    assert!(sandbox.fails(&words(line), 1).contains("add --by year"));
    check(
        &sandbox,
        &format!("{line} --by year"),
        "checked corrected",
        &["10 0.6", "10 0.4", "10 0.6", "10 0.4"],
    );
    fill(
        &sandbox,
        "sheet.csv",
        "--verb melt --sample 100",
        |valency, _| if valency == "none" { "NP" } else { "" },
    );
    let notes = sandbox.ok(&words(line)).1;
    assert!(notes.contains("no row says ok") && notes.contains("of melt are too unlike the rest"), "{notes}");
}

#[test]
fn two_readers_share_each_token_and_get_a_kappa() {
    let sandbox = sandbox();
    fill(&sandbox, "first.csv", "--verb give", |_, _| "ok");
    fill(&sandbox, "second.csv", "--verb give", |valency, before| {
        if (valency, before) == ("NP+NP", 0) { "NP+PP" } else { "ok" }
    });
    let line = "valency corpus --verb give --checked first.csv --checked second.csv";
    check(&sandbox, line, "checked corrected", &["10 0.55", "10 0.45"]);
    // 9 agree, and chance gives (6 × 5 + 4 × 5) / 10.
    assert!(
        sandbox.ok(&words(line)).1.contains("9 of the 10 tokens that both checked; Cohen's kappa is 0.800")
    );
}

#[test]
fn no_command_overwrites_a_sheet_that_has_entries() {
    let sandbox = sandbox();
    for name in ["corpus/blank.csv", "corpus/blank.xlsx", "corpus/blank.csv", "corpus/blank.xlsx"] {
        sandbox.ok(&["review", "corpus", "-o", name]);
    }
    let blank = sandbox.read("corpus/blank.csv");
    let filled = blank.replacen(",\n", ",ok\n", 1);
    let renamed = filled.replace("checked", "checked by me");
    let typed_over = blank.replacen(",NP+NP,", ",NP,", 1);
    for text in [&filled, &blank.replacen(",\n", ",,unsure\n", 1), &renamed, &typed_over] {
        sandbox.write("sheet.csv", text);
        sandbox.ok(&words("review corpus -o sheet.csv"));
        assert_eq!(&sandbox.read("sheet.csv.yours"), text);
        std::fs::remove_file(sandbox.path("sheet.csv.yours")).unwrap();
    }
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, filled.lines().map(|line| line.split(','))).unwrap();
    book.save(sandbox.path("sheet.xlsx")).unwrap();
    let corrected = sandbox.ok(&words("valency corpus --checked sheet.xlsx")).0;
    assert!(
        sandbox
            .fails(&words("valency corpus --checked sheet.xlsx -o sheet.xlsx"), 2)
            .contains("would replace")
    );
    sandbox.ok(&words("review corpus -o sheet.xlsx"));
    assert_eq!(sandbox.ok(&words("valency corpus --checked sheet.xlsx.yours")).0, corrected);
}
