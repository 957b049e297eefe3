//! Filters, groups, and a sheet of metadata.

use std::sync::atomic::{AtomicUsize, Ordering};

use diathesis_corpus::{
    Catalogue, CorpusError, GroupWords, Origin, Overrides, Scan, Scanner, Survey, VerbFilter, parse,
};
use tempfile::TempDir;

use crate::support::{discover, folder, options, read_in, repeats, unpacked, workbook};

const POSTS: &str = "id,year,forum,text\n1,2019,food,It melted at once.\n2,2020,food,We left.\n3,2020,home,She melted wax.\n4,,home,Go now.\n";

fn words(groups: &GroupWords) -> Vec<String> {
    groups.iter().map(|(values, words)| format!("{} {words}", values.join("+"))).collect()
}

#[test]
fn filters_keep_one_value_of_each_key() {
    let root = folder(&[("news/posts.csv", POSTS)]);
    let check = |filters: &[&str], expect: &[&str], words: u64| {
        let read = read_in(&root, "", &options(&[filters, &["text=text"]].concat())).unwrap();
        assert_eq!(
            (read.values("id"), read.reading.total(|file| file.words)),
            (expect.to_vec(), words),
            "{filters:?}"
        );
    };
    check(&["YEAR=2020"], &["2", "3"], 5);
    check(&["year=2019", "year=2020", "forum=food"], &["1", "2"], 6);
    check(&["year="], &["4"], 2);
    check(&["document=3", "genre=news", "file=posts"], &["3"], 3);
}

#[test]
fn a_key_or_value_that_nothing_has_is_named() {
    let root = folder(&[("posts.csv", POSTS)]);
    let survey = |filters: &[&str]| read_in(&root, "posts.csv", &options(filters)).unwrap().survey;
    let error = |filters: &[&str]| survey(filters).require_keys().unwrap_err().to_string();
    assert!(
        error(&["yr=2020"]).contains("`yr`; its keys are document, file, forum, genre, id, language, year")
    );
    assert_eq!(error(&["year=1990"]), "no sentence has year=1990: year is 2019, 2020");
    assert_eq!(
        survey(&["year=1990", "year=2019"]).notes(),
        ["no sentence has year=1990: year is 2019, 2020"]
    );
    assert_eq!(survey(&[]).keys().find(|key| key.name == "forum").unwrap().values, ["food", "home"]);
}

#[test]
fn groups_count_the_words_that_the_verb_filter_drops_but_not_repeats() {
    let root = folder(&[("a.csv", POSTS), ("b.csv", POSTS)]);
    let options = options(&["text=text", "year=2020", "year="]);
    let sources =
        Catalogue::discover(&[("in".into(), root.path().into())], &[], &options, &|| false).unwrap().sources;
    let (verbs, keys) = (VerbFilter::new(["melt"]), ["forum".to_owned(), "year".to_owned()]);
    let scanner =
        Scanner::new(Scan { dedupe: true, verbs: Some(&verbs), ..Scan::default() }, &options).unwrap();
    let mut kept = 0;
    let count = |sentences: usize| {
        kept += sentences;
        Ok(())
    };
    let scanned = scanner.by(&keys).run(&sources, |batch| Ok::<_, CorpusError>(batch.len()), count).unwrap();
    let expect = ["food+2020 2", "home+ 2", "home+2020 3"];
    assert_eq!((kept, words(scanned.survey.group_words())), (1, expect.map(String::from).into()));

    let (mut shards, mut prints) = (Vec::new(), Vec::new());
    parse(&sources, Overrides::default(), &options, &mut |shard, print| {
        shards.push(unpacked(&shard));
        prints.push(print);
        Ok(())
    })
    .unwrap();
    assert_eq!(
        words(&shards[0].group_words(&repeats(&prints, |_| 0).0[0], &keys, |_| Origin::default())),
        expect
    );
}

fn corpus(sheet: impl AsRef<[u8]>) -> (TempDir, diathesis_corpus::ReadOptions) {
    let root = folder(&[
        ("c/a.txt", &b"It melted."[..]),
        ("c/old/b.txt", b"It froze."),
        ("c/wiki", b"<doc id=\"7\">\nIt ran.\n</doc>\n<doc id=\"8\">\nIt fell.\n</doc>"),
        ("c/z.cha", b"@Begin\n*CHI:\tit broke .\n"),
        ("c/sheet", sheet.as_ref()),
    ]);
    let mut options = options(&[]);
    options.metadata = Some(root.path().join("c/sheet"));
    (root, options)
}

