//! A value is one word. Equal words are spelled alike, but nodes that are spelled alike may differ.

use super::{Op, Parts, RecordId, Store, Type};
use crate::symbols::Symbol;

const TAG_BITS: u32 = 3;
const TAG: u32 = (1 << TAG_BITS) - 1;
const INT: u32 = 0;
const ATOM: u32 = 1;
const STRING: u32 = 2;
const CODE: u32 = 3;
const DEF: u32 = 4;
const CONCRETE_NODE: u32 = 6;
const OPEN_NODE: u32 = 7;

/// How many bits of a large integer each child of its node holds.
const LIMB: u32 = 22;

/// A small integer, a string, a def, `?`, a bit, or the place of a node in the [`Heap`](super::Heap).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value(pub(super) u32);

/// A value, unpacked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    String(Symbol),
    Def(RecordId),
    Node(Op),
}

impl Default for Value {
    fn default() -> Self {
        Self::UNSET
    }
}

impl Value {
    /// How many symbols, records or heap words a value can tell apart.
    pub(crate) const CAPACITY: usize = 1 << (u32::BITS - TAG_BITS);
    pub(crate) const UNSET: Self = Self::new(2, ATOM);

    const fn new(payload: u32, tag: u32) -> Self {
        Self(payload << TAG_BITS | tag)
    }

    pub(crate) const fn bit(is_set: bool) -> Self {
        Self::new(is_set as u32, ATOM)
    }

    /// An integer that is known to be small, such as an index or an id.
    pub(crate) const fn small(number: u32) -> Self {
        Self::new(number, INT)
    }

    pub(crate) const fn string(symbol: Symbol) -> Self {
        Self::new(symbol.0, STRING)
    }

    /// A string that prints between `[{` and `}]` if `is_code`.
    pub(crate) const fn text(symbol: Symbol, is_code: bool) -> Self {
        Self::new(symbol.0, if is_code { CODE } else { STRING })
    }

    pub(crate) fn def(record: RecordId) -> Self {
        Self::new(record.number(), DEF)
    }

    pub(super) fn node(place: usize, is_open: bool) -> Self {
        Self::new(
            place as u32,
            if is_open { OPEN_NODE } else { CONCRETE_NODE },
        )
    }

    /// For the key of a cache.
    #[inline]
    pub(crate) fn word(self) -> u32 {
        self.0
    }

    /// The inverse of [`Value::small`], and the place of a node.
    #[inline]
    pub(crate) fn payload(self) -> u32 {
        self.0 >> TAG_BITS
    }

    /// Whether a variable or an operator is left in it.
    #[inline]
    pub(crate) fn is_open(self) -> bool {
        self.0 & TAG == OPEN_NODE
    }

