import pytest

from mcq_studio.bank import Bank


@pytest.fixture
def bank(home):
    with Bank(home) as bank:
        yield bank


@pytest.fixture
def course(bank):
    return bank.courses.ensure("Anatomy").id
