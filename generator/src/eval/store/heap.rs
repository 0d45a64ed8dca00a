//! The nodes of all values, each stored once, end to end in one vector.

use std::ops::BitOr;

use super::{Op, Type, Value};
use crate::index::{Index, Vacancy};
use crate::pages;
use crate::symbols::{Symbol, Symbols};

// The words that precede a node's children.
const OP_AND_DEPTH: usize = 0;
const TYPE: usize = 1;
const LENGTH: usize = 2;
const MASK: usize = 3;
const WEIGHT: usize = 4;
const NOTE: usize = 5;
const HEADER: usize = 6;

const OP_BITS: u32 = 8;
/// A string weighs one, and one more for each run of this many bytes.
const BYTES_PER_WEIGHT: usize = 16;

/// A summary of what may change a value. A pass skips the values whose masks miss its own.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct Mask(u32);

impl Mask {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);
    /// The last pass over a def may change it.
    pub(crate) const FINAL: Self = Self(1);
    /// Any pass changes it.
    pub(crate) const ANY_PASS: Self = Self(2);

    pub(crate) fn of_multiclass(number: usize) -> Self {
        Self(1 << (2 + number % 4))
    }

    pub(crate) fn of_class(number: usize) -> Self {
        Self(1 << (6 + number % 9))
    }

    /// For a field, or the variable of a loop or an operator.
    pub(crate) fn of_name(name: Symbol) -> Self {
        Self(1 << (15 + name.0 % 17))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The header of an open node, and its first child.
#[derive(Clone, Copy)]
pub(crate) struct Head<'h>(&'h [Value; HEADER + 1]);

impl Head<'_> {
    #[inline]
    pub(crate) fn mask(self) -> Mask {
        Mask(self.0[MASK].0)
    }

    #[inline]
    pub(crate) fn op_number(self) -> u8 {
        self.0[OP_AND_DEPTH].0 as u8
    }

    #[inline]
    pub(crate) fn is_deeper_than(self, depth: u32) -> bool {
        self.0[OP_AND_DEPTH].0 >= (depth + 1) << OP_BITS
    }

    /// For a variable: its name, and the guess at where a look-up will find it.
    #[inline]
    pub(crate) fn name_and_guess(self) -> (Symbol, usize) {
        (Symbol(self.0[HEADER].payload()), self.0[NOTE].0 as usize)
    }
}

#[derive(Default)]
pub(crate) struct Heap {
    words: Vec<Value>,
    index: Index,
    /// The depth of the deepest node.
    pub(crate) deepest: u32,
    /// The size of the largest node, were it written out as a tree.
    pub(crate) heaviest: u32,
}

#[inline]
fn hash(op: Op, ty: Type, children: &[Value]) -> u32 {
    let mix = |hash: u64, low: u32, high: u32| {
        let product =
            u128::from(hash ^ (u64::from(high) << 32 | u64::from(low))) * 0xF135_7AEA_2E62_A9C5;
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, odd) = children.as_chunks();
    let start = mix(
        0x243F_6A88_85A3_08D3,
        op as u32 | (children.len() as u32) << OP_BITS,
        ty.0,
    );
    let hash = pairs
        .iter()
        .fold(start, |hash, [low, high]| mix(hash, low.0, high.0));
    odd.iter().fold(hash, |hash, last| mix(hash, last.0, 0)) as u32
}

impl Heap {
    /// The one node with these parts. `note` is kept if the node is new: see [`Heap::note`].
    #[inline]
    pub(crate) fn intern(
        &mut self,
        op: Op,
        ty: Type,
        children: &[Value],
        note: u32,
        symbols: &Symbols,
    ) -> Value {
        self.intern_masked(op, ty, children, note, Mask::NONE, symbols)
    }

    /// `own_mask` is what may change the node apart from its children.
    #[inline]
    pub(crate) fn intern_masked(
        &mut self,
        op: Op,
        ty: Type,
        children: &[Value],
        note: u32,
        own_mask: Mask,
        symbols: &Symbols,
    ) -> Value {
        self.find(op, ty, children).unwrap_or_else(|vacancy| {
            self.add(vacancy, (op, ty, children), note, own_mask, symbols)
        })
    }

