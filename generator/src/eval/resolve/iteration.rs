//! `!foreach`, `!filter`, `!sort` and `!foldl`.

use super::Resolver;
use super::apply::Site;
use super::pass::Binding;
use crate::eval::fold::Folded;
use crate::eval::recall::Recall;
use crate::eval::{Layer, Outcome};
use crate::store::{Mask, Op, Type, Value};
use crate::symbols::Symbol;

impl Resolver {
    /// Applies `!foreach`, `!filter`, `!sort` or `!foldl`. Specs go through the same few lists again and again.
    #[inline(never)]
    pub(super) fn iterate(&mut self, op: Op, ty: Type, operands: [Value; 5], site: Site) -> Folded {
        let [a, b, c, d, e] = operands;
        let key = [
            ty.0 << 8 | op as u32,
            a.word(),
            b.word(),
            c.word(),
            d.word(),
            e.word(),
        ];
        let compute = |this: &mut Self| match op {
            Op::Foreach => this.fold_foreach(a, b, c, ty, site),
            Op::Filter => this.fold_filter(a, b, c, ty, site),
            Op::Sort => this.fold_sort(a, b, c, ty, site),
            _ => this.fold_foldl(a, b, [c, d], e, site),
        };
        self.recall_or(|this| &mut this.iterated, key, compute)
    }

    /// The result that `cache` has for `key`, or else a new one, which is kept if it would be the same again.
    #[inline(always)]
    fn recall_or<const N: usize, T: Copy + From<Value> + Into<Option<Value>>>(
        &mut self,
        cache: impl Fn(&mut Self) -> &mut Recall<N>,
        key: [u32; N],
        compute: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        if let Some(known) = cache(self).get(key) {
            return self.build.spend(1).map(|()| known.into());
        }
        let unrepeatable_count = self.unrepeatable_count;
        let result = compute(self)?;
        if let Some(value) = result.into()
            && self.unrepeatable_count == unrepeatable_count
        {
            cache(self).put(key, value);
        }
        Ok(result)
    }

    /// Resolves `body` with each name, a string, bound to the value beside it.
    #[inline]
    fn evaluate_body(
        &mut self,
        body: Value,
        variables: &[(Value, Value)],
        site: Site,
    ) -> Outcome<Value> {
        let (start, mut mask) = (self.bindings.len(), Mask::NONE);
        for &(name, value) in variables {
            let name = Symbol(name.payload());
            mask = mask | Mask::of_name(name);
            self.bindings.push(Binding::new(name, value));
        }
        let result =
            self.deeper(|this| this.resolve(body, &this.binding_pass(start, mask, site.current)));
        self.bindings.truncate(start);
        result
    }

    /// As [`Resolver::evaluate_body`]. Specs apply the same few bodies to the same few elements again and again.
    #[inline]
    fn map_element(
        &mut self,
        name: Value,
        element: Value,
        body: Value,
        site: Site,
    ) -> Outcome<Value> {
        self.recall_or(
            |this| &mut this.mapped,
            [name, element, body].map(Value::word),
            |this| this.evaluate_body(body, &[(name, element)], site),
        )
    }

    fn fold_foreach(
        &mut self,
        name: Value,
        over: Value,
        body: Value,
        ty: Type,
        site: Site,
    ) -> Folded {
        if self.build.store.heap.is(over, Op::Dag) {
            return self.map_dag(name, over, body, site).map(Some);
        }
        let Some(length) = self.build.store.elements(over).map(<[_]>::len) else {
            return Ok(None);
        };
        if self.build.store.types.element(ty).is_none() {
            return Ok(None);
        }
        let start = self.build.stack.len();
        for index in 0..length {
            let element =
                self.map_element(name, self.build.store.heap.child(over, index), body, site)?;
            self.build.stack.push(element);
        }
        self.build.pop_list(ty, start).map(Some)
    }

    /// Maps the operator too, and the insides of the arguments that are dags.
    fn map_dag(&mut self, name: Value, dag: Value, body: Value, site: Site) -> Outcome<Value> {
        let start = self.build.stack.len();
        self.build
            .stack
            .extend_from_slice(self.build.store.heap.children(dag));
        for place in (start..self.build.stack.len()).step_by(2) {
            let item = self.build.stack[place];
            self.build.stack[place] = if place > start && self.build.store.heap.is(item, Op::Dag) {
                self.deeper(|this| this.map_dag(name, item, body, site))?
            } else {
                self.map_element(name, item, body, site)?
            };
        }
        self.build.pop_dag(start)
    }

