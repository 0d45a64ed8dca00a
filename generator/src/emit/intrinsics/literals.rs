//! Spells the runtime's types, attributes and rules as constant expressions.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use tdgen_runtime::intrinsics::{
    Attribute, Constraint, Derivation, Position, Relation, Rule, Scalar, TargetType, Type,
    TypeKind, TypePattern, ValueSet,
};
use tdgen_runtime::targets::Requirement;

use crate::emit::targets;

/// A value that can be written as a constant expression inside the `intrinsics` module.
pub(in crate::emit) trait Literal {
    fn tokens(&self) -> TokenStream;
}

/// Implements [`Literal`] for an enum, given the variants that have fields.
macro_rules! enum_literal {
    ($ty:ident $(<$life:lifetime>)?: $($variant:ident $fields:tt),*) => {
        impl Literal for $ty $(<$life>)? {
            fn tokens(&self) -> TokenStream {
                $(if let Self::$variant $fields = self {
                    let fields = enum_literal!(@fields $fields);
                    return quote!($ty::$variant #fields);
                })*
                let unit = format_ident!("{self:?}");
                quote!($ty::#unit)
            }
        }
    };
    (@fields ($($field:ident),*)) => {{
        let fields = [$($field.tokens()),*];
        quote!((#(#fields),*))
    }};
    (@fields {$($field:ident),*}) => {{
        $(let $field = $field.tokens();)*
        quote!({ $($field: #$field),* })
    }};
}

enum_literal!(Scalar: Int(bits), Pointer(space));
enum_literal!(Type<'_>: Scalar(scalar), Vector(lanes, element), ScalableVector(lanes, element),
    Array(length, element), Struct(members), PackedStruct(members), NamedStruct(name), Target(target));
enum_literal!(TypeKind:);
enum_literal!(Derivation: OneNth(divisor), ExactNth(divisor), Subdivided(parts));
enum_literal!(TypePattern<'_>: Fixed(ty), Any(kind), AnyPointersLike(overload), Derived(overload, how),
    SameLength(overload, element));
enum_literal!(Position: Result(index), Operand(index));
enum_literal!(Attribute<'_>: Range { lower, upper }, Align(bytes), Dereferenceable(bytes), Name(name),
    Default(value));
enum_literal!(Relation: SumAtMost(limit));
enum_literal!(ValueSet<'_>: Range { lower, upper }, Ranges(ranges), OneOf(values), NoneOf(values),
    Named(values), MultipleOf(factor));
enum_literal!(Constraint<'_>: Value(operand, values), Pair(left, relation, right), Overload(overload, types),
    OverloadNot(overload, types), Constant(operand), Target(requirement), Width(overload, widths));

macro_rules! number_literal {
    ($($ty:ty),*) => {$(
        impl Literal for $ty {
            fn tokens(&self) -> TokenStream {
                proc_macro2::Literal::i128_unsuffixed(*self as i128).into_token_stream()
            }
        }
    )*};
}

number_literal!(u32, u64, usize, i64);

impl Literal for &str {
    fn tokens(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl<T: Literal> Literal for &[T] {
    fn tokens(&self) -> TokenStream {
        let items = self.iter().map(Literal::tokens);
        quote!(&[#(#items),*])
    }
}

impl<T: Literal> Literal for &T {
    fn tokens(&self) -> TokenStream {
        let value = T::tokens(self);
        quote!(&#value)
    }
}

impl<A: Literal, B: Literal> Literal for (A, B) {
    fn tokens(&self) -> TokenStream {
        let (first, second) = (self.0.tokens(), self.1.tokens());
        quote!((#first, #second))
    }
}

impl Literal for TargetType<'_> {
    fn tokens(&self) -> TokenStream {
        let (name, types, numbers) = (self.name, self.types.tokens(), self.numbers.tokens());
        quote!(TargetType { name: #name, types: #types, numbers: #numbers })
    }
}

impl Literal for Rule<'_> {
    fn tokens(&self) -> TokenStream {
        let (premises, constraint, reason) = (
            self.premises.tokens(),
            self.constraint.tokens(),
            self.reason,
        );
        quote!(format1::rule(#premises, #constraint, #reason))
    }
}

impl Literal for Requirement<'_> {
    fn tokens(&self) -> TokenStream {
        targets::requirement(*self)
    }
}
