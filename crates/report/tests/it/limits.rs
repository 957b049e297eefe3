use diathesis_report::{Provenance, ReportParams, Study, single_page};
use diathesis_table::{Table, record};

use crate::support::{profile, unpacked};

record! {
    Example("use-examples", 2) {
        verb: String, kind: String, key: String, source: String, text: String, verb_start: usize, verb_end: usize, heads: String,
        group: String,
    }
}

/// Later verbs are more frequent. Each has this many sentences, of letters that pack badly.
fn page(verbs: usize, sentences: usize) -> String {
    let verbs: Vec<_> = (0..verbs).map(|number| format!("verb{number}")).collect();
    let mut results = profile(&verbs, "unaccusative", &"a very long sentence ".repeat(40));
    let mut state = 1_u32;
    let mut letter = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        char::from(b'0' + (state >> 26) as u8)
    };
    let example = |(place, verb): (usize, &String)| Example {
        verb: verb.clone(),
        kind: "valency".into(),
        key: place.to_string(),
        source: "a.txt: 1".into(),
        text: (0..230).map(&mut letter).collect(),
        verb_start: 0,
        verb_end: 4,
        heads: String::new(),
        group: String::new(),
    };
    let examples =
        verbs.iter().flat_map(|verb| std::iter::repeat_n(verb, sentences).enumerate()).map(example);
    results.add(Study::Verbs, "use-examples", Table::from_rows(&Vec::from_iter(examples))).unwrap();
    single_page(results, &Provenance::default(), &ReportParams::default()).unwrap()
}

#[test]
fn sentences_fill_ten_megabytes_and_every_verb_gets_some() {
    let page = page(3_000, 14);
    assert!((9_000_000..10_000_000).contains(&page.len()), "{} bytes", page.len());
    let verbs = unpacked(&page, "id=\"verb-sentences\"");
    let sentences = |verb: &str| {
        let held = verbs.as_array().unwrap().iter().find(|pair| pair[0] == verb).unwrap();
        held[1]["quotes"].as_array().unwrap().len()
    };
    assert_eq!((verbs.as_array().unwrap().len(), sentences("verb2999")), (3_000, 14));
    assert!((1..14).contains(&sentences("verb0")));
}

#[test]
fn a_longer_table_keeps_its_most_frequent_rows_and_counts_the_rest() {
    let page = page(30_001, 0);
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    assert!(page.contains("data-table=\"profile\" data-total=\"30001\""));
    assert!(page.contains("<td class=t>verb1<") && !page.contains(">verb0<"));
    let rest = unpacked(&page, "data-table=\"profile\"");
    assert_eq!(rest[0].as_array().unwrap().len(), 30_000 - 300);
}

#[test]
fn no_verbs_give_a_page_without_charts() {
    assert!(!page(0, 0).contains("<svg"));
}
