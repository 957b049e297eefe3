//! All that the threads of a scan share.

use diathesis_documents::Settings;

use crate::metadata::Labeller;
use crate::{Overrides, Stretches, Survey, TextLanguage, VerbFilter};

pub(super) struct Plan<'a> {
    pub settings: Settings,
    pub overrides: Overrides,
    pub strict: bool,
    pub dedupe: bool,
    pub offsets: bool,
    pub language: TextLanguage,
    pub verbs: Option<&'a VerbFilter>,
    pub labeller: Labeller,
    pub stretches: Stretches,
    /// The keys whose groups have their words counted.
    pub by: Vec<String>,
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Plan<'_> {
    pub fn blank_survey(&self) -> Survey {
        self.labeller.blank_survey(&self.by)
    }
}
