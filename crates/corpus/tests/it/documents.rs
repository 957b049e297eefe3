//! Word, OpenDocument, EPUB, concordances and the user's converter.

use diathesis_corpus::{Converter, ReadOptions};

use crate::support::{check, check_refused, folder, read, read_in, zip};

fn docx(body: &str) -> Vec<u8> {
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", document.as_bytes())])
}

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

fn paragraphs(texts: &[&str]) -> Vec<u8> {
    docx(&String::from_iter(texts.iter().map(|text| format!("<w:p>{}</w:p>", run(text)))))
}

fn odt(body: &str) -> Vec<u8> {
    let content =
        format!("<office:document-content><office:text>{body}</office:text></office:document-content>");
    zip(&[("mimetype", b"application/vnd.oasis.opendocument.text"), ("content.xml", content.as_bytes())])
}

#[test]
fn word_reads_with_its_changes_accepted_and_without_its_notes() {
    check(
        paragraphs(&["My Summer", "", "Tom &amp; I left. It sank."]),
        &["1 My Summer", "2 Tom & I left.", "2 It sank."],
    );

    let deleted = "<w:del><w:r><w:delText>broke</w:delText></w:r></w:del>";
    let hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>never </w:t></w:r>";
    let mark = r#"<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>12</w:t></w:r><w:r><w:footnoteReference/></w:r>"#;
    let field = "<w:r><w:instrText>REF x</w:instrText></w:r>";
    let boxed = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("It fell."));
    let boxed = format!("<w:r><mc:Choice>{boxed}</mc:Choice><mc:Fallback>{boxed}</mc:Fallback></w:r>");
    let (she, gave, me, kite) = (run("She "), run("ga") + &run("ve"), run(" me"), run(" a kite."));
    let file = docx(&format!(
        "<w:p><w:pPr><w:pStyle w:val=\"TOC1\"/></w:pPr>{kite}</w:p>\
         <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{she}{hidden}{deleted}<w:ins>{gave}</w:ins></w:p>\
         <w:p><w:moveFrom>{she}</w:moveFrom>{me}{mark}{boxed}{field}{kite}</w:p>\
         <w:tbl><w:tr><w:tc><w:p>{}</w:p></w:tc><w:tc><w:p>{}</w:p></w:tc></w:tr></w:tbl>",
        run("Ice melts"),
        run("Butter") + "<w:r><w:br/></w:r>" + &run("melts"),
    ));
    check(&file, &["1 It fell.", "2 She gave me a kite.", "3 Ice melts", "4 Butter melts"]);
    assert_eq!(read(&file).problems(), [("left-out", 1); 4]);
}

#[test]
fn open_document_reads_as_word_does() {
    let note =
        "<text:note><text:note-citation>1</text:note-citation><text:p>He broke it.</text:p></text:note>";
    let file = odt(&format!(
        "<text:tracked-changes><text:deletion><text:p>It broke.</text:p></text:deletion></text:tracked-changes>\
         <text:h>My Summer</text:h><text:p>She <text:span>gave</text:span>{note}<text:s/>me\na kite.\
         <office:annotation><text:p>Say more.</text:p></office:annotation></text:p>"
    ));
    check(&file, &["1 My Summer", "2 She gave me a kite."]);
    assert_eq!(read(&file).problems().len(), 3);
}

