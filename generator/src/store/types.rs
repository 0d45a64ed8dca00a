//! Types, and which convert to which. Nothing here recurses, since list types nest without bound.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassId, Store};

/// Past this many steps, the search for common classes stops visiting a class once for each path.
const PATHS_FOLLOWED: usize = 1000;

/// An interned type: equal types have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type(pub(crate) u32);

impl Type {
    /// The lack of a type, which only `?` has.
    pub(crate) const UNSET: Self = Self(0);
    pub(crate) const BIT: Self = Self(1);
    pub(crate) const INT: Self = Self(2);
    pub(crate) const STRING: Self = Self(3);
    pub(crate) const DAG: Self = Self(4);
    /// A record of no class in particular.
    pub(crate) const RECORD: Self = Self(5);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TypeKind {
    Unset,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Type),
    /// Has the number of a set of classes.
    Record(u32),
}

pub(crate) struct Types {
    kinds: Vec<TypeKind>,
    numbers: FxHashMap<TypeKind, Type>,
    class_sets: Vec<Box<[ClassId]>>,
    record_types: FxHashMap<Box<[ClassId]>, Type>,
    class_set_bytes: usize,
    /// Answers of [`Store::common_type`] for records.
    pub(super) common: FxHashMap<(Type, Type), Type>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeKind::{Bit, Dag, Int, Record, String, Unset};
        Self {
            kinds: vec![Unset, Bit, Int, String, Dag, Record(0)],
            numbers: FxHashMap::default(),
            class_sets: vec![Box::default()],
            record_types: FxHashMap::from_iter([(Box::default(), Type::RECORD)]),
            class_set_bytes: 0,
            common: FxHashMap::default(),
        }
    }
}

impl Types {
    #[inline]
    pub(crate) fn kind(&self, ty: Type) -> TypeKind {
        self.kinds[ty.0 as usize]
    }

    fn intern(&mut self, kind: TypeKind) -> Type {
        *self.numbers.entry(kind).or_insert_with(|| {
            self.kinds.push(kind);
            Type(self.kinds.len() as u32 - 1)
        })
    }

    pub(crate) fn bits(&mut self, width: usize) -> Type {
        self.intern(TypeKind::Bits(width as u32))
    }

    pub(crate) fn list(&mut self, element: Type) -> Type {
        self.intern(TypeKind::List(element))
    }

    #[inline]
    pub(crate) fn width(&self, ty: Type) -> Option<usize> {
        match self.kind(ty) {
            TypeKind::Bits(width) => Some(width as usize),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::List(element) => Some(element),
            _ => None,
        }
    }

    /// The classes of a record type, sorted by name.
    #[inline]
    pub(crate) fn classes(&self, ty: Type) -> Option<&[ClassId]> {
        match self.kind(ty) {
            TypeKind::Record(set) => Some(&self.class_sets[set as usize]),
            _ => None,
        }
    }

    /// Takes off the `list<...>`s that both types have, and counts them.
    #[inline]
    fn peel(&self, mut a: Type, mut b: Type) -> (Type, Type, usize) {
        let mut depth = 0;
        while let (TypeKind::List(inner_a), TypeKind::List(inner_b)) = (self.kind(a), self.kind(b))
        {
            (a, b, depth) = (inner_a, inner_b, depth + 1);
        }
        (a, b, depth)
    }

    pub(super) fn memory(&self) -> usize {
        (self.kinds.len() + self.common.len()) * 32 + 2 * self.class_set_bytes
    }
}

impl Store {
    /// The type of the records that derive from all of `classes`.
    pub(crate) fn type_of_classes(&mut self, mut classes: Vec<ClassId>) -> Type {
        classes.sort_by(|&a, &b| self.class_name(a).cmp(self.class_name(b)));
        let types = &mut self.types;
        if let Some(&ty) = types.record_types.get(&classes[..]) {
            return ty;
        }
        let ty = types.intern(TypeKind::Record(types.class_sets.len() as u32));
        types.class_set_bytes += size_of_val(&classes[..]) + 32;
        types.class_sets.push(classes.as_slice().into());
        types.record_types.insert(classes.into(), ty);
        ty
    }

    /// Whether each record of type `ty` derives from `class`.
    #[inline]
    pub(crate) fn has_class(&self, ty: Type, class: ClassId) -> bool {
        let classes = self.types.classes(ty).unwrap_or_default();
        classes
            .iter()
            .any(|&own| own == class || self.classes.derives(own, class))
    }

    #[inline]
    fn is_subtype(&self, from: Type, to: Type) -> bool {
        self.types.classes(from).is_some()
            && self
                .types
                .classes(to)
                .is_some_and(|wanted| wanted.iter().all(|&class| self.has_class(from, class)))
    }

    /// Whether a value of type `from` is, as it stands, a value of type `to`.
    #[inline]
    pub(crate) fn is_a(&self, from: Type, to: Type) -> bool {
        from == to || {
            let (from, to, _) = self.types.peel(from, to);
            self.is_subtype(from, to)
        }
    }

    /// Whether some values of type `from` can be converted to type `to`.
    pub(crate) fn converts(&self, from: Type, to: Type) -> bool {
        use TypeKind::{Bit, Bits, Int};
        from == to || {
            let (from, to, _) = self.types.peel(from, to);
            match (self.types.kind(from), self.types.kind(to)) {
                (Bit, Int | Bits(1)) | (Bits(1), Bit) | (Bits(_), Int) | (Int, Bit | Bits(_)) => {
                    true
                }
                _ => self.is_subtype(from, to),
            }
        }
    }

    /// A type that both convert to.
    pub(crate) fn common_type(&mut self, a: Type, b: Type) -> Option<Type> {
        let are_records =
            |store: &Self, a, b| store.types.classes(a).and(store.types.classes(b)).is_some();
        if a == b {
            Some(a)
        } else if are_records(self, a, b) {
            Some(self.common_classes(a, b))
        } else if self.converts(a, b) {
            Some(b)
        } else if self.converts(b, a) {
            Some(a)
        } else {
            let (a, b, depth) = self.types.peel(a, b);
            let innermost = are_records(self, a, b).then(|| self.common_classes(a, b))?;
            Some((0..depth).fold(innermost, |element, _| self.types.list(element)))
        }
    }

    /// A class that is reached by two paths is listed twice, which makes another type, as in LLVM.
    fn common_classes(&mut self, a: Type, b: Type) -> Type {
        if let Some(&ty) = self.types.common.get(&(a, b)) {
            return ty;
        }
        let mut candidates = self.types.classes(a).unwrap_or_default().to_vec();
        let (mut common, mut visited, mut steps) = (Vec::new(), FxHashSet::default(), 0);
        while let Some(class) = candidates.pop() {
            steps += 1;
            if steps > PATHS_FOLLOWED && !visited.insert(class) {
                continue;
            }
            if self.has_class(b, class) {
                common.push(class);
            } else {
                candidates.extend(self.parents_last_first(self.classes[class].record));
            }
        }
        let ty = self.type_of_classes(common);
        self.types.common.insert((a, b), ty);
        ty
    }
}
