-- What a user of Neovim does, through Neovim's own client. Any release from 0.7 on will do.

local M = {}
local PATIENCE = 60000
local client, status

function M.start()
  vim.o.hidden = true
  client = vim.lsp.start_client({
    cmd = { vim.env.TDGEN, 'lsp', '--max-steps', '1000000000' },
    root_dir = vim.fn.getcwd(),
    on_exit = function(code) status = code end,
  })
  M.await('the server starts', function() return (vim.lsp.get_client_by_id(client) or {}).initialized end)
end

-- Returns the server's exit status.
function M.stop()
  vim.lsp.stop_client(client)
  M.await('the server ends', function() return status ~= nil end)
  return status
end

function M.await(what, has_happened)
  if not vim.wait(PATIENCE, has_happened, 10) then
    error('waited in vain until ' .. what .. '; the diagnostics are ' .. vim.inspect(vim.diagnostic.get()))
  end
end

function M.same(found, expected)
  assert(vim.deep_equal(found, expected), 'expected ' .. vim.inspect(expected) .. ', found ' .. vim.inspect(found))
end

function M.has(text, ...)
  for _, part in ipairs({ ... }) do
    assert(text:find(part, 1, true), 'expected `' .. part .. '` in\n' .. text)
  end
end

function M.open(name)
  vim.cmd('edit ' .. vim.fn.fnameescape(name))
  vim.lsp.buf_attach_client(0, client)
end

-- Puts the cursor at the start of the first `part`.
function M.go(part)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V\\C' .. part, 'cW') > 0, 'there is no `' .. part .. '`')
end

-- Adds lines, runs `inside` with the cursor just past their end, and takes them away.
function M.typing(lines, inside)
  local buffer, count = vim.api.nvim_get_current_buf(), vim.api.nvim_buf_line_count(0)
  vim.o.virtualedit = 'onemore'
  vim.api.nvim_buf_set_lines(buffer, count, count, true, lines)
  vim.api.nvim_win_set_cursor(0, { count + #lines, #lines[#lines] })
  inside(count)
  vim.api.nvim_buf_set_lines(buffer, count, -1, true, {})
  vim.api.nvim_set_current_buf(buffer)
end

-- Asks at the cursor, and returns the result and the error.
function M.try(method, more)
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local answers = assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE))
  return answers[client].result, answers[client].error or answers[client].err
end

function M.ask(method, more)
  local result, problem = M.try('textDocument/' .. method, more)
  assert(not problem, vim.inspect(problem))
  return result
end

function M.hover()
  return table.concat(vim.lsp.util.convert_input_to_markdown_lines(M.ask('hover').contents), '\n')
end

-- The values of `key` in a list, each between bars.
function M.column(list, key)
  return '|' .. table.concat(vim.tbl_map(function(item) return item[key] end, list), '|') .. '|'
end

-- Waits until the buffer, or all buffers, have this many diagnostics.
function M.diagnostics(count, buffer)
  M.await('there are ' .. count .. ' diagnostics', function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

-- Stops at the first step that fails, since the later ones start from what it leaves.
function M.run(steps)
  for _, step in ipairs(steps) do
    local has_passed, problem = xpcall(step[2], debug.traceback)
    if not has_passed then
      io.stderr:write(step[1], ': ', problem, '\n')
      vim.cmd('cquit')
    end
    io.stdout:write('  ', step[1], '\n')
  end
  vim.cmd('qall!')
end

return M
