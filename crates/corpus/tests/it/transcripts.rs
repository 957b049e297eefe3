//! Transcripts: who says what, without the transcriber's marks.

use crate::support::{check, folder, options, read, read_in};

/// The file gives these sentences, each after its speaker and a colon.
#[track_caller]
fn said(file: &str, expect: &[&str]) {
    for file in [file.to_owned(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
        let read = read(&file);
        let turns = read.values("speaker").into_iter().zip(read.texts());
        let turns = Vec::from_iter(turns.map(|(speaker, text)| format!("{speaker}: {text}")));
        assert_eq!(turns, expect, "{file}\n{}", read.dialect());
        assert!(read.reading.problems.first_damage().is_none(), "{file}");
    }
}

#[test]
fn every_layout_of_names_and_times_gives_the_same_turns() {
    for layout in [
        "NAME: TEXT\n",
        "NAME:TEXT\n",
        "NAME - TEXT\n",
        "[NAME] TEXT\n",
        "N\u{a0}NAME: TEXT\n",
        "NAME:\tTEXT\n\n",
        "NAME:\nTEXT\n\n",
        "**NAME:** TEXT\n\n",
        "NAME (guest): TEXT #00:0N:05-3#\n",
        "NAME  N:10\nTEXT\n\n",
        "NAME   N:10   TEXT\n",
        "NAME (0N:10):\nTEXT\n\n",
        "NAME [00:0N:10]: TEXT\n",
        "NAME: 0N:10\nTEXT\n",
        "[NAME] 10:0N:10\nTEXT\n\n",
        "[00:0N:10] NAME: TEXT\n",
        "00:0N:10 NAME\nTEXT\n",
        "NAME\n0N:10\nTEXT\n\n",
        "1/2/21, 9:1N\u{202f}PM - NAME: TEXT\n",
        "[02.01.21, 21:1N:00] NAME: TEXT\n",
        "[21:1N] <NAME> TEXT\n",
        "N. NAME: TEXT\n",
        "N.00\tN.90\tNAME:  \tTEXT\n",
        "0:0:N.0 --> 0:0:N.9\nNAME\nTEXT\n\n",
    ] {
        let turns = [
            ("Al", "Who sold it?"),
            ("Bo", "We sold the boat."),
            ("Al", "Tell me more."),
            ("Bo", "It sank."),
        ];
        let turn = |((name, text), number): ((&str, &str), u8)| {
            layout.replace("NAME", name).replace('N', &number.to_string()).replace("TEXT", text)
        };
        let file = String::from_iter(turns.into_iter().zip(1..).map(turn));
        said(&file, &["Al: Who sold it?", "Bo: We sold the boat.", "Al: Tell me more.", "Bo: It sank."]);
    }
}

#[test]
fn hearings_and_scripts_have_speakers() {
    said(
        "Q. Who rowed?\nA. We did.\nQ. Why?\nA. It sank.\n",
        &["Q: Who rowed?", "A: We did.", "Q: Why?", "A: It sank."],
    );
    said(
        "AL\nWho rowed?\n\nBO\nWe did.\n\nAL\nWhy?\n\nBO\nIt sank.\n",
        &["AL: Who rowed?", "BO: We did.", "AL: Why?", "BO: It sank."],
    );
}

#[test]
fn a_sentence_runs_over_times() {
    for times in [
        ["0:00\n", "0:01\n", "0:02\n"],
        ["12:58\n", "13:04\n", "13:09\n"],
        ["4:10 ", "4:15 ", "4:22 "],
        ["0.00 1.25 ", "1.25 2.50 ", "2.50 4.75 "],
        ["[0.00s -> 1.25s] ", "[1.25s -> 2.50s] ", "[2.50s -> 4.00s] "],
        ["[00:01.200 --> 00:03.000]  ", "[00:03.000 --> 00:05.000]  ", "[00:05.000 --> 00:06.000]  "],
    ] {
        let [first, second, third] = times;
        said(
            &format!("{first}We gave\n{second}Al the boat. It\n{third}sank.\n"),
            &[": We gave Al the boat.", ": It sank."],
        );
    }
    let cue = |text, at| {
        let (end, clock) = (at + 1, r#""timestamps": {"from": "00:00:0A,000", "to": "00:00:0B,000"}"#);
        let clock = clock.replace('A', &format!("{at}")).replace('B', &format!("{end}"));
        format!(r#"{{{clock}, "offsets": {{"from": {at}000, "to": {end}000}}, "text": " {text}"}}"#)
    };
    let cues =
        [cue("We gave Al", 1), cue("the boat. (water) It sank.", 2), cue("[BLANK_AUDIO]", 3)].join(",\n");
    said(
        &format!(r#"{{"result": {{"language": "en"}}, "transcription": [{cues}]}}"#),
        &[": We gave Al the boat.", ": It sank."],
    );
}

#[test]
fn timed_lines_without_stops_are_sentences_unless_they_break_off() {
    said(
        "0:01 We sold the boat\n0:05 It sank\n0:09 We swam\n",
        &[": We sold the boat", ": It sank", ": We swam"],
    );
    said(
        "0:01 we sold the boat\n0:05 it sank\n0:09 we swam\n",
        &[": we sold the boat", ": it sank", ": we swam"],
    );
    said("0:01 we gave\n0:05 him the\n0:09 boat\n", &[": we gave him the boat"]);
}

#[test]
fn speakers_show_themselves_by_a_response_or_a_code() {
    said(
        "Al: It sank.\nBo: Yes, it did.\nAl: We swam.\n",
        &["Al: It sank.", "Bo: Yes, it did.", "Al: We swam."],
    );
    said("P1: It sank.\nP1: We swam.\n", &["P1: It sank.", "P1: We swam."]);
}

#[test]
fn an_interview_needs_no_question_marks() {
    said(
        "Al: Tell me about the boat.\nBo: We sold it.\nAl: Go on.\nBo: It sank.\n",
        &["Al: Tell me about the boat.", "Bo: We sold it.", "Al: Go on.", "Bo: It sank."],
    );
    said(
        "Al: And then you swam.\nBo: I did.\nAl: Go on.\nBo: It sank.\n",
        &["Al: And then you swam.", "Bo: I did.", "Al: Go on.", "Bo: It sank."],
    );
    said(
        "Al: It leaked.\nBo: It sank. [laughs]\nAl: Go on.\nBo: It rose.\n",
        &["Al: It leaked.", "Bo: It sank.", "Al: Go on.", "Bo: It rose."],
    );
    said(
        "Moderator: Go on.\nBo: It sank.\nModerator: Go on.\nBo: It rose.\n",
        &["Moderator: Go on.", "Bo: It sank.", "Moderator: Go on.", "Bo: It rose."],
    );
}

const INTERVIEW: &str = "Harbour project, tape 3\nDate: 3 May\n\nInterviewer: Who sold the boat? [door closes]\n\
    P1: Um, my father so- sold it to, uh, [name] (laughs), and he said: never\nagain.\n\nThen it sank. We gave [inaudible 02:10] a net.\n\
    Interviewer: I see.\nP1: [inaudible] We saved the [oars?] in [town].\n";

#[test]
fn an_interview_loses_its_header_and_marks() {
    said(
        INTERVIEW,
        &[
            "Interviewer: Who sold the boat?",
            "P1: My father sold it to Anon, and he said: never again.",
            "P1: Then it sank.",
            "Interviewer: I see.",
            "P1: We saved the oars in Anontown.",
        ],
    );
    let read = read(INTERVIEW);
    assert_eq!((read.values("date")[0], read.sentences[2].place.line), ("3 May", 8));
    assert!(read.problems().contains(&("gap", 8)) && read.problems().contains(&("disfluency", 5)));
}

#[test]
fn a_filter_can_leave_a_speaker_out() {
    let root = folder(&[("a.txt", INTERVIEW)]);
    let speakers =
        |filters: &[&str]| read_in(&root, "a.txt", &options(filters)).unwrap().values("speaker").join(" ");
    assert_eq!(speakers(&["speaker!=Interviewer"]), "P1 P1 P1");
    assert_eq!(speakers(&["speaker!=Interviewer", "speaker!=P1"]), "");
    assert_eq!(speakers(&["speaker=P1", "speaker=Interviewer", "speaker!=P1"]), "Interviewer Interviewer");
}

#[test]
fn labels_that_name_no_speaker_leave_prose_as_it_is() {
    for text in [
        "Note: it melts (slowly).\nWarning: it burns.\nNote: it cools.\n",
        "Pros: It runs.\nCons: It broke (we dropped it).\nPros: It shines.\nCons: It leaks.\n",
        "He read it.\nShe said: we stay.\nHe said: we go (or they come).\nShe said: no.\nHe said: stay.\n",
        "From: Al\nTo: Bo\nIt sank (again).\nFrom: Bo\nTo: Al\nWe know that it did.\n",
        "Keel: it holds the boat up.\nMast: it holds the sail.\nOar: it rows.\nBow: it leads.\nStern: it follows.\n",
        "We kept a log.\nMonday: We rowed (it rained).\nFriday: We swam.\nMonday: It sank.\nFriday: No one came.\n",
        "Example: Who rowed (and why)?\nIt asks for a name.\nExample: It sank.\nExample: Did it?\n",
        "Rule: Verbs agree (if they can).\nUsage: It sinks.\nRule: Nouns vary.\nUsage: Boats sink.\n",
    ] {
        assert_eq!(read(text).texts().join(" "), text.trim().replace('\n', " "));
    }
}

#[test]
fn jeffersons_notation_gives_ordinary_words() {
    said(
        "01  AL:   we so:ld (0.4) the ↑bo[at.]\n02  BO:                        [oh  ] did °you°?\n03        (0.7)\n\
         04  AL:   .hhh it sa(h)nk ((laughs)) >and we=swam<\n05        (to the) sh- sho::re. we lost (   ).\n",
        &["AL: we sold the boat.", "BO: oh did you?", "AL: it sank and we swam to the shore."],
    );
    said(
        "A: we gave him the b-\nB: the [boat] ((nods))\nA: [yes]\nB: fine hehh\n",
        &["B: the boat", "A: yes", "B: fine"],
    );
}

#[test]
fn a_sentence_of_the_santa_barbara_corpus_runs_over_units_and_listeners() {
    said(
        "0.00 1.52\tAL:   \t... (H) We so=ld the [boat],\n1.10 1.60\tBO:   \t        [Mhm].\n\
         1.60 3.02\tAL:   \t.. to ~Jo's bro[2ther2].\n3.02 4.11\t      \tAnd he gave --\n4.11 5.00\t>ENV: \t((DOOR))\n\
         5.00 6.00\tBO:   \t(TSK) @@ <VOX It sa%nk VOX>.\n6.00 7.00\t      \tWe lost XX.\n",
        &["AL: We sold the boat, to Jo's brother.", "BO: Mhm.", "BO: It sank."],
    );
}

#[test]
fn ice_gives_its_units() {
    said(
        "<I>\n<$A>\n<ICE-XX:S1A-001#1:1:A>\nWe <}> <-> sold </-> <=> sold </=> </}> <,> the <.> bo </.>\n<{> <[> boat </[>\n\n\
         <X>\n<$Z>\n<ICE-XX:S1A-001#X2:1:Z>\nI bought it\n</X>\n<$B> <#> <[> It sank </[> </{> <O> laughs </O> <#> We lost\n\
         <unclear> two words </unclear> <#> <@> Jo </@> swam <&> tape ends </&>\n</I>\n",
        &["A: We sold the boat", "B: It sank", "B: Jo swam"],
    );
}

#[test]
fn spoken_tei_and_the_spoken_bnc_give_what_was_said() {
    let bnc = "<text id=\"S1\">\n<header><rec_year>2014</rec_year></header>\n<body>\n\
        <u who=\"A\">erm I <trunc>ga</trunc> gave <anon type=\"name\"/>'s aunt<pause/>a <unclear>net</unclear></u>\n\
        <u who=\"B\">we lost <unclear/></u>\n<u who=\"B\"><vocal desc=\"laugh\"/>it sank</u>\n</body></text>\n";
    said(bnc, &["A: I gave Anon's aunt a net", "B: it sank"]);
    assert_eq!((read(bnc).values("rec_year")[0], read(bnc).values("document")[0]), ("2014", "S1"));
    said(
        "<TEI><text><body><annotationBlock who='#A'><u><seg type='utterance'><w>it</w><w>sank</w></seg>\
         <seg type='utterance'>we swam</seg></u><spanGrp><span>She waves.</span></spanGrp></annotationBlock>\
         <u>It rose.</u></body></text></TEI>",
        &["A: it sank", "A: we swam", ": It rose."],
    );
}

fn eaf(tiers: &[(&str, &[&str])]) -> String {
    let slots = (0..9).map(|at| format!("<TIME_SLOT TIME_SLOT_ID='t{at}' TIME_VALUE='{at}000'/>"));
    let tier = |(attributes, values): &(&str, &[&str])| {
        let one = |(value, at)| {
            let times = format!("TIME_SLOT_REF1='t{at}' TIME_SLOT_REF2='t{}'", at + 1);
            format!(
                "<ANNOTATION><ALIGNABLE_ANNOTATION {times}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n"
            )
        };
        format!("<TIER {attributes}>\n{}</TIER>\n", String::from_iter(values.iter().zip(0..).map(one)))
    };
    format!(
        "<?xml version='1.0'?>\n<ANNOTATION_DOCUMENT><TIME_ORDER>{}</TIME_ORDER>\n{}\
         <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID='hands' CONTROLLED_VOCABULARY_REF='v'/></ANNOTATION_DOCUMENT>\n",
        String::from_iter(slots),
        String::from_iter(tiers.iter().map(tier))
    )
}

#[test]
fn elan_gives_its_tiers_of_speech() {
    let file = eaf(&[
        ("TIER_ID='A' PARTICIPANT='Al'", &["We sold", "the boat &amp; left.", "", "It sank."]),
        ("TIER_ID='A2' PARENT_REF='A'", &["We sold the boat."]),
        ("TIER_ID='ref@Bo'", &["r1", "r2"]),
        ("TIER_ID='tx@Bo' PARENT_REF='ref@Bo'", &["we swam", "it rose"]),
        ("TIER_ID='Jo' LINGUISTIC_TYPE_REF='utterance'", &["&amp;-um we [/] we rowed ."]),
        ("TIER_ID='stance' PARTICIPANT='Jo'", &["claims to know"]),
        ("TIER_ID='Comments'", &["She waves at him."]),
        ("TIER_ID='left' LINGUISTIC_TYPE_REF='hands'", &["points up"]),
    ]);
    said(
        &file,
        &["Al: We sold the boat & left.", "Al: It sank.", "Bo: we swam", "Bo: it rose", "Jo: we rowed ."],
    );
    assert_eq!(read(&file).placed()[1], "7 It sank.");
    let cut = read(&file[..file.find("<TIER TIER_ID='A2'").unwrap()]);
    assert_eq!((cut.sentences.len(), cut.problems()), (2, vec![("bad-xml", 9)]));
}

#[test]
fn praat_gives_its_utterances_or_else_its_words() {
    let grid = |tiers: &[(&str, &[&str])]| {
        let tier = |(name, texts): &(&str, &[&str])| {
            let intervals = texts.iter().zip(0..).map(|(text, at)| format!("{at}\n{}\n\"{text}\"\n", at + 1));
            format!("\"IntervalTier\"\n\"{name}\"\n0\n9\n{}\n{}", texts.len(), String::from_iter(intervals))
        };
        let head = "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n0\n9\n<exists>";
        format!("{head}\n{}\n{}", tiers.len(), String::from_iter(tiers.iter().map(tier)))
    };
    let (words, phones) =
        (("Al - words", &["it", "sank", "sp", "we", "swam"][..]), ("Al - phones", &["IH1", "T"][..]));
    said(&grid(&[words, phones]), &["Al: it sank", "Al: we swam"]);
    let short = grid(&[("Al", &["It sank.", "", "We said \"\"go\"\"."]), words]);
    said(&short, &["Al: It sank.", "Al: We said \"go\"."]);
    assert_eq!(read(&short[..short.len() - 9]).problems()[0].0, "bad-row");
    check(
        "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\nxmin = 0\nxmax = 2\ntiers? <exists>\nsize = 1\nitem []:\n\
         item [1]:\nclass = \"IntervalTier\"\nname = \"Al\"\nxmin = 0\nxmax = 2\nintervals: size = 1\nintervals [1]:\n\
         xmin = 0\nxmax = 2\ntext = \"It sank.\"\n",
        &["17 It sank."],
    );
}

#[test]
fn chats_quotations_join_the_words_that_report_them() {
    said(
        "@Begin\n*MOT:\tshe said +\"/.\n*MOT:\t+\" catch it .\n*MOT:\t+\" drop it .\n*MOT:\tJo said +\".\n\
         *CHI:\tI want you_know a jump+rope .\n*CHI:\tI have_to go .\n",
        &[
            "MOT: she said, \"catch it .\"",
            "MOT: \"drop it,\" Jo said .",
            "CHI: I want a jump_rope .",
            "CHI: I have to go .",
        ],
    );
}

#[test]
fn a_name_in_subtitles_holds_to_the_end_of_its_sentence() {
    let cues = [
        "<v Al>We sold",
        "the boat.",
        "It sank.",
        "<v Al>Swim.</v> <v Bo>I can't.</v>",
        ">> JO: Row.",
        "Row hard.",
        ">> No.",
    ];
    let cue = |(text, at)| format!("00:0{at}.000 --> 00:0{at}.900\n{text}\n\n");
    said(
        &format!("WEBVTT\n\n{}", String::from_iter(cues.iter().zip(1..).map(cue))),
        &[
            "Al: We sold the boat.",
            ": It sank.",
            "Al: Swim.",
            "Bo: I can't.",
            "JO: Row.",
            "JO: Row hard.",
            ": No.",
        ],
    );
}
