//! Compiles an `EnumOf`, has a program print it as JSON, and compares that with `--dump-json`.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use serde_json::value::RawValue;
use serde_json::{Value, from_slice, from_str};
use tdgen::records::{Records, Type};
use tdgen::{Config, naming};
use tdgen_tests::Scratch;

/// `Debug` is JSON for the strings and numbers of these specs.
const TO_JSON: &str = r#"
use generated::tables::*;
trait Json { fn json(&self) -> String; }
macro_rules! json { ($ty:ty, $this:ident => $json:expr) => {
    impl Json for $ty { fn json(&$this) -> String { format!("{:?}", $json) } }
}}
json!(bool, self => u8::from(*self)); json!(&str, self => self); json!(i64, self => self); json!(u64, self => self);
impl<T: Json> Json for Option<T> {
    fn json(&self) -> String { self.as_ref().map_or("null".into(), T::json) }
}
impl<T: Json> Json for &[T] {
    fn json(&self) -> String { format!("[{}]", Vec::from_iter(self.iter().map(T::json)).join(",")) }
}
"#;

/// `name` is that of the `EnumOf` def.
pub(super) fn compare(config: &Config, records: &Records, name: &str, dump: &[u8]) -> Result<()> {
    let def = records.def(name).context("the def is missing")?;
    let (class, fields): (&str, Vec<&str>) = (def.get("EnumeratedClass")?, def.get("Fields")?);
    let (scratch, rust) = (Scratch::new()?, config.generate_rust(records)?);
    scratch.library(rust.code())?;
    let printed = scratch.run(&program(name, &fields, rust.code())?)?;

    let dump: HashMap<&str, &RawValue> = from_slice(dump)?;
    let instances: Value = from_str(dump["!instanceof"].get())?;
    let mut missing: BTreeSet<String> = serde_json::from_value(instances[class].clone())?;
    let declared = records.class(class).context("the class is missing")?;
    for line in printed.lines() {
        let (variant, ours): (String, Vec<Value>) = from_str(line)?;
        ensure!(
            missing.remove(&variant),
            "`{variant}` is no {class}, or comes twice"
        );
        let theirs: Value = from_str(dump[variant.as_str()].get())?;
        for (field, ours) in fields.iter().zip(ours) {
            let theirs = plain(
                &theirs[field],
                declared.field(field).context("no field")?.ty(),
            );
            ensure!(ours == theirs, "{variant}.{field} is {ours}, not {theirs}");
        }
    }
    ensure!(missing.is_empty(), "no variants for {missing:?}");
    let (variants, fields) = (printed.lines().count(), fields.len());
    println!(
        "EnumOf<\"{class}\">: compiles; {variants} variants equal the JSON dump in {fields} fields"
    );
    Ok(())
}

fn program(name: &str, fields: &[&str], code: &str) -> Result<String> {
    let mut program = TO_JSON.to_owned();
    let (_, module) = code.split_once("pub mod tables {").context("no tables")?;
    for rest in module.split("\n    pub enum ").skip(1) {
        let ty = rest.split(' ').next().unwrap_or_default();
        writeln!(program, "json!({ty}, self => self.name());")?;
    }
    let methods = naming::snake_case(fields, &[]);
    let cells = String::from_iter(
        methods
            .iter()
            .map(|method| format!("each.{method}().json(),")),
    );
    writeln!(
        program,
        r#"fn main() {{ for &each in {name}::ALL {{
            assert_eq!({name}::from_name(each.name()), Some(each));
            println!("[{{}}, [{{}}]]", each.json(), [{cells}].join(","));
        }} }}"#
    )?;
    Ok(program)
}

/// A def as its name, and bits as a number.
fn plain(value: &Value, ty: Type) -> Value {
    match (value, ty) {
        (Value::Array(bits), Type::Bits(_)) => {
            let append = |number: u64, bit: &Value| Some(number << 1 | bit.as_u64()?);
            bits.iter().rev().try_fold(0, append).into()
        }
        (Value::Array(elements), Type::List(list)) => elements
            .iter()
            .map(|each| plain(each, list.element()))
            .collect(),
        (Value::Object(reference), _) => reference["def"].clone(),
        _ => value.clone(),
    }
}
