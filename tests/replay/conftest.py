from tests.editor.conftest import home  # noqa: F401
