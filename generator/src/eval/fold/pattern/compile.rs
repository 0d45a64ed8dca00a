//! Reads a regular expression.

use super::{Anchor, ByteSet, Instruction, Pattern, bracket};

const LONGEST_PROGRAM: usize = 20_000;
/// POSIX's bound on the counts in braces.
const MOST_REPEATS: usize = 255;
const NAMEABLE_GROUPS: usize = 9;

/// The whole expression, or a `(` that is not closed yet.
#[derive(Default)]
struct Group {
    number: usize,
    /// The alternatives before the last `|`.
    alternatives: Vec<Vec<Instruction>>,
    sequence: Vec<Instruction>,
    has_atom: bool,
}

impl Group {
    fn end_alternative(&mut self) -> Result<(), &'static str> {
        if !std::mem::take(&mut self.has_atom) {
            return Err("an alternative is empty");
        }
        self.alternatives.push(std::mem::take(&mut self.sequence));
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Instruction>, &'static str> {
        self.end_alternative()?;
        let length = self
            .alternatives
            .iter()
            .map(|alternative| alternative.len() + 2)
            .sum::<usize>()
            - 2;
        let last = self.alternatives.pop().unwrap_or_default();
        let mut program = Vec::new();
        for alternative in self.alternatives {
            program.push(Instruction::Fork(alternative.len() as isize + 2));
            program.extend(alternative);
            program.push(Instruction::Jump((length - program.len()) as isize));
        }
        program.extend(last);
        Ok(program)
    }
}

impl Pattern {
    /// Fails with the reason.
    pub(in crate::eval) fn new(mut rest: &[u8]) -> Result<Self, &'static str> {
        const TOO_LARGE: &str = "it is too large";
        if rest.len() > LONGEST_PROGRAM {
            return Err(TOO_LARGE);
        }
        let mut pattern = Self::default();
        let (mut group, mut outer_groups) = (Group::default(), Vec::new());
        let (mut group_count, mut is_closed, mut added_by_repeats) =
            (0, [false; NAMEABLE_GROUPS + 1], 0);
        while let Some(&byte) = rest.split_off_first() {
            let atom = match byte {
                b'|' => {
                    group.end_alternative()?;
                    continue;
                }
                b'(' => {
                    group_count += 1;
                    outer_groups.push(std::mem::replace(
                        &mut group,
                        Group {
                            number: group_count,
                            ..Group::default()
                        },
                    ));
                    continue;
                }
                b')' => {
                    let mut inner = std::mem::replace(
                        &mut group,
                        outer_groups.pop().ok_or("a `)` has no `(`")?,
                    );
                    inner.has_atom |= inner.alternatives.is_empty();
                    let (number, mut program) = (inner.number, inner.finish()?);
                    if number <= NAMEABLE_GROUPS {
                        is_closed[number] = true;
                        program.insert(0, Instruction::Save(2 * number));
                        program.push(Instruction::Save(2 * number + 1));
                    }
                    program
                }
                _ => vec![pattern.atom(byte, &mut rest, &is_closed)?],
            };
            let piece = match repetition(&mut rest)? {
                Some(_) if byte == b'^' || repetition(&mut { rest })?.is_some() => {
                    return Err(NOTHING_TO_REPEAT);
                }
                Some((least, most)) => {
                    added_by_repeats += (atom.len() + 1) * most.unwrap_or(least).saturating_sub(1);
                    if added_by_repeats > LONGEST_PROGRAM * 4 {
                        return Err(TOO_LARGE);
                    }
                    repeated(&atom, least, most)
                }
                None => atom,
            };
            group.sequence.extend(piece);
            group.has_atom = true;
        }
        if !outer_groups.is_empty() {
            return Err("a `(` is not closed");
        }
        pattern.program = group.finish()?;
        Ok(pattern)
    }

    fn atom(
        &mut self,
        byte: u8,
        rest: &mut &[u8],
        is_closed: &[bool],
    ) -> Result<Instruction, &'static str> {
        let only =
            |wanted: u8| -> ByteSet { std::array::from_fn(|byte| byte == usize::from(wanted)) };
        let set = match (byte, *rest) {
            (b'^', _) => return Ok(Instruction::Assert(Anchor::Start)),
            (b'$', _) => return Ok(Instruction::Assert(Anchor::End)),
            (b'*' | b'+' | b'?', _) | (b'{', [b'0'..=b'9', ..]) => return Err(NOTHING_TO_REPEAT),
            (
                b'[',
                [
                    b'[',
                    b':',
                    side @ (b'<' | b'>'),
                    b':',
                    b']',
                    b']',
                    after @ ..,
                ],
            ) => {
                *rest = after;
                return Ok(Instruction::Assert(if *side == b'<' {
                    Anchor::WordStart
                } else {
                    Anchor::WordEnd
                }));
            }
            (b'[', _) => bracket::read(rest)?,
            (b'.', _) => [true; 256],
            (b'\\', _) => match *rest.split_off_first().ok_or("it ends in a backslash")? {
                digit @ b'1'..=b'9' if is_closed[usize::from(digit - b'0')] => {
                    self.has_back_references = true;
                    return Ok(Instruction::Repeat(usize::from(digit - b'0')));
                }
                b'1'..=b'9' => return Err("a back-reference names no earlier group"),
                escaped => only(escaped),
            },
            _ => only(byte),
        };
        self.sets.push(set);
        Ok(Instruction::Take(self.sets.len() - 1))
    }
}

const NOTHING_TO_REPEAT: &str = "a repetition has nothing to repeat";

/// Reads `*`, `+`, `?` or counts in braces, as the least and the most.
fn repetition(rest: &mut &[u8]) -> Result<Option<(usize, Option<usize>)>, &'static str> {
    const BAD_COUNTS: &str = "the counts in braces must be in order, and at most 255";
    let (counts, length) = match *rest {
        [b'*', ..] => ((0, None), 1),
        [b'+', ..] => ((1, None), 1),
        [b'?', ..] => ((0, Some(1)), 1),
        [b'{', b'0'..=b'9', ..] => {
            let end = memchr::memchr(b'}', rest).ok_or("a `{` is not closed")?;
            let inside = str::from_utf8(&rest[1..end]).or(Err(BAD_COUNTS))?;
            let count = |digits: &str| {
                digits
                    .parse()
                    .ok()
                    .filter(|&count| count <= MOST_REPEATS && !digits.starts_with('+'))
                    .ok_or(BAD_COUNTS)
            };
            let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
            let (least, most) = (
                count(least)?,
                (!most.is_empty()).then(|| count(most)).transpose()?,
            );
            if most.is_some_and(|most| most < least) {
                return Err(BAD_COUNTS);
            }
            ((least, most), end + 1)
        }
        _ => return Ok(None),
    };
    *rest = &rest[length..];
    Ok(Some(counts))
}

fn repeated(atom: &[Instruction], least: usize, most: Option<usize>) -> Vec<Instruction> {
    let (mut program, length) = (atom.repeat(least), atom.len() as isize);
    match most {
        Some(most) => program.extend(
            [&[Instruction::Fork(length + 1)], atom]
                .concat()
                .repeat(most - least),
        ),
        None if least > 0 => program.push(Instruction::Fork(-length)),
        None => program.extend(
            [
                &[Instruction::Fork(length + 2)],
                atom,
                &[Instruction::Jump(-length - 1)],
            ]
            .concat(),
        ),
    }
    program
}
