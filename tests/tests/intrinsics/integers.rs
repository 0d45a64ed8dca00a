//! Rules on integers of any width, and LLVM's readings of a range.

use fastrand::Rng;
use num_bigint::BigInt;
use tdgen::Config;
use tdgen_tests::{answers, generate};

use crate::data;

/// Most are near a power of two, where arithmetic wraps.
fn constant(rng: &mut Rng, bits: u32) -> i128 {
    let near = |rng: &mut Rng, value: i128| value.wrapping_add(rng.i128(-2..3));
    let top = bits.min(128) - 1;
    match rng.u8(..5) {
        0 => rng.i128(..),
        1 => rng.i128(-5..205),
        2 => near(rng, 1 << top),
        3 => i128::from(i64::MAX).wrapping_mul(rng.i128(-9..9)),
        _ => {
            let value = rng.i128(1..4).wrapping_shl(rng.u32(..=top));
            near(rng, value)
        }
    }
}

#[test]
fn rules_agree_with_big_numbers_at_every_width() {
    let (mut rng, mut queries, mut expected) = (Rng::with_seed(1), Vec::new(), Vec::new());
    let widths = (1..=128).chain([127, 128, 128, 128, 128, 129, 130, 189, 256]);
    for bits in widths.flat_map(|bits| [bits; 20]) {
        let other_bits = if rng.bool() { bits } else { rng.u32(1..=130) };
        let [(a, a_text), (b, b_text)] = [bits, other_bits].map(|bits| {
            let (given, all) = (
                BigInt::from(constant(&mut rng, bits)),
                BigInt::from(1) << bits,
            );
            let unsigned = (&given % &all + &all) % &all;
            let spelled = if bits <= 128 && rng.bool() {
                &unsigned
            } else {
                &given
            };
            let text = format!("i{bits} {spelled}");
            (unsigned, text)
        });
        let signed = if a.bit(u64::from(bits) - 1) {
            &a - (BigInt::from(1) << bits)
        } else {
            a.clone()
        };
        let is_power =
            |number: &BigInt| *number > BigInt::ZERO && number.magnitude().count_ones() == 1;
        let small = BigInt::from(-3)..BigInt::from(200);
        for (name, is_valid) in [
            ("power", is_power(&a)),
            ("three", &a % 3 == BigInt::ZERO),
            ("large", &a % i64::MAX == BigInt::ZERO),
            ("small", small.contains(&a) || small.contains(&signed)),
            ("less", a < b),
            ("differ", a != b),
            ("sum", &a + &b <= BigInt::from(100)),
            ("signed.power", is_power(&signed)),
            ("signed.three", &signed % 3 == BigInt::ZERO),
            ("signed.less", signed < b),
            ("signed.sum", &signed + &b <= BigInt::from(100)),
        ] {
            queries.push(format!("call void @llvm.{name}({a_text}, {b_text})"));
            expected.push(is_valid);
        }
    }
    let answers = answers(&data("integers.td"), &[], &queries);
    for ((query, answer), is_valid) in queries.iter().zip(answers).zip(expected) {
        assert_eq!(answer.starts_with("ok"), is_valid, "{query}: {answer}");
    }
}

#[test]
fn a_constant_beyond_128_bits_is_an_error_only_under_a_rule() {
    let [top, huge] = [127, 200].map(|power| BigInt::from(1) << power);
    let queries = [
        format!("call void @llvm.power(i256 {huge}, i1 0)"),
        format!("call void @llvm.power(i1 1, i256 {huge})"),
        format!("call void @llvm.less(i128 {top}, i128 1)"),
    ];
    let expected = [
        "error: llvm.power: operand #0: a rule can only be checked on a constant that fits in 128 bits, with its sign".to_owned(),
        "ok llvm.power.i1.i256".to_owned(),
        format!("error: llvm.less: expected operand #0 < operand #1, got -{top} and 1, taken as unsigned"),
    ];
    assert_eq!(answers(&data("integers.td"), &[], &queries), expected);
}

#[test]
fn a_range_may_wrap_and_one_that_llvm_would_empty_gets_a_warning() {
    let messages = |vocabulary: &str, bounds: &str| {
        let spec = format!(
            "include \"{vocabulary}/Intrinsics.td\" def int_a : Intrinsic<[llvm_i8_ty], [], [Range<RetIndex, {bounds}>]>;"
        );
        let all = match generate(&Config::new().include_dir(data("")), &spec) {
            Ok(rust) => rust.warnings().to_vec(),
            Err(errors) => errors.iter().cloned().collect(),
        };
        String::from_iter(
            all.iter()
                .map(|each| format!("{:?}: {}", each.severity(), each.message())),
        )
    };
    for (vocabulary, bounds) in [
        ("llvm/IR", "1, 0"),
        ("llvm/IR", "8, 4"),
        ("llvm/IR", "-1, 255"),
        ("tdgen", "1, 0"),
        ("tdgen", "0, 256"),
    ] {
        assert_eq!(messages(vocabulary, bounds), "", "{bounds}");
    }
    assert_eq!(
        messages("tdgen", "8, 4"),
        "Error: `Range` of `llvm.a`: the range [8, 4) is empty"
    );
    assert_eq!(
        messages("llvm/IR", "300, 0"),
        "Error: `Range` of `llvm.a`: it wraps around a gap, and the range [0, 300) does not fit in i8"
    );
    for bounds in ["0, 256", "-128, 128"] {
        let why = format!(
            "LLVM cuts the bounds of [{bounds}) to i8, where they are equal, and so admits no value"
        );
        assert_eq!(
            messages("llvm/IR", bounds),
            format!("Warning: `Range` on result #0: {why}")
        );
    }
}
