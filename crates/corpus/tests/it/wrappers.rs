//! Text in web pages, TEI, subtitles, transcripts and the like.

use crate::support::{check, check_refused, read};

#[test]
fn a_page_gives_the_text_that_a_browser_shows() {
    let page = read(
        "<!DOCTYPE html>\n<html lang=en><head><title>Notes</title><meta name=author content='A &amp; B'>\n\
         <style>p { float: left }</style><script>if (a<b) paint('</p>');</script>\n\
         <body><nav><ul><li>Home<li>Search</ul></nav><h1>Winter</h1>\n\
         <p>She <em>mel</em>ted the\n\n  caf&eacute;'s butter.<sup class=reference>[1]</sup> We\nleft.\n\
         <!-- It froze. --><p>Roses grow<br>in June<br>They fade<div hidden>It broke.</div>\n\
         <table><tr><td>Ice<td>melts</table><pre><code>run(x)</code></pre><footer>Share it.</footer>",
    );
    assert_eq!(
        page.placed(),
        [
            "4 Winter",
            "5 She melted the café's butter.",
            "7 We left.",
            "9 Roses grow in June",
            "9 They fade",
            "10 Ice",
            "10 melts"
        ]
    );
    assert_eq!(page.problems(), [("left-out", 4), ("left-out", 7), ("left-out", 10), ("left-out", 10)]);
    assert_eq!(page.values("title")[0], "Notes");
    assert_eq!(page.values("author")[0], "A & B");
    assert!(page.sentences.is_sorted_by(|a, b| a.place < b.place));
}

#[test]
fn other_pages_read_alike() {
    check("<p>It melted.</p>\n<p>We <b>left</b>.</p>", &["1 It melted.", "2 We left."]);
    check(
        "<?xml version='1.0'?><html xmlns='x'><body><script src='a'/><P>It melted.</P></body></html>",
        &["1 It melted."],
    );
    check(b"<html><meta charset=macintosh><p>The caf\x8e closed.", &["1 The café closed."]);
    check("It melted.<br /><br />We left, as 1 < 2.", &["1 It melted.", "1 We left, as 1 < 2."]);
    check(
        "<html><pre>You may copy it.\n*** START OF THIS PROJECT GUTENBERG EBOOK ***</pre><p>It melted.\
         <section class='pg-boilerplate'><p>You may give it away.</section>",
        &["2 It melted."],
    );
    assert_eq!(read("<html><p>It ran.<nav>Home <p>It fell.").problems(), [("bad-xml", 1)]);
    check_refused(
        r#"<!doctype html><meta name="generator" content="diathesis"><p>It melted."#,
        "output of diathesis",
    );
}

const NOVEL: &str = r#"<?xml version="1.0"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="ENG1" xml:lang="en"><teiHeader>
<fileDesc><titleStmt><title>A Cold Day</title><author>Anon.</author></titleStmt>
<publicationStmt><p>We scanned it.</p><date when="2020"/></publicationStmt><sourceDesc>
<bibl type="digitalSource"><date>2004</date></bibl><bibl type="firstEdition"><date>May 1871</date></bibl>
</sourceDesc></fileDesc><profileDesc><textDesc><e:authorGender key="F"/></textDesc></profileDesc></teiHeader>
<text><front><div type="titlepage"><p>Printed here.</p></div></front><body><head>I</head>
<p>She <choice> <sic>meltd</sic> <corr>melted</corr> </choice> the<pb n="2"/><note>It <hi>runs</hi>.</note> but-
<lb break="no"/>ter &amp; <del>ate</del>left.</p>
<lg><l>The river</l><l>Froze.</l></lg>
<sp><speaker>Cook.</speaker><stage>She sits.</stage><p>It boils.</p></sp></body></text></TEI>"#;

#[test]
fn tei_gives_the_authors_words_and_its_header_gives_metadata() {
    let novel = read(NOVEL);
    assert_eq!(
        novel.placed(),
        ["7 I", "8 She melted the butter & left.", "10 The river Froze.", "11 It boils."]
    );
    for (key, value) in
        [("title", "A Cold Day"), ("year", "1871"), ("authorGender", "F"), ("document", "ENG1")]
    {
        assert_eq!(novel.values(key), [value; 4]);
    }
    assert_eq!(novel.values("speaker"), ["", "", "", "Cook"]);
    assert_eq!(novel.problems(), [("left-out", 7), ("left-out", 8), ("left-out", 9), ("left-out", 11)]);
}

