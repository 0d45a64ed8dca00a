//! Where values came from.

use tdgen::Config;
use tdgen::records::Records;

fn read(spec: &str) -> Records {
    let config = Config::new().track_origins(true);
    config.read_source("spec.td", spec).unwrap()
}

/// `line: step` for each step.
fn origins(records: &Records, def: &str, field: &str) -> Vec<String> {
    let origins = records.def(def).unwrap().field(field).unwrap().origins();
    let line = |origin: &tdgen::records::Origin| format!("{}: {origin}", origin.location.line());
    origins.iter().map(line).collect()
}

const SPEC: &str =
    "class Op<int size, int cost = !mul(size, 2)> { int Size = size; int Cost = cost;
  bits<4> Code = 0; string Note; }
class Load<int bytes> : Op<bytes>;
multiclass Loads<int base> { foreach n = [1, 2] in
  def _#n : Load<!add(base, n)> { let Code{1...0} = n; } }
let Note = \"outer\" in
defm LD : Loads<base = 8>;
def plain : Op<1, 5> { Op Twin = Op<3>; }";

#[test]
fn an_argument_is_followed_through_classes_loops_and_defms() {
    assert_eq!(
        origins(&read(SPEC), "LD_2", "Cost"),
        [
            "1: declared as `cost`",
            "3: through the class `Op`",
            "1: where `cost` has its default, `!mul(size, 2)`",
            "3: where the argument `size` is `bytes`",
            "5: through the class `Load`",
            "5: where the argument `bytes` is `!add(base, n)`",
            "4: where the loop's `n` is `2`",
            "7: through the multiclass `Loads`",
            "7: where the argument `base` is `8`",
        ]
    );
}

#[test]
fn only_what_the_value_depends_on_is_told() {
    let records = read(SPEC);
    assert_eq!(
        origins(&records, "plain", "Cost"),
        [
            "1: declared as `cost`",
            "8: through the class `Op`",
            "8: where the argument `cost` is `5`"
        ]
    );
    assert_eq!(
        origins(&records, "LD_1", "Note"),
        ["6: set by a `let` to `\"outer\"`"]
    );
    assert_eq!(
        origins(&records, "plain", "Note"),
        ["2: declared without a value", "8: through the class `Op`"]
    );
}

#[test]
fn a_let_of_some_bits_follows_what_set_the_rest() {
    assert_eq!(
        origins(&read(SPEC), "LD_1", "Code"),
        [
            "2: declared as `0`",
            "3: through the class `Op`",
            "5: through the class `Load`",
            "5: set by a `let` to `n`",
            "4: where the loop's `n` is `1`",
            "7: through the multiclass `Loads`",
        ]
    );
}

#[test]
fn an_instance_has_origins_too() {
    assert_eq!(
        origins(&read(SPEC), "anonymous_0", "Size"),
        [
            "1: declared as `size`",
            "8: through the class `Op`",
            "8: where the argument `size` is `3`"
        ]
    );
}

#[test]
fn nothing_is_kept_unless_it_is_asked_for() {
    let records = Config::new().read_source("spec.td", SPEC).unwrap();
    assert!(origins(&records, "plain", "Cost").is_empty());
}
