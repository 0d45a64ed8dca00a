//! The nodes of all values, end to end in one vector.
//!
//! Equal nodes are mostly one node, since a new one is looked for among the recent ones. That saves
//! memory, but nothing may rely on it. A *canonical* node is the only canonical one of its spelling.
//! Finding it takes a table too large for the processor's caches, so only instances ask for that.

use super::{Mask, Op, Type, Value};
use crate::index::Index;
use crate::pages;
use crate::symbols::Symbols;

// The words from a node's place on. Its children follow them.
const OP_AND_DEPTH: usize = 0;
const TYPE: usize = 1;
const LENGTH: usize = 2;
const WEIGHT: usize = 3;
const HEADER: usize = 4;

const IS_CANONICAL: u32 = 1 << 7;
const OP: u32 = IS_CANONICAL - 1;
/// Of bits that are all 0 or 1.
const IS_KNOWN: u32 = 1 << 8;
const DEPTH_SHIFT: u32 = 9;
/// A string weighs one, and one more for each run of this many bytes.
const BYTES_PER_WEIGHT: usize = 16;
/// Few enough for the processor's caches. More would save hardly any memory.
const RECENT_BITS: u32 = 12;

/// A word before the place of an open node, which is no part of its spelling.
#[derive(Clone, Copy)]
pub(super) struct Annex(usize);

impl Annex {
    const MASK: Self = Self(1);
    /// Of an operator or an instance: where it is written.
    pub(super) const POSITION: Self = Self(2);
    /// Of a variable, which has no position: the index at which a look-up last found it.
    pub(super) const GUESS: Self = Self(2);
    /// Of bits, which have no position: the value that they are, bit for bit and in order, or 0.
    pub(super) const WHOLE: Self = Self(2);
    /// Of an instance: the position of the first one of its spelling.
    pub(super) const FIRST_POSITION: Self = Self(3);
    /// Of a canonical instance: its def, or 0.
    pub(super) const DEF: Self = Self(4);
}

/// A node to find or to add.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'p> {
    pub(crate) op: Op,
    pub(crate) ty: Type,
    pub(crate) children: &'p [Value],
    /// Zero for what is neither an operator nor an instance.
    pub(crate) position: u32,
    /// What may change the node apart from its children.
    pub(crate) mask: Mask,
}

impl<'p> Parts<'p> {
    #[inline]
    pub(crate) fn new(op: Op, ty: Type, children: &'p [Value]) -> Self {
        Self {
            op,
            ty,
            children,
            position: 0,
            mask: Mask::NONE,
        }
    }

    #[inline(always)]
    fn hash(self, position: u32) -> u32 {
        let mix = |hash: u64, low: u32, high: u32| {
            let word = u64::from(high) << 32 | u64::from(low);
            let product = u128::from(hash ^ word) * 0xF135_7AEA_2E62_A9C5;
            product as u64 ^ (product >> 64) as u64
        };
        let (pairs, odd) = self.children.as_chunks();
        let start = mix(
            0x243F_6A88_85A3_08D3 ^ self.children.len() as u64,
            self.op as u32 ^ self.ty.0 << 16,
            position,
        );
        let hash = pairs
            .iter()
            .fold(start, |hash, [low, high]| mix(hash, low.0, high.0));
        odd.iter().fold(hash, |hash, last| mix(hash, last.0, 0)) as u32
    }
}

/// What a pass reads of an open node before it enters it: from its guess to its first child.
#[derive(Clone, Copy)]
pub(crate) struct Head<'h>(&'h [Value; Head::PLACE + HEADER + 1]);

impl Head<'_> {
    const PLACE: usize = Annex::GUESS.0;

    #[inline]
    pub(crate) fn mask(self) -> Mask {
        Mask(self.0[Self::PLACE - Annex::MASK.0].0)
    }

    #[inline]
    pub(crate) fn op_number(self) -> u8 {
        (self.0[Self::PLACE + OP_AND_DEPTH].0 & OP) as u8
    }

    #[inline]
    pub(crate) fn is_deeper_than(self, depth: u32) -> bool {
        self.0[Self::PLACE + OP_AND_DEPTH].0 >= (depth + 1) << DEPTH_SHIFT
    }

    /// If the node is a variable: its name and its guess.
    #[inline]
    pub(super) fn variable_words(self) -> (Value, u32) {
        (self.0[Self::PLACE + HEADER], self.0[0].0)
    }
}

pub(crate) struct Heap {
    words: Vec<Value>,
    /// A hash and the last node that had it, by the top of the hash. Empty if nodes are not shared.
    recent: Vec<[u32; 2]>,
    canonical: Index,
    /// The depth of the deepest node.
    pub(crate) deepest: u32,
    /// The size of the largest node, were it written out as a tree.
    pub(crate) heaviest: u32,
}

