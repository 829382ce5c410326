"""Parse Python, and say why some text is not Python that this interpreter reads."""

from __future__ import annotations

import ast
import contextlib
import re
import symtable
import sys
import warnings

from .errors import FormError

_PARSER_LIMITS_DEPTH = sys.version_info >= (3, 11)
_PYTHON_2 = re.compile(
    r"""(?:^|[:;])\s*(?:print|exec)\s*(?:["']|\s[\w>\[{])
      | ^\s*raise\s+[\w.]+\s*,
      | ^\s*except\s+(?:[\w.]+|\(.*\))\s*,\s*[a-z_]\w*\s*:
      | [=(,+]\s*`[\w.]+` | \w\s*<>\s*\w | \bur["'] | \b\d+L\b | [=(,]\s*0[0-7]{3}\b | \blambda\s*\(""",
    re.VERBOSE,
)
# What the line of the error, and the parser's message, look like for syntax that a later version introduced.
_NEWER = (
    ((3, 11), r"^\s*except\s*\*", ""),
    ((3, 11), r"\w\[(?:[^\[\]()]*,\s*)?\*\w", "invalid syntax"),
    ((3, 12), r"^\s*type\s+\w+\s*(?:\[.*\])?\s*=", ""),
    ((3, 12), r"^\s*(?:async\s+def|def|class)\s+\w+\s*\[", ""),
    ((3, 12), r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{(?:(?!\1)[^{}])*\1(?:(?!\1).)*\1[^{}]*\}.*\1""", ""),
    ((3, 12), r"""\b[fF](["'])(?:(?!\1).)*\{\s*[fF]\1""", ""),
    ((3, 12), r"", "f-string expression part cannot include"),
    ((3, 13), r"^\s*(?:type|async\s+def|def|class)\s+\w+\s*\[[^\]]*=", ""),
    ((3, 14), r"""[=(,\s](?:t|rt|tr)["']""", "invalid syntax"),
    ((3, 14), r"^\s*except\s+[\w.]+(?:\s*,\s*[\w.]*[A-Z]\w*)+\s*:", ""),
)


class UnsupportedSyntax(FormError):
    """The code may well run, but cannot be read here."""


def parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # such as invalid escapes, which are the script's own business
            if not _PARSER_LIMITS_DEPTH and len(text) > 5000:
                with contextlib.suppress(SyntaxError):
                    symtable.symtable(text, "<source>", "exec")  # raises where `ast.parse` would overflow the stack
            return ast.parse(text)
    except SyntaxError as error:
        raise _explain(error, text) from None
    except (RecursionError, MemoryError):
        raise UnsupportedSyntax("the code is nested too deeply for Python's parser") from None
    except ValueError:
        raise FormError("the code holds characters that are not text") from None


def compile_error(text: str, *, is_cell: bool) -> str | None:
    """Why code cannot run. This finds more than parsing does, such as a `break` outside a loop."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_cell else 0
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(text, "<edited>", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return error.msg
    except (RecursionError, MemoryError, ValueError) as error:
        return str(error) or "too deeply nested"
    return None


def _explain(error: SyntaxError, text: str) -> FormError:
    lines = text.split("\n")
    line = lines[error.lineno - 1][:500] if error.lineno and error.lineno <= len(lines) else ""
    if error.msg.startswith("too many"):
        return UnsupportedSyntax(f"the code is nested too deeply for Python's parser ({error.msg})", error.lineno)
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return FormError("syntax error: an unresolved merge conflict", error.lineno)
    if line.lstrip().startswith("%%"):
        return FormError("syntax error: a cell magic works only at the top of a notebook cell", error.lineno)
    if line.lstrip().startswith(("!", "%")):
        return FormError("syntax error: magics and shell lines work only in notebooks", error.lineno)
    if error.msg.startswith("Missing parentheses in call") or _PYTHON_2.search(line):
        return FormError(f"this looks like Python 2, which is not supported ({error.msg})", error.lineno)
    for version, shape, message in reversed(_NEWER):
        if sys.version_info < version and message in error.msg and re.search(shape, line):
            needed, running = ("{}.{}".format(*numbers) for numbers in (version, sys.version_info))
            cause = f"this looks like Python {needed} syntax, newer than the Python {running} that runs torchmend"
            return UnsupportedSyntax(f"{cause}; install torchmend under Python {needed} or later", error.lineno)
    return FormError(f"syntax error: {error.msg}", error.lineno)
