"""Find the place for a change to a value: as near its cause as every reader of it allows."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..facts.library.devices import depends_on_gpu
from ..facts.model.trace import Call, blocks_since
from ..facts.model.values import SAME_OBJECT, Derivation, Kind, Value
from ..facts.program import Program
from ..facts.project.syntax import COMPREHENSIONS, ancestors, names_bound, names_read, parent_of, statement_of
from ..facts.queries.contexts import in_every_context, in_importing_scripts
from ..facts.tables import ops
from ..rewrite.edits import Edit, Fix, Wrap
from .copies import lost_write
from .readers import follows_into, is_a_key, is_indifferent, may_rightly_be_none
from .rebinding import rebinding


@dataclass(frozen=True)
class Spelling:
    template: str  # with HOLE for the value
    guard: str | None = None  # a condition to do it under; only a variable's binding can have one


class Change(ABC):
    """Something to be done to a value, such as a cast."""

    idempotent = False  # doing it twice is the same as doing it once
    copies = True  # its result has memory of its own
    keeps_keys = True  # it is as good as before for a position in a list, or a key of a dict

    @abstractmethod
    def is_needed(self, value: Value) -> bool:
        """Whether `value` is known to have the fault."""

    def is_harmless(self, value: Value) -> bool:
        """Whether the change would do nothing to `value`."""
        return False

    @abstractmethod
    def spell(self, value: Value) -> Spelling | None:
        """How to write the change at this value's place; None if it cannot be."""

    @abstractmethod
    def passes(self, child: Value) -> bool:
        """Whether changing the parent of `child` changes `child` in the same way."""

    def climbs(self, child: Value) -> bool:
        """Whether it is better made to the parent of `child`."""
        return self.passes(child)

    def tolerates(self, use: Call, value: Value) -> bool:
        """Whether a reader that has no fault is known to stay right when `value` is changed.

        Name those that do. Any other, such as one that prints or saves it, sends the edit towards the use.
        """
        return False

    def goes_unseen_by(self, use: Call, value: Value) -> bool:
        """Whether `use` asks only for something that the change leaves as it is."""
        return is_indifferent(use, value)

    def objection(self, value: Value) -> str | None:
        """Why the change would give a wrong result at this value, whoever else reads it. A message can quote it."""
        return None

    def doubt(self, value: Value) -> str | None:
        """Why the author may have meant the change for another place than this value. That makes the fix unsafe."""
        return None

    def breaks_an_option(self, program: Program, value: Value) -> bool:
        """Whether `value` is right as it is in another configuration than the one that has the fault."""
        return False

    def entails(self, fault: Fault) -> Sequence[Fault]:
        """The faults that mending this one would bring in, which must be mended with it."""
        return ()

    def edits(self, site: Site) -> Sequence[Edit] | None:
        """Neater edits than wrapping the expression, if there are any."""
        return None

    def leftovers(self, program: Program, site: Site) -> Sequence[Edit]:
        """Edits that remove the author's own, ineffective, attempt at the change."""
        return ()


@dataclass(frozen=True)
class Fault:
    """`call` cannot take `value` as it is."""

    call: Call
    value: Value
    change: Change


@dataclass(frozen=True)
class Site:
    value: Value
    spelling: Spelling
    change: Change


@dataclass
class Remedy:
    """Faults that one edit, or a few that belong together, will mend. With no sites, no place suits every reader."""

    faults: list[Fault] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    leftovers: list[Edit] = field(default_factory=list)
    entailed: list[Site] = field(default_factory=list)  # of the faults that it would otherwise bring in

    @property
    def values(self) -> list[Value]:
        """What to name in a message. The first is where to report it."""
        return [site.value for site in self.sites] or [self.faults[0].value.written]

    @property
    def why_not(self) -> str:
        """The end of a message for a remedy with no safe fix, if its change can say more."""
        objections = (fault.change.objection(fault.value) for fault in self.faults)
        reasons = (site.change.doubt(site.value) for site in self.sites) if self.sites else objections
        return next((f"; {reason}" for reason in reasons if reason), "")

    def fix(self, *, is_safe: bool = True) -> Fix | None:
        if not self.sites:
            return None
        return Fix(tuple(self.edits()), is_safe and not self.why_not, prevents_a_broadcast=bool(self.entailed))

    def edits(self) -> list[Edit]:
        edits: list[Edit] = []
        bindings: dict[tuple[ast.stmt, str | None], list[Site]] = {}
        for site in {site.value.node: site for site in (*self.entailed, *self.sites)}.values():
            value = site.value
            if is_binding(value):
                bindings.setdefault((statement_of(value.source, value.node), site.spelling.guard), []).append(site)
            else:
                edits += site.change.edits(site) or [Wrap(value.source, value.node, site.spelling.template)]
        for (statement, guard), sites in bindings.items():
            source = sites[0].value.source
            changes = [(source.segment(site.value.node), site.spelling.template) for site in sites]
            edits.append(rebinding(source, statement, changes, guard))
        return [*edits, *dict.fromkeys(self.leftovers)]