    fn fold_filter(
        &mut self,
        name: Value,
        list: Value,
        test: Value,
        ty: Type,
        site: Site,
    ) -> Folded {
        let Some(length) = self.build.store.elements(list).map(<[_]>::len) else {
            return Ok(None);
        };
        let start = self.build.stack.len();
        for index in 0..length {
            let element = self.build.store.heap.child(list, index);
            let verdict = self.map_element(name, element, test, site)?;
            match self.build.store.to_int(verdict) {
                Some(0) => {}
                Some(_) => self.build.stack.push(element),
                None => {
                    self.build.stack.truncate(start);
                    return Ok(None);
                }
            }
        }
        self.build.pop_list(ty, start).map(Some)
    }

    /// Every key is evaluated, even after one that is not known yet (`sort`).
    fn fold_sort(&mut self, name: Value, list: Value, key: Value, ty: Type, site: Site) -> Folded {
        let Some(elements) = self.build.store.elements(list).map(<[_]>::to_vec) else {
            return Ok(None);
        };
        self.build
            .spend(elements.len() * (1 + elements.len().max(1).ilog2() as usize))?;
        let keys = elements
            .iter()
            .map(|&element| self.map_element(name, element, key, site));
        let (keys, store) = (keys.collect::<Outcome<Vec<_>>>()?, &self.build.store);
        let mut order = Vec::from_iter(0..keys.len());
        if keys.iter().all(|&key| store.to_int(key).is_some()) {
            order.sort_by_cached_key(|&index| store.to_int(keys[index]));
        } else if keys.iter().all(|&key| store.bytes(key).is_some()) {
            order.sort_by_key(|&index| store.bytes(keys[index]));
        } else {
            return Ok(None);
        }
        let start = self.build.stack.len();
        self.build
            .stack
            .extend(order.into_iter().map(|index| elements[index]));
        self.build.pop_list(ty, start).map(Some)
    }

    fn fold_foldl(
        &mut self,
        start: Value,
        list: Value,
        names: [Value; 2],
        body: Value,
        site: Site,
    ) -> Folded {
        let Some(length) = self.build.store.elements(list).map(<[_]>::len) else {
            return Ok(None);
        };
        let (mut total, done) = self.append_at_once(start, list, names, body, site)?;
        for index in done..length {
            let variables = [
                (names[0], total),
                (names[1], self.build.store.heap.child(list, index)),
            ];
            // Of two variables with one name, the element wins.
            total =
                self.evaluate_body(body, &variables[usize::from(names[0] == names[1])..], site)?;
        }
        Ok(Some(total))
    }

    /// A fold that only appends to its total is joined in one step, since making each total on the way
    /// takes quadratic time and memory. Returns the total, and how many elements it covers.
    fn append_at_once(
        &mut self,
        start: Value,
        list: Value,
        [total, name]: [Value; 2],
        body: Value,
        site: Site,
    ) -> Outcome<(Value, usize)> {
        let heap = &self.build.store.heap;
        let is_fit = |&op: &Op| {
            heap.is(body, op)
                && self.build.is_joinable(op, start)
                && !start.is_open()
                && !list.is_open()
                && total != name
        };
        let Some(op) = [Op::StrConcat, Op::ListConcat].into_iter().find(is_fit) else {
            return Ok((start, 0));
        };
        let [first, addition] = heap.operands(body);
        if !heap.is_variable_named(first, Symbol(total.payload()))
            || self.build.mentions(addition, first)?
        {
            return Ok((start, 0));
        }
        let (bottom, length) = (self.build.stack.len(), self.build.store.heap.len(list));
        self.build.stack.push(start);
        for index in 0..length {
            let piece = self.map_element(
                name,
                self.build.store.heap.child(list, index),
                addition,
                site,
            )?;
            if piece.is_open() || !self.build.is_joinable(op, piece) {
                let operands = [self.build.pop_constant_end(op, bottom)?, piece];
                let site = Site {
                    position: self.build.store.heap.operator_position(body),
                    ..site
                };
                return Ok((
                    self.apply(op, self.build.store.heap.ty(body), &operands, site)?,
                    index + 1,
                ));
            }
            self.build.stack.push(piece);
        }
        Ok((self.build.pop_constant_end(op, bottom)?, length))
    }
}
