//! Checks one use of a node against its forms.

use super::descriptor::{Constraint, Form, MachineId, Table};
use super::{ExpectedType, Operand, Position, Property, Relation, Type, VerifyError};

type Verdict<'a> = Result<(), VerifyError<'a>>;

impl<'a> Table<'a> {
    /// Checks a use of the node with the index `node`.
    ///
    /// If it fits no form, the error is that of the form in which it passes most checks.
    pub fn verify(
        &self,
        node: usize,
        machine: MachineId,
        results: impl Iterator<Item = Type<'a>> + Clone,
        operands: impl Iterator<Item = Operand<'a>> + Clone,
        has_memory_operand: bool,
    ) -> Verdict<'a> {
        let name = self.names[node];
        let (mut most_passed, mut nearest) = (None, VerifyError::Unavailable { node: name });
        for form in self.forms_of(node) {
            if machine
                .mode
                .is_some_and(|mode| !form.modes.is_empty() && !form.modes.contains(&mode))
            {
                continue;
            }
            let attempt = Attempt {
                table: self,
                node: name,
                form,
                pointer_width: machine.pointer_width,
                results: results.clone(),
                operands: operands.clone(),
            };
            let mut passed = 0;
            match attempt.run(has_memory_operand, &mut passed) {
                Ok(()) => return Ok(()),
                Err(error) if Some(passed) > most_passed => {
                    (most_passed, nearest) = (Some(passed), error)
                }
                Err(_) => {}
            }
        }
        Err(nearest)
    }
}

/// A use of a node, held against one form.
struct Attempt<'t, 'a, R, O> {
    table: &'t Table<'a>,
    node: &'a str,
    form: &'a Form<'a>,
    pointer_width: Option<u32>,
    results: R,
    operands: O,
}

