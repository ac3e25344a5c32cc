"""Runs a module as `python -m` would from another folder: run_module.py FOLDERS MODULE [ARGUMENTS].

FOLDERS is a list like the PATH. The module is in the first, and the others are searched for its imports.
"""

from __future__ import annotations

import os
import runpy
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pkgutil import iter_modules

folder, *source_folders = (os.path.abspath(name) for name in sys.argv[1].split(os.pathsep))
module = sys.argv[2]
own_folders = [folder, os.path.join(folder, *module.split(".")[:-1]), *source_folders]


class AnyLetterCase:
    """Finds one of the program's own modules that an import spells in another letter case."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        folders = path or own_folders
        for found in iter_modules(folders):
            if found.name.lower() == name.rpartition(".")[2].lower():
                real = PathFinder.find_spec(found.name, folders)
                return spec_from_file_location(name, real.origin) if real else None
        return None


del sys.argv[1:3]
sys.path[0] = folder
sys.path.extend(own_folders[1:])
sys.meta_path.append(AnyLetterCase)
runpy.run_module(module, run_name="__main__", alter_sys=True)
