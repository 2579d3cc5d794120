package io.cairn.catalog.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as search sees it.
 *
 * @param id unique across datasets and columns
 * @param path the column's name, or several parts for a nested field
 */
public record IndexedColumn(
        long id, List<String> path, @Nullable String description, List<String> tags) {}
