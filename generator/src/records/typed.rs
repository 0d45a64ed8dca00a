//! Reads values as Rust types.

use super::{Dag, Record, Value};

/// A type that [`Record::get`] can read a field as. It cannot be implemented outside this crate.
///
/// | Rust | TableGen |
/// |---|---|
/// | `bool` | `bit`, `bits<1>`, or the `int` 0 or 1 |
/// | `i64` | `int`, `bit`, or up to 64 bits that are all known |
/// | `&str` | `string`, `code` |
/// | [`Record`] | a def |
/// | [`Dag`] | `dag` |
/// | `Vec<T>` | a list, or bits from the lowest |
/// | `Option<T>` | `None` for `?`, and for a field that the record lacks |
/// | [`Value`] | anything |
pub trait FromValue<'r>: sealed::Read<'r> {}

impl<'r, T: sealed::Read<'r>> FromValue<'r> for T {}

mod sealed {
    #[allow(unreachable_pub, reason = "a bound of a public trait")]
    pub trait Read<'r>: Sized {
        fn from_value(value: super::Value<'r>) -> Option<Self>;

        /// Follows "expected" in a message.
        fn expected() -> String;

        fn missing() -> Option<Self> {
            None
        }
    }
}

use sealed::Read;

macro_rules! read {
    ($ty:ty, $expected:literal, $($pattern:pat => $result:expr),+) => {
        impl<'r> Read<'r> for $ty {
            fn from_value(value: Value<'r>) -> Option<Self> {
                match value {
                    $($pattern => $result,)+
                    _ => None,
                }
            }

            fn expected() -> String {
                $expected.to_owned()
            }
        }
    };
}

read!(&'r str, "a UTF-8 string", Value::String(text) => Some(text));
read!(Record<'r>, "a def", Value::Record(record) => Some(record));
read!(Dag<'r>, "a dag", Value::Dag(dag) => Some(dag));
read!(bool, "a bit",
    Value::Bit(bit) => Some(bit),
    Value::Int(number @ (0 | 1)) => Some(number == 1),
    Value::Bits(bits) => bits.iter().next().filter(|_| bits.iter().len() == 1).and_then(bool::from_value)
);
read!(i64, "a number",
    Value::Int(number) => Some(number),
    Value::Bit(bit) => Some(bit.into()),
    Value::Bits(bits) => bits.iter().enumerate().try_fold(0, |number, (index, bit)| {
        Some(if bool::from_value(bit)? { number | 1_i64.checked_shl(index as u32)? } else { number })
    })
);

impl<'r> Read<'r> for Value<'r> {
    fn from_value(value: Self) -> Option<Self> {
        Some(value)
    }

    fn expected() -> String {
        "a value".to_owned()
    }
}

impl<'r, T: Read<'r>> Read<'r> for Vec<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        match value {
            Value::List(list) | Value::Bits(list) => {
                // Collecting `Option`s would forget the length.
                let mut elements = Vec::with_capacity(list.iter().len());
                for element in list.iter() {
                    elements.push(T::from_value(element)?);
                }
                Some(elements)
            }
            _ => None,
        }
    }

    fn expected() -> String {
        format!("a list in which each element is {}", T::expected())
    }
}

impl<'r, T: Read<'r>> Read<'r> for Option<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        // A field of a `bits` type spells `?` as one for each bit.
        let is_unset = |value| matches!(value, Value::Unset);
        match value {
            Value::Unset => Some(None),
            Value::Bits(bits) if bits.iter().len() > 0 && bits.iter().all(is_unset) => Some(None),
            _ => T::from_value(value).map(Some),
        }
    }

    fn expected() -> String {
        format!("{} or `?`", T::expected())
    }

    fn missing() -> Option<Self> {
        Some(None)
    }
}
