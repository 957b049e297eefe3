use diathesis_sentence::{Element, WordRange};

use super::*;

/// From (verb, elements as `role/function`). The verb is word 0, and so is a role called `Peel`.
fn instances<'a>(rows: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<FrameInstance> {
    let element = |(text, place): (&str, u32)| {
        let (role, function) = text.split_once('/').unwrap();
        let start = if role == "Peel" { 0 } else { place };
        Element {
            role: role.into(),
            words: WordRange { start, end: start + 1 },
            function: function.into(),
            phrase_type: "NP".into(),
        }
    };
    let instance = |((verb, elements), id): ((&str, &str), u64)| FrameInstance {
        id,
        frame: "F".into(),
        verb: verb.into(),
        target: vec![WordRange { start: 0, end: 1 }],
        elements: elements.split(' ').zip(1..).map(element).collect(),
    };
    rows.into_iter().zip(0..).map(instance).collect()
}

fn core(roles: &str) -> Vec<CoreRole> {
    roles.split(' ').map(|role| CoreRole { frame: "F".into(), role: role.into() }).collect()
}

/// The three sentences of Padó and Boleda Torrent (2003), with the patterns of their example (4).
#[test]
fn the_papers_example_gives_its_patterns() {
    let rows = [("a", "Cogn/Ext Evid/Dep Cont/Dep"), ("b", "Cogn/Ext Cont/Obj"), ("c", "Cont/Ext Cogn/Dep")];
    let found = Aggregated::new(instances(rows), &core("Cogn Cont")).unwrap();
    let patterns = Vec::from_iter(found.patterns.iter().map(|row| &*row.pattern));
    assert_eq!(patterns, ["Cogn/SUBJ + Cont/COMP", "Cogn/SUBJ + Cont/COMP", "Cogn/COMP + Cont/SUBJ"]);
    assert_eq!(found.patterns[0].fine_pattern, "Cogn/Ext/NP + Cont/Dep/NP + Evid/Dep/NP");
    let frame = &frame_measures(&UniformityParams::default(), &found.patterns, &found.traits)[0];
    assert_eq!((frame.wu, frame.fine_wu, found.warning()), (Some(1.0 / 3.0), Some(0.0), None));
}

#[test]
fn a_pattern_is_a_set_without_rare_or_incorporated_roles() {
    let pattern = |elements, others| {
        let rows =
            [("a", elements)].into_iter().chain(std::iter::repeat_n(("b", "A/Ext B/Obj Peel/-"), others));
        Aggregated::new(instances(rows), &core("A B Rare Peel")).unwrap().patterns.remove(0).pattern
    };
    assert_eq!(pattern("A/Ext A/Ext B/Head B/- Peel/-", 1), "A/SUBJ + B/- + B/MOD");
    assert_eq!(pattern("Time/Dep", 1), "none");
    assert_eq!([99, 100].map(|others| pattern("Rare/Obj Rare/Dep", others)), ["Rare/COMP", "none"]);
    let unmarked = Aggregated::new(instances([("a", "Time/Dep")]), &[]).unwrap();
    assert!(
        unmarked.patterns[0].pattern == "Time/COMP" && unmarked.warning().unwrap().contains("1 of 1 frames")
    );
}

/// The worked example of Erk and Padó (2005), for the frame Abundance.
#[test]
fn confusability_matches_the_published_example() {
    let table = [
        ("Degree", [69, 18, 0, 0, 0], 1.31),
        ("Depictive", [24, 12, 0, 0, 0], 1.22),
        ("Location", [0, 41, 561, 273, 3], 0.16),
        ("Theme", [43, 491, 17, 0, 0], 0.76),
    ];
    let cells = table.iter().flat_map(|(role, counts, _)| {
        let functions = ["Mod", "Comp", "Ext", "Head", "Obj"].into_iter().zip(counts);
        functions.flat_map(move |(function, &count)| vec![format!("{role}/{function}"); count])
    });
    let cells = Vec::from_iter(cells);
    let found = Aggregated::new(instances(cells.iter().map(|cell| ("a", cell.as_str()))), &[]).unwrap();
    let mut sum = 0.0;
    for (row, (role, counts, published)) in found.roles.iter().zip(table) {
        assert!(row.role == role && (row.confusability - published).abs() < 0.006, "{row:?}");
        sum += published * counts.iter().sum::<usize>() as f64;
    }
    assert!((found.traits[0].confusability - sum / cells.len() as f64).abs() < 0.006);
}

