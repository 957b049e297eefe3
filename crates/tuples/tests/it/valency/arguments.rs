//! What is said of arguments, and the alternations that follow from them.

use diathesis_tuples::valency::{Alternation, Argument, Side, Slot, Valency};

use super::described;

/// Expects each argument's order, role, head, position, length and properties.
#[track_caller]
fn check(text: &str, expected: &str) {
    let describe = |argument: &Argument<'_>| {
        let Argument { order, role, form, position, words, .. } = *argument;
        let flags = [
            (Some(argument.pronoun), " pronoun"),
            (argument.definite, " definite"),
            (argument.animate, " animate"),
        ];
        let flags: String =
            flags.iter().filter(|(holds, _)| *holds == Some(true)).map(|(_, name)| *name).collect();
        format!("{order} {} {form} {} {words}{flags}", role.as_str(), position.as_str())
    };
    assert_eq!(
        described(text, |usage| usage.arguments.iter().map(describe).collect::<Vec<_>>().join(", ")),
        expected
    );
}

/// Expects the side that the first token shows, with its nouns.
#[track_caller]
fn check_side(alternation: &str, text: &str, expected: &str) {
    let alternation: Alternation = alternation.parse().unwrap();
    let found = described(text, |usage| {
        let Some(variant) = usage.alternation(alternation) else { return "neither".to_owned() };
        let side = alternation.sides()[usize::from(variant.side == Side::Second)];
        [side]
            .into_iter()
            .chain(variant.nouns.iter().flatten().map(|noun| noun.form))
            .collect::<Vec<_>>()
            .join(" ")
    });
    assert_eq!(found.split(';').next(), Some(expected));
}

#[test]
fn arguments_are_described_in_order() {
    check(
        "She/PRP/2/nsubj gave/VBD/0/root the/DT/5/det old/JJ/5/amod teacher/NN/2/iobj a/DT/7/det book/NN/2/obj",
        "-1 subject She in_place 1 pronoun definite animate, 1 indirect_object teacher in_place 3 definite animate, \
         2 object book in_place 2",
    );
    check(
        "Send/VB/0/ROOT it/PRP/1/dobj to/IN/1/prep some/DT/5/det dogs/NNS/3/pobj",
        "1 object it in_place 1 pronoun definite, 2 oblique dogs in_place 2 animate",
    );
    check(
        "Send/VB/0/ROOT money/NN/1/dobj to/IN/2/prep Paris/NNP/3/pobj",
        "1 object money in_place 1, 2 oblique Paris in_place 1 definite",
    );
}

#[test]
fn moved_arguments_have_their_underlying_role() {
    check(
        "Ice/NN/3/nsubj:pass was/VBD/3/aux:pass melted/VBN/0/root by/IN/5/case Mary/NNP/3/obl:agent",
        "-1 object Ice passive_subject 1, 1 subject Mary agent 1 definite animate",
    );
    check(
        "the/DT/2/det butter/NN/0/root which/WDT/5/obj someone/NN/5/nsubj melted/VBD/2/acl:relcl",
        "-2 object butter gap 2 definite, -1 subject someone in_place 1 pronoun animate",
    );
    check(
        "He/PRP/3/nsubj:pass was/VBD/3/aux:pass given/VBN/0/root soup/NN/3/obj",
        "-1 indirect_object He passive_subject 1 pronoun definite animate, 1 object soup in_place 1",
    );
}

