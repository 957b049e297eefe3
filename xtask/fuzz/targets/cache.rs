//! A file of the parse cache. Its reader is private to its crate, so the module is compiled in here.
#![no_main]

#[path = "../../../crates/annotate/src/cache/filter.rs"]
#[expect(dead_code)]
mod filter;
mod key {
    pub(crate) type Key = u128;
}
#[path = "../../../crates/annotate/src/cache/segment.rs"]
#[expect(dead_code)]
mod segment;

use key::Key;
use xxhash_rust::xxh3::xxh3_64;

fn read(bytes: &[u8]) {
    read_as(bytes, segment::Format::Text);
    read_as(bytes, segment::Format::Packed);
}

fn read_as(bytes: &[u8], format: segment::Format) {
    let Ok(segment) = segment::Segment::open(diathesis_fuzz::saved(bytes).path(), format) else { return };
    let mut keys: Vec<Key> = segment.scan().flatten().map(|(key, _)| key).chain([0, Key::MAX]).collect();
    keys.sort_unstable();
    let _ = segment.find(&keys, |key, _| assert!(keys.contains(&key)));
}

// The bytes are read as a whole file, and as an index and a block under valid checksums.
libfuzzer_sys::fuzz_target!(|bytes| {
    read(bytes);
    let Some((&length, rest)) = bytes.split_first() else { return };
    let Some((index, block)) = rest.split_at_checked(length.into()) else { return };
    let checksum = |part| xxh3_64(part).to_le_bytes();
    read(
        &[block, &checksum(block), index, &checksum(index), &(u64::from(length) + 8).to_le_bytes()].concat(),
    );
});