fn lettered(verbs: &[(&'static str, &str)]) -> Aggregated {
    let role = |letter| if letter == 'a' { "a/Ext" } else { "b/Ext" };
    let rows =
        verbs.iter().flat_map(|&(verb, letters)| letters.chars().map(move |letter| (verb, role(letter))));
    Aggregated::new(instances(rows), &[]).unwrap()
}

#[test]
fn rare_verbs_can_be_left_out_and_one_verb_has_no_uniformity() {
    let all = lettered(&[("u", "aaaa"), ("v", "aaaaaaaaa"), ("w", "bbb")]);
    let measure = |fewest: usize| {
        let params =
            UniformityParams { min_instances: fewest.try_into().unwrap(), ..UniformityParams::default() };
        let FrameMeasures { verbs, sentences, wu, .. } =
            frame_measures(&params, &all.patterns, &all.traits).remove(0);
        (verbs, sentences, wu)
    };
    assert_eq!([1, 4, 5].map(measure), [(3, 16, Some(36.0 / 75.0)), (2, 13, Some(1.0)), (1, 9, None)]);
}

#[test]
fn a_draw_is_measured_on_its_own_instances_in_any_order() {
    let (all, params) =
        (lettered(&[("u", "aab"), ("v", "abb"), ("w", "a")]).patterns, UniformityParams::default());
    let mut sample = vec![(1, 0), (1, 3), (2, 0), (2, 1), (2, 4), (2, 5)];
    let rows = sample_uniformity(&params, 1, &all, &sample);
    assert_eq!((rows[0].nu, rows[0].shuffled_nu, rows[0].entropy), (Some(1.0), Some(1.0), 0.0));
    assert!(rows[1].nu == Some(0.0) && rows[1].shuffled_nu > Some(0.5));
    sample.reverse();
    assert_eq!(sample_uniformity(&params, 1, &all, &sample), rows);

    let top = top_patterns(&UniformityParams { top_patterns: 1, ..params }, &all, &sample);
    let top: Vec<_> = top.iter().map(|row| (&*row.verb, &*row.pattern, row.count, row.instances)).collect();
    assert_eq!(top, [("u", "a/SUBJ", 2, 3), ("v", "b/SUBJ", 2, 3)]);
}

#[test]
fn the_terms_and_a_prediction_match_a_hand_calculation() {
    // Subjects are A five times and B once. Of the three objects, C leads B by only one.
    let mut all = instances(
        ["A/Ext", "A/Ext", "A/Ext B/Obj", "A/Ext A/Ext C/Obj", "B/Ext C/Obj"].map(|elements| ("u", elements)),
    );
    all[0].elements[0].words.end += 1;
    let traits = Aggregated::new(all, &[]).unwrap().traits.remove(0);
    assert_eq!(traits.terms(), [3.0 / 5.0, 4.0 / 9.0, 8.0 / 9.0, 2.0 / 9.0, 9.0 / 5.0]);
    // 0.5 + 2 * 0.2, give or take 1.96 times the root of 0.006 + 0.2 / 50.
    let [f, low, high] = Predictor { weights: [0.5, 2.0], variance: [0.006, 0.2] }.predict(&[0.2], 50);
    assert!((f - 0.9).abs() < 1e-9 && (low - 0.704).abs() < 1e-4 && high == 1.0);
}

#[test]
fn a_copied_file_is_refused() {
    let shard = instances([("u", "a/Ext")]);
    let error = Aggregated::new([shard.clone(), shard].concat(), &[]).unwrap_err();
    assert!(error.to_string().starts_with("annotation set 0 occurs twice"));
}