#[test]
fn other_tei_reads_alike() {
    let text = |year| {
        format!(
            "<TEI><teiHeader><creation><date when='{year}-01'/></creation></teiHeader><text><u who='#a'>It ran.</u></text></TEI>\n"
        )
    };
    let corpus = read(format!("<teiCorpus><teiHeader/>\n{}{}</teiCorpus>", text(1900), text(1950)));
    assert_eq!((corpus.values("year"), corpus.values("speaker")), (vec!["1900", "1950"], vec!["a", "a"]));
    assert_eq!(corpus.values("document"), ["line 2", "line 3"]);
    check(
        "<!DOCTYPE TEI.2 [<!ENTITY a 'b'>]><TEI.2><text><p>It ran&mdash;far.</p></text></TEI.2>",
        &["1 It ran—far."],
    );
    check("<TEI><text><s><w>It</w><w>ran</w><pc>.</pc></s></text></TEI>", &["1 It ran."]);
    assert_eq!(read("<TEI><text>\n<p>It ran.</p>\n<p>It").problems(), [("bad-xml", 3)]);
}

#[test]
fn doc_elements_are_documents_with_their_attributes() {
    let wiki = read(
        "<doc id=\"12\" title=\"Ice &amp; snow\">\nIce\n\nIt melts if t > 0 & p < 1.\n</doc>\n<doc id=\"13\"\n title=\"Wax\">\nIt drips.\n</doc>\n",
    );
    assert_eq!(wiki.placed(), ["2 Ice", "4 It melts if t > 0 & p < 1.", "8 It drips."]);
    assert_eq!(wiki.values("title"), ["Ice & snow", "Ice & snow", "Wax"]);
    assert_eq!(wiki.values("document"), ["12", "12", "13"]);
    let news = read(
        "<DOC>\n<DOCNO> AP1 </DOCNO>\n<HEADLINE>\nIce melts\n</HEADLINE>\n<DATELINE>\nOSLO (AP)\n</DATELINE>\n\
         <TEXT>\n<P>\nThe glacier melted in\nthe spring.\n</P>\n</TEXT>\n</DOC>\n",
    );
    assert_eq!(news.placed(), ["4 Ice melts", "11 The glacier melted in the spring."]);
    assert_eq!((news.values("document"), news.values("dateline")[1]), (vec!["AP1"; 2], "OSLO (AP)"));
    let rooted = read(
        "<?xml version='1.0'?>\n<corpus><text id='a'><topic>food</topic><p><name>Al</name> ate.</p></text></corpus>",
    );
    assert_eq!((rooted.texts(), rooted.values("topic")), (vec!["Al ate.".into()], vec!["food"]));
    let tagged = read("<doc id=\"a\">\nThe/DT ice/NN has/VBZ now/RB melted/VBN ./.\n</doc>\n");
    assert_eq!(
        (tagged.dialect(), tagged.values("document"), tagged.problems()),
        ("tagged penn".into(), vec!["a"], vec![])
    );
}

#[test]
fn an_element_that_holds_text_does_so_however_short() {
    // By its speaker, by repeating, by a sentence in another document, and by its name.
    let turns = read("<doc>\n<say who='A'>it sank</say>\n<note>We swam.</note>\n</doc>");
    assert_eq!(turns.texts(), ["it sank", "We swam."]);
    assert_eq!(turns.values("speaker"), ["A", ""]);
    check(
        "<doc>\n<sms>ok</sms><sms>it sank lol</sms>\n<sms>we swam</sms>\n</doc>",
        &["2 ok", "2 it sank lol", "3 we swam"],
    );
    check(
        "<doc>\n<sms>it sank</sms>\n</doc>\n<doc>\n<sms>We swam.</sms>\n</doc>",
        &["2 it sank", "5 We swam."],
    );
    check("<doc>\n<sms>\nit <b>sank</b>\n</sms>\n<sms>ok</sms>\n</doc>", &["3 it sank", "5 ok"]);
    check("<doc>\n<sentence>it sank</sentence>\n</doc>", &["2 it sank"]);
    for verse in ["<l>The boat sank,</l>\n<l>and we swam.</l>", "<l>The boat sank,</l><l>and we swam.</l>"] {
        check(format!("<doc>\n{verse}\n</doc>"), &["2 The boat sank, and we swam."]);
    }
}

