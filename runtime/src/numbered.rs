//! Declares the enums whose numbers stand in committed tables.

/// An enum with a private `ALL`. It compiles only if its variants count from 0 in order, and there are
/// no more of them than a table has room for.
macro_rules! numbered {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident with room for $room:literal {
            $($(#[$docs:meta])* $variant:ident = $number:literal,)*
        }
    ) => {
        $(#[$attribute])*
        pub enum $name {
            $($(#[$docs])* $variant = $number,)*
        }

        impl $name {
            pub(crate) const ALL: [Self; [$($number),*].len()] = [$(Self::$variant),*];
            pub(crate) const ROOM: u32 = $room;
        }

        const _: () = {
            assert!($name::ALL.len() <= $name::ROOM as usize, "format 1 has no room for this variant");
            let mut position = 0;
            while position < $name::ALL.len() {
                assert!($name::ALL[position] as usize == position, "add variants at the end");
                position += 1;
            }
        };
    };
}

pub(crate) use numbered;
