"""Finding a package's modules, so that adding a cog or a system means adding files and editing none."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_of(package: ModuleType, packages_only: bool = False) -> list[ModuleType]:
    names = [found.name for found in iter_modules(package.__path__) if found.ispkg or not packages_only]
    return [import_module(f"{package.__name__}.{name}") for name in names]
