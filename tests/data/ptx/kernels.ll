; Kernels that llc turns into modules for the conformance suite and the benchmark.
; A piece starts with `; needs` and its first target. Each global name ends in `_COPY`, so that
; the benchmark can repeat it.

; needs sm_50 ptx60
define ptx_kernel void @saxpy_COPY(float %a, ptr addrspace(1) %x, ptr addrspace(1) %y, i32 %n) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %base = mul i32 %block, %size
  %first = add i32 %base, %tid
  %stride = mul i32 %blocks, %size
  %any = icmp slt i32 %first, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %px = getelementptr <4 x float>, ptr addrspace(1) %x, i32 %i
  %py = getelementptr <4 x float>, ptr addrspace(1) %y, i32 %i
  %vx = load <4 x float>, ptr addrspace(1) %px, !invariant.load !{}
  %vy = load <4 x float>, ptr addrspace(1) %py
  %one = insertelement <4 x float> poison, float %a, i32 0
  %va = shufflevector <4 x float> %one, <4 x float> poison, <4 x i32> zeroinitializer
  %sum = call <4 x float> @llvm.fma.v4f32(<4 x float> %va, <4 x float> %vx, <4 x float> %vy)
  store <4 x float> %sum, ptr addrspace(1) %py
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; needs sm_50 ptx60
@tile_COPY = internal addrspace(3) global [256 x i32] undef, align 16
define ptx_kernel void @histogram_COPY(ptr %in, ptr addrspace(1) %out) "nvvm.maxntid"="256" {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %p = getelementptr i8, ptr %in, i32 %tid
  %byte = load volatile i8, ptr %p
  %bin = zext i8 %byte to i32
  %slot = getelementptr i32, ptr addrspace(3) @tile_COPY, i32 %bin
  %old = atomicrmw add ptr addrspace(3) %slot, i32 1 monotonic
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %count = load i32, ptr addrspace(3) %slot
  %down = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %count, i32 16, i32 31)
  %more = icmp ugt i32 %down, %old
  %votes = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %more)
  %ones = call i32 @llvm.ctpop.i32(i32 %votes)
  %most = atomicrmw umax ptr addrspace(1) %out, i32 %ones monotonic
  %swap = cmpxchg ptr addrspace(1) %out, i32 %most, i32 %down acq_rel monotonic
  ret void
}

; needs sm_50 ptx60
define ptx_kernel void @mix_COPY(ptr %out, i64 %seed, i16 %salt, double %x, float %y) {
  %wide = sext i16 %salt to i64
  %product = mul i64 %seed, 6364136223846793005
  %turned = call i64 @llvm.fshl.i64(i64 %product, i64 %wide, i64 17)
  %rest = urem i64 %turned, 1000003
  %low = trunc i64 %rest to i32
  %zeros = call i32 @llvm.ctlz.i32(i32 %low, i1 false)
  %swapped = call i32 @llvm.bswap.i32(i32 %low)
  %least = call i32 @llvm.smin.i32(i32 %zeros, i32 %swapped)
  %real = sitofp i32 %least to double
  %root = call double @llvm.sqrt.f64(double %x)
  %ratio = fdiv double %real, %root
  %floor = call double @llvm.floor.f64(double %ratio)
  %single = fptrunc double %floor to float
  %power = call float @llvm.nvvm.ex2.approx.f32(float %y)
  %less = fcmp ult float %single, %power
  %chosen = select i1 %less, float %single, float 1.5
  %size = call float @llvm.fabs.f32(float %chosen)
  %whole = fptoui float %size to i16
  store i16 %whole, ptr %out
  ret void
}

; needs sm_50 ptx60
@weights_COPY = addrspace(4) constant [4 x float] [float 0.5, float 0.25, float 2.0, float -1.0]
@counter_COPY = addrspace(1) global i64 7
@where_COPY = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @counter_COPY to ptr)
@table_COPY = addrspace(1) global [1 x ptr] [ptr @scale_COPY]
define { float, i32 } @scale_COPY({ float, i32 } %pair, i64 %index) noinline {
  %value = extractvalue { float, i32 } %pair, 0
  %p = getelementptr float, ptr addrspace(4) @weights_COPY, i64 %index
  %weight = load float, ptr addrspace(4) %p
  %scaled = fmul float %value, %weight
  %result = insertvalue { float, i32 } %pair, float %scaled, 0
  ret { float, i32 } %result
}
define ptx_kernel void @dispatch_COPY(ptr %out, i32 %which, { float, i32 } %pair) {
entry:
  %stack = alloca [8 x float]
  %index = load i64, ptr addrspace(1) @counter_COPY
  switch i32 %which, label %done [ i32 0, label %direct
                                   i32 1, label %indirect
                                   i32 2, label %stop
                                   i32 3, label %done ]
direct:
  %a = call { float, i32 } @scale_COPY({ float, i32 } %pair, i64 %index)
  br label %done
indirect:
  %callee = load volatile ptr, ptr addrspace(1) @table_COPY
  %b = call { float, i32 } %callee({ float, i32 } %pair, i64 2)
  br label %done
stop:
  call void @llvm.trap()
  unreachable
done:
  %result = phi { float, i32 } [ %pair, %entry ], [ %pair, %entry ], [ %a, %direct ], [ %b, %indirect ]
  %value = extractvalue { float, i32 } %result, 0
  %slot = getelementptr float, ptr %stack, i32 %which
  store volatile float %value, ptr %slot
  store ptr %stack, ptr %out
  ret void
}

