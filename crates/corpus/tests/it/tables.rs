//! Tables of text, of every make.

use diathesis_table::{Column, Style, Table};

use crate::support::{Read, check, check_refused, folder, gzip, options, read, read_in, workbook, zip};

const TEXTS: [&str; 3] = ["It melted, and \"we\" laughed.", "She froze it.", "Then she left."];

#[track_caller]
fn check_reviews(bytes: impl AsRef<[u8]>) {
    let (read, shown) = (read(&bytes), String::from_utf8_lossy(bytes.as_ref()));
    assert_eq!(read.texts(), TEXTS, "{shown}: {}", read.dialect());
    assert_eq!(read.values("year"), ["2019", "2020", "2020"], "{shown}");
    let documents = read.values("document");
    assert!(documents[0] != documents[1] && documents[1] == documents[2], "{shown}");
    assert!(read.reading.problems.first_damage().is_none(), "{shown}");
}

#[test]
fn cells_with_tags_in_an_unknown_layout_are_no_prose() {
    let cell = "She <PRP> broke <VBD> the <DT> vase <NN> . <.>";
    check_refused(format!("id,text\n1,{cell}\n2,{cell}\n"), "part-of-speech tags in an unknown layout");
}

#[test]
fn every_saved_form_of_a_table_reads_alike() {
    let csv = "id,year,text\n1,2019,\"It melted, and \"\"we\"\" laughed.\"\n2,2020,\"She froze it.\nThen she left.\"\n";
    check(csv, &["2 It melted, and \"we\" laughed.", "3 She froze it.", "4 Then she left."]);
    assert_eq!(read(csv).problems(), []);
    let parted = |separator: &str| csv.replace(", ", "~").replace(',', separator).replace('~', ", ");
    for text in [
        parted(";"),
        parted("\t"),
        parted("|"),
        parted(", "),
        format!("sep=;\n{}", parted(";")),
        format!("\u{feff}{}", csv.replace('\n', "\r\n")),
        csv.replace('\n', "\r"),
        csv.replace('\n', "\r").replace(".\r", ".\n"),
        format!("My reviews\nExported,2024\n\n{csv},,\n"),
        csv.replace("text\n", "Review Text\n").replace("\n2,", "\n\nid,year,Review Text\n2,"),
        csv.replace("\"\"", "\\\""),
        csv.replace("id,year,text", "\"year\",\"text\""),
        csv.replace("id,year,text", ",year,what they said"),
        "text\tyear\nIt melted, and \"we\" laughed.\t2019\nShe froze it.<br>Then she left.\t2020".to_owned(),
    ] {
        check_reviews(text);
    }
    check_reviews(Vec::from_iter(
        format!("\u{feff}{}", parted("\t")).encode_utf16().flat_map(u16::to_le_bytes),
    ));
    check_reviews(gzip(csv.as_bytes()));
}