    /// The indices of the open ones among the first 64 values, as bits.
    #[inline]
    pub(super) fn open_among(values: &[Self]) -> u64 {
        let (runs, rest) = values[..values.len().min(64)].as_chunks::<8>();
        let of_rest =
            (rest.iter().rev()).fold(0, |flags, value| flags << 1 | u64::from(value.is_open()));
        runs.iter().rev().fold(of_rest, |later, run| {
            if !Self::any_open(run) {
                return later << 8;
            }
            // A byte for each value, and then a multiplication that gathers their lowest bits.
            let bytes = u64::from_le_bytes(run.map(|value| u8::from(value.is_open())));
            later << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    }

    #[inline]
    pub(crate) fn any_node(values: &[Self]) -> bool {
        values
            .iter()
            .fold(false, |any, value| any | value.is_node())
    }

    #[inline]
    pub(crate) fn any_open(values: &[Self]) -> bool {
        // Only the tag of an open node carries into the next bit.
        values
            .iter()
            .fold(0, |carries, value| carries | ((value.0 & TAG) + 1))
            > TAG
    }

    #[inline]
    pub(crate) fn is_node(self) -> bool {
        self.0 & CONCRETE_NODE == CONCRETE_NODE
    }

    pub(crate) fn is_unset(self) -> bool {
        self == Self::UNSET
    }

    /// The type of a small number, a bit or a string. For any other value it is [`Type::UNSET`].
    #[inline]
    pub(crate) fn plain_type(self) -> Type {
        const BY_TAG: [Type; 8] = {
            let mut types = [Type::UNSET; 8];
            (types[INT as usize], types[ATOM as usize]) = (Type::INT, Type::BIT);
            (types[STRING as usize], types[CODE as usize]) = (Type::STRING, Type::STRING);
            types
        };
        if self.is_unset() {
            Type::UNSET
        } else {
            BY_TAG[(self.0 & TAG) as usize]
        }
    }

    pub(crate) fn is_code(self) -> bool {
        self.0 & TAG == CODE
    }

    #[inline]
    pub(crate) fn as_symbol(self) -> Option<Symbol> {
        matches!(self.0 & TAG, STRING | CODE).then_some(Symbol(self.payload()))
    }

    #[inline]
    pub(crate) fn as_def(self) -> Option<RecordId> {
        (self.0 & TAG == DEF).then(|| RecordId::from_number(self.payload()))
    }

    #[inline]
    pub(crate) fn as_bit(self) -> Option<bool> {
        (self.0 & !(1 << TAG_BITS) == ATOM).then_some(self.payload() == 1)
    }

    /// The number, if the value is a bit or a small `int`.
    #[inline]
    pub(crate) fn as_small_number(self) -> Option<i64> {
        (self.0 & TAG <= ATOM && !self.is_unset()).then_some(i64::from(self.0 as i32 >> TAG_BITS))
    }

    /// The value of a number that needs no node.
    #[inline]
    pub(crate) fn if_small(number: i64) -> Option<Self> {
        Some(Self::small(number as u32)).filter(|small| small.as_small_integer() == Some(number))
    }

    #[inline]
    fn as_small_integer(self) -> Option<i64> {
        (self.0 & TAG == INT).then_some(i64::from(self.0 as i32 >> TAG_BITS))
    }
}

impl Store {
    #[inline]
    pub(crate) fn kind(&self, value: Value) -> Kind {
        match value.0 & TAG {
            ATOM => value.as_bit().map_or(Kind::Unset, Kind::Bit),
            STRING | CODE => Kind::String(Symbol(value.payload())),
            DEF => Kind::Def(RecordId::from_number(value.payload())),
            _ => self
                .as_int(value)
                .map_or_else(|| Kind::Node(self.heap.op(value)), Kind::Int),
        }
    }

    #[inline]
    pub(crate) fn type_of(&self, value: Value) -> Type {
        match value.as_def() {
            Some(def) => self.record_type(def),
            None if value.is_node() => self.heap.ty(value),
            None => value.plain_type(),
        }
    }

    #[inline]
    pub(crate) fn int(&mut self, number: i64) -> Value {
        Value::if_small(number).unwrap_or_else(|| self.large_int(number))
    }

    fn large_int(&mut self, number: i64) -> Value {
        let limb =
            |index: u32| Value::small((number as u64 >> (index * LIMB)) as u32 % (1 << LIMB));
        let limbs = [0, 1, 2].map(limb);
        (self.heap).make(Parts::new(Op::LargeInt, Type::INT, &limbs), &self.symbols)
    }

    /// The number, if the value is an `int`.
    #[inline]
    pub(crate) fn as_int(&self, value: Value) -> Option<i64> {
        value.as_small_integer().or_else(|| {
            let limbs = self.heap.children_if(value, Op::LargeInt)?.iter().rev();
            Some(limbs.fold(0, |number, limb| number << LIMB | i64::from(limb.payload())))
        })
    }

    /// The number, if the value is an `int`, a bit, or bits that are all known.
    #[inline]
    pub(crate) fn to_int(&self, value: Value) -> Option<i64> {
        match value.0 & TAG {
            CONCRETE_NODE => self.node_to_int(value),
            _ => value.as_small_number(),
        }
    }

    fn node_to_int(&self, node: Value) -> Option<i64> {
        let Some(bits) = self.heap.children_if(node, Op::Bits) else {
            return self.as_int(node);
        };
        // Past 64 bits the index wraps, as in LLVM (`wide_bits`).
        bits.iter().zip(0..).try_fold(0, |number, (bit, index)| {
            Some(number | i64::from(bit.as_bit()?).wrapping_shl(index))
        })
    }

    /// The result of an `!and` or an `!or`, if its first operand decides it.
    #[inline(always)]
    pub(crate) fn short_circuit(&self, op: Op, first: Value) -> Option<Value> {
        let decisive = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        Value::if_small(self.to_int(first).filter(|&number| number == decisive)?)
    }

    #[inline]
    pub(crate) fn bytes(&self, value: Value) -> Option<&[u8]> {
        value.as_symbol().map(|symbol| self.symbols.bytes(symbol))
    }

    pub(crate) fn string(&mut self, text: &[u8]) -> Value {
        Value::string(self.symbols.intern(text))
    }

    #[inline]
    pub(crate) fn elements(&self, value: Value) -> Option<&[Value]> {
        self.heap.children_if(value, Op::List)
    }

    /// The operator and then each argument, with its name or `?`.
    pub(crate) fn dag_items(&self, value: Value) -> Option<&[[Value; 2]]> {
        Some(self.heap.children_if(value, Op::Dag)?.as_chunks().0)
    }
}
