//! No verifier allocates, and nor does printing what it returns.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use tdgen_nvptx::intrinsics::{Intrinsic, Operand, Type};
use tdgen_tests::workloads::WORKLOADS;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: `System` does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations(|| drop(black_box(Box::new(0)))), 1);
}

#[test]
fn no_kind_of_verifier_allocates() {
    let mut text = String::with_capacity(1 << 16);
    for workload in WORKLOADS {
        let count = allocations(|| {
            assert_eq!(
                (workload.run)(Some(&mut text)),
                workload.is_valid,
                "{}",
                workload.name
            )
        });
        assert_eq!(count, 0, "{}", workload.name);
    }
    assert!(
        text.contains("llvm.nvvm.atomic.add.gen.i.cta.i32.p1"),
        "{text}"
    );
}

#[test]
fn no_intrinsic_allocates_to_be_found_built_or_verified() {
    let mut verified = 0;
    let count = allocations(|| {
        for &intrinsic in Intrinsic::ALL {
            assert_eq!(
                Intrinsic::from_mangled_name(intrinsic.name()),
                Some(intrinsic)
            );
            let overloads = (0..intrinsic.signature().overload_count()).map(|_| Type::PTR);
            if let Ok(instance) = intrinsic.instantiate(overloads) {
                verified += usize::from(
                    intrinsic
                        .verify(
                            instance.results(),
                            instance.operands().map(Operand::variable),
                        )
                        .is_ok(),
                );
            }
        }
    });
    assert_eq!(count, 0);
    assert!(verified > Intrinsic::ALL.len() / 2, "{verified}");
}
