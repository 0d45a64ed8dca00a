//! The macros that make the Rust types of instructions, so that generated code is only their data.
//!
//! They are part of format 2, so what they take and what they make cannot change. They expand in
//! the generated `modifiers` module, beside `targets`. All that they make is `#[inline]`, which
//! leaves rustc no code to generate for the instructions that a program does not use.

/// Makes the struct of one instruction. The numbers are the positions of slots.
#[doc(hidden)]
#[macro_export]
macro_rules! __format2_instruction {
    (
        $(#[$docs:meta])*
        struct $ty:ident = $name:literal { $($(#[$field_docs:meta])* $field:ident: $field_ty:ty,)* }
        always [$($always:literal),*]
        mandatory [$($mandatory:ident: $mandatory_ty:ident = $mandatory_slot:literal),*]
        optional [$($optional:ident $with_optional:ident: $optional_ty:ident = $optional_slot:literal),*]
        flags [$($flag:ident $with_flag:ident = $flag_slot:literal),*]
        $descriptor:expr
    ) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(non_snake_case)]
        pub struct $ty {
            $($(#[$field_docs])* pub $field: $field_ty,)*
        }

        #[allow(non_snake_case, bindings_with_variant_name, unused_mut, unused_variables)]
        impl $ty {
            /// What stands before the modifiers.
            pub const NAME: &'static str = $name;

            /// The instruction with no optional modifier.
            #[inline]
            pub const fn new($($mandatory: $mandatory_ty),*) -> Self {
                Self {
                    $($mandatory,)*
                    $($optional: ::core::option::Option::None,)*
                    $($flag: false,)*
                }
            }

            $(
                /// This instruction with that field set.
                #[inline]
                #[must_use]
                pub const fn $with_optional(mut self, modifier: $optional_ty) -> Self {
                    self.$optional = ::core::option::Option::Some(modifier);
                    self
                }
            )*

            $(
                /// This instruction with that field set.
                #[inline]
                #[must_use]
                pub const fn $with_flag(mut self, value: bool) -> Self {
                    self.$flag = value;
                    self
                }
            )*

            $crate::__format2_verifiers!();

            #[inline]
            const fn descriptor() -> &'static $crate::format2::modifiers::Instruction<'static> {
                static DESCRIPTOR: $crate::format2::modifiers::Instruction<'static> = $descriptor;
                &DESCRIPTOR
            }

            #[inline]
            fn written(self) -> $crate::format2::modifiers::Written<'static> {
                let mut written = $crate::format2::modifiers::Written::new(Self::descriptor());
                $(written.values[$always] = 1;)*
                $(written.values[$mandatory_slot] = self.$mandatory as u16 + 1;)*
                $(if let ::core::option::Option::Some(modifier) = self.$optional {
                    written.values[$optional_slot] = modifier as u16 + 1;
                })*
                $(written.values[$flag_slot] = self.$flag as u16;)*
                written
            }

            #[inline]
            fn read(written: $crate::format2::modifiers::Written<'static>) -> Self {
                Self {
                    $($mandatory: $mandatory_ty::ALL[written.values[$mandatory_slot] as usize - 1],)*
                    $($optional: $crate::format2::modifiers::variant($optional_ty::ALL, written.values[$optional_slot]),)*
                    $($flag: written.values[$flag_slot] != 0,)*
                }
            }

            #[inline]
            fn like(self, written: $crate::format2::modifiers::Written<'static>) -> Self {
                Self::read(written)
            }
        }

        $crate::__format2_ordered!($ty, |form| form.written().values);

        impl ::core::fmt::Display for $ty {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.written(), f)
            }
        }

        impl ::core::str::FromStr for $ty {
            type Err = ParseError;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, ParseError> {
                $crate::format2::modifiers::parse(Self::descriptor(), text).map(Self::read)
            }
        }
    };
}

/// Makes the enum of all instructions, which are listed by name.
#[doc(hidden)]
#[macro_export]
macro_rules! __format2_any_instruction {
    ($($(#[$docs:meta])* $variant:ident($ty:ident) = $position:literal,)*) => {
        /// Any instruction. `FromStr` picks the form that takes the modifiers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Instruction {
            $($(#[$docs])* $variant($ty),)*
        }

        #[allow(unused_variables)]
        impl Instruction {
            /// What stands before the modifiers.
            pub const fn name(self) -> &'static str {
                Self::forms()[self.position()].name
            }

            /// The name of every instruction, in order.
            pub fn names() -> impl ::core::iter::Iterator<Item = &'static str> {
                Self::forms().chunk_by(|a, b| a.name == b.name).map(|forms| forms[0].name)
            }

            /// What the forms take of the instruction that `text` starts with. A modifier may come twice.
            pub fn modifiers_of(text: &str) -> impl ::core::iter::Iterator<Item = Modifier<'static>> + use<> {
                $crate::format2::modifiers::modifiers_of(Self::forms(), text)
            }

            /// Its modifiers, in the order of printing.
            pub fn modifiers(self) -> impl ::core::iter::Iterator<Item = Modifier<'static>> {
                self.written().modifiers()
            }

            /// The modifiers for which all instructions of a function must make the same choice in their
            /// group, each with the spec's reason.
            pub fn uniform_modifiers(self) -> impl ::core::iter::Iterator<Item = (Modifier<'static>, &'static str)> {
                self.written().uniform_modifiers()
            }

            /// If it breaks a rule, and changing one modifier makes it legal on `target`: that change, in words.
            pub fn suggestion(self, target: super::targets::Target) -> ::core::option::Option<impl ::core::fmt::Display> {
                self.written().suggestion(::core::option::Option::Some(target.into()))
            }

            /// The signature that `operands` fit, even if the modifiers break a rule. It tells where
            /// the operand of a hint stands that `legalize` drops.
            pub fn signature_of<'o>(
                self,
                operands: impl ::core::iter::IntoIterator<Item: ::core::convert::Into<$crate::operands::Operand<'o>>>,
            ) -> ::core::result::Result<$crate::operands::Signature<'static>, VerifyError> {
                self.written().signature_of(operands)
            }

            /// The targets that have the instruction with these operands, if it is legal.
            pub fn requirement_with<'o>(
                self,
                operands: impl ::core::iter::IntoIterator<Item: ::core::convert::Into<$crate::operands::Operand<'o>>>,
            ) -> ::core::result::Result<super::targets::TargetSet, VerifyError> {
                let mut targets = self.requirement();
                self.written().operand_needs(operands, &mut |need| targets &= need)?;
                ::core::result::Result::Ok(targets)
            }

            $crate::__format2_verifiers!();

            const fn forms() -> &'static [&'static $crate::format2::modifiers::Instruction<'static>] {
                static FORMS: &[&$crate::format2::modifiers::Instruction<'static>] = &[$($ty::descriptor()),*];
                FORMS
            }

            const fn position(self) -> usize {
                match self {
                    $(Self::$variant(_) => $position,)*
                }
            }

            #[inline(never)]
            fn written(self) -> $crate::format2::modifiers::Written<'static> {
                match self {
                    $(Self::$variant(form) => form.written(),)*
                }
            }

            fn read(position: usize, written: $crate::format2::modifiers::Written<'static>) -> Self {
                match position {
                    $($position => Self::$variant($ty::read(written)),)*
                    _ => ::core::unreachable!(),
                }
            }

            fn like(self, written: $crate::format2::modifiers::Written<'static>) -> Self {
                Self::read(self.position(), written)
            }
        }

        $(impl ::core::convert::From<$ty> for Instruction {
            #[inline]
            fn from(instruction: $ty) -> Self {
                Self::$variant(instruction)
            }
        })*

        $crate::__format2_ordered!(Instruction, |any| (any.position(), any.written().values));

        impl ::core::fmt::Display for Instruction {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.written(), f)
            }
        }

        impl ::core::str::FromStr for Instruction {
            type Err = ParseError;

            fn from_str(text: &str) -> ::core::result::Result<Self, ParseError> {
                let (position, written) = $crate::format2::modifiers::parse_any(Self::forms(), text)?;
                ::core::result::Result::Ok(Self::read(position, written))
            }
        }
    };
}

