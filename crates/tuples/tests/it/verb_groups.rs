//! Contractions, interruptions and coordination. Expected tuples are worked out by hand.

use diathesis_sentence::{Marks, Sentence, WordData};

use crate::verbs::{brackets, check, words};

/// The sentence with each word changed, given its index.
fn edited(sentence: &Sentence, edit: impl Fn(usize, &mut WordData<'_>)) -> Sentence {
    let mut copy = Sentence::new(sentence.layer);
    copy.origin = sentence.origin;
    for word in sentence.words() {
        let mut data = word.data();
        edit(word.index(), &mut data);
        copy.push(data);
    }
    copy
}

#[test]
fn what_follows_tells_has_from_is() {
    for (text, expected) in [
        ("He/PRP 's/VBZ painted/VBN houses/NNS", "paint active s=He o=houses"),
        ("She/PRP 's/VBZ just/RB arrived/VBN", "arrive active s=She"),
        ("She/PRP 's/POS arrived/VBN", "arrive active s=She"),
        ("She/PRP 's/VBZ decided/VBN to/TO stay/VB", "decide active s=She INFINITIVE; stay active"),
        ("She/PRP 's/VBZ said/VBN that/IN", "say active s=She CLAUSE"),
        ("It/PRP 's/VBZ said/VBN that/IN", "say passive s=It CLAUSE"),
        ("It/PRP 's/VBZ called/VBN a/DT kite/NN", "call passive s=It o=kite"),
        ("It/PRP 's/VBZ closed/VBN every/DT day/NN", "close passive s=It o=day"),
        ("He/PRP 's/VBZ allowed/VBN a/DT break/NN", "allow passive s=He o=break"),
        ("He/PRP 's/VBZ given/VBN me/PRP tea/NN", "give active s=He o=tea SECOND_OBJECT"),
        ("It/PRP 's/VBZ grown/VBN by/IN hand/NN", "grow passive s=It p=by"),
        ("There/EX 's/VBZ been/VBN ice/NN", "be active s=ice"),
        ("The/DT lake/NN 's/VBZ frozen/VBN", "freeze passive s=lake"),
        ("She/PRP/3/nsubjpass 's/VBZ/3/auxpass eaten/VBN/0/ROOT it/PRP/3/dobj", "eat active s=She o=it"),
        ("It/PRP/3/nsubj 's/VBZ/3/aux melted/VBN/0/ROOT", "melt active s=It"),
        ("It/PRP/3/nsubjpass 's/VBZ/3/auxpass melted/VBN/0/ROOT", "melt passive s=It"),
        ("It/PRP/3/nsubj:pass 's/VBZ/3/aux:pass grown/VBN/0/root", "grow passive s=It"),
    ] {
        for apostrophe in ["'", "’", "ʼ", "´"] {
            check(&words(&text.replace('\'', apostrophe)), expected);
        }
    }
    check(&words("They/PRP donʼt/VBP ,/, sadly/RB"), "");
}

#[test]
fn a_contraction_kept_whole_outweighs_the_parser() {
    let parsed = words("He's/PRP/2/nsubjpass melted/VBN/0/ROOT");
    let marked = |marks| edited(&parsed, |index, word| word.marks.set(marks, index == 0));
    check(&marked(Marks::CLITIC_HAVE), "melt active s=He");
    check(&marked(Marks::CLITIC_BE), "melt passive s=He");
}

#[test]
fn words_may_part_an_auxiliary_from_its_participle() {
    for between in [
        ",/, of/IN course/NN ,/,",
        ",/, sadly/RB for/IN us/PRP ,/, not/RB",
        "--/: at/IN last/JJ --/:",
        "(/-LRB- alas/UH )/-RRB-",
        "all/DT",
        "each/DT of/IN them/PRP",
        "themselves/PRP",
        "at/IN last/JJ",
        "by/IN no/DT means/NNS",
        "more/JJR than/IN",
        "slowly/RB but/CC surely/RB",
        "this/DT year/NN",
        "``/``",
    ] {
        check(&words(&format!("They/PRP have/VBP {between} melted/VBN")), "melt active s=They");
        check(&words(&format!("They/PRP were/VBD {between} melted/VBN")), "melt passive s=They");
    }
    check(&words("It/PRP has/VBZ in/IN the/DT past/JJ year/NN melted/VBN"), "melt active s=It");
    check(&words("It/PRP has/VBZ in/IN fact/NN been/VBN melted/VBN"), "melt passive s=It");
    check(&words("It/PRP was/VBD in/IN the/DT house/NN built/VBN"), "build bare");
    check(&words("We/PRP had/VBD the/DT ice/NN melted/VBN"), "have active s=We o=ice; melt bare");
}

#[test]
fn coordinated_phrases_share_an_auxiliary() {
    check(
        &words("She/PRP has/VBZ walked/VBN to/TO town/NN and/CC swum/VBN"),
        "walk active s=She p=to; swim active s=She",
    );
    check(
        &brackets("[S [NP She/PRP] [VP [VP has/VBZ [VP walked/VBN]] and/CC [VP jumped/VBN]]]"),
        "walk active s=She; jump active s=She",
    );
    check(
        &brackets("[S [NP It/PRP] [VP [VP has/VBZ [VP been/VBN [VP cut/VBN]]] and/CC [VP dried/VBN]]]"),
        "cut passive s=It; dry passive s=It",
    );
    check(&brackets("[S [NP It/PRP] [VP has/VBZ not/RB melted/VBN]]"), "melt active s=It");
}

#[test]
fn coordinated_phrases_share_what_they_lack() {
    check(
        &brackets(
            "[S [NP We/PRP] [VP [VP washed/VBD] and/CC [VP dried/VBD] [NP cups/NNS] [PP in/IN [NP it/PRP]]]]",
        ),
        "wash active s=We o=cups p=in; dry active s=We o=cups p=in",
    );
    check(
        &words("Run/VB/0/root and/CC/3/cc jump/VB/1/conj into/IN/5/case it/PRP/1/obl"),
        "run active p=into; jump active p=into",
    );
    check(
        &words("ice/NN/0/root we/PRP/3/nsubj cut/VBD/1/acl:relcl and/CC/5/cc sold/VBD/3/conj"),
        "cut active s=we o=ice; sell active s=we o=ice",
    );
}

#[test]
fn a_phrase_is_named_by_its_first_preposition() {
    for phrase in [
        "[PP [PP across/IN [NP it/PRP]] and/CC [PP over/IN [NP it/PRP]]]",
        "[PP both/CC [PP across/IN [NP it/PRP]] and/CC [PP over/IN [NP it/PRP]]]",
        "[PP right/RB across/IN [NP it/PRP]]",
        "[UCP [ADVP fast/RB] and/CC [PP across/IN [NP it/PRP]]]",
    ] {
        check(&brackets(&format!("[VP raced/VBD {phrase}]")), "race active p=across");
    }
}

#[test]
fn a_verb_in_pieces_is_one_token() {
    let parsed = words("We/PRP/2/nsubj re/VBD/0/ROOT -/VBD/2/dep opened/VBD/2/dep it/PRP/4/dobj");
    let joined = edited(&parsed, |index, word| word.marks.set(Marks::NO_SPACE_AFTER, matches!(index, 1 | 2)));
    check(&joined, "re-open active s=We o=it");
    let parted = words("bore/VBD/0/root holed/FW/1/goeswith");
    check(&edited(&parted, |index, word| word.lemma = ["borehole", ""][index]), "borehole active");
}
