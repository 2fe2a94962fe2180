std = "min"
max_line_length = 100
exclude_files = { ".venv", ".tools" }

-- What a strict game host leaves out, and what would make a result vary.
files["lua"] = {
  not_globals = {
    "_G", "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os",
    "package", "print", "math.random", "math.randomseed",
  },
}
files["python_ref"] = { std = "max" }
