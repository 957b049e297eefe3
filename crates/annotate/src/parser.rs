//! The seam between the pool and whatever parses.

use std::io;

use diathesis_artifact::Digest;
use diathesis_sentence::Origin;

use crate::request::Request;

/// Turns requests into parses. The pool does the rest: the cache, the threads and the errors' places.
pub(crate) trait Parser: Send + Sync {
    /// For messages and the manifest.
    fn name(&self) -> &str;

    /// Covers all that can change a parse, apart from the request. Parses are cached under it.
    fn identity(&self) -> Digest;

    /// A word's place in its vocabulary, where common words come first.
    fn rank(&self, _word: &str) -> Option<u32> {
        None
    }

    /// What its parses are recorded as, unless their labels are to tell.
    fn origin(&self) -> Option<Origin> {
        None
    }

    /// The most requests in a batch. A batch is cached at once, so this is what a kill can lose.
    fn batch_size(&self) -> usize;

    /// Adds an answer for each request, in order, up to the first that fails. Several threads call this
    /// at once. If that takes long, it asks `cancelled` several times a second.
    ///
    /// An answer is text, as [`crate::answer`] describes it.
    fn parse(
        &self,
        requests: &[&Request],
        answers: &mut Vec<String>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Fault>;
}

/// Why a parser left requests unanswered.
#[derive(Debug)]
pub(crate) enum Fault {
    /// It could not be started.
    Start(io::Error),
    /// It failed at the first unanswered request.
    Failed { problem: String, stderr: String },
    /// The caller cancelled.
    Cancelled,
}