#[test]
fn a_sheet_is_joined_by_file_document_or_any_key() {
    let check = |sheet: &[u8], expect: [&str; 5]| {
        let (root, options) = corpus(sheet);
        let read = read_in(&root, "c", &options).unwrap();
        assert_eq!(read.values("year"), expect, "{}", String::from_utf8_lossy(sheet));
        read.survey.require_keys().unwrap();
    };
    check(b"file,year\na.txt,1990\nold/b.txt,1800\n", ["1990", "1800", "", "", ""]);
    check(
        b"My texts\n\nYear;File name\r\n1990;A\r\n1800;C:\\data\\old\\b.txt\r\n",
        ["1990", "1800", "", "", ""],
    );
    check(b"id\tyear\tessay\n7\t1990\ta.txt\n8\t1800\tb.txt\n", ["1990", "1800", "", "", ""]);
    check(b"document,year\n8,2001\na,1990\n", ["1990", "", "", "2001", ""]);
    check(b"file,doc_id,year\nwiki,7,2000\nwiki,8,2001\n", ["", "", "2000", "2001", ""]);
    check(b"speaker,year\nCHI,1985\n", ["", "", "", "", "1985"]);
    check(&workbook(&[("A", &[&["file", "year"], &["b", "1800"]])]), ["", "1800", "", "", ""]);
}

#[test]
fn what_a_sheet_leaves_unmatched_is_shown_however_the_files_are_divided() {
    let (root, options) = corpus("document,year\na,1990\n8,2001\nlost,1700\n");
    let read = read_in(&root, "c", &options).unwrap();
    let notes = read.survey.notes();
    assert!(notes[0].ends_with("no file or document matches 1 of its 3 rows: `lost` (line 4)"), "{notes:?}");
    assert!(
        notes[1].ends_with("no row for 3 sentences in 3 files: in/old/b.txt, in/wiki (`7`), in/z.cha"),
        "{notes:?}"
    );
    let mut merged = Survey::default();
    for sources in read.catalogue.sources.chunks(1) {
        merged
            .merge(parse(sources, Overrides::default(), &options, &mut |_, _| Ok(())).unwrap().survey)
            .unwrap();
    }
    assert_eq!(merged.notes(), notes);
}

