//! Chooses the exception for each of the library's errors.

use std::io;

use diathesis::{Error, ErrorKind, PipelineError};
use diathesis_corpus::{CorpusError, FileError};
use diathesis_engine::EngineError;
use diathesis_table::TableError;
use pyo3::PyErr;

mod exceptions {
    use pyo3::import_exception;

    import_exception!(diathesis._errors, Error);
    import_exception!(diathesis._errors, FetchError);
    import_exception!(diathesis._errors, FileError);
    import_exception!(diathesis._errors, InputError);
    import_exception!(diathesis._errors, NotFoundError);
    import_exception!(diathesis._errors, ParserError);
    import_exception!(diathesis._errors, RunError);
    import_exception!(diathesis._errors, UsageError);
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// Makes an exception of a message.
type Raise = fn(String) -> PyErr;

/// An exception, into which `?` turns the library's errors.
pub(crate) struct Failure(PyErr);

impl Failure {
    pub(crate) fn usage(message: String) -> Self {
        Self(exceptions::UsageError::new_err(message))
    }

    pub(crate) fn other(error: impl ToString) -> Self {
        Self(exceptions::Error::new_err(error.to_string()))
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(for_question(&error)(error.to_string()))
    }
}

impl From<PipelineError> for Failure {
    fn from(error: PipelineError) -> Self {
        Self(for_pipeline(&error)(error.to_string()))
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        Error::from(error).into()
    }
}

fn for_question(error: &Error) -> Raise {
    match error {
        _ if error.kind() == ErrorKind::Usage => exceptions::UsageError::new_err,
        Error::Table(TableError::NoColumn { .. } | TableError::Shape(_)) => exceptions::UsageError::new_err,
        Error::Asset(_) => exceptions::FetchError::new_err,
        Error::Annotate(_) => exceptions::ParserError::new_err,
        Error::Corpus(error) => for_corpus(error),
        _ => for_file(error).unwrap_or(exceptions::InputError::new_err),
    }
}

fn for_corpus(error: &CorpusError) -> Raise {
    match error {
        CorpusError::File(FileError::NotFound(_)) => exceptions::NotFoundError::new_err,
        CorpusError::File(FileError::Io { cause, .. }) => {
            for_file(cause).unwrap_or(exceptions::FileError::new_err)
        }
        _ => exceptions::InputError::new_err,
    }
}

fn for_pipeline(error: &PipelineError) -> Raise {
    match error {
        _ if error.kind() == ErrorKind::Usage => exceptions::UsageError::new_err,
        PipelineError::Analysis(error) => for_question(error),
        PipelineError::Engine(EngineError::Step { source, .. }) => (source.downcast_ref().map(for_pipeline))
            .or_else(|| source.downcast_ref().map(for_question))
            .or_else(|| source.downcast_ref().map(for_corpus))
            .unwrap_or(exceptions::RunError::new_err),
        _ => for_file(error).unwrap_or(exceptions::RunError::new_err),
    }
}

/// The exception for the system's error behind this one, if there is any.
fn for_file(error: &(dyn std::error::Error + 'static)) -> Option<Raise> {
    let mut chain = std::iter::successors(Some(error), |error| error.source());
    Some(match chain.find_map(|error| error.downcast_ref::<io::Error>())?.kind() {
        io::ErrorKind::NotFound => exceptions::NotFoundError::new_err,
        _ => exceptions::FileError::new_err,
    })
}
