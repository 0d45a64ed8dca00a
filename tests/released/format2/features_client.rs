//! Runs against the Rust for `features.td`.

use generated::intrinsics::Intrinsic;
use generated::modifiers::Instruction;
use generated::nodes::{Machine, Node, Operand, Scalar, Type, VerifyError};
use generated::targets::{Feature, FeatureSet, Processor, Requirement, Target, TargetSet};

fn target(text: &str) -> Target {
    text.parse().unwrap()
}

fn changes() {
    use Feature::*;
    assert!(Simd.implies().eq([Fpu, Dsp]) && Processor::K2.features().eq([Fpu, Simd, Dsp]));
    for (text, printed, features) in [
        ("k1,+dsp,-fpu", "k1,+dsp,-fpu", &[Dsp][..]),
        ("-dsp, v2, k2", "k2,v2,-dsp", &[Fpu]),
        ("k1,+simd,-simd", "k1,+fpu,+dsp,-simd", &[Fpu, Dsp]),
        ("k2,-fpu,+fpu", "k2,+fpu,-simd", &[Fpu, Dsp]),
        ("+simd", "+simd", &[Fpu, Simd, Dsp]),
    ] {
        assert_eq!(target(text).to_string(), printed);
        assert_eq!(Vec::from_iter(target(text).features()), features, "{text}");
    }
    let built = Target::ANY.with_feature(Dsp).without_feature(Fpu);
    assert_eq!(built.with_processor(Processor::K1), target("k1,+dsp,-fpu"));
    let error = |text: &str| text.parse::<Target>().unwrap_err().to_string();
    assert_eq!(error("k1,+mmx"), "`mmx` is not a feature");

    let clash = target("k1,+softfp").verify().unwrap_err();
    assert_eq!(clash.to_string(), "the features fpu and softfp exclude each other");
    assert!(target("k1,+softfp,-fpu").verify().is_ok());

    const FLOATS: FeatureSet = FeatureSet::EMPTY.with(Fpu).with(Softfp);
    let own = FeatureSet::from_iter(Processor::K2.features());
    assert_eq!(format!("{:?} {:?}", own & FLOATS, own - FLOATS), "{fpu} {simd, dsp}");
    assert_eq!((own | FLOATS).len(), 4);
    assert!(own.contains(Dsp) && !own.without(Dsp).contains(Dsp) && (own - own).is_empty());
}

fn verifiers() {
    let has = |intrinsic: Intrinsic, text| intrinsic.verify_for(target(text), [], []).is_ok();
    assert!(has(Intrinsic::Mac, "k2") && has(Intrinsic::Mac, "k1,+simd") && !has(Intrinsic::Mac, "k1"));
    assert!(has(Intrinsic::Mac, "+crypto") && !has(Intrinsic::Both, "+dsp") && has(Intrinsic::Both, "v1"));

    let packed: Instruction = "add.packed".parse().unwrap();
    assert!(packed.verify_for(target("k2")).is_ok() && packed.verify_for(target("k2,-dsp")).is_err());

    let float = Type::Scalar(Scalar::F32);
    let sqrt = |machine| Node::Sqrt.verify_for(machine, [float], [Operand::Value(float)], false);
    let on = |text| sqrt(Machine::ANY.with_target(target(text)));
    assert!(sqrt(Machine::ANY).is_ok() && on("k1").is_ok());
    assert!(matches!(on("k1,-fpu"), Err(VerifyError::NotOnTarget { .. })));
    assert!(matches!(on("k1,+softfp"), Err(VerifyError::ImpossibleTarget { .. })));
    assert_eq!(Node::Sqrt.requirement().to_string(), "the feature fpu");
    assert_eq!(Node::Nop.requirement(), Requirement::ALWAYS);
}

fn sets() {
    use Intrinsic::*;
    let set = |all: &[Intrinsic]| TargetSet::from_iter(all.iter().map(|it| it.requirement()));
    let lowest = |all: &[Intrinsic]| set(all).lowest().unwrap().to_string();
    assert_eq!(lowest(&[Mac]), "k2,v1");
    assert_eq!(lowest(&[Late]), "k1,v2,+crypto");
    assert_eq!(lowest(&[Library]), "k1,v1,+softfp,-fpu");
    assert!(set(&[Soft, Named]).is_empty() && set(&[Library, Named]).is_empty());
    assert_eq!(set(&[Mac, Soft]), set(&[Soft, Mac]));
    assert_ne!(set(&[Mac]), set(&[Soft]));
    let words = set(&[Mac, Soft]).to_string();
    assert_eq!(words, "the feature dsp; and a target without the feature fpu");
}

fn main() {
    changes();
    verifiers();
    sets();
    println!("done");
}
