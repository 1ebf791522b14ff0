"""Reading a campaign of any released format, without being its writer and without changing it."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fato_desk.campaign.model.state import Campaign
from fato_desk.store import codec, database
from fato_desk.store.journal import Journal


@contextmanager
def looking_at(path: Path) -> Iterator[tuple[Campaign, Journal]]:
    """Yield one consistent view, even while another process writes. The writer's lock is not taken."""
    path = path.resolve()
    with database.named_failures(path):
        database.require_ours(path)
        with closing(database.connect(path, "rw" if os.access(path, os.W_OK) else "ro")) as connection:
            connection.execute("BEGIN")
            version = database.format_of(connection)
            yield codec.read_campaign(connection, version), Journal(connection, path, str, version)