def is_binding(value: Value) -> bool:
    return isinstance(getattr(value.node, "ctx", None), ast.Store)


def remedies(program: Program, faults: Sequence[Fault]) -> list[Remedy]:
    """Place every fault, and gather those whose places share a statement."""
    entailed = {fault: fault.change.entails(fault) for fault in faults}
    everything = [*faults, *(other for others in entailed.values() for other in others)]
    placer = _Placer(program, everything)
    placed = {fault: placer.place(fault.value, fault) or [] for fault in everything}
    placed |= {fault: [] for fault, others in entailed.items() if not all(placed[other] for other in others)}
    # A change made upstream for one fault must not be made again downstream for another.
    covered_by = {
        later.node: site
        for sites in placed.values()
        for site in sites
        for value in program.values_at(site.value.node)
        for later in value.downstream(site.change.passes)
        if later.is_written and later.node is not site.value.node
    }
    found: dict[object, Remedy] = {}
    placed = {fault: [covered_by.get(site.value.node, site) for site in sites] for fault, sites in placed.items()}
    for fault in faults:
        sites = placed[fault]
        key = tuple(statement_of(site.value.source, site.value.node) for site in sites) or fault.call.node
        remedy = found.setdefault(key, Remedy())
        remedy.faults.append(fault)
        remedy.entailed += [site for other in entailed[fault] if sites for site in placed[other]]
        remedy.sites += [site for site in sites if all(site.value.node is not s.value.node for s in remedy.sites)]
        remedy.sites.sort(key=lambda site: (site.value.node.lineno, site.value.node.col_offset))
    for remedy in found.values():
        remedy.leftovers += [edit for site in remedy.sites for edit in site.change.leftovers(program, site)]
    return list(found.values())


class _Placer:
    def __init__(self, program: Program, faults: Sequence[Fault]) -> None:
        self.program = program
        # One that objects to the change must not get it by way of another's edit.
        willing = (fault for fault in faults if not fault.change.objection(fault.value))
        self.wanted = {(_callee(fault.call), value) for fault in willing for value in fault.value.upstream(_is_alias)}

    def place(self, value: Value, fault: Fault) -> list[Site] | None:
        """Where it has the fault only on some paths, each of those gets a site of its own."""
        change = fault.change
        chain = [value]
        while (
            chain[-1].parents
            and chain[-1].derivation not in (Derivation.JOIN, Derivation.CARRY)
            and change.climbs(chain[-1])
        ):
            if self.program.edits_at_the_use and self._spelling_at(chain[-1], fault) is not None:
                break
            chain.append(chain[-1].parents[0])
        top = chain[-1]
        if not change.idempotent and top.derivation is Derivation.CARRY:
            return None
        if not change.idempotent and top.derivation is Derivation.JOIN and not all(map(change.is_needed, top.parents)):
            branches = [self.place(parent, fault) for parent in top.parents if change.is_needed(parent)]
            return ([site for sites in branches for site in sites or ()] if all(branches) else None) or None
        best: Site | None = None
        for candidate in (one for one in reversed(chain) if one.is_written):
            # Within one expression, the end reads best: `x[i].view(-1).float()`.
            if best is not None and not _encloses(candidate, best.value):
                break
            if (spelling := self._spelling_at(candidate, fault)) is not None:
                best = Site(candidate, spelling, change)
        return [best] if best else None

    def _spelling_at(self, value: Value, fault: Fault) -> Spelling | None:
        change = fault.change
        if not value.is_written or not change.is_needed(value) or not _is_editable(value, fault):
            return None
        spelling = change.spell(value)
        if spelling is None or (spelling.guard is not None and not is_binding(value)):
            return None
        if value.frame and not self.program.saw_every_call_of(value.frame.node) and not change.idempotent:
            return None
        contexts = in_every_context(self.program, value)
        if contexts is None or not all(self._suits(twin, change) for twin in contexts):
            return None
        if any(map(may_rightly_be_none, contexts)):
            return None
        if not all(self._suits_importer(twin, fault) for twin in in_importing_scripts(self.program, value)):
            return None
        changed = [twin for twin in contexts if not change.is_harmless(twin)]
        if change.breaks_an_option(self.program, value) or (
            change.copies and any(lost_write(one, [one], one.time) for one in changed)
        ):
            return None
        if any(map(change.objection, changed)):
            return None
        here = self.program.values_at(value.node)
        return spelling if all(change.is_harmless(twin) or change.spell(twin) == spelling for twin in here) else None

    def _suits(self, twin: Value, change: Change) -> bool:
        return change.is_harmless(twin) or (change.is_needed(twin) and self._readers_agree(twin, change))

    def _suits_importer(self, twin: Value, fault: Fault) -> bool:
        """Another script may have the same fault, at the same call."""
        change = fault.change
        if change.is_harmless(twin) or (twin.dtype is None and twin.shape is None):
            return True
        return change.is_needed(twin) and readers_agree(twin, change, lambda use, _: use.node is fault.call.node)

    def _readers_agree(self, value: Value, change: Change) -> bool:
        return readers_agree(value, change, lambda use, read: (_callee(use), read) in self.wanted)


