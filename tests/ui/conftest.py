import pytest

from fato_desk.ui.look import style
from tests.ui.fato import Fato


@pytest.fixture(scope="session")
def themed(qapp):
    qapp.setStyle("fusion")
    style.prepare(qapp)


@pytest.fixture
def fato(themed, qtbot):
    """Someone at the keyboard, who has not opened the app yet."""
    user = Fato(qtbot)
    yield user
    user.quit()


@pytest.fixture
def demo(fato):
    fato.launch(demo=True)
    return fato
