//! Asks LLVM's shared library about modules and intrinsics, through its C interface.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::path::Path;
use std::ptr::null_mut;

use anyhow::Result;
use libloading::Library;

use crate::llvm_interface::interface;

/// Any of LLVM's opaque references.
type Ref = *mut c_void;

interface! {
    LLVMContextCreate() -> Ref;
    LLVMCountParams(Ref) -> c_uint;
    LLVMCreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, *const c_char) -> Ref;
    LLVMDisposeMessage(*mut c_char);
    LLVMDisposeModule(Ref);
    LLVMGetAttributeCountAtIndex(Ref, c_uint) -> c_uint;
    LLVMGetAttributesAtIndex(Ref, c_uint, *mut Ref);
    LLVMGetCalledFunctionType(Ref) -> Ref;
    LLVMGetCalledValue(Ref) -> Ref;
    LLVMGetFirstBasicBlock(Ref) -> Ref;
    LLVMGetFirstInstruction(Ref) -> Ref;
    LLVMGetIntrinsicDeclaration(Ref, c_uint, *const Ref, usize) -> Ref;
    LLVMGetIntrinsicID(Ref) -> c_uint;
    LLVMGetNamedFunction(Ref, *const c_char) -> Ref;
    LLVMGetParam(Ref, c_uint) -> Ref;
    LLVMGetValueName2(Ref, *mut usize) -> *const c_char;
    LLVMGlobalGetValueType(Ref) -> Ref;
    LLVMIsACallInst(Ref) -> Ref;
    LLVMLookupIntrinsicID(*const u8, usize) -> c_uint;
    LLVMParseIRInContext(Ref, Ref, *mut Ref, *mut *mut c_char) -> c_int;
    LLVMPrintModuleToString(Ref) -> *mut c_char;
    LLVMPrintTypeToString(Ref) -> *mut c_char;
    LLVMTypeOf(Ref) -> Ref;
    LLVMVerifyModule(Ref, c_int, *mut *mut c_char) -> c_int;
}

/// `llvm::StringRef`, for the two functions that the C interface lacks.
#[repr(C)]
struct StringRef(*const u8, usize);

pub(super) struct Llvm {
    api: Interface,
    context: Ref,
    library: Library,
}

/// The call that a parsed module starts with.
pub(super) struct ParsedCall {
    pub(super) intrinsic: u32,
    pub(super) callee: String,
    pub(super) function_type: String,
}

impl Llvm {
    pub(super) fn load(path: &Path) -> Result<Self> {
        // SAFETY: `path` is LLVM's library, which stays loaded for as long as `api` exists.
        unsafe {
            let library = Library::new(path)?;
            let api = Interface::new(&library)?;
            Ok(Self {
                context: (api.LLVMContextCreate)(),
                api,
                library,
            })
        }
    }

    /// The number of the intrinsic that a call to `name` means, or 0.
    pub(super) fn lookup(&self, name: &str) -> u32 {
        // SAFETY: the pointer and the length are those of one string.
        unsafe { (self.api.LLVMLookupIntrinsicID)(name.as_ptr(), name.len()) }
    }

    /// The number of the intrinsic for a builtin of `compiler`, which is `Clang` or `MS`, or 0.
    pub(super) fn lookup_builtin(
        &self,
        compiler: &str,
        prefix: &str,
        builtin: &str,
    ) -> Result<u32> {
        let function = format!("getIntrinsicFor{compiler}Builtin");
        let symbol = format!(
            "_ZN4llvm9Intrinsic{}{function}ENS_9StringRefES1_",
            function.len()
        );
        let [prefix, builtin] = [prefix, builtin].map(|text| StringRef(text.as_ptr(), text.len()));
        // SAFETY: the symbol spells these parameters, and C++ passes them as C does.
        unsafe {
            let find = self
                .library
                .get::<unsafe extern "C" fn(StringRef, StringRef) -> c_uint>(symbol.as_bytes())?;
            Ok(find(prefix, builtin))
        }
    }

    /// The error is the parser's message.
    pub(super) fn parse(&self, text: &str) -> Result<Module<'_>, String> {
        let (mut module, mut message) = (null_mut(), null_mut());
        // SAFETY: the parser takes over the buffer, and sets either the module or the message.
        unsafe {
            let buffer = (self.api.LLVMCreateMemoryBufferWithMemoryRangeCopy)(
                text.as_ptr(),
                text.len(),
                c"".as_ptr(),
            );
            match (self.api.LLVMParseIRInContext)(self.context, buffer, &mut module, &mut message) {
                0 => Ok(Module { llvm: self, module }),
                _ => Err(self.take(message)),
            }
        }
    }

    /// # Safety
    /// `message` must be a string that LLVM has handed over.
    unsafe fn take(&self, message: *mut c_char) -> String {
        // SAFETY: as the caller promises.
        unsafe {
            let text = CStr::from_ptr(message).to_string_lossy().into_owned();
            (self.api.LLVMDisposeMessage)(message);
            text
        }
    }
}