impl<'a, R, O> Attempt<'_, 'a, R, O>
where
    R: Iterator<Item = Type<'a>> + Clone,
    O: Iterator<Item = Operand<'a>> + Clone,
{
    /// The checks that LLVM makes too come first, and in its order.
    fn run(&self, has_memory_operand: bool, passed: &mut usize) -> Verdict<'a> {
        self.check_results()?;
        *passed += 1;
        let count = self.count_operands()?;
        *passed += 1;
        self.check_operands(count)?;
        *passed += 1;
        for &constraint in self.table.constraints_of(self.form) {
            self.check_constraint(constraint)?;
            *passed += 1;
        }
        // A form whose types all fit is nearer than one that has merely more constraints.
        *passed = usize::MAX;
        self.check_no_stray_glue()?;
        let expected = self.has(Property::MemOperand);
        if has_memory_operand != expected {
            return Err(VerifyError::MemoryOperand {
                node: self.node,
                expected,
            });
        }
        Ok(())
    }

    fn check_results(&self) -> Verdict<'a> {
        let values = usize::from(self.form.results);
        let expected = values + self.one_if(Property::OutChain) + self.one_if(Property::OutGlue);
        let found = self.results.clone().count();
        if found != expected {
            return Err(VerifyError::ResultCount {
                node: self.node,
                expected,
                found,
            });
        }
        if self.has(Property::OutChain) {
            self.expect(Position::Result(values), Type::Chain)?;
        }
        if self.has(Property::OutGlue) {
            self.expect(Position::Result(found - 1), Type::Glue)?;
        }
        Ok(())
    }

    fn count_operands(&self) -> Result<usize, VerifyError<'a>> {
        let min = self.fixed_operands() + self.one_if(Property::InGlue);
        // A node takes glue once at most, so glue that it must take is not also optional.
        let optional = usize::from(self.has(Property::OptInGlue) && !self.has(Property::InGlue));
        let max = (!self.is_variadic()).then_some(min + optional);
        let found = self.operands.clone().count();
        if found < min || max.is_some_and(|max| found > max) {
            return Err(VerifyError::OperandCount {
                node: self.node,
                min,
                max,
                found,
            });
        }
        Ok(found)
    }

    fn check_operands(&self, count: usize) -> Verdict<'a> {
        if self.has(Property::InChain) {
            self.expect(Position::Operand(0), Type::Chain)?;
        }
        let fixed = self.fixed_operands();
        if count == fixed {
            return Ok(());
        }
        let last = Position::Operand(count - 1);
        if self.has(Property::InGlue) || !self.is_variadic() {
            self.expect(last, Type::Glue)?;
        }
        if self.form.open_ended {
            return Ok(());
        }
        let takes_glue = self.has(Property::InGlue) || self.has(Property::OptInGlue);
        let end = count - usize::from(takes_glue && self.at(last) == Operand::Value(Type::Glue));
        let mut extras = self.operands.clone().enumerate().take(end).skip(fixed);
        match extras.find(|extra| !matches!(extra.1, Operand::Register(_) | Operand::RegisterMask))
        {
            Some((operand, found)) => Err(VerifyError::NotRegister {
                node: self.node,
                operand,
                found,
            }),
            None => Ok(()),
        }
    }

    fn check_constraint(&self, constraint: Constraint<'a>) -> Verdict<'a> {
        let node = self.node;
        match constraint {
            Constraint::Is(index, expected) => {
                let (position, expected) = (self.position(index), self.on_machine(expected));
                let found = self.at(position).ty();
                if !expected.admits(found) {
                    return Err(VerifyError::Type {
                        node,
                        position,
                        expected,
                        found,
                    });
                }
            }
            Constraint::ElementIs(index, expected) => {
                let (position, expected) = (self.position(index), self.on_machine(expected));
                let vector = self.at(position).ty();
                let Some(found) = vector.element() else {
                    return Err(VerifyError::Type {
                        node,
                        position,
                        expected: ExpectedType::Vector,
                        found: vector,
                    });
                };
                if !expected.admits(found) {
                    return Err(VerifyError::ElementType {
                        node,
                        position,
                        expected,
                        found,
                    });
                }
            }
            Constraint::Relates(first, expected, second) => {
                let positions = [self.position(first), self.position(second)];
                let first = match (expected, self.at(positions[0])) {
                    (Relation::CarriesSmallerThan, Operand::ValueType(carried)) => carried,
                    (Relation::CarriesSmallerThan, found) => {
                        return Err(VerifyError::NotValueType {
                            node,
                            position: positions[0],
                            found,
                        });
                    }
                    (_, operand) => operand.ty(),
                };
                let second = self.at(positions[1]).ty();
                if !expected.holds(first, second, self.table.sizes) {
                    return Err(VerifyError::Pair {
                        node,
                        positions,
                        expected,
                        found: [first, second],
                    });
                }
            }
        }
        Ok(())
    }

    /// Otherwise optional glue would pass for a missing operand. A spec can still ask for glue by type.
    fn check_no_stray_glue(&self) -> Verdict<'a> {
        let results = self.results.clone().take(self.form.results.into());
        let operands = self
            .operands
            .clone()
            .take(self.fixed_operands())
            .skip(self.one_if(Property::InChain));
        for (index, ty) in (0..).zip(results.chain(operands.map(Operand::ty))) {
            let asked_for = Constraint::Is(index, ExpectedType::Exactly(Type::Glue));
            if matches!(ty, Type::Glue)
                && !self.table.constraints_of(self.form).contains(&asked_for)
            {
                return Err(VerifyError::StrayGlue {
                    node: self.node,
                    position: self.position(index),
                });
            }
        }
        Ok(())
    }

    fn expect(&self, position: Position, expected: Type<'a>) -> Verdict<'a> {
        let found = self.at(position);
        if found != Operand::Value(expected) {
            return Err(VerifyError::ChainOrGlue {
                node: self.node,
                position,
                expected,
                found,
            });
        }
        Ok(())
    }

    /// The real position of the value that a constraint calls `index`.
    fn position(&self, index: u32) -> Position {
        match index.checked_sub(self.form.results.into()) {
            None => Position::Result(index as usize),
            Some(operand) => Position::Operand(operand as usize + self.one_if(Property::InChain)),
        }
    }

    fn at(&self, position: Position) -> Operand<'a> {
        let found = match position {
            Position::Result(index) => self.results.clone().nth(index).map(Operand::Value),
            Position::Operand(index) => self.operands.clone().nth(index),
        };
        // The counts were checked, so only an iterator that differs from its clone can end early.
        found.unwrap_or(Operand::Value(Type::Opaque("nothing")))
    }

    fn on_machine(&self, expected: ExpectedType<'a>) -> ExpectedType<'a> {
        match expected {
            ExpectedType::Pointer(None) => ExpectedType::Pointer(self.pointer_width),
            _ => expected,
        }
    }

    /// The number of operands before any variadic ones and glue.
    fn fixed_operands(&self) -> usize {
        self.one_if(Property::InChain) + usize::from(self.form.operands)
    }

    fn is_variadic(&self) -> bool {
        self.form.open_ended || self.has(Property::Variadic)
    }

    fn has(&self, property: Property) -> bool {
        self.form.properties.has(property)
    }

    fn one_if(&self, property: Property) -> usize {
        usize::from(self.has(property))
    }
}
