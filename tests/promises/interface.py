"""Describes the public API and the commands, and finds what a change has broken in them.

To record a release, run this in its checkout: python -m tests.promises.interface > FILE
"""

import dataclasses
import importlib
import inspect
import json
import sys
from pathlib import Path

import click

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASE = FIXTURES / "release-0.1.0"
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def describe():
    """Map each public name to what a caller may use (`offers`) and must give (`needs`)."""
    from skgtool.cli import cli

    found = {}
    for package in map(importlib.import_module, ("skgtool", "skgtool.evaluation")):
        for name in package.__all__:
            found |= describe_value(f"{package.__name__}.{name}", getattr(package, name))
    root = click.Context(cli, **cli.context_settings)
    found["command skgtool"] = describe_command(cli, root)
    for name in cli.list_commands(root):
        found[f"command {name}"] = describe_command(cli.get_command(root, name), root)
    return found


def breaks(released, current):
    """List the differences that could stop a program written for `released`."""
    found = [f"{name} is gone" for name in released if name not in current]
    for name in sorted(released.keys() & current.keys()):
        old, new = released[name], current[name]
        found += [f"{name} lost {each}" for each in old["offers"] if each not in new["offers"]]
        found += [f"{name} now needs {each}" for each in new["needs"] if each not in old["needs"]]
    return found


def describe_value(name, value):
    found = {name: _describe_call(value)}
    if inspect.isclass(value):
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = {each: member for each, member in vars(value).items() if each[0] != "_"}
        attributes = sorted({*members, *(field.name for field in fields)})
        found[name]["offers"] += [f".{each}" for each in attributes]
        for each, member in members.items():
            if inspect.isfunction(member):
                found[f"{name}.{each}"] = _describe_call(member)
    return found


def _describe_call(function):
    offers, needs = [], []
    function = function.__init__ if inspect.isclass(function) else function
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for at, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            offers.append(each.kind.description)
            continue
        if each.kind in _POSITIONAL:
            offers.append(f"{each.name} at {at}")
        if each.kind is not each.POSITIONAL_ONLY:
            offers.append(f"{each.name}=")
        if each.default is each.empty:
            needs.append(each.name)
    return {"offers": offers, "needs": needs}


def describe_command(command, root):
    offers, needs = [], []
    parameters = command.get_params(root)
    for at, each in enumerate(p for p in parameters if isinstance(p, click.Argument)):
        offers += [f"argument {at}", *[f"argument {at} repeated"] * (each.nargs == -1)]
        needs += [f"argument {at}"] * each.required
    for each in (p for p in parameters if isinstance(p, click.Option)):
        for flag in (*each.opts, *each.secondary_opts):
            offers.append(flag if each.is_flag else flag + " VALUE" * each.nargs)
            offers += [f"{flag} repeated"] * each.multiple
            offers += [f"{flag}={choice}" for choice in getattr(each.type, "choices", ())]
        needs += each.opts[:1] * each.required
    return {"offers": offers, "needs": needs}


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in describe().items()]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
