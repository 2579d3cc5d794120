package io.cairn.catalog.curation;

/** The name of a tag, and the column that it is on. */
record ColumnTag(long columnId, String name) {}
