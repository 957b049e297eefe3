//! ods. The format repeats rows and cells by a count, and the library would make each copy, empty or not.

use std::io::{BufReader, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::cells::{Budget, CELL_BYTES, Cells, Sheet, WorkbookError};

pub(super) fn sheets(content: impl Read, mut budget: Budget) -> Result<Vec<Sheet>, WorkbookError> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut book, mut buffer, mut skipped) = (Book::default(), Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(WorkbookError::damaged)? {
            Event::Start(element) if matches!(element.local_name().into_inner(), "annotation" | "frame") => {
                reader.read_to_end_into(element.name(), &mut skipped).map_err(WorkbookError::damaged)?;
            }
            Event::Start(element) => book.start(&element),
            Event::End(element) => book.end(element.local_name().into_inner(), &mut budget)?,
            Event::Text(text) => book.write(&text.xml10_content()),
            Event::GeneralRef(name) => {
                book.write(&unescape(&format!("&{};", name.xml10_content())).unwrap_or_default());
            }
            Event::Eof if book.is_whole => return Ok(book.sheets),
            Event::Eof if book.is_spreadsheet => return Err(WorkbookError::damaged("it is cut short")),
            Event::Eof => return Err(WorkbookError::Unknown),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Book {
    is_spreadsheet: bool,
    /// Whether its last sheet has ended.
    is_whole: bool,
    sheets: Vec<Sheet>,
    /// The style being defined, and those that hide a sheet.
    style: String,
    hiding: Vec<String>,
    /// The name of the open sheet, unless it is hidden.
    name: Option<String>,
    cells: Cells,
    row: u64,
    row_copies: usize,
    filled: Vec<(usize, String)>,
    column: usize,
    cell_copies: usize,
    /// How many rows the open cell covers.
    cell_rows: usize,
    /// The open cell's number or date, and its text as shown.
    value: Option<String>,
    text: String,
    in_paragraph: bool,
}

impl Book {
    fn start(&mut self, element: &BytesStart<'_>) {
        let attribute = |name: &str| {
            let found = element.try_get_attribute(name).ok()??;
            Some(unescape(&found.value).ok()?.into_owned())
        };
        let copies = |name| attribute(name).and_then(|count| count.parse().ok()).unwrap_or(1);
        match element.local_name().into_inner() {
            "spreadsheet" => self.is_spreadsheet = true,
            "style" => self.style = attribute("style:name").unwrap_or_default(),
            "table-properties" if attribute("table:display").as_deref() == Some("false") => {
                self.hiding.push(std::mem::take(&mut self.style));
            }
            "table" => {
                let hidden = attribute("table:style-name").is_some_and(|style| self.hiding.contains(&style));
                (self.name, self.row) = ((!hidden).then(|| attribute("table:name").unwrap_or_default()), 0);
            }
            "table-row" => (self.row_copies, self.column) = (copies("table:number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                self.cell_copies = copies("table:number-columns-repeated");
                self.cell_rows = copies("table:number-rows-spanned");
                let date =
                    || Some(attribute("office:date-value")?.trim_end_matches("T00:00:00").replace('T', " "));
                self.value =
                    ["office:value", "office:string-value"].into_iter().find_map(attribute).or_else(date);
                self.text.clear();
            }
            "p" | "line-break" => {
                self.text.extend((!self.text.is_empty()).then_some('\n'));
                self.in_paragraph = true;
            }
            "s" | "tab" => self.write(" "),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if self.in_paragraph {
            self.text.push_str(text);
        }
    }

    fn end(&mut self, name: &str, budget: &mut Budget) -> Result<(), WorkbookError> {
        match name {
            "p" => self.in_paragraph = false,
            "spreadsheet" => self.is_whole = true,
            "table-cell" | "covered-table-cell" => {
                let text = self.value.take().unwrap_or_else(|| std::mem::take(&mut self.text));
                let columns = self.column..self.column.saturating_add(self.cell_copies);
                self.column = columns.end;
                if !text.is_empty() && self.name.is_some() {
                    budget.spend(columns.len().saturating_mul(CELL_BYTES + text.len()))?;
                    let last = self.row.saturating_add(self.cell_rows.saturating_sub(1) as u64);
                    self.cells.merge(self.row..=last, columns.start, budget)?;
                    self.filled.extend(columns.map(|column| (column, text.clone())));
                }
            }
            "table-row" => {
                let rows = self.row..self.row.saturating_add(self.row_copies as u64);
                self.row = rows.end;
                for (column, text) in self.filled.drain(..) {
                    rows.clone().try_for_each(|row| self.cells.put(row, column, text.clone(), budget))?;
                }
            }
            "table" => {
                let cells = std::mem::take(&mut self.cells);
                self.sheets.extend(self.name.take().map(|name| cells.into_sheet(name, budget)).transpose()?);
            }
            _ => {}
        }
        Ok(())
    }
}
