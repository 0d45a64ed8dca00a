//! Binds functions of LLVM's shared library.

/// Declares `Interface`, with a field for each of these C functions.
macro_rules! interface {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        #[expect(non_snake_case, reason = "these are LLVM's names")]
        struct Interface {
            $($name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Interface {
            /// # Safety
            /// `library` must be LLVM, and outlive the result.
            unsafe fn new(library: &Library) -> Result<Self> {
                // SAFETY: the types are those of LLVM's headers.
                Ok(Self { $($name: *unsafe { library.get(stringify!($name).as_bytes()) }?,)* })
            }
        }
    };
}

pub(crate) use interface;
