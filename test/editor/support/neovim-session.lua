-- Uses the language server on the open buffer, and prints what it gave as JSON.
local PATIENCE_MS = 30000

local function request(method, params)
  params.textDocument = vim.lsp.util.make_text_document_params()
  local _, answer = next(vim.lsp.buf_request_sync(0, method, params, PATIENCE_MS))
  return answer.result
end

assert(vim.wait(PATIENCE_MS, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostics came')
local diagnostic = vim.diagnostic.get(0)[1]
local place = { line = diagnostic.lnum, character = diagnostic.col }

local hover = request('textDocument/hover', { position = { line = 0, character = #'export UCX' } })
local completions = request('textDocument/completion', { position = { line = 1, character = #'mpirun -np 2 --ma' } })
local actions = request('textDocument/codeAction', {
  range = { start = place, ['end'] = place },
  context = { diagnostics = vim.lsp.diagnostic.get_line_diagnostics(0, diagnostic.lnum) },
})
vim.lsp.util.apply_workspace_edit(actions[1].edit, 'utf-16')

io.stdout:write(vim.fn.json_encode({
  diagnostic = diagnostic.message,
  hover = hover.contents.value,
  completions = vim.tbl_map(function(item) return item.label end, completions.items or completions),
  repaired = vim.fn.getline(1),
}))
