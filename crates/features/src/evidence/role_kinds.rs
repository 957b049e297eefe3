//! Sorts FrameNet's roles, which are each frame's own, into a few kinds that subjects of any verb can have.
//!
//! The kinds are frozen. They were drawn up from FrameNet's commonest core roles, and from those that the typical verbs
//! (`builtin:typical`) have in Brown, before any was counted for the paper's 59.

/// Each kind's name, its usual share of the subjects of intransitives, and its roles. A role that is not listed is
/// of the last kind: most frames have a name of their own for the one who acts.
pub(super) const ROLE_KINDS: [(&str, f64, &str); 5] = [
    ("mover", 0.3, "Self_mover Traveler Traveller Driver"),
    ("theme", 0.05, "Theme Themes Mass_theme Fluid Impactor Impactors Vehicle"),
    (
        "undergoer",
        0.25,
        "Patient Whole_patient Undergoer Entity Item Items Attribute Body_part Victim Whole Part Parts Subpart \
         Substance Food Goods Object Container Containing_object Artifact Product Event Process Activity Situation \
         State Affliction Fire Explosive",
    ),
    ("cause", 0.05, "Cause"),
    ("agent", 0.35, ""),
];

/// The place of a role's kind.
pub(super) fn kind_of_role(role: &str) -> usize {
    let has = |(.., roles): &(_, _, &str)| roles.split(' ').any(|known| known == role);
    ROLE_KINDS.iter().position(has).unwrap_or(ROLE_KINDS.len() - 1)
}
