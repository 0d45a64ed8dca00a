//! The strings of `.pragma`. ptxas passes over those that it does not know.

use super::Checker;
use crate::feature::Feature;
use crate::source::Span;

/// Whether `text` is an integer as C writes it, and if so whether it is above 0.
fn is_positive(text: &str) -> Option<bool> {
    let magnitude = text.trim_start_matches(['+', '-']);
    let hexadecimal = magnitude
        .strip_prefix("0x")
        .or(magnitude.strip_prefix("0X"));
    let (digits, radix) = hexadecimal.map_or((magnitude, 10), |digits| (digits, 16));
    let is_integer = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_integer.then(|| !text.starts_with('-') && digits.contains(|digit| digit != '0'))
}

impl Checker<'_> {
    pub(super) fn pragmas(&mut self, strings: &[Span]) {
        for &string in strings {
            let text = self.source.word(string).trim_matches('"');
            let (name, argument) = text.split_once([' ', '\t']).unwrap_or((text, ""));
            let sign = is_positive(argument.trim());
            let (feature, flaw) = match name {
                "used_bytes_mask" => (
                    Feature::USED_BYTES_MASK,
                    sign.is_none().then_some("takes one integer"),
                ),
                "frequency" => (
                    Feature::FREQUENCY,
                    (sign != Some(true)).then_some("takes one integer above 0"),
                ),
                "enable_smem_spilling" => (
                    Feature::SHARED_SPILLING,
                    self.body
                        .is_device_function
                        .then_some("belongs in a kernel"),
                ),
                "mma_throughput" => (Feature::MMA_THROUGHPUT, None),
                _ => continue,
            };
            let misplaced = (self.scopes.depth() == 0).then_some("belongs in a function's body");
            match misplaced.or(flaw) {
                Some(flaw) => self.ledger.error(string, format!("this pragma {flaw}")),
                None => self.ledger.require(feature, string),
            }
        }
    }
}
