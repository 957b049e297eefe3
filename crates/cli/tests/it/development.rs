//! The verbs on which the extended set-up was chosen, and the rule that draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use diathesis_lexicon::{VerbList, VerbNet};

const PER_CLASS: usize = 45;

#[test]
fn none_of_the_papers_verbs_is_a_development_verb() {
    let (paper, development) = (VerbList::builtin(), VerbList::development());
    assert_eq!(development.len(), 3 * PER_CLASS);
    assert!(development.lemmas().all(|lemma| paper.get(lemma).is_none()));
}

/// The tokens of each verb in Brown, in all forms, if there are three or more. The counts are those of release 0.1.1,
/// from which the lists were drawn: a frozen list must not move when counting improves.
pub fn frequencies(verbs: &BTreeSet<&str>) -> BTreeMap<String, u64> {
    let mut reader = csv::Reader::from_reader(&include_bytes!("brown-verbs.csv")[..]);
    let rows = reader.deserialize::<(String, u64)>().map(Result::unwrap);
    rows.filter(|(verb, _)| verbs.contains(verb.as_str())).collect()
}

#[test]
#[ignore = "needs NLTK_DATA with verbnet3"]
fn the_development_verbs_follow_their_rule() {
    let verbnet =
        VerbNet::open(&Path::new(&std::env::var("NLTK_DATA").unwrap()).join("corpora/verbnet3")).unwrap();
    let members = |names: &[&str]| names.iter().flat_map(|name| verbnet.members(name).unwrap()).collect();
    let groups: [(&str, BTreeSet<String>); 3] = [
        ("unergative", members(&["run-51.3.2"])),
        ("unaccusative", members(&["45.1", "45.2", "45.3", "45.4"])),
        ("object-drop", verbnet.with_frame("Unspecified Object")),
    ];
    let tops = verbnet.classes().iter().filter(|class| class.parent.is_none());
    let (tops, paper): (Vec<BTreeSet<String>>, _) =
        (tops.map(|class| members(&[&class.id])).collect(), VerbList::builtin());
    let is_clear = |verb: &&str| {
        paper.get(verb).is_none()
            && groups.iter().filter(|(_, group)| group.contains(*verb)).count() == 1
            && tops.iter().filter(|class| class.contains(*verb)).count() <= 3
    };
    let clear = groups.iter().flat_map(|(_, group)| group).map(String::as_str).filter(is_clear).collect();
    let counts = frequencies(&clear);

    let mut drawn = String::new();
    for (class, group) in &groups {
        let counted = group.iter().filter_map(|verb| Some((*counts.get(verb)?, verb)));
        let ranked: Vec<_> =
            counted.filter(|(n, _)| (3..=100).contains(n)).collect::<BTreeSet<_>>().into_iter().collect();
        assert!(ranked.len() >= PER_CLASS, "{class} has {} verbs", ranked.len());
        let spaced = (0..PER_CLASS).map(|step| ranked[step * (ranked.len() - 1) / (PER_CLASS - 1)].1);
        drawn.extend(spaced.collect::<BTreeSet<_>>().into_iter().map(|verb| format!("{verb},{class}\n")));
    }
    let development = VerbList::development();
    let listed =
        development.verbs().iter().map(|verb| format!("{},{}\n", verb.lemma, verb.class.as_ref().unwrap()));
    assert!(listed.collect::<String>() == drawn, "the rule gives:\n{drawn}");
}