#[test]
fn a_sheet_that_cannot_be_joined_is_refused() {
    for (sheet, cause) in [
        ("file,year\na,1990\nA,1991\n", "lines 2 and 3 both describe `A`"),
        ("file,year\nx,1990\n", "no row matches a file or document: its column `file` has `x` (line 2)"),
        ("file\na\n", "it needs a header"),
        ("file,year\na,1990,x\nb,1991\nc,1992\n", "line 2: this row has 3 cells"),
    ] {
        let (root, options) = corpus(sheet);
        let error = read_in(&root, "c", &options).and_then(|read| read.survey.require_keys()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_scan_stops_when_it_is_cancelled() {
    let root = folder(&Vec::from_iter(["a", "b", "c", "d"].map(|name| (name, "It melted."))));
    let (inputs, options) = ([("in".to_owned(), root.path().to_owned())], options(&[]));
    assert!(matches!(Catalogue::discover(&inputs, &[], &options, &|| true), Err(CorpusError::Cancelled)));
    let (sources, asked) = (discover(&inputs, &[]).unwrap().sources, AtomicUsize::new(0));
    let cancelled = || asked.fetch_add(1, Ordering::Relaxed) == 1;
    let scanned = Scanner::new(Scan::default(), &options).unwrap().cancelled_by(&cancelled).run(
        &sources,
        |_| Ok(()),
        Ok,
    );
    assert!(matches!(scanned, Err(CorpusError::Cancelled)) && asked.into_inner() == 2);
}

#[test]
fn a_sheet_that_is_not_utf8_is_in_the_named_encoding() {
    for sheet in [&b"file,place\na,caf\x8e\n"[..], "file,place\na,café\n".as_bytes()] {
        let (root, mut options) = corpus(sheet);
        options.encoding = Some("macintosh".parse().unwrap());
        assert_eq!(read_in(&root, "c", &options).unwrap().values("place")[0], "café");
    }
}

#[test]
fn a_sheet_replaces_a_sentences_keys_and_may_name_a_files_speakers() {
    let talk = "@Begin\n@Participants:\tCHI Child, MOT Mother\n*CHI:\tit sank .\n*MOT:\twe swam .\n";
    for (sheet, roles) in [
        ("speaker,role\nCHI,young\nMOT,old\n", ["young", "old"]),
        ("file,role\na.cha,any\n", ["any", "any"]),
        ("file,speaker,role\na.cha,CHI,young\na.cha,MOT,old\nb.cha,CHI,other\n", ["young", "old"]),
        ("file,speaker,role\na.cha,CHI,young\n", ["young", "Mother"]),
    ] {
        let (root, mut options) = (folder(&[("c/a.cha", talk), ("sheet.csv", sheet)]), options(&[]));
        options.metadata = Some(root.path().join("sheet.csv"));
        let read = read_in(&root, "c", &options).unwrap();
        assert_eq!(
            (read.values("role"), read.values("speaker")),
            (roles.into(), vec!["CHI", "MOT"]),
            "{sheet}"
        );
    }
}

#[test]
fn a_whole_number_is_one_value_however_it_is_written() {
    let root = folder(&[("a", "year,text\n1990,It sank.\n1990.0,It rose.\n1990.5,We swam.\n")]);
    for filter in ["year=1990", "year=1990.0"] {
        assert_eq!(read_in(&root, "a", &options(&[filter])).unwrap().values("year"), ["1990"; 2]);
    }
}

/// Reads the folder `c` with a sheet, and gives each sentence's `level`.
fn levels(files: &[(&str, &str)], sheet: &str) -> Result<String, CorpusError> {
    let (root, mut options) = (folder(&[files, &[("sheet.csv", sheet)]].concat()), options(&["text=text"]));
    options.metadata = Some(root.path().join("sheet.csv"));
    Ok(read_in(&root, "c", &options)?.values("level").join(","))
}

#[test]
fn a_file_is_joined_in_one_way_only() {
    let sheet = "author,level\n1,low\n2,mid\n3,high\n";
    let posts = "id,author,text\n1,3,It sank.\n2,9,It rose.\n3,,We swam.\n";
    assert_eq!(levels(&[("c/1.csv", posts)], sheet).unwrap(), "high,,");
    assert_eq!(levels(&[("c/1.csv", "id,text\n2,It sank.\n9,It rose.\n")], sheet).unwrap(), "mid,");

    assert_eq!(
        levels(&[("c/ann.xml", "<doc id='a1'>\nIt sank.\n</doc>\n")], "id,level\nann,low\n").unwrap(),
        "low"
    );

    // The second megabyte has no authors, and ids that the sheet has.
    let rows = |author: &str| format!("1,{author},It sank in the bay at once.\n").repeat(10_000);
    let large = format!("id,author,text\n{}{}2,,It rose.\n", rows("3"), rows(""));
    let error = levels(&[("c/a.csv", &large)], sheet).unwrap_err().to_string();
    assert!(error.contains("is joined by a key and another by the ids of its documents"), "{error}");
}

#[test]
fn a_sheet_may_describe_genres() {
    let sheet = "genre,level\nnews,high\nchat,low\n";
    let folders = [("c/chat/news.txt", "It sank."), ("c/news/a.txt", "It rose.")];
    assert_eq!(levels(&folders, sheet).unwrap(), "low,high");
    assert_eq!(levels(&[("c/chat.txt", "It sank."), ("c/news.txt", "It rose.")], sheet).unwrap(), "low,high");
}

#[test]
fn leading_zeros_count_only_where_they_tell_ids_apart() {
    let essays = [("c/001.txt", "It sank."), ("c/010.txt", "It rose."), ("c/100.txt", "We swam.")];
    for heading in ["id", "file"] {
        assert_eq!(levels(&essays, &format!("{heading},level\n1,a\n10,b\n100,c\n")).unwrap(), "a,b,c");
    }
    assert_eq!(levels(&essays, "id,level\n1,a\n01,b\n010,c\n10,d\n").unwrap(), ",c,");
    assert_eq!(levels(&[("c/a.csv", "id,text\n7,It sank.\n")], "id,level\n007,a\n").unwrap(), "a");
    let error = levels(&[essays[0], ("c/1.txt", "It rose.")], "id,level\n1,a\n").unwrap_err().to_string();
    assert!(error.contains("sheet.csv") && error.contains("one row fits both `001` and `1`"), "{error}");
}

#[test]
fn values_that_look_alike_are_one() {
    let texts = "author,time,text\nZoe\u{308},09:30:00,She broke the vase.\nZoë,10:00:00,He broke the cup.\n";
    let root = folder(&[("a.csv", texts), ("Zoe\u{308}/b.txt", "It sank.")]);
    for author in ["author=Zoë", "author=Zoe\u{308}"] {
        assert_eq!(read_in(&root, "a.csv", &options(&[author])).unwrap().values("author"), ["Zoë"; 2]);
    }
    assert_eq!(read_in(&root, "a.csv", &options(&["time=9:30"])).unwrap().texts(), ["She broke the vase."]);
    assert_eq!(read_in(&root, "Zoe\u{308}", &options(&["genre=Zoë"])).unwrap().texts(), ["It sank."]);
}
