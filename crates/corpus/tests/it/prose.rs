//! Nothing falls through to plain text.

use diathesis_corpus::{Format, Overrides, Scan};

use crate::support::{check_refused, read, read_with};

#[test]
fn what_is_not_prose_is_refused_unless_forced() {
    for (text, cause) in [
        ("<context>\n<wf pos=\"PRP\">She</wf>\n<wf pos=\"VB\">melted</wf>\n</context>\n", "markup"),
        ("<?xml version=\"1.0\"?>\n<rss><item>It melted.</item></rss>", "markup"),
        ("import os\n\ndef run(path):\n    files = os.listdir(path)\n    return open(files[0])\n", "code"),
        ("fn main() {\n    let melted = heat(ice);\n    print(melted);\n}\n", "code"),
        ("\\begin{tabular}{ll}\nmelt & The ice melted in the sun \\\\\n", "LaTeX"),
        ("name: melt\nsteps:\n  - run: build\n  - open: true\n", "settings"),
        ("2024-01-02 10:11:12 INFO opened the file\n2024-01-02 10:11:13 ERROR failed to close it\n", "log"),
        ("A.1: {F Um, } we sold it. /\nB.2: {D So, } [ it, + it ] sank. /\n", "disfluency"),
        ("melt\nrun\nopen\n", "list"),
        ("New York\nOhio\nNorth Dakota\n", "list"),
        ("melt 120\nrun 98\nopen 45\n", "list"),
        ("| verb | n |\n| --- | --- |\n| melt | 3 |\n| run | 5 |\n", "table"),
        ("verb,n,share\nmelt,78,0.8\nrace,71,0.9\n", "table"),
        ("{\"name\": \"melt\", \"version\": 2}", "table"),
        ("{\\rtf1\\ansi It melted.}", "RTF"),
        ("0.1 0.2 0.3 0.4 0.5 0.6\n", "numbers"),
    ] {
        check_refused(text, cause);
        check_refused(text, "--format text");
        let forced =
            Scan { overrides: Overrides { format: Some(Format::Text), tagset: None }, ..Scan::default() };
        assert_eq!(
            read_with(text, forced).unwrap().reading.files[0].words,
            text.split_whitespace().count() as u64
        );
    }
}

#[test]
fn tags_in_an_unknown_layout_are_refused() {
    let words = [("The", "DT"), ("old", "JJ"), ("boat", "NN"), ("sank", "VBD"), ("in", "IN"), ("May", "NNP")];
    for layout in ["('W', 'T'), ", "('W','T'),", "<w T>W ", "W <T> ", "W T ", "W|T ", "W-T ", "W [T] "] {
        let line = words.map(|(word, tag)| layout.replace('T', tag).replace('W', word)).concat();
        check_refused(format!("{line}\n{line}{line}\n"), "tags in an unknown layout; write it as word/TAG");
    }
    let printed = "  doc  token  lemma   pos    dep  alpha\n0  d1    Ice    ice  NOUN  nsubj   True\n\
                   1  d1   sank   sink  VERB   ROOT   True\n2  d1   fast   fast   ADV advmod   True\n";
    check_refused(printed, "tags in an unknown layout");
}

#[test]
fn prose_of_every_shape_is_read_as_it_stands() {
    for text in [
        "Go",
        "It melted.\n\nWe left.\n\nStop!\n",
        "The river froze;\nThe birds (all but one) flew;\nAnd we,\nwho stayed,\nGrew old;\n",
        "Well, it melted.\nYes, it did.\nNo, it froze.\nWell, well.\n",
        "It cost 1,000 dollars.\nWe paid 2,000 more.\nThey owe 3,000.\n",
        "\"Go,\" she said.\n\"No,\" he said.\n\"Yes,\" she said.\n",
        "\tIt melted in the sun.\n\tWe left it there.\n",
        "Review\n\nThe cheese melted, and we laughed.\n",
        "[Ice by a poet, 1816]\n\nIt melted.\n",
        "1. It melted.\n2. We left.\n3. They ran.\n",
        "ACME &lt;ACM> RAISES PRICES\n\n  ACME &lt;ACM> RAISES PRICES\n",
        "Sales rose in May to 1,035.1 billion marks\nSales rose in June to 1,040.2 billion marks\n",
        "1:1 The ice melted.\n1:2 The boat sank.\n1:3 We swam.\n",
        "3:15 The ice melted.\n3:16 The boat sank.\n3:17 We swam.\n3:18 We left.\n",
        "9:23 The ice melted.\n3:16 The boat sank.\n5:44 We swam.\n2:10 We left.\n",
        "3:16 The ice melted.\n5:24 The boat sank.\n8:12 We swam.\n",
        "We met at 9:15\nIt sank at 9:40\nWe left at 10:30\n",
        "8-MAY-1990 10:15:20.05\n8-MAY-1990 10:15:20.05\n",
        "SENT TO BED AT TEN STOP DO BE IN AT NOON IF ABLE TO STOP\n",
        "The tag VBD marks the past tense of a verb.\n",
        "dogs bark\ncats purr\nice melts\n",
        "Shr 34 cts vs 1.19 dlrs\nNet 807,000 vs 2,858,000\nAssets 510.2 mln vs 479.7 mln\n",
    ] {
        let decoded = text.replace("&lt;", "<");
        let words: Vec<&str> = decoded.split_whitespace().collect();
        assert_eq!(read(text).texts().join(" "), words.join(" "), "{}", read(text).dialect());
    }
}
