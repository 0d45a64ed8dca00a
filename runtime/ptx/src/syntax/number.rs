//! Reads literals.

use super::lexer::is_word_byte;
use super::tree::Constant;

/// The length of the literal that starts `text`, with any letters that are stuck to it.
pub(super) fn length(text: &[u8]) -> usize {
    let skip = |from: usize, test: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&byte| test(byte)).count()
    };
    let mut end = skip(0, |byte| byte.is_ascii_digit());
    if text.get(end) == Some(&b'.') {
        end = skip(end + 1, |byte| byte.is_ascii_digit());
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text[end..] {
        end += 2;
    }
    skip(end, is_word_byte)
}

pub(super) fn value(text: &[u8]) -> Result<Constant, &'static str> {
    match text {
        [b'0', b'f' | b'F', digits @ ..] => match (digits.len(), digits_value(digits, 16)) {
            (8, Ok(bits)) => Ok(Constant::Single(f32::from_bits(bits as u32))),
            _ => Err("`0f` takes exactly 8 hexadecimal digits"),
        },
        [b'0', b'd' | b'D', digits @ ..] => match (digits.len(), digits_value(digits, 16)) {
            (16, Ok(bits)) => Ok(Constant::Double(f64::from_bits(bits))),
            _ => Err("`0d` takes exactly 16 hexadecimal digits"),
        },
        [b'0', b'x' | b'X', digits @ ..] => integer(digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => integer(digits, 2),
        _ if text.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) => decimal_fraction(text),
        [b'0', ..] => integer(text, 8),
        _ => integer(text, 10),
    }
}

const MALFORMED: &str = "this is not a number";
const OUT_OF_RANGE: &str = "this number does not fit in 64 bits";

fn integer(text: &[u8], radix: u32) -> Result<Constant, &'static str> {
    let digits = text.strip_suffix(b"U");
    let value = digits_value(digits.unwrap_or(text), radix)?;
    Ok(match i64::try_from(value) {
        Ok(signed) if digits.is_none() => Constant::Signed(signed),
        _ => Constant::Unsigned(value),
    })
}

/// ptxas lets a value wrap, unless a digit follows once its top bit is set.
fn digits_value(digits: &[u8], radix: u32) -> Result<u64, &'static str> {
    if digits.is_empty() {
        return Err(MALFORMED);
    }
    digits.iter().try_fold(0u64, |value, &digit| {
        let digit = char::from(digit).to_digit(radix).ok_or(MALFORMED)?;
        if value.cast_signed() < 0 {
            return Err(OUT_OF_RANGE);
        }
        Ok(value.wrapping_mul(radix.into()).wrapping_add(digit.into()))
    })
}

fn decimal_fraction(text: &[u8]) -> Result<Constant, &'static str> {
    let text = str::from_utf8(text).map_err(|_| MALFORMED)?;
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(Constant::Double(value)),
        Ok(_) => Err(OUT_OF_RANGE),
        Err(_) => Err(MALFORMED),
    }
}
