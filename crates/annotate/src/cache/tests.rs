use std::fs;
use std::path::{Path, PathBuf};

use diathesis_sentence::{Layer, Sentence, WordData};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::filter::Filter;
use super::packed::{pack, unpack};
use super::{Cache, Format, key_of};
use crate::answer::text;
use crate::request::Request;

const ANSWER: &str =
    "Dogs\tdog\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\nran\trun\tVERB\tVBD\tTense=Past|A=B\t0\tROOT\n";

fn request(text: &str) -> Request {
    let mut sentence = Sentence::new(Layer::Raw);
    sentence.push(WordData { form: text, ..WordData::default() });
    Request::new(&sentence)
}

fn put(cache: &Cache, text: &str, answer: &str) {
    let request = request(text);
    cache.put(&[(key_of(&request.wire()), &request)], &[answer.into()], &|note| panic!("{note}"));
}

fn get(folder: &Path, words: &str) -> Option<String> {
    let (request, mut answer) = (request(words), None);
    let requests = [(key_of(&request.wire()), &request)];
    Cache::new(folder.into(), Format::Packed)
        .get(&requests, &|_| (), &mut |_, rows| answer = Some(text(rows)));
    answer
}

fn only_file(folder: &Path) -> PathBuf {
    fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()
}

#[test]
fn a_stored_packed_segment_is_read_and_is_what_we_write() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/stored/dogs-ran.parses2");
    let folder = tempfile::tempdir().unwrap();
    put(&Cache::new(folder.path().into(), Format::Packed), "Dogs ran", ANSWER);
    assert_eq!(fs::read(only_file(folder.path())).unwrap(), fs::read(stored).unwrap());
    assert_eq!(get(folder.path(), "Dogs ran").as_deref(), Some(ANSWER));
    // Worked out from the grammar and the lines of labels.txt.
    let dogs = [4, 5, 0, 1, 17, 1, 82, 2, 53];
    let ran = [3, 3, 2, b'u', b'n', 2, 28, 2, 86, 0, 3, b'A', b'=', b'B', 0, 48];
    assert_eq!(pack(ANSWER, "Dogsran").unwrap(), [&dogs[..], &ran].concat());
    // Codes are line numbers, so a change here would mislabel every stored parse.
    assert_eq!(&blake3::hash(include_bytes!("labels.txt")).to_hex()[..16], "da3786053c84fc3d");
}

#[test]
fn packed_answers_survive_merges() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().into(), Format::Packed);
    let answer = |number| format!("w{number}\tw\tX\tXX\t\t0\tROOT\n");
    (0..70).for_each(|number| put(&cache, &format!("w{number}"), &answer(number)));
    assert!(fs::read_dir(folder.path()).unwrap().count() < 10);
    (0..70).for_each(|number| assert_eq!(get(folder.path(), &format!("w{number}")), Some(answer(number))));
    assert_eq!(get(folder.path(), "w70"), None);
}

#[test]
fn a_damaged_packed_segment_never_gives_a_wrong_answer() {
    let folder = tempfile::tempdir().unwrap();
    put(&Cache::new(folder.path().into(), Format::Packed), "Dogs ran", ANSWER);
    let file = only_file(folder.path());
    let bytes = fs::read(&file).unwrap();
    for at in 19..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x40;
        for damaged in [&flipped, &bytes[..at]] {
            fs::write(&file, damaged).unwrap();
            assert_eq!(get(folder.path(), "Dogs ran"), None);
        }
    }
}

#[test]
fn the_filter_stops_nearly_all_absent_keys_and_no_present_one() {
    let key = |number: u32| key_of(&number.to_string());
    let mut filter = Filter::with_room_for(10_000);
    (0..10_000).for_each(|number| filter.insert(key(number)));
    assert!((0..10_000).all(|number| filter.may_hold(key(number))));
    assert!((10_000..20_000).filter(|&number| filter.may_hold(key(number))).count() < 200);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_answer_unpacks_to_itself(
        words in prop::collection::vec(("[aAéèÉ]{0,3}", "[aAéèÉ]{0,3}", "(NN|dep|x|\\|){0,3}", 0..300_usize), 0..5)
    ) {
        let letters: String = words.iter().map(|(form, ..)| form.as_str()).collect();
        let row = |(form, lemma, label, head): &(String, String, String, usize)| {
            format!("{form}\t{lemma}\t{label}\t{label}\t{label}\t{head}\t{label}\n")
        };
        let answer: String = words.iter().map(row).collect();
        prop_assert_eq!(pack(&answer, &format!("{letters}z")), None);
        prop_assert_eq!(unpack(&pack(&answer, &letters).unwrap(), &letters).map(text), Some(answer));
    }

    #[test]
    fn any_bytes_unpack_to_nothing_or_the_same_letters(bytes in prop::collection::vec(prop_oneof![0..4_u8, any::<u8>()], 0..12)) {
        if let Some(answer) = unpack(&bytes, "é").map(text) {
            prop_assert!(answer.contains('é'));
        }
    }
}
