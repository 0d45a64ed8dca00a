//! Emits `TargetSet`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::targets::Targets;

pub(super) fn items(targets: &Targets) -> TokenStream {
    let length = Literal::usize_unsuffixed(targets.possible_words().len());
    let (methods, conversions, traits) = (methods(), conversions(), traits());
    quote! {
        /// A set of targets that can be narrowed, without allocation. It holds only pairs that go together.
        ///
        /// Collecting requirements gives the targets that meet them all. It displays to follow the
        /// word "needs".
        #[derive(Clone, Copy)]
        pub struct TargetSet(format2::Set<#length>);

        #methods
        #conversions
        #traits
    }
}

fn methods() -> TokenStream {
    quote! {
        impl TargetSet {
            /// Every target.
            pub const ALL: Self = Self(format2::Set::ALL);

            /// The targets that are also in `other`, a set or a requirement. `&` and `&=` do the same.
            #[must_use]
            #[inline]
            pub fn intersection(mut self, other: impl ::core::convert::Into<Self>) -> Self {
                self &= other;
                self
            }

            /// Whether `target` is in it. For a part that is left out, some choice must be.
            pub fn is_met_by(&self, target: Target) -> bool {
                CATALOG.lowest(&self.0.0, target.into()).is_some()
            }

            /// Whether it has no target.
            #[inline]
            pub fn is_empty(&self) -> bool {
                CATALOG.essence(&self.0.0).all(|word| word == 0)
            }

            /// Its first processor in [`Processor::ALL`], with the first version that it has for that one.
            pub fn lowest(&self) -> ::core::option::Option<Target> {
                CATALOG.lowest(&self.0.0, Target::ANY.into()).map(Target::from_id)
            }
        }
    }
}

fn conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Requirement<'_>> for TargetSet {
            #[inline]
            fn from(requirement: Requirement<'_>) -> Self {
                Self(format2::Set::of(&CATALOG, requirement))
            }
        }

        impl ::core::convert::From<::tdgen_runtime::intrinsics::CallRequirement<'_>> for TargetSet {
            fn from(requirement: ::tdgen_runtime::intrinsics::CallRequirement<'_>) -> Self {
                requirement.parts().collect()
            }
        }

        impl<T: ::core::convert::Into<TargetSet>> ::core::iter::FromIterator<T> for TargetSet {
            #[inline]
            fn from_iter<I: ::core::iter::IntoIterator<Item = T>>(requirements: I) -> Self {
                let mut set = Self::ALL;
                for requirement in requirements {
                    set &= requirement;
                }
                set
            }
        }
    }
}

fn traits() -> TokenStream {
    quote! {
        impl<T: ::core::convert::Into<TargetSet>> ::core::ops::BitAnd<T> for TargetSet {
            type Output = Self;

            #[inline]
            fn bitand(self, other: T) -> Self {
                self.intersection(other)
            }
        }

        impl<T: ::core::convert::Into<TargetSet>> ::core::ops::BitAndAssign<T> for TargetSet {
            #[inline]
            fn bitand_assign(&mut self, other: T) {
                self.0.intersect(&other.into().0);
            }
        }

        impl ::core::cmp::PartialEq for TargetSet {
            fn eq(&self, other: &Self) -> bool {
                CATALOG.essence(&self.0.0).eq(CATALOG.essence(&other.0.0))
            }
        }

        impl ::core::cmp::Eq for TargetSet {}

        impl ::core::hash::Hash for TargetSet {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                CATALOG.essence(&self.0.0).for_each(|word| state.write_u64(word));
            }
        }

        impl ::core::fmt::Display for TargetSet {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                CATALOG.describe(&self.0.0, f)
            }
        }

        impl ::core::fmt::Debug for TargetSet {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "TargetSet({})", self)
            }
        }
    }
}
