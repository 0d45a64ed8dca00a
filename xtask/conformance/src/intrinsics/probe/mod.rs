//! The program that is compiled against the generated crate. It makes calls to every intrinsic, and
//! prints them as LLVM IR with the generated code's answers.
//!
//! It can use only `std` and `generated`. Each line has fields that tabs separate:
//!
//! - `declare`, the bare name, the mangled name, the overloads, the declaration of `@expected`
//! - `builtin`, the compiler, the target prefix, the builtin, the name of its intrinsic or nothing
//! - `call`, the variables, the function type, the call, `ok` or `error`, the mangled
//!   name or the message

mod calls;
mod declarations;
mod types;

use std::io::{self, BufWriter, Write};

use super::generated::intrinsics::Intrinsic;
use types::Random;

/// The one argument is the seed. Without it there are only declarations.
pub(crate) fn main() -> io::Result<()> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok());
    let mut random = Random::new(seed.unwrap_or(0));
    let mut out = BufWriter::new(io::stdout().lock());
    for &intrinsic in Intrinsic::ALL {
        writeln!(out, "{}", declarations::line(intrinsic, &mut random))?;
        if seed.is_some() {
            for line in declarations::builtin_lines(intrinsic) {
                writeln!(out, "{line}")?;
            }
            for call in calls::variations(intrinsic, &mut random) {
                writeln!(out, "{}", call.line(intrinsic))?;
            }
        }
    }
    out.flush()
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}
