//! Draws types at random.

use super::super::generated::intrinsics::{
    Instance, Intrinsic, Scalar, TargetType, Type, TypeKind, TypePattern,
};

pub(super) type Ty = Type<'static>;

#[rustfmt::skip]
const SCALARS: &[Scalar] = &[
    Scalar::Int(1), Scalar::Int(7), Scalar::Int(8), Scalar::Int(16), Scalar::Int(32), Scalar::Int(32),
    Scalar::Int(64), Scalar::Int(64), Scalar::Int(128), Scalar::F16, Scalar::BF16, Scalar::F32, Scalar::F32,
    Scalar::F64, Scalar::F80, Scalar::F128, Scalar::PpcF128, Scalar::Pointer(0), Scalar::Pointer(0),
    Scalar::Pointer(3),
];

/// 840 is a multiple of every divisor up to 8.
const LANES: &[u32] = &[1, 2, 3, 4, 8, 16, 840];

#[rustfmt::skip]
const OTHERS: &[Ty] = &[
    Type::Array(2, &Type::I16),
    Type::Struct(&[]),
    Type::Struct(&[Type::I32, Type::Struct(&[Type::PTR, Type::F32])]),
    Type::PackedStruct(&[Type::I8, Type::Array(3, &Type::Vector(2, Scalar::F16))]),
    Type::Target(&TargetType { name: "aarch64.svcount", types: &[], numbers: &[] }),
    Type::Target(&TargetType {
        name: "riscv.vector.tuple", types: &[Type::ScalableVector(8, Scalar::Int(8))], numbers: &[2],
    }),
];

/// The SplitMix64 generator.
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(super) fn ty(&mut self) -> Ty {
        match self.below(10) {
            0..4 => Type::Scalar(self.pick(SCALARS)),
            4..7 => Type::Vector(self.pick(LANES), self.pick(SCALARS)),
            7..9 => Type::ScalableVector(self.pick(LANES), self.pick(SCALARS)),
            _ => self.pick(OTHERS),
        }
    }

    /// Another type, which differs from `ty` in one respect.
    pub(super) fn near(&mut self, ty: Ty) -> Ty {
        let near = match (ty, self.below(6)) {
            (Type::Scalar(scalar), 0) => Type::Vector(1, scalar),
            (Type::Scalar(scalar), _) => Type::Scalar(self.near_scalar(scalar)),
            (Type::Vector(lanes, element), 0) => Type::ScalableVector(lanes, element),
            (Type::ScalableVector(lanes, element), 0) => Type::Vector(lanes, element),
            (Type::Vector(_, element) | Type::ScalableVector(_, element), 1) => {
                Type::Scalar(element)
            }
            (Type::Vector(lanes, element), 2) => Type::Vector(self.near_number(lanes), element),
            (Type::ScalableVector(lanes, element), 2) => {
                Type::ScalableVector(self.near_number(lanes), element)
            }
            (Type::Vector(lanes, element), _) => Type::Vector(lanes, self.near_scalar(element)),
            (Type::ScalableVector(lanes, element), _) => {
                Type::ScalableVector(lanes, self.near_scalar(element))
            }
            _ => self.ty(),
        };
        if near == ty { self.near(ty) } else { near }
    }

    fn near_scalar(&mut self, scalar: Scalar) -> Scalar {
        match (scalar, self.below(3)) {
            (Scalar::Int(bits), 1..) => Scalar::Int(self.near_number(bits)),
            (Scalar::Pointer(space), 1..) => Scalar::Pointer(self.near_number(space)),
            _ => self.pick(SCALARS),
        }
    }

    fn near_number(&mut self, number: u32) -> u32 {
        self.pick(&[number * 2, number / 2, number + 1]).max(1)
    }

    /// `intrinsic` with any overloads that give it a signature.
    pub(super) fn instance(&mut self, intrinsic: Intrinsic) -> Instance<'static> {
        let signature = intrinsic.signature();
        let kinds: Vec<TypeKind> = (signature.results().chain(signature.operands()))
            .filter_map(|pattern| match pattern {
                TypePattern::Any(kind) => Some(kind),
                TypePattern::AnyPointersLike(_) => Some(TypeKind::Vector),
                _ => None,
            })
            .collect();
        let mut attempts = (0..100_000)
            .map(|_| intrinsic.instantiate(kinds.iter().map(|&kind| self.of_kind(kind))));
        attempts
            .find_map(Result::ok)
            .unwrap_or_else(|| panic!("no overloads suit {intrinsic}"))
    }

    fn of_kind(&mut self, kind: TypeKind) -> Ty {
        loop {
            let ty = self.ty();
            if kind.contains(ty) {
                return ty;
            }
        }
    }
}

/// The one type that LLVM IR has for these results.
pub(super) fn result_type(results: impl Iterator<Item = Ty>) -> Ty {
    match *results.collect::<Vec<_>>().leak() {
        [] => Type::Void,
        [only] => only,
        ref several => Type::Struct(several),
    }
}
