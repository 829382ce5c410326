"""What an earlier test of a setting says of a later one."""

from __future__ import annotations

import ast

from ..model.machine import Machine
from ..model.objects import made_by
from ..model.trace import Block, blocks_around
from ..model.values import Derivation, Kind, Value


def settled_by_branch(m: Machine, option: Value, word: Value) -> bool | None:
    """Whether `option == "word"`, inside a branch that has compared the same option with a word."""
    if word.kind is not Kind.STR or not word.is_constant or option.is_constant:
        return None
    # A string that a loop changes is no longer an alias. Of an unknown value, only the text can tell.
    is_fixed = isinstance(option.expression, ast.Attribute) and option.expression.attr not in m.reassigned
    for block in blocks_around(m.block):
        if block.kind == "loop" and option.kind is not Kind.STR and not is_fixed:
            break
        match block.node, block.subject, block.frame.statement:
            case (
                (ast.If(test=ast.Compare(ops=[ast.Eq()])) as branch),
                Value(parents=(asked, Value(kind=Kind.STR, is_constant=True) as other)),
                ast.stmt(lineno=line),
            ) if line <= (branch.end_lineno or 0) and _first_alias(asked) is _first_alias(option):
                if block.taken or other.constant == word.constant:
                    return block.taken and other.constant == word.constant
    return None


def _first_alias(value: Value) -> Value:
    while value.derivation is Derivation.ALIAS and len(value.parents) == 1:
        value = value.parents[0]
    return value


def _question(m: Machine, block: Block) -> tuple[Value, object] | None:
    """The setting and the word of a branch on `setting == "word"`, or on `setting == Choices.WORD`."""
    match block.node, block.subject:
        case (
            ast.If(test=ast.Compare(ops=[ast.Eq()], left=left))
            | ast.IfExp(test=ast.Compare(ops=[ast.Eq()], left=left)),
            Value(parents=(asked, Value(kind=Kind.STR, is_constant=True) as word)),
        ) if block.kind == "branch" and getattr(left, "attr", None) not in m.reassigned:
            return _first_alias(asked), word.constant
        case (
            ast.If(test=ast.Compare(left, [ast.Eq()], [ast.Attribute(ast.Name(owner), member)])),
            Value(parents=(asked, word)),
        ) if _is_member(word) and getattr(left, "attr", None) not in m.reassigned:
            return _first_alias(asked), (owner, member)
    return None


def _is_member(word: Value) -> bool:
    """Whether it is read off a class, as an enum's members are."""
    owner = word.expression.value if isinstance(word.expression, ast.Attribute) else None
    variables = word.frame.visible(word.time) if word.frame else {}
    return isinstance(owner, ast.Name) and variables.get(owner.id, word).kind in (Kind.CLASS, Kind.LIBRARY)


def _answers(m: Machine, block: Block | None) -> list[tuple[Value, object, bool]]:
    return [(*asked, around.taken) for around in blocks_around(block) if (asked := _question(m, around))]


def is_ruled_out(m: Machine, option: Value) -> bool:
    """Whether this object was made under one value of a setting, and this point is reached under another."""
    made = made_by(option)
    return any(
        setting is same and (holds != now if word == other else holds and now)
        for setting, word, holds in _answers(m, made.block if made else None)
        for same, other, now in _answers(m, m.block)
    )
