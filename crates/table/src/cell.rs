//! The four column types, and the Rust types that map to them.

use std::fmt;

/// The values of one column. `None` is an empty cell.
#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    /// Text.
    Text(Vec<Option<String>>),
    /// Whole numbers.
    Int(Vec<Option<i64>>),
    /// Finite real numbers.
    Float(Vec<Option<f64>>),
    /// Yes or no.
    Bool(Vec<Option<bool>>),
}

/// One cell. It displays in full precision, and as nothing when empty.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// An empty cell.
    Null,
    /// Text.
    Text(&'a str),
    /// A whole number.
    Int(i64),
    /// A finite real number.
    Float(f64),
    /// Yes or no.
    Bool(bool),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Int(number) => write!(f, "{number}"),
            // Unlike Display, Debug gives very small numbers an exponent.
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Bool(flag) => write!(f, "{flag}"),
        }
    }
}

impl Value<'_> {
    /// The value for people to read: real numbers get three decimals, or an exponent when tiny.
    pub fn rounded(self) -> String {
        match self {
            Self::Float(number) if number != 0.0 && number.abs() < 0.0005 => format!("{number:.1e}"),
            Self::Float(number) => format!("{number:.3}"),
            other => other.to_string(),
        }
    }

    /// The value as JSON.
    pub fn to_json(self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Text(text) => text.into(),
            Self::Int(number) => number.into(),
            Self::Float(number) => number.into(),
            Self::Bool(flag) => flag.into(),
        }
    }
}

impl Column {
    /// A column of these values.
    pub fn of<T: Cell>(values: impl IntoIterator<Item = T>) -> Self {
        let mut column = T::column();
        for value in values {
            value.add_to(&mut column);
        }
        column
    }

    /// Adds a cell. A value of another type, or a number that is not finite, adds an empty one.
    #[inline]
    pub fn push(&mut self, value: Value<'_>) {
        match self {
            Self::Text(cells) => cells.push(String::from_value(value)),
            Self::Int(cells) => cells.push(i64::from_value(value)),
            Self::Float(cells) => cells.push(f64::from_value(value).filter(|number| number.is_finite())),
            Self::Bool(cells) => cells.push(bool::from_value(value)),
        }
    }

    /// The cell in a row; empty past the end.
    #[inline]
    pub fn get(&self, row: usize) -> Value<'_> {
        match self {
            Self::Text(cells) => cells.get(row).map(Cell::to_value),
            Self::Int(cells) => cells.get(row).map(Cell::to_value),
            Self::Float(cells) => cells.get(row).map(Cell::to_value),
            Self::Bool(cells) => cells.get(row).map(Cell::to_value),
        }
        .unwrap_or(Value::Null)
    }

    /// The type's name: `text`, `integer`, `real` or `boolean`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::Int(_) => "integer",
            Self::Float(_) => "real",
            Self::Bool(_) => "boolean",
        }
    }

    /// Whether the column holds numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(cells) => cells.len(),
            Self::Int(cells) => cells.len(),
            Self::Float(cells) => cells.len(),
            Self::Bool(cells) => cells.len(),
        }
    }

    /// About how much memory the cells take.
    pub(crate) fn bytes(&self) -> usize {
        let text =
            if let Self::Text(cells) = self { cells.iter().flatten().map(String::len).sum() } else { 0 };
        text + self.len() * size_of::<Option<String>>()
    }

    pub(crate) fn emptied(&self) -> Self {
        match self {
            Self::Text(_) => String::column(),
            Self::Int(_) => i64::column(),
            Self::Float(_) => f64::column(),
            Self::Bool(_) => bool::column(),
        }
    }
}

/// A Rust type that a table cell can hold.
pub trait Cell: Sized {
    /// An empty column of the matching type.
    fn column() -> Column;
    /// The cell for this value.
    fn to_value(&self) -> Value<'_>;
    /// The value in a cell, if it is of this type.
    fn from_value(value: Value<'_>) -> Option<Self>;
    /// As [`Column::push`], but text is not copied.
    #[inline]
    fn add_to(self, column: &mut Column) {
        column.push(self.to_value());
    }
}

impl Cell for String {
    fn column() -> Column {
        Column::Text(Vec::new())
    }
    #[inline]
    fn to_value(&self) -> Value<'_> {
        Value::Text(self)
    }
    #[inline]
    fn from_value(value: Value<'_>) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.to_owned()) } else { None }
    }
    #[inline]
    fn add_to(self, column: &mut Column) {
        if let Column::Text(cells) = column { cells.push(Some(self)) } else { column.push(Value::Null) }
    }
}

impl Cell for f64 {
    fn column() -> Column {
        Column::Float(Vec::new())
    }
    #[inline]
    fn to_value(&self) -> Value<'_> {
        Value::Float(*self)
    }
    #[inline]
    fn from_value(value: Value<'_>) -> Option<Self> {
        match value {
            Value::Float(number) => Some(number),
            Value::Int(number) => Some(number as f64),
            _ => None,
        }
    }
}

impl Cell for bool {
    fn column() -> Column {
        Column::Bool(Vec::new())
    }
    #[inline]
    fn to_value(&self) -> Value<'_> {
        Value::Bool(*self)
    }
    #[inline]
    fn from_value(value: Value<'_>) -> Option<Self> {
        if let Value::Bool(flag) = value { Some(flag) } else { None }
    }
}

/// Integers are stored as `i64`. A `u64` keeps its bits, so the largest ones show as negative.
macro_rules! integer_cells {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            fn column() -> Column {
                Column::Int(Vec::new())
            }
            #[inline]
            fn to_value(&self) -> Value<'_> {
                Value::Int(*self as i64)
            }
            #[inline]
            fn from_value(value: Value<'_>) -> Option<Self> {
                if let Value::Int(number) = value { Some(number as Self) } else { None }
            }
        }
    )*};
}
integer_cells!(i64, u64, u32, usize);

impl<T: Cell> Cell for Option<T> {
    fn column() -> Column {
        T::column()
    }
    #[inline]
    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
    #[inline]
    fn from_value(value: Value<'_>) -> Option<Self> {
        if value == Value::Null { Some(None) } else { T::from_value(value).map(Some) }
    }
    #[inline]
    fn add_to(self, column: &mut Column) {
        match self {
            Some(value) => value.add_to(column),
            None => column.push(Value::Null),
        }
    }
}
