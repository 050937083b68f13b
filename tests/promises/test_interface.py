"""Every name, argument and option of release 0.1.0 is still accepted."""

import json

import click
import pytest

from tests.promises.interface import RELEASE, breaks, describe, describe_command, describe_value


def test_nothing_that_was_released_is_gone_moved_or_newly_required():
    released = json.loads((RELEASE / "interface.json").read_text("utf-8"))
    assert breaks(released, describe()) == []


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        (lambda text, to=None, graph=None: 0, []),
        (lambda text: 0, ["f lost to at 1", "f lost to="]),
        (lambda text, graph=None, to=None: 0, ["f lost to at 1"]),
        (lambda text, to: 0, ["f now needs to"]),
    ],
)
def test_a_changed_function_is_noticed(changed, expected):
    released = describe_value("f", lambda text, to=None: 0)
    assert breaks(released, describe_value("f", changed)) == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"type": click.Choice("abc")}, []),
        ({"type": click.Choice("a")}, ["c lost --to=b"]),
        ({"required": True}, ["c now needs --to"]),
        ({"nargs": 2}, ["c lost --to VALUE"]),
    ],
)
def test_a_changed_option_is_noticed(changes, expected):
    def described(**settings):
        option = click.Option(["--to"], **{"type": click.Choice("ab"), **settings})
        command = click.Command("c", params=[option])
        return {"c": describe_command(command, click.Context(command))}

    assert breaks(described(), described(**changes)) == expected