#[test]
fn names_and_times_stay_fields_though_they_repeat() {
    let message =
        |(from, time, text)| format!("<from>{from}</from>\n<time>{time}</time>\n<sms>{text}</sms>\n");
    let messages = [("Al Reed", "9:05", "it sank"), ("Bo", "9:20", "we all swam"), ("Bo", "9:40", "ok then")];
    let chat = read(format!("<doc>\n<title>A day out</title>\n{}</doc>", messages.map(message).concat()));
    assert_eq!(chat.texts(), ["it sank", "we all swam", "ok then"]);
    assert_eq!(chat.values("from"), ["Al Reed", "Bo", "Bo"]);
    assert_eq!((chat.values("title")[0], chat.problems()), ("A day out", vec![]));
    let firm = |name| format!("<doc>\n<firm>{name}</firm>\n<p>It sank.</p>\n</doc>\n");
    assert_eq!(
        read(firm("Acme Inc.") + &firm("Rolling Mills")).values("firm").last().unwrap(),
        &"Rolling Mills"
    );
    let doubtful = read("<doc>\n<status>out to lunch</status>\n<p>It sank.</p>\n</doc>");
    assert_eq!((doubtful.values("status"), doubtful.problems()), (vec!["out to lunch"], vec![("guess", 2)]));
}

#[test]
fn a_gutenberg_book_loses_its_wrapper() {
    let book = |start: &str, end: &str| {
        format!(
            "The Project Gutenberg eBook of Ice\nTitle: Ice\nYou may copy it.\n{start}\n\nProduced by some\nvolunteers.\n\nIt melted.\n\n[Illustration: It\nruns.]\n\n{end}\nYou may give it away.\n"
        )
    };
    for (start, end) in [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK ICE ***",
            "*** END OF THE PROJECT GUTENBERG EBOOK ICE ***",
        ),
        ("***START OF THIS PROJECT GUTENBERG EBOOK ICE***", "End of Project Gutenberg's Ice"),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
            "End of the Project Gutenberg Etext",
        ),
    ] {
        check(book(start, end), &["9 It melted."]);
        check(book(start, end).replace('\n', "\r\n").repeat(2), &["9 It melted.", "24 It melted."]);
    }
    let long = read(book("*** START OF THE PROJECT GUTENBERG EBOOK ICE THAT\nRUNS ***", ""));
    assert_eq!((&*long.texts()[0], long.values("title")[0]), ("It melted.", "Ice"));
    check("It melted.\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nCopy it.", &["1 It melted."]);
}

#[test]
fn coca_texts_are_documents_and_a_gap_costs_its_sentence() {
    let coca = read(
        "textID\ttext\n@@41 <p> It ran . She melted @ @ @ @ @ @ @ @ @ @ in a pan . \" Go . \" @ @ @ @ @ @ @ @ @ @ It fell . We left .\n\
         ##42 <h> A cold day <p> @!HOST It froze @(Voice-over) .\n@@43\n\nIt thawed .\n",
    );
    assert_eq!(
        coca.placed(),
        ["2 It ran .", "2 \" Go . \"", "2 We left .", "3 A cold day", "3 It froze .", "6 It thawed ."]
    );
    assert_eq!(coca.values("document"), ["41", "41", "41", "42", "42", "43"]);
    assert_eq!(coca.values("speaker")[4..], ["HOST", ""]);
    assert_eq!(coca.problems(), [("gap", 2), ("gap", 2), ("left-out", 3)]);
}

