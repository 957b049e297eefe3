//! Shards keep all that their sentences hold.

use diathesis_artifact::{Artifact, Versioned};
use diathesis_corpus::framenet::FrameShard;
use diathesis_corpus::{PackedShard, SentenceShard, VerbFilter};
use diathesis_sentence::{
    FrameInstance, FrameSentence, Layer, Morphology, Origin, Place, Sentence, Tag, Upos, WordData,
};
use serde_json::json;

fn plain() -> Sentence {
    let mut sentence = Sentence::new(Layer::Tagged);
    sentence.place = Place { source: 7, line: 2, column: 0 };
    sentence.push(WordData { form: "and", tag: Tag::Cc, ..WordData::default() });
    sentence
}

fn rich(document: &str, year: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Dependencies);
    (sentence.document, sentence.id) = (document.into(), "s1".into());
    sentence.document_metadata.insert("year", year);
    sentence.origin = Origin::BuiltIn;
    sentence.metadata.insert("speaker", "MOT");
    let word = |form, relation, head| WordData { form, lemma: "é", relation, head, ..WordData::default() };
    sentence.push(WordData {
        morphology: Morphology::new(Some(Upos::Noun), "Number=Sing"),
        ..word("Ice", "nsubj", Some(1))
    });
    sentence
        .push(WordData { morphology: Morphology::new(Some(Upos::Verb), "_"), ..word("melts", "root", None) });
    sentence
}

#[test]
fn shards_keep_morphology_and_metadata() {
    let sentences =
        vec![rich("a", "1961"), plain(), rich("a", "1962"), Sentence::default(), rich("a", "1961")];
    let shard = SentenceShard { sentences };
    assert_eq!(SentenceShard::unpack(&shard.pack().unwrap()).unwrap(), shard);

    let instance = FrameInstance {
        id: 1,
        frame: "Motion".into(),
        verb: "melt".into(),
        target: vec![],
        elements: vec![],
    };
    let pair = |sentence| FrameSentence { sentence, instance: instance.clone() };
    let frames = FrameShard { instances: shard.sentences.into_iter().map(pair).collect() };
    assert_eq!(Artifact::pack(&frames).unwrap().unpack::<FrameShard>().unwrap(), frames);
}

#[test]
fn a_documents_metadata_is_stored_once_and_held_once() {
    let shard = SentenceShard {
        sentences: vec![rich("a", "1961"), rich("b", "1962"), rich("a", "1961"), rich("a", "1961")],
    };
    let stored = serde_json::to_string(&shard.to_stored()).unwrap();
    assert_eq!(stored.matches("\"1961\"").count(), 1);
    let read = SentenceShard::unpack(&shard.pack().unwrap()).unwrap().sentences;
    let address = |index: usize| read[index].metadata_value("year").unwrap().as_ptr();
    assert_eq!((address(2), address(3)), (address(0), address(0)));
}

#[test]
fn stored_sentences_that_do_not_fit_together_are_refused() {
    let sound = json!(SentenceShard { sentences: vec![rich("a", "1961")] }.to_stored());
    for (key, value) in [
        ("words", json!([0, 2])),
        ("words", json!([0])),
        ("heads", json!([])),
        ("documents", json!([])),
        ("text", json!("I")),
    ] {
        let mut stored = sound.clone();
        (stored["schema"], stored["version"], stored[key]) = (json!("sentences"), json!(3), value);
        let error = SentenceShard::unpack(&Artifact::from_bytes("x", stored.to_string().into()).unwrap())
            .unwrap_err();
        assert!(error.to_string().starts_with("x is damaged (its sentences do not fit"), "{key}: {error}");
    }
}

#[test]
fn the_stored_file_of_version_2_keeps_its_morphology_and_metadata() {
    let file =
        Artifact::from_bytes("x", include_bytes!("../../../../fixtures/stored/sentences-2.bin").into());
    let sentences = SentenceShard::unpack(&file.unwrap()).unwrap().sentences;
    let values = |index: usize| ["year", "speaker"].map(|key| sentences[index].metadata_value(key));
    assert_eq!((values(0), values(1)), ([Some("1961"), Some("MOT")], [Some("1961"), None]));
    assert_eq!(sentences[0].word(0).unwrap().morphology(), Morphology::new(Some(Upos::Noun), "Number=Sing"));
}

#[test]
fn selecting_from_a_packed_shard_gives_the_same_artifact() {
    let read = |text, format| diathesis_corpus::read_str(text, format).unwrap();
    let mut sentences = vec![plain(), rich("a", "1961"), rich("b", "1962")];
    sentences.extend(read("It/PRP jumpped/VBD\nIt/PRP fell/VBD\n", diathesis_corpus::Format::Tagged));
    let repeated = serde_json::from_value(json!({"sentences": [1]})).unwrap();
    for (verbs, kept) in [(Some(VerbFilter::new(["melt", "jump"])), 2), (None, 4)] {
        let mut shard = SentenceShard { sentences: sentences.clone() };
        let packed =
            PackedShard::unpack(&shard.pack().unwrap()).unwrap().select(&repeated, verbs.as_ref()).unwrap();
        shard.select(&repeated, verbs.as_ref());
        assert_eq!(shard.sentences.len(), kept);
        assert_eq!(packed.pack().unwrap().bytes(), shard.pack().unwrap().bytes());
    }
}
