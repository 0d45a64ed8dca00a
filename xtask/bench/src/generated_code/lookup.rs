//! The program that times the lookup of every name. It can use only `std` and `generated`.

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;

use super::generated::intrinsics::Intrinsic;
use super::timing::nanoseconds_each;

type LookUp = unsafe extern "C" fn(*const u8, usize) -> c_uint;

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<LookUp>;
}

/// The one argument is the path of LLVM's library.
pub(crate) fn main() {
    const RTLD_LAZY: c_int = 1;
    let path = CString::new(std::env::args().nth(1).expect("a path")).expect("no zero in the path");
    // SAFETY: both strings end in a zero, and the function has this type in LLVM's header.
    let llvm = unsafe {
        dlsym(
            dlopen(path.as_ptr(), RTLD_LAZY),
            c"LLVMLookupIntrinsicID".as_ptr(),
        )
    };
    let llvm = llvm.expect("LLVM's library has the function");
    let map: HashMap<&str, Intrinsic> = Intrinsic::ALL
        .iter()
        .map(|&each| (each.name(), each))
        .collect();

    // Copies in a shuffled order, as a compiler would meet them.
    let mut shuffled = Intrinsic::ALL.to_vec();
    shuffled.sort_by_key(|each| BuildHasherDefault::<DefaultHasher>::default().hash_one(each));
    let names: Vec<String> = shuffled.iter().map(|each| each.name().to_owned()).collect();

    let [ours, std, llvm] = nanoseconds_each(
        names.len(),
        [
            &mut || {
                find_all(&names, |name| {
                    black_box(Intrinsic::from_name(name)).is_some()
                })
            },
            &mut || find_all(&names, |name| black_box(map.get(name).copied()).is_some()),
            // SAFETY: the pointer and the length are those of one string.
            &mut || {
                find_all(
                    &names,
                    |name| unsafe { llvm(name.as_ptr(), name.len()) } != 0,
                )
            },
        ],
    );
    println!(
        "{:<24}{ours:>7.1} ns for each of {} names",
        "from_name",
        names.len()
    );
    for (rival, time) in [("HashMap", std), ("LLVMLookupIntrinsicID", llvm)] {
        println!("{rival:<24}{time:>7.1} ns, {:.1}x as long", time / ours);
    }
}

fn find_all(names: &[String], is_found: impl Fn(&str) -> bool) {
    assert!(names.iter().all(|name| is_found(name)));
}