fn epub(encryption: &str) -> Vec<u8> {
    let book = r#"<package><dc:title>Kites</dc:title><item id="n" href="nav.xhtml" properties="nav"/>
        <item id="a" href="text/a%20b.xhtml"/><item id="z" href="../z.xhtml"/>
        <itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></package>"#;
    let noted = r#"<title>Two</title><p>It<a epub:type="noteref">1</a> <span epub:type="pagebreak">9</span>fell.</p>
        <aside epub:type="footnote"><p>He broke it.</p></aside>"#;
    zip(&[
        ("mimetype", b"application/epub+zip"),
        ("META-INF/container.xml", br#"<rootfile full-path="book/content.opf"/>"#),
        ("META-INF/encryption.xml", encryption.as_bytes()),
        ("book/content.opf", book.as_bytes()),
        ("book/nav.xhtml", b"<p>Go on.</p>"),
        ("book/text/a b.xhtml", noted.as_bytes()),
        ("z.xhtml", b"<title/><p>It rose.</p>"),
    ])
}

#[test]
fn an_e_book_reads_in_the_order_of_its_spine() {
    let file = epub(r#"<enc:CipherReference URI="book/font.otf"/>"#);
    check(&file, &["1 It rose.", "2 It fell."]);
    assert_eq!(read(&file).values("title"), ["Kites"; 2]);
    check_refused(epub(r#"<enc:CipherReference URI="z.xhtml"/>"#), "locked by DRM");
}

#[test]
fn a_document_may_hold_what_a_plain_file_does() {
    let tagged = read(paragraphs(&["The/DT ice/NN melted/VBD ./.", "She/PRP broke/VBD it/PRP ./."]));
    assert_eq!(tagged.dialect(), "tagged penn");
    let marker = |which| format!("*** {which} OF THE PROJECT GUTENBERG EBOOK ICE ***");
    check(paragraphs(&["Read on.", &marker("START"), "It sank.", &marker("END")]), &["3 It sank."]);
}

#[test]
fn a_damaged_or_unknown_document_is_refused_by_name() {
    let whole = paragraphs(&["It sank."]);
    let root =
        folder(&[("a.docx", &whole[..whole.len() - 30]), ("b.docx", &whole), ("~$b.docx", &b"lock"[..])]);
    let both = read_in(&root, "", &ReadOptions::default()).unwrap();
    assert_eq!((both.texts(), both.problems()), (vec!["It sank.".to_owned()], vec![("unread-file", 1)]));
    check_refused(docx("<w:p><w:r>"), "damaged or cut short");
    check_refused(zip(&[("[Content_Types].xml", b""), ("ppt/presentation.xml", b"")]), "--pre");
    check_refused(docx(&"<w:p>".repeat(600)), "limit of 500 levels");
}

#[test]
fn documents_that_describe_a_corpus_are_no_part_of_it() {
    let (essay, texts) =
        (paragraphs(&["It sank."]), |root| read_in(&root, "", &ReadOptions::default()).unwrap().texts());
    let tagged = b"The/DT ice/NN melted/VBD ./.".to_vec();
    assert_eq!(texts(folder(&[("a.pos", &tagged), ("tags.docx", &essay)])), ["The ice melted ."]);
    let plain = b"It rose.".to_vec();
    let files = [
        ("a.txt", &plain),
        ("b.docx", &essay),
        ("b.txt", &b"It sank.".to_vec()),
        ("User manual.docx", &essay),
    ];
    assert_eq!(texts(folder(&files)), ["It rose.", "It sank."]);
}

#[test]
fn a_concordance_gives_the_sentence_of_each_key_once() {
    let file = "Reference,Left,KWIC,Right\n\
                a,of the town. My aunt,gave,me a bicycle. Then she broke\n\
                b,</s><s> He,gave,me a kite and I gave it\n\
                b,<s> He gave me a kite and I,gave,it to Ann </s><s> We left\n\
                c,,Give,it back.\n";
    check(
        file,
        &["2 My aunt gave me a bicycle.", "3 He gave me a kite and I gave it to Ann", "5 Give it back."],
    );
    assert_eq!(read(file).values("reference"), ["a", "b", "c"]);
    assert_eq!(read(file).values("left"), [""; 3]);
    check(
        "Right, KWIC, Left\nme a kite., gave, Then he\nit to Ann., gave, So I\n",
        &["2 Then he gave me a kite.", "3 So I gave it to Ann."],
    );
    let bare = "1\tLast year my aunt\tgave\tme a bicycle.\ta.txt\n2\tIn return he\tgave\tme a kite.\tb.txt\n";
    check(bare, &["1 Last year my aunt gave me a bicycle.", "2 In return he gave me a kite."]);
}

#[test]
fn a_converter_gets_each_file_and_its_failure_is_told() {
    let root = folder(&[("a b;.rtf", "Ice froze.".into()), ("c.zip", zip(&[("d.rtf", b"It froze.")]))]);
    let with = |command: &str| {
        let mut options = ReadOptions::default();
        options.pre = Some(command.parse().unwrap());
        let read = read_in(&root, "", &options).map_err(|error| error.to_string())?;
        read.catalogue.require_sentences("in", &read.reading).map_err(|error| error.to_string())?;
        Ok::<_, String>(read.texts())
    };
    for command in
        ["sed s/froze/melted/", "sed -e s/froze/melted/ {} /dev/null", "sh -c 'sed s/froze/melted/'"]
    {
        assert_eq!(with(command).unwrap(), ["Ice melted.", "It melted."]);
        let converter: Converter = command.parse().unwrap();
        assert_eq!(converter.to_string().parse(), Ok(converter));
    }
    assert!(with("sh -c 'cat; echo no licence >&2; exit 3'").unwrap_err().contains("no licence"));
    assert!(with("true").unwrap_err().contains("standard output"));
    assert!(with("no-such-converter").unwrap_err().contains("does not start"));
    assert!(with("yes").unwrap_err().contains("limit"));
    assert!("cat | wc".parse::<Converter>().is_err());
}
