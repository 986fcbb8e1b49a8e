-- The only Luau that holds the host function. A config sees an allow-list of globals and the
-- frozen `niwa` table; everything it asks for crosses to the host as JSON and comes back as code.
local host = ...

-- No config file can have this name, as each one ends in `.luau`.
local PRELUDE = "[niwa]"
local MOST_DEPTH = 32
-- The first thing that the host answers. `wire.ts` has the same numbers.
local PLAIN, LITERAL, RESULT, RAISE, CALL_BACK, SKIPPED = 0, 1, 2, 3, 4, 5

-- The innermost line of the config that is running, as `file:line`.
local function where(): string
  for level = 2, math.huge do
    local file, line = debug.info(level, "sl")
    if file == nil then
      break
    elseif file ~= PRELUDE and file ~= "[C]" then
      return `{file}:{line}`
    end
  end
  return ""
end

-- Whether the config itself is waiting to catch an error here.
local function isCaught(): boolean
  for level = 2, math.huge do
    local running = debug.info(level, "f")
    if running == nil then
      break
    elseif (running == pcall or running == xpcall) and debug.info(level + 1, "s") ~= PRELUDE then
      return true
    end
  end
  return false
end

-- Values that stay on this side. The host knows them by their place in the list.
local held, heldCount = {}, 0
local function hold(value: any): number
  heldCount += 1
  held[heldCount] = value
  return heldCount
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\" }
local HEX = {}
for byte = 0, 255 do
  HEX[string.char(byte)] = string.format("%02x", byte)
  if byte < 32 then
    ESCAPES[string.char(byte)] = string.format("\\u%04x", byte)
  end
end

local function refuse(what: string): never
  error(`{where()}: {what}`, 0)
end

local function quote(text: string): string
  return '"' .. string.gsub(text, '[%z\1-\31"\\]', ESCAPES) .. '"'
end

-- For each table, the rank of each key among the fields of its constructor. `written-order.ts` puts
-- calls of these two functions into a config's text.
local ranksOf = setmetatable({}, { __mode = "k" })
-- The keys in brackets of the constructors that are being evaluated, each followed by its rank.
local bracketed = {}

local function rankKey(rank: number, key: any): any
  table.insert(bracketed, key or false)
  table.insert(bracketed, rank)
  return key
end

local function rankTable(value: any, ranks: { [any]: number }, brackets: number): any
  for _ = 1, brackets do
    local rank = table.remove(bracketed)
    ranks[table.remove(bracketed)] = rank
  end
  ranksOf[value] = ranks
  return value
end

local encode
-- What a call that failed gives, so that the config can go on to its next mistake.
local standIn

local function encodeTable(value: { [any]: any }, depth: number): string
  if depth > MOST_DEPTH then
    refuse(`a table contains itself or nests deeper than {MOST_DEPTH} levels, which is the limit`)
  end
  local named, positions, ranks = {}, 0, ranksOf[value]
  for key, item in next, value do
    if type(key) == "string" and utf8.len(key) then
      local rank = if ranks and ranks[key] then `,{ranks[key]}` else ""
      table.insert(named, `[{quote(key)},{encode(item, depth + 1)}{rank}]`)
    else
      positions += 1
    end
  end
  local items = table.create(positions)
  for position = 1, positions do
    local item = rawget(value, position)
    if item == nil then
      refuse("a table has a gap in its list, or a key that is neither text nor a position")
    end
    items[position] = encode(item, depth + 1)
  end
  return `\{"items":[{table.concat(items, ",")}],"named":[{table.concat(named, ",")}]}`
end

function encode(value: any, depth: number): string
  local kind = type(value)
  if kind == "string" then
    return if utf8.len(value) then quote(value) else `\{"hex":"{(string.gsub(value, ".", HEX))}"}`
  elseif value == standIn then
    return '{"standIn":true}'
  elseif kind == "table" then
    return encodeTable(value, depth)
  elseif kind == "function" then
    return `\{"callback":{hold(value)}}`
  elseif kind == "nil" then
    return "null"
  elseif kind == "number" and value - value ~= 0 then
    refuse(`a number must be finite, and this one is {value}`)
  elseif kind ~= "number" and kind ~= "boolean" then
    refuse(`a {kind} cannot be passed to niwa`)
  end
  return tostring(value)
end

local function payload(...: any): string
  local parts = { encode(where(), 0) }
  for index = 1, select("#", ...) do
    table.insert(parts, encode((select(index, ...)), 0))
  end
  return `[{table.concat(parts, ",")}]`
end