#[test]
fn every_shape_of_json_reads_alike() {
    let (first, second) = (r#""It melted, and \"we\" laughed.""#, r#""She froze it.\nThen she left.""#);
    let records = [
        format!(r#"{{"year": 2019, "text": {first}}}"#),
        format!(r#"{{"text": {second}, "year": "2020", "by": {{"age": 3}}}}"#),
    ];
    let list = format!("[\n{}\n]", records.join(",\n"));
    for text in [
        records.join("\n"),
        records.join("\r\n\r\n") + "\n",
        list.replace('\n', ""),
        list.replace(", \"", ",\n    \""),
        format!(r#"{{"tags": [{{"a": 1}}], "data": {list}, "about": {{"n": 2}}}}"#),
        format!(r#"{{"year": {{"9": 2019, "10": 2020}}, "text": {{"9": {first}, "10": {second}}}}}"#),
        format!(r#"{{"year": [2019, 2020], "text": [{first}, {second}]}}"#),
        format!(
            r#"{{"columns": ["year", "text"], "index": [0, 1], "data": [[2019, {first}], [2020, {second}]]}}"#
        ),
        format!(r#"{{"a": {}, "b": {}}}"#, records[0], records[1]),
    ] {
        check_reviews(text);
    }
    assert_eq!(read(records.join("\n")).values("by.age"), ["", "3", "3"]);
    check(&list, &["2 It melted, and \"we\" laughed.", "3 She froze it.", "3 Then she left."]);
    check(r#"{"text": "NaN,} \ud83d\ude00 \ud83dmelted.", "stars": NaN,}"#, &["1 NaN,} 😀 melted."]);
    check("[\"It melted.\",\n\"We left.\"]", &["1 It melted.", "2 We left."]);
    check("{\"text\": \"It melted.\", \"replies\": [{\"n\": 1}]}", &["1 It melted."]);
}

#[test]
fn workbooks_and_parquet_read_alike() {
    let second = TEXTS[1..].join("\n");
    let rows: [&[&str]; 5] =
        [&["My reviews"], &[], &["year", "text"], &["2019", TEXTS[0]], &["2020", &second]];
    let book = workbook(&[("About", &[&["Made by hand"]]), ("Data", &rows)]);
    check_reviews(&book);
    check(&book, &["4 It melted, and \"we\" laughed.", "5 She froze it.", "5 Then she left."]);
    assert_eq!(read(&book).problems(), [("left-out", 1), ("left-out", 1)]);
    let sheet: [&[&str]; 2] = [&["text"], &["It melted."]];
    let two = read(workbook(&[("A", &sheet), ("B", &sheet)]));
    assert!(two.values("sheet") == ["A", "B"] && two.sentences[0].place < two.sentences[1].place);

    let table = Table::default().with("year", Column::Int(vec![Some(2019), Some(2020)])).unwrap();
    let parquet = table
        .with("body", Column::Text(vec![Some(TEXTS[0].into()), Some(second)]))
        .unwrap()
        .render(Style::Parquet)
        .unwrap();
    for bytes in [parquet.clone(), gzip(&parquet)] {
        let read = read_in(&folder(&[("a", bytes)]), "a", &options(&["text=body"])).unwrap();
        assert_eq!(
            (read.texts(), read.values("year")),
            (TEXTS.map(String::from).into(), vec!["2019", "2020", "2020"])
        );
    }
    check_refused(&parquet[..parquet.len() - 9], "does not open as a table");
}

#[test]
fn a_stray_quotation_mark_or_damaged_row_costs_no_other() {
    check(
        "1\t\"It melted.\n2\t\"Go,\" she said.\n3\tIt froze.\"\n",
        &["1 \"It melted.", "2 \"Go,\" she said.", "3 It froze.\""],
    );
    let csv = read("id,text\n1,\"It melted.\n2,\"We left.\"\n3,Yes, it froze.\n4,NA\n5\n");
    assert_eq!(csv.placed(), ["2 \"It melted.", "3 We left.", "4 Yes, it froze."]);
    assert_eq!(csv.problems(), [("guess", 2), ("guess", 4), ("left-out", 5), ("bad-row", 6)]);
    assert_eq!(read("text,year\nIt ran.,1990\nYes, it ran.,1991\n").problems(), [("bad-row", 3)]);
    let lines = read(
        "{\"text\": \"It ran.\"}\n{\"text\": \"It fe\n{\"id\": 3,\n{\"text\": null}\n{\"text\": \"We left.\"}",
    );
    assert_eq!(lines.placed(), ["1 It ran.", "5 We left."]);
    assert_eq!(lines.problems(), [("bad-row", 2), ("bad-row", 3), ("left-out", 4)]);
    assert_eq!(read("[{\"text\": \"It ran.\"},\n").problems(), [("bad-row", 2)]);
}

#[test]
fn the_column_of_text_is_evident_or_must_be_named() {
    let two = "question,answer\nDid the ice melt?,It melted at once.\nDid we leave?,We left at noon.\n";
    check_refused(two, "`question`, `answer`; name one with --text-column");
    let with = |text: &str, column: &str| {
        read_in(&folder(&[("a", text)]), "a", &options(&[&format!("text={column}")])).unwrap()
    };
    assert_eq!(with(two, "Answer").texts(), ["It melted at once.", "We left at noon."]);
    assert_eq!(with(two, "1").texts(), ["Did the ice melt?", "Did we leave?"]);
    assert!(
        with(two, "reply")
            .dialect()
            .contains("no column `reply`; --text-column can name `question`, `answer`")
    );
    assert_eq!(with("said\nIt melted.\nYes, it did.\n", "said").texts(), ["It melted.", "Yes, it did."]);
    check("text\nIt melted.\n\"Yes, it did.\"\n", &["2 It melted.", "3 Yes, it did."]);
    assert_eq!(read("title,text\nThe ice has gone.,It melted at once.\n").problems(), [("guess", 1)]);
    assert_eq!(read("1\tIt melted at once.\n2\tWe left.\n").problems(), [("guess", 1)]);
    assert_eq!(read("id,text\n7,It ran.\n7,It fell.\n").values("document"), ["7", "7 (row 2)"]);
    assert_eq!(
        read("id,text\n1,The/DT ice/NN has/VBZ melted/VBN\n").tagged(),
        ["The/DT ice/NN has/VBZ melted/VBN"]
    );
}

#[test]
fn a_table_of_tokens_goes_to_its_reader() {
    let rows = read("word,tag\nIt,PRP\nmelted,VBD\n\",\",\",\"\nslowly,RB\n");
    assert_eq!(
        (rows.tagged(), rows.sentences[0].place.line),
        (vec!["It/PRP melted/VBD ,/, slowly/RB".into()], 2)
    );
}

#[test]
fn folders_skip_tables_unless_a_column_is_named() {
    let root = folder(&[
        ("a.txt", b"It melted.".to_vec()),
        ("b.csv", b"id,text\n1,It ran.\n".to_vec()),
        ("c.jsonl.gz", gzip(b"{\"text\": \"It fell.\"}")),
        ("d.tsv", b"id\ttext\n1\tIt rose.\n".to_vec()),
        ("e.xlsx", workbook(&[("A", &[&["text"], &["It sank."]])])),
        ("f.tsv", b"It\tPRP\nfroze\tVBD\n".to_vec()),
    ]);
    let plain = read_in(&root, "", &options(&[])).unwrap();
    assert_eq!(
        (plain.texts(), plain.catalogue.skipped.len()),
        (vec!["It melted.".into(), "It froze".into()], 4)
    );
    assert_eq!(read_in(&root, "", &options(&["text=text"])).unwrap().sentences.len(), 6);
    assert_eq!(read_in(&root, "*.csv", &options(&[])).unwrap().texts(), ["It ran."]);
}

#[test]
fn a_list_in_a_cell_is_its_items() {
    for list in [
        "['We', 'don\\'t', \"\"row\"\", '.']",
        "['We' \"\"don't\"\" 'row' '.']",
        "c(\"\"We\"\", \"\"don't row .\"\")",
    ] {
        let texts = read(format!("id,text\n1,\"{list}\"\n")).texts();
        assert_eq!(texts.join(" "), "We don't row .", "{list}");
    }
    check("id,text\n1,\"['it sank fast', 'we swam home']\"\n", &["2 it sank fast", "2 we swam home"]);
    check("id,text\n1,[laughs] It sank [twice]\n", &["2 [laughs] It sank [twice]"]);
}

#[test]
fn records_inside_records_are_rows() {
    let talk = |key: &str| {
        format!(
            r#"{{"year": 1990, "turns": [{{"who": "a", "{key}": "It sank at once."}}, {{"who": "b", "{key}": "We swam."}}]}}"#
        )
    };
    let deep = format!(r#"{{"page": {{"n": 1}}, "talks": [{}]}}"#, talk("text"));
    for (line, settings) in [
        (talk("content"), &[][..]),
        (talk("value"), &[]),
        (talk("value"), &["text=value"]),
        (talk("value"), &["text=turns.value"]),
        (deep, &[]),
    ] {
        let read = read_in(&folder(&[("a", format!("{line}\n{line}\n"))]), "a", &options(settings)).unwrap();
        assert_eq!(read.texts(), ["It sank at once.", "We swam."].repeat(2), "{line}");
        assert_eq!(read.values("year"), ["1990"; 4]);
    }
    let tagged = r#"{"abstract": "It sank at once in the bay.", "names": [{"text": "the bay"}]}"#;
    assert_eq!(read(format!("{tagged}\n{tagged}\n")).texts(), ["It sank at once in the bay."; 2]);
}

#[test]
fn a_transcript_keeps_its_first_turn() {
    let talk = read("A:\twe sold the boat\nB:\tit sank\nA:\tso it did\n");
    assert_eq!((talk.texts().len(), talk.values("speaker")), (3, vec!["A", "B", "A"]));
    let root = folder(&[("a", "Mother\twe sold it\nChild\tit sank\nMother\tso it did\n")]);
    assert_eq!(read_in(&root, "a", &options(&["text=2"])).unwrap().texts().len(), 3);
}

#[test]
fn a_sentence_that_each_token_repeats_is_read_once() {
    let rows =
        [(1, "It", "It sank."), (1, "sank", "It sank."), (2, "It", "It sank."), (2, "sank", "It sank.")];
    let rows = rows.map(|(number, token, text)| format!("d,{number},{token},{text}\n"));
    let read = read(format!("doc_id,sentence_id,token,sentence\n{}", rows.concat()));
    assert_eq!(
        (read.placed(), read.values("document")),
        (vec!["2 It sank.".into(), "4 It sank.".into()], vec!["d"; 2])
    );
    assert_eq!(read.problems(), [("guess", 1)]);
}

#[test]
fn one_table_in_two_makes_is_read_once() {
    let root = folder(&[
        ("a.csv", "id,text\n1,It sank.\n"),
        ("a.jsonl", r#"{"text": "It sank."}"#),
        ("a.tsv", "id\ttext\n1\tIt rose.\n"),
    ]);
    assert_eq!(
        read_in(&root, "", &options(&["text=text"])).unwrap().values("file"),
        ["in/a.jsonl", "in/a.tsv"]
    );
}

fn read_column(text: impl AsRef<[u8]>, column: &str) -> Read {
    read_in(&folder(&[("a", text)]), "a", &options(&[&format!("text={column}")])).unwrap()
}

#[test]
fn every_list_with_the_key_of_the_text_is_read() {
    for key in ["text", "said"] {
        let splits = r#"{"dev": [{"KEY": "It sank."}],
            "note": "no [{ \" list", "people": [{"name": "Ann Lee"}, {"age": 3}],
            "train": [{"KEY": "We swam to the shore."}, {"KEY": "It rose at once."}],
            "quoted": {"posts": [{"KEY": "We left."}], "KEY": "It fell."},
            "test": [{"KEY": "It froze."}]}"#;
        let read = read(splits.replace("KEY", key));
        assert_eq!(
            read.placed(),
            ["1 It sank.", "3 We swam to the shore.", "3 It rose at once.", "5 It froze."]
        );
        let notes = [("guess", 1), ("guess", 5), ("left-out", 2), ("left-out", 4), ("left-out", 4)];
        assert_eq!(read.problems()[usize::from(key == "said")..], notes);
    }
    let long = [r#"{"text": "It sank."}"#; 5_000].join(",");
    let object = format!(r#"{{"train": [{long}], "test": [{{"text": "It rose."}}]}}"#);
    assert_eq!(read(&object).texts()[4_999..], ["It sank.", "It rose."]);
    assert_eq!(read(format!("{object}\n{object}\n")).problems(), [("guess", 1), ("bad-row", 2)]);
    for other in [r#""paragraphs": [{"text": "It sank."}]"#, r#""names": [{"text": "It sank", "type": "X"}]"#]
    {
        let twice = read(format!(
            r#"{{"cues": [{{"text": "It sank."}}, {{"text": "We swam to the shore."}}], {other}}}"#
        ));
        assert_eq!((twice.sentences.len(), twice.problems()), (2, vec![("left-out", 1)]), "{other}");
    }
    let labelled = read(r#"{"labels": [{"text": "sad"}], "posts": [{"text": "It sank at once."}]}"#);
    assert_eq!((labelled.sentences.len(), labelled.problems()), (1, vec![("left-out", 1)]));
    let people =
        r#"{"people": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}], "posts": [{"said": "It sank."}]}"#;
    assert_eq!(read_column(people, "said").texts(), ["It sank."]);
}

#[test]
fn replies_are_rows_and_other_inner_text_is_counted() {
    for key in ["body", "said"] {
        let thread = r#"[{"by": "a", "KEY": "It sank.", "replies": [
            {"by": "b", "KEY": "It sank.", "replies": [{"KEY": "We swam."}]}]}, {"by": "c", "KEY": "It rose."}]"#;
        let read = read(thread.replace("KEY", key));
        assert_eq!(read.texts(), ["It sank.", "It sank.", "We swam.", "It rose."]);
        assert_eq!(read.values("by"), ["a", "b", "", "c"]);
    }
    let post = r#"{"text": "It sank. We swam.", "segments": [{"text": "It sank."}, {"text": " We swam."}],
        "labels": [{"text": "sad"}], "edits": [{"text": "It rose."}, {"text": "It fell."}],
        "comments": [{"body": "We left."}]}"#;
    let post = read(post);
    assert_eq!(post.texts(), ["It sank.", "We swam."]);
    assert_eq!(post.problems(), [("left-out", 1); 3]);

    let posts = r#"{"comments": [{"text": "It sank."}], "drafts": [{"text": "It ran."}]}
{"text": "It rose.", "comments": [{"text": "We swam."}]}"#;
    check(posts, &["1 It sank.", "2 It rose.", "2 We swam."]);
    assert_eq!(read(posts).problems(), [("guess", 2), ("left-out", 1)]);
    assert_eq!(read(posts.replace("comments", "turns")).problems(), [("left-out", 1), ("left-out", 2)]);
}

#[test]
fn exports_of_sites_and_apps_are_read() {
    let chat = r#"{"name": "Us", "messages": [
        {"text": [{"type": "bold", "text": "It sank."}], "text_entities": [{"type": "bold", "text": "It sank."}]},
        {"text": ["We ", {"type": "italic", "text": "sold"}, " the boat."]}]}"#;
    check(chat, &["2 It sank.", "3 We sold the boat."]);
    assert_eq!(read(chat).problems(), []);

    let blocks =
        r#"[{"content": [{"type": "plain", "text": "It sank"}, {"type": "plain", "text": "We swam"}]}]"#;
    assert_eq!(read(blocks).texts(), ["It sank", "We swam"]);

    let listing = |things: &str| format!(r#"{{"kind": "Listing", "data": {{"children": [{things}]}}}}"#);
    let thing = |body, replies: &str| {
        format!(r#"{{"kind": "t1", "data": {{"body": "{body}", "replies": {replies}}}}}"#)
    };
    let first = thing("It sank.", &listing(&thing("We swam.", "\"\"")));
    let thread = listing(&format!("{first}, {}", thing("It rose.", "\"\"")));
    for text in [format!("[{thread}]"), thread] {
        assert_eq!(read(&text).texts(), ["It sank.", "We swam.", "It rose."]);
    }

    for comment in ["// exported today", "# exported today"] {
        check(format!("{comment}\n[{{\"text\": \"It sank.\"}}]"), &["2 It sank."]);
    }

    let tweets = "window.YTD.tweets.part0 = [\n{\"tweet\": {\"full_text\": \"It sank at once.\"}}]";
    check(tweets, &["2 It sank at once."]);
    assert_eq!(read_column(tweets, "full_text").texts(), ["It sank at once."]);
}

#[test]
fn a_list_in_a_record_is_tokens_or_sentences() {
    let tokens = |list: &str| read_column(format!("{{\"id\": 1, \"tokens\": {list}}}"), "tokens");
    assert_eq!(tokens(r#"["We", "left", "New York", "."]"#).texts(), ["We left New York ."]);
    assert_eq!(tokens(r#"["no", "ok", "I broke it"]"#).texts(), ["no", "ok", "I broke it"]);
    assert_eq!(tokens(r#"["it sank", "we swam"]"#).texts(), ["it sank", "we swam"]);
    assert_eq!(tokens(r#"[["it", "sank"], [], ["we", "swam"]]"#).texts(), ["it sank", "we swam"]);
    let pairs = r#"[[["The", "DT"], ["ice", "NN"], ["has", "VBZ"], ["melted", "VBN"]]]"#;
    assert_eq!(tokens(pairs).tagged(), ["The/DT ice/NN has/VBZ melted/VBN"]);
}

#[test]
fn the_headers_of_surveys_are_not_text() {
    let ids = r#""{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}""#;
    let (header, answers) =
        ("ResponseId,Q1\nResponse ID,Say what you saw.\n", "R_1,It sank.\nR_2,We swam.\n");
    let export = format!("{header}{ids}\n{answers}");
    let once = read_column(&export, "Q1");
    assert_eq!(once.placed(), ["4 It sank.", "5 We swam."]);
    assert_eq!(once.problems(), [("left-out", 2), ("left-out", 3)]);
    assert_eq!(read_column(export.repeat(2), "Q1").texts(), ["It sank.", "We swam."].repeat(2));
    assert_eq!(read_column(format!("{header}{answers}"), "Q1").placed(), ["3 It sank.", "4 We swam."]);

    let form = read("Timestamp,Say what you saw.,Group\n2024/05/01 9:00:00 AM,It sank at once.,a\n");
    assert_eq!((form.placed(), form.values("group")), (vec!["2 It sank at once.".into()], vec!["a"]));
    let aged = read_column("Age\tSay what you saw.\n20\tIt sank.\n31\tWe swam.\n", "2");
    assert_eq!((aged.values("age"), aged.problems()), (vec!["20", "31"], vec![("guess", 1)]));
    assert_eq!(read_column("NA\tIt rose.\n20\tIt sank.\n31\tWe swam.\n", "2").texts().len(), 3);
}

#[test]
fn a_merged_cell_labels_each_of_its_rows_and_its_text_counts_once() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let (sheet, plain) = (book.add_worksheet(), rust_xlsxwriter::Format::new());
    sheet.write_row(0, 0, ["group", "text", "coder"]).unwrap();
    sheet.merge_range(1, 0, 2, 0, "a", &plain).unwrap();
    sheet.write_column(1, 1, ["It sank.", "We swam."]).unwrap();
    sheet.merge_range(3, 1, 4, 1, "It rose.", &plain).unwrap();
    sheet.write_column(3, 2, ["x", "y"]).unwrap();
    let read = read(book.save_to_buffer().unwrap());
    assert_eq!(read.placed(), ["2 It sank.", "3 We swam.", "4 It rose."]);
    assert_eq!(read.values("group"), ["a", "a", ""]);
}

#[test]
fn the_copies_of_a_merged_cell_are_charged_to_the_workbook() {
    let ods = |label: &str, rows: u32| {
        let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
        let row = |cells: String| format!("<table:table-row>{cells}</table:table-row>");
        let tall = cell(label).replacen('>', &format!(" table:number-rows-spanned=\"{}\">", rows + 1), 1);
        let below = row(cell("") + &cell("We swam."));
        let below = below.replacen('>', &format!(" table:number-rows-repeated=\"{rows}\">"), 1);
        let rows = [row(cell("group") + &cell("text")), row(tall + &cell("It sank.")), below].concat();
        let content = format!("<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>");
        zip(&[("mimetype", b""), ("opendocument.spreadsheet", b""), ("content.xml", content.as_bytes())])
    };
    assert_eq!(read(ods("a", 2)).values("group"), ["a"; 3]);
    check_refused(ods(&"a".repeat(30_000), 50_000), "expands past the limit");
}

#[test]
fn sheets_are_read_together_whatever_the_case_of_their_headings() {
    let read = read(workbook(&[
        ("A", &[&["text"], &["It sank."]]),
        ("B", &[&["Text"], &["We swam."]]),
        ("C", &[&["body"], &["It rose."]]),
    ]));
    assert_eq!(read.texts(), ["It sank.", "We swam."]);
    let notes = Vec::from_iter(read.reading.problems.listed().iter().map(|problem| &*problem.message));
    assert_eq!(notes, ["`C` is a sheet whose text is headed `body`, not `text`; head them alike"]);
}

#[test]
fn equal_answers_are_merged_only_where_the_words_go_through_them() {
    let count = |rows: [&str; 4]| {
        let read =
            read(format!("participant,word,text\n{}", rows.map(|row| format!("{row},It sank.\n")).concat()));
        (read.sentences.len(), read.problems().len())
    };
    assert_eq!(count(["1,sink", "2,sink", "3,sink", "4,sink"]), (4, 0));
    assert_eq!(count(["1,sank", "2,sank", "3,sank", "4,sank"]), (4, 0));
    assert_eq!(count(["1,sink", "1,dive", "2,sink", "2,dive"]), (4, 1));
    assert_eq!(count(["1,it", "1,sank", "2,it", "2,sank"]), (2, 1));
    assert_eq!(read("token_id,text\nw1,It sank.\nw2,It sank.\nw3,It sank.\n").texts(), ["It sank."]);
}

#[test]
fn a_sentence_runs_over_timed_cues() {
    let cues = "start\tend\tspeaker\ttext\n0\t900\t1\tThen we sold\n900\t2000\t1\tthe boat to\n2000\t2900\t1\tAnn.\n\
                3000\t3900\t1\tIt sank\n4000\t4900\t2\tso we swam\n20000\t20900\t2\tand left.\n";
    check(cues, &["2 Then we sold the boat to Ann.", "5 It sank", "6 so we swam", "7 and left."]);
    assert_eq!(
        (read(cues).values("speaker"), read(cues).problems()),
        (vec!["1", "1", "2", "2"], vec![("guess", 1)])
    );
    let bare = read("start,end,text\n0.0,1.5,we sold the boat\n1.5,2.5,it sank\n");
    assert_eq!((bare.sentences.len(), bare.problems()), (2, vec![("guess", 1)]));
    for trials in ["0,4,it sank\n6,10,we swam\n12,16,we left.\n", "0,4,it sank\n4,8,we swam\n8,12,did it?\n"]
    {
        assert_eq!(read(format!("start,end,text\n{trials}")).sentences.len(), 3, "{trials}");
    }
    let whole = read("start,end,text\n0.0,1.5,We sold the boat\n1.5,2.5,It sank.\n");
    assert_eq!((whole.sentences.len(), whole.problems()), (2, vec![]));
}

#[test]
fn rows_that_name_one_document_belong_to_it() {
    for heading in ["document", "doc_id"] {
        let read =
            read(format!("id,{heading},text\n1,a,It ran.\n2,a,It fell.\n3,b,It rose.\n4,a,It sank.\n"));
        let documents = Vec::from_iter(read.sentences.iter().map(|sentence| &*sentence.document));
        assert_eq!(documents, ["a", "a", "a", "b"]);
        assert_eq!(read.values("id"), ["1", "2", "4", "3"]);
    }
}