#[test]
fn subtitles_give_what_is_said() {
    let film = "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}She melted...\n\n2\n00:00:03,100 --> 00:00:05,000\n<i>...the butter.</i>\n\n\
                3\n00:00:06,000 --> 00:00:08,000\n- [door\nopens]\n- COOK: (sighs) I waited...\n\n\
                4\n00:00:09,000 --> 00:00:10,000\n♪ We sing\nand dance ♪\n5\n00:00:30,000 --> 00:00:31,000\nit ran\n";
    for film in [film.to_owned(), film.replace('\n', "\r\n")] {
        check(&film, &["3 She melted the butter.", "13 I waited...", "21 it ran"]);
    }
    assert_eq!(
        read(film).problems(),
        [("left-out", 11), ("left-out", 13), ("left-out", 17), ("left-out", 18)]
    );
    let talk = read(
        "WEBVTT - a talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE we checked\nthis\n\nintro\n\
         00:01.000 --> 00:02.000 align:start\n<v Ann>I broke\n\n00:02.000 --> 00:03.000\n<v Ann>the cup &amp; ran\n\n\
         00:03.000 --> 00:04.000\n<v.loud Bo>You did!</v>\n",
    );
    assert_eq!(talk.placed(), ["12 I broke the cup & ran", "18 You did!"]);
    assert_eq!(talk.values("speaker"), ["Ann", "Bo"]);
    check(
        "WEBVTT\n\n00:00.000 --> 00:01.000\n \nshe<00:00.500><c> melted</c>\n\n00:01.000 --> 00:01.010\nshe melted\n \n\n\
         00:01.010 --> 00:02.000\nshe melted\nthe<00:01.500><c> wax</c>\n",
        &["5 she melted the wax"],
    );
    check("1\n00:00:01,000 --> 00:00:02,000\nIt melted :(\nWe left.", &["3 It melted :(", "4 We left."]);
    check("0:00:01.000,0:00:02.000\nIt melted.\n", &["2 It melted."]);
}

/// SubRip in which a cue starts every three seconds, and lasts so many.
fn cues(texts: &[&str], seconds: usize) -> String {
    let cue = |(text, index): (&&str, usize)| {
        let start = 3 * index;
        format!("{}\n00:00:{start:02},000 --> 00:00:{:02},000\n{text}\n\n", index + 1, start + seconds)
    };
    texts.iter().zip(0..).map(cue).collect()
}

#[test]
fn rolling_captions_give_each_word_once() {
    for (texts, expect, shown_again) in [
        (
            &[" \nit sank", "it sank\n ", "it sank\nwe swam", "we swam\n ", "we swam\nhome"][..],
            "it sank we swam home",
            4,
        ),
        (
            &["It sank.", "It sank.\nWe swam.", "It sank.\nWe swam.\nGo.", "We swam.\nGo.\nRun."],
            "It sank. We swam. Go. Run.",
            5,
        ),
        (&["<u>It</u> sank\nfast.", "It <u>sank</u>\nfast.", "It sank\n<u>fast.</u>"], "It sank fast.", 4),
        (&["It", "It sank", "It sank fast.", "It sank fast.\nWe", "We swam."], "It sank fast. We swam.", 4),
        (&["it sank", "it sank\nswim", "swim\n ", "swim\nswim", "swim\nhome"], "it sank swim swim home", 4),
    ] {
        let read = read(cues(texts, 3));
        assert_eq!(read.texts().join(" "), expect);
        assert_eq!(
            Vec::from_iter(read.problems().iter().map(|(code, _)| *code)),
            ["left-out"].repeat(shown_again)
        );
    }
    // Only the end of this programme rolls.
    let mixed = ["A.", "B.", "C.", "D.", "The old boat sank.", "The old boat sank.\nGo.", "Go.\nRun."];
    assert_eq!(read(cues(&mixed, 3)).texts().join(" "), "A. B. C. D. The old boat sank. Go. Run.");
}

#[test]
fn ordinary_subtitles_keep_what_is_said_twice() {
    for (texts, seconds, problems) in [
        (&["Swim!", "Swim!", "Swim!"][..], 3, vec![]),
        (&["It sank.\nSwim!", "Swim!\nNow!", "I am.", "Good."], 3, vec![]),
        (&["Swim!", "Swim!\nI am.", "Run.", "Run.\nIt sank."], 1, vec![]),
        (&["The old boat sank."; 3], 2, vec![]),
        (&["The old boat sank.", "The old boat sank.", "Swim!"], 3, vec![("guess", 7)]),
    ] {
        let read = read(cues(texts, seconds));
        assert_eq!((read.texts().join(" "), read.problems()), (texts.join(" ").replace('\n', " "), problems));
    }
}

