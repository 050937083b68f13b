from tests.backends.conftest import tiny  # noqa: F401
