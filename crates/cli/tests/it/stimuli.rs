//! `lookup` and `match`.

use std::collections::BTreeSet;

use crate::norms::{Row, cells, rows};
use crate::support::Sandbox;

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

#[test]
fn norms_are_at_hand_and_say_what_they_rest_on() {
    let sandbox = Sandbox::new();
    let table = rows(&sandbox, "lookup gave melt realise");
    assert_eq!(cells(&table, "verb"), "give melt realize");
    assert!(
        number(&table[0], "NP+NP_low") > 0.2
            && number(&table[1], "none") > 0.2
            && number(&table[2], "THAT") > 0.2
    );
    let all = rows(&sandbox, "lookup --columns verb,per_million,NP,NP_low,NP_high");
    assert!(all.len() >= 3000);
    assert!(
        all.iter().all(|row| (number(row, "NP_low")..=number(row, "NP_high")).contains(&number(row, "NP")))
    );
    let kinds = rows(&sandbox, "lookup --verb say --kind encyclopaedia,fiction");
    assert!(number(&kinds[0], "QUOTE") < number(&kinds[1], "QUOTE") && kinds[1]["kind"] == "fiction");
    let (_, notes) = sandbox.ok(&["lookup", "give", "blorp", "--methods"]);
    assert!(
        ["million words of Wikipedia", "en_core_web_sm", "(1): blorp"]
            .iter()
            .all(|part| notes.contains(part)),
        "{notes}"
    );
    sandbox.fails(&["lookup", "blorp"], 1);
}

#[test]
fn sixteen_verbs_a_group_are_matched_on_frequency_and_length() {
    let (sandbox, line) = (Sandbox::new(), "match --split clause_bias --on frequency,length --size 16");
    let table = rows(&sandbox, line);
    assert_eq!(BTreeSet::from_iter(table.iter().map(|row| &row["verb"])).len(), 32);
    for (set, pair) in (1..).zip(table.chunks(2)) {
        assert_eq!(cells(pair, "set group"), format!("{set},low {set},high"));
        assert!(number(&pair[0], "clause_bias") < 0.34 && number(&pair[1], "clause_bias") > 0.66);
        assert_eq!(pair[0]["length"], pair[0]["verb"].len().to_string());
    }
    for name in ["frequency", "length"] {
        let [(low, low_squares), (high, high_squares)] = [0, 1].map(|side| {
            let values = || table.iter().skip(side).step_by(2).map(|row| number(row, name));
            let mean = values().sum::<f64>() / 16.0;
            (mean, values().map(|value| (value - mean).powi(2)).sum::<f64>())
        });
        assert!((low - high).abs() <= 0.1 * ((low_squares + high_squares) / 30.0).sqrt(), "{name}");
    }
    assert_eq!(rows(&sandbox, line), table);
    assert_ne!(rows(&sandbox, &format!("{line} --seed 2")), table);
}

#[test]
fn any_table_gives_its_one_matched_set_or_says_that_it_has_none() {
    let sandbox = Sandbox::new();
    let table = "Ratings\n\nWord;Valence;Arousal;Class\nsob;1,5;2,0;a\nhate;1,0;8,0;b\nmope;2,0;5,0;a\nfret;NA;4,0;a\n\
                 hug;8,0;2,0;a\nwin;9,0;8,0;b\nrest;7,5;0,5;a\nsit;5,0;5,0;a\n";
    sandbox.write("ratings.csv", table);
    let line = "match ratings.csv --split valence --bounds 3,7 --on arousal,class --size";
    let chosen = rows(&sandbox, &format!("{line} 2"));
    let pairs = BTreeSet::from_iter(chosen.chunks(2).map(|pair| cells(pair, "verb Arousal")));
    assert_eq!(pairs, ["hate,8.0 win,8.0", "sob,2.0 hug,2.0"].map(String::from).into());
    let fails = |size: &str| sandbox.fails(&Vec::from_iter(line.split(' ').chain([size])), 1);
    // The three of each group have the means 5 and 3.5.
    assert!(fails("3").contains("no matched set was found: in the closest one, Arousal has the means 5.000"));
    assert!(fails("4").contains("3 verbs are low"));
    assert!(
        sandbox.fails(&["match", "ratings.csv", "--split", "age", "--on", "length"], 2).contains("Valence")
    );
}