#[test]
fn each_alternation_has_two_sides() {
    let melted = "She/PRP/2/nsubj melted/VBD/0/root ice/NN/2/obj";
    let was_melted = "Ice/NN/3/nsubj:pass was/VBD/3/aux:pass melted/VBN/0/root";
    let know_that = "Know/VB/0/root that/IN/4/mark it/PRP/4/nsubj rains/VBZ/1/ccomp";
    let give_her = "Give/VB/0/root her/PRP/1/iobj tea/NN/1/obj";
    for (alternation, text, expected) in [
        ("causative", melted, "transitive ice"),
        ("causative", was_melted, "transitive Ice"),
        ("causative", "Ice/NN/2/nsubj melted/VBD/0/root", "intransitive Ice"),
        ("causative", know_that, "neither"),
        ("dative", give_her, "double_object tea her"),
        ("dative", "Give/VB/0/root tea/NN/1/obj to/IN/4/case her/PRP/1/obl", "prepositional tea her"),
        ("dative", melted, "neither"),
        ("benefactive", "Bake/VB/0/root her/PRP/1/iobj cake/NN/1/obj", "double_object cake her"),
        ("benefactive", "Bake/VB/0/root cake/NN/1/obj for/IN/4/case her/PRP/1/obl", "prepositional cake her"),
        ("benefactive", give_her, "neither"),
        ("locative", "Load/VB/0/root hay/NN/1/obj onto/IN/4/case carts/NNS/1/obl", "onto hay carts"),
        ("locative", "Spray/VB/0/root paint/NN/1/obj on/IN/4/case walls/NNS/1/obl", "onto paint walls"),
        ("locative", "Load/VB/0/root carts/NNS/1/obj with/IN/4/case hay/NN/1/obl", "with hay carts"),
        ("conative", "Kick/VB/0/root it/PRP/1/obj", "object it"),
        ("conative", "Kick/VB/0/root at/IN/3/case it/PRP/1/obl", "at it"),
        ("conative", "Cut/VB/0/root at/IN/3/case rope/NN/1/obl", "at rope"),
        ("particle", "Pick/VB/0/root up/RP/1/compound:prt books/NNS/1/obj", "joined books"),
        ("particle", "Pick/VB/0/root books/NNS/1/obj up/RP/1/compound:prt", "split books"),
        (
            "particle",
            "It/PRP/3/nsubj:pass was/VBD/3/aux:pass picked/VBN/0/root up/RP/3/compound:prt",
            "neither",
        ),
        ("that", know_that, "that"),
        ("that", "Know/VB/0/root it/PRP/3/nsubj rains/VBZ/1/ccomp", "omitted"),
        ("clause", "Know/VB/0/root it/PRP/1/obj", "object"),
        ("clause", know_that, "clause"),
        ("passive", was_melted, "passive Ice"),
        ("passive", melted, "active ice"),
        ("passive", "Ice/NN/2/nsubj melted/VBD/0/root", "neither"),
    ] {
        check_side(alternation, text, expected);
    }
}

#[test]
fn valencies_are_read_as_they_are_written() {
    for (text, written) in
        [("None", "none"), ("np+np", "NP+NP"), (" TO + NP ", "NP+TO"), ("PP+PRT+REFL", "REFL+PRT+PP")]
    {
        assert_eq!(text.parse::<Valency>().unwrap().to_string(), written);
    }
    for text in ["", "NP+", "NP+NP+NP", "TO+TO", "SUBJ", "none+NP", "CLAUSE"] {
        assert!(text.parse::<Valency>().unwrap_err().to_string().contains("no valency"), "{text}");
    }
    assert_eq!(Valency::from_iter([Slot::Subject, Slot::To, Slot::To]).to_string(), "TO");
}

#[test]
fn a_fronted_thing_is_the_theme_whatever_the_parser_calls_it() {
    let text = "What/WP/4/dative did/VBD/4/aux she/PRP/4/nsubj give/VB/0/ROOT Tom/NNP/4/dobj";
    let recipient = |usage: &diathesis_tuples::valency::VerbUse<'_>| {
        usage.alternation(Alternation::Dative).unwrap().nouns[1].unwrap().form.to_owned()
    };
    assert_eq!(described(text, recipient), "Tom");
}

#[test]
fn taxes_are_no_taxis() {
    let text = "Raise/VB/0/ROOT taxes/NNS/1/dobj/taxis";
    assert_eq!(described(text, |usage| usage.arguments[0].lemma.to_string()), "tax");
}
