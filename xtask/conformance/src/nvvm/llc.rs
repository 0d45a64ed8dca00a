//! Compiles functions to PTX as `llc` does, through the library that `llc` is a front for.
//!
//! LLVM refuses a call by ending its process, and starting `llc` takes ten times as long as
//! compiling a call. So the library is loaded once, and runs only in forked children.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Context, Result, ensure};
use libloading::Library;

use crate::llvm_interface::interface;

/// The name of the function in each module given to [`Llc::compile`].
pub(super) const FUNCTION: &str = "probe";

/// A function's PTX, or the name of the tool that refused it and the first line of what that said.
pub(super) type Compiled = Result<String, String>;

pub(super) const TRIPLE: &CStr = c"nvptx64-nvidia-cuda";
const DEFAULT_OPTIMISATION: c_int = 2;
const RETURN_STATUS: c_int = 2;
const ASSEMBLY: c_int = 0;
const CANNOT_SERVE: c_int = 74;
const STACK_SIZE: usize = 8 << 20;
/// LLVM loops for ever on a few calls; a child gets this long for each. It is processor time,
/// so that a busy machine changes no verdict.
const TIME_FOR_A_CALL: libc::itimerval = libc::itimerval {
    it_value: libc::timeval {
        tv_sec: 2,
        tv_usec: 0,
    },
    it_interval: libc::timeval {
        tv_sec: 0,
        tv_usec: 0,
    },
};

type Handle = *mut c_void;
type Message = *mut *mut c_char;

interface! {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMInstallFatalErrorHandler(extern "C" fn(*const c_char));
    LLVMGetTargetFromTriple(*const c_char, *mut Handle, Message) -> c_int;
    LLVMCreateTargetMachine(Handle, *const c_char, *const c_char, *const c_char, c_int, c_int, c_int) -> Handle;
    LLVMCreateTargetDataLayout(Handle) -> Handle;
    LLVMContextCreate() -> Handle;
    LLVMCreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, *const c_char) -> Handle;
    LLVMParseIRInContext(Handle, Handle, *mut Handle, Message) -> c_int;
    LLVMSetTarget(Handle, *const c_char);
    LLVMSetModuleDataLayout(Handle, Handle);
    LLVMVerifyModule(Handle, c_int, Message) -> c_int;
    LLVMTargetMachineEmitToMemoryBuffer(Handle, Handle, c_int, Message, *mut Handle) -> c_int;
    LLVMGetBufferStart(Handle) -> *const u8;
    LLVMGetBufferSize(Handle) -> usize;
    LLVMDisposeMemoryBuffer(Handle);
    LLVMDisposeModule(Handle);
}

/// LLVM's NVPTX back end.
pub(super) struct Llc {
    api: Interface,
    _library: Library,
}

/// The back end, set up for one target. Nothing in it is ever freed: it lives in a child.
struct Machine {
    machine: Handle,
    layout: Handle,
    context: Handle,
}

impl Llc {
    /// Loads `libLLVM` from `path`.
    pub(super) fn load(path: &Path) -> Result<Self> {
        // SAFETY: loading LLVM runs only its static constructors.
        let library = unsafe { Library::new(path) }
            .with_context(|| format!("cannot load {}", path.display()))?;
        // SAFETY: the library is LLVM, and is kept with the functions.
        let api = unsafe { Interface::new(&library) }?;
        // SAFETY: these take nothing, and may be called more than once.
        unsafe {
            (api.LLVMInitializeNVPTXTargetInfo)();
            (api.LLVMInitializeNVPTXTarget)();
            (api.LLVMInitializeNVPTXTargetMC)();
            (api.LLVMInitializeNVPTXAsmPrinter)();
        }
        Ok(Self {
            api,
            _library: library,
        })
    }

    /// Compiles each module, as `llc -mcpu=PROCESSOR -mattr=+VERSION` does.
    pub(super) fn compile(
        &self,
        processor: &str,
        version: &str,
        modules: &[String],
    ) -> Result<Vec<Compiled>> {
        let processor = CString::new(processor)?;
        let features = CString::new(format!("+{version}"))?;
        let mut verdicts = Vec::with_capacity(modules.len());
        while verdicts.len() < modules.len() {
            let rest = &modules[verdicts.len()..];
            let (output, errors) =
                in_child(|output| self.serve(&processor, &features, rest, output))?;
            verdicts.extend(
                output
                    .split_terminator('\0')
                    .map(|record| match record.split_at(1) {
                        ("+", ptx) => Ok(ptx.to_owned()),
                        (_, message) => Err(refusal(message)),
                    }),
            );
            if verdicts.len() < modules.len() {
                verdicts.push(Err(refusal(&errors)));
            }
        }
        Ok(verdicts)
    }

