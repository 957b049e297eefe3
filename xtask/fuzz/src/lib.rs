//! What the fuzz targets do with their bytes. Any input may be refused, but what is read must be sound.

use std::io::Write;
use std::sync::Once;

use diathesis_artifact::{Artifact, Digest, Versioned};
use diathesis_corpus::framenet::{FrameShard, read_unit};
use diathesis_corpus::{Catalogue, CorpusError, Format, Overrides, Scan, SentenceShard};
use diathesis_lexicon::{VerbNet, read_verb_list};
use diathesis_sentence::Sentence;
use tempfile::NamedTempFile;

/// Reads a corpus file in this format, or in the one that is detected.
pub fn corpus(bytes: &[u8], format: Option<Format>) {
    static ONE_THREAD: Once = Once::new();
    ONE_THREAD
        .call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("a new pool"));
    let file = saved(bytes);
    let Ok(catalogue) = Catalogue::discover(&[("input".into(), file.path().into())], &[]) else { return };
    let scan = Scan { overrides: Overrides { format, tagset: None }, dedupe: true, ..Scan::default() };
    let check = |sentences: &[Sentence]| {
        sentences.iter().for_each(assert_sound);
        Ok::<_, CorpusError>(())
    };
    let _ = scan.run(&catalogue.sources, check, Ok);
}

/// Reads the bytes repeated past the megabyte at which files are cut, to reach the search for a boundary.
pub fn large(bytes: &[u8]) {
    corpus(&bytes.repeat(1_200_000 / bytes.len().max(1)), None);
}

/// Reads a verb list.
pub fn verb_list(bytes: &[u8]) {
    if let Ok(listed) = read_verb_list(saved(bytes).path()) {
        assert!(!listed.verbs.verbs().is_empty());
        assert!(listed.verbs.lemmas().all(|lemma| !lemma.is_empty()), "{listed:?}");
    }
}

/// Reads a VerbNet class, and asks for the members of each class in it.
pub fn verbnet(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join("class.xml"), bytes).expect("room for the input");
    let Ok(verbnet) = VerbNet::open(folder.path()) else { return };
    for class in verbnet.classes().iter().take(8) {
        let _ = verbnet.verb_list(&class.id);
    }
    verbnet.with_frame("object");
}

/// A scratch file with these bytes.
pub fn saved(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("a scratch file");
    file.write_all(bytes).expect("room for the input");
    file
}

/// Reads a lexical-unit file.
pub fn framenet(bytes: &[u8]) {
    let Ok(reading) = read_unit("lu1.xml", bytes) else { return };
    for one in reading.shard.instances {
        assert_sound(&one.sentence);
        let spans = one.instance.elements.iter().map(|element| &element.words).chain(&one.instance.target);
        for span in spans {
            assert!(span.start < span.end && span.end as usize <= one.sentence.len(), "{one:?}");
        }
    }
}

/// Decodes the bytes as a whole file, and as the inside of one: no mutation gets past a checksum by chance.
pub fn artifact(bytes: &[u8]) {
    let compressed = zstd::bulk::compress(bytes, 1).unwrap_or_default();
    for file in [bytes.to_vec(), sealed::<SentenceShard>(bytes), sealed::<SentenceShard>(&compressed)] {
        unpack::<SentenceShard>(file).iter().flat_map(|shard| &shard.sentences).for_each(touch);
    }
    let frames = unpack::<FrameShard>(sealed::<FrameShard>(&compressed));
    frames.iter().flat_map(|shard| &shard.instances).for_each(|one| touch(&one.sentence));
}

fn sealed<T: Versioned>(inside: &[u8]) -> Vec<u8> {
    [T::FORMAT.stamp().as_bytes(), Digest::of(inside).as_ref(), inside].concat()
}

fn unpack<T: Versioned>(file: Vec<u8>) -> Option<T> {
    Artifact::from_bytes("input", file).and_then(|artifact| artifact.unpack()).ok()
}

fn touch(sentence: &Sentence) {
    for word in sentence.words() {
        std::hint::black_box(word.data());
    }
}

/// What later stages rely on: there are words, heads lead to a root, and nodes nest in preorder.
pub fn assert_sound(sentence: &Sentence) {
    touch(sentence);
    assert!(!sentence.is_empty());
    for word in sentence.words() {
        let upwards = std::iter::successors(Some(word), |word| {
            word.head().map(|head| sentence.word(head).expect("head"))
        });
        assert!(upwards.take(sentence.len() + 1).count() <= sentence.len(), "a cycle in {sentence:?}");
    }
    for (index, node) in sentence.constituents.iter().enumerate() {
        assert!(node.start <= node.end && node.end as usize <= sentence.len(), "{sentence:?}");
        if let Some(parent) = node.parent {
            let parent = &sentence.constituents[..index][parent as usize];
            assert!(parent.start <= node.start && node.end <= parent.end, "{sentence:?}");
        }
    }
}
