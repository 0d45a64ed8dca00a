use std::collections::HashMap;

use generated::{intrinsics::Intrinsic, tables};

trait Cell: Copy + std::fmt::Display {
    /// As LLVM prints it.
    fn cpp(self) -> String {
        self.to_string()
    }
    /// What two values have in common that LLVM's lookups take as equal.
    fn identity(self) -> String {
        self.to_string()
    }
    /// A value for another key, which may or may not be in the table.
    fn other(self, salt: usize) -> Self;
}

impl Cell for bool {
    fn other(self, _: usize) -> Self {
        !self
    }
}

impl Cell for &'static str {
    fn identity(self) -> String {
        self.to_ascii_uppercase()
    }
    fn other(self, salt: usize) -> Self {
        match salt % 4 {
            0 => self.to_ascii_uppercase().leak(),
            1 => self.to_ascii_lowercase().leak(),
            // It has the hash of `_`.
            2 => self.replace('_', "\x7f").leak(),
            _ => format!("{self}0").leak(),
        }
    }
}

impl Cell for Intrinsic {
    fn cpp(self) -> String {
        self.name()
            .replacen("llvm.", "Intrinsic::", 1)
            .replace('.', "_")
    }
    fn other(self, salt: usize) -> Self {
        Self::ALL[salt * 7919 % Self::ALL.len()]
    }
}

macro_rules! number_cell {
    ($($ty:ty),*) => {$(
        impl Cell for $ty {
            fn cpp(self) -> String {
                format!("{self:#X}")
            }
            fn other(self, salt: usize) -> Self {
                self ^ 1 << (salt % Self::BITS as usize)
            }
        }
    )*};
}
number_cell!(u8, u16, u32, u64);

macro_rules! enum_cell {
    ($ty:ty, $identity:ident) => {
        impl Cell for $ty {
            fn identity(self) -> String {
                self.$identity().to_string()
            }
            fn other(self, salt: usize) -> Self {
                Self::ALL[salt * 7919 % Self::ALL.len()]
            }
        }
    };
}

macro_rules! print_enum {
    ($ty:ty) => {
        for &each in <$ty>::ALL {
            let first = <$ty>::ALL
                .iter()
                .copied()
                .find(|first| first.value() == each.value());
            assert_eq!(<$ty>::from_value(each.value()), first);
            assert!(first != Some(each) || each as i64 == each.value() as i64);
            print!("{each} = {}\0", each.value() as i64);
        }
        print!("end\0");
    };
}

macro_rules! print_rows {
    ($rows:expr, $($field:ident),*) => {
        for row in $rows {
            print!("{}\0", [$(row.$field().cpp()),*].join(", "));
        }
        print!("end\0");
    };
}

#[derive(Default)]
struct Counts {
    present: usize,
    absent: usize,
}

impl Counts {
    fn print(&self) {
        assert!(self.present > 0 && self.absent > 0);
        print!(
            "find {} keys, and none of {} that are absent",
            self.present, self.absent
        );
    }
}

/// Tries the key of each row, and that key with each part changed in turn. A lookup must give the
/// first `$most` rows that have its key.
macro_rules! try_lookup {
    ($counts:ident, $rows:expr, $lookup:path, $most:expr, $($field:ident),*) => {{
        let mut expected = HashMap::<_, Vec<_>>::new();
        for row in $rows {
            expected.entry([$(row.$field().identity()),*]).or_default().push(&raw const *row);
        }
        for (salt, row) in $rows.iter().enumerate() {
            for changed in ["", $(stringify!($field)),*] {
                $(let $field = row.$field();)*
                $(let $field = if changed == stringify!($field) { $field.other(salt) } else { $field };)*
                let key = [$($field.identity()),*];
                let found = Vec::from_iter($lookup($($field),*).into_iter().map(|row| &raw const *row));
                let rows = expected.get(&key).map_or(&[][..], |rows| &rows[..rows.len().min($most)]);
                assert_eq!(found, rows, "{} of {key:?}", stringify!($lookup));
                *if rows.is_empty() { &mut $counts.absent } else { &mut $counts.present } += 1;
            }
        }
    }};
}