/// The order and a hash of the fields, as `derive` would give. That has code for each field and
/// variant, which costs rustc more.
#[doc(hidden)]
#[macro_export]
macro_rules! __format2_ordered {
    ($ty:ident, |$value:ident| $key:expr) => {
        impl ::core::cmp::Ord for $ty {
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                let $value = self;
                let own = $key;
                let $value = other;
                ::core::cmp::Ord::cmp(&own, &$key)
            }
        }

        impl ::core::cmp::PartialOrd for $ty {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
            }
        }

        impl ::core::hash::Hash for $ty {
            #[inline]
            fn hash<__Hasher: ::core::hash::Hasher>(&self, state: &mut __Hasher) {
                let $value = self;
                ::core::hash::Hash::hash(&$key, state);
            }
        }
    };
}

/// The public methods of a type that has the private `written` and `like`.
#[doc(hidden)]
#[macro_export]
macro_rules! __format2_verifiers {
    () => {
        /// Checks the rules on modifiers that hold on every target.
        #[inline]
        pub fn verify(self) -> ::core::result::Result<(), VerifyError> {
            self.written().verify(::core::option::Option::None)
        }

        /// Checks the rules on modifiers, and then that `target` has the instruction.
        #[inline]
        pub fn verify_for(
            self,
            target: super::targets::Target,
        ) -> ::core::result::Result<(), VerifyError> {
            self.written()
                .verify(::core::option::Option::Some(target.into()))
        }

        /// Checks the modifiers and `operands`, and gives the signature that these fit.
        #[inline]
        pub fn verify_operands<'o>(
            self,
            operands: impl ::core::iter::IntoIterator<
                Item: ::core::convert::Into<$crate::operands::Operand<'o>>,
            >,
        ) -> ::core::result::Result<$crate::operands::Signature<'static>, VerifyError> {
            self.written()
                .verify_operands(operands, ::core::option::Option::None)
        }

        /// Checks the modifiers and `operands`, and that `target` takes both.
        #[inline]
        pub fn verify_operands_for<'o>(
            self,
            operands: impl ::core::iter::IntoIterator<
                Item: ::core::convert::Into<$crate::operands::Operand<'o>>,
            >,
            target: super::targets::Target,
        ) -> ::core::result::Result<$crate::operands::Signature<'static>, VerifyError> {
            self.written()
                .verify_operands(operands, ::core::option::Option::Some(target.into()))
        }

        /// The lists of operands that it takes with these modifiers.
        #[inline]
        pub fn signatures(self) -> $crate::operands::Signatures<'static> {
            self.written().signatures()
        }

        /// The targets that have the instruction with these modifiers. No rule is checked.
        #[inline]
        pub fn requirement(self) -> super::targets::TargetSet {
            ::core::iter::Iterator::collect(self.written().needs())
        }

        /// Drops the fewest hints that make `verify` pass, and reports them. It fails where that is not enough.
        #[inline]
        pub fn legalize(
            self,
        ) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
            self.written()
                .legalize_as(::core::option::Option::None, self, Self::like)
        }

        /// Like `legalize`, but also drops the hints that `target` lacks.
        #[inline]
        pub fn legalize_for(
            self,
            target: super::targets::Target,
        ) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
            self.written().legalize_as(
                ::core::option::Option::Some(target.into()),
                self,
                Self::like,
            )
        }
    };
}
