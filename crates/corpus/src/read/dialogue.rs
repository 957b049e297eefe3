//! The words after a quotation that say who spoke. They are of its sentence, even if they start with a capital.

use diathesis_decode::lists;
use diathesis_documents::has_stop;

const SPEECH_VERBS: &str = "said says asked asks cried cries replied replies answered answers exclaimed exclaims \
    shouted shouts whispered whispers called calls demanded demands inquired inquires enquired queried added adds \
    continued continues repeated repeats echoed murmured murmurs muttered mutters mumbled yelled yells screamed \
    screams shrieked roared gasped snapped growled hissed retorted returned responded rejoined protested insisted \
    suggested wondered wonders thought urged pleaded begged warned ordered commanded observed remarked declared \
    announced explained interrupted interposed ventured stammered faltered sobbed groaned breathed agreed admitted \
    persisted pursued ejaculated bellowed barked told tells wrote writes questioned countered prompted offered";

/// After the verb, these show that it has something else than the quotation to report.
const COMPLEMENTS: &str = "that if whether what why how who where when nothing no not so it this about for of a an \
                           something anything little he she they we i";

/// These have a capital only at the start of a sentence.
const NOT_NAMES: &str = "he she they we it you the a an his her my their our then but and so nobody no";

/// Whether some tokens start with a speaker and a verb of speech whose complement is the quotation before them.
/// After a quotation that ends in a full stop, nothing may follow the verb.
pub(super) fn is_attribution(tokens: &[impl AsRef<str>], after_full_stop: bool) -> bool {
    let token = |index: usize| tokens.get(index).map_or("", AsRef::as_ref);
    let is_subject = |word: &str| {
        word.ends_with(char::is_alphabetic)
            || (word.ends_with('.') && word.len() <= 5 && word.starts_with(char::is_uppercase))
    };
    let is_verb = |word: &str| {
        word.starts_with(char::is_lowercase)
            && lists(SPEECH_VERBS, word.trim_end_matches(['.', ',', ';', ':']))
    };
    let subject = (0..5).take_while(|&index| is_subject(token(index)) && !is_verb(token(index))).count();
    let (verb, next) = (token(subject), token(subject + 1));
    if subject == 0 || !token(0).starts_with(char::is_alphabetic) || !is_verb(verb) {
        return false;
    }
    let is_name = !lists(NOT_NAMES, token(0));
    let is_in_name = |word: &str| {
        word.starts_with(char::is_uppercase) || word.ends_with("ly") || lists("de van von and then", word)
    };
    if (is_name && !(0..subject).map(token).all(is_in_name))
        || lists("had has have was is never", token(subject - 1))
    {
        return false;
    }
    let starts_quotation = |word: &str| {
        word.strip_prefix(['"', '“', '‘', '\'']).is_some_and(|word| word.starts_with(char::is_uppercase))
    };
    let is_complete =
        has_stop(verb) || next.is_empty() || (has_stop(next) && next.trim_end_matches('.').ends_with("ly"));
    is_complete
        || (is_name
            && !after_full_stop
            && !starts_quotation(next)
            && (verb.ends_with([',', ';']) || !lists(COMPLEMENTS, next.trim_end_matches(['.', ',', ';']))))
}