-- Gives an error a line if it has none. The host recognises its own errors by their text.
local function locate(problem: any): string
  if type(problem) ~= "string" then
    problem = `the config raised a {type(problem)} as an error, in place of a message`
  end
  local located = string.find(problem, "^[^\n]-%.luau:%d+: ") or where() == ""
  return if located then problem else `{where()}: {problem}`
end

local ask

local function sealed(members: { [any]: any }, index: (any, any) -> any): any
  return table.freeze(setmetatable(members, table.freeze({ __index = index })))
end

-- Reading a field is what makes the host do the work, so a result has none of its own.
local function result(id: number): any
  return sealed({}, function(_, name)
    return if type(name) == "string" then ask("field", id, name) else nil
  end)
end

local function native(id: number): any
  return function(...)
    return ask("native", id, ...)
  end
end

-- It passes for whatever a call may give: a result, a list of them, or a function.
standIn = table.freeze(setmetatable({}, table.freeze({
  __index = function(_, key)
    return if type(key) == "string" then ask("field", 0, key) else standIn
  end,
  __call = function()
    return standIn
  end,
  __iter = function()
    return next, {}
  end,
})))

-- What the host may see of a value that stays here. One that cannot cross shows as a function.
local function glimpse(value: any): any
  return if pcall(encode, value, 0) then value else glimpse
end

function ask(operation: string, ...: any): any
  local answer, value = host(operation, payload(...))
  while answer == CALL_BACK do
    local call = value(table.freeze, result, held, native)
    local ok, outcome = xpcall(call[1], locate, table.unpack(call, 2))
    answer, value = host("returned", payload(ok, hold(outcome), glimpse(outcome)))
  end
  if answer == PLAIN then
    return value
  elseif answer == RESULT then
    return result(value)
  elseif answer == LITERAL then
    return value(table.freeze, result, held, native)
  elseif answer == SKIPPED then
    return standIn
  end
  assert(answer == RAISE)
  -- Unless the config catches it, the host may note a mistake and carry on to find the next.
  return if ask("raising", value, isCaught()) then standIn else error(value, 0)
end

local GLOBALS = [[
  assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select
  setmetatable tonumber tostring type typeof unpack xpcall _VERSION
  bit32 buffer coroutine math string table utf8 vector
]]
local globals = { __niwa_key = rankKey, __niwa_table = rankTable }
for name in string.gmatch(GLOBALS, "%S+") do
  globals[name] = getfenv(0)[name]
end
local inheritGlobals = table.freeze({ __index = globals, __metatable = false })

local LOADING = {}
local modules = {}

local function loadModule(file: string): any
  if modules[file] == LOADING then
    refuse(`{file} requires itself, directly or through other modules`)
  elseif modules[file] == nil then
    modules[file] = LOADING
    local ok, value = xpcall(function()
      local chunk = ask("ranked source", file)
      -- A syntax error must be about the text as it was saved.
      if type(chunk) == "string" then
        chunk = ask("source", file)
      end
      if type(chunk) == "string" then
        error(chunk, 0)
      end
      return setfenv(chunk, setmetatable({}, inheritGlobals))()
    end, locate)
    if not ok then
      modules[file] = nil
      ask("unloaded")
      error(value, 0)
    end
    modules[file] = if value == nil then true else value
  end
  return modules[file]
end

-- One level of the API. A name that is not a call is a fact, or a slip that the host remembers.
local function namespace(path: string, shape: { [string]: any }): any
  local members = {}
  for name, member in shape do
    local full = path .. name
    members[name] = if member == true
      then function(...)
        return ask("call", full, ...)
      end
      else namespace(full .. ".", member)
  end
  if path == "" then
    function members.host()
      local file = ask("host")
      if file then
        loadModule(file)
      end
    end
  end
  return sealed(members, function(_, name)
    return if type(name) == "string" then ask("fact", path .. name) else nil
  end)
end

local niwa

function globals.require(name: any): any
  local file = ask("resolve", name)
  return if file then loadModule(file) else niwa
end

function globals.print(...: any)
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = tostring((select(index, ...)))
  end
  ask("print", table.concat(words, "\t"))
end

table.freeze(globals)

local function program()
  local ok, problem = xpcall(function()
    niwa = namespace("", ask("api", loadModule))
    for _, file in ask("compile") do
      local chunk = ask("source", file)
      if type(chunk) == "string" then
        ask("failed", chunk)
      end
    end
    loadModule("init.luau")
    ask("close")
  end, locate)
  if not ok then
    ask("failed", problem)
  end
end

return program, where
