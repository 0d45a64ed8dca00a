; A module with one finding of each kind, for docs/llvm-ir.md.

define ptx_kernel void @kernel(i32 %mask) "target-cpu"="sm_80" {
  call void @llvm.nvvm.barrier0()
  %elected = call { i32, i1 } @llvm.nvvm.elect.sync(i32 %mask)
  %bits = call i32 @llvm.ctpop.i32(i32 %mask)
  ret void
}
