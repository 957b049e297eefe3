//! Looks into MessagePack, in which the models are stored.

use rmpv::ValueRef;

pub(crate) fn unpack(mut bytes: &[u8]) -> Option<ValueRef<'_>> {
    rmpv::decode::read_value_ref(&mut bytes).ok()
}

/// Each method gives nothing for a value of another kind.
pub(crate) trait Packed: Sized {
    fn bytes(&self) -> Option<&[u8]>;
    fn items(&self) -> Option<&[Self]>;
    fn entries(&self) -> Option<&[(Self, Self)]>;
    fn number(&self) -> Option<u64>;

    fn text(&self) -> Option<&str> {
        str::from_utf8(self.bytes()?).ok()
    }

    fn field(&self, name: &str) -> Option<&Self> {
        self.entries()?.iter().find(|(key, _)| key.bytes() == Some(name.as_bytes())).map(|(_, value)| value)
    }

    fn numbered_field(&self, number: u64) -> Option<&Self> {
        self.entries()?.iter().find(|(key, _)| key.number() == Some(number)).map(|(_, value)| value)
    }
}

impl Packed for ValueRef<'_> {
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::String(text) => Some(text.as_bytes()),
            Self::Binary(bytes) => Some(bytes),
            _ => None,
        }
    }

    fn items(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    fn entries(&self) -> Option<&[(Self, Self)]> {
        if let Self::Map(entries) = self { Some(entries) } else { None }
    }

    fn number(&self) -> Option<u64> {
        self.as_u64()
    }
}

/// Packs JSON as MessagePack. A key of digits becomes a number.
#[cfg(test)]
pub(crate) fn pack(json: &serde_json::Value) -> Vec<u8> {
    use serde_json::Value as Json;

    fn convert(json: &Json) -> rmpv::Value {
        let key = |key: &str| key.parse::<u64>().map_or_else(|_| key.into(), rmpv::Value::from);
        match json {
            Json::Null => rmpv::Value::Nil,
            Json::Bool(value) => (*value).into(),
            Json::Number(number) => number.as_u64().unwrap().into(),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => items.iter().map(convert).collect(),
            Json::Object(map) => {
                rmpv::Value::Map(map.iter().map(|(name, value)| (key(name), convert(value))).collect())
            }
        }
    }
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &convert(json)).unwrap();
    bytes
}