impl Heap {
    pub(crate) fn new(shares_recent: bool) -> Self {
        Self {
            // So that a `Head` never starts before the vector, and no node is the word 0.
            words: vec![Value::UNSET; Head::PLACE],
            recent: vec![[0; 2]; usize::from(shares_recent) << RECENT_BITS],
            canonical: Index::default(),
            deepest: 0,
            heaviest: 0,
        }
    }

    /// A recent node with these parts, or else a new one.
    #[inline(always)]
    pub(crate) fn make(&mut self, parts: Parts<'_>, symbols: &Symbols) -> Value {
        let hash = parts.hash(parts.position);
        let slot = (hash >> (u32::BITS - RECENT_BITS)) as usize;
        if let Some(&[known_hash, known]) = self.recent.get(slot)
            && known_hash == hash
            && known != 0
            && self.is_spelled(Value(known), parts)
            && (parts.position == 0 || self.is_at(Value(known), parts.position))
        {
            return Value(known);
        }
        let node = self.add(parts, symbols);
        if let Some(slot) = self.recent.get_mut(slot) {
            *slot = [hash, node.0];
        }
        node
    }

    /// The canonical node with these parts, whose children must be canonical. If there is none yet,
    /// `candidate` becomes it if it has these very children.
    #[inline]
    pub(crate) fn make_canonical(
        &mut self,
        parts: Parts<'_>,
        candidate: Option<Value>,
        symbols: &Symbols,
    ) -> Value {
        let is_it = |other| self.is_spelled(Value(other), parts);
        let hash = parts.hash(0);
        if let Some(known) = self.canonical.find(hash, is_it) {
            return Value(known);
        }
        let node = candidate
            .filter(|&candidate| self.is_spelled(candidate, parts))
            .unwrap_or_else(|| self.add(parts, symbols));
        self.words[node.payload() as usize + OP_AND_DEPTH].0 |= IS_CANONICAL;
        self.canonical.insert(hash, node.0);
        node
    }

    /// Whether no other canonical value is spelled like it.
    #[inline]
    pub(crate) fn is_canonical(&self, value: Value) -> bool {
        !value.is_node() || self.word(value, OP_AND_DEPTH) & IS_CANONICAL != 0
    }

    /// Whether it is bits that are all 0 or 1.
    #[inline]
    pub(crate) fn is_known_bits(&self, value: Value) -> bool {
        value.is_node() && self.word(value, OP_AND_DEPTH) & IS_KNOWN != 0
    }

