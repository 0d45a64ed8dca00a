//! Which records derive from which classes.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::{RecordId, Signature, Store, Type};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClassId(pub(crate) u32);

pub(crate) struct Class {
    pub(crate) record: RecordId,
    pub(crate) signature: Signature,
    /// The type that its name stands for.
    pub(crate) ty: Type,
    /// The text of its definition.
    pub(crate) extent: Span,
    /// Where it names each of its parents.
    pub(crate) parent_references: Vec<(ClassId, Span)>,
    /// Sorted.
    ancestors: Vec<ClassId>,
    /// The number of its ancestors, counting each once for every path to it.
    paths: u64,
    pub(crate) has_subclasses: bool,
}

/// An interned list of direct superclasses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parents(pub(crate) u32);

struct ParentList {
    /// The last parent and those before it, unless the list is empty.
    last: Option<(ClassId, Parents)>,
    ty: Type,
}

pub(crate) struct Classes {
    classes: Vec<Class>,
    lists: Vec<ParentList>,
    list_numbers: FxHashMap<(ClassId, Parents), Parents>,
    ancestor_count: usize,
}

impl Default for Classes {
    fn default() -> Self {
        let lists = vec![ParentList {
            last: None,
            ty: Type::RECORD,
        }];
        Self {
            classes: Vec::new(),
            lists,
            list_numbers: FxHashMap::default(),
            ancestor_count: 0,
        }
    }
}

impl Classes {
    pub(crate) fn len(&self) -> usize {
        self.classes.len()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    /// How many lists of parents there are.
    pub(crate) fn list_count(&self) -> usize {
        self.lists.len()
    }

    #[inline]
    pub(crate) fn derives(&self, class: ClassId, ancestor: ClassId) -> bool {
        self[class].ancestors.binary_search(&ancestor).is_ok()
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.classes[..])
            + self.lists.len() * 32
            + self.ancestor_count * size_of::<ClassId>()
    }
}

impl Store {
    pub(crate) fn add_class(&mut self, record: RecordId, signature: Signature) -> ClassId {
        let class = ClassId(self.classes.len() as u32);
        self.class_names.insert(signature.owner, class);
        self.records[record].class = Some(class);
        self.classes.classes.push(Class {
            record,
            signature,
            ty: Type::RECORD,
            extent: Span::default(),
            parent_references: Vec::new(),
            ancestors: Vec::new(),
            paths: 0,
            has_subclasses: false,
        });
        self.classes[class].ty = self.type_of_classes(vec![class]);
        class
    }

    /// The type of a def: the set of its direct superclasses.
    #[inline]
    pub(crate) fn record_type(&self, record: RecordId) -> Type {
        self.classes.lists[self.records[record].parents.0 as usize].ty
    }

    pub(crate) fn parents_last_first(&self, record: RecordId) -> impl Iterator<Item = ClassId> {
        let last = |parents: Parents| self.classes.lists[parents.0 as usize].last;
        std::iter::successors(last(self.records[record].parents), move |link| last(link.1))
            .map(|link| link.0)
    }

    /// The superclasses, each after its own, and once for every path to it (`diamond`).
    pub(crate) fn superclasses(&self, record: RecordId) -> Vec<ClassId> {
        let mut pending: Vec<ClassId> = self.parents_last_first(record).collect();
        pending.reverse();
        let mut reversed = Vec::new();
        while let Some(class) = pending.pop() {
            reversed.push(class);
            let start = pending.len();
            pending.extend(self.parents_last_first(self.classes[class].record));
            pending[start..].reverse();
        }
        reversed.reverse();
        reversed
    }

    /// Appends a direct superclass, which must not make a cycle. Returns the length of the longest
    /// list of superclasses that this changes, and the work done.
    pub(crate) fn add_parent(&mut self, record: RecordId, parent: ClassId) -> (u64, usize) {
        let key = (parent, self.records[record].parents);
        let mut work = 1;
        self.records[record].parents = match self.classes.list_numbers.get(&key) {
            Some(&parents) => parents,
            None => {
                let all: Vec<_> = self.parents_last_first(record).chain([parent]).collect();
                work += all.len() * 16;
                let (ty, parents) = (
                    self.type_of_classes(all),
                    Parents(self.classes.lists.len() as u32),
                );
                self.classes.lists.push(ParentList {
                    last: Some(key),
                    ty,
                });
                self.classes.list_numbers.insert(key, parents);
                parents
            }
        };
        let Some(class) = self.records[record].class else {
            return (self.count_paths(record), work);
        };
        self.classes[parent].has_subclasses = true;
        // A class that was declared ahead may have subclasses by the time that it gets its parents.
        let mut heirs = vec![class];
        if self.classes[class].has_subclasses {
            heirs.extend(
                self.classes
                    .ids()
                    .filter(|&other| self.classes.derives(other, class)),
            );
            heirs.sort_by_key(|&heir| self.classes[heir].ancestors.len());
            self.types.common.clear();
            work += self.classes.len();
        }
        let gained: Vec<_> = self.classes[parent]
            .ancestors
            .iter()
            .copied()
            .chain([parent])
            .collect();
        let mut most_paths = 0;
        for heir in heirs {
            let paths = self.count_paths(self.classes[heir].record);
            let Class {
                ancestors,
                paths: own_paths,
                ..
            } = &mut self.classes[heir];
            ancestors.extend(&gained);
            ancestors.sort();
            ancestors.dedup();
            work += ancestors.len();
            (*own_paths, most_paths) = (paths, most_paths.max(paths));
            self.classes.ancestor_count += gained.len();
        }
        (most_paths, work)
    }

    fn count_paths(&self, record: RecordId) -> u64 {
        let through = |parent: ClassId| self.classes[parent].paths.saturating_add(1);
        self.parents_last_first(record)
            .map(through)
            .fold(0, u64::saturating_add)
    }
}

impl Index<ClassId> for Classes {
    type Output = Class;

    #[inline]
    fn index(&self, class: ClassId) -> &Class {
        &self.classes[class.0 as usize]
    }
}

impl IndexMut<ClassId> for Classes {
    #[inline]
    fn index_mut(&mut self, class: ClassId) -> &mut Class {
        &mut self.classes[class.0 as usize]
    }
}
