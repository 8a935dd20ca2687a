import pytest

from mcq_studio.documents import read_document


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read that file."""

    def save_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path, **options)

    return save_and_read
