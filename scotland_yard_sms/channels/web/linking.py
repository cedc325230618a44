"""Joins a script and the modules that it imports into one file, so that no bundler is needed.

Gzipped one by one, a seat's modules weigh 33 KB against 22, which would take a first load past its
60 KB. A saved replay must be one file too. Only the plain forms are understood:
`import { a, b } from "./c.js"`, `import "./c.js"`, and `export` before `const` or `function`.
"""

import re
from collections.abc import Callable

_IMPORT = re.compile(r'(?m)^import (?:(?P<names>\{[\w\s,]+\}) from )?"\./(?P<module>\w+\.js)";')
_EXPORT = re.compile(r"(?m)^export (?=(?:const|(?:async )?function) (\w+))")
_COMMENT_OR_INDENT = re.compile(r"(?ms)^ *(//[^\n]*\n|/\*\*.*?\*/\n?)|^ +")


def linked(script: str, read: Callable[[str], str]) -> str:
    """The script and its imports as one. Each module keeps its own scope, and runs once."""
    modules: dict[str, str] = {}

    def imported(found: re.Match[str]) -> str:
        add(found["module"])
        return f'const {found["names"]} = modules["{found["module"]}"];' if found["names"] else ""

    def add(name: str) -> None:
        if name in modules:
            return
        source = _IMPORT.sub(imported, read(name))
        exports, body = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
        if unknown := re.search(r"(?m)^(import|export)\b.*", body):
            raise ValueError(f"{name} cannot be linked: {unknown[0]}")
        body = _COMMENT_OR_INDENT.sub("", body)
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    add(script)
    return f'"use strict";\nconst modules = {{}};\n{"".join(modules.values())}'
