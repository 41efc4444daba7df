"""Compiles sim/engine with mypyc. Without a C compiler, the same code is installed to run interpreted."""

import os
import sysconfig
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

FLAGS = [
    "-fno-semantic-interposition",  # lets small functions be inlined
    "-fvisibility=hidden",  # and constants be read directly
    "-fno-plt",
    "--param=max-inline-insns-auto=90",  # mypyc's error paths make a small function look large
    "--param=inline-unit-growth=150",
    "-Wno-misleading-indentation",  # on one long generated file, this check alone takes GCC minutes
    "-Wno-error",
]
if os.environ.get("CC", sysconfig.get_config_var("CC") or "").partition(" ")[0].endswith("gcc"):
    FLAGS.append("-flto=auto")  # so that every core works on that one file


class AllOrNothing(build_ext):
    """Each module's small extension needs the shared library, so one failure drops them all."""

    def build_extensions(self) -> None:
        self.parallel = True
        try:
            super().build_extensions()
        except (BaseError, CCompilerError) as error:
            self.warn(f"the engine could not be compiled, and will run interpreted: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def engine() -> list[Extension]:
    sources = sorted(str(path) for path in Path("sim/engine").rglob("*.py") if path.name != "__init__.py")
    if os.environ.get("DRIFTGRID_INTERPRETED"):
        return []
    from mypyc.build import mypycify

    # Only the engine is checked here: the other layers' libraries are absent while building.
    options = ["--config-file=", "--follow-imports=silent"]
    extensions = mypycify([*options, *sources], group_name="sim.engine._native", debug_level="0")
    if os.name == "posix":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
            extension.extra_link_args = FLAGS
    return extensions


setup(
    packages=[*find_packages(include=["sim", "sim.*"]), "sim.maps", "sim.assets"],
    package_dir={"sim": "sim", "sim.maps": "maps", "sim.assets": "assets"},
    package_data={"sim": ["py.typed"], "sim.maps": ["**/*"], "sim.assets": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    ext_modules=engine(),
    cmdclass={"build_ext": AllOrNothing},
)
