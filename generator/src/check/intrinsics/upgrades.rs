//! The old signatures and names that LLVM upgrades as it reads a module. Its `.td` files do not list them.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::intrinsics::{Type, TypeKind};

use super::call::Call;
use super::parser::Parser;

/// More words than any name in the list has.
const MOST_WORDS: usize = 16;

/// The declarations of `upgrades.ll`, by their names without a suffix.
pub(super) struct Upgrades<'a>(FxHashMap<&'a str, Vec<Call<'a>>>);

impl<'a> Upgrades<'a> {
    pub(super) fn new(arena: &'a Bump) -> Self {
        let mut parser = Parser::new(include_str!("upgrades.ll"), arena);
        let mut all = FxHashMap::<_, Vec<_>>::default();
        while !parser.is_at_end() {
            let old = parser
                .declaration()
                .expect("the list holds only declarations");
            let bare = old
                .callee
                .split_once("..")
                .map_or(old.callee, |(bare, _)| bare);
            all.entry(bare).or_default().push(old);
        }
        Self(all)
    }

    pub(super) fn has(&self, call: &Call<'a>) -> bool {
        let name = call.callee;
        let stems = name
            .match_indices('.')
            .take(MOST_WORDS)
            .map(|(dot, _)| &name[..dot]);
        stems.chain([name]).any(|stem| {
            let is_like = |old: &Call<'a>| {
                if old.callee == stem {
                    old.has_type_of(call)
                } else {
                    is_overload_of(old, call)
                }
            };
            self.0.get(stem).is_some_and(|all| all.iter().any(is_like))
        })
    }
}

/// Whether `call` has what all overloads of `old` share: the number of operands, the flags, and a
/// result like the first operand.
fn is_overload_of<'a>(old: &Call<'a>, call: &Call<'a>) -> bool {
    let mut pairs = old.operands.iter().zip(&call.operands);
    let keeps_type =
        |call: &Call| (call.operands.first()).is_some_and(|first| first.ty == call.result);
    old.operands.len() == call.operands.len()
        && pairs.all(|(old, new)| old.ty != Type::I1 || new.ty == Type::I1)
        && (!keeps_type(old) || keeps_type(call) || TypeKind::Pointer.contains(old.result))
}
