//! What Padó and Boleda Torrent (2003) report.

/// Their Table 1, with the frames' names in FrameNet 1.7: the instances, the error and the uniformity.
pub(super) const FRAMES: [(&str, u64, f64, Option<f64>); 16] = [
    ("Abounding_with", 25, 0.45, Some(0.63)),
    ("Awareness", 541, 0.1556, Some(0.89)),
    ("Bungling", 58, 0.4017, Some(0.27)),
    ("Catastrophe", 54, 0.185, Some(0.23)),
    ("Compatibility", 70, 0.12, Some(0.91)),
    ("Contrition", 21, 0.0, Some(0.91)),
    ("Cure", 201, 0.595, Some(0.65)),
    ("Death", 456, 0.2067, Some(0.41)),
    ("Desiring", 19, 0.7667, Some(0.0)),
    ("Expectation", 282, 0.1885, Some(0.96)),
    ("Experiencer_focus", 1264, 0.0823, Some(0.93)),
    ("Frugality", 15, 0.0, None),
    ("Imitating", 73, 0.1683, Some(0.49)),
    ("Judgment", 2192, 0.1214, Some(0.81)),
    ("Judgment_communication", 1791, 0.438, Some(0.83)),
    ("Personal_relationship", 204, 0.3641, Some(0.59)),
];

/// Their Table 2: for the frames with more than so many instances, tau of error with uniformity and with size.
pub(super) const TAUS: [(u64, f64, f64); 6] = [
    (0, -0.58, 0.01),
    (20, -0.54, 0.19),
    (50, -0.52, 0.03),
    (100, -0.79, -0.14),
    (200, -0.71, 0.14),
    (500, -1.0, 0.67),
];

/// The error of the rules and of the commonest pattern, over all instances of the 16 frames.
pub(super) const ERRORS: (f64, f64) = (0.228, 0.53);
