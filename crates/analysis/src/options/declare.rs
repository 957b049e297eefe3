//! The macro that declares options, and what its expansion calls.

use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
pub use {serde, serde_json};

/// A struct of options that can be listed and set by name.
pub trait Options: Default + Clone {
    /// Each option, with its present value.
    fn describe(&self) -> Vec<Description>;

    /// Sets one option.
    ///
    /// # Errors
    /// If no option has this name, or the value does not suit it.
    fn set<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error>;

    /// Whether an option has this name.
    fn has(&self, name: &str) -> bool {
        self.describe().iter().any(|option| option.name == name)
    }
}

/// Any [`Options`], whichever their type.
pub trait ByName {
    /// See [`Options::describe`].
    fn options(&self) -> Vec<Description>;

    /// Sets those of these options that it has.
    ///
    /// # Errors
    /// If a value does not suit its option, whose name comes with the error.
    fn set_all(&mut self, values: &Values) -> Result<(), (String, serde_json::Error)>;

    /// The value of each option.
    fn values(&self) -> Values {
        self.options().into_iter().map(|option| (option.name.to_owned(), option.value)).collect()
    }
}

/// Options' values, by their names.
pub type Values = serde_json::Map<String, serde_json::Value>;

impl<T: Options> ByName for T {
    fn options(&self) -> Vec<Description> {
        self.describe()
    }

    fn set_all(&mut self, values: &Values) -> Result<(), (String, serde_json::Error)> {
        for Description { name, .. } in self.describe() {
            let given = values.get(name).map(|value| self.set(name, value));
            given.transpose().map_err(|error| (name.to_owned(), error))?;
        }
        Ok(())
    }
}

/// One option, as a front end sees it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// Its name as a pipeline key. The flag has hyphens for the underscores.
    pub name: &'static str,
    /// The group under which help lists it, or empty.
    pub heading: &'static str,
    /// What it does.
    pub help: String,
    /// What help calls its value. With a comma, as in `A,B`, commas part the items of a list.
    pub value_name: &'static str,
    /// The values that it takes, if they can be listed.
    pub choices: Vec<&'static str>,
    /// Its value: a Boolean for a switch, an array for a list, and null if it is unset.
    pub value: serde_json::Value,
}

impl Description {
    #[doc(hidden)]
    pub fn new(field: &'static str, heading: &'static str, lines: &[&str], value: serde_json::Value) -> Self {
        let help = lines.concat().trim().trim_end_matches('.').to_owned();
        Self {
            name: field.trim_start_matches("r#"),
            heading,
            help,
            value_name: "",
            choices: Vec::new(),
            value,
        }
    }
}

/// What a setter takes for an option of type `T`: a `T`, the inside of an `Option`, or borrowed text.
pub trait Assign<T> {
    /// The option's value.
    fn assign(self) -> T;
}

impl<T> Assign<T> for T {
    fn assign(self) -> T {
        self
    }
}

impl<T> Assign<Option<T>> for T {
    fn assign(self) -> Option<T> {
        Some(self)
    }
}

impl Assign<Option<String>> for &str {
    fn assign(self) -> Option<String> {
        Some(self.into())
    }
}

impl Assign<Option<PathBuf>> for &str {
    fn assign(self) -> Option<PathBuf> {
        Some(self.into())
    }
}

impl<const N: usize> Assign<Vec<String>> for [&str; N] {
    fn assign(self) -> Vec<String> {
        self.map(String::from).into()
    }
}

