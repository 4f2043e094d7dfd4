from tests.released.schemas import SNAPSHOT, stored_schemas


def test_what_is_stored_changes_only_on_purpose():
    """A new tag, or a new field with a default, needs only a new snapshot. Anything else needs an `Upgrade` too."""
    assert stored_schemas() == SNAPSHOT.read_text().splitlines()
