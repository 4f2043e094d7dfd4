"""One writer for each table; audiences, their diffs and their queues."""