def readers_agree(value: Value, change: Change, wants: Callable[[Call, Value], bool]) -> bool:
    """Whether everything that reads `value`, however indirectly, either wants the change or is as right with it."""

    def passes(child: Value) -> bool:
        return child.derivation in SAME_OBJECT or change.passes(child)

    reads = list(value.downstream(passes))
    return (change.keeps_keys or not any(map(is_a_key, reads))) and all(
        wants(use, read)
        or follows_into(use, read, passes)
        or change.goes_unseen_by(use, read)
        or change.tolerates(use, read)
        for read in reads
        for use in read.uses
    )


def _callee(call: Call) -> tuple[ast.AST, str]:
    """Where a line calls one of several things, such as a loss from a table, only one of them may have the fault."""
    is_one_of_several = call.block is not None and call.block.kind == "branch" and call.block.node is call.node
    return call.node, call.name if is_one_of_several else ""


def _encloses(outer: Value, inner: Value) -> bool:
    return outer.frame is inner.frame and outer.node in ancestors(inner.source, inner.node)


def _is_alias(value: Value) -> bool:
    return value.derivation is Derivation.ALIAS and not value.is_written


def _is_editable(value: Value, fault: Fault) -> bool:
    node, source = value.node, value.source
    if value.derivation is Derivation.SPREAD or value.kind not in (
        Kind.TENSOR,
        Kind.UNKNOWN,
        Kind.ARRAY,
        Kind.SERIES,
        Kind.FRAME,
    ):
        return False
    statement = statement_of(source, node)
    if isinstance(statement, ast.Expr) and value.call is not None and ops.mutates(value.call.op):
        return False  # After `x.mul_(2)`, the name still holds the tensor itself.
    if is_binding(value):
        in_comprehension = any(isinstance(above, COMPREHENSIONS) for above in ancestors(source, node))
        is_plain = isinstance(statement, (ast.For, ast.Assign)) and not isinstance(
            parent_of(source, node), ast.NamedExpr
        )
        if in_comprehension or not is_plain or not isinstance(node, ast.Name):
            return False
    # An edit under `if cuda:` would leave the fault in place on a machine without one.
    branches = (block for block in blocks_since(value.block, fault.call.block) if block.kind == "branch")
    if any(block.subject is not None and depends_on_gpu(block.subject) for block in branches):
        return False
    return fault.change.idempotent or not any(_reads_own_result(value, statement))


def _reads_own_result(value: Value, statement: ast.stmt) -> Iterator[bool]:
    """In a notebook, `x = f(x)` is done again when its cell is, unless the cell also makes `x`."""
    source, frame = value.source, value.frame
    if source.is_notebook and frame is not None and frame.node is source.tree and not isinstance(statement, ast.For):
        cell = source.cell_of(statement.lineno)
        for name in names_bound([statement]) & names_read(statement):
            earlier = [bound for bound in frame.history.get(name, ()) if bound.time < value.time and bound.is_written]
            yield not any(
                source.cell_of(bound.node.lineno) == cell and bound.node.lineno < statement.lineno for bound in earlier
            )