; needs sm_60 ptx60
define ptx_kernel void @halves_COPY(ptr addrspace(1) %data, ptr %total, i64 %texture) {
  %pair = load <2 x half>, ptr addrspace(1) %data
  %square = fmul <2 x half> %pair, %pair
  %low = extractelement <2 x half> %square, i32 0
  %high = extractelement <2 x half> %square, i32 1
  %bigger = fcmp ogt half %low, %high
  %best = select i1 %bigger, half %low, half %high
  %x = fpext half %best to float
  %texel = call { float, float, float, float } @llvm.nvvm.tex.unified.2d.v4f32.f32(i64 %texture, float %x, float %x)
  %red = extractvalue { float, float, float, float } %texel, 0
  %wide = fpext float %red to double
  %old = atomicrmw fadd ptr %total, double %wide monotonic
  ret void
}

; needs sm_70 ptx63
define ptx_kernel void @handshake_COPY(ptr addrspace(1) %flag, ptr %data) {
entry:
  br label %wait
wait:
  call void @llvm.nvvm.nanosleep(i32 100)
  %seen = load atomic i32, ptr addrspace(1) %flag syncscope("device") acquire, align 4
  %ready = icmp ne i32 %seen, 0
  br i1 %ready, label %go, label %wait
go:
  %peers = call i32 @llvm.nvvm.match.any.sync.i32(i32 -1, i32 %seen)
  store atomic i32 %peers, ptr %data syncscope("block") release, align 4
  fence seq_cst
  %sum = call i32 asm "{ .reg .pred p; setp.ne.u32 p, $1, 0; @!p bra skip; add.u32 $0, $1, 1; skip: }", "=r,r"(i32 %peers)
  store i32 %sum, ptr addrspace(1) %flag
  ret void
}

; needs sm_80 ptx70
@stage_COPY = internal addrspace(3) global [1024 x i8] undef, align 128
define ptx_kernel void @multiply_COPY(ptr addrspace(1) %in, ptr addrspace(1) %out) "nvvm.reqntid"="32" {
  call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) @stage_COPY, ptr addrspace(1) %in)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 0)
  %rows = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) @stage_COPY)
  %a = extractvalue { i32, i32, i32, i32 } %rows, 0
  %b = extractvalue { i32, i32, i32, i32 } %rows, 1
  %c = extractvalue { i32, i32, i32, i32 } %rows, 2
  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k8.row.col.bf16(i32 %a, i32 %b, i32 %c, float 0.0, float 0.0, float 0.0, float 0.0)
  %first = extractvalue { float, float, float, float } %d, 0
  %short = fptrunc float %first to bfloat
  store bfloat %short, ptr addrspace(1) %out
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %a, i32 -1)
  store volatile i32 %sum, ptr addrspace(1) %in
  ret void
}

; needs sm_80 ptx74
define ptx_kernel void @stream_COPY(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %policy = call i64 asm "createpolicy.fractional.L2::evict_last.b64 $0, 1.0;", "=l"()
  %value = call i32 asm "ld.global.L1::evict_last.L2::cache_hint.b32 { $0 }, [ $1 + 0 ], $2;", "=r,l,l"(ptr addrspace(1) %in, i64 %policy)
  call void asm sideeffect "st.global.L1::evict_first.L2::cache_hint.b32 [ $0 + 0 ], { $1 }, $2;", "l,r,l"(ptr addrspace(1) %out, i32 %value, i64 %policy)
  call void asm sideeffect "st.global.cs.b32 [ $0 + 4 ], { $1 };", "l,r"(ptr addrspace(1) %out, i32 %value)
  ret void
}

; needs sm_90 ptx80
@barrier_COPY = internal addrspace(3) global i64 undef, align 8
define ptx_kernel void @cluster_COPY(ptr addrspace(1) %out, ptr addrspace(3) %tile) "nvvm.cluster_dim"="2,1,1" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @barrier_COPY, i32 %id)
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %elected = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %lane = extractvalue { i32, i1 } %elected, 0
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %out, ptr addrspace(3) %tile, i32 %lane, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  ret void
}

; needs sm_100a ptx86
define ptx_kernel void @tensor_COPY(ptr addrspace(3) %slot, ptr addrspace(6) %memory, ptr %out) {
  call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) %slot, i32 32)
  %row = call <4 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x4(ptr addrspace(6) %memory, i1 false)
  call void @llvm.nvvm.tcgen05.wait.ld()
  store <4 x i32> %row, ptr %out
  call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %memory, i32 32)
  ret void
}
