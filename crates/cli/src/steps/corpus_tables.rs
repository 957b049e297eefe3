//! The tables that describe the verb study's text.

use diathesis_table::record;

record! {
    /// A file that was read.
    CatalogueRow("catalogue", 1) {
        /// The key that its sentences carry.
        source: u64,
        corpus: String,
        file: String,
        genre: String,
        format: String,
        tagset: Option<String>,
        sentences: u64,
        words: u64,
    }
}

record! {
    /// A fault in a file. Of each kind in a corpus, a thousand are listed at most.
    ProblemRow("corpus-problems", 1) {
        corpus: String,
        file: String,
        line: u64,
        code: String,
        message: String,
        /// Whether the sentence or file was left out.
        skipped: bool,
        /// The problems of this kind in this corpus, listed or not.
        total: u64,
    }
}

record! {
    /// A file that was not read.
    SkippedRow("skipped-files", 1) {
        corpus: String,
        file: String,
        reason: String,
    }
}

record! {
    /// What a file adds to frequencies.
    SourceRow("sources", 1) {
        source: u64,
        corpus: String,
        file: String,
        genre: String,
        /// Its words without the repeats, whether or not their sentences hold a listed verb.
        words: u64,
    }
}

record! {
    /// The size of a corpus.
    CorpusSize("corpus-sizes", 1) {
        corpus: String,
        files: u64,
        sentences: u64,
        /// The words read, of which some were `repeated` and the rest `kept`.
        words: u64,
        repeated: u64,
        kept: u64,
    }
}
