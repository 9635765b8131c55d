"""The few generic operations that servers compose. The plugin knows nothing of tools."""

from collections.abc import Callable
from itertools import islice, repeat
from typing import Any

import unreal

from .call import Call
from .journal import Step, journal
from .liveness import HARMLESS, Liveness, can_die, parts_in
from .optional import losses
from .script import run_script
from .transaction import RecordLost, Transaction, end, open_scopes
from .travel import Travel, newest_note
from .values import Codec, properties_of, xyz

MOST_KEPT = 16
# A longer list is a whole level's, of which an edit touches few.
MOST_PROVEN = 10_000
# The operations that destroy nothing, and the two that go by their member.
KEEP_PROOF = {"get", "list", "pick", "size", "read", "vectors", "properties", "liveness", "begin", "call", "map"}
# Objects that outlive their call, such as the promise of a tool that takes minutes. For the game thread alone.
kept: dict[str, Any] = {}


def is_each(operand: Any) -> bool:
    return isinstance(operand, dict) and "each" in operand


class Results(dict[int, Any]):
    """What depends on a failed operation fails for the same reason."""

    def __init__(self) -> None:
        super().__init__({0: unreal})
        self.failures: dict[int, Exception] = {}

    def __missing__(self, number: int) -> Any:
        raise self.failures.get(number) or KeyError(number)


