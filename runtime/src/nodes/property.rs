//! What a spec says of a node besides its types.

/// A fact about a node.
// The discriminants are bit positions in committed tables: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Its first operand is a chain. `SDNPHasChain` means this and [`OutChain`](Self::OutChain).
    InChain,
    /// It yields a chain after its results.
    OutChain,
    /// Its last operand is glue.
    InGlue,
    /// It may take glue as a last operand.
    OptInGlue,
    /// Its last result is glue.
    OutGlue,
    /// Registers and register masks may follow its operands.
    Variadic,
    /// It has a memory operand.
    MemOperand,
    /// Its operands can be swapped.
    Commutative,
    /// It can be regrouped.
    Associative,
    /// It may read memory.
    MayLoad,
    /// It may write memory.
    MayStore,
    /// It has an effect that nothing else describes.
    SideEffect,
    /// It observes the floating-point environment (`IsStrictFP`).
    StrictFp,
}

impl Property {
    pub(super) const ALL: [Self; 13] = [
        Self::InChain,
        Self::OutChain,
        Self::InGlue,
        Self::OptInGlue,
        Self::OutGlue,
        Self::Variadic,
        Self::MemOperand,
        Self::Commutative,
        Self::Associative,
        Self::MayLoad,
        Self::MayStore,
        Self::SideEffect,
        Self::StrictFp,
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn committed_tables_stay_valid() {
        for (bit, property) in Property::ALL.into_iter().enumerate() {
            assert_eq!(property as usize, bit);
        }
    }
}
