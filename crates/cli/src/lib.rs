//! Measures how verbs use their arguments in corpora.
