"""Toolsets' JSON schemas, made from their functions, in the form that UEFN 43.10 gives them."""

import inspect
from collections.abc import Callable
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from toolsets.registry import SCHEMA_TYPES, Toolset


def schema_of(kind: Any) -> dict[str, Any]:
    """A struct with only a `refPath` is a reference, and its docstring is its title."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Literal:
        return {"type": "string", "enum": list(inner)}
    # The second of a union is its way to say "none".
    if origin in (Union, UnionType):
        return schema_of(inner[0])
    if origin is list:
        return {"type": "array", "items": schema_of(inner[0])}
    if not is_typeddict(kind):
        return {"type": SCHEMA_TYPES.get(kind, "object")}
    fields = get_type_hints(kind)
    if list(fields) == ["refPath"]:
        title = kind.__doc__ if "/Script/" in (kind.__doc__ or "") else "/Script/CoreUObject.Object"
        return {
            "type": "object",
            "title": title,
            "properties": {"refPath": {"type": "string"}},
            "required": ["refPath"],
        }
    # No field of a struct is required, and a plain one shows the zero that it becomes.
    properties = {
        name: schema_of(field) | ({"default": field()} if field in (str, bool, int, float) else {})
        for name, field in fields.items()
    }
    return {"type": "object", "title": kind.__name__, "properties": properties}


def describe_tool(name: str, tool: Callable[..., Any]) -> dict[str, Any]:
    signature = inspect.signature(tool, eval_str=True)
    parameters = signature.parameters.items()
    properties = {
        key: schema_of(each.annotation) | ({} if each.default is each.empty else {"default": each.default})
        for key, each in parameters
    }
    required = [key for key, each in parameters if each.default is each.empty]
    takes = {"type": "object", "properties": properties, "required": required}
    described = {
        "description": inspect.getdoc(tool) or "",
        "name": name,
        "inputSchema": {key: value for key, value in takes.items() if value},
    }
    result = signature.return_annotation
    if inspect.isgeneratorfunction(tool) and get_args(result):
        result = get_args(result)[2]
    if result in (None, type(None), signature.empty):
        return described
    returns = {"type": "object", "properties": {"returnValue": schema_of(result)}, "required": ["returnValue"]}
    return described | {"outputSchema": returns}


def describe(name: str, toolset: Toolset) -> dict[str, Any]:
    tools = [describe_tool(f"{name}.{key}", tool) for key, tool in toolset.tools.items()]
    return {"name": name, "version": "1.0", "description": toolset.description, "tools": tools}
