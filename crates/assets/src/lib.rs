//! Finding and fetching corpora and the parser.