    /// The parts of `node`, with other children.
    pub(crate) fn parts<'p>(&self, node: Value, children: &'p [Value]) -> Parts<'p> {
        Parts {
            position: self.position(node).unwrap_or(0),
            mask: self.mask(node),
            ..Parts::new(self.op(node), self.ty(node), children)
        }
    }

    #[inline]
    fn is_at(&self, node: Value, position: u32) -> bool {
        !node.is_open() || self.annex(node, Annex::POSITION) == position
    }

    #[inline(always)]
    fn is_spelled(&self, node: Value, parts: Parts<'_>) -> bool {
        let (header, rest) = self.words[node.payload() as usize..].split_at(HEADER);
        header[OP_AND_DEPTH].0 & OP == parts.op as u32
            && header[TYPE].0 == parts.ty.0
            && header[LENGTH].0 as usize == parts.children.len()
            && match parts.children {
                short @ ([_] | [_, _] | [_, _, _] | [_, _, _, _]) => {
                    short.iter().zip(rest).all(|(a, b)| a == b)
                }
                long => {
                    (rest.iter().zip(long)).fold(0, |differences, (a, b)| differences | (a.0 ^ b.0))
                        == 0
                }
            }
    }

    /// A new node, for parts that no other can have.
    #[inline(never)]
    pub(crate) fn add(&mut self, parts: Parts<'_>, symbols: &Symbols) -> Value {
        let Parts { op, children, .. } = parts;
        let (mut mask, mut depth, mut weight) = (parts.mask, 0, children.len() as u64);
        let mut is_open = mask != Mask::NONE
            || !matches!(op, Op::LargeInt | Op::Bits | Op::List | Op::Dag | Op::Cond);
        let has_atoms_only = op == Op::Bits && !Value::any_node(children);
        for &child in if has_atoms_only { &[] } else { children } {
            if child.is_node() {
                let header = self.run::<HEADER>(child.payload() as usize);
                depth = depth.max(header[OP_AND_DEPTH].0 >> DEPTH_SHIFT);
                weight += u64::from(header[WEIGHT].0);
                mask = mask | self.mask(child);
                is_open |= child.is_open();
            } else if let Some(symbol) = child.as_symbol() {
                weight += (symbols.range(symbol).len() / BYTES_PER_WEIGHT) as u64;
            }
        }
        let (depth, weight) = (depth + 1, weight.min(u32::MAX.into()) as u32);
        self.deepest = self.deepest.max(depth);
        self.heaviest = self.heaviest.max(weight);

        pages::reserve(&mut self.words, Annex::DEF.0 + HEADER + children.len());
        if op == Op::Instance {
            self.words.extend([0, parts.position].map(Value));
        }
        if is_open {
            self.words.extend([parts.position, mask.0].map(Value));
        }
        let node = Value::node(self.words.len(), is_open);
        let is_known = has_atoms_only
            && children
                .iter()
                .fold(true, |are_known, bit| are_known & bit.as_bit().is_some());
        let op_and_depth = depth << DEPTH_SHIFT | if is_known { IS_KNOWN } else { 0 } | op as u32;
        let header = [op_and_depth, parts.ty.0, children.len() as u32, weight];
        self.words.extend(header.map(Value));
        self.words.extend_from_slice(children);
        node
    }

    #[inline]
    fn run<const N: usize>(&self, start: usize) -> &[Value; N] {
        self.words[start..start + N]
            .first_chunk()
            .unwrap_or(const { &[Value::UNSET; N] })
    }

    #[inline]
    pub(crate) fn head(&self, open_node: Value) -> Head<'_> {
        // In 32 bits, so that one comparison shows all of it to be in bounds.
        Head(self.run(open_node.payload().wrapping_sub(Head::PLACE as u32) as usize))
    }

    /// The children of a node that is known to have `N`.
    #[inline]
    pub(crate) fn operands<const N: usize>(&self, node: Value) -> [Value; N] {
        *self.run(node.payload() as usize + HEADER)
    }

    #[inline]
    fn word(&self, node: Value, offset: usize) -> u32 {
        self.words[node.payload() as usize + offset].0
    }

    #[inline]
    pub(super) fn annex(&self, open_node: Value, Annex(offset): Annex) -> u32 {
        debug_assert!(open_node.is_open());
        self.words[open_node.payload() as usize - offset].0
    }

    #[inline]
    pub(super) fn set_annex(&mut self, open_node: Value, Annex(offset): Annex, word: u32) {
        debug_assert!(open_node.is_open());
        self.words[open_node.payload() as usize - offset] = Value(word);
    }

    #[inline]
    pub(crate) fn op(&self, node: Value) -> Op {
        Op::from_number((self.word(node, OP_AND_DEPTH) & OP) as u8)
    }

    #[inline]
    pub(crate) fn is(&self, value: Value, op: Op) -> bool {
        value.is_node() && self.word(value, OP_AND_DEPTH) & OP == op as u32
    }

    #[inline]
    pub(crate) fn ty(&self, node: Value) -> Type {
        Type(self.word(node, TYPE))
    }

    #[inline]
    pub(crate) fn mask(&self, value: Value) -> Mask {
        if value.is_open() {
            Mask(self.annex(value, Annex::MASK))
        } else {
            Mask::NONE
        }
    }

    #[inline]
    pub(crate) fn len(&self, node: Value) -> usize {
        self.word(node, LENGTH) as usize
    }

    #[inline]
    pub(crate) fn child(&self, node: Value, index: usize) -> Value {
        Value(self.word(node, HEADER + index))
    }

    #[inline]
    pub(crate) fn children(&self, node: Value) -> &[Value] {
        &self.words[node.payload() as usize + HEADER..][..self.len(node)]
    }

    #[inline]
    pub(crate) fn children_if(&self, value: Value, op: Op) -> Option<&[Value]> {
        self.is(value, op).then(|| self.children(value))
    }

    /// The indices of those among the first 64 values that a pass of `mask` may change, as bits.
    /// Adds the masks of the others to `others`.
    #[inline]
    pub(crate) fn changeable_among(&self, values: &[Value], mask: Mask, others: &mut Mask) -> u64 {
        let (mut open, mut changeable) = (Value::open_among(values), 0);
        while open != 0 {
            let index = open.trailing_zeros();
            open &= open - 1;
            let own = Mask(self.annex(values[index as usize], Annex::MASK));
            if own.meets(mask) {
                changeable |= 1 << index;
            } else {
                *others = *others | own;
            }
        }
        changeable
    }

    /// Whether the next nodes might lie beyond the reach of a value.
    pub(crate) fn is_nearly_full(&self) -> bool {
        self.words.len() > Value::CAPACITY / 4 * 3
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.words[..]) + self.canonical.memory()
    }
}
