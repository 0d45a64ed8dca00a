//! Chooses, among all the types there are, the few that are worth trying.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tdgen_runtime::format1::nodes::OpaqueSize;
use tdgen_runtime::nodes::{Scalar, Type};

const WIDTHS: [u32; 8] = [32, 64, 16, 8, 128, 1, 2, 4];
const FLOATS: [Scalar; 6] = [
    Scalar::F32,
    Scalar::F64,
    Scalar::F16,
    Scalar::BF16,
    Scalar::F80,
    Scalar::F128,
];
const LENGTHS: [u32; 6] = [2, 4, 1, 8, 16, 32];

/// The usual types, and those that share an element, a length or a size with one in `named`.
///
/// A chain of `steps` ever smaller or ever larger types can start at each named one.
pub(super) fn candidates<'a>(
    named: &[Type<'a>],
    steps: u32,
    sizes: &[OpaqueSize],
) -> Vec<Type<'a>> {
    let near = |number: u32| number.saturating_sub(steps).max(1)..=number.saturating_add(steps);
    let mut scalars: IndexSet<Scalar, FxBuildHasher> =
        named.iter().filter_map(|ty| ty.scalar()).collect();
    let element_widths: Vec<u32> = scalars.iter().map(|scalar| scalar.bits()).collect();
    let mut widths: IndexSet<u32, FxBuildHasher> = element_widths.iter().copied().collect();
    let mut lengths: IndexSet<u32, FxBuildHasher> = LENGTHS.into_iter().chain(near(1)).collect();
    for &ty in named {
        match ty {
            Type::Vector(length, _) | Type::ScalableVector(length, _) => {
                lengths.extend(near(length));
                let float_widths = FLOATS.map(Scalar::bits);
                widths.extend(
                    element_widths
                        .iter()
                        .chain(&float_widths)
                        .filter_map(|width| width.checked_mul(length)),
                );
            }
            Type::Opaque(name) => widths.extend(
                sizes
                    .iter()
                    .find(|size| size.name == name)
                    .map(|size| size.bits),
            ),
            _ => {}
        }
    }
    widths.extend(element_widths.iter().copied().flat_map(near));
    // The lengths at which a vector of this element has a named size.
    let filling = |element: u32| {
        widths
            .iter()
            .filter(move |&width| width % element == 0)
            .map(move |width| width / element)
    };
    lengths.extend(element_widths.iter().copied().flat_map(filling));
    // With these, vectors of any two named elements can have one size.
    lengths.extend(&element_widths);
    scalars.extend(WIDTHS.map(Scalar::Int).into_iter().chain(FLOATS));
    scalars.extend(
        widths
            .iter()
            .chain(&[1])
            .copied()
            .flat_map(near)
            .map(Scalar::Int),
    );

    let mut types = named.to_vec();
    types.extend(scalars.iter().copied().map(Type::Scalar));
    let vectors = |length, element| {
        [
            Type::Vector(length, element),
            Type::ScalableVector(length, element),
        ]
    };
    for &element in &scalars {
        types.extend(
            lengths
                .iter()
                .copied()
                .chain(filling(element.bits()))
                .flat_map(|length| vectors(length, element)),
        );
    }
    types
}
