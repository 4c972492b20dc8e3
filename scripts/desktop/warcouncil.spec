# PyInstaller's recipe: one folder with two programs, and every ruleset that is installed.

import sys
from importlib.metadata import entry_points, version

from PyInstaller.utils.hooks import collect_all, copy_metadata

rulesets = entry_points(group="warcouncil.rulesets")
named = {"odfdo", *(point.dist.name for point in rulesets)}  # each asks for its own version
datas = [each for name in named for each in copy_metadata(name)]
binaries, modules = [], []
packages = {"chardet", "warcouncil_protocol", "warcouncil_rules", "warcouncil_server"}
for package in packages | {point.module.partition(".")[0] for point in rulesets}:
    for gathered, found in zip((datas, binaries, modules), collect_all(package)):
        gathered.extend(found)

analysis = Analysis(
    ["launcher.py"],
    datas=datas,
    binaries=binaries,
    hiddenimports=modules,
    excludes=["mypy", "setuptools", "tkinter"],
)
code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console)
    for name, console in (("War Council", False), ("warcouncil", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="War Council")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="War Council.app",
        version=version("warcouncil"),
        info_plist={"CFBundleExecutable": "War Council", "LSUIElement": True},
    )
