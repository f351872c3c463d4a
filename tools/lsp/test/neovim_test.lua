-- Opens a file, breaks it, applies the fix that is offered, and sees the diagnostic clear.

local function await(what, condition)
  assert(vim.wait(20000, condition, 10), 'timed out waiting for ' .. what)
end

local function run()
  local root = vim.env.TEST_TMPDIR .. '/a project'
  vim.fn.mkdir(root, 'p')
  vim.fn.writefile({ '{}' }, root .. '/derivcheck.json')
  vim.fn.writefile({ 'func cube(_ x: Double) -> Double { x * x * x }' }, root .. '/original.swift')
  local lines = {
    'import _Differentiation',
    '@derivative(of: cube)',
    'func d🧊(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { fatalError() }',
  }
  vim.fn.writefile(lines, root .. '/derivative.swift')

  -- The set-up that docs/editors.md gives.
  vim.lsp.config('derivcheck', {
    cmd = { 'derivcheck', 'lsp' },
    filetypes = { 'swift' },
    root_markers = { 'Package.swift', 'derivcheck.json', '.git' },
  })
  vim.lsp.enable('derivcheck')

  vim.cmd('filetype on')
  vim.cmd.edit(vim.fn.fnameescape(root .. '/derivative.swift'))
  await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

  local column = lines[3]:find('Double) {', 1, true) - 1
  vim.api.nvim_buf_set_text(0, 2, column, 2, column + #'Double', { 'Float' })
  await('the diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
  local diagnostic = vim.diagnostic.get(0)[1]
  assert(diagnostic.code == 'pullback-type-mismatch' and diagnostic.lnum == 1, vim.inspect(diagnostic))

  vim.api.nvim_win_set_cursor(0, { 2, 0 })
  vim.lsp.buf.code_action({ context = { only = { 'quickfix' } }, apply = true })
  await('the diagnostic to clear', function() return #vim.diagnostic.get(0) == 0 end)
  assert(vim.deep_equal(vim.api.nvim_buf_get_lines(0, 0, -1, true), lines), 'the fix wrote other text')

  vim.api.nvim_win_set_cursor(0, { 2, 17 })
  vim.lsp.buf.definition()
  await('the original', function() return vim.fn.expand('%:t') == 'original.swift' end)
end

local ok, failure = pcall(run)
if not ok then io.stderr:write(failure, '\n') end
vim.cmd(ok and 'qall!' or 'cquit!')
