# The quick checks of .ci/run, with the tools that `packaging/launch.py setup` installs.
repos:
  - repo: local
    hooks:
      - {id: ruff, name: ruff, entry: ruff check --fix, language: system, types: [python], exclude: ^tests/data/}
      - {id: format, name: ruff format, entry: ruff format, language: system, types: [python], exclude: ^tests/data/}
      - {id: mypy, name: mypy, entry: mypy, language: system, types: [python], pass_filenames: false}
      - {id: imports, name: import-linter, entry: lint-imports, language: system, types: [python], pass_filenames: false}
