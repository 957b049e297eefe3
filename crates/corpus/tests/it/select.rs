//! Repeats, the verb filter, and the shards that they work on.

use diathesis_artifact::Artifact;
use diathesis_corpus::{Format, Overrides, ReadOptions, Scan, SentenceShard, VerbFilter, parse, read_str};

use crate::support::{folder, read_path, repeats, unpacked};

const FILES: [(&str, &str); 4] = [
    ("a", "The chairman didn't say (or know) why the butter had melted. He left. Thank you."),
    (
        "b",
        "Thank/VB you/PRP ./.\nIt/PRP is/VBZ new/JJ ./.\n\
         The/DT Chairman/NN did/VBD n't/RB say/VB -LRB-/-LRB- or/CC know/VB -RRB-/-RRB- why/WRB the/DT butter/NN \
         had/VBD melted/VBN ./.\nHe/PRP left/VBD ./.",
    ),
    ("c", "He left. It ran."),
    ("d", "He left. It ran."),
];

#[test]
fn repeats_ignore_tokenisation_and_spare_chance_recurrences() {
    let read = read_path(folder(&FILES).path(), Scan { dedupe: true, ..Scan::default() }).unwrap();
    assert_eq!(read.texts()[3..], ["Thank you .", "It is new .", "He left.", "It ran."]);
    assert_eq!(Vec::from_iter(read.reading.files.iter().map(|file| file.repeated_words)), [0, 18, 0, 4]);
}

#[test]
fn shards_lose_the_same_repeats_however_they_are_packed() {
    let root = folder(&FILES);
    let whole = read_path(root.path(), Scan { dedupe: true, ..Scan::default() }).unwrap();
    for size in 1..=4 {
        let (mut shards, mut prints) = (Vec::new(), Vec::new());
        for pack in whole.catalogue.sources.chunks(size).rev() {
            let mut keep = |shard, shard_prints| {
                shards.push(unpacked(&shard));
                prints.push(shard_prints);
                Ok(())
            };
            parse(pack, Overrides::default(), &ReadOptions::default(), &mut keep).unwrap();
        }
        let (repeated, words) = repeats(&prints, |_| 0);
        shards.iter_mut().zip(&repeated).for_each(|(shard, repeated)| shard.select(repeated, None));
        assert_eq!(
            Vec::from_iter(shards.into_iter().rev().flat_map(|shard| shard.sentences)),
            whole.sentences
        );
        assert_eq!(Vec::from_iter(words.into_values()), [0, 18, 0, 4]);
        // With the ranks reversed, the other copies stay: `a` has 11 + 2 + 2 words.
        assert_eq!(
            Vec::from_iter(repeats(&prints, |source| 9 - source as usize).1.into_values()),
            [15, 0, 4, 0]
        );
    }
}

#[test]
fn the_filter_keeps_every_sentence_that_can_hold_a_form() {
    let filter = VerbFilter::new(["hop", "freeze", "co-operate", "do"]);
    let keeps = |text: &str| filter.keeps(&read_str(text, Format::Text).unwrap()[0]);
    for text in ["It HOPPED.", "(frozen)", "half-frozen", "they co-operated", "hoppin'", "I don't"] {
        assert!(keeps(text), "{text}");
    }
    for text in ["We hoped.", "The shop.", "A freezer."] {
        assert!(!keeps(text), "{text}");
    }
}

#[test]
fn the_filter_keeps_misspelt_forms_that_count_without_it() {
    let filter = VerbFilter::new(["jump", "hurry", "dance", "wash", "have"]);
    for (form, tag) in [("jumpped", "VBD"), ("hurryed", "VBD"), ("danceing", "VBG"), ("washs", "VBZ")] {
        assert!(
            filter.keeps(&read_str(&format!("It/PRP {form}/{tag}"), Format::Tagged).unwrap()[0]),
            "{form}"
        );
        assert!(filter.keeps(&read_str(&format!("It {form}."), Format::Text).unwrap()[0]), "{form}");
    }
    assert!(filter.keeps(&read_str("We/ppss hev/hv it/ppo", Format::Tagged).unwrap()[0]));
}

/// bincode is positional, so a change to these bytes needs a new version of the format.
#[test]
fn version_3_of_a_shard_has_these_bytes() {
    let shard = SentenceShard { sentences: read_str("(VP (VB Go))", Format::Brackets).unwrap() };
    let packed = Artifact::pack(&shard).unwrap();
    let body = packed.bytes().strip_prefix(b"diathesis-format sentences 3\n").unwrap();
    let expected = [
        &[1, 0, 0][..],                  // one document: name, metadata
        &[2, b'G', b'o'],                // the text
        &[1, 2, 0, 0, 0, 27, 0, 0],      // one type: lengths, tag, marks, UPOS
        &[1, 0, 1, 0, 0, 0, 3],          // one sentence: place, document, id, layer
        &[1, 2, b'V', b'P', 0, 0, 1, 0], // one constituent
        &[0, 1, 0, 0],                   // its metadata, one word, no heads, origin
        &[1, 0, 0],                      // the words' types, and the heads
    ];
    assert_eq!(zstd::decode_all(&body[32..]).unwrap(), expected.concat());
}
