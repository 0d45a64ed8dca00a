; Many ways to write a valid call. Nothing here is at fault: call void @llvm.nvvm.nonesuch()
source_filename = "call void @llvm.nvvm.nonesuch(); café"
target datalayout = "e-i64:64-G1"
target triple = "nvptx64-nvidia-cuda"

%pair = type { i32, i1 }
%"a word" = type i32

@text = addrspace(4) constant [11 x i8] c"__CUDA_FTZ\00"
@llvm.used = appending global [1 x ptr] [ptr @kernel], section "llvm.metadata"

declare i32 @llvm.nvvm.shfl.sync.down.i32(i32, i32 noundef, i32, i32 %clamp) #1
declare %pair @llvm.nvvm.elect.sync(i32)
declare i32 @personality(...)

define ptx_kernel void @kernel(ptr addrspace("G") %p, i32 %x) #0 personality ptr @personality {
call:
  %a = tail call noundef i32
      @llvm.nvvm.shfl.sync.down.i32(
          i32 -1, ; every lane)
          %"a word" %x, /* one
          down */ i32 1,
          i32 31) #1 [ "tag"(i32 %x) ], !note !0
  %"b c" = call %pair @"llvm.nvvm.elect.\73ync"(i32-1)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 add (i32 64, i32 32)) optsize
  %generic = addrspacecast ptr addrspace(4) @text to ptr
  %ftz = call i32 @llvm.nvvm.reflect(ptr %generic)
  %again = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(4) @text to ptr))
  %v = call <2x float> @llvm.nvvm.ldu.global.f.v2f32.p1(ptr addrspace("G") %p, i32 8)
  br label %cold
cold:
  ret void
}

attributes #0 = { nounwind "target-cpu"="sm_90a" "target-features"="+ptx80,+sm_90a,+unknown" }
attributes #1 = { convergent }

!0 = !{!"call void @llvm.nvvm.nonesuch()"}