pub(super) struct Module<'l> {
    llvm: &'l Llvm,
    module: Ref,
}

/// A function of a [`Module`].
#[derive(Clone, Copy)]
pub(super) struct Function<'m> {
    llvm: &'m Llvm,
    function: Ref,
}

impl Module<'_> {
    /// The error is the verifier's message.
    pub(super) fn verify(&self) -> Result<(), String> {
        const RETURN_STATUS: c_int = 2;
        let mut message = null_mut();
        // SAFETY: the module is alive, and the verifier always sets the message.
        let (status, message) = unsafe {
            let status = (self.llvm.api.LLVMVerifyModule)(self.module, RETURN_STATUS, &mut message);
            (status, self.llvm.take(message))
        };
        if status == 0 { Ok(()) } else { Err(message) }
    }

    pub(super) fn text(&self) -> String {
        // SAFETY: the module is alive.
        unsafe {
            self.llvm
                .take((self.llvm.api.LLVMPrintModuleToString)(self.module))
        }
    }

    pub(super) fn function(&self, name: &str) -> Option<Function<'_>> {
        let name = CString::new(name).ok()?;
        // SAFETY: the module is alive.
        let function = unsafe { (self.llvm.api.LLVMGetNamedFunction)(self.module, name.as_ptr()) };
        (!function.is_null()).then_some(Function {
            llvm: self.llvm,
            function,
        })
    }

    /// Declares `intrinsic`, with the types of the parameters of `overloads` as its overloads.
    pub(super) fn declare(&self, intrinsic: u32, overloads: Function) -> Function<'_> {
        let api = &self.llvm.api;
        // SAFETY: the module and the function are alive, and each index is that of a parameter.
        let function = unsafe {
            let types: Vec<Ref> = (0..(api.LLVMCountParams)(overloads.function))
                .map(|index| (api.LLVMTypeOf)((api.LLVMGetParam)(overloads.function, index)))
                .collect();
            (api.LLVMGetIntrinsicDeclaration)(self.module, intrinsic, types.as_ptr(), types.len())
        };
        Function {
            llvm: self.llvm,
            function,
        }
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the module.
        unsafe { (self.llvm.api.LLVMDisposeModule)(self.module) }
    }
}

impl Function<'_> {
    pub(super) fn name(self) -> String {
        // SAFETY: the function is alive, and its name ends in a zero.
        let name =
            unsafe { CStr::from_ptr((self.llvm.api.LLVMGetValueName2)(self.function, &mut 0)) };
        name.to_string_lossy().into_owned()
    }

    /// Whether the two have one type and the same attributes. LLVM keeps one copy of each of those.
    pub(super) fn is_declared_like(self, other: Self) -> bool {
        let api = &self.llvm.api;
        // SAFETY: the functions are alive, and each buffer has room for the attributes.
        let [ours, theirs] = [self.function, other.function].map(|function| unsafe {
            let positions = (0..=(api.LLVMCountParams)(function)).chain([c_uint::MAX]);
            let attributes = positions.map(|position| {
                let mut attributes = vec![
                    null_mut();
                    (api.LLVMGetAttributeCountAtIndex)(function, position)
                        as usize
                ];
                (api.LLVMGetAttributesAtIndex)(function, position, attributes.as_mut_ptr());
                attributes
            });
            (
                (api.LLVMGlobalGetValueType)(function),
                attributes.collect::<Vec<_>>(),
            )
        });
        ours == theirs
    }

    /// The first instruction of a function that has a body, if that is a call.
    pub(super) fn first_call(self) -> Option<ParsedCall> {
        let api = &self.llvm.api;
        // SAFETY: the function is alive, and a parsed block is never empty.
        unsafe {
            let first = (api.LLVMGetFirstInstruction)((api.LLVMGetFirstBasicBlock)(self.function));
            let call = Some((api.LLVMIsACallInst)(first)).filter(|call| !call.is_null())?;
            let callee = Self {
                function: (api.LLVMGetCalledValue)(call),
                ..self
            };
            Some(ParsedCall {
                intrinsic: (api.LLVMGetIntrinsicID)(callee.function),
                callee: callee.name(),
                function_type: self
                    .llvm
                    .take((api.LLVMPrintTypeToString)(
                        (api.LLVMGetCalledFunctionType)(call),
                    )),
            })
        }
    }
}
