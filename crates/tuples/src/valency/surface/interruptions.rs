//! What can stand between an auxiliary and its verb in tagged text.

use diathesis_sentence::{Sentence, Tag};

use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::{CLITIC_AUXILIARY, is_time_noun, tag_at};

/// The most words between an auxiliary and its verb.
pub(super) const LONGEST_INTERRUPTION: usize = 16;

/// The index of the first word from `start` that does not interrupt a verb group.
///
/// With `long_phrases`, any short prepositional phrase does, as in *has in the past year melted*. That is
/// safe after *have*. After *be*, *was in the house built by* would become a passive.
pub(super) fn after_interruptions(sentence: &Sentence, start: usize, long_phrases: bool) -> usize {
    let mut next = start;
    while let Some(end) = interruption(sentence, next, long_phrases) {
        if end - start > LONGEST_INTERRUPTION {
            break;
        }
        next = end;
    }
    next
}

/// The end of the interruption that starts here, if one does.
fn interruption(sentence: &Sentence, start: usize, long_phrases: bool) -> Option<usize> {
    let word = sentence.word(start).filter(|word| !word.marks().intersects(CLITIC_AUXILIARY))?;
    let is_at = |index, forms: WordSet| sentence.word(index).is_some_and(|word| forms.has(word.form()));
    let is_word = |forms: WordSet| forms.has(word.form());
    let length = match word.tag() {
        tag if tag.is_verb() => return None,
        Tag::Comma | Tag::Colon | Tag::OpenBracket => return parenthesis(sentence, start),
        _ if is_word(any_of!("more other less")) && is_at(start + 1, any_of!("than")) => 2,
        _ if is_word(any_of!("sort kind")) && is_at(start + 1, any_of!("of")) => 2,
        _ if is_word(any_of!("all")) && is_at(start + 1, any_of!("but")) => 2,
        _ if is_word(any_of!("no")) && is_at(start + 1, any_of!("doubt longer sooner more")) => 2,
        Tag::Rb | Tag::Rbr | Tag::Rbs | Tag::Uh | Tag::OpenQuote => 1,
        // *Has slowly but surely melted.*
        Tag::Cc
            if tag_at(sentence, start.saturating_sub(1)).is_adverb()
                && tag_at(sentence, start + 1).is_adverb() =>
        {
            1
        }
        Tag::In if is_word(any_of!("since")) && tag_at(sentence, start + 1) == Tag::Vbn => 1,
        Tag::In | Tag::To => return short_phrase(sentence, start, long_phrases),
        _ if is_word(any_of!("all both each either neither none")) => {
            if is_at(start + 1, any_of!("of")) && tag_at(sentence, start + 2) == Tag::Prp { 3 } else { 1 }
        }
        Tag::Prp if word.form().ends_with("self") || word.form().ends_with("selves") => 1,
        _ if is_word(any_of!("today yesterday tonight")) => 1,
        _ if is_word(any_of!("this that last"))
            && sentence.word(start + 1).is_some_and(|noun| is_time_noun(noun.form())) =>
        {
            2
        }
        _ if is_word(any_of!("many several three")) && is_at(start + 1, any_of!("times")) => 2,
        _ => return None,
    };
    Some(start + length)
}

/// Words between commas, dashes or brackets, where the verb or an adverb follows them.
fn parenthesis(sentence: &Sentence, start: usize) -> Option<usize> {
    let opening = tag_at(sentence, start);
    let closing = if opening == Tag::OpenBracket { Tag::CloseBracket } else { opening };
    let inside =
        (start + 1..start + LONGEST_INTERRUPTION).take_while(|&index| tag_at(sentence, index) != Tag::Stop);
    let resumes = |tag: Tag| matches!(tag, Tag::Vbn | Tag::Vbg | Tag::Vb) || tag.is_adverb();
    inside
        .skip(1)
        .find(|&index| tag_at(sentence, index) == closing && resumes(tag_at(sentence, index + 1)))
        .map(|index| index + 1)
}

/// A preposition and up to four words of its object: *at last*, *in fact*, *by no means*, *for many years*.
fn short_phrase(sentence: &Sentence, start: usize, long_phrases: bool) -> Option<usize> {
    let mut end = None;
    for word in (start + 1..start + 5).map_while(|index| sentence.word(index)) {
        let is_first = word.index() == start + 1;
        match word.tag() {
            Tag::Dt | Tag::Pdt | Tag::PrpPoss if end.is_none() => {
                if !long_phrases && !any_of!("no all some any").has(word.form()) {
                    return None;
                }
                end = any_of!("all").has(word.form()).then_some(word.index() + 1);
            }
            Tag::Jj | Tag::Jjr | Tag::Jjs | Tag::Rb | Tag::Rbs if is_first => end = Some(word.index() + 1),
            Tag::Jj | Tag::Jjr | Tag::Jjs | Tag::Cd => {}
            tag if tag.is_noun() => end = Some(word.index() + 1),
            _ => break,
        }
    }
    end
}