#[test]
fn chat_gives_the_words_of_its_main_tiers() {
    let said = |tier: &str| {
        read(format!("@UTF8\n@Begin\n*CHI:\t{tier}\n%com:\tshe points\n\tat it\n@End\n")).texts().join("|")
    };
    for (tier, expect) in [
        ("<it fell> [/] it fell .", "it fell ."),
        ("I <want [/] want a> [//] need it ? \u{15}10_20\u{15}", "I need it ?"),
        ("&-um he goed [: went] [*] (.) &=laughs\n\t(be)cause 0he ra:n .", "he went because ran ."),
        ("+< <I broke> [>] xxx [//] doggie@c ice+cream [= points] ! [+ IMIT]", "I broke doggie ice_cream !"),
        ("0 [=! cries] .", ""),
        ("[- spa] se cayó .", ""),
    ] {
        assert_eq!(said(tier), expect);
    }
    let talk = read(
        "@Begin\n@Participants:\tCHI Target_Child, MOT Mother\n@ID:\teng|Home|CHI|2;03.|female|||Target_Child|||\n\
         @Date:\t01-JAN-1990\n*MOT:\tyou broke it .\n*CHI:\tit [/] it fell .\n@End\n",
    );
    assert_eq!(talk.placed(), ["5 you broke it .", "6 it fell ."]);
    assert_eq!(
        (talk.values("speaker"), talk.values("role")),
        (vec!["MOT", "CHI"], vec!["Mother", "Target_Child"])
    );
    assert_eq!((talk.values("age"), talk.values("date")), (vec!["", "2;03."], vec!["01-JAN-1990"; 2]));
    assert_eq!(talk.problems(), [("disfluency", 6)]);
}

#[test]
fn a_wrapped_file_of_many_chunks_keeps_its_lines() {
    let documents = (0..12_000).map(|number| format!("<doc id=\"{number}\">\nIt ran.\n</doc>\n"));
    let read = read(String::from_iter(documents));
    let is_right = |(sentence, number): (&diathesis_sentence::Sentence, u64)| {
        (sentence.place.line, &sentence.document) == (3 * number + 2, &number.to_string())
    };
    assert!(read.sentences.len() == 12_000 && read.sentences.iter().zip(0..).all(is_right));
}

#[test]
fn a_chat_utterance_that_lacks_words_is_left_out() {
    let talk = read(
        "@Begin\n*CHI:\tI threw xxx .\n*MOT:\tdid you drop +...\n*CHI:\tI want +/.\n*CHI:\tyyy .\n\
         *MOT:\tshe said +\"/.\n*MOT:\t+\" catch it .\n",
    );
    assert_eq!(talk.placed(), ["6 she said, \"catch it .\""]);
    assert_eq!(talk.problems(), [("left-out", 5), ("gap", 2), ("gap", 3), ("gap", 4)]);
}

#[test]
fn tei_gives_one_reading_of_each_word() {
    let tei = |body: &str| {
        read(format!(
            "<!DOCTYPE TEI [<!ENTITY a 'tha'><!ENTITY b \"<hi>&a;w</hi>\">]><TEI><text><p>{body}</p></text></TEI>"
        ))
    };
    for (body, expect, codes) in [
        ("It &b;ed.", "It thawed.", &[][..]),
        ("It &c;thawed.", "It thawed.", &["left-out"]),
        ("It ſank.", "It sank.", &[]),
        ("It melt-<lb/>ed.", "It melted.", &["hyphen"]),
        ("It melt¬<lb/>ed.", "It melted.", &[]),
        ("It<lb/>sank.", "It sank.", &[]),
        ("It <choice><seg>sank</seg> <seg>sunk</seg></choice>.", "It sank.", &["left-out"]),
        (
            "It <choice><sic>snak</sic><choice><orig>sanke</orig><reg>sank</reg></choice></choice>.",
            "It sank.",
            &[],
        ),
        ("It <choice><orig>sank</orig><abbr>s.</abbr></choice>.", "It sank.", &[]),
        ("It <app><lem>sank</lem><rdg>rose</rdg></app>.", "It sank.", &["left-out"]),
        ("It <app><rdg>sank</rdg><rdg>rose</rdg></app>.", "It sank.", &["guess", "left-out"]),
        ("It sank. We lit <gap/> at dusk. We slept.", "It sank.|We slept.", &["gap"]),
    ] {
        let read = tei(body);
        let found = Vec::from_iter(read.problems().into_iter().map(|(code, _)| code));
        assert_eq!((&*read.texts().join("|"), &found[..]), (expect, codes), "{body}");
    }
}

