//! Expected values come from SciPy 1.17 and, for Holm's adjustment, statsmodels.

use diathesis_learn::stats::{
    TTest, corrected_t, holm, mean, median, permutation_p, sd, standard_error, student_95, student_t, wilson,
};

const FIRST: [f64; 7] = [0.61, 0.64, 0.59, 0.66, 0.63, 0.68, 0.62];
const SECOND: [f64; 5] = [0.58, 0.60, 0.57, 0.63, 0.55];

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-10), "{found:?} is not {expected:?}");
}

#[test]
fn spread_matches_scipy() {
    let found = [sd(FIRST).unwrap(), standard_error(&FIRST).unwrap()];
    assert_close(&found, &[0.0303942350423485, 0.011487941030299837]);
    assert_close(&[median(&FIRST).unwrap(), median(&FIRST[..4]).unwrap()], &[0.63, 0.625]);
}

#[test]
fn students_t_matches_ttest_ind() {
    let TTest { t, p, .. } = student_t(&FIRST, &SECOND).unwrap();
    assert_close(&[t, p], &[2.6293398268670156, 0.025190678518449135]);
}

/// `t = d.mean() / sqrt(d.var(ddof=1) * (1/10 + 1/4))` and `p = 2 * scipy.stats.t.sf(t, 9)`.
#[test]
fn the_corrected_t_follows_nadeau_and_bengio() {
    let TTest { t, p, .. } = corrected_t(&[0.1, 0.0, 0.2, -0.1, 0.15, 0.05, 0.0, 0.1, 0.3, 0.05], 5).unwrap();
    assert_close(&[t, p], &[1.2696548945623076, 0.2360526809386251]);
}

#[test]
fn holm_matches_multipletests_and_passes_over_gaps() {
    let adjusted = holm(&[Some(0.01), Some(0.04), None, Some(0.03), Some(0.005), Some(0.6)]);
    assert_eq!(adjusted[2], None);
    assert_close(&adjusted.into_iter().flatten().collect::<Vec<_>>(), &[0.04, 0.09, 0.09, 0.025, 0.6]);
}

#[test]
fn wilsons_interval_matches_binomtest() {
    let (low, high) = wilson(41.0 / 59.0, 59.0);
    assert_close(&[low, high], &[0.5685367346805482, 0.7974636801988394]);
}

#[test]
fn students_points_match_the_printed_table() {
    for (freedom, point) in [(1.0, 12.706), (10.0, 2.228), (120.0, 1.980), (200.0, 1.972), (1000.0, 1.962)] {
        assert!((student_95(freedom) - point).abs() < 0.0005, "{freedom}");
    }
    assert_eq!(student_95(0.5), f64::INFINITY);
}

#[test]
fn a_permutation_p_counts_ties_and_is_never_zero() {
    assert_eq!(permutation_p(0.5, &[0.2, 0.5, 0.7]), Some(0.75));
    assert_eq!(permutation_p(0.9, &[0.2, 0.5, 0.7]), Some(0.25));
}

#[test]
fn undefined_statistics_are_none() {
    assert_eq!([mean([0.0; 0]), median(&[]), sd([1.0]), permutation_p(0.5, &[])], [None; 4]);
    assert_eq!([student_t(&[], &FIRST), student_t(&[1.0], &[2.0]), corrected_t(&FIRST, 1)], [None; 3]);
    assert_eq!(student_t(&[1.0, 1.0], &[2.0, 2.0]), None);
    assert_eq!(student_t(&[1.0, 1.0], &[1.0, 1.0]).map(|test| (test.t, test.p)), Some((0.0, 1.0)));
}
