import pytest

from skgtool import Monitor

ROWS = [
    ("the soup was bad.", "The soup was good."),
    ("our waiter was rude and slow.", "Our waiter was polite and fast."),
    ("i hate the dirty windows here.", "I love the clean windows here."),
    ("what an awful little shop!", "What a lovely little shop!"),
    ("the coffee was bad, as always.", "The coffee was good, as always."),
    ("they have a slow kitchen.", "They have a fast kitchen."),
]


class Listener(Monitor):
    def __init__(self):
        super().__init__()
        self.warnings = []

    def warn(self, message):
        self.warnings.append(message)


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def write_lines(tmp_path):
    def write(name, lines):
        path = tmp_path / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def rows():
    return ROWS


@pytest.fixture
def table(write_lines):
    return write_lines("test.tsv", ["sour\tsweet", *map("\t".join, ROWS)])


@pytest.fixture
def perfect(write_lines):
    return write_lines("perfect.txt", [reference for _, reference in ROWS])
