//! Damage costs no more than it must, and what it costs is told.

use diathesis_corpus::{Catalogue, ReadOptions};

use crate::support::{check_refused, conllu, folder, read, read_in, zip};

#[test]
fn a_broken_record_in_a_list_costs_only_itself() {
    let record = |number| format!(r#"{{"id": {number}, "tags": ["a"], "text": "Ship {number} sank."}}"#);
    let faults =
        [("sank.\"", "sank."), ("\"Ship", "Ship"), ("Ship", "6\" ship"), ("}", ""), ("]", ""), ("[", "")];
    for (sound, broken) in faults {
        for (open, between, close) in [("[", ", ", "]"), ("[\n", ",\n", "\n]"), ("{\"data\": [", ",", "]}")] {
            let records = (1..=9)
                .map(|number| if number == 3 { record(3).replace(sound, broken) } else { record(number) });
            let file = format!("{open}{}{close}", Vec::from_iter(records).join(between));
            let read = read(&file);
            assert_eq!(read.values("id"), ["1", "2", "4", "5", "6", "7", "8", "9"], "{file}");
            assert!(matches!(read.problems()[..], [("bad-row", _)]), "{file}: {:?}", read.problems());
        }
    }
}

#[test]
fn reading_goes_on_after_a_stray_bracket() {
    let record = |number| format!(r#"{{"id": {number}, "text": "Ship {number} sank."}}"#);
    for between in [",", ",\n  "] {
        let (before, after) = ([1, 2].map(record).join(between), [3, 4].map(record).join(between));
        let read = read(format!("{{\"data\": [{before}]{between}{after}]}}"));
        assert_eq!(read.values("id"), ["1", "2", "3", "4"]);
        assert!(matches!(read.problems()[..], [("bad-row", _)]), "{:?}", read.problems());
    }
}

#[test]
fn damage_that_ends_the_reading_says_how_much_is_lost() {
    let tei = |before, after| {
        let sound = |count| "<p>The ship sank.</p>\n".repeat(count);
        format!("<TEI><text>{}<p>It rose.</q>\n{}</text></TEI>", sound(before), sound(after))
    };
    assert!(read(tei(900, 100)).reading.problems.listed()[0].message.contains("the last 11% of the file"));
    check_refused(tei(100, 900), "damaged on line 101, so the last 90% of the file");
    let page = read("<html><p>It sank.</p><nav><p>It rose again.</p>");
    assert!(page.reading.problems.listed()[0].message.contains("the last 3 words"));
    let page = read("<html><p>It sank.</p><!-- <p>It rose again.</p>");
    assert!(page.reading.problems.listed()[0].message.contains("comment is not closed, so the last 3 words"));
    assert!(read("<html><p>It sank.</p><!-- It rose again. -->").problems().is_empty());
}

#[test]
fn a_workbook_that_is_cut_short_is_damaged_and_not_empty() {
    let cut =
        b"<office:spreadsheet><table:table><table:table-row><table:table-cell><text:p>It sank.</text:p>";
    let ods = zip(&[("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", cut)]);
    check_refused(&ods, "cut short");
    assert_eq!(read(&ods).problems(), [("unread-file", 1)]);
}

#[test]
fn an_input_that_is_mostly_skipped_is_an_error() {
    let outcome = |files: &[(&str, &str)]| {
        let read = read_in(&folder(files), "", &ReadOptions::default()).unwrap();
        read.catalogue.require_sentences("in", &read.reading).map_err(|error| error.to_string())
    };
    let (xml, notes) =
        ("<?xml version='1.0'?><frames><frame>melt</frame></frames>", "Unpack the files first.");
    let error = outcome(&[("a.xml", xml), ("b.xml", xml), ("notes.txt", notes)]).unwrap_err();
    assert!(error.contains("most of in is not read (files skipped: 2, read: 1)"), "{error}");
    let reviews = format!("id,text\n{}", "1,The ice melted in the sun.\n".repeat(500));
    assert!(
        outcome(&[("reviews.csv", &reviews), ("notes.txt", notes)]).unwrap_err().contains("--text-column")
    );
    let (names, index) = (Vec::from_iter((0..20).map(|number| format!("{number}.xml"))), notes.repeat(60));
    let frames = names.iter().map(|name| (&**name, xml));
    assert!(outcome(&Vec::from_iter(frames.chain([("index.txt", &*index)]))).is_err());
    assert!(outcome(&[("a.xml", xml), ("INSTALL", notes)]).unwrap_err().contains("nothing readable"));

    // Annotation beside its text, and sound beside its transcript, are not the corpus.
    let sound = "RIFF\0\0\0\0".repeat(9_000);
    outcome(&[("a.txt", notes), ("a-s.xml", xml), ("a-np.xml", xml), ("b.wav", &sound), ("c.wav", &sound)])
        .unwrap();
}

#[test]
fn a_file_is_excluded_by_the_name_that_a_message_gives_it() {
    let root = folder(&[("a.txt", "It sank."), ("b.txt", "It rose.")]);
    let (inputs, whole) = ([("gold".to_owned(), root.path().to_owned())], root.path().join("a.txt"));
    for (pattern, left) in [("gold/a.txt", 1), ("gold/a*", 1), (whole.to_str().unwrap(), 1), ("*old*", 2)] {
        let found = Catalogue::discover(&inputs, &[pattern.to_owned()], &ReadOptions::default(), &|| false);
        assert_eq!(found.unwrap().sources.len(), left, "{pattern}");
    }
}

#[test]
fn masked_words_are_not_counted() {
    let (masked, whole) = (
        "1 _ PRON PRP 2 nsubj\n2 _ VERB VBD 0 root\n\n",
        "1 It PRON PRP 2 nsubj\n2 sank VERB VBD 0 root\n\n",
    );
    check_refused(conllu(masked), "masked as `_`");
    let mixed = read(conllu(&format!("{whole}{masked}")));
    assert_eq!((mixed.texts(), mixed.problems()), (vec!["It sank".to_owned()], vec![("bad-row", 4)]));
}

#[test]
fn a_listed_refusal_quotes_nothing_of_its_file() {
    let read = read("Secret one,Secret two\nThe ice melted here.,The ship sank there.\n");
    assert!(read.dialect().contains("Secret one"));
    let listed = &read.catalogue.all_skipped(&read.reading)[0].reason;
    assert_eq!(listed, "it is a table whose column of text cannot be told; name one with --text-column");
}

#[test]
fn json_that_lacks_a_quotation_mark_is_damaged_json() {
    for between in [", ", ",\n  "] {
        let strings = Vec::from_iter((1..=9).map(|number| format!("\"Ship {number} sank.\"")));
        let read = read(format!("[{}]", strings.join(between)).replace("3 sank.\"", "3 sank."));
        assert_eq!(
            read.texts()[read.texts().len() - 5..],
            [5, 6, 7, 8, 9].map(|n| format!("Ship {n} sank."))
        );
        assert!(matches!(read.problems()[..], [("bad-row", _)]), "{:?}", read.problems());

        let records = (1..=9).map(|number| format!(r#""{number}": {{"text": "Ship {number} sank."}}"#));
        let by_id = format!("{{{}}}", Vec::from_iter(records).join(between));
        check_refused(by_id.replace("3 sank.\"", "3 sank."), "damaged JSON");
    }
}
