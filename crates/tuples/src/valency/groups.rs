//! Nominal groups in tagged text.

use diathesis_sentence::{Marks, Sentence, Tag, Word};

use super::words::{REACH, is_participle, tag_at};

/// A run of words that can be a subject or object.
pub(super) struct Group<'a> {
    pub head: Word<'a>,
    /// The index after its last word.
    pub end: usize,
}

fn opens_group(tag: Tag) -> bool {
    use Tag::{Cd, Currency, Dt, Pdt, Prp, PrpPoss};
    tag.is_noun() || tag.is_adjective() || matches!(tag, Cd | Currency | Prp | PrpPoss | Dt | Pdt)
}

/// The group that starts at `start`, if one does. Its head is its last noun, else its last word.
pub(super) fn group_at(sentence: &Sentence, start: usize) -> Option<Group<'_>> {
    let first = sentence.word(start).filter(|word| opens_group(word.tag()))?;
    let mut group = Group { head: first, end: start + 1 };
    if first.tag() == Tag::Prp {
        return Some(group);
    }
    let mut before = first;
    for word in (start + 1..start + REACH).map_while(|index| sentence.word(index)) {
        let after_noun = before.tag().is_noun() && !before.marks().contains(Marks::POSSESSIVE);
        let tag = word.tag();
        let can_end = match tag {
            _ if tag.is_noun() => true,
            Tag::Pos | Tag::Hyphen => false,
            _ if after_noun => break,
            Tag::Cd | Tag::Currency | Tag::Jj | Tag::Jjr | Tag::Jjs => true,
            Tag::Dt | Tag::PrpPoss if before.tag() == Tag::Pdt => true,
            _ if is_participle(tag) || tag.is_adverb() => false,
            Tag::Comma | Tag::Cc
                if before.tag().is_adjective() && tag_at(sentence, word.index() + 1).is_adjective() =>
            {
                false
            }
            _ => break,
        };
        if can_end {
            group = Group { head: word, end: word.index() + 1 };
        }
        before = word;
    }
    Some(group)
}

/// Whether a group can end in this word.
pub(super) fn ends_group(word: Word<'_>) -> bool {
    word.tag().is_noun() || matches!(word.tag(), Tag::Prp | Tag::Cd | Tag::Dt | Tag::Wp | Tag::Wdt)
}

/// The start of the group that ends at `last`.
pub(super) fn group_start(sentence: &Sentence, last: usize) -> usize {
    let mut start = last;
    while start > 0 && last - start < REACH {
        let before = tag_at(sentence, start - 1);
        let is_open = !matches!(tag_at(sentence, start), Tag::Prp | Tag::Dt | Tag::PrpPoss);
        if !is_open || before == Tag::Prp || !(opens_group(before) || before == Tag::Pos) {
            break;
        }
        start -= 1;
    }
    start
}
