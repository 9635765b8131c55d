"""Names, texts, enums and delegates."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from engine.runtime import fatal

from unreal._reflection import Reflected, _WrapperBase, refuse

NAME_SIZE = 1024
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def quoted(text: str) -> str:
    """A string as exported text holds it."""
    return f'"{text.translate(ESCAPES)}"'


class Name(_WrapperBase):
    __slots__ = ("_key", "_text")

    def __init__(self, value: Name | str = "None") -> None:
        if not isinstance(value, str | Name):
            raise refuse(value, "Name")
        text = str(value)
        if len(text) >= NAME_SIZE:
            fatal(f"a Name cannot hold {len(text)} characters")
        self._key = text.lower() or "none"
        self._text = "None" if self._key == "none" else text

    @classmethod
    def _nativize(cls, value: Any) -> Name:
        return value if type(value) is Name else Name(value)

    @classmethod
    def _zero(cls) -> Name:
        return NONE

    def is_none(self) -> bool:
        return self._key == "none"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Name) and self._key == (str(other).lower() or "none")

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f'Name("{self._text}")'


NONE = Name()


class Text(_WrapperBase):
    __slots__ = ("_text",)

    def __init__(self, value: Text | str = "") -> None:
        if not isinstance(value, str | Text):
            raise refuse(value, "Text")
        self._text = str(value)

    @classmethod
    def _nativize(cls, value: Any) -> Text:
        return Text(value)

    @classmethod
    def _zero(cls) -> Text:
        return Text()

    def is_empty(self) -> bool:
        return not self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Text) and self._text == str(other)

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f'Text("{self._text}")'


class _EnumType(Reflected):
    """Turns the numbers in an enum's body into its members."""

    def __init__(cls, name: str, bases: tuple[type, ...], names: dict[str, Any]) -> None:
        super().__init__(name, bases, names)
        cls._members: list[Any] = []
        for key in filter(str.isupper, names):
            member: Any = object.__new__(cls)  # pyright: ignore[reportArgumentType]
            member._name, member._value = key, names[key]
            cls._members.append(member)
            setattr(cls, key, member)

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._members)

    def __len__(cls) -> int:
        return len(cls._members)


class EnumBase(_WrapperBase, metaclass=_EnumType):
    __slots__ = ("_name", "_value")
    _name: str
    _value: int

    def __init__(self) -> None:
        raise Exception(f"{type(self).__name__}: Cannot create instances of enum types")

    @classmethod
    def _nativize(cls, value: Any) -> Self:
        if not isinstance(value, cls):
            raise refuse(value, cls.__name__)
        return value

    @classmethod
    def _zero(cls) -> Self:
        return cls._members[0]

    @property
    def name(self) -> str:
        return self._name

    @property
    def value(self) -> int:
        return self._value

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name}: {self._value}>"


class EditorPropertyValueState(EnumBase):
    DEFAULT: Any = 0
    OVERRIDDEN: Any = 1
    NOT_FOUND: Any = 2
    ACCESS_DENIED: Any = 3


class PropertyAccessChangeNotifyMode(EnumBase):
    DEFAULT: Any = 0
    NEVER: Any = 1
    ALWAYS: Any = 2


class MulticastDelegateBase(_WrapperBase):
    @classmethod
    def _nativize(cls, value: Any) -> None:
        if not isinstance(value, cls):
            raise refuse(value, cls.__name__)

    @classmethod
    def _zero(cls) -> None:
        return None

    @classmethod
    def _wrap(cls, *_: object) -> Self:
        return cls()

    def is_bound(self) -> bool:
        return False
