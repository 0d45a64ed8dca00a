//! Emits `TargetSet`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::targets::Targets;

pub(super) fn items(targets: &Targets) -> TokenStream {
    let on_features = targets.on_features();
    let length = targets.possible_words().len() + on_features.len().div_ceil(64);
    let length = Literal::usize_unsuffixed(length);
    let on_features = on_features.into_iter().map(super::requirement);
    let (methods, conversions, traits) = (methods(), conversions(), traits());
    quote! {
        /// A set of targets that can be narrowed, without allocation. It holds only pairs that go together.
        ///
        /// Collecting requirements gives the targets that meet them all. It displays to follow the
        /// word "needs". Two sets that test features are equal if they were made of the same requirements.
        #[derive(Clone, Copy)]
        pub struct TargetSet(format2::Set<#length>);

        static SETS: format2::Sets = format2::Sets::new(&CATALOG, &[#(#on_features),*]);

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
                SETS.contains(&self.0.0, &target.into())
            }

            /// Whether it has no target.
            #[inline]
            pub fn is_empty(&self) -> bool {
                SETS.is_empty(&self.0.0)
            }

            /// Its first processor in [`Processor::ALL`], with the first version that it has for that one.
            /// Features are added or taken away only if no processor has the right ones.
            pub fn lowest(&self) -> ::core::option::Option<Target> {
                SETS.lowest(&self.0.0).map(Target::from_id)
            }
        }
    }
}

fn conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Requirement<'_>> for TargetSet {
            #[inline]
            fn from(requirement: Requirement<'_>) -> Self {
                Self(SETS.of(requirement))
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
                SETS.essence(&self.0.0).eq(SETS.essence(&other.0.0))
            }
        }

        impl ::core::cmp::Eq for TargetSet {}

        impl ::core::hash::Hash for TargetSet {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                SETS.essence(&self.0.0).for_each(|word| state.write_u64(word));
            }
        }

        impl ::core::fmt::Display for TargetSet {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                SETS.describe(&self.0.0, f)
            }
        }

        impl ::core::fmt::Debug for TargetSet {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "TargetSet({})", self)
            }
        }
    }
}
