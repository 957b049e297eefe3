//! What a file is, as far as choosing the files of a folder goes.

use std::io;

use diathesis_decode::{TextStream, head_text};

use super::route::{Route, route};
use crate::extract::{self, Inside, Start};
use crate::own_output::OwnOutput;
use crate::readers::Layout;
use crate::refusal::Reason;
use crate::settings::Settings;
use crate::source::Source;
use crate::table;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// A table of tokens whose header says so.
    Tokens,
    /// Any other file with tags.
    Annotated,
    /// A table that diathesis wrote.
    OwnTable,
    /// A table with a column of running text, or several.
    Texts,
    /// Any other table.
    Table,
    Other,
}

pub(crate) fn nature(source: &Source, settings: &Settings) -> Nature {
    try_nature(source, settings).unwrap_or(Nature::Other)
}

fn try_nature(source: &Source, settings: &Settings) -> io::Result<Nature> {
    let opened = source.open()?;
    if table::is_binary(&opened.head) {
        let tables = table::open_binary(opened, source.location(), None)?;
        let is_ours = tables.first().is_some_and(extract::is_ours);
        return Ok(if is_ours {
            Nature::OwnTable
        } else {
            of_table(&extract::take_from(tables, None, settings.readers))
        });
    }
    let opened = opened.into_lines(settings.encoding)?;
    let head = head_text(&opened.head).into_owned();
    if let Some(OwnOutput::Table) = OwnOutput::of_text(&head) {
        return Ok(Nature::OwnTable);
    }
    Ok(match route(&head, settings, |head| Ok(((settings.readers.layout)(head)?, ()))) {
        Route::Direct(Ok((layout, ()))) if layout != Layout::Plain => Nature::Annotated,
        Route::Wrapped(wrapper, refusal) if wrapper.is_table => {
            match (wrapper.open)(
                &Start { text: &head, column: None, readers: settings.readers },
                TextStream::new(opened, None),
            )? {
                Inside::Nothing(_) if refusal.is_some() => Nature::Other,
                inside => of_table(&inside),
            }
        }
        _ => Nature::Other,
    })
}

fn of_table(inside: &Inside) -> Nature {
    match inside {
        Inside::Tokens(.., Layout::NamedColumns) => Nature::Tokens,
        Inside::Tokens(..) => Nature::Annotated,
        Inside::Text(_) => Nature::Texts,
        Inside::Nothing(refusal) if refusal.reason == Reason::UnclearColumn => Nature::Texts,
        _ => Nature::Table,
    }
}
