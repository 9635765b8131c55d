"""A Widget Blueprint in memory: its tree, its Verse fields and its view."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from engine.runtime import log

from unreal._assets import Blueprint
from unreal._object import BlueprintGeneratedClass, Class, Object, Values, package, serial_numbers
from unreal._widget_classes import Widget


class VerseField(NamedTuple):
    name: str
    type: str
    default: str = ""
    parameters: tuple[str, ...] = ()
    # False if it was added before the widget's editor was opened: the digest then leaves it out.
    reflected: bool = True


class SavedWidget(NamedTuple):
    name: str
    of_class: Class
    values: Values
    slot: Values
    children: tuple[SavedWidget, ...]


class Saved(NamedTuple):
    parent: Class
    root: SavedWidget | None
    fields: tuple[VerseField, ...]
    view: Any


compile_checks: list[Callable[[WidgetBlueprint], Iterable[str]]] = []
"""Each gives the errors that it finds."""

rename_hooks: list[Callable[[WidgetBlueprint, str, str], None]] = []
"""Told a widget's old name and its new one."""


class WidgetTree(Object):
    __slots__ = ("_root", "_widgets")
    _module = "UMG"
    _constructible = False
    _root: Widget | None
    # By lower-case name.
    _widgets: dict[str, Widget]

    def _inner(self, name: str) -> Any:
        return self._widgets.get(name)

    def _walk(self, top: Widget | None = None) -> Iterator[Widget]:
        """Depth first, in slot order."""
        if top := top or self._root:
            yield top
            for child in top._children:
                yield from self._walk(child)

    def _new(self, name: str, of_class: Class) -> Widget:
        widget = self._widgets[name.lower()] = of_class._kind._make(name, self)
        widget._class, widget._children, widget._parent = of_class, [], None
        return widget

    def _attach(self, widget: Widget, parent: Widget | None, index: int = -1) -> None:
        """It gets a new slot, with default values."""
        widget._parent = parent
        if parent is None:
            self._root = widget
            return
        parent._children.insert(len(parent._children) if index < 0 else index, widget)
        slot = parent._slot_kind._make(f"{parent._slot_kind.__name__}_{next(serial_numbers)}", parent)
        widget._values = {**widget._values, "slot": slot}

    def _detach(self, widget: Widget) -> None:
        if widget._parent is None:
            self._root = None
        else:
            widget._parent._children.remove(widget)
            widget._held_in()._alive = False

    def _remove(self, widget: Widget) -> None:
        self._detach(widget)
        for gone in self._walk(widget):
            gone._alive = False
            del self._widgets[gone._name.lower()]

    def _keep_widget(self, widget: Widget) -> SavedWidget:
        values = {key: value for key, value in widget._values.items() if key != "slot"}
        slot = widget._held_in()._values if widget._parent else {}
        return SavedWidget(widget._name, widget._class, values, slot, tuple(map(self._keep_widget, widget._children)))

    def _load_widget(self, saved: SavedWidget, parent: Widget | None) -> None:
        widget = self._new(saved.name, saved.of_class)
        widget._values = saved.values
        self._attach(widget, parent)
        if parent:
            widget._held_in()._values = saved.slot
        for child in saved.children:
            self._load_widget(child, widget)


class WidgetBlueprint(Blueprint):
    __slots__ = ("_compiles", "_fields", "_opened", "_parent_class", "_tree", "_view")
    _module = "UMGEditor"
    _tree: WidgetTree
    _parent_class: Class
    _fields: list[VerseField]
    # Plain data, or None. A deep copy of it is saved, reloaded and duplicated.
    _view: Any
    # Its editor has been opened since it was loaded.
    _opened: bool
    _compiles: int

    @classmethod
    def _load(cls, package_name: str, saved: Saved) -> WidgetBlueprint:
        made = cls._make(package_name.rpartition("/")[2], package(package_name))
        made._parent_class, made._fields, made._view = saved.parent, list(saved.fields), copy.deepcopy(saved.view)
        made._opened, made._compiles = False, 0
        generated = made._generated = BlueprintGeneratedClass._make(f"{made._name}_C", made._outer)
        generated._kind, generated._lookup, generated._parts = saved.parent._kind, saved.parent._lookup, ()
        tree = made._tree = WidgetTree._make("WidgetTree", made)
        tree._root, tree._widgets = None, {}
        if saved.root:
            tree._load_widget(saved.root, None)
        return made

    def _as_saved(self) -> Saved:
        root = self._tree._root and self._tree._keep_widget(self._tree._root)
        return Saved(self._parent_class, root, tuple(self._fields), copy.deepcopy(self._view))

    def _inner(self, name: str) -> Any:
        return self._tree if name == "widgettree" else None

    def _widget(self, name: str) -> Widget | None:
        return self._tree._widgets.get(name.lower())

    def _field(self, name: str) -> VerseField | None:
        return next((field for field in self._fields if field.name.lower() == name.lower()), None)

    def _compile(self) -> list[str]:
        self._compiles += 1
        clashes = [f"{field.name} names a widget and a field" for field in self._fields if self._widget(field.name)]
        errors = [*clashes, *(error for check in compile_checks for error in check(self))]
        for error in errors:
            log("LogBlueprint", f"[Compiler] {error}", "Error")
        return errors
