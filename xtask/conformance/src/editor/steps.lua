-- One session on the NVPTX spec, mostly in files that are not its root.

local editor = dofile('driver.lua')
local ask, go, has, same, typing = editor.ask, editor.go, editor.has, editor.same, editor.typing

local function offered(line)
  local labels
  typing({ line }, function() labels = editor.column(ask('completion').items, 'label') end)
  return labels
end

local function jump()
  local before = vim.api.nvim_get_current_buf()
  vim.lsp.buf.definition()
  editor.await('the cursor is in another file', function() return vim.api.nvim_get_current_buf() ~= before end)
  return vim.api.nvim_buf_get_name(0), vim.api.nvim_get_current_line()
end

editor.run({
  { 'hover on an instruction, a node and an intrinsic', function()
    editor.start()
    editor.open('spec/instructions/atomics.td')
    go('Atom :')
    has(editor.hover(), 'def Atom', 'In Rust: `modifiers::Atom`', 'a compare-and-swap has no cache policy')
    go('AtomAddress :')
    has(editor.hover(), 'ptxas crashes if')
    editor.open('spec/nodes/calls.td')
    go('def ')
    has(editor.hover(), 'In Rust: `nodes::Node::', 'string Opcode = "NVPTXISD::')
    editor.open('spec/intrinsics/barriers.td')
    go('int_nvvm_bar_warp_sync')
    has(editor.hover(), 'In Rust: `intrinsics::Intrinsic::', 'llvm.nvvm.bar.warp.sync', 'Family = Barriers;  // set at barriers.td:')
    same(vim.diagnostic.get(), {})
  end },

  { 'hover on a defm and a loop', function()
    go('defm int_nvvm_barrier_cta_sync')
    has(editor.hover(), 'Makes 4 defs', 'int_nvvm_barrier_cta_sync_aligned_count')
    go('foreach step')
    has(editor.hover(), 'Makes 4 defs', 'int_nvvm_barrier_cluster_wait_aligned')
  end },

  { 'definition, in the spec and in the prelude', function()
    go('Collective<')
    local file, line = jump()
    has(file, '/spec/intrinsics/common/')
    has(line, 'class Collective')
    editor.open('spec/intrinsics/barriers.td')
    go('MultipleOf<')
    file, line = jump()
    has(file, '/tdgen/prelude-')
    has(line, 'class MultipleOf')
    editor.open('spec/intrinsics/barriers.td')
  end },

  { 'references and symbols', function()
    go('ThreadsInWarps')
    local uses = ask('references', { context = { includeDeclaration = true } })
    local lines = editor.column(vim.lsp.util.locations_to_items(uses, 'utf-16'), 'text')
    has(lines, '|def ThreadsInWarps', 'let Rules = [BarrierId, ThreadsInWarps,|')
    has(editor.column(ask('documentSymbol'), 'name'), '|Barriers|', '|BarrierCall|CtaBarrier|')
    local found = editor.try('workspace/symbol', { query = 'cta_red_popc' })
    has(editor.column(found, 'name'), '|int_nvvm_barrier_cta_red_popc_aligned_all|')
  end },

  { 'completion and template arguments in half-typed statements', function()
    has(offered('def int_nvvm_new : Coll'), '|Collective|')
    local families = offered('def int_nvvm_new : Collective<[], []> { let Family = ')
    has(families, '|Barriers|')
    assert(not families:find('|BarrierId|'), families)
    has(offered('def int_nvvm_new : Collective<[], []> { let '), '|OperandNames|', '|Rules|')
    has(offered('defvar new = !'), '|!foreach|', '|!cond|')
    has(offered('include "intrinsics/'), '|common/|', '|warp.td|')
    typing({ 'defm int_nvvm_new : CtaBarrier<[I1], ' }, function()
      local help = ask('signatureHelp')
      same(help.signatures[1].parameters[help.activeParameter + 1].label, 'list<LLVMType> predicate = []')
    end)
  end },

  { 'errors in unsaved text, and the rest of the spec meanwhile', function()
    typing({ 'def : ;', 'let Family = Barriers in', '/* é😀 */ def int_nvvm_new : Colective<[], []>;' }, function(first)
      local unknown = editor.diagnostics(2)[2]
      same({ unknown.lnum, unknown.col }, { first + 2, #'/* é😀 */ def int_nvvm_new : ' })
      has(unknown.message, 'unknown class `Colective`')
      local range = vim.lsp.util.make_range_params(0, 'utf-16').range
      local fix = ask('codeAction', { range = range, context = { diagnostics = {} } })[1]
      vim.lsp.util.apply_workspace_edit(fix.edit, 'utf-16')
      same(vim.api.nvim_get_current_line(), '/* é😀 */ def int_nvvm_new : Collective<[], []>;')
      editor.diagnostics(1)
      go('int_nvvm_new')
      has(editor.hover(), 'def int_nvvm_new : ', 'Collective')
      has(editor.column(ask('documentSymbol'), 'name'), '|CtaBarrier|', '|int_nvvm_new|')
      go('Collective<[], []>;')
      has(select(2, jump()), 'class Collective')
    end)
    editor.diagnostics(0)
  end },

  { "a back end's error", function()
    typing({ 'def int_nvvm_new : Collective<[], []> { let Family = Barriers; let Rules = [BarrierId]; }' }, function(first)
      local problem = editor.diagnostics(1, 0)[1]
      same({ problem.lnum, problem.severity }, { first, vim.diagnostic.severity.ERROR })
      has(problem.message, 'operand')
    end)
    editor.diagnostics(0)
  end },

  { 'rename across files, and its refusal of a pasted name', function()
    go('int_nvvm_barrier_cta_sync')
    has(select(2, editor.try('textDocument/rename', { newName = 'other' })).message, 'pasting')
    go('Collective<')
    local edit = ask('rename', { newName = 'Joint' })
    vim.lsp.util.apply_workspace_edit(edit, 'utf-16')
    vim.cmd('silent wall')
    assert(vim.tbl_count(edit.changes) > 2)
    for _, file in ipairs(vim.fn.glob('spec/**/*.td', false, true)) do
      assert(not table.concat(vim.fn.readfile(file), '\n'):find('[ :]Collective<'), file)
    end
    go('int_nvvm_bar_warp_sync')
    has(editor.hover(), 'Joint', 'In Rust')
    editor.diagnostics(0)
  end },

  { 'formatting', function()
    editor.open('spec/instructions/atomics.td')
    local options = { options = { tabSize = 8, insertSpaces = false } }
    typing({ 'class New<int n>{', 'int N=!add( n,1 ) ;', '}' }, function(first)
      local edits = ask('formatting', options)
      vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), 'utf-16')
      same(vim.api.nvim_buf_get_lines(0, first, -1, true), { 'class New<int n> {', '  int N = !add(n, 1);', '}' })
    end)
    typing({ 'def   new :' }, function() same(ask('formatting', options), nil) end)
  end },

  { 'a file that is deleted, and comes back', function()
    editor.open('spec/nodes.td')
    assert(os.rename('spec/nodes/memory.td', 'memory.away'))
    has(editor.diagnostics(1, 0)[1].message, 'cannot find include file `nodes/memory.td`')
    assert(os.rename('memory.away', 'spec/nodes/memory.td'))
    editor.diagnostics(0)
  end },

  { 'a runaway spec, which the next edit cancels', function()
    local loops = 'foreach a = !range(9999) in foreach b = !range(9999) in foreach c = !range(9999) in'
    typing({ loops, 'if !lt(!add(a, b, c), 0) then def;' }, function()
      go('FixedTypes')
      has(editor.hover(), 'A profile in which every type is fixed.')
    end)
    typing({ 'def : Missing;' }, function() editor.diagnostics(1) end)
  end },

  { 'shutdown', function() same(editor.stop(), 0) end },
})
