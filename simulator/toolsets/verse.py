"""The file tools of Epic's Verse toolset. The rules are from its 43.10 schema; the words of its errors are ours."""

from pathlib import Path
from typing import Literal, TypedDict

from engine.verse_build import content_of
from engine.verse_files import note_built, note_removed
from unreal._editor import editor

from toolsets.registry import ToolFailure, Toolset

toolset = Toolset("VerseToolset.VerseToolset", beta=True)
DIGESTS = ("/Verse.org (Verse)", "/UnrealEngine.com (UnrealEngine)", "/Fortnite.com (Fortnite)")


class FileEntry(TypedDict):
    name: str
    type: Literal["File", "Directory"]


def on_disk(path: str) -> Path:
    """Stricter than the editor is known to be: only the spelling that its own listing gives is taken."""
    root, *parts = path[1:].split("/")
    if path[:1] + root != editor.project.mount or "\\" in path or {"", ".", ".."} & set(parts):
        raise ToolFailure(f"'{path}' is not a path in the project's Verse package")
    return content_of(editor.project).joinpath(*parts)


def verse_file(path: str) -> Path:
    """Whole directories, which the real tools also take, are not simulated."""
    file = on_disk(path)
    if file.suffix.lower() != ".verse":
        raise ToolFailure(f"'{path}' is not a .verse file")
    return file


def existing(path: str) -> Path:
    file = verse_file(path)
    if not file.is_file():
        raise ToolFailure(f"'{path}' does not exist")
    return file


@toolset.tool
def ListFiles(path: str, bRecursive: bool) -> list[FileEntry]:
    mount = editor.project.mount
    if not path:
        roots: list[FileEntry] = [{"name": name, "type": "Directory"} for name in (mount, *DIGESTS)]
        return roots + (ListFiles(mount, True) if bRecursive else [])
    folder = on_disk(path)
    if not folder.is_dir():
        raise ToolFailure(f"'{path}' is not a directory")
    return [
        {"name": f"{path}/{entry.relative_to(folder).as_posix()}", "type": "Directory" if entry.is_dir() else "File"}
        for entry in sorted(folder.rglob("*") if bRecursive else folder.iterdir())
        if entry.is_dir() or entry.suffix.lower() == ".verse"
    ]


@toolset.tool
def CreateDirectory(path: str) -> None:
    try:
        on_disk(path).mkdir(parents=True)
    except OSError as error:
        raise ToolFailure(f"'{path}' could not be created: {error.strerror}") from None


@toolset.tool
def Move(sourcePath: str, destPath: str) -> None:
    source, destination = existing(sourcePath), verse_file(destPath)
    if destination.exists() or not destination.parent.is_dir():
        raise ToolFailure(f"'{destPath}' already exists, or its parent does not")
    source.rename(destination)
    note_removed(source)
    note_built([destination])


@toolset.tool
def Delete(path: str, bRecursive: bool) -> None:
    file = existing(path)
    file.unlink()
    note_removed(file)
