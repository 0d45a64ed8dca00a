//! What a spec says of a node besides its types.

use crate::numbered::numbered;

numbered! {
    /// A fact about a node.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Property with room for 32 {
        /// Its first operand is a chain. `SDNPHasChain` means this and [`OutChain`](Self::OutChain).
        InChain = 0,
        /// It yields a chain after its results.
        OutChain = 1,
        /// Its last operand is glue.
        InGlue = 2,
        /// It may take glue as a last operand.
        OptInGlue = 3,
        /// Its last result is glue.
        OutGlue = 4,
        /// Registers and register masks may follow its operands.
        Variadic = 5,
        /// It has a memory operand.
        MemOperand = 6,
        /// Its operands can be swapped.
        Commutative = 7,
        /// It can be regrouped.
        Associative = 8,
        /// It may read memory.
        MayLoad = 9,
        /// It may write memory.
        MayStore = 10,
        /// It has an effect that nothing else describes.
        SideEffect = 11,
        /// It observes the floating-point environment (`IsStrictFP`).
        StrictFp = 12,
    }
}
