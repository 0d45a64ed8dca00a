declare i32 @llvm.nvvm.shfl.sync.down.i32(i32, i32, i32, i32)
declare float @llvm.nvvm.ldu.global.f.f32.p1(ptr addrspace(1), i32)
declare i64 @llvm.nvvm.read.ptx.sreg.tid.y()
declare void @llvm.nvvm.never.called()

define void @old(ptr addrspace(1) %p, ptr %q) "target-cpu"="sm_70" {
  call void @llvm.nvvm.barrier.cluster.wait()
  %a = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1,
                                              float 1.0,
                                              i32 1, i32 31)
  %b = call double @llvm.nvvm.ldu.global.f.f32.p1(ptr addrspace(1) %p, i32 8)
  %"é" = call i32 @llvm.nvvm.read.ptx.sreg.tid.xx()
  call void @llvm.nvvm.barrier0()
  call void @llvm.nvvm.barrier0(i32 0)
  %c = call i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1) %p, i32 4)
  %d = call i16 @llvm.nvvm.neg.bf16(i16 0)
  %e = call i32 @llvm.ctpop.i32(float 1.0)
  %f = call i32 @llvm.nvvm.reflect(ptr %q)
  ret void
}

define void @new() #0 personality ptr null {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 96)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 96
  ~ stray
  call void @llvm.nvvm.exit() nounwnd
  invoke void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 95)
      to label %next unwind label %next
next:
  call void @llvm.donothing()
  ret void
}

define void @early_version() #1 {
  %a = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  ret void
}

define void @unknown_processor() "target-cpu"="gfx90a" {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 96)
  ret void
}

attributes #0 = { "target-cpu"="sm_90a" }
attributes #1 = { "target-cpu"="sm_90" "target-features"="+ptx78" }