class Operations:
    """Runs one call's requests. The result of each operation stays here, under that operation's number."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.results = Results()
        self.codec = Codec(self.results)
        self.transaction: Transaction | None = None
        # Calling a destroyed object crashes the editor. Until something may have destroyed one, checking is waste.
        self.wary = False
        self.liveness = Liveness()
        # By id, the objects that have answered since anything could destroy one. Held, so that no id is reused.
        self.proven: dict[int, Any] = {}
        self.table: dict[str, Callable[..., Any]] = {
            "get": self.get,
            "call": self.invoke,
            "map": self.map,
            "list": lambda items: list(self.codec.decode(items) or ()),
            "pick": self.pick,
            "size": lambda target: len(self.results[target]),
            "read": lambda target: self.codec.encode(self.results[target]),
            "vectors": lambda target: [part for vector in self.results[target] for part in xyz(vector)],
            "properties": lambda target: properties_of(self.results[target]),
            "keep": self.keep,
            "kept": lambda key: kept[key],
            "script": self.script,
            "newest_step": newest_note,
            "travel": self.travel,
            "liveness": Liveness,
            "begin": self.begin,
            "commit": self.commit,
            "forget": self.forget,
            "rollback": self.rollback,
        }

    def run(self, first: int, operations: list[list[Any]]) -> dict[str, Any]:
        """An operation is [flags, name, *arguments]. Flag 1 sends its result back; flag 2 lets it fail."""
        results, table, check = self.results, self.table, self.call.check
        values: list[Any] = []
        errors: list[list[Any]] = []
        losses.clear()
        self.liveness = Liveness()
        for number, (flags, name, *arguments) in enumerate(operations, first):
            check()
            try:
                if name not in KEEP_PROOF:
                    self.proven.clear()
                result = results[number] = table[name](*arguments)
                if flags & 1:
                    values.append(result if name in ("read", "properties", "script") else self.codec.encode(result))
            except Exception as error:
                results.failures[number] = error.with_traceback(None)
                errors.append([number, type(error).__name__, str(error)])
                if not flags & 2:
                    break
        return {"values": values, "errors": errors, "types": self.codec.new_types(), "losses": dict(losses)}

    def alive(self, value: Any) -> Any:
        if self.wary and id(value) not in self.proven and can_die(type(value)) and not self.liveness.is_valid(value):
            # The object may be newer than our cached list of the level's actors.
            self.liveness = Liveness()
            if not self.liveness.is_valid(value):
                raise ReferenceError("the object no longer exists")
        return value

    def get(self, target: int, name: str) -> Any:
        return getattr(self.alive(self.results[target]), name)

    def invoke(self, target: int, name: str, arguments: list[Any], keywords: dict[str, Any] | None = None) -> Any:
        decode = self.codec.decode
        named = {key: decode(value) for key, value in keywords.items()} if keywords else {}
        member = self.get(target, name)
        if not HARMLESS.fullmatch(name):
            self.proven.clear()
        return member(*map(decode, arguments), **named)

    def map(
        self, target: dict[str, int], name: str, arguments: list[Any] | None, keywords: dict[str, Any] | None = None
    ) -> list[Any]:
        """Gets or calls a member once per item. Operands tagged `each` run in step; None gives None."""
        harmless = arguments is None or HARMLESS.fullmatch(name)
        if not harmless:
            self.proven.clear()
        results = self.apply_to_each(target, name, arguments, keywords)
        # A move rebuilds an actor's parts, but the actor itself stays.
        survivors = target if harmless else arguments[0] if arguments and name == "set_actor_transform" else None
        if survivors and is_each(survivors) and len(results) <= MOST_PROVEN:
            existing = [*islice(self.results[survivors["each"]], len(results)), *parts_in(name, results)]
            self.proven.update(zip(map(id, existing), existing, strict=True))
        return results

    def apply_to_each(
        self, target: dict[str, int], name: str, arguments: list[Any] | None, keywords: dict[str, Any] | None
    ) -> list[Any]:
        def column(operand: Any) -> Any:
            return self.results[operand["each"]] if is_each(operand) else repeat(self.codec.decode(operand))

        stepped = [] if arguments is None else [*arguments, *(keywords or {}).values()]
        if not any(map(is_each, (target, *stepped))):
            raise ValueError("a map with no operand tagged each would never end")
        owners = map(self.alive, column(target)) if self.wary else column(target)
        if arguments is None:
            return [None if owner is None else getattr(owner, name) for owner in owners]
        if not arguments and not keywords:
            return [None if owner is None else getattr(owner, name)() for owner in owners]
        named, count = keywords or {}, len(arguments)
        rows = zip(owners, *map(column, (*arguments, *named.values())), strict=False)
        return [
            None if owner is None else getattr(owner, name)(*row[:count], **dict(zip(named, row[count:], strict=True)))
            for owner, *row in rows
        ]

    def pick(self, target: int, indices: list[int]) -> list[Any]:
        items = self.results[target]
        return [items[index] for index in indices]

    def keep(self, key: str, target: int) -> None:
        kept[key] = self.results[target]
        if len(kept) > MOST_KEPT:
            del kept[next(iter(kept))]

    def script(self, code: str, copies_file: str | None = None) -> dict[str, Any]:
        self.wary = True
        before = open_scopes()
        try:
            return run_script(self.call, code, copies_file)
        finally:
            # A scope that a script leaves open would block every later edit, the user's too.
            for _ in range(open_scopes() - before):
                end()

    def travel(self, back: bool, force: bool) -> str:
        self.call.check(thorough=True)
        self.wary = True
        report = Travel(back, force).run()
        # Should the reply be lost, the server must still finish the step.
        count, _ = self.call.outcome.get("travelled", (0, ""))
        self.call.outcome["travelled"] = (count + 1, report)
        return report

    def begin(self, title: str) -> None:
        self.wary = True
        self.transaction = Transaction(title)

    def commit(self, always_a_step: bool, step_id: str = "", note: str | None = None) -> None:
        self.call.check(thorough=True)
        transaction, self.transaction = self.transaction, None
        if transaction:
            if not transaction.commit(always_a_step, journal.step(step_id, note) if step_id else Step()):
                self.call.outcome["rollback"] = "lost"
                raise RecordLost
            self.call.outcome["commits"] += 1

    def forget(self) -> None:
        transaction, self.transaction = self.transaction, None
        if transaction:
            transaction.forget()

    def rollback(self) -> str | None:
        transaction, self.transaction = self.transaction, None
        if transaction:
            self.call.outcome["rollback"] = "lost"
            self.call.outcome["rollback"] = transaction.roll_back()
        return self.call.outcome["rollback"]

    def release(self) -> None:
        """A transaction never spans two ticks."""
        self.wary = True
        self.proven.clear()
        self.rollback()
