//! Makes flags of the library's options, so that no option is defined here.

use clap::builder::{PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use diathesis_analysis::options::{ByName, Description, Options, Values};
use serde_json::Value;

/// The options `T`, as the command line sets them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Flags<T>(pub(crate) T);

impl<T: Options + 'static> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(flags(|| Box::new(T::default())))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(T::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        fill(&mut self.0, matches)
    }
}

/// Sets the options whose [`flags`] were given.
pub(crate) fn fill(options: &mut dyn ByName, matches: &ArgMatches) -> Result<(), clap::Error> {
    let mut values = Values::new();
    for Description { name, value, .. } in options.options() {
        let ids = [argument_id(name), name.to_owned()];
        let is_given = |id: &&String| {
            matches.ids().any(|known| known == id.as_str())
                && matches.value_source(id) == Some(ValueSource::CommandLine)
        };
        if ids.iter().any(|id| is_given(&id)) {
            let given = || {
                ids.iter().filter(is_given).flat_map(|id| matches.get_many::<Value>(id)).flatten().cloned()
            };
            let value = match value {
                Value::Bool(_) => Value::Bool(true),
                Value::Array(_) => given().collect(),
                _ => given().next().unwrap_or_default(),
            };
            values.insert(name.to_owned(), value);
        }
    }
    options
        .set_all(&values)
        .map_err(|(_, error)| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))
}

/// A flag for each of the options that `new` makes.
pub(crate) fn flags<T: ByName + ?Sized + 'static>(new: fn() -> Box<T>) -> impl Iterator<Item = Arg> {
    new().options().into_iter().map(move |option| flag(new, option))
}

/// The option with this name once more, to be given without its flag.
pub(crate) fn argument<T: ByName + ?Sized + 'static>(new: fn() -> Box<T>, name: &str) -> Option<Arg> {
    let flag = flags(new).find(|flag| flag.get_id() == name)?;
    Some(flag.id(argument_id(name)).long(None))
}

fn argument_id(name: &str) -> String {
    format!("{name} as an argument")
}

fn flag<T: ByName + ?Sized + 'static>(new: fn() -> Box<T>, option: Description) -> Arg {
    let Description { name, heading, help, value_name, choices, value, .. } = option;
    let flag = Arg::new(name)
        .long(name.replace('_', "-"))
        .help_heading(Some(heading).filter(|text| !text.is_empty()));
    let is_list = value.is_array();
    let flag = match value {
        Value::Bool(_) => return flag.help(help).action(ArgAction::SetTrue),
        Value::Array(_) => {
            flag.help(help).action(ArgAction::Append).value_delimiter(value_name.contains(',').then_some(','))
        }
        Value::Null => flag.help(help),
        Value::String(default) => flag.help(format!("{help} [default: {default}]")),
        default => flag.help(format!("{help} [default: {default}]")),
    };
    // What was typed, as the text or number that the option takes.
    let checked = move |text: String| {
        let offer = |value: Value| {
            let given = if is_list { Value::Array(vec![value.clone()]) } else { value.clone() };
            new()
                .set_all(&Values::from_iter([(name.to_owned(), given)]))
                .map(|()| value)
                .map_err(|(_, error)| error)
        };
        let number = text.parse::<u64>().map(Value::from).or_else(|_| text.parse().map(Value::Number));
        offer(text.into()).or_else(|error| number.map_or(Err(error), offer))
    };
    let flag = flag.value_name(value_name);
    if choices.is_empty() {
        return flag.value_parser(StringValueParser::new().try_map(checked));
    }
    flag.ignore_case(true)
        .value_parser(PossibleValuesParser::new(choices).try_map(move |text| checked(text.to_lowercase())))
}