/// Declares a struct of [`Options`].
///
/// An option is `name: Type = default => "VALUE_NAME" in choices;`, of which a switch has only the first three.
/// The options of each struct under `including` count as this one's, or those whose names pass the test after `keeping`.
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident($heading:literal) {
            $(
                $(#[doc = $help:literal])+
                $field:ident: $type:ty = $default:expr $(=> $value_name:literal $(in $choices:expr)?)?;
            )*
        }
        $(including {
            $($(#[$part_meta:meta])* $part:ident: $part_type:ty = $part_default:expr $(, keeping $is_kept:expr)?;)+
        })?
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $($($(#[$part_meta])* pub $part: $part_type,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($part: $part_default,)+)? }
            }
        }

        #[allow(dead_code, reason = "a private struct may be set by name alone")]
        impl $name {
            $(
                $(#[doc = $help])+
                #[must_use]
                pub fn $field(mut self, value: impl $crate::options::Assign<$type>) -> Self {
                    self.$field = value.assign();
                    self
                }
            )*
            $($(
                $(#[$part_meta])*
                #[must_use]
                pub fn $part(mut self, value: $part_type) -> Self {
                    self.$part = value;
                    self
                }
            )+)?
        }

        impl $crate::options::Options for $name {
            #[allow(unused_mut, clippy::redundant_closure_call, clippy::vec_init_then_push, reason = "that depends on the declaration")]
            fn describe(&self) -> Vec<$crate::options::Description> {
                let mut all = Vec::new();
                $(
                    let value = $crate::options::serde_json::json!(self.$field);
                    let mut option = $crate::options::Description::new(stringify!($field), $heading, &[$($help),+], value);
                    $(option.value_name = $value_name; $(option.choices.extend($choices);)?)?
                    all.push(option);
                )*
                $($(
                    let mut included = self.$part.describe();
                    $(included.retain(|option| ($is_kept)(option.name));)?
                    all.extend(included);
                )+)?
                all
            }

            #[allow(clippy::redundant_closure_call, reason = "that depends on the declaration")]
            fn set<'de, D>(&mut self, name: &str, value: D) -> ::std::result::Result<(), D::Error>
            where
                D: $crate::options::serde::Deserializer<'de>,
            {
                $(if name == stringify!($field).trim_start_matches("r#") {
                    self.$field = $crate::options::serde::Deserialize::deserialize(value)?;
                    return Ok(());
                })*
                $($(if self.$part.has(name) $(&& ($is_kept)(name))? {
                    return self.$part.set(name, value);
                })+)?
                Err($crate::options::unknown(self, name))
            }
        }

        impl $crate::options::serde::Serialize for $name {
            fn serialize<S>(&self, serializer: S) -> ::std::result::Result<S::Ok, S::Error>
            where
                S: $crate::options::serde::Serializer,
            {
                $crate::options::serialize(self, serializer)
            }
        }

        impl<'de> $crate::options::serde::Deserialize<'de> for $name {
            fn deserialize<D>(deserializer: D) -> ::std::result::Result<Self, D::Error>
            where
                D: $crate::options::serde::Deserializer<'de>,
            {
                $crate::options::deserialize(deserializer)
            }
        }
    };
}

/// The error for a name that no option has, worded as serde words it.
pub fn unknown<E: de::Error>(options: &impl Options, name: &str) -> E {
    let names: Vec<_> = options.describe().iter().map(|option| format!("`{}`", option.name)).collect();
    E::custom(format!("unknown field `{name}`, expected one of {}", names.join(", ")))
}

/// Writes every option under its name.
///
/// # Errors
/// If the serializer fails.
pub fn serialize<S: Serializer>(options: &impl Options, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(options.describe().into_iter().map(|option| (option.name, option.value)))
}

/// Reads a map key by key, so that an error points at the line of its own key.
///
/// # Errors
/// If a key is unknown, or a value does not suit its key.
pub fn deserialize<'de, T: Options, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_map(Keys(PhantomData))
}

struct Keys<T>(PhantomData<T>);
struct Key<'a, T>(&'a T);
struct ValueOf<'a, T>(&'a mut T, &'a str);

impl<'de, T: Options> Visitor<'de> for Keys<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of options")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut options = T::default();
        while let Some(name) = map.next_key_seed(Key(&options))? {
            map.next_value_seed(ValueOf(&mut options, &name))?;
        }
        Ok(options)
    }
}

impl<'de, T: Options> DeserializeSeed<'de> for Key<'_, T> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        let name = String::deserialize(deserializer)?;
        if self.0.has(&name) { Ok(name) } else { Err(unknown(self.0, &name)) }
    }
}

impl<'de, T: Options> DeserializeSeed<'de> for ValueOf<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.set(self.1, deserializer)
    }
}

/// The names of an enum's variants, which serde gives away when it is offered a wrong one.
pub fn choices<T: DeserializeOwned>() -> Vec<&'static str> {
    #[derive(Debug, thiserror::Error)]
    #[error("a list of variants")]
    struct Variants(&'static [&'static str]);

    impl de::Error for Variants {
        fn custom<M: fmt::Display>(_: M) -> Self {
            Self(&[])
        }

        fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
            Self(expected)
        }
    }

    T::deserialize(StrDeserializer::<Variants>::new(""))
        .err()
        .map_or(Vec::new(), |variants| variants.0.to_vec())
}
