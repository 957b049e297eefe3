//! Expected values are worked out by hand from the XML, or from the model that a file is written from.

use std::fs;
use std::io::Write;
use std::path::Path;

use diathesis_artifact::{Artifact, Digest, HashCache};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{DropReason, FrameShard, Reading, Release, Selection, read_unit};

const MELTED: (&str, i64, i64) = ("Target", 4, 9);

fn layer(name: &str, labels: &[(&str, i64, i64)]) -> String {
    let label = |(name, start, end): &(&str, i64, i64)| {
        format!(r#"<label end="{end}" start="{start}" name="{name}"/>"#)
    };
    format!(r#"<layer rank="1" name="{name}">{}</layer>"#, labels.iter().map(label).collect::<String>())
}

fn unit(text: &str, layers: &[String]) -> String {
    format!(
        r#"<?xml version="1.0"?>
<lexUnit POS="V" name="melt.v" frame="Change"><header><frame><FE type="Core" name="Agent"/><FE type="Peripheral" name="Time"/></frame></header>
<subCorpus><sentence ID="3"><text>{text}</text>
<annotationSet status="UNANN" ID="6">{}</annotationSet>
<annotationSet status="MANUAL" ID="7">{}</annotationSet>
</sentence></subCorpus></lexUnit>"#,
        layer("BNC", &[("NP0", 0, 2)]),
        layers.concat(),
    )
}

fn plain() -> String {
    unit("Zoë melted it", &[layer("FE", &[("Agent", 0, 2)]), layer("Target", &[MELTED])])
}

fn read(xml: &str) -> Reading {
    read_unit("lu1.xml", xml.as_bytes()).unwrap()
}

/// The only instance, as `target: role/function/type=words ...`, or why it was dropped.
fn outcome(text: &str, layers: &[String]) -> Result<String, DropReason> {
    let reading = read(&unit(text, layers));
    assert_eq!(reading.shard.instances.len() as u64 + reading.dropped.values().sum::<u64>(), 2);
    let found = reading.shard.instances.first().ok_or_else(|| *reading.dropped.keys().last().unwrap())?;
    let forms: Vec<_> = found.sentence.words().map(|word| word.form()).collect();
    let show =
        |words: &diathesis_sentence::WordRange| forms[words.start as usize..words.end as usize].join("_");
    let target: Vec<_> = found.instance.target.iter().map(show).collect();
    let elements = found.instance.elements.iter();
    let elements =
        elements.map(|e| format!(" {}/{}/{}={}", e.role, e.function, e.phrase_type, show(&e.words)));
    Ok(format!("{}:{}", target.join("+"), elements.collect::<String>()))
}

#[test]
fn offsets_count_characters_and_functions_need_the_identical_span() {
    let layers = [
        layer("FE", &[("Thing", 11, 17), ("Agent", 0, 2), ("Agent", 0, 2)]),
        r#"<layer rank="2" name="FE"><label start="11" end="11" name="Part"/></layer>"#.into(),
        layer("GF", &[("Ext", 0, 2), ("Obj", 11, 15)]),
        layer("PT", &[("NP", 0, 2), ("NP", 11, 17)]),
        layer("Target", &[("Target", 19, 22), MELTED]),
    ];
    assert_eq!(
        outcome("Zo&#235; melted A &amp; <![CDATA[<B>]]> down", &layers).unwrap(),
        "melted+down: Agent/Ext/NP=Zoë Thing/-/NP=A_&_<B>"
    );
}

#[test]
fn a_label_that_ends_inside_a_word_takes_the_whole_word() {
    let layers = [layer("FE", &[("Thing", 11, 13)]), layer("Target", &[MELTED])];
    assert_eq!(outcome("Zoë melted ice-cream", &layers).unwrap(), "melted: Thing/-/-=ice-cream");
}

#[test]
fn each_drop_has_its_reason() {
    let with = |elements: String| outcome("Zoë melted it", &[elements, layer("Target", &[MELTED])]);
    let null = r#"<layer rank="1" name="FE"><label name="Agent" itype="CNI"/></layer>"#;
    assert_eq!(with(null.into()), Err(DropReason::NoOvertElement));
    for (start, end) in [(11, 13), (-1, 2), (5, 4)] {
        assert_eq!(with(layer("FE", &[("Thing", start, end)])), Err(DropReason::OffsetsOutsideText));
    }
    assert_eq!(with(layer("FE", &[("Thing", 3, 3)])), Err(DropReason::BlankLabel));
    assert_eq!(outcome("Zoë melted it", &[layer("FE", &[("Agent", 0, 2)])]), Err(DropReason::NoTarget));
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let xml = plain();
    let utf16 = format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = xml.chars().map(|c| c as u8).collect();
    for bytes in [utf16, latin1, format!("\u{feff}{}\r\n", xml.replace('\n', "\r\n")).into_bytes()] {
        assert_eq!(read_unit("lu1.xml", &bytes).unwrap(), read(&xml));
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let error = |xml: &str| read_unit("lu1.xml", xml.as_bytes()).unwrap_err().to_string();
    assert!(error(&plain().replace("</lexUnit>", "")).starts_with("lu1.xml:6: the file ends too early"));
    assert!(error(&plain().replace(r#"end="9""#, r#"end="x""#)).starts_with("lu1.xml:5: the offset"));
    assert!(error(&plain().repeat(2)).contains("more after </lexUnit>"));
    assert!(error("<html/>").contains("not <lexUnit>"));
    assert!(error(&unit(&"a ".repeat(2001), &[])).contains("limit of 2000 words"));
    assert!(error(&" ".repeat(65 << 20)).contains("limit of 64 MB"));
}

#[test]
fn a_file_cut_anywhere_or_without_an_end_tag_is_refused() {
    let xml = plain();
    for length in 0..xml.len() {
        assert!(read_unit("lu1.xml", &xml.as_bytes()[..length]).is_err(), "cut at {length}");
    }
    for end in ["</header>", "</annotationSet>"] {
        assert!(read_unit("lu1.xml", xml.replacen(end, "", 1).as_bytes()).is_err(), "without {end}");
    }
}

#[test]
fn what_only_looks_like_an_end_tag_ends_nothing() {
    for decoy in [
        "<!-- </annotationSet> -->",
        "<![CDATA[</annotationSet>]]>",
        "<?note </annotationSet> ?>",
        "<annotationSet></annotationSet >",
        "<annotationSets></annotationSets>",
    ] {
        assert_eq!(read(&plain().replace(r#"ID="6">"#, &format!(r#"ID="6">{decoy}"#))), read(&plain()));
    }
}

#[test]
fn leading_spaces_count_in_offsets() {
    let layers = [layer("FE", &[("Agent", 2, 2)]), layer("Target", &[MELTED])];
    assert_eq!(outcome("  I melted it", &layers).unwrap(), "melted: Agent/-/-=I");
}

#[test]
fn the_stored_layout_is_pinned() {
    let shard = read(&plain()).shard;
    let artifact = Artifact::pack(&shard).unwrap();
    assert_eq!(artifact.unpack::<FrameShard>().unwrap(), shard);
    assert_eq!(Digest::of(artifact.bytes()).short(), "62c31500");
}

#[test]
fn shards_follow_content_in_folders_and_zips() {
    let home = tempfile::tempdir().unwrap();
    let hashes = HashCache::load(home.path().join("hashes"));
    let load = |path: &Path| -> Vec<(Vec<(String, Digest)>, Reading)> {
        let release = Release::open(path, &Selection::default()).unwrap();
        let shard = |n| (release.digests(n, &hashes).unwrap(), release.read(n).unwrap());
        release.shards().into_iter().map(shard).collect()
    };
    let (folder, archive) = (home.path().join("fn"), home.path().join("fn.zip"));
    fs::create_dir_all(folder.join("lu")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(&archive).unwrap());
    let noun = plain().replace(r#"POS="V""#, r#"POS="N""#);
    for (name, xml) in [("lu1.xml", plain()), ("lu900.xml", noun), ("._lu1.xml", "junk".into())] {
        fs::write(folder.join("lu").join(name), &xml).unwrap();
        zip.start_file(format!("framenet_v17/lu/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let before = load(&folder);
    assert_eq!(before.iter().map(|(_, read)| read.shard.instances.len()).collect::<Vec<_>>(), [1, 0]);
    for same in [&archive, &folder.join("lu"), home.path()] {
        assert_eq!(load(same), before);
    }
    let mut wordless = before[0].1.clone();
    wordless.shard.instances[0].sentence = Default::default();
    assert_eq!(Release::open(&folder, &Selection::default()).unwrap().read_labels(0).unwrap(), wordless);
    fs::write(folder.join("lu/lu2.xml"), plain()).unwrap();
    let after = load(&folder);
    assert!(after[0].0 != before[0].0 && after[1] == before[1]);
    assert!(
        Release::open(&folder.join("lu/lu2.xml"), &Selection::default())
            .unwrap_err()
            .to_string()
            .contains("not a FrameNet")
    );
}

#[test]
fn running_text_gives_its_verbs_and_takes_core_roles_from_the_frames() {
    assert_eq!(Vec::from_iter(read(&plain()).core_roles), [("Change".into(), "Agent".into())]);
    let set = |id: u8, unit: &str| {
        let layers = layer("FE", &[("Agent", 0, 2)]) + &layer("Target", &[MELTED]);
        format!(r#"<annotationSet {unit} status="MANUAL" ID="{id}">{layers}</annotationSet>"#)
    };
    let sets = [r#"luName="melt.v" frameName="Change""#, r#"luName="melt.n" frameName="Change""#, ""];
    let sets = String::from_iter(sets.iter().zip(7..).map(|(unit, id)| set(id, unit)));
    let text = format!(
        r#"<sentence ID="3"><text>Zoë melted it</text><annotationSet status="UNANN" ID="1"/>{sets}</sentence>"#
    );
    let home = tempfile::tempdir().unwrap();
    for (name, xml) in [
        ("fulltext/a.xml", format!("<fullTextAnnotation>{text}</fullTextAnnotation>")),
        (
            "frame/Change.xml",
            r#"<frame name="Change"><FE coreType="Core-Unexpressed" name="Agent"/></frame>"#.into(),
        ),
        ("lu/lu1.xml", "not read".into()),
    ] {
        fs::create_dir_all(home.path().join(name).parent().unwrap()).unwrap();
        fs::write(home.path().join(name), xml).unwrap();
    }
    for (path, fulltext) in [(home.path(), true), (&home.path().join("fulltext"), false)] {
        let release = Release::open(path, &Selection { fulltext, senses: None }).unwrap();
        let [frames, text] =
            Vec::from_iter(release.shards().iter().map(|&n| release.read(n).unwrap())).try_into().unwrap();
        assert_eq!((frames.core_roles, text.shard), (read(&plain()).core_roles, read(&plain()).shard));
        assert_eq!((text.units.len(), text.dropped), (2, [(DropReason::NoUnit, 1)].into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn labels_come_back_as_the_words_they_were_put_on(
        words in prop::collection::vec("[a-cé語😀&<]{1,4}", 1..12),
        gap in "[ \t]{1,2}",
        picks in any::<[prop::sample::Index; 3]>(),
    ) {
        let [target, a, b] = picks.map(|pick| pick.index(words.len()));
        let (first, last) = (a.min(b), a.max(b));
        let end = |word: usize| words[..=word].join(&gap).chars().count() as i64 - 1;
        let start = |word: usize| end(word) + 1 - words[word].chars().count() as i64;
        let layers = [
            layer("FE", &[("Role", start(first), end(last))]),
            layer("Target", &[("Target", start(target), end(target))]),
        ];
        let text = words.join(&gap).replace('&', "&amp;").replace('<', "&lt;");
        let expected = format!("{}: Role/-/-={}", words[target], words[first..=last].join("_"));
        prop_assert_eq!(outcome(&text, &layers), Ok(expected));
        prop_assert_eq!(read(&unit(&text, &layers)).shard.instances[0].sentence.text(), words.join(" "));
    }

    #[test]
    fn damage_gives_an_error_or_spans_within_the_sentence(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = plain().into_bytes();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        for found in read_unit("lu1.xml", &bytes).unwrap_or_default().shard.instances {
            let elements = found.instance.elements.iter().map(|element| &element.words);
            for words in elements.chain(&found.instance.target) {
                prop_assert!(words.start < words.end && words.end as usize <= found.sentence.len());
            }
        }
    }
}

#[test]
#[ignore = "needs framenet_v17 and framenet_v15 under NLTK_DATA"]
fn real_releases_are_read_whole() {
    let corpora = Path::new(&std::env::var_os("NLTK_DATA").unwrap()).join("corpora");
    let count = |name: &str| {
        let release = Release::open(&corpora.join(name), &Selection::default()).unwrap();
        let (mut units, mut verbs, mut instances) = (0, 0, 0);
        for shard in release.shards() {
            let reading = release.read(shard).unwrap();
            units += reading.units.len();
            verbs += reading.units.iter().filter(|unit| unit.is_verb).count();
            instances += reading.shard.instances.len();
        }
        (units, verbs, instances)
    };
    assert!(count("framenet_v15").2 > 60_000);
    // Counted by an independent script.
    assert_eq!(count("framenet_v17"), (13_572, 5_178, 82_667));
}