    /// Writes a record for each module, and ends the process. A thread on which LLVM gives up never
    /// returns, so a new one takes over, which costs far less than a new process.
    fn serve(&self, processor: &CStr, features: &CStr, modules: &[String], output: &File) -> ! {
        let done = AtomicUsize::new(0);
        let record = |sign: char, text: &str| {
            if { output }
                .write_all(format!("{sign}{text}\0").as_bytes())
                .is_err()
            {
                exit(CANNOT_SERVE);
            }
            done.fetch_add(1, Ordering::SeqCst);
        };
        let work = |fatal_errors| {
            FATAL_ERRORS.set(Some(fatal_errors));
            // SAFETY: the handles come from this library, and stay on this thread.
            unsafe {
                let machine = self.machine(processor, features);
                for module in &modules[done.load(Ordering::SeqCst)..] {
                    libc::setitimer(libc::ITIMER_VIRTUAL, &TIME_FOR_A_CALL, null_mut());
                    match self.emit(&machine, module) {
                        Ok(ptx) => record('+', &ptx),
                        Err(message) => record('-', &message),
                    }
                }
            }
            exit(0)
        };
        // SAFETY: the handler has the type that LLVM expects.
        unsafe { (self.api.LLVMInstallFatalErrorHandler)(report_and_stop) };
        thread::scope(|scope| {
            loop {
                let (sender, receiver) = mpsc::channel();
                let worker = thread::Builder::new().stack_size(STACK_SIZE);
                match (
                    worker.spawn_scoped(scope, move || work(sender)),
                    receiver.recv(),
                ) {
                    (Ok(_), Ok(reason)) => record('-', &reason),
                    // LLVM has printed an error, and is ending the process.
                    (Ok(_), Err(_)) => exit(1),
                    (Err(_), _) => exit(CANNOT_SERVE),
                }
            }
        })
    }

    unsafe fn machine(&self, processor: &CStr, features: &CStr) -> Machine {
        let api = &self.api;
        let (mut target, mut message) = (null_mut(), null_mut());
        // SAFETY: `load` registered the target, and the strings outlive the calls.
        unsafe {
            (api.LLVMGetTargetFromTriple)(TRIPLE.as_ptr(), &mut target, &mut message);
            let machine = (api.LLVMCreateTargetMachine)(
                target,
                TRIPLE.as_ptr(),
                processor.as_ptr(),
                features.as_ptr(),
                DEFAULT_OPTIMISATION,
                0,
                0,
            );
            let layout = (api.LLVMCreateTargetDataLayout)(machine);
            Machine {
                machine,
                layout,
                context: (api.LLVMContextCreate)(),
            }
        }
    }

    unsafe fn emit(&self, machine: &Machine, text: &str) -> Compiled {
        let api = &self.api;
        let (mut module, mut buffer, mut message) = (null_mut(), null_mut(), null_mut());
        // SAFETY: each out-pointer is read only after the status that says it was set.
        unsafe {
            let source = (api.LLVMCreateMemoryBufferWithMemoryRangeCopy)(
                text.as_ptr(),
                text.len(),
                c"".as_ptr(),
            );
            let failed =
                (api.LLVMParseIRInContext)(machine.context, source, &mut module, &mut message) != 0
                    || {
                        (api.LLVMSetTarget)(module, TRIPLE.as_ptr());
                        (api.LLVMSetModuleDataLayout)(module, machine.layout);
                        (api.LLVMVerifyModule)(module, RETURN_STATUS, &mut message) != 0
                    }
                    || (api.LLVMTargetMachineEmitToMemoryBuffer)(
                        machine.machine,
                        module,
                        ASSEMBLY,
                        &mut message,
                        &mut buffer,
                    ) != 0;
            if failed {
                return Err(CStr::from_ptr(message).to_string_lossy().into_owned());
            }
            let bytes = std::slice::from_raw_parts(
                (api.LLVMGetBufferStart)(buffer),
                (api.LLVMGetBufferSize)(buffer),
            );
            let ptx = String::from_utf8_lossy(bytes).replace('\0', "?");
            (api.LLVMDisposeMemoryBuffer)(buffer);
            (api.LLVMDisposeModule)(module);
            Ok(ptx)
        }
    }
}

thread_local! {
    static FATAL_ERRORS: Cell<Option<Sender<String>>> = const { Cell::new(None) };
}

/// If it returned, LLVM would end the process.
extern "C" fn report_and_stop(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }
        .to_string_lossy()
        .into_owned();
    if FATAL_ERRORS
        .take()
        .is_some_and(|errors| errors.send(reason).is_ok())
    {
        loop {
            thread::park();
        }
    }
}

fn exit(status: c_int) -> ! {
    // SAFETY: it ends a child without running the parent's destructors.
    unsafe { libc::_exit(status) }
}

/// Runs `work` in a child, and returns what it wrote to its file and to standard error before it
/// ended or died.
fn in_child(work: impl FnOnce(&File)) -> Result<(String, String)> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut status = 0;
    // SAFETY: the child never returns. Of the locks that another thread may hold, it takes only
    // the allocator's, which the C library resets in a child.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::dup2(errors.as_raw_fd(), libc::STDERR_FILENO);
            libc::setrlimit(
                libc::RLIMIT_CORE,
                &libc::rlimit {
                    rlim_cur: 0,
                    rlim_max: 0,
                },
            );
            work(&output);
            exit(CANNOT_SERVE);
        }
        if child < 0 || libc::waitpid(child, &mut status, 0) != child {
            return Err(std::io::Error::last_os_error()).context("cannot run LLVM in a child");
        }
    }
    ensure!(
        !libc::WIFEXITED(status) || libc::WEXITSTATUS(status) != CANNOT_SERVE,
        "LLVM's process cannot start a thread or write to a temporary file"
    );
    Ok((contents(output)?, contents(errors)?))
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn refusal(message: &str) -> String {
    format!(
        "llc: {}",
        message.lines().next().unwrap_or("crashed or hung")
    )
}