#[test]
fn hidden_elements_end_where_a_browser_ends_them() {
    for body in [
        "<p hidden>It broke.</p><p>It sank.",
        "<p style='DISPLAY: none'>It <b>broke</b>.<p>It sank.",
        "<div><p hidden>It broke.</div>It sank.",
        "<ul><li hidden>It broke.<ul><li>It fell.</ul><li>It sank.</ul>",
        "<table><tr hidden><td>It broke.<tr><td hidden>It fell.<td>It sank.</table>",
        "<dialog>Sign in.</dialog><dialog open>It sank.</dialog>",
        "<h2 style='visibility:hidden'>It broke.</h2><img hidden><p>It <del>rose</del><ins>sank</ins>.",
        "<p>It sank.<p hidden>It broke.",
    ] {
        let page = read(format!("<html><body>{body}"));
        assert!(page.texts() == ["It sank."] && page.reading.problems.first_damage().is_none(), "{body}");
    }
}

#[test]
fn a_marked_paragraph_runs_over_its_lines() {
    check(
        "<DOC id='a'>\n<TEXT>\n<P>\nThe firm sold\nDutch bulbs.\n</P>\nPrices fell\nSales rose\n</TEXT>\n</DOC>\n",
        &["4 The firm sold Dutch bulbs.", "7 Prices fell", "8 Sales rose"],
    );
}

#[test]
fn cocas_gaps_and_ids_are_found_in_tables_too() {
    let text = "It sank . We lit @ @ @ @ @ @ @ @ @ @ at dusk . We slept .";
    for table in [
        format!("id,year,text\n41,1990,{text}\n42,1991,It rose .\n"),
        format!("id\tyear\ttext\n41\t1990\t{text}\n42\t1991\tIt rose .\n"),
        format!("textID\ttext\n41\t{text}\n42\tIt rose .\n"),
        format!("41\t{text}\n42\tIt rose .\n"),
        format!("{{\"id\": 41, \"text\": \"{text}\"}}\n{{\"id\": 42, \"text\": \"It rose .\"}}\n"),
    ] {
        let read = read(&table);
        assert_eq!(read.texts(), ["It sank .", "We slept .", "It rose ."], "{table}");
        assert_eq!((read.values("document"), read.problems()[0].0), (vec!["41", "41", "42"], "gap"));
    }
}

#[test]
fn a_speakers_name_is_told_from_what_is_said() {
    let cues = |lines: &[&str]| {
        let cue = |(line, at)| format!("00:0{at}.000 --> 00:0{at}.900\n{line}\n\n");
        read(format!("WEBVTT\n\n{}", String::from_iter(lines.iter().zip(1..).map(cue))))
    };
    let meeting = cues(&["Guest One: we sold it", "host (she/her): it sank", "Guest One: Note: it rose."]);
    assert_eq!(meeting.texts(), ["we sold it", "it sank", "Note: it rose."]);
    assert_eq!(meeting.values("speaker"), ["Guest One", "host", "Guest One"]);
    let film =
        cues(&["HE SAID: SELL IT.", "The bill was corrected by hand.", "Synced and corrected by nobody"]);
    assert_eq!(film.texts(), ["HE SAID: SELL IT.", "The bill was corrected by hand."]);
}

#[test]
fn a_transcribers_brackets_end_where_they_close() {
    let book = |text: &str| read(format!("*** START OF THE PROJECT GUTENBERG EBOOK ***\n\n{text}\n")).texts();
    assert_eq!(book("[Illustration: It rose.\n\nIt [sic] fell.]\n\nIt sank."), ["It sank."]);
    assert_eq!(book("[Illustration] It sank.[1] [Footnote 1: It\nrose.] We left."), ["It sank.", "We left."]);
    assert_eq!(book("[Illustration: It\nrose.\n\nIt sank."), ["It sank."]);
}

#[test]
fn markdown_gives_its_prose() {
    check(
        "# Ships\n\nIt **sank** near [the old pier](https://example.org/a_(b)).\n\n```\nopen(door)\n```\n\n\
         - We `left`![a map](map.png)\n- It *rose*.\n",
        &["1 Ships", "3 It sank near the old pier.", "9 We left", "10 It rose."],
    );
    check("It *nearly sank*, as 2 * 3 is 6.", &["1 It nearly sank, as 2 * 3 is 6."]);
    check("id,text\n1,We **sold** [the boat](/boat).\n", &["2 We sold the boat."]);
}
