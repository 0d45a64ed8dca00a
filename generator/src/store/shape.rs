//! The names and types of a record's fields. Records of the same classes share one shape.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::Type;
use crate::symbols::Symbol;

/// What a field takes in a shape and in its index.
const BYTES_PER_FIELD: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShapeId(pub(crate) u32);

/// A field, without its value.
#[derive(Clone, Copy)]
pub(crate) struct Declaration {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    pub(crate) position: u32,
    /// It was declared with `field`, and so need not be resolved.
    pub(crate) may_stay_open: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Shape {
    fields: Vec<Declaration>,
    indices: FxHashMap<Symbol, u32>,
    /// A shape that is not shared grows in place.
    is_shared: bool,
}

impl Shape {
    pub(crate) fn fields(&self) -> &[Declaration] {
        &self.fields
    }

    #[inline]
    pub(crate) fn find(&self, name: Symbol) -> Option<usize> {
        self.indices.get(&name).map(|&index| index as usize)
    }
}

/// The shape of a record after it inherits from a class.
pub(crate) struct Merge {
    pub(crate) shape: ShapeId,
    /// Where each field of the class goes.
    pub(crate) targets: Vec<u32>,
}

pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    merges: Vec<Merge>,
    merge_numbers: FxHashMap<(ShapeId, ShapeId), usize>,
    field_count: usize,
}

impl Default for Shapes {
    fn default() -> Self {
        let empty = Shape {
            is_shared: true,
            ..Shape::default()
        };
        Self {
            shapes: vec![empty],
            merges: Vec::new(),
            merge_numbers: FxHashMap::default(),
            field_count: 0,
        }
    }
}

impl Shapes {
    pub(crate) fn share(&mut self, shape: ShapeId) -> ShapeId {
        self.shapes[shape.0 as usize].is_shared = true;
        shape
    }

    /// Adds a field that `shape` lacks.
    pub(crate) fn extended(&mut self, mut shape: ShapeId, field: Declaration) -> ShapeId {
        if self[shape].is_shared {
            self.field_count += self[shape].fields.len() + 4;
            self.shapes.push(Shape {
                is_shared: false,
                ..self[shape].clone()
            });
            shape = ShapeId(self.shapes.len() as u32 - 1);
        }
        let Shape {
            fields, indices, ..
        } = &mut self.shapes[shape.0 as usize];
        indices.insert(field.name, fields.len() as u32);
        fields.push(field);
        self.field_count += 1;
        shape
    }

    /// The number of the [`Merge`] of `inherited` into `own`.
    pub(crate) fn merge(&mut self, own: ShapeId, inherited: ShapeId) -> usize {
        let key = (self.share(own), self.share(inherited));
        if let Some(&number) = self.merge_numbers.get(&key) {
            return number;
        }
        let mut merge = Merge {
            shape: own,
            targets: Vec::new(),
        };
        for field in self[inherited].fields.clone() {
            let target = self[own].find(field.name).unwrap_or_else(|| {
                merge.shape = self.extended(merge.shape, field);
                self[merge.shape].fields.len() - 1
            });
            merge.targets.push(target as u32);
        }
        self.share(merge.shape);
        self.field_count += merge.targets.len() / 4;
        self.merges.push(merge);
        self.merge_numbers.insert(key, self.merges.len() - 1);
        self.merges.len() - 1
    }

    pub(crate) fn merged(&self, number: usize) -> &Merge {
        &self.merges[number]
    }

    pub(crate) fn len(&self) -> usize {
        self.shapes.len()
    }

    pub(super) fn memory(&self) -> usize {
        self.field_count * BYTES_PER_FIELD
    }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    #[inline]
    fn index(&self, shape: ShapeId) -> &Shape {
        &self.shapes[shape.0 as usize]
    }
}