    fn find(&self, op: Op, ty: Type, children: &[Value]) -> Result<Value, Vacancy> {
        let is_same = |other| {
            let (header, rest) = self.words[Value(other).payload() as usize..].split_at(HEADER);
            header[OP_AND_DEPTH].0 as u8 == op as u8
                && header[TYPE].0 == ty.0
                && header[LENGTH].0 as usize == children.len()
                && rest
                    .iter()
                    .zip(children)
                    .fold(0, |differences, (a, b)| differences | (a.0 ^ b.0))
                    == 0
        };
        self.index.find(hash(op, ty, children), is_same).map(Value)
    }

    #[inline(never)]
    fn add(
        &mut self,
        vacancy: Vacancy,
        (op, ty, children): (Op, Type, &[Value]),
        note: u32,
        own_mask: Mask,
        symbols: &Symbols,
    ) -> Value {
        let (mut mask, mut depth, mut weight) = (own_mask.0, 0, children.len() as u64);
        let mut is_open = own_mask != Mask::NONE
            || !matches!(op, Op::LargeInt | Op::Bits | Op::List | Op::Dag | Op::Cond);
        for &child in children {
            if child.is_node() {
                let header = &self.words[child.payload() as usize..][..HEADER];
                mask |= header[MASK].0;
                depth = depth.max(header[OP_AND_DEPTH].0 >> OP_BITS);
                weight += u64::from(header[WEIGHT].0);
                is_open |= child.is_open();
            } else if let Some(symbol) = child.as_symbol() {
                weight += (symbols.range(symbol).len() / BYTES_PER_WEIGHT) as u64;
            }
        }
        let (depth, weight) = (depth + 1, weight.min(u32::MAX.into()) as u32);
        self.deepest = self.deepest.max(depth);
        self.heaviest = self.heaviest.max(weight);

        let node = Value::node(self.words.len(), is_open);
        let header = [
            depth << OP_BITS | op as u32,
            ty.0,
            children.len() as u32,
            mask,
            weight,
            note,
        ];
        pages::reserve(&mut self.words, HEADER + children.len() + 1);
        self.words.extend_from_slice(&header.map(Value));
        self.words.extend_from_slice(children);
        if op == Op::Instance {
            self.words.push(Value::UNSET);
        }
        self.index.insert(vacancy, node.0);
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
        Head(self.run(open_node.payload() as usize))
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
    pub(crate) fn op(&self, node: Value) -> Op {
        Op::from_number(self.word(node, OP_AND_DEPTH) as u8)
    }

    #[inline]
    pub(crate) fn is(&self, value: Value, op: Op) -> bool {
        value.is_node() && self.word(value, OP_AND_DEPTH) as u8 == op as u8
    }

    #[inline]
    pub(crate) fn ty(&self, node: Value) -> Type {
        Type(self.word(node, TYPE))
    }

    #[inline]
    pub(crate) fn mask(&self, node: Value) -> Mask {
        Mask(self.word(node, MASK))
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

    /// A word that is no part of the node's identity. For a variable it is a guess at the index
    /// where the next look-up will find it; for an operator or an instance, its position in the source.
    #[inline]
    pub(crate) fn note(&self, node: Value) -> u32 {
        self.word(node, NOTE)
    }

    #[inline]
    pub(crate) fn set_note(&mut self, node: Value, note: u32) {
        self.words[node.payload() as usize + NOTE] = Value(note);
    }

    /// The open value that a `bits` node is, bit for bit and in order, if that has been noted.
    #[inline]
    pub(crate) fn whole(&self, bits: Value) -> Option<Value> {
        Some(Value(self.note(bits))).filter(|whole| whole.is_open())
    }

    pub(crate) fn note_whole(&mut self, bits: Value, whole: Value) {
        self.set_note(bits, whole.0);
    }

    /// The def that was made for an instance, or `?`.
    pub(crate) fn instance_def(&mut self, instance: Value) -> &mut Value {
        let place = instance.payload() as usize + HEADER + self.len(instance);
        &mut self.words[place]
    }

    /// Whether the next nodes might lie beyond the reach of a value.
    pub(crate) fn is_nearly_full(&self) -> bool {
        self.words.len() > Value::CAPACITY / 4 * 3
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.words[..]) + self.index.memory()
    }
}
