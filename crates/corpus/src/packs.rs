//! Groups files into the tasks of the parse stage, so that a change to one file disturbs one group.

use std::collections::BTreeMap;

/// A pack holds up to this many bytes. A larger file makes a pack of its own.
const PACK_BYTES: u64 = 2 << 20;

/// What a file adds to a pack beyond its size, so that a pack has at most 2,048 files.
const FILE_BYTES: u64 = 1 << 10;

/// Packs files, given as their content keys with their sizes. Each pack is in key order, and so are the packs.
///
/// The `previous` packs whose files all remain are kept. The files that are new, with what remains of a
/// single broken pack, make one pack if they nearly fit in one. Otherwise they are packed in key order.
pub fn pack(files: &BTreeMap<u64, u64>, previous: impl IntoIterator<Item = Vec<u64>>) -> Vec<Vec<u64>> {
    let mut loose = files.clone();
    let mut packs = Vec::new();
    for pack in previous {
        if !pack.is_empty() && pack.iter().all(|key| loose.contains_key(key)) {
            pack.iter().for_each(|key| _ = loose.remove(key));
            packs.push(pack);
        }
    }
    // An edit may make a full pack a little larger, and should still not split it.
    let total: u64 = loose.values().map(|size| size + FILE_BYTES).sum();
    let capacity = if total <= 2 * PACK_BYTES { total } else { PACK_BYTES };
    let (mut open, mut bytes) = (Vec::new(), 0);
    for (key, size) in loose {
        if size > PACK_BYTES / 2 {
            packs.push(vec![key]);
            continue;
        }
        if bytes + size + FILE_BYTES > capacity {
            packs.push(std::mem::take(&mut open));
            bytes = 0;
        }
        open.push(key);
        bytes += size + FILE_BYTES;
    }
    packs.extend((!open.is_empty()).then_some(open));
    packs.sort();
    packs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_packs(files: &BTreeMap<u64, u64>, before: &[Vec<u64>]) -> usize {
        let after = pack(files, before.to_vec());
        let mut keys = after.concat();
        keys.sort_unstable();
        assert!(keys.iter().eq(files.keys()));
        after.iter().filter(|pack| !before.contains(pack)).count()
    }

    #[test]
    fn adding_changing_or_removing_a_file_makes_one_new_pack() {
        let files: BTreeMap<u64, u64> = (0..1000).map(|key| (key * 10, 20_000)).collect();
        let before = pack(&files, []);
        // 99 files of 20,000 + 1,024 bytes fit in 2 MB.
        assert_eq!(before.len(), 11);
        assert_eq!(new_packs(&files, &before), 0);
        let (mut added, mut removed) = (files.clone(), files);
        added.insert(55, 20_000);
        removed.remove(&500);
        let mut changed = removed.clone();
        changed.insert(7777, 900_000);
        for files in [added, removed, changed] {
            assert_eq!(new_packs(&files, &before), 1);
        }
    }

    #[test]
    fn a_large_file_stands_alone() {
        assert_eq!(pack(&[(1, 10), (2, 5 << 20), (3, 10)].into(), []), [vec![1, 3], vec![2]]);
    }
}
