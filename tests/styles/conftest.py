from tests.rewriting.conftest import guided, verdicts  # noqa: F401
